use plywise::Player;
use plywise::plugin::View;
use plywise::plugin::view::{Board, Click, Colour, Counter, Point, Shape, Surface};

use crate::rules::{Move, Othello, Position};

pub struct Squares;

impl View<Othello> for Squares {
    fn board(&self, _: &Othello, position: &Position) -> Board {
        let mut board = Board::new(Surface::Cells, 8, 8);
        board.colours = [Colour::Black, Colour::White];
        board.column_labels = ('a'..='h').map(String::from).collect();
        board.row_labels = ('1'..='8').map(String::from).collect();
        board.counters.push(Counter::new("discs", position.discs.map(u64::count_ones)));
        for square in 0..64 {
            let name = Move::Place(square).to_string();
            let point = Point::new(name, u32::from(square % 8), u32::from(square / 8));
            let owns = |player: &Player| position.discs[player.index()] >> square & 1 == 1;
            board.points.push(match Player::BOTH.into_iter().find(owns) {
                Some(owner) => point.with_piece(owner, Shape::Disc),
                None => point,
            });
        }
        board
    }

    fn clicks(&self, _: &Othello, _: &Position, mv: Move) -> Vec<Click> {
        match mv {
            Move::Place(square) => vec![Click::Put(square.into())],
            Move::Pass => Vec::new(),
        }
    }
}
