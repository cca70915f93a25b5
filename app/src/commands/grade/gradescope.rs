//! Gradescope's autograders: what they consist of, and what they must write.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result, ensure};
use plywise_dynamic::files::Source;
use serde_json::json;

use super::feedback;
use super::marks::Marked;
use crate::commands::Context;
use crate::files;
use crate::grading::{Assignment, Conditions, Test};
use crate::process::{interpreter, is_hosted};
use crate::terminal::warn;

const SETUP: &str = include_str!("../../../assets/autograder/setup.sh");
const RUN: &str = include_str!("../../../assets/autograder/run_autograder");
const LAUNCHER: &str = include_str!("../../../assets/autograder/plywise");
const COPY_PACKAGE: &str = include_str!("../../../assets/autograder/copy_package.py");

pub fn write_results(file: &Path, marked: &Marked) -> Result<()> {
    let test = |(task, report): &(&Assignment, _)| {
        json!({
            "name": task.name,
            "score": task.earned(report),
            "max_score": task.points,
            "output": feedback::plain(&feedback::on_task(task, report)),
        })
    };
    let tests: Vec<_> = marked.tasks.iter().map(test).collect();
    let results =
        json!({"score": marked.points(), "output": marked.notes.join("\n"), "tests": tests});
    files::write_whole(file, format!("{results:#}\n"))
}

/// Fills `folder` with what Gradescope needs to run these `tests`.
pub fn write_autograder(
    folder: &Path,
    tests: &[Test],
    conditions: &Conditions,
    patterns: &[String],
    context: &Context,
) -> Result<()> {
    let shown = folder.display();
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {shown}"))?;
    let (mut words, mut games) = (Vec::new(), Vec::new());
    for (index, Test { assignment, .. }) in tests.iter().enumerate() {
        let game = assignment.game.as_deref().map(|game| pack(game, folder, &mut games));
        words.extend((index > 0).then(|| "--and".to_owned()));
        words.push(Assignment { game: game.transpose()?, ..assignment.clone() }.to_spec());
    }
    words.push(format!("--seed={}", conditions.seed));
    words.push(format!("--time={}s", conditions.time.as_secs_f64()));
    words.extend(patterns.iter().map(|pattern| format!("--main={pattern}")));
    let tasks = shlex::try_join(words.iter().map(String::as_str))?;
    write_executable(&folder.join("setup.sh"), SETUP)?;
    write_executable(&folder.join("run_autograder"), RUN.replace("TASKS", &tasks))?;
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        warn(format_args!(
            "{shown} is not ready, since Gradescope runs Linux on x86-64. Before you zip it, add \
             the wheel plywise-{}-*manylinux*_x86_64.whl under its own name, or the program for \
             that system under the name plywise",
            env!("CARGO_PKG_VERSION")
        ));
    } else if is_hosted() {
        copy_package(folder)?;
    } else {
        let program = std::env::current_exe().and_then(fs::read);
        write_executable(&folder.join("plywise"), program.context("cannot read this program")?)?;
    }
    let points = crate::gradebook::total(tests.iter().map(|test| test.assignment.points));
    context.out.json(&json!({"autograder": shown.to_string(), "max_points": points}))?;
    Ok(context.out.text(format_args!(
        "Zip the files in {shown}, not the folder, and upload them as an autograder whose total is {points}."
    ))?)
}

/// Copies the installed Python package, with a script that runs it in place of the program.
fn copy_package(folder: &Path) -> Result<()> {
    let mut python = Command::new(interpreter());
    let done = python.args(["-c", COPY_PACKAGE]).arg(folder.join("packages/plywise")).output();
    let done = done.context("cannot start Python")?;
    let errors = String::from_utf8_lossy(&done.stderr);
    let cause = errors.lines().last().unwrap_or_default();
    ensure!(done.status.success(), "cannot copy the package to {}: {cause}", folder.display());
    write_executable(&folder.join("plywise"), LAUNCHER)
}

/// Copies a game's file, if it has one, and returns the game's name in the autograder.
fn pack(game: &str, folder: &Path, packed: &mut Vec<(String, Vec<u8>)>) -> Result<String> {
    let Some(source) = Source::parse(game) else { return Ok(game.to_owned()) };
    let code = fs::read(&source.file).with_context(|| format!("cannot read {source}"))?;
    let name = source.file.file_name().unwrap_or_default().to_string_lossy().replace(',', "_");
    let is_other = |(other, text): &(String, Vec<u8>)| *other == name && *text != code;
    ensure!(!packed.iter().any(is_other), "two games are in files named {name}; rename one");
    files::write_whole(&folder.join(&name), &code)?;
    let file = format!("source/{name}").into();
    packed.push((name, code));
    Ok(Source { file, ..source }.to_string())
}

fn write_executable(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    files::write_whole(path, contents)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}
