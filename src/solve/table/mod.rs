//! Transposition tables of proved bounds. A probe compares the whole key, so no collision can spoil
//! a proof.
//!
//! A table starts small and doubles as a search goes on. Small searches therefore stay in the
//! cache, and emptying a table costs next to nothing. A bucket is chosen by the top bits of a hash,
//! so doubling splits bucket `i` into `2i` and `2i + 1`, in place. Each bucket has two slots, and
//! a new entry replaces the one that took less work to prove.

mod general;
mod packed;
mod two_level;

pub(super) use general::GeneralTable;
pub(super) use packed::PackedTable;
pub(super) use two_level::{ThreadTables, TwoLevelTable};

use super::bounds::Bounds;
use crate::Game;

/// A key or a bound does not fit in a [`PackedTable`] table.
pub(super) struct DoesNotFit;

/// A table's memory.
pub(super) trait Storage: Send + Sync + Sized {
    /// An empty table that may grow to `bytes`, unless the system refuses them.
    fn new(bytes: usize) -> Option<Self>;

    fn size(&self) -> TableSize;

    fn double(&mut self);

    /// Empties the table, and shrinks it to its first size.
    fn clear(&mut self);
}

/// What a search needs of a table.
pub(super) trait TranspositionTable<G: Game>: Storage {
    type Key: Clone;

    /// The key of an unfinished position.
    fn key(&self, game: &G, position: &G::Position) -> Result<Self::Key, DoesNotFit>;

    /// A well-mixed hash of `key`.
    fn hash(key: &Self::Key) -> u64;

    /// Starts to load the bucket of `key` into the cache.
    fn prefetch(&self, key: &Self::Key);

    fn probe(&self, key: &Self::Key) -> Bounds;

    /// Adds `bounds`, which took `nodes` to prove, to what is known.
    fn store(&self, key: &Self::Key, bounds: Bounds, nodes: u64) -> Result<(), DoesNotFit>;
}

/// How many of a table's buckets are in use.
#[derive(Clone, Copy)]
pub(super) struct TableSize {
    /// There are `2^bits` buckets.
    bits: u32,
    max_bits: u32,
}

impl TableSize {
    fn new(min_bits: u32, max_buckets: usize) -> Self {
        let max_bits = max_buckets.max(2).ilog2();
        Self { bits: min_bits.min(max_bits), max_bits }
    }

    fn buckets(self) -> usize {
        1 << self.bits
    }

    #[inline(always)]
    fn index(self, hash: u64) -> usize {
        (hash >> (64 - self.bits)) as usize
    }

    fn can_grow(self) -> bool {
        self.bits < self.max_bits
    }
}

/// The tables that suit a game: packed as long as everything fits.
pub(super) enum AnyTable<G: Game> {
    Packed(TwoLevelTable<PackedTable>),
    General(TwoLevelTable<GeneralTable<G>>),
}

impl<G: Game> AnyTable<G> {
    pub fn clear(&mut self) {
        match self {
            Self::Packed(tables) => tables.clear(),
            Self::General(tables) => tables.clear(),
        }
    }
}
