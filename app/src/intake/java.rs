//! Java, compiled once and not at each start.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::copy;
use super::source::words;
use crate::process::Program;

const BUILD: &str = ".plywise-java";
/// How a class file spells the arguments and the result of `main`.
const MAIN: &[u8] = b"([Ljava/lang/String;)V";

pub fn jar(file: &Path) -> Result<Program> {
    Program::new([OsStr::new("java"), "-jar".as_ref(), file.as_ref()])
}

/// Compiles `file` and the classes beside it that it uses. None of their code runs meanwhile.
pub fn compile(file: &Path) -> Result<Program> {
    let folder = file.parent().unwrap_or(file);
    let (build, text) = (folder.join(BUILD), fs::read(file)?);
    // The compiler wants the file to have the name of its public class.
    let name = public_class(&String::from_utf8_lossy(&text)).unwrap_or("Main".to_owned());
    let renamed = format!("{name}.java");
    fs::create_dir_all(&build)?;
    fs::write(build.join(&renamed), text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text))?;
    let encoding = if str::from_utf8(&text).is_ok() { "UTF-8" } else { "ISO-8859-1" };
    let compiled = Command::new("javac")
        .args(["-proc:none", "-nowarn", "-encoding", encoding, "-cp", "..", "-d", ".", &renamed])
        .current_dir(&build)
        .stdin(Stdio::null())
        .output()
        .context("Java needs a JDK, and javac cannot be run")?;
    let log = String::from_utf8_lossy(&compiled.stderr);
    ensure!(compiled.status.success(), "it does not compile: {}", log.lines().next().unwrap_or(""));

    let has_main = |class: &&str| {
        let bytes = fs::read(build.join(format!("{class}.class"))).unwrap_or_default();
        bytes.windows(MAIN.len()).any(|window| window == MAIN)
    };
    let files = copy::files(&build)?;
    let classes = files.iter().filter_map(|file| file.strip_suffix(".class")).filter(has_main);
    let class = classes.max_by_key(|class| class.rsplit('/').next() == Some(&name));
    let class = class.unwrap_or(&name).replace('/', ".");
    Program::new([OsStr::new("java"), "-cp".as_ref(), build.as_ref(), class.as_ref()])
}

fn public_class(text: &str) -> Option<String> {
    let declarations =
        text.lines().filter(|line| line.trim_start_matches('\u{feff}').starts_with("public "));
    let mut after = declarations.flat_map(words).skip_while(|word| *word != "class");
    after.nth(1).map(str::to_owned)
}
