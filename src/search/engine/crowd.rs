//! How threads share one tree. All search it alike, and each puts off the moves that another is
//! busy with, whose results it later finds in the table (the idea of Weill's ABDADA).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::ordering::MoveCode;
use crate::game::portable_hash;

/// Shallower subtrees are cheaper to search twice than to announce.
pub const MIN_SHARED_DEPTH: u32 = 4;

const SLOTS: usize = 1 << 12;

/// The moves that are being searched. A lost or stale mark costs time, never correctness.
pub struct Crowd {
    marks: Box<[AtomicU64]>,
}

/// Marks a move as being searched until it is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Crowd {
    pub fn new() -> Self {
        Self { marks: (0..SLOTS).map(|_| AtomicU64::new(0)).collect() }
    }

    /// Claims a move of the position with `key`, unless another thread has.
    #[inline]
    pub fn claim(&self, key: u64, code: MoveCode) -> Option<Claim<'_>> {
        let mark = portable_hash(&(key, code.0));
        let slot = &self.marks[mark as usize % SLOTS];
        (slot.swap(mark, Relaxed) != mark).then(|| Claim(slot))
    }
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
