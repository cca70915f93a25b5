//! Games as the rows of a table.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Context, Result, ensure};
use plywise::InputError;
use plywise::record::Record;

use crate::files::{Columns, Row, Table};
use crate::game::AnyGame;

type Records<'a> = Box<dyn Iterator<Item = io::Result<Record>> + 'a>;

/// The records in a stream of UTF-8, which may also be a table with a column of moves.
pub fn records<'a>(game: &'a AnyGame, input: impl Read + 'a) -> Records<'a> {
    let failed = |error| -> Records { Box::new(std::iter::once(Err(error))) };
    let mut input = BufReader::new(input);
    match input.fill_buf().map(is_table) {
        Ok(true) => rows(game, input).unwrap_or_else(|error| failed(io::Error::other(error))),
        Ok(false) => Box::new(game.records(Box::new(input))),
        Err(error) => failed(error),
    }
}

fn is_title(cell: &str) -> bool {
    matches!(cell, "moves" | "position" | "fen")
}

/// A lone title such as `Moves` may stand above one game, and any word may stand in a comment.
fn is_table(head: &[u8]) -> bool {
    let is_syntax = |cell: &String| cell.starts_with(['[', '{', '%']) || cell.starts_with("1.");
    Table::new(head, &is_title).is_ok_and(|table| {
        let above = table.above().iter().flat_map(Row::cells).flatten();
        table.titles().len() > 1 && !above.chain(table.titles()).any(is_syntax)
    })
}

fn rows<'a>(game: &'a AnyGame, input: impl BufRead + 'a) -> Result<Records<'a>> {
    let table = Table::new(input, &is_title)?;
    let columns = Columns::find(&table)?.context("the table has no column of moves")?;
    let above = table.above().iter().flat_map(Row::cells).flatten().map(String::as_str);
    let mut heading = Some(above.collect::<Vec<_>>().join(" ")).filter(|it| !it.trim().is_empty());
    let titles = table.titles().to_vec();
    Ok(Box::new(table.map(move |row| {
        let row = row.map_err(io::Error::other)?;
        let mut record = Record::default();
        record.line = row.line;
        heading.take().into_iter().for_each(|heading| record.comment(heading));
        if let Err(error) = fill(&mut record, game, (&row, columns, &titles)) {
            record.refuse(error);
        }
        Ok(record)
    })))
}

/// The cells that are neither moves nor a position become tags.
fn fill(
    record: &mut Record,
    game: &AnyGame,
    (row, columns, titles): (&Row, Columns, &[String]),
) -> Result<()> {
    let (position, moves) = columns.cells(row)?;
    ensure!(!(position.is_empty() && moves.is_empty()), "it has no moves and no position");
    let mut text = String::from("[Event \"?\"]");
    let own = [columns.moves, columns.position];
    let cells = titles.iter().zip(row.cells()?).enumerate();
    let others = cells.filter(|(at, (_, cell))| !own.contains(&Some(*at)) && !cell.is_empty());
    let tags = others.map(|(_, (title, cell))| (title.as_str(), cell.as_str()));
    for (name, value) in tags.chain([("FEN", position)]) {
        let name = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
        let lead = if name.starts_with(|it: char| it.is_ascii_alphabetic()) { "" } else { "Tag" };
        text += &format!("[{lead}{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""));
    }
    text.extend(["\n", moves]);
    let mut found = game.records(Box::new(text.as_bytes())).flatten();
    let mut read = found.next().context("it holds no game")?;
    ensure!(found.next().is_none(), "{} holds several games", InputError::quote(moves));
    read.line = row.line;
    read.plies.iter_mut().for_each(|ply| ply.line = row.line);
    read.fault.iter_mut().for_each(|fault| fault.line = row.line);
    read.notes.splice(..0, std::mem::take(&mut record.notes));
    *record = read;
    Ok(())
}
