//! A course platform's download, or a plain folder, as a list of hand-ins that are ready to run.
//! The download is only read. Nothing here prints.

mod aliases;
mod choice;
mod copy;
mod java;
mod layout;
mod source;
mod starters;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use self::copy::{Budget, Links};
use self::layout::Bundle;
pub use self::layout::{Platform, Student};
use self::source::Kind;
use self::starters::Census;
use crate::files::checksum;
use crate::process::Program;

/// What to look for in each hand-in.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    /// The file that defines this function, and not a program.
    pub function: Option<&'a str>,
    /// Patterns for the file's name. The first that matches in a hand-in decides there.
    pub patterns: &'a [String],
    /// Whether a sandbox is used, which may see nothing but a plain folder itself.
    pub is_wrapped: bool,
    /// What is no hand-in though it lies among them, such as the command's own output.
    pub except: &'a [PathBuf],
}

/// The scratch copies last as long as this does.
pub struct Intake {
    pub platform: Platform,
    pub hand_ins: Vec<HandIn>,
    _scratch: TempDir,
}

/// What one student or team handed in.
pub struct HandIn {
    /// No other hand-in has this name.
    pub name: String,
    /// Empty where the download does not say whose it is.
    pub students: Vec<Student>,
    /// The file or folder of a plain folder that this is.
    pub origin: Option<PathBuf>,
    /// What to run, or why there is nothing.
    pub main: Result<Main, String>,
}

/// The file of a hand-in that is its program, or that defines the wanted function.
pub struct Main {
    pub file: PathBuf,
    /// Its folder in the scratch copy; `None` if it runs where it is, in the caller's folder.
    pub folder: Option<PathBuf>,
    /// Which other files could have been meant, and which could not be unpacked.
    pub note: Option<String>,
    /// Whether it defines the function or seems to read its input, as a mere library does not.
    pub is_likely: bool,
    /// Changes when the hand-in does.
    pub checksum: String,
    kind: Kind,
}

impl Intake {
    /// Reads a folder or a zip.
    pub fn read(download: &Path, wanted: Wanted) -> Result<Self> {
        Self::gather(wanted, |scratch| {
            layout::read(download, scratch, wanted.except)
                .with_context(|| format!("cannot read {}", download.display()))
        })
    }

    /// Reads a file, a folder or a zip as one student's hand-in.
    pub fn of_one(path: &Path, wanted: Wanted) -> Result<Self> {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        Self::gather(wanted, |_| Ok((Platform::Plain, vec![Bundle::of_path(path)])))
    }

    /// `list` may unpack into the folder that it is given.
    fn gather(
        wanted: Wanted,
        list: impl FnOnce(&Path) -> Result<(Platform, Vec<Bundle>)>,
    ) -> Result<Self> {
        let scratch = tempfile::Builder::new().prefix("plywise-").tempdir();
        let scratch = scratch.context("cannot make a folder for scratch copies")?;
        let root = std::path::absolute(scratch.path())?;
        let (platform, bundles) = list(&root.join("download"))?;

        // All are copied first, since a starter is known by how many hand it in.
        let (mut placed, mut census, mut bytes) = (Vec::new(), Census::default(), 0);
        for (bundle, name) in bundles.iter().zip(unique_names(&bundles)) {
            let (copy, mut budget) = (root.join(placed.len().to_string()), Budget::HAND_IN);
            let plain = bundle.plain().filter(|_| platform == Platform::Plain);
            let place = place(bundle, plain, &copy, &mut budget, wanted, &mut census);
            let place = or_reason(place, &name, &copy)?;
            bytes += if place.is_ok() { budget.bytes } else { 0 };
            let most = Budget::DOWNLOAD.most_bytes;
            ensure!(bytes <= most, "the hand-ins unpack to more than {} MB in all", most >> 20);
            placed.push((bundle, name, plain, copy, place));
        }

        let mut hand_ins = Vec::new();
        for (bundle, name, plain, copy, place) in placed {
            let main = match place {
                Ok(Place::Original(main)) => Ok(main),
                Ok(Place::Copy { troubles }) => {
                    let main = find_main(plain, &name, &copy, troubles, wanted, &census);
                    or_reason(main, &name, &copy)?
                }
                Err(reason) => Err(reason),
            };
            let origin = bundle.plain().map(Path::to_owned);
            hand_ins.push(HandIn { name, students: bundle.students.clone(), origin, main });
        }
        Ok(Self { platform, hand_ins, _scratch: scratch })
    }
}

