use std::fmt;

use plywise::Player;

use super::board::{self, ALL, Points};

/// How many stones each player owns at the start.
pub(super) const STONES: u32 = 9;

/// One player in a word: 24 bits of stones on the board, then the number in hand, and at the top
/// who the player is. The hand is thus a 25th point from which stones move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Side(u32);

pub(super) const HAND: u32 = 24;
/// A bit that no side uses, so that removing a stone from it does nothing.
const NOWHERE: u32 = 30;

impl Side {
    #[inline(always)]
    pub fn new(player: Player, stones: Points, in_hand: u32) -> Self {
        Self(stones | in_hand << HAND | (player as u32) << 31)
    }

    #[inline(always)]
    pub fn player(self) -> Player {
        if self.0 >> 31 == 0 { Player::First } else { Player::Second }
    }

    #[inline(always)]
    pub fn stones(self) -> Points {
        self.0 & ALL
    }

    #[inline(always)]
    pub fn in_hand(self) -> u32 {
        self.0 >> HAND & 15
    }

    /// Stones on the board and in hand.
    #[inline(always)]
    pub fn material(self) -> u32 {
        self.stones().count_ones() + self.in_hand()
    }

    #[inline(always)]
    pub fn with_stones(self, stones: Points) -> Self {
        Self(self.0 & !ALL | stones)
    }
}

impl fmt::Debug for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = board::sorted_names(self.stones());
        write!(f, "{} on {names:?} with {} in hand", self.player(), self.in_hand())
    }
}

/// The stones on the board and in hand, and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) mover: Side,
    pub(super) opponent: Side,
}

impl Position {
    /// How many stones `player` has on the board.
    #[inline]
    pub fn on_board(&self, player: Player) -> u32 {
        self.side(player).stones().count_ones()
    }

    /// How many stones `player` has yet to place.
    #[inline]
    pub fn in_hand(&self, player: Player) -> u32 {
        self.side(player).in_hand()
    }

    /// How many closed mills `player` has.
    #[inline]
    pub fn mills(&self, player: Player) -> u32 {
        board::count_mills(self.side(player).stones())
    }

    /// Whose stone is on the point called `point`, such as `"d2"`.
    pub fn owner(&self, point: &str) -> Option<Player> {
        let point = board::NAMES.iter().position(|name| name.eq_ignore_ascii_case(point))?;
        Player::BOTH.into_iter().find(|&player| self.side(player).stones() >> point & 1 == 1)
    }

    #[inline(always)]
    pub(super) fn side(&self, player: Player) -> Side {
        if self.mover.player() == player { self.mover } else { self.opponent }
    }

    #[inline(always)]
    pub(super) fn free(&self) -> Points {
        ALL & !(self.mover.0 | self.opponent.0)
    }

    /// The whole position in one word.
    #[inline(always)]
    pub(super) fn packed(&self) -> u64 {
        u64::from(self.mover.0) | u64::from(self.opponent.0) << 32
    }

    /// The mover's and the opponent's stones and hands, in 56 bits.
    #[inline(always)]
    pub(super) fn without_colours(&self) -> u64 {
        u64::from(self.mover.0 << 4 >> 4) | u64::from(self.opponent.0 << 4) << 24
    }

    #[inline(always)]
    pub(super) fn after(&self, mv: Move) -> Self {
        let [from, to, first, second] = mv.0.to_le_bytes();
        Self {
            mover: Side(self.opponent.0 & !(1 << first | 1 << second)),
            opponent: Side(self.mover.0 - (1 << from) + (1 << to)),
        }
    }

    #[inline]
    pub(super) fn image(&self, symmetry: usize) -> Self {
        let map = |side: Side| side.with_stones(board::image(side.stones(), symmetry));
        Self { mover: map(self.mover), opponent: map(self.opponent) }
    }
}

/// A whole turn: `d2` places, `d2-d1` slides or flies, and each `xa4` after that removes a stone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

/// A byte each: where the stone comes from, where it goes, and two removals.
impl Move {
    #[inline(always)]
    pub(super) fn new(from: u32, to: u32) -> Self {
        Self(from | to << 8 | NOWHERE << 16 | NOWHERE << 24)
    }

    #[inline(always)]
    pub(super) fn removing(self, point: u32) -> Self {
        Self(self.0 & 0xff00_ffff | point << 16)
    }

    pub(super) fn removing_both(self, one: u32, other: u32) -> Self {
        Self(self.0 & 0xffff | one.min(other) << 16 | one.max(other) << 24)
    }

    /// A point, or [`HAND`].
    #[inline(always)]
    pub(super) fn from(self) -> u32 {
        self.0 & 0xff
    }

    #[inline(always)]
    pub(super) fn to(self) -> u32 {
        self.0 >> 8 & 0xff
    }

    #[inline(always)]
    pub(super) fn removed(self) -> Points {
        let [_, _, first, second] = self.0.to_le_bytes();
        (1 << first | 1 << second) & ALL
    }

    /// How many enemy stones it removes.
    #[inline(always)]
    pub fn removals(self) -> u32 {
        let [_, _, first, second] = self.0.to_le_bytes();
        u32::from(first != NOWHERE as u8) + u32::from(second != NOWHERE as u8)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.from() != HAND {
            write!(f, "{}-", board::name(self.from()))?;
        }
        f.write_str(board::name(self.to()))?;
        board::sorted_names(self.removed()).iter().try_for_each(|name| write!(f, "x{name}"))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
