use plywise::plugin::View;
use plywise::plugin::view::{Board, Click, Colour, Counter, Point, Shape, Surface};
use plywise::{Game, Outcome};

use super::rules::{LINES, cell_name};
use super::{Move, Position, TicTacToe};
use crate::bit_set::members;

pub(super) struct Grid;

impl View<TicTacToe> for Grid {
    fn board(&self, game: &TicTacToe, position: &Position) -> Board {
        let mut board = Board::new(Surface::Cells, 3, 3);
        board.colours = [Colour::Blue, Colour::Red];
        board.column_labels = ["a", "b", "c"].map(String::from).into();
        board.row_labels = ["3", "2", "1"].map(String::from).into();
        for cell in 0..9 {
            let (column, row) = (cell / 3, 2 - cell % 3);
            let point = Point::new(cell_name(cell), column, row);
            board.points.push(match position.owner(column, row) {
                Some(owner) => {
                    point.with_piece(owner, [Shape::Nought, Shape::Cross][owner.index()])
                }
                None => point,
            });
        }
        for line in LINES {
            if position.marks.iter().any(|marks| marks & line == line) {
                board.highlights.push(members(line).map(|cell| cell as usize).collect());
            }
        }
        if game.swaps > 0 {
            board.counters.push(Counter::new("swaps left", position.swaps.map(u32::from)));
        }
        board.ending = game.outcome(position).map(|outcome| match outcome {
            Outcome::Win(_) => "three in a line".to_owned(),
            Outcome::Draw => "the board is full".to_owned(),
        });
        board
    }

    fn clicks(&self, _: &TicTacToe, _: &Position, mv: Move) -> Vec<Click> {
        let cell = mv.cell() as usize;
        vec![if mv.is_swap() { Click::Swap(cell) } else { Click::Put(cell) }]
    }
}
