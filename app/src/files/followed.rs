//! A file that is written again and again, while other programs may write it too.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::write_whole;
use crate::terminal::warn;

/// A file that is replaced only while it holds what this run last saw in it.
pub struct Followed {
    path: PathBuf,
    seen: Option<Vec<u8>>,
}

impl Followed {
    /// Notes what is at `path` now.
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), seen: contents(path) }
    }

    /// Replaces the file. If another program has changed it, this goes on in a new one beside it.
    pub fn write(&mut self, text: String) -> Result<()> {
        // The file itself is replaced, so two runs take turns by a lock on its folder, where the
        // system has such locks.
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let lock = File::open(folder.unwrap_or(Path::new(".")));
        let _ = lock.as_ref().map(File::lock);
        if contents(&self.path).is_some_and(|now| Some(now) != self.seen) {
            let free = free_name(&self.path);
            let [taken, own] = [&self.path, &free].map(|path| path.display());
            warn(format_args!("another program has changed {taken}; this game goes on in {own}"));
            self.path = free;
        }
        write_whole(&self.path, &text)?;
        self.seen = Some(text.into_bytes());
        Ok(())
    }
}

/// `None` also for a device or a pipe.
fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok()).flatten()
}

/// `game-2.pdn` for `game.pdn`, or the first later one that does not exist.
fn free_name(path: &Path) -> PathBuf {
    let numbered = |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    (2..).map(numbered).find(|path| !path.exists()).unwrap_or_default()
}