impl Main {
    /// The file as a program. Java is compiled now, so that no clock runs meanwhile.
    pub fn program(&self) -> Result<Program> {
        let program = match self.kind {
            Kind::Java => java::compile(&self.file)?,
            Kind::Jar => java::jar(&self.file)?,
            _ => Program::new([&self.file])?,
        };
        Ok(self.placed(program))
    }

    /// `program`, started where this file belongs.
    pub fn placed(&self, program: Program) -> Program {
        self.folder.iter().fold(program, |program, folder| program.in_folder(folder))
    }

    /// A file that runs where it is.
    pub fn in_place(file: &Path) -> Result<Self> {
        let (file, checksum) = (file.to_owned(), checksum::of_file(file)?);
        Ok(Self { file, folder: None, note: None, is_likely: true, checksum, kind: Kind::Script })
    }
}

/// Where a hand-in runs.
enum Place {
    Original(Main),
    Copy { troubles: Vec<String> },
}

/// A fault of this machine stays an error. Any other is the reason in the student's row.
fn or_reason<T>(result: Result<T>, name: &str, copy: &Path) -> Result<Result<T, String>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) if copy::is_host_fault(&error) => {
            Err(error.context(format!("cannot copy the files of {name}")))
        }
        Err(error) => {
            _ = fs::remove_dir_all(copy);
            Ok(Err(format!("{error:#}")))
        }
    }
}

/// Copies a hand-in if it needs that, and counts its files.
fn place(
    bundle: &Bundle,
    plain: Option<&Path>,
    copy: &Path,
    budget: &mut Budget,
    wanted: Wanted,
    census: &mut Census,
) -> Result<Place> {
    // The loose programs of a plain folder may share modules and data.
    if let Some(file) = plain.filter(|file| source::runs_as_it_is(file, wanted.function)) {
        return Main::in_place(file).map(Place::Original);
    }
    let links = if plain.is_some() { Links::Followed } else { Links::Skipped };
    let troubles = copy::gather(&bundle.parts, copy, links, budget)?;
    census.add(&source::read_all(copy, &copy::files(copy)?)?);
    Ok(Place::Copy { troubles })
}

fn find_main(
    plain: Option<&Path>,
    name: &str,
    copy: &Path,
    troubles: Vec<String>,
    wanted: Wanted,
    census: &Census,
) -> Result<Main> {
    let files = copy::files(copy)?;
    let sources = source::read_all(copy, &files)?;

    let usual = ["main", "main.*", "search", "search.*"].map(String::from);
    let usual = if plain.is_some() && wanted.function.is_none() { &usual[..] } else { &[] };
    let patterns = [wanted.patterns, usual].concat();
    let choice = choice::choose(&sources, &files, name, wanted.function, &patterns, census);
    let choice = troubles.iter().fold(choice, |choice, trouble| choice.context(trouble.clone()))?;
    let source = choice.source;

    let notes: Vec<_> = choice.note().into_iter().chain(troubles).collect();
    let note = (!notes.is_empty()).then(|| notes.join("; "));
    let (is_likely, checksum) = (choice.is_likely, fingerprint(copy, &files, &source.path)?);
    let original = plain.map(|folder| folder.join(&source.path));
    let (file, folder) = match original {
        Some(file) if wanted.is_wrapped && source::runs_as_it_is(&file, wanted.function) => {
            (file, None)
        }
        _ => {
            let file = source.make_runnable(copy)?;
            let folder = file.parent().unwrap_or(copy).to_owned();
            aliases::add(copy, &files, &sources, &folder);
            (file, Some(folder))
        }
    };
    Ok(Main { file, folder, note, is_likely, checksum, kind: source.kind })
}

/// A checksum of which file is the main one, and of all files but the documents.
fn fingerprint(copy: &Path, files: &[String], main: &str) -> Result<String> {
    let mut lines = Vec::new();
    for file in files.iter().filter(|file| !source::is_document(file)) {
        let (name, sum) = (source::usual_name(file), checksum::of_file(&copy.join(file))?);
        lines.push(format!("{name} {sum} {}\n", file == main));
    }
    lines.sort();
    Ok(checksum::of(lines.concat().as_bytes())?)
}

/// Namesakes are told apart by their IDs, and failing that by a number.
fn unique_names(bundles: &[Bundle]) -> Vec<String> {
    let mut uses = HashMap::new();
    bundles.iter().for_each(|bundle| *uses.entry(&bundle.name).or_insert(0) += 1);
    let mut given = HashMap::new();
    let name = |bundle: &Bundle| {
        let name = if uses[&bundle.name] > 1 { &bundle.long_name } else { &bundle.name };
        let name = name.replace(char::is_control, " ");
        match *given.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name} ({count})"),
        }
    };
    bundles.iter().map(name).collect()
}
