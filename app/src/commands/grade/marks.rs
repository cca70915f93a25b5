//! Students' points, and the files that hold them.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::feedback;
use crate::files::{self, Cell, Draft};
use crate::gradebook::{Gradebook, Mark, total};
use crate::grading::{Assignment, Fault, Report};
use crate::intake::{Platform, Student};

/// A name in a file's name is cut to this many letters, which no file system finds too long.
const LONGEST_NAME: usize = 40;

/// How one hand-in did on each task.
pub struct Marked<'a> {
    pub tasks: Vec<(&'a Assignment, Report)>,
    /// Which files were taken, where there was a choice.
    pub notes: Vec<String>,
}

impl Marked<'_> {
    pub fn passed(&self) -> bool {
        self.faults().next().is_none()
    }

    pub fn faults(&self) -> impl Iterator<Item = (&Assignment, &Fault)> {
        self.tasks.iter().filter_map(|(task, report)| Some((*task, report.fault.as_ref()?)))
    }

    pub fn points(&self) -> f64 {
        total(self.tasks.iter().map(|(task, report)| task.earned(report)))
    }

    pub fn max_points(&self) -> f64 {
        total(self.tasks.iter().map(|(task, _)| task.points))
    }

    /// How many cases were right, and how many there are.
    pub fn counts(&self) -> [usize; 2] {
        self.tasks.iter().fold([0, 0], |[right, all], (_, it)| [right + it.right, all + it.cases])
    }
}

/// One student of a class.
pub struct Row<'a> {
    /// The hand-in's.
    pub name: &'a str,
    pub student: Student,
    pub marked: &'a Marked<'a>,
}

/// Where a class's marks go.
#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct Files {
    /// Write a gradebook of the submissions
    #[arg(long, value_name = "FILE", requires = "submissions")]
    #[arg(conflicts_with_all = ["command", "hand_in", "autograder"])]
    csv: Option<PathBuf>,
    /// Write that, gradebooks for Moodle and Canvas, and each student's feedback
    #[arg(long, value_name = "DIR", requires = "submissions")]
    #[arg(conflicts_with_all = ["command", "hand_in", "autograder"])]
    out: Option<PathBuf>,
    /// The assignment's name on Canvas [default: the names of the tasks]
    #[arg(long, value_name = "TEXT", requires = "out")]
    title: Option<String>,
}

impl Files {
    pub fn paths(&self) -> Vec<PathBuf> {
        [&self.csv, &self.out].into_iter().flatten().cloned().collect()
    }

    /// Makes the folders, and begins each copy of the plain gradebook.
    pub fn begin(&self) -> Result<Vec<Draft>> {
        if let Some(out) = &self.out {
            let cannot = || format!("cannot make the folder {}", out.display());
            fs::create_dir_all(out.join("feedback")).with_context(cannot)?;
        }
        let in_out = self.out.as_ref().map(|out| out.join("gradebook.csv"));
        self.csv.iter().chain(&in_out).map(|path| Draft::new(path)).collect()
    }

    /// There is at least one of `rows`.
    pub fn finish(&self, drafts: Vec<Draft>, rows: &[Row], platform: Platform) -> Result<()> {
        for mut draft in drafts {
            draft.add(&plain_gradebook(rows)?)?;
            draft.finish()?;
        }
        let Some(out) = &self.out else { return Ok(()) };
        let (mut marks, mut taken) = (Vec::new(), HashSet::new());
        for row @ &Row { name, ref student, marked } in rows {
            let comment = feedback::plain(&feedback::in_full(marked, true));
            let file = out.join("feedback").join(file_name(row, platform, &mut taken));
            let who = student.name.as_deref().unwrap_or(name);
            let id = student.id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
            files::write_whole(&file, format!("{who}{id}\n\n{comment}\n"))?;
            let (name, student) = (name.to_owned(), student.clone());
            marks.push(Mark { name, student, points: vec![marked.points()], comment });
        }
        let title = self.title.clone().unwrap_or_else(|| task_names(rows).join(" + "));
        Gradebook { platform, columns: vec![(title, rows[0].marked.max_points())], marks }
            .write(out)
    }
}

fn task_names<'a>(rows: &[Row<'a>]) -> Vec<&'a str> {
    rows[0].marked.tasks.iter().map(|(task, _)| task.name.as_str()).collect()
}

fn plain_gradebook(rows: &[Row]) -> Result<Vec<u8>> {
    let mut titles = vec!["name", "passed", "right", "trees", "diagnosis", "tree", "message"];
    titles.extend(["student", "id", "note", "points", "max_points"]);
    titles.extend(task_names(rows));
    let cells = |Row { name, student, marked }: &Row| {
        let fault = marked
            .faults()
            .next()
            .map(|(_, it)| [it.diagnosis.to_owned(), feedback::brief(&it.example), it.message()]);
        let who = [&student.name, &student.id].map(|text| text.clone().unwrap_or_default());
        let each = marked.tasks.iter().map(|(task, report)| task.earned(report));
        let mut cells =
            vec![Cell::Text((*name).to_owned()), Cell::Text(marked.passed().to_string())];
        cells.extend(marked.counts().map(|count| Cell::Number(count as f64)));
        cells.extend(fault.unwrap_or_default().into_iter().chain(who).map(Cell::Text));
        cells.push(Cell::Text(marked.notes.join("; ")));
        cells.extend(
            [marked.points(), marked.max_points()].into_iter().chain(each).map(Cell::Number),
        );
        cells
    };
    files::csv(&titles, rows.iter().map(cells))
}

/// A name that is not yet `taken`, even where letter case does not count.
fn file_name(row: &Row, platform: Platform, taken: &mut HashSet<String>) -> String {
    let safe = |text: &str| {
        let letters = text.chars().take(LONGEST_NAME);
        letters
            .map(|letter| if letter.is_alphanumeric() { letter } else { '-' })
            .collect::<String>()
    };
    let id = row.student.id.as_ref().map(|id| format!("_{}", safe(id))).unwrap_or_default();
    // By this Moodle knows whose a file is, when they are uploaded in one zip.
    let is_moodle = platform == Platform::Moodle && !id.is_empty();
    let kind = if is_moodle { "_assignsubmission_file_feedback" } else { "" };
    let stem = format!("{}{id}{kind}", safe(row.student.name.as_deref().unwrap_or(row.name)));
    // A command would take a leading dash for a flag.
    let stem = stem.strip_prefix('-').map_or(stem.clone(), |rest| format!("x{rest}"));
    let numbered = (2..).map(|nth| format!("{stem}-{nth}"));
    let free =
        [stem.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.to_lowercase()));
    free.unwrap_or_default() + ".txt"
}
