//! Which files of a download are whose.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use yaml_rust2::parser::{MarkedEventReceiver, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};
use yaml_rust2::{Event, Yaml, YamlLoader};

use super::copy::{self, Budget, Part};
use super::source::extension;

const GRADESCOPE_LIST: &str = "submission_metadata.yml";
/// A download may lie this deep in folders and zips that hold nothing else.
const MOST_WRAPPINGS: u32 = 3;
/// Canvas numbers all files of a school in one series, so an attachment's ID is long.
const LEAST_ATTACHMENT_DIGITS: usize = 4;

/// Where a download comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Moodle,
    Canvas,
    Gradescope,
    /// A file or subfolder for each student.
    Plain,
}

/// A student, as far as the platform tells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    pub name: Option<String>,
    /// Moodle's participant number, Canvas's user ID or Gradescope's student ID.
    pub id: Option<String>,
}

impl Student {
    /// One for each row that a hand-in of these `students` gets: if none is known, a nameless one.
    pub fn each(students: &[Student]) -> &[Student] {
        static UNKNOWN: [Student; 1] = [Student { name: None, id: None }];
        if students.is_empty() { &UNKNOWN } else { students }
    }
}

/// The files of one hand-in, where they lie in the download.
pub struct Bundle {
    pub name: String,
    /// The name to use if another has the same one.
    pub long_name: String,
    pub students: Vec<Student>,
    pub parts: Vec<Part>,
}

impl Bundle {
    /// Its file or folder, if no platform says whose it is.
    pub fn plain(&self) -> Option<&Path> {
        self.parts.first().filter(|_| self.students.is_empty()).map(|part| part.from.as_path())
    }

    pub fn of_path(path: &Path) -> Self {
        let long_name = file_name(path);
        let saved = super::source::without_txt(&long_name);
        let stem = Path::new(saved).file_stem().unwrap_or_default().to_string_lossy();
        let name = if path.is_dir() { long_name.clone() } else { stem.into_owned() };
        let parts = vec![Part::new(path, if path.is_dir() { "" } else { &long_name })];
        Self { name, long_name, students: Vec::new(), parts }
    }

    fn of_students(students: Vec<Student>, parts: Vec<Part>) -> Self {
        let names = students.iter().filter_map(|it| it.name.as_deref().or(it.id.as_deref()));
        let ids = students.iter().filter_map(|it| it.id.as_deref());
        let (name, ids) = (names.collect::<Vec<_>>().join(" & "), ids.collect::<Vec<_>>());
        let long_name =
            if ids.is_empty() { name.clone() } else { format!("{name} ({})", ids.join(", ")) };
        Self { name, long_name, students, parts }
    }
}

/// The hand-ins of a folder or a zip. A zip is unpacked into `scratch`.
pub fn read(
    download: &Path,
    scratch: &Path,
    except: &[PathBuf],
) -> Result<(Platform, Vec<Bundle>)> {
    download.metadata()?;
    let mut entries = open(download, scratch)?;
    let except: HashSet<_> = except.iter().filter_map(|path| path.canonicalize().ok()).collect();
    entries.retain(|entry| !entry.canonicalize().is_ok_and(|path| except.contains(&path)));
    let mut plain = entries.clone();
    for depth in 0..=MOST_WRAPPINGS {
        if let Some(found) = of_platform(&entries)? {
            return Ok(found);
        }
        let [only] = &entries[..] else { break };
        let Ok(inside) = open(only, &scratch.with_extension(depth.to_string())) else { break };
        // Zipping a folder puts the folder into the zip.
        if depth == 0 && !download.is_dir() {
            plain.clone_from(&inside);
        }
        entries = inside;
    }
    Ok((Platform::Plain, plain.iter().map(|path| Bundle::of_path(path)).collect()))
}

/// What a folder or a zip holds, without litter and gradebooks.
fn open(path: &Path, scratch: &Path) -> Result<Vec<PathBuf>> {
    let mut folder = path;
    if !path.is_dir() {
        let mut budget = Budget::DOWNLOAD;
        copy::unzip(path, scratch, &mut budget)?;
        folder = scratch;
    }
    let mut entries = copy::entries(folder)?;
    let is_handed_in = |name: &str| moodle(name).or_else(|| canvas(name)).is_some();
    entries.retain(|path| {
        let name = file_name(path);
        extension(&name) != "csv" || is_handed_in(&name)
    });
    Ok(entries)
}

