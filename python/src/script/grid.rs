//! The rows that a game's `board` gives, as a [`Board`].

use plywise::Player;
use plywise::plugin::view::{Board, Colour, Piece, Point, Shape, Surface};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::position::Position;
use super::rules::{Script, unexpected};

/// Each cell as `plywise._grid.Legend` reads it: an owner's index, a shape's index, and a text.
type Cell = (Option<usize>, usize, Option<String>);

const SHAPES: [Shape; 4] = [Shape::Disc, Shape::King, Shape::Cross, Shape::Nought];
const COLOURS: [(&str, Colour); 5] = [
    ("white", Colour::White),
    ("black", Colour::Black),
    ("red", Colour::Red),
    ("yellow", Colour::Yellow),
    ("blue", Colour::Blue),
];

/// The picture of `position`, if the rules have the method `board`.
pub fn board(py: Python<'_>, script: &Script, position: &Position) -> PyResult<Option<Board>> {
    let Some(method) = &script.methods.board else { return Ok(None) };
    let answer = script.ask(py, method, &position.held, None)?;
    let read = script.legend(py, method)?.call_method1("read", (&answer,))?;
    if let Ok(expected) = read.cast::<PyString>() {
        return Err(unexpected(method.name, &position.held, &answer, expected.to_str()?));
    }
    let (columns, cells): (u32, Vec<Cell>) = read.extract()?;
    let rows = cells.len() as u32 / columns;
    let mut board = Board::new(Surface::Cells, columns, rows);
    board.column_labels = (0..columns).map(letters).collect();
    board.row_labels = (1..=rows).rev().map(|row| row.to_string()).collect();
    board.colours = colours(script.methods.players.as_ref());
    for (index, (owner, shape, text)) in (0..).zip(cells) {
        let (column, row) = (index % columns, index / columns);
        let name = format!("{}{}", board.column_labels[column as usize], rows - row);
        let mut point = Point::new(name, column, row);
        point.text = text;
        board.points.push(match owner {
            Some(owner) => point.with_piece(Player::BOTH[owner], SHAPES[shape]),
            None => point,
        });
    }
    Ok(Some(board))
}

pub fn owner(point: &Point) -> Option<Player> {
    point.piece.map(|Piece { owner, .. }| owner)
}

/// The colours after which both players are named, or else red and blue.
fn colours(players: Option<&[String; 2]>) -> [Colour; 2] {
    let named = |name: &String| COLOURS.iter().find(|it| it.0.eq_ignore_ascii_case(name));
    match players.map(|names| names.each_ref().map(named)) {
        Some([Some(first), Some(second)]) => [first.1, second.1],
        _ => [Colour::Red, Colour::Blue],
    }
}

/// `a` to `z`, then `aa`.
fn letters(column: u32) -> String {
    let front = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{front}{}", char::from(b'a' + (column % 26) as u8))
}
