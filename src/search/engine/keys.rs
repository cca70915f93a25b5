//! Hashes of positions and moves. They never leave the engine, so they can be made for speed.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU64;

use crate::Game;
use crate::hash::{GOLDEN_RATIO, fold, portable_hash};

/// A position's place in the table. The one position in 2<sup>64</sup> whose key would be 0 has none.
pub type TableKey = NonZeroU64;

/// How the engine gets the key of a position, and what the position's size says of its costs.
#[derive(Clone, Copy)]
pub struct Keys {
    /// Whether the game has a [`Game::key`] of its own, which is taken to be quick.
    is_own: bool,
    /// The [work](super::costs) of one key.
    pub hash_work: u64,
    /// The work of going through all cells of a position, as listing its moves is likely to.
    pub scan_work: u64,
}

impl Keys {
    /// The default key may never change, and is slow on arrays. Where a game has left it in place,
    /// any other hash of the position does as well.
    pub fn for_game<G: Game>(game: &G, position: &G::Position) -> Self {
        let is_own = game.key(position) != portable_hash(position);
        let mut size = Size::default();
        if !is_own {
            position.hash(&mut size);
        }
        Self { is_own, hash_work: size.words / 3, scan_work: size.cells / 4 }
    }

    #[inline(always)]
    pub fn hash<G: Game>(self, game: &G, position: &G::Position) -> u64 {
        if self.is_own { game.key(position) } else { hash_position(position) }
    }
}

#[inline(never)]
fn hash_position(position: &impl Hash) -> u64 {
    let mut hasher = BoardHasher::EMPTY;
    position.hash(&mut hasher);
    hasher.finish()
}

macro_rules! write_with {
    ($add:ident: $($method:ident($int:ty)),*) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $int) {
            self.$add(number as u64);
        }
    )*};
}

/// A hasher for boards, whose cells come one at a time as enums, or together as bytes.
struct BoardHasher {
    /// Numbers go to the two in turn, so that the processor can multiply for both at once.
    lanes: [u64; 2],
    /// Differs for each value in the position, and with the order in which their kinds come.
    place: u64,
    /// A 1, followed by the single bytes that do not yet fill a word.
    bytes: u64,
    /// Each row of an array comes with its length. Kept apart, those are hashed at compile time.
    sizes: u64,
}

impl BoardHasher {
    const EMPTY: Self = Self {
        lanes: [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344],
        place: 0,
        bytes: 1,
        sizes: 0xa409_3822_299f_31d0,
    };

    /// Each kind of value is gathered apart, and has a `rotation` of its own.
    #[inline(always)]
    fn advance(&mut self, rotation: u32) {
        self.place = self.place.rotate_left(rotation).wrapping_add(GOLDEN_RATIO);
    }

    #[inline(always)]
    fn add_number(&mut self, number: u64) {
        self.advance(29);
        self.add_word(number);
    }

    #[inline(always)]
    fn add_byte(&mut self, byte: u64) {
        self.advance(7);
        self.bytes = self.bytes << 8 | byte;
        if self.bytes >> 56 != 0 {
            self.add_word(self.bytes);
            self.bytes = 1;
        }
    }

    #[inline(always)]
    fn add_size(&mut self, size: u64) {
        self.advance(19);
        self.sizes = fold(self.sizes ^ size);
    }

    /// A plain product would lose a difference in the top bits.
    #[inline(always)]
    fn add_word(&mut self, word: u64) {
        let [next, other] = self.lanes;
        self.lanes = [other, fold(next ^ word)];
    }

    /// An empty cell is usually an enum's first variant, such as `None`. It is only counted.
    #[inline(always)]
    fn add_variant(&mut self, variant: u64) {
        self.advance(0);
        if variant != 0 {
            self.add_word(self.place ^ variant);
        }
    }
}