fn of_platform(entries: &[PathBuf]) -> Result<Option<(Platform, Vec<Bundle>)>> {
    if let Some(list) = entries.iter().find(|path| path.ends_with(GRADESCOPE_LIST)) {
        let bundles = gradescope(list, entries).context(GRADESCOPE_LIST)?;
        return Ok(Some((Platform::Gradescope, bundles)));
    }
    let names: Vec<_> = entries.iter().map(|path| file_name(path)).collect();
    Ok(if names.iter().any(|name| moodle(name).is_some()) {
        Some((Platform::Moodle, by_prefix(entries, moodle)))
    } else if is_canvas(&names) {
        Some((Platform::Canvas, by_prefix(entries, canvas)))
    } else {
        None
    })
}

/// What the name of a file or folder says.
struct Prefixed<'a> {
    student: &'a str,
    id: Option<&'a str>,
    /// The name that the student gave it.
    rest: &'a str,
}

/// Groups entries by student. One without the platform's prefix was added by hand, and stands alone.
fn by_prefix(entries: &[PathBuf], parse: fn(&str) -> Option<Prefixed>) -> Vec<Bundle> {
    let (mut groups, mut added) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for path in entries {
        match parse(&file_name(path)) {
            Some(Prefixed { student, id, rest }) => {
                let key = (student.to_owned(), id.map(str::to_owned));
                groups.entry(key).or_default().push(Part::new(path, rest));
            }
            None => added.push(Bundle::of_path(path)),
        }
    }
    let bundle = |((name, id), parts): ((String, _), _)| {
        let name = (!name.is_empty()).then_some(name);
        Bundle::of_students(vec![Student { name, id }], parts)
    };
    groups.into_iter().map(bundle).chain(added).collect()
}

/// The folder `NAME_ID_assignsubmission_KIND`, or a file with `_FILE` after that.
fn moodle(name: &str) -> Option<Prefixed<'_>> {
    let (owner, kind) = name.split_once("_assignsubmission_")?;
    let rest = kind.split_once('_').map_or(kind, |(_, rest)| rest);
    let rest = if rest.contains('.') { rest } else { "" };
    Some(match owner.rsplit_once('_') {
        Some((student, id)) if is_number(id) => Prefixed { student, id: Some(id), rest },
        // The group of those who are in no group has no ID.
        _ => Prefixed { student: owner, id: None, rest },
    })
}

/// `NAME_USER_ATTACHMENT_FILE`, `NAME_USER_text.html` or `NAME_USER_link.html`. `LATE` may stand
/// before `USER`, and with anonymous grading `anon_CODE` stands for `NAME_USER`.
fn canvas(name: &str) -> Option<Prefixed<'_>> {
    let is_key = |word: &str| is_number(word) && !word.starts_with('0');
    let file = |tail| match str::split_once(tail, '_') {
        Some((attachment, rest)) if is_key(attachment) && attachment.len() > 1 => Some(rest),
        _ => ["text.html", "link.html"].contains(&tail).then_some(tail),
    };
    if let Some(tail) = name.strip_prefix("LATE_").unwrap_or(name).strip_prefix("anon_") {
        let (code, tail) = tail.split_once('_')?;
        return Some(Prefixed { student: "", id: Some(code), rest: file(tail)? });
    }
    name.match_indices('_').find_map(|(at, _)| {
        let (student, (id, tail)) = (&name[..at], name[at + 1..].split_once('_')?);
        let late = ["_LATE", "_late"].into_iter().find_map(|mark| student.strip_suffix(mark));
        let rest = file(tail).filter(|_| is_key(id))?;
        Some(Prefixed { student: late.unwrap_or(student), id: Some(id), rest })
    })
}

/// Names such as `ann_2025_10_bot.py` fit the pattern too, but give many people one ID, or
/// have a short or shared number in the attachment's place.
fn is_canvas(names: &[String]) -> bool {
    let found: Vec<_> = names.iter().filter_map(|name| canvas(name)).collect();
    let mut owners = HashMap::new();
    let is_consistent =
        found.iter().all(|it| *owners.entry(it.id).or_insert(it.student) == it.student);
    let mut senders = HashMap::new();
    let has_attachments = names.iter().all(|name| {
        let Some(Prefixed { id, rest, .. }) = canvas(name) else { return true };
        let number = name[..name.len() - rest.len()].rsplit('_').nth(1).unwrap_or_default();
        ["text.html", "link.html"].contains(&rest)
            || number.len() >= LEAST_ATTACHMENT_DIGITS && *senders.entry(number).or_insert(id) == id
    });
    is_consistent && has_attachments && !found.is_empty() && 2 * found.len() >= names.len()
}

