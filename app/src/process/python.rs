//! Which Python runs students' files.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;

const LAUNCH: &str = include_str!("launch.py");

static HOST: OnceLock<PathBuf> = OnceLock::new();

/// Tells of the interpreter that this code is running in, which then runs all Python files.
pub fn use_python(interpreter: PathBuf) {
    let _ = HOST.set(interpreter);
}

/// Whether files run in the interpreter that the `plywise` package is installed in.
pub fn is_hosted() -> bool {
    HOST.get().is_some()
}

pub fn interpreter() -> OsString {
    match HOST.get() {
        Some(host) => host.into(),
        None if cfg!(windows) => on_windows().into(),
        None => "python3".into(),
    }
}

/// The words before a file's name, for a `mode` of `launch.py`.
pub fn launcher(mode: &str) -> [OsString; 4] {
    [interpreter(), "-c".into(), LAUNCH.into(), mode.into()]
}

/// Python's installer puts only `py` on the search path by default. The `python` that comes with
/// Windows, in `WindowsApps`, may do no more than open the Store.
fn on_windows() -> &'static str {
    let is_real = |path: PathBuf| path.parent().is_none_or(|it| !it.ends_with("WindowsApps"));
    let has_python = which::which_global("python").is_ok_and(is_real);
    if !has_python && which::which_global("py").is_ok() { "py" } else { "python" }
}
