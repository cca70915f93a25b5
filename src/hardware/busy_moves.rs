//! How threads share one search tree, after Weill's ABDADA. All of them search the same tree. Each
//! marks the moves that it is searching, and the others defer those moves and search a sibling
//! first. By the time they come back, the result is usually in the transposition table.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const INDEX_BITS: u32 = 12;

/// The moves that some thread is searching, each known by a hash whose top bits are well mixed.
/// Marks only change the order of moves, so a lost or stale one costs time, never correctness.
pub struct BusyMoves(Box<[AtomicU64; 1 << INDEX_BITS]>);

/// Keeps a move marked until it is dropped.
pub struct BusyGuard<'a>(&'a AtomicU64);

impl BusyMoves {
    /// An empty table, or `None` for a single thread, which needs none.
    pub fn for_threads(threads: usize) -> Option<Self> {
        (threads > 1).then(|| Self(Box::new([const { AtomicU64::new(0) }; _])))
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[(hash >> (64 - INDEX_BITS)) as usize]
    }

    #[inline(always)]
    pub fn contains(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    #[inline]
    pub fn mark(&self, hash: u64) {
        self.slot(hash).store(hash, Relaxed);
    }

    #[inline]
    pub fn unmark(&self, hash: u64) {
        self.slot(hash).store(0, Relaxed);
    }

    /// Marks a move, unless another thread has.
    #[inline]
    pub fn try_mark(&self, hash: u64) -> Option<BusyGuard<'_>> {
        let slot = self.slot(hash);
        (slot.swap(hash, Relaxed) != hash).then(|| BusyGuard(slot))
    }
}

impl Drop for BusyGuard<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
