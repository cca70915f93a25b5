//! The rules. Cell `3 * column + row` is one bit of a player's marks, with `a1` as bit 0.

use std::fmt;

use plywise::game::portable_hash;
use plywise::{Game, MoveList, Outcome, Player};

use crate::bit_set::members;

/// A set of cells. In octal, each digit is a column.
pub(super) type Cells = u16;

const ALL: Cells = 0o777;
pub(super) const CORNERS: Cells = 0o505;
pub(super) const CENTRE: Cells = 0o020;
pub(super) const LINES: [Cells; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// For each set of marks, the cells whose line holds two others of them.
static COMPLETING: [Cells; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 * LINES.len() {
        let (marks, line) = (index / LINES.len(), LINES[index % LINES.len()]);
        let missing = line & !(marks as Cells);
        table[marks] |= match missing.count_ones() {
            0 => line,
            1 => missing,
            _ => 0,
        };
        index += 1;
    }
    table
};

/// The cells on which one more mark would make a line with `marks`, whoever holds them now.
#[inline(always)]
pub(super) fn completing(marks: Cells) -> Cells {
    COMPLETING[usize::from(marks & ALL)]
}

#[inline(always)]
pub(super) fn has_line(marks: Cells) -> bool {
    completing(marks) & marks != 0
}

/// The rules of tic-tac-toe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TicTacToe {
    pub(super) swaps: u8,
}

impl TicTacToe {
    /// The plain game, with no swaps.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets each player turn an enemy mark into their own this many times.
    #[must_use]
    pub fn swaps(self, swaps: u8) -> Self {
        Self { swaps }
    }
}

/// The marks, the swaps left and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) marks: [Cells; 2],
    pub(super) swaps: [u8; 2],
    pub(super) mover: Player,
}

impl Position {
    /// Whose mark is in `column` from the left and `row` from the top, both counted from 0.
    pub fn owner(&self, column: u32, row: u32) -> Option<Player> {
        let cell = cell_at(column, row)?;
        Player::BOTH.into_iter().find(|player| self.marks[player.index()] >> cell & 1 == 1)
    }

    /// How many more times `player` may swap.
    #[inline]
    pub fn swaps_left(&self, player: Player) -> u8 {
        self.swaps[player.index()]
    }

    /// The marks of the side to move, and the opponent's.
    #[inline(always)]
    pub(super) fn sides(&self) -> (Cells, Cells) {
        (self.marks[self.mover.index()], self.marks[self.mover.opponent().index()])
    }

    #[inline(always)]
    pub(super) fn free(&self) -> Cells {
        ALL & !(self.marks[0] | self.marks[1])
    }

    #[inline(always)]
    pub(super) fn swappable(&self) -> Cells {
        let (own, enemy) = self.sides();
        if self.swaps_left(self.mover) > 0 { enemy & !completing(own) } else { 0 }
    }

    fn mapped(&self, image: impl Fn(u32, u32) -> (u32, u32)) -> Self {
        let map = |marks: Cells| {
            let images = members(marks).map(|cell| image(cell / 3, cell % 3));
            images.fold(0, |cells, (column, row)| cells | 1 << (3 * column + row))
        };
        Self { marks: self.marks.map(map), ..*self }
    }
}

/// The cell in `column` from the left and `row` from the top.
pub(super) fn cell_at(column: u32, row: u32) -> Option<u32> {
    (column < 3 && row < 3).then(|| 3 * column + 2 - row)
}

pub(super) fn cell_name(cell: u32) -> &'static str {
    ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"][cell as usize]
}

/// A new mark, written `b2`, or a swap, written `b2s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(u8);

impl Move {
    const SWAP: u8 = 16;

    #[inline(always)]
    pub(super) fn new(cell: u32, is_swap: bool) -> Self {
        Self(cell as u8 | if is_swap { Self::SWAP } else { 0 })
    }

    /// Whether it takes over an enemy mark.
    #[inline]
    pub fn is_swap(self) -> bool {
        self.0 & Self::SWAP != 0
    }

    #[inline(always)]
    pub(super) fn cell(self) -> u32 {
        u32::from(self.0 % Self::SWAP)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", cell_name(self.cell()), if self.is_swap() { "s" } else { "" })
    }
}

impl Game for TicTacToe {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position { marks: [0; 2], swaps: [self.swaps; 2], mover: Player::First }
    }

    fn same_rules(&self, other: &Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn to_move(&self, position: &Position) -> Player {
        position.mover
    }

    #[inline(always)]
    fn moves(&self, position: &Position, out: &mut MoveList<Move>) {
        for cell in members(position.free()) {
            out.push(Move::new(cell, false));
        }
        for cell in members(position.swappable()) {
            out.push(Move::new(cell, true));
        }
    }

    #[inline(always)]
    fn play(&self, position: &Position, mv: Move) -> Position {
        let Position { marks: [noughts, crosses], swaps: [o, x], mover } = *position;
        let (cell, spent) = (1 << mv.cell(), u8::from(mv.is_swap()));
        let (marks, swaps) = match mover {
            Player::First => ([noughts | cell, crosses & !cell], [o - spent, x]),
            Player::Second => ([noughts & !cell, crosses | cell], [o, x - spent]),
        };
        Position { marks, swaps, mover: mover.opponent() }
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        match position.marks.map(has_line) {
            [true, _] => Some(Outcome::Win(Player::First)),
            [_, true] => Some(Outcome::Win(Player::Second)),
            _ => (position.free() == 0).then_some(Outcome::Draw),
        }
    }

    #[inline(always)]
    fn key(&self, &Position { marks, swaps, mover }: &Position) -> u64 {
        let parts = [marks[0], marks[1], u16::from_le_bytes(swaps), mover as u16];
        portable_hash(&parts.into_iter().fold(0, |word, part| word << 16 | u64::from(part)))
    }

    fn symmetries(&self, position: &Position, out: &mut Vec<Position>) {
        let mut turned = *position;
        for turns in 0..4 {
            out.extend((turns > 0).then_some(turned));
            out.push(turned.mapped(|column, row| (2 - column, row)));
            turned = turned.mapped(|column, row| (row, 2 - column));
        }
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> usize {
        (position.free() | position.swappable()).count_ones() as usize
    }

    #[inline(always)]
    fn move_priority(&self, position: &Position, mv: Move) -> i32 {
        let ((own, enemy), cell) = (position.sides(), 1 << mv.cell());
        let best_first = [completing(own), completing(enemy), CENTRE, CORNERS];
        best_first.into_iter().fold(0, |rank, cells| 2 * rank + i32::from(cells & cell != 0))
    }

    #[inline(always)]
    fn winning_move(&self, position: &Position) -> Option<Move> {
        let winning = completing(position.sides().0) & position.free();
        members(winning).next().map(|cell| Move::new(cell, false))
    }
}
