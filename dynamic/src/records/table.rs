//! Games as the rows of a table.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Context, Result, ensure};
use plywise::InputError;
use plywise::record::{Note, Record};

use super::layout::{Entry, Layout, SAMPLE_LINES, numbered_entry, row_number};
use crate::files::text::plain;
use crate::files::{Columns, Row, Table};
use crate::game::AnyGame;

type Records<'a> = Box<dyn Iterator<Item = io::Result<Record>> + 'a>;

/// The records in a stream of UTF-8, which may also be a table with a column of moves.
pub fn records<'a>(game: &'a AnyGame, input: impl Read + 'a) -> Records<'a> {
    let failed = |error| -> Records { Box::new(std::iter::once(Err(error))) };
    let mut input = BufReader::new(input);
    let head = match input.fill_buf() {
        Ok(head) => String::from_utf8_lossy(head).into_owned(),
        Err(error) => return failed(error),
    };
    let table = match Layout::of(&head, &|text| judge(game, text)) {
        _ if has_titles(head.as_bytes()) => rows(game, input),
        Layout::NumberedRows(separator) if numbers_games(game, &head, separator) => {
            numbered_rows(game, input, separator)
        }
        layout => {
            let mut doubt = layout.doubt().filter(|_| layout == Layout::CountingUp);
            return Box::new(game.records(Box::new(input)).map(move |record| {
                let mut record = record?;
                record.warnings.extend(doubt.take().map(str::to_owned));
                Ok(record)
            }));
        }
    };
    table.unwrap_or_else(|error| failed(io::Error::other(error)))
}

fn judge(game: &AnyGame, text: &str) -> Entry {
    let Some(Ok(mut record)) = game.records(Box::new(text.as_bytes())).next() else {
        return Entry::Unreadable;
    };
    game.replay(&mut record);
    match (record.fault, record.plies.len()) {
        (Some(_), _) | (_, 0) => Entry::Unreadable,
        (_, 1) => Entry::OneMove,
        _ => Entry::More,
    }
}

/// A lone title such as `Moves` may stand above one game, and any word may stand in a comment or
/// in a heading such as `Openings, week 3`.
fn has_titles(head: &[u8]) -> bool {
    let is_syntax = |cell: &String| cell.starts_with(['[', '{', '%']) || cell.starts_with("1.");
    Table::new(head, &Columns::is_title).is_ok_and(|table| {
        let above = table.above().iter().flat_map(Row::cells).flatten();
        table.titles().len() > 1
            && !above.chain(table.titles()).any(is_syntax)
            && table.flatten().any(|row| row.cells().map_or(true, |cells| cells.len() > 1))
    })
}

/// Whether the numbers before the lines count games, and not the moves of one.
fn numbers_games(game: &AnyGame, head: &str, separator: char) -> bool {
    let lines: Vec<_> = head.lines().take(SAMPLE_LINES).collect();
    let rows = || lines.iter().filter_map(|line| row_number(line.trim(), separator));
    let entries: Vec<_> = rows().map(|(_, rest)| judge(game, &plain(rest))).collect();
    let is_one_game = || judge(game, &lines.join("\n")) != Entry::Unreadable;
    match separator {
        ' ' => entries.contains(&Entry::More) && !is_one_game() && !is_score_sheet(&entries),
        _ => !(entries.contains(&Entry::Unreadable) && is_one_game()),
    }
}

/// Most lines from the middle of a game cannot begin one.
fn is_score_sheet(entries: &[Entry]) -> bool {
    2 * entries.iter().filter(|&&entry| entry == Entry::Unreadable).count() >= entries.len()
}

