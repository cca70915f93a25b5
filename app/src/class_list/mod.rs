//! The students of a class, from a list of names or from a spreadsheet's table.

mod xlsx;

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use plywise_dynamic::files::{Table, text};

use crate::terminal::warn;

const MOST_BYTES: u64 = 16 << 20;

// Titles in lower case, with letters only. Of several that a table has, the earliest here counts.
const FIRST: &str = "firstname firstnames givenname givennames forename first vorname vornamen \
    prénom prenom voornaam";
const LAST: &str = "lastname surname familyname last nachname familienname nomdefamille apellido \
    apellidos achternaam cognome";
const NAME: &str = "fullname studentname name names student students vollständigername \
    namevorname nom nombre naam nome";
const ID: &str = "studentid studentidnumber studentnumber studentno idnumber sid matrikelnummer \
    matrikelnr matrikel matrnr matriculationnumber idnummer numéroétudiant matricule matricola id \
    sisuserid userid uid identifier netid username";
/// The rows of Canvas's gradebook that are nobody.
const NOBODY: [&str; 2] = ["Points Possible", "Student, Test"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub name: String,
    pub id: Option<String>,
}

/// The cells of a row, with the number of its line.
type Row = (u64, Vec<String>);

/// Where a row has the parts of a name, and the ID.
struct Columns {
    name: Vec<usize>,
    id: Option<usize>,
}

/// Reads a text file or an xlsx workbook.
pub fn read(path: &Path) -> Result<Vec<Person>> {
    let mut all = String::new();
    if xlsx::is_zip(path) {
        all = xlsx::as_text(path, MOST_BYTES).with_context(|| text::cannot_read(path))?;
    } else {
        let mut input = text::open(path)?.take(MOST_BYTES + 1);
        input.read_to_string(&mut all).with_context(|| text::cannot_read(path))?;
    }
    ensure!(all.len() as u64 <= MOST_BYTES, "{} has over {} MB", path.display(), MOST_BYTES >> 20);
    let mut doubts = Vec::new();
    let class = parse(&all, &mut doubts).with_context(|| text::cannot_read(path))?;
    for doubt in doubts {
        warn(format_args!("{}: {doubt}", path.display()));
    }
    Ok(class)
}

/// Adds what it had to guess to `doubts`.
fn parse(all: &str, doubts: &mut Vec<String>) -> Result<Vec<Person>> {
    let (columns, rows) = match with_titles(all)? {
        Some((titles, rows)) => (Columns::titled(&titles, &rows, doubts), rows),
        None => without_titles(all)?,
    };
    let is_unused = |at| !columns.name.contains(&at) && filled(&rows, at).next().is_some();
    if columns.id.is_none() && (0..width(&rows)).any(is_unused) {
        doubts.push("no column of IDs was found; if there is one, give it the title ID".to_owned());
    }
    let (mut class, mut owners) = (Vec::new(), HashMap::new());
    for (line, cells) in &rows {
        let cell = |&column: &usize| cells.get(column).filter(|it| !it.is_empty()).cloned();
        let (parts, id) =
            (columns.name.iter().filter_map(cell), columns.id.as_ref().and_then(cell));
        let name = Some(parts.collect::<Vec<_>>().join(" "))
            .filter(|it| it.contains(char::is_alphanumeric));
        let Some(name) = name.or(id.clone()).filter(|it| !NOBODY.contains(&&it[..])) else {
            continue;
        };
        if let Some(id) = &id {
            let rounded = id.split_once("E+").is_some_and(|(front, _)| front.contains(['.', ',']));
            ensure!(
                !rounded,
                "line {line}: the spreadsheet has rounded the ID {id}; save IDs as text"
            );
            if let Some(other) = owners.insert(id.clone(), name.clone()) {
                // A student who is in two sections is listed twice.
                ensure!(other == name, "line {line}: {other} and {name} both have the ID {id}");
                continue;
            }
        }
        class.push(Person { name, id });
    }
    Ok(class)
}

