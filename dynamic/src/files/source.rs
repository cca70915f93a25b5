use std::fmt;
use std::path::{Path, PathBuf};

/// A class or function in a Python file or notebook, written `FILE[:NAME]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub file: PathBuf,
    pub name: Option<String>,
}

impl Source {
    /// `None` if `text` names no such file. The path may hold colons, as it does on Windows.
    pub fn parse(text: &str) -> Option<Self> {
        let named = text.rsplit_once(':').filter(|(file, name)| {
            Self::is_python(file.trim().as_ref()) && !name.contains(['/', '\\'])
        });
        let (file, name) = named.unwrap_or((text, ""));
        let (file, name) = (PathBuf::from(file.trim()), name.trim());
        let name = (!name.is_empty()).then(|| name.to_owned());
        Self::is_python(&file).then_some(Self { file, name })
    }

    /// Whether `path` ends as a Python file or a notebook does.
    pub fn is_python(path: &Path) -> bool {
        let ending = path.extension().unwrap_or_default();
        ending.eq_ignore_ascii_case("py") || ending.eq_ignore_ascii_case("ipynb")
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.name.iter().try_for_each(|name| write!(f, ":{name}"))
    }
}
