//! What to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use plywise::InputError;

use super::Process;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Runs a script with its folder last on the path, not first, so that one student's `random.py`
/// hides no standard module from the class.
const LAUNCH: &str = "import sys; del sys.path[0], sys.argv[0]; import os, runpy; \
    sys.path.append(os.path.dirname(os.path.realpath(sys.argv[0]))); \
    runpy.run_path(sys.argv[0], run_name='__main__')";

/// A command that is run without a shell. A `.py` file in its first place is run by Python.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    words: Vec<OsString>,
}

impl Program {
    /// The program and its arguments.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self> {
        let mut words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        let Some(first) = words.first().map(PathBuf::from) else {
            bail!("the command is empty; expected a program and its arguments, such as bot.py");
        };
        if Self::is_python(&first) && !first.is_file() {
            bail!("cannot run {}: there is no such file", first.display());
        }
        // A bare name would be looked for on the search path only, or taken for a flag by Python.
        if Self::is_python(&first) || is_executable(&first) && !is_on_path(&first) {
            words[0] = Path::new(".").join(&first).into();
        }
        if Self::is_python(&first) {
            words.splice(..0, [PYTHON, "-c", LAUNCH].map(OsString::from));
        }
        Ok(Self { words })
    }

    /// A command line, split into words as a shell would split it.
    pub fn parse(line: &str) -> Result<Self> {
        // Windows writes paths with backslashes.
        let escaped = if cfg!(windows) { line.replace('\\', "\\\\") } else { line.to_owned() };
        let unclosed = || format!("the command {} has an open quote", InputError::quote(line));
        Self::new(shlex::split(&escaped).with_context(unclosed)?)
    }

    /// The arguments, which may name files.
    pub fn arguments(&self) -> impl Iterator<Item = &Path> {
        self.words.iter().map(Path::new)
    }

    /// Whether `path` is a file that can be run: Python, or executable.
    pub fn can_run(path: &Path) -> bool {
        Self::is_python(path) && path.is_file() || is_executable(path)
    }

    fn is_python(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
    }

    /// This program as the last arguments of `wrapper`, such as a sandbox.
    #[must_use]
    pub fn inside(&self, wrapper: &Program) -> Self {
        Self { words: [&wrapper.words[..], &self.words].concat() }
    }

    /// Refuses a program that is nowhere to be found, without starting it.
    pub fn check(&self) -> Result<()> {
        let name = Path::new(&self.words[0]);
        if !is_executable(name) && !is_on_path(name) {
            let cause = if name.exists() { "it is not executable" } else { "it was not found" };
            bail!("cannot run {}: {cause}", name.display());
        }
        Ok(())
    }

    /// Starts the program, in the caller's folder and with its rights.
    pub fn start(&self) -> Result<Process> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env("PYTHONUNBUFFERED", "1").env("PYTHONUTF8", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Process::start(&mut command)
            .with_context(|| format!("cannot run {}", self.words[0].display()))
    }
}

fn is_on_path(name: &Path) -> bool {
    which::which_global(name).is_ok()
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    path.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && ["exe", "bat", "cmd"].iter().any(|each| extension.eq_ignore_ascii_case(each))
}
