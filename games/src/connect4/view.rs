//! The board as a rack of holes.

use num_traits::PrimInt;
use plywise::Game;
use plywise::plugin::View;
use plywise::plugin::view::{Board, Click, Colour, Point, Shape, Surface};

use super::lines::line_starts;
use super::size::{Bits, Layout, Size};
use super::{Column, Connect4, Position};

pub struct Rack;

impl<S: Size> View<Connect4<S>> for Rack {
    fn board(&self, game: &Connect4<S>, position: &Position<S::Bits>) -> Board {
        let (width, height) = (game.size.width(), game.size.height());
        let mut board = Board::new(Surface::Holes, width, height);
        board.colours = [Colour::Red, Colour::Yellow];
        board.column_labels = (1..=width).map(|number| number.to_string()).collect();
        for column in 0..width {
            for row in 0..height {
                let name = format!("column {}, row {}", column + 1, row + 1);
                let point = Point::new(name, column, height - 1 - row);
                board.points.push(match game.owner(position, column, row) {
                    Some(owner) => point.with_piece(owner, Shape::Disc),
                    None => point,
                });
            }
        }
        board.highlights = winning_lines(game.size, position.enemy());
        board.ending = game.outcome(position).map(|_| {
            if board.highlights.is_empty() { "the board is full" } else { "four in a line" }.into()
        });
        board
    }

    fn clicks(&self, game: &Connect4<S>, position: &Position<S::Bits>, mv: Column) -> Vec<Click> {
        vec![Click::Drop(point(game.size, game.landing(position, mv).trailing_zeros()))]
    }
}

/// The index among the board's points of the cell at `bit`.
fn point(size: impl Size, bit: u32) -> usize {
    (bit / size.stride() * size.height() + bit % size.stride()) as usize
}

/// The points of each unbroken run of four or more `stones`.
fn winning_lines<S: Size>(size: S, stones: S::Bits) -> Vec<Vec<usize>> {
    let bits = size.width() * size.stride();
    let holds = |cells: S::Bits, bit: u32| (cells >> bit & size.cell(0, 0)).any();
    let mut lines = Vec::new();
    for step in size.directions() {
        let firsts = line_starts(stones, step) & !(stones << step);
        for first in (0..bits).filter(|&bit| holds(firsts, bit)) {
            let run = (first..bits).step_by(step as usize).take_while(|&bit| holds(stones, bit));
            lines.push(run.map(|bit| point(size, bit)).collect());
        }
    }
    lines
}
