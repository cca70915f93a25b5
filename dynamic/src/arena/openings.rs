//! Openings from a file: a list of move sequences or positions, or a table with a column of them.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::files::text;
use crate::game::AnyGame;

const MAX_BYTES: u64 = 16 << 20;
const MOVE_TITLES: &[&str] = &["moves", "opening"];
const POSITION_TITLES: &[&str] = &["position", "fen"];

/// The openings in `path`, in its order. There is at least one, and none is finished.
pub fn read(game: &AnyGame, path: &Path) -> Result<Vec<AnyGame>> {
    // A table's tabs matter, so the text is made plain cell by cell.
    let mut text = String::new();
    let read = text::open(path)?.take(MAX_BYTES + 1).read_to_string(&mut text);
    let is_short = read.with_context(|| text::cannot_read(path))? as u64 <= MAX_BYTES;
    ensure!(is_short, "{} is larger than {} MB", path.display(), MAX_BYTES >> 20);

    let is_content = |(_, line): &(usize, &str)| {
        !matches!(text::plain(line).trim_matches([',', ';']).chars().next(), None | Some('#'))
    };
    let mut lines = (1..).zip(text.lines()).filter(is_content).peekable();
    let columns = lines.peek().and_then(|(_, titles)| Columns::find(titles));
    let opening = |(number, line)| {
        let opening = match &columns {
            Some(columns) => columns.opening(game, line),
            None => moves_or_position(game, &text::plain(line)),
        };
        opening.and_then(unfinished).with_context(|| format!("{}, line {number}", path.display()))
    };
    let openings: Vec<_> =
        lines.skip(usize::from(columns.is_some())).map(opening).collect::<Result<_>>()?;
    ensure!(!openings.is_empty(), "{} holds no opening; expected one a line", path.display());
    Ok(openings)
}

fn unfinished(opening: AnyGame) -> Result<AnyGame> {
    ensure!(opening.ending().is_none(), "the game is already over");
    Ok(opening)
}

fn moves_or_position(game: &AnyGame, line: &str) -> Result<AnyGame> {
    match after_moves(game.clone(), line).map_err(|as_moves| (as_moves, game.at(line))) {
        Ok(opening) | Err((_, Ok(opening))) => Ok(opening),
        Err((as_moves, Err(as_position))) => {
            bail!("expected moves or a position, but {as_moves}; and {as_position}")
        }
    }
}

/// Move numbers, as in `1. 11-15 23-19 2. 8-11`, are passed over.
fn after_moves(mut game: AnyGame, moves: &str) -> Result<AnyGame> {
    for word in moves.split_whitespace() {
        let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let is_numbered = rest.len() < word.len() && rest.starts_with('.');
        if !is_numbered || game.play(word).is_err() {
            game.play_moves(if is_numbered { rest.trim_start_matches('.') } else { word })?;
        }
    }
    Ok(game)
}

/// Where a table has its openings. With both columns, the moves follow the position.
struct Columns {
    separator: u8,
    moves: Option<usize>,
    position: Option<usize>,
}

impl Columns {
    fn find(titles: &str) -> Option<Self> {
        let separator = b"\t;,".iter().copied().find(|byte| titles.as_bytes().contains(byte));
        let separator = separator.unwrap_or(b'\t');
        let titles = cells(&titles.to_lowercase(), separator);
        let column = |names: &[&str]| {
            names.iter().find_map(|name| titles.iter().position(|title| title == name))
        };
        let position = column(POSITION_TITLES);
        // Beside a position, "opening" is its name.
        let moves = column(if position.is_some() { &MOVE_TITLES[..1] } else { MOVE_TITLES });
        moves.or(position).map(|_| Self { separator, moves, position })
    }

    fn opening(&self, game: &AnyGame, line: &str) -> Result<AnyGame> {
        let cells = cells(line, self.separator);
        let cell = |column: Option<usize>| cells.get(column?).filter(|cell| !cell.is_empty());
        match (cell(self.position), cell(self.moves)) {
            (Some(position), moves) => after_moves(game.at(position)?, moves.map_or("", |it| it)),
            (None, Some(moves)) => moves_or_position(game, moves),
            (None, None) => bail!("the column of openings is empty"),
        }
    }
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .from_reader(line.as_bytes());
    reader
        .records()
        .flatten()
        .take(1)
        .flat_map(|row| row.iter().map(text::plain).collect::<Vec<_>>())
        .collect()
}
