//! A folder of submissions, and its gradebook.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use plywise::teach::grading::Grade;
use serde_json::json;

use super::{Examiner, feedback};
use crate::commands::{Context, Status};
use crate::files::{self, Cell, Draft};
use crate::process::Program;
use crate::terminal::{Table, progress};

/// Grades everything in `folder`. What cannot be run gets a row too, so that nobody is overlooked.
pub fn grade(
    examiner: &Examiner,
    folder: &Path,
    csv: Option<&Path>,
    context: &Context,
) -> Result<Status> {
    let is_gradebook =
        |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
    let paths: Vec<_> = entries(folder)?.into_iter().filter(|path| !is_gradebook(path)).collect();
    ensure!(
        !paths.is_empty(),
        "{} holds no submissions; expected .py files, executables or subfolders",
        folder.display()
    );
    // A gradebook that cannot be written is better found out before the work.
    let gradebook = csv.map(Draft::new).transpose()?;
    if gradebook.is_some() {
        context.out.outlive_reader();
    }
    let (bar, mut results) = (progress::bar(paths.len() as u64), Vec::new());
    for path in &paths {
        let name = student_name(path, &paths);
        bar.set_message(name.clone());
        let result = match program(path).map(|program| examiner.grade(&program)) {
            Ok(None) => break,
            Ok(Some(grade)) => Ok(grade),
            Err(error) => Err(format!("{error:#}")),
        };
        let mut row = match &result {
            Ok(grade) => feedback::row(examiner.task, grade),
            Err(cause) => {
                json!({"passed": false, "diagnosis": NOT_RUN, "message": cause, "tree": null})
            }
        };
        row["name"] = name.clone().into();
        context.out.json(&row)?;
        results.push(Entry::new(name, result));
        bar.inc(1);
    }
    drop(bar);

    let mut table = Table::new(&["Name", "Result", ">Right", "Smallest failing tree"]);
    for entry in &results {
        let result = if entry.passed() { "passed" } else { entry.diagnosis };
        table.row([
            entry.name.clone(),
            result.to_owned(),
            entry.right.to_string(),
            entry.tree.clone(),
        ]);
    }
    let passed = results.iter().filter(|entry| entry.passed()).count();
    context.out.text(format_args!("{table}\n\n{passed} of {} passed.", paths.len()))?;
    if results.len() < paths.len() {
        return Ok(Status::Interrupted);
    }
    if let Some(mut gradebook) = gradebook {
        let titles = ["name", "passed", "right", "trees", "diagnosis", "tree", "message"];
        gradebook.add(&files::csv(&titles, results.into_iter().map(Entry::cells))?)?;
        gradebook.finish()?;
    }
    Ok(if passed == paths.len() { Status::Done } else { Status::FoundFault })
}

const NOT_RUN: &str = "not-run";

/// One student's line of the gradebook.
#[derive(Default)]
struct Entry {
    name: String,
    right: usize,
    trees: usize,
    diagnosis: &'static str,
    tree: String,
    message: String,
}

impl Entry {
    fn new(name: String, result: Result<Grade, String>) -> Self {
        match result {
            Err(message) => Self { name, diagnosis: NOT_RUN, message, ..Self::default() },
            Ok(Grade { right, trees, failure: None, .. }) => {
                Self { name, right, trees, ..Self::default() }
            }
            Ok(Grade { right, trees, failure: Some(failure), .. }) => {
                let (tree, message) = (failure.tree.to_string(), feedback::message(&failure));
                Self { name, right, trees, diagnosis: failure.diagnosis, tree, message }
            }
        }
    }

    fn passed(&self) -> bool {
        self.diagnosis.is_empty()
    }

    fn cells(self) -> Vec<Cell> {
        let passed = self.passed().to_string();
        let counts = [self.right, self.trees].map(|count| Cell::Number(count as f64));
        let rest = [self.diagnosis.to_owned(), self.tree, self.message].map(Cell::Text);
        [self.name, passed].map(Cell::Text).into_iter().chain(counts).chain(rest).collect()
    }
}

/// The files and subfolders of `folder` by name, without what systems and editors leave there.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = std::fs::read_dir(folder)
        .and_then(|listing| listing.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listing.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_litter =
            ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&&name[..]);
        !(is_litter || name.starts_with('.') || name.ends_with('~'))
    });
    paths.sort();
    Ok(paths)
}

/// The name of a folder or the stem of a file, unless `all` has that stem twice.
fn student_name(path: &Path, all: &[PathBuf]) -> String {
    let is_unique = all.iter().filter(|other| other.file_stem() == path.file_stem()).count() == 1;
    let name = if is_unique && !path.is_dir() { path.file_stem() } else { path.file_name() };
    name.unwrap_or_default().to_string_lossy().replace(char::is_control, " ")
}

/// The file itself, or a subfolder's only program, or else the one called `main` or `search`.
fn program(path: &Path) -> Result<Program> {
    let mut files = if path.is_dir() { entries(path)? } else { vec![path.to_owned()] };
    files.retain(|file| Program::can_run(file));
    let has_several = files.len() > 1;
    files.retain(|file| {
        !has_several || file.file_stem().is_some_and(|stem| stem == "main" || stem == "search")
    });
    match (&files[..], has_several) {
        ([file], _) => Program::new([file]),
        (_, true) => bail!("it holds several programs; expected one, or one called main or search"),
        (_, false) => bail!("it is not a .py file or an executable, and holds none"),
    }
}
