//! The columns in which a table has its games.

use std::io::BufRead;

use anyhow::Result;

use super::{Row, Table};

const MOVE_TITLES: [&str; 3] = ["moves", "opening", "openings"];
const POSITION_TITLES: [&str; 3] = ["position", "fen", "positions"];

/// Where a table has its moves and positions. With both, the moves follow the position.
#[derive(Clone, Copy)]
pub struct Columns {
    pub moves: Option<usize>,
    pub position: Option<usize>,
}

impl Columns {
    pub fn is_title(cell: &str) -> bool {
        MOVE_TITLES.contains(&cell) || POSITION_TITLES.contains(&cell)
    }

    /// `None` for a list.
    pub fn find(table: &Table<impl BufRead>) -> Result<Option<Self>> {
        let position = table.column(&POSITION_TITLES)?;
        // Beside a position, "opening" is its name.
        let moves =
            table.column(if position.is_some() { &MOVE_TITLES[..1] } else { &MOVE_TITLES })?;
        Ok(moves.or(position).map(|_| Self { moves, position }))
    }

    /// The position and the moves of `row`. Either may be empty.
    pub fn cells(self, row: &Row) -> Result<(&str, &str)> {
        let cell = |column: Option<usize>| column.map_or(Ok(""), |column| row.cell(column));
        Ok((cell(self.position)?, cell(self.moves)?))
    }
}
