//! What to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use plywise::{InputError, Stop};
use plywise_dynamic::files::Source;

use super::{Process, python};

/// A command that is run without a shell. A `.py` file or a notebook in its first place is run by
/// Python.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    words: Vec<OsString>,
    /// The words without what starts Python.
    arguments: Vec<OsString>,
    is_function: bool,
    /// Where it runs, unless in the caller's folder.
    folder: Option<PathBuf>,
    /// Set to 1 in its environment.
    flag: Option<&'static str>,
}

impl Program {
    /// The program and its arguments.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self> {
        let mut words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        let Some(first) = words.first().map(PathBuf::from) else {
            bail!("the command is empty; expected a program and its arguments, such as bot.py");
        };
        let is_python = Source::is_python(&first);
        if is_python && !first.is_file() {
            bail!("cannot run {}: there is no such file", first.display());
        }
        // A bare name would be looked for on the search path only.
        if is_python || is_executable(&first) && !is_on_path(&first) {
            words[0] = Path::new(".").join(&first).into();
        }
        let arguments = words.clone();
        if is_python {
            words.splice(..0, python::launcher("script"));
        }
        Ok(Self { words, arguments, is_function: false, folder: None, flag: None })
    }

    /// The function `name` of a Python file or notebook, which `driver` calls.
    ///
    /// `driver` is Python code that defines `serve(load, questions, answers)`. `load()` runs the
    /// file and returns the function. The other two are the program's input and output as text
    /// files, which nothing that the student reads or prints can disturb.
    pub fn function(file: &Path, name: &str, driver: &str) -> Result<Self> {
        let shown = file.display();
        ensure!(Source::is_python(file), "cannot run {shown}: it is no .py file and no notebook");
        let Self { arguments, .. } = Self::new([file])?;
        let rest = [arguments[0].clone(), name.into(), driver.into()];
        let words = python::launcher("function").into_iter().chain(rest).collect();
        Ok(Self { words, arguments, is_function: true, folder: None, flag: None })
    }

    pub fn is_function(&self) -> bool {
        self.is_function
    }

    /// Refuses a Python that lacks the `plywise` package, which a function needs to be given games.
    pub fn check_package() -> Result<()> {
        const TRY: &str = "import sys; del sys.path[0]; from plywise._bot import serve; print(1)";
        static IS_THERE: LazyLock<bool> = LazyLock::new(|| {
            let program = Program::new([python::interpreter(), "-c".into(), TRY.into()]);
            let process = program.and_then(|program| program.start());
            process.is_ok_and(|mut process| process.ask("", None, &Stop::new()).is_ok())
        });
        let name = python::interpreter();
        ensure!(python::is_hosted() || *IS_THERE, "{} has no package plywise", name.display());
        Ok(())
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
        self.arguments.iter().map(Path::new)
    }

    /// Whether `path` is a file that can be run: Python, or executable.
    pub fn can_run(path: &Path) -> bool {
        Source::is_python(path) && path.is_file() || is_executable(path)
    }

    /// This program, started in `folder`. Its paths must be absolute.
    #[must_use]
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..self }
    }

    /// This program, with `variable` set in its environment.
    #[must_use]
    pub fn with_flag(self, variable: Option<&'static str>) -> Self {
        Self { flag: variable, ..self }
    }

    /// This program as the last arguments of `wrapper`, such as a sandbox. One with a folder of its
    /// own names its files from there, so the wrapper may mount `.` wherever it likes.
    #[must_use]
    pub fn inside(&self, wrapper: &Program) -> Self {
        let Some(folder) = &self.folder else {
            return Self { words: [&wrapper.words[..], &self.words].concat(), ..self.clone() };
        };
        let outer =
            wrapper.words.iter().map(Path::new).map(|word| match std::path::absolute(word) {
                Ok(file) if file.is_file() => file,
                _ => word.to_owned(),
            });
        let inner = self.words.iter().map(Path::new).map(|word| match word.strip_prefix(folder) {
            Ok(file) => Path::new(".").join(file),
            Err(_) => word.to_owned(),
        });
        Self { words: outer.chain(inner).map(Into::into).collect(), ..self.clone() }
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

    /// Starts the program, with the caller's rights.
    pub fn start(&self) -> Result<Process> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env("PYTHONUNBUFFERED", "1").env("PYTHONUTF8", "1");
        command.envs(self.flag.map(|variable| (variable, "1")));
        if let Some(folder) = &self.folder {
            // Where files ignore case, a scratch copy can give Helper.py no second name helper.py.
            command.current_dir(folder).env("PYTHONCASEOK", "1");
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Process::start(command).with_context(|| format!("cannot run {}", self.words[0].display()))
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
