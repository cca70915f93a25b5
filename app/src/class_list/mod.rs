//! The students of a class, from a list of names or from a spreadsheet's table.

mod xlsx;

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use plywise_dynamic::files::{Table, text};

const MOST_BYTES: u64 = 16 << 20;

// Titles in lower case, with letters only. Of several that a table has, the earliest here counts.
const FIRST: &str = "firstname firstnames givenname givennames forename first vorname vornamen \
    prénom prenom voornaam";
const LAST: &str = "lastname surname familyname last nachname familienname nomdefamille apellido \
    apellidos achternaam cognome";
const NAME: &str = "fullname studentname name names student students vollständigername \
    namevorname nom nombre naam nome";
const ID: &str = "studentid studentidnumber studentnumber studentno idnumber sid matrikelnummer \
    matrikelnr matrikel matrnr matriculationnumber idnummer matricule matricola id sisuserid \
    userid identifier netid username";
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
    parse(&all).with_context(|| text::cannot_read(path))
}

fn parse(all: &str) -> Result<Vec<Person>> {
    let is_title = |cell: &str| [FIRST, LAST, NAME].iter().any(|it| find(&[cell], it).is_some());
    let table = Table::new(all.as_bytes(), &is_title)?;
    let (columns, rows) = match table.titles() {
        [] => without_titles(all)?,
        titles => (Columns::titled(titles), rows(table)?),
    };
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

impl Columns {
    fn titled(titles: &[String]) -> Self {
        let name = match [FIRST, LAST, NAME].map(|known| find(titles, known)) {
            [Some(first), Some(last), _] => [Some(first), Some(last)],
            // Beside one part of a name, "name" is the other part.
            [first, None, whole] => [first, whole],
            [None, last, whole] => [whole, last],
        };
        Self { name: name.into_iter().flatten().collect(), id: find(titles, ID) }
    }
}

/// The column with the earliest of the `known` titles.
fn find(titles: &[impl AsRef<str>], known: &str) -> Option<usize> {
    let bare = |title: &str| title.replace(|it: char| !it.is_alphanumeric(), "");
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
    let is_data = |cell: &String| cell.contains(|it: char| it.is_ascii_digit() || it == '@');
    let width = rows.iter().map(|(_, cells)| cells.len()).max()?;
    // The first row may hold titles in a language that is not known here.
    let body = &rows[usize::from(rows.len() > 1)..];
    let column = |at: usize| body.iter().map(move |(_, cells)| cells.get(at));
    let (data, name): (Vec<_>, Vec<_>) =
        (0..width).partition(|&at| column(at).all(|cell| cell.is_some_and(is_data)));
    let id = data.iter().copied().find(|&at| {
        let numbers = || column(at).flatten().map(|it| it.trim_end_matches('.').parse::<usize>());
        let counts_rows = numbers().all(|it| it.is_ok_and(|number| number <= rows.len()));
        !counts_rows && column(at).flatten().all(|cell| !cell.contains(['@', ' ']))
    });
    if data.is_empty() || name.iter().all(|&at| column(at).flatten().all(String::is_empty)) {
        return None;
    }
    if !rows[0].1.iter().any(is_data) {
        rows.remove(0);
    }
    Some((Columns { name, id }, rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn people(text: &str) -> Vec<String> {
        let shown = |it: Person| format!("{}/{}", it.name, it.id.unwrap_or_default());
        parse(text).unwrap().into_iter().map(shown).collect()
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
            assert!(parse(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
