//! The files of a hand-in that hold code, and what their text suggests.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;

use super::copy;
use crate::process::Program;

/// Only the start of a longer file is looked at.
const MOST_BYTES: u64 = 1 << 20;
const DOCUMENTS: [&str; 9] = ["pdf", "doc", "docx", "odt", "rtf", "pptx", "md", "html", "zip"];
const DATA: [&str; 16] = [
    "txt", "csv", "json", "xlsx", "yml", "png", "jpg", "jpeg", "c", "cpp", "rs", "class", "o",
    "so", "dll", "dylib",
];
const CODE: [(&str, Kind); 4] =
    [("py", Kind::Python), ("ipynb", Kind::Notebook), ("java", Kind::Java), ("jar", Kind::Jar)];
/// How this system's executables begin.
const NATIVE: &[&[u8]] = if cfg!(windows) {
    &[b"MZ"]
} else if cfg!(target_os = "macos") {
    &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"]
} else {
    &[b"\x7fELF"]
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Python,
    Notebook,
    Java,
    Jar,
    Binary,
    /// Names its interpreter, as `#!/bin/sh` does.
    Script,
}

pub struct Source {
    /// From the top of the copy.
    pub path: String,
    pub kind: Kind,
    /// Of a notebook, the code; empty if it is compiled.
    pub text: String,
}

/// Those of `files` that hold code.
pub fn read_all(copy: &Path, files: &[String]) -> Result<Vec<Source>> {
    files.iter().filter_map(|file| Source::read(copy, file).transpose()).collect()
}

impl Source {
    fn read(copy: &Path, path: &str) -> Result<Option<Self>> {
        let (ending, file) = (extension(without_txt(path)), copy.join(path));
        if is_document(path) || DATA.contains(&&ending[..]) {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        File::open(&file)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        let kind = match CODE.iter().find(|(known, _)| *known == ending) {
            Some(&(_, kind)) => kind,
            None if NATIVE.iter().any(|start| bytes.starts_with(start)) => Kind::Binary,
            None if cfg!(unix) && bytes.starts_with(b"#!") => Kind::Script,
            None if cfg!(windows) && Program::can_run(&file) => Kind::Script,
            None => return Ok(None),
        };
        let text = match kind {
            Kind::Jar | Kind::Binary => String::new(),
            // A damaged notebook matters only if it is the one to run.
            Kind::Notebook => notebook_code(&file).unwrap_or_default(),
            _ => String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned(),
        };
        Ok(Some(Self { path: path.to_owned(), kind, text }))
    }

    /// Gives the file the ending or the rights that it needs, and returns where it is then.
    pub fn make_runnable(&self, copy: &Path) -> Result<PathBuf> {
        let (saved, mut file) = (copy.join(&self.path), copy.join(without_txt(&self.path)));
        if file != saved {
            file = copy::unused(&file);
            fs::copy(&saved, &file)?;
        }
        if matches!(self.kind, Kind::Binary | Kind::Script) {
            copy::make_executable(&file)?;
        }
        Ok(file)
    }

    pub fn is_python(&self) -> bool {
        matches!(self.kind, Kind::Python | Kind::Notebook)
    }

    /// Its name as a module, in lower case.
    pub fn stem(&self) -> String {
        let name = usual_name(&self.path);
        name.rsplit_once('.').map_or(&name[..], |(stem, _)| stem).to_owned()
    }

    /// Every name in its import statements.
    pub fn imports(&self) -> impl Iterator<Item = &str> {
        let lines = self.lines().map(str::trim_start);
        let lines = lines.filter(|line| line.starts_with("import ") || line.starts_with("from "));
        lines.flat_map(words).filter(|word| !["import", "from", "as"].contains(word))
    }

    /// Whether it seems to read standard input itself.
    pub fn reads_input(&self) -> bool {
        let signs: &[&str] = match self.kind {
            Kind::Jar | Kind::Binary => return true,
            Kind::Java => &["System.in"],
            _ => &["stdin", "STDIN", "input()", "open(0", "read -r", "while read"],
        };
        self.lines().any(|line| signs.iter().any(|sign| line.contains(sign)))
    }

    /// Whether running it does more than define things.
    pub fn acts(&self) -> bool {
        let starts = ["for ", "while ", "if ", "try:", "with "];
        let is_call = |line: &str| {
            let name = line.split_once('(').map_or("", |(name, _)| name);
            !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "._".contains(it))
        };
        let is_action = |line: &str| starts.iter().any(|it| line.starts_with(it)) || is_call(line);
        match self.kind {
            Kind::Python | Kind::Notebook => self.lines().any(is_action),
            Kind::Java => self.text.contains("void main"),
            _ => true,
        }
    }