fn rows(table: Table<&[u8]>) -> Result<Vec<Row>> {
    let cells = |row: Result<plywise_dynamic::files::Row>| {
        let row = row?;
        Ok((row.line, row.cells().with_context(|| format!("line {}", row.line))?.to_vec()))
    };
    table.map(cells).collect()
}

/// The titles and the rows below them, if a title of names or of IDs is known.
fn with_titles(all: &str) -> Result<Option<(Vec<String>, Vec<Row>)>> {
    let is_title = |cell: &str| [FIRST, LAST, NAME].iter().any(|it| find(&[cell], it).is_some());
    let table = Table::new(all.as_bytes(), &is_title)?;
    if !table.titles().is_empty() {
        return Ok(Some((table.titles().to_vec(), rows(table)?)));
    }
    let table = Table::new(all.as_bytes(), &|cell| find(&[cell], ID).is_some())?;
    let titles = table.titles().to_vec();
    let Some(at) = find(&titles, ID) else { return Ok(None) };
    // Sid is also a name, so there must be IDs below it.
    let has_ids = |rows: &Vec<Row>| {
        let others_have_data = (0..width(rows)).any(|it| is_data_column(rows, it));
        is_data_column(rows, at) || others_have_data && filled(rows, at).next().is_none()
    };
    Ok(rows(table).ok().filter(has_ids).map(|rows| (titles, rows)))
}

impl Columns {
    fn titled(titles: &[String], rows: &[Row], doubts: &mut Vec<String>) -> Self {
        let name = match [FIRST, LAST, NAME].map(|known| find(titles, known)) {
            [Some(first), Some(last), _] => [Some(first), Some(last)],
            // Beside one part of a name, "name" is the other part.
            [first, None, whole] => [first, whole],
            [None, last, whole] => [whole, last],
        };
        let mut name: Vec<_> = name.into_iter().flatten().collect();
        let mut known = ID.split(' ').filter_map(|word| find(titles, word));
        let id = known.find(|&at| filled(rows, at).next().is_some()).or_else(|| {
            let differ = |at| filled(rows, at).collect::<HashSet<_>>().len() == rows.len();
            let mut others = (0..titles.len()).filter(|at| !name.contains(at));
            let at = others.find(|&at| may_be_ids(rows, at) && differ(at))?;
            doubts.push(format!(
                "the column '{}' is taken for the IDs; give the right one the title ID",
                titles[at]
            ));
            Some(at)
        });
        if name.is_empty() {
            name = guess_name(titles, rows);
            let shown: Vec<_> = name.iter().map(|&at| format!("'{}'", titles[at])).collect();
            doubts.extend((!name.is_empty()).then(|| {
                format!(
                    "names are taken from {}; give the right column the title Name",
                    shown.join(" and ")
                )
            }));
        }
        Self { name, id }
    }
}

/// The columns with titles like `Legal Name`, or else all that hold words.
fn guess_name(titles: &[String], rows: &[Row]) -> Vec<usize> {
    let has_words = |&at: &usize| {
        find(&titles[at..=at], ID).is_none() && filled(rows, at).any(|cell| !is_data(cell))
    };
    let columns: Vec<_> = (0..titles.len()).filter(has_words).collect();
    let with = |word| columns.iter().copied().find(|&at| bare(&titles[at]).contains(word));
    match ["firstname", "lastname", "name"].map(with) {
        [Some(first), Some(last), _] => vec![first, last],
        [.., Some(whole)] => vec![whole],
        _ => columns,
    }
}

/// A title's letters and digits. `Student #` is a student number.
fn bare(title: &str) -> String {
    let letters = title.replace(|it: char| !it.is_alphanumeric(), "");
    if title.ends_with('#') { letters + "number" } else { letters }
}

fn width(rows: &[Row]) -> usize {
    rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0)
}

/// The cells of a column that are not empty.
fn filled(rows: &[Row], at: usize) -> impl Iterator<Item = &String> {
    rows.iter().filter_map(move |(_, cells)| cells.get(at)).filter(|cell| !cell.is_empty())
}

fn is_data(cell: &str) -> bool {
    cell.contains(|it: char| it.is_ascii_digit() || it == '@')
}

