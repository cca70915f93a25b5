//! What one side's pieces can do, for the evaluators.

use super::Position;
use super::board::{ALL, Squares, span, turned};
use plywise::Player;

const EVERY_OTHER_ROW: Squares = span(1, 4) | span(9, 12) | span(17, 20) | span(25, 28);

/// The board, turned so that this side plays Black. Pairs are for the two diagonals, whose
/// distances are 4 and 5.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub own: Squares,
    pub enemy: Squares,
    pub own_kings: Squares,
    pub enemy_kings: Squares,
    pub free: Squares,
}

impl Side {
    /// The side to move, then the other.
    #[inline(always)]
    pub fn both(position: &Position) -> [Self; 2] {
        let upright = [position.own, position.enemy, position.crowned()];
        let upside_down = [turned(upright[0]), turned(upright[1]), turned(upright[2])];
        let (moving, waiting) = match position.mover() {
            Player::First => (upright, upside_down),
            Player::Second => (upside_down, upright),
        };
        [Self::new(moving[0], moving[1], moving[2]), Self::new(waiting[1], waiting[0], waiting[2])]
    }

    #[inline(always)]
    fn new(own: Squares, enemy: Squares, kings: Squares) -> Self {
        let (own_kings, enemy_kings) = (own & kings, enemy & kings);
        Self { own, enemy, own_kings, enemy_kings, free: ALL ^ own ^ enemy }
    }

    #[inline(always)]
    pub fn men(self) -> Squares {
        self.own ^ self.own_kings
    }

    /// 0 or 1, which with equal numbers of pieces says who has the opposition.
    #[inline(always)]
    pub fn opposition(self) -> u32 {
        ((self.own | self.enemy) & EVERY_OTHER_ROW).count_ones() % 2
    }

    /// Where a piece could be jumped along one diagonal.
    #[inline(always)]
    fn exposed_along(self, by: u32) -> Squares {
        self.enemy >> by & self.free << by | self.enemy_kings << by & self.free >> by
    }

    /// The pieces that could be jumped.
    #[inline(always)]
    pub fn exposed(self) -> Squares {
        self.own & (self.exposed_along(4) | self.exposed_along(5))
    }

    /// The squares from which a step forwards is safe. A piece that steps towards an enemy leaves
    /// a square for it to land on.
    #[inline(always)]
    pub fn safe_forwards(self) -> [Squares; 2] {
        [
            (self.free & !(self.enemy >> 4 | self.exposed_along(5))) >> 4,
            (self.free & !(self.enemy >> 5 | self.exposed_along(4))) >> 5,
        ]
    }

    /// The same backwards.
    #[inline(always)]
    pub fn safe_backwards(self) -> [Squares; 2] {
        [
            (self.free & !(self.enemy_kings << 4 | self.exposed_along(5))) << 4,
            (self.free & !(self.enemy_kings << 5 | self.exposed_along(4))) << 5,
        ]
    }

    /// The men that are one, two and three steps from a crown, on a path that no enemy touches.
    #[inline(always)]
    pub fn runaways(self) -> [Squares; 3] {
        let Self { enemy, enemy_kings, free, .. } = self;
        let untouched = free & !(enemy >> 4 | enemy >> 5 | enemy_kings << 4 | enemy_kings << 5);
        let before = |path: Squares| path >> 4 | path >> 5;
        let one = before(const { span(29, 32) } & free);
        let two = before(one & untouched);
        [one & self.men(), two & self.men(), before(two & untouched) & self.men()]
    }
}