    /// Whether it defines `name` itself, outside any class.
    pub fn defines(&self, name: &str) -> bool {
        self.lines().any(|line| {
            let rest = line.strip_prefix("def ").map_or(line, str::trim_start).strip_prefix(name);
            let next = if line.starts_with("def ") { '(' } else { '=' };
            rest.is_some_and(|rest| rest.trim_start().starts_with(next))
        })
    }

    /// Whether the last definition of the function `name` says `NotImplemented`.
    pub fn is_stub(&self, name: &str) -> bool {
        let (mut is_inside, mut is_stub) = (false, false);
        for line in self.lines() {
            if line.starts_with(|it: char| it.is_alphabetic() || it == '_') {
                is_inside = words(line).take(2).eq(["def", name]);
                is_stub &= !is_inside;
            }
            is_stub |= is_inside && line.contains("NotImplemented");
        }
        is_stub
    }

    /// Whether a method or a class has this `name`, as where rules are wanted.
    pub fn has_method_or_class(&self, name: &str) -> bool {
        let is_method = |line: &str| {
            line.starts_with(char::is_whitespace) && words(line).take(2).eq(["def", name])
        };
        self.lines().any(|line| {
            is_method(line) && !self.defines(name) || words(line).take(2).eq(["class", name])
        })
    }

    /// Its lines, without those that are comments.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter(|line| !line.trim_start().starts_with('#'))
    }
}

/// The text of the code cells.
fn notebook_code(file: &Path) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    let notebook: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    let cells = notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code");
    let code = |cell: &Value| {
        let source = &cell["source"];
        let lines = source.as_array().map_or(std::slice::from_ref(source), Vec::as_slice);
        lines.iter().filter_map(Value::as_str).chain(["\n"]).collect::<String>()
    };
    Some(cells.map(code).collect())
}

/// Whether a file needs no copy to be run, or to have a function loaded from it.
pub fn runs_as_it_is(file: &Path, function: Option<&str>) -> bool {
    let name = file.to_string_lossy();
    let ending = extension(&name);
    let is_other = DOCUMENTS.contains(&&ending[..])
        || DATA.contains(&&ending[..])
        || CODE.iter().any(|(known, _)| *known == ending);
    Program::can_run(file) && (ending == "py" || function.is_none() && !is_other)
}

/// Whether no program is likely to read it.
pub fn is_document(path: &str) -> bool {
    DOCUMENTS.contains(&&extension(path)[..])
}

/// In lower case.
pub fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `bot.py` for `bot.py.txt`, as Notepad saves it.
pub fn without_txt(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((rest, ending))
            if ending.eq_ignore_ascii_case("txt") && !extension(rest).is_empty() =>
        {
            rest
        }
        _ => path,
    }
}

/// The name of a file in lower case, without what editors, browsers and Canvas add to it.
pub fn usual_name(path: &str) -> String {
    split_copy_number(path).0
}

/// `bot.py` and 2 for `Bot-2.py` and for `bot (2).py`.
pub fn split_copy_number(path: &str) -> (String, u32) {
    let name = without_txt(path.rsplit('/').next().unwrap_or(path)).to_lowercase();
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let numbered = stem.strip_suffix(')').map_or(stem.rsplit_once('-'), |it| it.rsplit_once('('));
    match numbered.and_then(|(stem, number)| Some((stem.trim_end(), number.parse().ok()?))) {
        Some((stem, number)) => (format!("{stem}{ending}"), number),
        None => (name, 0),
    }
}

/// The runs of letters, digits and underscores.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}
