use std::fmt;

use plywise::Player;

use super::board::{ALL, CROWNING, Direction, Squares, bit_of, number_of};

/// Set beside the kings when White is to move.
const WHITE_MOVES: u64 = 1 << 63;

/// The pieces and the side to move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub(super) own: Squares,
    pub(super) enemy: Squares,
    kings_and_turn: u64,
}

impl Position {
    #[inline(always)]
    pub(super) fn new(mover: Player, own: Squares, enemy: Squares, kings: Squares) -> Self {
        Self { own, enemy, kings_and_turn: kings | (mover as u64 * WHITE_MOVES) }
    }

    /// How many uncrowned pieces `player` has.
    #[inline]
    pub fn men(&self, player: Player) -> u32 {
        (self.pieces(player) & !self.crowned()).count_ones()
    }

    /// How many kings `player` has.
    #[inline]
    pub fn kings(&self, player: Player) -> u32 {
        (self.pieces(player) & self.crowned()).count_ones()
    }

    /// Whose piece is on `square`, from 1 to 32.
    pub fn owner(&self, square: u32) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| holds(self.pieces(player), square))
    }

    /// Whether a king is on `square`, from 1 to 32.
    pub fn is_king(&self, square: u32) -> bool {
        holds(self.crowned(), square)
    }

    #[inline(always)]
    pub(super) fn mover(&self) -> Player {
        if self.kings_and_turn & WHITE_MOVES == 0 { Player::First } else { Player::Second }
    }

    #[inline(always)]
    pub(super) fn pieces(&self, player: Player) -> Squares {
        if player == self.mover() { self.own } else { self.enemy }
    }

    /// The kings of both sides.
    #[inline(always)]
    pub(super) fn crowned(&self) -> Squares {
        self.kings_and_turn & !WHITE_MOVES
    }

    #[inline(always)]
    pub(super) fn own_kings(&self) -> Squares {
        self.own & self.kings_and_turn
    }

    #[inline(always)]
    pub(super) fn free(&self) -> Squares {
        ALL ^ self.own ^ self.enemy
    }

    /// The whole position in two words.
    #[inline(always)]
    pub(super) fn packed(&self) -> u128 {
        let high = self.kings_and_turn | self.enemy >> 24 << 40;
        u128::from(self.own | self.enemy << 40) | u128::from(high) << 64
    }

    #[inline(always)]
    pub(super) fn after(&self, mv: Move) -> Self {
        let (from, to) = (1 << mv.from(), 1 << mv.to());
        let was_king = self.kings_and_turn >> mv.from() & 1;
        // No man can reach its own back row, so one test does for both sides.
        let king = was_king << mv.to() | to & (CROWNING[0] | CROWNING[1]);
        Self {
            own: self.enemy ^ mv.captured(),
            enemy: self.own ^ from ^ to,
            kings_and_turn: (self.kings_and_turn & !(from | mv.captured()) | king) ^ WHITE_MOVES,
        }
    }
}

fn holds(squares: Squares, number: u32) -> bool {
    (1..=32).contains(&number) && squares >> bit_of(number) & 1 == 1
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::notation::fen(self))
    }
}

/// A whole turn: a step, written `11-15`, or a capture with its route, written `22x15x6`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

/// From the lowest bit: the captured squares (32 bits, since none is on a back row), the first and
/// last square (6 each), and the direction of each jump (2 each, for at most nine jumps).
impl Move {
    const FROM: u32 = 32;
    const TO: u32 = 38;
    const JUMPS: u32 = 44;

    #[inline(always)]
    pub(super) fn step(from: u32, to: u32) -> Self {
        Self(u64::from(from) << Self::FROM | u64::from(to) << Self::TO)
    }

    /// This capture with one more jump. A capture begins as a step that goes nowhere.
    #[inline(always)]
    pub(super) fn jump(self, direction: Direction) -> Self {
        let over = direction.next(self.to());
        let jumps = self.0 >> Self::JUMPS << 2 | u64::from(direction.index());
        let ends = Self::step(self.from(), direction.next(over));
        Self(ends.0 | self.captured() | 1 << over | jumps << Self::JUMPS)
    }

    #[inline(always)]
    pub(super) fn from(self) -> u32 {
        (self.0 >> Self::FROM) as u32 % 64
    }

    #[inline(always)]
    pub(super) fn to(self) -> u32 {
        (self.0 >> Self::TO) as u32 % 64
    }

    #[inline(always)]
    pub(super) fn captured(self) -> Squares {
        u64::from(self.0 as u32)
    }

    /// How many pieces it captures.
    #[inline(always)]
    pub fn captures(self) -> u32 {
        self.captured().count_ones()
    }

    /// The squares on which the piece stands, from first to last.
    pub fn route(self) -> Vec<u32> {
        [number_of(self.from())].into_iter().chain(self.landings()).collect()
    }

    fn landings(self) -> impl Iterator<Item = u32> {
        let mut bit = self.from();
        let on_the_way = (1..self.captures()).rev().map(move |later| {
            let direction = Direction::ALL[(self.0 >> (Self::JUMPS + 2 * later)) as usize % 4];
            bit = direction.next(direction.next(bit));
            bit
        });
        on_the_way.chain([self.to()]).map(number_of)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.captured() == 0 { '-' } else { 'x' };
        write!(f, "{}", number_of(self.from()))?;
        self.landings().try_for_each(|square| write!(f, "{separator}{square}"))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