/// `moves` without the spaces between groups of one length, if they make one word such as `4453`.
pub fn run_together<'a>(game: &AnyGame, moves: &'a str) -> Cow<'a, str> {
    let groups: Vec<_> = moves.split(' ').collect();
    let (length, word) = (groups[0].len(), groups.concat());
    let is_run = matches!(&groups[..], [earlier @ .., last]
        if !earlier.is_empty() && earlier.iter().all(|it| it.len() == length) && last.len() <= length)
        && word.bytes().all(|byte| byte.is_ascii_digit())
        && judge(game, groups[0]) == Entry::More;
    if is_run { word.into() } else { moves.into() }
}

fn numbered_rows<'a>(
    game: &'a AnyGame,
    input: impl BufRead + 'a,
    separator: char,
) -> Result<Records<'a>> {
    const DOUBT: &str = "each row is read as a game, and its first cell as its number";
    let mut table = Table::new(input, &|_| false)?;
    table.split_at(separator);
    let mut doubt = Some(DOUBT.to_owned());
    Ok(Box::new(table.map(move |row| {
        let row = row.map_err(io::Error::other)?;
        let mut record = or_refused(&row, || {
            let (moves, others) = numbered_entry(&row, separator, &|text| judge(game, text))?;
            let titles: Vec<_> = (3..).take(others.len()).map(|at| format!("Column{at}")).collect();
            let others = titles.iter().zip(others).map(|(title, cell)| (&**title, &**cell));
            let tags = [("Row", row.cell(0)?)].into_iter().chain(others);
            read(game, tags.collect(), ("", &moves))
        });
        record.warnings.extend(doubt.take());
        Ok(record)
    })))
}

fn rows<'a>(game: &'a AnyGame, input: impl BufRead + 'a) -> Result<Records<'a>> {
    let table = Table::new(input, &Columns::is_title)?;
    let columns = Columns::find(&table)?.context("the table has no column of moves")?;
    let above = table.above().iter().flat_map(Row::cells).flatten().map(String::as_str);
    let mut heading = Some(above.collect::<Vec<_>>().join(" ")).filter(|it| !it.trim().is_empty());
    let titles = table.titles().to_vec();
    Ok(Box::new(table.map(move |row| {
        let row = row.map_err(io::Error::other)?;
        let mut record = or_refused(&row, || {
            let own = [columns.moves, columns.position];
            let cells = titles.iter().zip(row.cells()?).enumerate();
            let others = cells.filter(|(at, _)| !own.contains(&Some(*at)));
            let tags = others.map(|(_, (title, cell))| (title.as_str(), cell.as_str()));
            read(game, tags.collect(), columns.cells(&row)?)
        });
        record.notes.splice(..0, heading.take().map(Note::Comment));
        Ok(record)
    })))
}

/// The record that `read` makes of `row`, or one with its error, on the line of that row.
fn or_refused(row: &Row, read: impl FnOnce() -> Result<Record>) -> Record {
    let mut record = read().unwrap_or_else(|error| {
        let mut record = Record::default();
        record.refuse(error);
        record
    });
    record.line = row.line;
    record.plies.iter_mut().for_each(|ply| ply.line = row.line);
    record.fault.iter_mut().for_each(|fault| fault.line = row.line);
    record
}

/// The cells that are neither moves nor a position become `tags`.
fn read(
    game: &AnyGame,
    tags: Vec<(&str, &str)>,
    (position, moves): (&str, &str),
) -> Result<Record> {
    ensure!(!(position.is_empty() && moves.is_empty()), "it has no moves and no position");
    let mut text = String::from("[Event \"?\"]");
    let tags = tags.into_iter().filter(|(_, cell)| !cell.is_empty());
    for (name, value) in tags.chain([("FEN", position)]) {
        let name = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
        let lead = if name.starts_with(|it: char| it.is_ascii_alphabetic()) { "" } else { "Tag" };
        text += &format!("[{lead}{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""));
    }
    text.extend(["\n", &run_together(game, moves)]);
    let mut found = game.records(Box::new(text.as_bytes())).flatten();
    let record = found.next().context("it holds no game")?;
    ensure!(found.next().is_none(), "{} holds several games", InputError::quote(moves));
    Ok(record)
}