fn is_data_column(rows: &[Row], at: usize) -> bool {
    filled(rows, at).next().is_some() && filled(rows, at).all(|cell| is_data(cell))
}

/// Whether a column has digits, and holds neither row numbers nor addresses.
fn may_be_ids(rows: &[Row], at: usize) -> bool {
    // The row above may be numbered too.
    let is_row_number = |cell: &String| {
        cell.trim_end_matches('.').parse().is_ok_and(|it: usize| it <= rows.len() + 1)
    };
    !filled(rows, at).all(is_row_number)
        && filled(rows, at).all(|cell| is_data(cell) && !cell.contains(['@', ' ']))
}

/// The column with the earliest of the `known` titles.
fn find(titles: &[impl AsRef<str>], known: &str) -> Option<usize> {
    known.split(' ').find_map(|word| titles.iter().position(|it| bare(it.as_ref()) == word))
}

/// A table if a separator sets IDs or addresses apart from the names, and otherwise a name a line.
fn without_titles(all: &str) -> Result<(Columns, Vec<Row>)> {
    let untitled = || Table::new(all.as_bytes(), &|_| false);
    for separator in ['\t', ';', ',', '|'] {
        let mut table = untitled()?;
        table.split_at(separator);
        if let Some(found) = rows(table).ok().and_then(by_contents) {
            return Ok(found);
        }
    }
    Ok((Columns { name: vec![0], id: None }, rows(untitled()?)?))
}

fn by_contents(mut rows: Vec<Row>) -> Option<(Columns, Vec<Row>)> {
    // The first row may hold titles in a language that is not known here.
    let body = &rows[usize::from(rows.len() > 1)..];
    let column = |at: usize| body.iter().map(move |(_, cells)| cells.get(at));
    let (data, name): (Vec<_>, Vec<_>) = (0..width(&rows))
        .partition(|&at| column(at).all(|cell| cell.is_some_and(|it| is_data(it))));
    let id = data.iter().copied().find(|&at| may_be_ids(body, at));
    if data.is_empty() || name.iter().all(|&at| column(at).flatten().all(String::is_empty)) {
        return None;
    }
    if !rows[0].1.iter().any(|cell| is_data(cell)) {
        rows.remove(0);
    }
    Some((Columns { name, id }, rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn people(text: &str) -> Vec<String> {
        let shown = |it: Person| format!("{}/{}", it.name, it.id.unwrap_or_default());
        parse(text, &mut Vec::new()).unwrap().into_iter().map(shown).collect()
    }

    #[test]
    fn every_form_of_a_table_gives_the_same_class() {
        for text in [
            "name,id,email\nA B,0071,a@example.org\n,,\nC D,72,c@example.org\n",
            "AI, week 3;;\n\nMatr.-Nr.;Name;Vorname\n0071;B;A\n72;D;C\n72;D;C\n",
            "sep=|\nLast name|First name|ID number\nB|A|0071\nD|C|72\n",
            "Student,ID,Section\n  Points Possible,,\n\"A\nB\",0071,1\nC D,72,1\n\"Student, Test\",9,1\n",
            "1\tA\tB\t0071\n2\tC\tD\t72\n",
            "Imię;Numer\nA B;0071\nC D;72\n",
        ] {
            assert_eq!(people(text), ["A B/0071", "C D/72"], "{text}");
        }
    }

    #[test]
    fn a_list_has_a_name_a_line() {
        assert_eq!(people("# week 3\nB, A\n\nD, C\nD, C\n"), ["B, A/", "D, C/", "D, C/"]);
        assert_eq!(people("Name\nB, A\nTeam 2\n"), ["B, A/", "Team 2/"]);
        assert_eq!(people("Team 1,,\nTeam 2,,\n"), ["Team 1/", "Team 2/"]);
    }

    #[test]
    fn doubtful_ids_are_refused() {
        for (text, cause) in [
            ("name,id\nA,1\nB,1\n", "line 3: A and B both have the ID 1"),
            ("name;id\nA;1,23457E+11\n", "rounded"),
        ] {
            assert!(
                parse(text, &mut Vec::new()).unwrap_err().to_string().contains(cause),
                "{text}"
            );
        }
    }
}
