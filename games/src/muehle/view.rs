use plywise::plugin::View;
use plywise::plugin::view::{Board, Click, Counter, Point, Shape, Surface};
use plywise::{Game, Outcome, Player};

use super::board::{self, NAMES};
use super::position::HAND;
use super::{Move, Muehle, Position};
use crate::bit_set::members;

pub(super) struct Rings;

impl View<Muehle> for Rings {
    fn board(&self, game: &Muehle, position: &Position) -> Board {
        let mut board = Board::new(Surface::Lines, 7, 7);
        board.column_labels = ('a'..='g').map(String::from).collect();
        board.row_labels = ('1'..='7').rev().map(String::from).collect();
        for name in NAMES {
            let (column, row) = (name.as_bytes()[0] - b'a', b'7' - name.as_bytes()[1]);
            let point = Point::new(name, column.into(), row.into());
            board.points.push(match position.owner(name) {
                Some(owner) => point.with_piece(owner, Shape::Disc),
                None => point,
            });
        }
        for line in board::lines().map(|line| line.map(|point| point as usize)) {
            board.lines.extend([[line[0], line[1]], [line[1], line[2]]]);
            let [first, second, third] = line.map(|point| board.points[point].piece);
            if first.is_some() && first == second && second == third {
                board.highlights.push(line.into());
            }
        }
        board.counters = vec![
            Counter::new("in hand", Player::BOTH.map(|player| position.in_hand(player))),
            Counter::new("on the board", Player::BOTH.map(|player| position.on_board(player))),
        ];
        if let Some(Outcome::Win(winner)) = game.outcome(position) {
            let loser = ["Black", "White"][winner.index()];
            board.ending = Some(match position.side(winner.opponent()).material() {
                0..3 => format!("{loser} has fewer than three stones"),
                _ => format!("{loser} cannot move"),
            });
        }
        board
    }

    fn clicks(&self, _: &Muehle, _: &Position, mv: Move) -> Vec<Click> {
        let pick = (mv.from() != HAND).then_some(Click::Pick(mv.from() as usize));
        let removals = members(mv.removed()).map(|point| Click::Remove(point as usize));
        pick.into_iter().chain([Click::Put(mv.to() as usize)]).chain(removals).collect()
    }
}
