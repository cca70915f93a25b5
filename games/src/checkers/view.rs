use plywise::Player;
use plywise::plugin::View;
use plywise::plugin::view::{Board, Click, Colour, Counter, Point, Shape, Surface};

use super::board::coordinates;
use super::{Checkers, Move, Position};

/// The board of printed diagrams: Black at the top, and numbered squares.
pub(super) struct Chequerboard;

impl View<Checkers> for Chequerboard {
    fn board(&self, _: &Checkers, position: &Position) -> Board {
        let mut board = Board::new(Surface::Chequered, 8, 8);
        board.colours = [Colour::Black, Colour::White];
        for square in 1..=32 {
            let (column, row) = coordinates(square);
            let point = Point::new(square.to_string(), column, row);
            let shape = if position.is_king(square) { Shape::King } else { Shape::Disc };
            board.points.push(match position.owner(square) {
                Some(owner) => point.with_piece(owner, shape),
                None => point,
            });
        }
        board.counters = vec![
            Counter::new("men", Player::BOTH.map(|player| position.men(player))),
            Counter::new("kings", Player::BOTH.map(|player| position.kings(player))),
        ];
        if !position.can_move() {
            let loser = ["Black", "White"][position.mover().index()];
            let plight = if position.own == 0 { "has no pieces left" } else { "cannot move" };
            board.ending = Some(format!("{loser} {plight}"));
        }
        board
    }

    fn clicks(&self, _: &Checkers, _: &Position, mv: Move) -> Vec<Click> {
        let points = mv.route().into_iter().map(|square| square as usize - 1).enumerate();
        points
            .map(|(at, point)| if at == 0 { Click::Pick(point) } else { Click::Put(point) })
            .collect()
    }
}
