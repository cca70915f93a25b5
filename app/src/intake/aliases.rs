//! Lets a program find its files under the names that it uses for them.
//!
//! On the student's machine, letter case may not have mattered. On the way here, Canvas may have
//! dropped the folders and turned `helper.py` into `helper-1.py`.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Component, Path};

use super::source::{Source, extension, split_copy_number, usual_name, without_txt};

/// No program names more of its files than this.
const MOST: usize = 1000;

/// Links into `folder` each of the `files` of `copy` that `sources` import or name in quotes, and
/// that they would not find from there.
pub fn add(copy: &Path, files: &[String], sources: &[Source], folder: &Path) {
    // Of files with one name, the nearest and then the latest is meant.
    let mut ranked: Vec<_> = files.iter().collect();
    ranked.sort_by_key(|file| (copy.join(file).starts_with(folder), split_copy_number(file).1));
    let mut by_name = HashMap::new();
    for file in ranked {
        let name = without_txt(file.rsplit('/').next().unwrap_or(file)).to_lowercase();
        by_name.extend([(usual_name(file), file), (name, file)]);
    }

    let mut named = BTreeSet::new();
    for source in sources {
        let modules = source.imports().filter(|module| !folder.join(module).is_dir());
        named.extend(modules.map(|module| format!("{module}.py")));
        let quoted = source.text.split(['"', '\'']).filter(|it| it.len() < 200 && it.contains('.'));
        named.extend(quoted.map(str::to_owned));
    }
    let stays_inside = |path: &&String| {
        Path::new(path)
            .components()
            .all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
    };
    let found = named.iter().filter(stays_inside).filter_map(|path| {
        let name = path.rsplit('/').next()?.to_lowercase();
        Some((by_name.get(&name).filter(|_| !extension(&name).is_empty())?, folder.join(path)))
    });
    for (file, alias) in found.filter(|(_, alias)| !alias.exists()).take(MOST) {
        // Where this fails, the program itself says which file it misses.
        let _ = alias.parent().map(fs::create_dir_all);
        let _ = fs::hard_link(copy.join(file), alias);
    }
}