impl Hasher for BoardHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        // A string comes without its length, and an empty one would leave no trace.
        self.add_size(bytes.len() as u64);
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.add_word(u64::from_le_bytes(word));
        }
        if !rest.is_empty() {
            self.add_word(rest.iter().rev().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    write_with!(add_variant: write_isize(isize));
    write_with!(add_byte: write_u8(u8));
    write_with!(add_size: write_usize(usize));
    write_with!(add_number: write_u16(u16), write_u32(u32), write_u64(u64));

    #[inline(always)]
    fn finish(&self) -> u64 {
        let [one, two] = self.lanes;
        fold(fold(fold(one ^ self.bytes) ^ self.sizes) ^ fold(two ^ self.place))
    }
}

/// Counts what a position hashes. A number is one cell, and so is each byte of a slice.
#[derive(Default)]
struct Size {
    words: u64,
    cells: u64,
}

impl Size {
    fn add_number(&mut self, _: u64) {
        (self.words, self.cells) = (self.words + 1, self.cells + 1);
    }
}

impl Hasher for Size {
    fn write(&mut self, bytes: &[u8]) {
        self.words += bytes.len().div_ceil(8) as u64;
        self.cells += bytes.len() as u64;
    }

    write_with!(add_number: write_u16(u16), write_u32(u32), write_u64(u64));
    write_with!(add_number: write_usize(usize), write_isize(isize));

    fn finish(&self) -> u64 {
        self.words
    }
}

/// A short hash of a move. The table stores this and never a move, so whatever it holds, only
/// generated moves are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveHash(pub u16);

impl MoveHash {
    pub const NONE: MoveHash = MoveHash(0);

    #[inline(always)]
    pub fn of(mv: impl Hash) -> Self {
        let mut hasher = MoveHasher(0x243f_6a88_85a3_08d3);
        mv.hash(&mut hasher);
        Self((hasher.finish() >> 48) as u16)
    }

    /// An index from the top bits, which are the best mixed.
    #[inline(always)]
    pub fn slot_among(self, slots: usize) -> usize {
        (usize::from(self.0) * slots) >> 16
    }
}

/// Packs the bytes of a move into a word, so that most moves need only one multiplication.
struct MoveHasher(u64);

impl MoveHasher {
    #[inline(always)]
    fn add_byte(&mut self, byte: u64) {
        self.0 = self.0.rotate_left(8) ^ byte;
    }

    #[inline(always)]
    fn add_word(&mut self, word: u64) {
        self.0 = fold(self.0) ^ word;
    }
}

impl Hasher for MoveHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.add_word(byte.into()));
    }

    write_with!(add_byte: write_u8(u8));
    write_with!(add_word: write_u16(u16), write_u32(u32), write_u64(u64));
    write_with!(add_word: write_usize(usize), write_isize(isize));

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(GOLDEN_RATIO)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// A cell whose hand-written `Hash` tells its contents apart only by their type.
    #[derive(Clone, Copy)]
    struct Untagged(u8);

    impl Hash for Untagged {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            match self.0 {
                0 => hasher.write_u8(0),
                1 => hasher.write_isize(0),
                2 => hasher.write_usize(0),
                _ => hasher.write_u32(0),
            }
        }
    }

    /// The hashes of all boards of 100 cells that hold two pieces.
    fn hashes<Cell: Copy + Hash>(empty: Cell, pieces: [Cell; 2]) -> Vec<u64> {
        let places = (0..100).flat_map(|one| (0..one).map(move |two| (one, two)));
        let boards = places.flat_map(|(one, two)| {
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(first, second)| {
                let mut board = [empty; 100];
                (board[one], board[two]) = (pieces[first], pieces[second]);
                board
            })
        });
        boards.map(|board| hash_position(&board)).collect()
    }

    #[test]
    fn boards_of_any_kind_of_cell_differ_and_spread_over_a_table() {
        use crate::Player::{First, Second};
        for all in [
            hashes(None, [Some(First), Some(Second)]),
            hashes(0_u8, [1, 128]),
            hashes(0_i64, [-1, i64::MIN]),
            hashes((false, 0_u16), [(true, 0), (false, 1)]),
            hashes([false; 2], [[true, false], [false, true]]),
            hashes(None, [Some(0_u8), Some(255)]),
            hashes(None, [Some(0_usize), Some(1)]),
            hashes("", ["x", "o"]),
            hashes("", ["8 letter", "8 letter8 letter"]),
            hashes(&[][..], [&[0_u8][..], &[0, 0][..]]),
            hashes(Untagged(0), [Untagged(1), Untagged(2)]),
            hashes(Untagged(1), [Untagged(0), Untagged(3)]),
            hashes(Untagged(2), [Untagged(1), Untagged(3)]),
            hashes(('.', 0_usize), [('x', 0), ('.', 1)]),
        ] {
            assert_eq!(all.iter().collect::<HashSet<_>>().len(), 19_800);
            // Chance alone would fill 17,089 of 65,536 buckets.
            let buckets: HashSet<u16> = all.iter().map(|&hash| hash as u16).collect();
            assert!(buckets.len() > 16_800, "{}", buckets.len());
        }
    }
}
