//! The engine's transposition table: of fixed size, and shared by threads without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::ordering::MoveCode;
use crate::hardware::{Buckets, prefetch};

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// A win counts its plies from the entry's own position.
    pub points: i32,
    pub best: MoveCode,
    pub depth: u32,
    /// The true score is at least `points`. With neither bound, the entry only orders moves.
    pub at_least: bool,
    /// The true score is at most `points`.
    pub at_most: bool,
    /// Whether a deeper search could change the score.
    pub guessed: bool,
    /// Whether some lines were searched less deeply than `depth`.
    pub selective: bool,
}

const DEPTH_SHIFT: u32 = 48;
const DEPTH_MASK: u64 = 0x1ff;
const FLAGS_SHIFT: u32 = 57;
const AGE_SHIFT: u32 = 61;
const AGES: u64 = 8;

impl Entry {
    #[inline(always)]
    fn pack(self, age: u64) -> u64 {
        let flags = u64::from(self.at_least)
            | u64::from(self.at_most) << 1
            | u64::from(self.guessed) << 2
            | u64::from(self.selective) << 3;
        u64::from(self.points as u32)
            | u64::from(self.best.0) << 32
            | u64::from(self.depth) << DEPTH_SHIFT
            | flags << FLAGS_SHIFT
            | age << AGE_SHIFT
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        let flag = |bit: u32| word >> (FLAGS_SHIFT + bit) & 1 == 1;
        Self {
            points: word as i32,
            best: MoveCode((word >> 32) as u16),
            depth: (word >> DEPTH_SHIFT & DEPTH_MASK) as u32,
            at_least: flag(0),
            at_most: flag(1),
            guessed: flag(2),
            selective: flag(3),
        }
    }
}

/// Four slots fill a cache line. Each is two words: the entry, and the key xor the entry. If two
/// threads write a slot at once, its halves match no key and it is simply never found.
pub struct Table {
    buckets: Buckets<8>,
    age: u64,
}

impl Table {
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        Ok(Self { buckets: Buckets::zeroed(bytes)?, age: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets.iter().flatten().for_each(|word| word.store(0, Relaxed));
        self.age = 0;
    }

    /// Makes what earlier searches stored the first to be replaced.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn slots(&self, key: u64) -> &[[AtomicU64; 2]] {
        let index = (u128::from(key) * self.buckets.len() as u128) >> 64;
        self.buckets[index as usize].as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.slots(key)[0]);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let mut found = 0;
        for [entry, check] in self.slots(key) {
            let word = entry.load(Relaxed);
            found = if word ^ check.load(Relaxed) == key { word } else { found };
        }
        (found != 0).then(|| Entry::unpack(found))
    }

    /// Replaces the position's own entry, or else the stalest and shallowest in its bucket.
    #[inline(always)]
    pub fn store(&self, key: u64, new: Entry) {
        let worth = |[entry, check]: &&[AtomicU64; 2]| {
            let word = entry.load(Relaxed);
            let is_fresh = word >> AGE_SHIFT == self.age;
            let worth = 1 + (word >> DEPTH_SHIFT & DEPTH_MASK) * if is_fresh { 4 } else { 1 };
            if word ^ check.load(Relaxed) == key { 0 } else { worth }
        };
        if let Some([entry, check]) = self.slots(key).iter().min_by_key(worth) {
            let word = new.pack(self.age);
            entry.store(word, Relaxed);
            check.store(word ^ key, Relaxed);
        }
    }

    /// The share of slots in use, from a sample.
    pub fn share_used(&self) -> f64 {
        let sample = &self.buckets[..self.buckets.len().min(250)];
        let entries = sample.iter().flatten().step_by(2);
        entries.filter(|entry| entry.load(Relaxed) != 0).count() as f64 / (4 * sample.len()) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(points: i32, depth: u32) -> Entry {
        let best = MoveCode(0xbeef);
        Entry {
            points,
            best,
            depth,
            at_least: true,
            at_most: false,
            guessed: true,
            selective: false,
        }
    }

    #[test]
    fn an_entry_comes_back_whole() {
        let table = Table::new(1024).unwrap();
        let stored = entry(-1_999_999_990, crate::MAX_DEPTH);
        table.store(42, stored);
        assert_eq!((table.probe(42), table.probe(43), table.probe(0)), (Some(stored), None, None));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = Table::new(0).unwrap();
        for (key, depth) in [(1, 5), (2, 1), (3, 7), (4, 6), (5, 2)] {
            table.store(key, entry(0, depth));
        }
        let kept: Vec<u64> = (1..=5).filter(|&key| table.probe(key).is_some()).collect();
        assert_eq!(kept, [1, 3, 4, 5]);
    }
}
