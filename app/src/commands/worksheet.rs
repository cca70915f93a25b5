use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;
use plywise::teach::grading::Task;
use plywise::teach::worksheet::{Exercise, MAX_SHEETS, Sheet, Worksheets};
use plywise_dynamic::figures::counted;
use plywise_dynamic::files::text;
use serde_json::{Value, json};

use super::{Context, Status};
use crate::files::{write_output, write_whole};
use crate::homework::{self, Page, answer_json, tree_json};
use crate::terminal::progress;

/// Write a different pen-and-paper exercise for each student, with worked keys
#[derive(clap::Args)]
#[command(
    after_help = "Example: plywise worksheet alphabeta --count 30 --deep-cutoff --seed 7 --out week3"
)]
pub struct Worksheet {
    /// What the sheets ask for
    #[arg(ignore_case = true)]
    task: Topic,
    /// How many sheets [default: 1, or one for each name]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Put the names in this file, one a line, on the sheets
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
    /// The folder for the sheets and keys
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Plies from the root to the leaves [default: 3, or 4 with --deep-cutoff]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Children of each node [default: 3, or 2 from depth 4]
    #[arg(long, value_name = "N")]
    branching: Option<usize>,
    /// Each tree has a cut-off that only a bound from above the parent explains
    #[arg(long)]
    deep_cutoff: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Topic {
    /// The value of every node
    Minimax,
    /// Windows, bounds and cut-offs
    Alphabeta,
    /// The order in which alpha-beta reads the fewest leaves
    Ordering,
}

impl Worksheet {
    pub fn run(self, context: &Context) -> Result<Status> {
        let (exercise, topic) = match self.task {
            Topic::Minimax => (Exercise::Minimax, "minimax"),
            Topic::Alphabeta => (Exercise::AlphaBeta, "alphabeta"),
            Topic::Ordering => (Exercise::Ordering, "ordering"),
        };
        let names = self.names.as_deref().map_or(Ok(Vec::new()), read_names)?;
        let count = self.count.unwrap_or(names.len().max(1));
        ensure!(count >= names.len(), "a count of {count} is too few for {} names", names.len());
        let mut options = Worksheets::new(exercise).deep_cutoff(self.deep_cutoff);
        options = self.depth.map_or(options, |plies| options.depth(plies));
        options = self.branching.map_or(options, |children| options.branching(children));

        let spinner = progress::spinner();
        let sheets = options.generate(count, context.seed)?;
        let name = |index: usize| names.get(index).map(String::as_str);
        for (kind, make) in [("sheets", Page::sheet as fn(_, _, _, _) -> _), ("keys", Page::key)] {
            let pages = sheets
                .iter()
                .enumerate()
                .map(|(index, sheet)| make(exercise, sheet, index + 1, name(index)));
            write(&self.out, &format!("{topic}-{kind}"), &pages.collect::<Vec<_>>())?;
        }
        drop(spinner);

        for (index, sheet) in sheets.iter().enumerate() {
            context.out.json(&row(sheet, index + 1, name(index)))?;
        }
        let (stem, read) = (self.out.join(topic), sheets[0].answer.visited.len());
        context.out.text(format_args!(
            "Wrote {} with seed {}. Each key reads {read} of {} leaves.\n\
             To print:     {stem}-sheets.html or .tex\n\
             To send:      {stem}-sheets/, a file for each student\n\
             To keep back: {stem}-keys.html, .tex and {stem}-keys/",
            counted(count as u64, "sheet", "sheets"),
            context.seed,
            sheets[0].whole.report.leaves,
            stem = stem.display(),
        ))?;
        Ok(Status::Done)
    }
}

fn read_names(path: &Path) -> Result<Vec<String>> {
    let lines = text::lines(path)?.take(MAX_SHEETS + 1);
    let names = lines.map(|line| Ok(line?.1)).collect::<Result<Vec<_>>>()?;
    ensure!(
        (1..=MAX_SHEETS).contains(&names.len()),
        "{} must hold 1 to {MAX_SHEETS} names",
        path.display()
    );
    Ok(names)
}

/// Writes all pages together in each format, and each alone into a folder.
fn write(out: &Path, stem: &str, pages: &[Page]) -> Result<()> {
    let folder = out.join(stem);
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    write_output(&folder.with_extension("html"), homework::html(stem, pages))?;
    write_output(&folder.with_extension("tex"), homework::latex(pages))?;
    for (number, page) in (1..).zip(pages) {
        let alone = homework::html(&page.title, std::slice::from_ref(page));
        write_whole(&folder.join(format!("{number:03}.html")), alone)?;
    }
    // Sheets of an earlier, larger set would be sent out with no key.
    for number in pages.len() + 1..=MAX_SHEETS {
        if std::fs::remove_file(folder.join(format!("{number:03}.html"))).is_err() {
            break;
        }
    }
    Ok(())
}

fn row(sheet: &Sheet, number: usize, name: Option<&str>) -> Value {
    let nested = |tree| tree_json(tree, Task::Minimax).remove("tree");
    let mut row = answer_json(&sheet.answer);
    row["tree"] = json!(nested(&sheet.tree));
    row["sheet"] = number.into();
    row["name"] = name.into();
    if let Some(ordered) = &sheet.ordered {
        row["ordered"] = json!(nested(ordered));
    }
    row
}
