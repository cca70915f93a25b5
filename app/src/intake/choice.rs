//! Which file of a hand-in is meant.

use std::collections::HashSet;

use anyhow::{Result, bail};
use wildmatch::WildMatch;

use super::source::{Kind, Source, extension, split_copy_number, usual_name, words};
use super::starters::{Census, is_bundled};

const TESTS: [&str; 4] = ["test", "tests", "conftest", "autograder"];
const CHECKS: [&str; 4] = ["assert", "unittest", "pytest", "subprocess"];
const LEFTOVERS: [&str; 14] = [
    "starter", "starters", "template", "skeleton", "stub", "example", "examples", "sample", "old",
    "backup", "bak", "original", "draft", "handout",
];
const FAVOURITES: [&str; 4] = ["main", "solution", "submission", "final"];
/// Fewer students with one file may be partners.
const SEVERAL: usize = 3;
/// A message names at most this many files.
const MOST_NAMED: usize = 6;

pub struct Choice<'a> {
    pub source: &'a Source,
    /// Whether it defines the function, or seems to read its input.
    pub is_likely: bool,
    /// The others that could have been meant.
    rivals: Vec<&'a Source>,
}

impl Choice<'_> {
    pub fn note(&self) -> Option<String> {
        let rivals = listed(self.rivals.iter().map(|it| &it.path));
        (!rivals.is_empty()).then(|| format!("{} was taken, and not {rivals}", self.source.path))
    }
}

/// The program among `sources`, or the one that has `function`. Each sign in turn narrows the field,
/// unless no file is left by it.
pub fn choose<'a>(
    sources: &'a [Source],
    files: &[String],
    owner: &str,
    function: Option<&str>,
    patterns: &[String],
    census: &Census,
) -> Result<Choice<'a>> {
    let may_be = |source: &&Source| match function {
        Some(name) => source.is_python() && source.lines().flat_map(words).any(|it| it == name),
        None => source.kind != Kind::Java || source.acts(),
    };
    let all: Vec<_> = sources.iter().filter(may_be).collect();
    let readers = readers(sources);
    let is_likely = |source: &Source| match function {
        Some(name) => source.defines(name),
        None => source.acts() && readers.contains(&source.path[..]),
    };
    // Some students call their program test.py.
    let is_test = |source: &Source| {
        let checks = CHECKS.iter().any(|sign| source.text.contains(sign));
        has_word(source, &TESTS) && (checks || !is_likely(source))
    };

    let mut field = all.clone();
    let mut patterns = patterns.iter().map(|it| WildMatch::new_case_insensitive(it));
    if let Some(pattern) = patterns.find(|it| all.iter().any(|source| fits(it, owner, source))) {
        field.retain(|source| fits(&pattern, owner, source));
    }
    let mut rivals = all;
    rivals.retain(|source| !is_test(source));
    keep_best(&mut rivals, is_likely);

    keep_best(&mut field, |source| !is_test(source));
    keep_best(&mut field, is_likely);
    keep_best(&mut field, |source| function.is_some_and(|name| source.has_method_or_class(name)));
    keep_best(&mut field, |source| !is_bundled(source));
    keep_best(&mut field, |source| !function.is_some_and(|name| source.is_stub(name)));
    keep_best(&mut field, |source| census.holders(source) < SEVERAL);
    keep_best(&mut field, |source| !has_word(source, &LEFTOVERS) && !has_word(source, &TESTS));
    if !function.is_some_and(|name| field.iter().any(|source| source.defines(name))) {
        keep_best(&mut field, |source| -(source.text.matches("NotImplemented").count() as i64));
    }
    keep_best(&mut field, |source| census.holders(source) == 1);
    // Colab calls the notebook that a student works in "Copy of ...".
    keep_best(&mut field, |source| {
        source.kind == Kind::Notebook && source.stem().starts_with("copy")
            || !has_word(source, &["copy"])
    });
    keep_best(&mut field, |source| has_word(source, &FAVOURITES));
    keep_best(&mut field, |source| function.is_none() && source.reads_input());
    if field.iter().all(|source| source.stem() == field[0].stem()) {
        // A script beside a notebook was exported from it, and a numbered copy came later.
        keep_best(&mut field, |source| source.kind != Kind::Notebook);
        keep_best(&mut field, |source| source.kind != Kind::Java);
        keep_best(&mut field, |source| split_copy_number(&source.path).1);
    }
    if field.iter().all(|source| !source.text.is_empty() && source.text == field[0].text) {
        field.truncate(1);
    }

    match field[..] {
        [source] => {
            rivals.retain(|rival| rival.path != source.path);
            Ok(Choice { source, is_likely: is_likely(source), rivals })
        }
        [] => bail!(nothing_in(files, function)),
        _ => bail!(
            "several files could be meant ({}); name one with --main PATTERN",
            listed(field.iter().map(|it| &it.path))
        ),
    }
}

fn keep_best<T: Ord>(field: &mut Vec<&Source>, merit: impl Fn(&Source) -> T) {
    let best = field.iter().map(|source| merit(source)).max();
    field.retain(|source| Some(merit(source)) == best);
}

/// The paths of the files that read standard input, themselves or through what they import.
fn readers(sources: &[Source]) -> HashSet<&str> {
    let uses = |source: &Source| -> HashSet<_> {
        match source.kind {
            Kind::Java => words(&source.text).map(str::to_lowercase).collect(),
            _ => source.imports().map(str::to_lowercase).collect(),
        }
    };
    let (mut pending, rest): (Vec<_>, Vec<_>) = sources.iter().partition(|it| it.reads_input());
    let mut rest: Vec<_> = rest.into_iter().map(|source| (source, uses(source))).collect();
    let mut found = HashSet::new();
    while let Some(reader) = pending.pop() {
        let stem = reader.stem();
        found.insert(&reader.path[..]);
        pending.extend(rest.extract_if(.., |(_, used)| used.contains(&stem)).map(|(it, _)| it));
    }
    found
}

/// A pattern may give the file's name, its path, or its path after its owner's name.
fn fits(pattern: &WildMatch, owner: &str, source: &Source) -> bool {
    let (path, name) = (&source.path, source.path.rsplit('/').next().unwrap_or_default());
    [name, &usual_name(path), path, &format!("{owner}/{path}")].iter().any(|it| pattern.matches(it))
}

fn has_word(source: &Source, list: &[&str]) -> bool {
    let mut words = source.path.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| list.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

fn nothing_in(files: &[String], function: Option<&str>) -> String {
    let has = |endings: &[&str]| files.iter().any(|file| endings.contains(&&extension(file)[..]));
    let advice = if has(&["rar", "7z", "gz", "tgz", "tar", "xz", "bz2"]) {
        "; of archives, only zips are unpacked"
    } else if function.is_some() {
        ""
    } else {
        "; expected Python, a notebook, Java or an executable for this system"
    };
    match function {
        _ if files.is_empty() => "it holds no files".to_owned(),
        Some(name) => format!("no Python code defines {name} in {}{advice}", listed(files.iter())),
        None => format!("there is no program in {}{advice}", listed(files.iter())),
    }
}

fn listed<'a>(paths: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = paths.len().saturating_sub(MOST_NAMED);
    let named: Vec<_> =
        paths.take(MOST_NAMED).map(|it| it.replace(char::is_control, " ")).collect();
    named.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}
