//! The 32 squares as bits, with an unused bit after every eighth. Each diagonal is then one
//! distance everywhere, 4 or 5, and a step off the side lands on an unused bit.
//!
//! ```text
//!     0   1   2   3      squares 1 to 4, Black's back row
//!   4   5   6   7
//!     9  10  11  12
//!  13  14  15  16
//!    18  19  20  21
//!  22  23  24  25
//!    27  28  29  30
//!  31  32  33  34        squares 29 to 32, White's back row
//! ```

use plywise::Player;

/// A set of squares.
pub(super) type Squares = u64;

pub(super) const ALL: Squares = span(1, 32);
/// Where Black's and White's men are crowned.
pub(super) const CROWNING: [Squares; 2] = [span(29, 32), span(1, 4)];
pub(super) const CENTRE: Squares = squares(&[10, 11, 14, 15, 18, 19, 22, 23]);

/// The bit of the square that the notation calls `number`.
#[inline]
pub(super) const fn bit_of(number: u32) -> u32 {
    number - 1 + (number - 1) / 8
}

#[inline]
pub(super) const fn number_of(bit: u32) -> u32 {
    bit + 1 - bit / 9
}

/// The column from the left and the row from the top, with Black at the top.
#[inline]
pub(super) const fn coordinates(number: u32) -> (u32, u32) {
    let row = (number - 1) / 4;
    ((number - 1) % 4 * 2 + (row + 1) % 2, row)
}

pub(super) const fn squares(numbers: &[u32]) -> Squares {
    match numbers {
        [] => 0,
        [first, rest @ ..] => 1 << bit_of(*first) | squares(rest),
    }
}

/// The squares numbered from `first` to `last`.
pub(super) const fn span(first: u32, last: u32) -> Squares {
    if first > last { 0 } else { 1 << bit_of(first) | span(first + 1, last) }
}

/// `squares` as the other player sees them: square 1 becomes 32.
#[inline(always)]
pub(super) const fn turned(squares: Squares) -> Squares {
    squares.reverse_bits() >> (63 - bit_of(32))
}

/// Without the board's unused bits.
#[inline(always)]
pub(super) fn packed(squares: Squares) -> u32 {
    (0..4).fold(0, |bits, byte| bits | (squares >> byte) as u32 & 0xff << (8 * byte))
}

/// With them again.
#[inline(always)]
pub(super) fn unpacked(bits: u32) -> Squares {
    (0..4).fold(0, |squares, byte| squares | Squares::from(bits & 0xff << (8 * byte)) << byte)
}

/// A diagonal, as a distance in bits modulo 64, so that one rotation serves all four.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Direction(u32);

impl Direction {
    /// Black's two forward directions, then White's.
    pub const ALL: [Direction; 4] = [Self(4), Self(5), Self(60), Self(59)];

    /// The two directions in which the men of `player` move.
    #[inline(always)]
    pub fn forwards(player: Player) -> [Self; 2] {
        let turn = player as u32;
        [Self(4 + 56 * turn), Self(5 + 54 * turn)]
    }

    /// Its place in [`ALL`](Self::ALL).
    #[inline(always)]
    pub fn index(self) -> u32 {
        self.0 & 1 | self.0 >> 4 & 2
    }

    /// Every square moved one step. Those that leave the board land outside [`ALL`].
    #[inline(always)]
    pub fn ahead(self, squares: Squares) -> Squares {
        squares.rotate_left(self.0)
    }

    /// The squares from which one step leads to `squares`.
    #[inline(always)]
    pub fn behind(self, squares: Squares) -> Squares {
        squares.rotate_right(self.0)
    }

    #[inline(always)]
    pub fn next(self, bit: u32) -> u32 {
        (bit + self.0) % 64
    }

    /// The squares from which a piece could jump this way over one of `prey` onto `free`.
    #[inline(always)]
    pub fn jump_origins(self, prey: Squares, free: Squares) -> Squares {
        self.behind(self.behind(free) & prey)
    }
}
