//! Tables of proved bounds. A lookup compares all of a key, so no collision can spoil a proof.
//!
//! A table starts small and doubles as a search goes on. Small searches therefore stay in the
//! cache, and emptying a table costs next to nothing. A bucket is chosen by the top bits of a hash,
//! so doubling splits bucket `i` into `2i` and `2i + 1`, in place. Each bucket has two slots, and
//! a new entry replaces the one that took less work to prove.

mod packed;
mod roomy;

pub(super) use packed::Packed;
pub(super) use roomy::Roomy;

use super::bounds::Bounds;
use crate::Game;

/// A key or a bound does not fit in a [`Packed`] table.
pub(super) struct DoesNotFit;

/// What a search needs of a table. Threads share one.
pub(super) trait Table<G: Game>: Sync {
    type Key: Clone;

    /// The key of an unfinished position. The table may start to fetch its bucket.
    fn key(&self, game: &G, position: &G::Position) -> Result<Self::Key, DoesNotFit>;

    /// A well-mixed hash of `key`.
    fn hash(key: &Self::Key) -> u64;

    fn get(&self, key: &Self::Key) -> Bounds;

    /// Adds `bounds`, which took `nodes` to prove, to what is known.
    fn put(&self, key: &Self::Key, bounds: Bounds, nodes: u64) -> Result<(), DoesNotFit>;
}

/// How many of a table's buckets are in use.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// There are `2^bits` buckets.
    bits: u32,
    max_bits: u32,
    /// The nodes searched since the table was emptied.
    nodes: u64,
}

impl Extent {
    fn new(min_bits: u32, max_buckets: usize) -> Self {
        let max_bits = max_buckets.max(2).ilog2();
        Self { bits: min_bits.min(max_bits), max_bits, nodes: 0 }
    }

    fn buckets(self) -> usize {
        1 << self.bits
    }

    #[inline(always)]
    fn index(self, hash: u64) -> usize {
        (hash >> (64 - self.bits)) as usize
    }

    /// The nodes that may be searched before the table should double.
    pub fn nodes_left(self) -> u64 {
        const NODES_PER_BUCKET: u64 = 4;
        if self.bits == self.max_bits {
            return u64::MAX;
        }
        (NODES_PER_BUCKET << self.bits).saturating_sub(self.nodes)
    }
}

/// The table that suits a game: packed as long as everything fits.
pub(super) enum AnyTable<G: Game> {
    Packed(Packed),
    Roomy(Roomy<G>),
}

impl<G: Game> AnyTable<G> {
    pub fn extent(&mut self) -> &mut Extent {
        match self {
            Self::Packed(table) => &mut table.extent,
            Self::Roomy(table) => &mut table.extent,
        }
    }

    /// Notes that `nodes` more were searched, and grows to match.
    pub fn grow(&mut self, nodes: u64) {
        self.extent().nodes += nodes;
        while self.extent().nodes_left() == 0 {
            match self {
                Self::Packed(table) => table.double(),
                Self::Roomy(table) => table.double(),
            }
        }
    }

    pub fn clear(&mut self) {
        match self {
            Self::Packed(table) => table.clear(),
            Self::Roomy(table) => table.clear(),
        }
    }
}
