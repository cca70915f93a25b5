//! Positions as rows from the top, or as the columns played.

use num_traits::{PrimInt, Zero};
use plywise::plugin::Notation;
use plywise::{Game, InputError, Player};

use super::foreign::{columns_in_link, is_one_run, listed_stones, without_score, words};
use super::lines::has_four;
use super::size::{Bits, Layout, Size};
use super::{Column, Connect4, Position};

const MARKS: [char; 2] = ['X', 'O'];

pub struct RowsOrColumns;

impl<S: Size> Notation<Connect4<S>> for RowsOrColumns {
    fn write_position(&self, game: &Connect4<S>, position: &Position<S::Bits>) -> String {
        let mark =
            |column, row| game.owner(position, column, row).map_or('.', |p| MARKS[p.index()]);
        let line = |row| (0..game.size.width()).map(|column| mark(column, row)).collect();
        (0..game.size.height()).rev().map(line).collect::<Vec<String>>().join("/")
    }

    fn read_position(
        &self,
        game: &Connect4<S>,
        text: &str,
    ) -> Result<Position<S::Bits>, InputError> {
        let size = (game.size.width(), game.size.height());
        let read = if let Some(columns) = columns_in_link(text) {
            read_columns(game, columns)
        } else if text.contains('/') {
            read_rows(game, text)
        } else if let Some(listed) = listed_stones(text, size) {
            let mut stones = [S::Bits::zero(); 2];
            for (column, row, owner) in listed {
                stones[owner] = stones[owner] | game.size.cell(column, row);
            }
            position_of(game, stones)
        } else {
            read_columns(game, without_score(text, size).0)
        };
        read.map_err(InputError::new)
    }

    fn position_warnings(&self, game: &Connect4<S>, text: &str) -> Vec<String> {
        const SCORE: &str = "a number after the columns is taken for a score, as in Pons' test \
            sets; to play it, leave out the space";
        let (_, may_be_columns) = without_score(text, (game.size.width(), game.size.height()));
        Vec::from_iter(may_be_columns.then(|| SCORE.to_owned()))
    }

    fn read_move(
        &self,
        game: &Connect4<S>,
        _: &Position<S::Bits>,
        _: &[Column],
        text: &str,
    ) -> Result<Vec<Column>, InputError> {
        let width = game.size.width();
        Err(InputError::new(if (1..=width).any(|column| text == column.to_string()) {
            format!("column {text} is full")
        } else {
            format!("a move is a column from 1 to {width}")
        }))
    }
}

/// Reads `4453`, `4 4 5 3` and `4,4,5,3`.
fn read_columns<S: Size>(game: &Connect4<S>, text: &str) -> Result<Position<S::Bits>, String> {
    let (width, mut position) = (game.size.width(), game.start());
    if words(text).concat().bytes().all(|byte| byte.is_ascii_digit()) && !is_one_run(text) {
        return Err("it holds several numbers, and one may be a row number or a score; write the \
            columns as one word, or put titles such as id,moves above a table"
            .to_owned());
    }
    for (ply, letter) in (1..).zip(words(text).concat().chars()) {
        let Some(number) = letter.to_digit(10).filter(|number| (1..=width).contains(number)) else {
            return Err(format!(
                "{} is not a column; expected the columns played, from 1 to {width}, as in \
                 4423, or rows from the top, as in {}",
                InputError::quote(&letter.to_string()),
                RowsOrColumns.write_position(game, &game.play(&game.start(), Column(3))),
            ));
        };
        let cell = game.landing(&position, Column(number as u8 - 1));
        if has_four(game.size, position.enemy()) {
            return Err(format!("the game is over before move {ply}"));
        } else if cell.is_zero() {
            return Err(format!("column {number} is full at move {ply}"));
        }
        position = position.after(cell);
    }
    Ok(position)
}

fn read_rows<S: Size>(game: &Connect4<S>, text: &str) -> Result<Position<S::Bits>, String> {
    let (width, height) = (game.size.width(), game.size.height());
    let rows = text.split('/').count();
    if rows != height as usize {
        return Err(format!("it has {rows} rows; expected {height}, from the top"));
    }
    let mut stones = [S::Bits::zero(); 2];
    for (row, line) in (0..height).rev().zip(text.split('/').map(str::trim)) {
        let cells = line.chars().count();
        if cells != width as usize {
            let line = InputError::quote(line);
            return Err(format!("row {line} has {cells} cells; expected {width}"));
        }
        for (column, letter) in (0..).zip(line.chars()).filter(|&(_, letter)| letter != '.') {
            let Some(owner) = MARKS.iter().position(|mark| mark.eq_ignore_ascii_case(&letter))
            else {
                let letter = InputError::quote(&letter.to_string());
                return Err(format!("{letter} is not a cell; expected X, O or a dot"));
            };
            stones[owner] = stones[owner] | game.size.cell(column, row);
        }
    }
    position_of(game, stones)
}

/// The position with each player's `stones`, if the rules allow it.
fn position_of<S: Size>(
    game: &Connect4<S>,
    stones: [S::Bits; 2],
) -> Result<Position<S::Bits>, String> {
    let occupied = stones[0] | stones[1];
    let floating = occupied & !(occupied << 1_u32 | game.size.bottom());
    if floating.any() {
        return Err(format!(
            "a stone in column {} floats over a free cell",
            game.column_of(floating)
        ));
    }
    let mover = match stones.map(PrimInt::count_ones) {
        [x, o] if x == o => Player::First,
        [x, o] if x == o + 1 => Player::Second,
        [x, o] => {
            return Err(format!(
                "X has {x} stones and O has {o}; X starts, so it has as many as O or one more"
            ));
        }
    };
    let position = Position { own: stones[mover.index()], occupied };
    match [position.own, position.enemy()].map(|stones| has_four(game.size, stones)) {
        [true, true] => Err("both X and O have four in a line".to_owned()),
        [true, false] => Err(format!(
            "{} has four in a line, but {} moved last",
            MARKS[mover.index()],
            MARKS[mover.opponent().index()]
        )),
        [false, _] => Ok(position),
    }
}