/// A folder for each submission, and a list of who submitted which.
fn gradescope(list: &Path, entries: &[PathBuf]) -> Result<Vec<Bundle>> {
    let (yaml, mut loader) = (fs::read_to_string(list)?, DigitsAsText::default());
    Parser::new_from_str(yaml.trim_start_matches('\u{feff}')).load(&mut loader, false)?;
    let submissions = loader.0.documents().first().and_then(Yaml::as_hash);
    ensure!(submissions.is_some(), "it lists no submissions");
    let mut entries: BTreeMap<_, _> = entries.iter().map(|path| (file_name(path), path)).collect();
    entries.remove(GRADESCOPE_LIST);
    let mut bundles = Vec::new();
    for (key, submission) in submissions.into_iter().flatten() {
        let student = |it: &Yaml| Student { name: text(it, "name"), id: text(it, "sid") };
        let submitters = field(submission, "submitters").as_vec().into_iter().flatten();
        let students: Vec<_> =
            submitters.map(student).filter(|it| *it != Student::default()).collect();
        if let Some(key) = key.as_str().filter(|_| !students.is_empty()) {
            let part = |path: &PathBuf| Part::new(path, if path.is_dir() { "" } else { key });
            let parts = entries.remove(key).map(part).into_iter().collect();
            bundles.push(Bundle::of_students(students, parts));
        }
    }
    bundles.sort_by(|one, other| one.long_name.cmp(&other.long_name));
    bundles.extend(entries.values().map(|path| Bundle::of_path(path)));
    Ok(bundles)
}

/// Keeps the zeros of an ID such as `0012389`, even if it is not in quotes.
#[derive(Default)]
struct DigitsAsText(YamlLoader);

impl MarkedEventReceiver for DigitsAsText {
    fn on_event(&mut self, mut event: Event, mark: Marker) {
        if let Event::Scalar(text, style, ..) = &mut event
            && is_number(text)
        {
            *style = TScalarStyle::SingleQuoted;
        }
        self.0.on_event(event, mark);
    }
}

/// Gradescope's keys are Ruby's symbols, which begin with a colon.
fn field<'a>(map: &'a Yaml, name: &str) -> &'a Yaml {
    let entries = map.as_hash().into_iter().flatten();
    let mut named = entries
        .filter(|(key, _)| key.as_str().is_some_and(|key| key.trim_start_matches(':') == name));
    named.next().map_or(&Yaml::Null, |(_, value)| value)
}

fn text(map: &Yaml, name: &str) -> Option<String> {
    match field(map, name) {
        Yaml::String(text) | Yaml::Real(text) => (!text.is_empty()).then(|| text.clone()),
        _ => None,
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(found: Option<Prefixed<'_>>) -> Option<(&str, Option<&str>, &str)> {
        found.map(|it| (it.student, it.id, it.rest))
    }

    #[test]
    fn moodles_names_are_read() {
        for (name, expected) in [
            ("A B_17_assignsubmission_file", ("A B", Some("17"), "")),
            ("A B_17_assignsubmission_onlinetext_", ("A B", Some("17"), "")),
            ("A B_17_assignsubmission_file_my_bot.py", ("A B", Some("17"), "my_bot.py")),
            ("Default group_assignsubmission_file", ("Default group", None, "")),
        ] {
            assert_eq!(parts(moodle(name)), Some(expected));
        }
    }

    #[test]
    fn canvass_names_are_read() {
        for (name, expected) in [
            ("ab_17_905_hw_2_30_x.py", ("ab", Some("17"), "hw_2_30_x.py")),
            ("a_b_LATE_17_905_x.py", ("a_b", Some("17"), "x.py")),
            ("ab_17_link.html", ("ab", Some("17"), "link.html")),
            ("LATE_anon_x7Kq2_905_x.py", ("", Some("x7Kq2"), "x.py")),
        ] {
            assert_eq!(parts(canvas(name)), Some(expected));
        }
        assert!(!is_canvas(&["a_2025_10_bot.py", "b_2025_10_bot.py"].map(String::from)));
        assert!(!is_canvas(&["bot_1_2_a.py", "bot_2_2_a.py"].map(String::from)));
    }
}
