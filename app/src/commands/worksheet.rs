use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;
use plywise::InputError;
use plywise::plugin::Spec;
use plywise::teach::grading::Task;
use plywise::teach::worksheet::{Exercise, MAX_SHEETS, Sheet, Worksheets};
use plywise_dynamic::figures::counted;
use serde_json::{Value, json};

use super::{Context, Status};
use crate::class_list::{self, Person};
use crate::files::{write_output, write_whole};
use crate::grading::TopicParser;
use crate::homework::{self, Page, answer_json, tree_json};
use crate::terminal::{progress, warn};

/// Write a different pen-and-paper exercise for each student, with worked keys
#[derive(clap::Args)]
#[command(
    after_help = "Example: plywise worksheet alphabeta --count 30 --deep-cutoff --seed 7 --out week3"
)]
pub struct Worksheet {
    /// What the sheets ask for; alphabeta:cut=strict cuts only when alpha > beta
    #[arg(value_parser = TopicParser(Topic::value_variants()))]
    task: String,
    /// How many sheets [default: 1, or one for each name]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// A sheet for each student of this class list: a name a line, or a CSV or xlsx table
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
    /// Averages at chance nodes
    Expectimax,
}

impl Worksheet {
    pub fn run(self, context: &Context) -> Result<Status> {
        let spec: Spec = self.task.parse()?;
        let names = ["minimax", "alphabeta", "ordering", "expectimax"];
        let unknown = |_| InputError::unknown("task", spec.name(), names);
        let topic = Topic::from_str(spec.name(), true).map_err(unknown)?;
        let exercise = match topic {
            Topic::Minimax => Exercise::Minimax,
            Topic::Alphabeta => Exercise::AlphaBeta,
            Topic::Ordering => Exercise::Ordering,
            Topic::Expectimax => Exercise::Expectimax,
        };
        let topic = names[topic as usize];
        spec.expect_only(&["cut"])?;
        let names = self.names.as_deref().map_or(Ok(Vec::new()), read_names)?;
        let count = self.count.unwrap_or(names.len().max(1));
        ensure!(count >= names.len(), "a count of {count} is too few for {} names", names.len());
        let is_strict = spec.choice("cut", &["equal", "strict"])? == Some("strict");
        let mut options =
            Worksheets::new(exercise).deep_cutoff(self.deep_cutoff).strict_cuts(is_strict);
        options = self.depth.map_or(options, |plies| options.depth(plies));
        options = self.branching.map_or(options, |children| options.branching(children));

        let spinner = progress::spinner();
        let sheets = generate(&options, &names, count, context.seed)?;
        let files = file_names(&names, count);
        for (kind, make) in [("sheets", Page::sheet as fn(_, _, _, _) -> _), ("keys", Page::key)] {
            let page = |(index, sheet)| make(exercise, sheet, index + 1, names.get(index));
            let pages: Vec<_> = sheets.iter().enumerate().map(page).collect();
            write(&self.out, &format!("{topic}-{kind}"), &pages, &files)?;
        }
        drop(spinner);

        for (index, sheet) in sheets.iter().enumerate() {
            context.out.json(&row(sheet, index + 1, names.get(index), &files[index]))?;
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

fn read_names(path: &Path) -> Result<Vec<Person>> {
    let names = class_list::read(path)?;
    ensure!(
        (1..=MAX_SHEETS).contains(&names.len()),
        "{} must hold 1 to {MAX_SHEETS} names",
        path.display()
    );
    Ok(names)
}

/// In a class with IDs, each student's sheet goes by their ID, and the spare ones follow.
fn generate(options: &Worksheets, class: &[Person], count: usize, seed: u64) -> Result<Vec<Sheet>> {
    if class.iter().all(|it| it.id.is_none()) || count > MAX_SHEETS {
        return Ok(options.generate(count, seed)?);
    }
    let spares: Vec<_> = (0..count - class.len()).map(|number| format!("spare {number}")).collect();
    // A spreadsheet may drop the zeros before an ID from one export to the next.
    let ids = class.iter().map(|it| it.id.as_ref().unwrap_or(&it.name).trim_start_matches('0'));
    let ids: Vec<_> = ids.chain(spares.iter().map(String::as_str)).collect();
    let sheets = options.generate_for(&ids, seed)?;
    let mut owners = HashMap::new();
    for (Person { name, id }, sheet) in class.iter().zip(&sheets) {
        if id.is_none() {
            warn(format_args!("{name} has no ID, so their sheet goes by their name"));
        }
        if let Some(other) = owners.insert(&sheet.tree, name) {
            warn(format_args!("{other} and {name} have the same tree; try another seed"));
        }
    }
    Ok(sheets)
}

/// `Name-ID.html` for a student with an ID, and `001.html` and so on for the others.
fn file_names(class: &[Person], count: usize) -> Vec<String> {
    let safe = |text: &str| {
        let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let joined = words.collect::<Vec<_>>().join("-");
        joined[..joined.floor_char_boundary(100)].to_owned()
    };
    let mut taken = HashSet::new();
    let name = |index: usize| {
        let mut stem = match class.get(index) {
            Some(Person { name, id: Some(id) }) => format!("{}-{}", safe(name), safe(id)),
            _ => format!("{:03}", index + 1),
        };
        while !taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        stem + ".html"
    };
    (0..count).map(name).collect()
}

/// Writes all pages together in each format, and each alone into a folder.
fn write(out: &Path, stem: &str, pages: &[Page], files: &[String]) -> Result<()> {
    let folder = out.join(stem);
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    write_output(&folder.with_extension("html"), homework::html(stem, pages))?;
    write_output(&folder.with_extension("tex"), homework::latex(pages))?;
    // Sheets of an earlier set would be sent out with no key.
    for path in fs::read_dir(&folder)?.flatten().map(|entry| entry.path()) {
        let is_page = path.extension().is_some_and(|ending| ending == "html");
        let is_stale = is_page && !files.iter().any(|file| path.ends_with(file));
        if is_stale && fs::read_to_string(&path).is_ok_and(|text| homework::is_ours(&text)) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
    }
    for (file, page) in files.iter().zip(pages) {
        write_whole(&folder.join(file), homework::html(&page.title, std::slice::from_ref(page)))?;
    }
    Ok(())
}

fn row(sheet: &Sheet, number: usize, student: Option<&Person>, file: &str) -> Value {
    let has_chance = sheet.whole.nodes.iter().any(|node| node.is_chance);
    let task = if has_chance { Task::Expectimax } else { Task::Minimax };
    let nested = |tree| tree_json(tree, task).remove("tree");
    let mut row = answer_json(&sheet.answer, &sheet.tree, task);
    row["tree"] = json!(nested(&sheet.tree));
    row["position"] = sheet.tree.to_string().into();
    row["sheet"] = number.into();
    row["name"] = json!(student.map(|it| &it.name));
    row["id"] = json!(student.and_then(|it| it.id.as_ref()));
    row["file"] = file.into();
    if let Some(ordered) = &sheet.ordered {
        row["ordered"] = json!(nested(ordered));
    }
    row
}
