//! The engine's transposition table: of bounded size, and shared by threads without locks.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::keys::MoveHash;
use crate::hardware::{Buckets, prefetch};

/// What a search of one position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    /// A win counts its plies from the entry's own position.
    pub value: i32,
    pub best_move: MoveHash,
    pub depth: u32,
    /// The true score is at least `value`. With neither bound, the entry only orders moves.
    pub is_lower_bound: bool,
    /// The true score is at most `value`.
    pub is_upper_bound: bool,
    /// Whether a deeper search could change the score.
    pub heuristic: bool,
    /// Whether some lines were searched less deeply than `depth`.
    pub selective: bool,
}

const DEPTH_SHIFT: u32 = 48;
const DEPTH_MASK: u64 = 0x1ff;
const FLAGS_SHIFT: u32 = 57;
const AGE_SHIFT: u32 = 61;
const AGES: u64 = 8;

impl TableEntry {
    #[inline(always)]
    fn pack(self, age: u64) -> u64 {
        let flags = u64::from(self.is_lower_bound)
            | u64::from(self.is_upper_bound) << 1
            | u64::from(self.heuristic) << 2
            | u64::from(self.selective) << 3;
        u64::from(self.value as u32)
            | u64::from(self.best_move.0) << 32
            | u64::from(self.depth) << DEPTH_SHIFT
            | flags << FLAGS_SHIFT
            | age << AGE_SHIFT
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        let flag = |bit: u32| word >> (FLAGS_SHIFT + bit) & 1 == 1;
        Self {
            value: word as i32,
            best_move: MoveHash((word >> 32) as u16),
            depth: (word >> DEPTH_SHIFT & DEPTH_MASK) as u32,
            is_lower_bound: flag(0),
            is_upper_bound: flag(1),
            heuristic: flag(2),
            selective: flag(3),
        }
    }
}

/// The entry, and the key xor the entry. If two threads write a slot at once, its halves match no
/// key and it is simply never found.
type Slot = [AtomicU64; 2];

/// The slots of a bucket, which fill one cache line.
const SLOTS: usize = 4;

/// Touching fresh memory takes longer than a small search, so only the first buckets are in use
/// until [`grow_for`](Self::grow_for) finds that more will pay.
pub struct TranspositionTable {
    buckets: Buckets<{ 2 * SLOTS }>,
    /// A power of two.
    in_use: AtomicUsize,
    entries: AtomicUsize,
    age: u64,
}

const FIRST_BUCKETS: usize = 1 << 10;

impl TranspositionTable {
    /// A table of at most `bytes`.
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        let buckets = Buckets::zeroed(bytes.checked_ilog2().map_or(0, |bits| 1 << bits))?;
        let in_use = AtomicUsize::new(buckets.len().min(FIRST_BUCKETS));
        Ok(Self { buckets, in_use, entries: AtomicUsize::new(0), age: 0 })
    }

    pub fn clear(&mut self) {
        let in_use = self.in_use.swap(self.buckets.len().min(FIRST_BUCKETS), Relaxed);
        self.buckets[..in_use].iter().flatten().for_each(|word| word.store(0, Relaxed));
        (*self.entries.get_mut(), self.age) = (0, 0);
    }

    /// Notes that `more` entries were added, and makes room once they would fill three eighths of
    /// the slots. Other threads may search meanwhile, and at worst miss an entry.
    #[cold]
    pub fn grow_for(&self, more: usize) {
        let entries = self.entries.fetch_add(more, Relaxed).saturating_add(more);
        let in_use = self.in_use.load(Relaxed);
        if entries <= in_use * SLOTS * 3 / 8 || in_use == self.buckets.len() {
            return;
        }
        let wanted = (4 * in_use).min(self.buckets.len());
        let before = self.in_use.fetch_max(wanted, Relaxed);
        if wanted <= before {
            return;
        }
        for (index, bucket) in self.buckets[..before].iter().enumerate() {
            for (slot, [entry, check]) in bucket.as_chunks().0.iter().enumerate() {
                // Empty slots and entries that stay are moved too, which saves a branch.
                let words = [entry.load(Relaxed), check.load(Relaxed)];
                let new_index = index | (words[0] ^ words[1]) as usize & (wanted - before);
                let [new_entry, new_check] = &self.buckets[new_index].as_chunks().0[slot];
                entry.store(0, Relaxed);
                check.store(0, Relaxed);
                new_entry.store(words[0], Relaxed);
                new_check.store(words[1], Relaxed);
            }
        }
    }

    /// Makes what earlier searches stored the first to be replaced.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn slots(&self, key: u64) -> &[Slot; SLOTS] {
        let bucket = &self.buckets[key as usize & (self.in_use.load(Relaxed) - 1)];
        bucket.as_chunks().0.try_into().expect("a bucket is whole slots")
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.slots(key)[0]);
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<TableEntry> {
        let mut found = 0;
        for [entry, check] in self.slots(key) {
            let word = entry.load(Relaxed);
            found = select_unpredictable(word ^ check.load(Relaxed) == key, word, found);
        }
        (found != 0).then(|| TableEntry::unpack(found))
    }

    /// Replaces the position's own entry, or takes an empty slot, or else that of a victim.
    #[inline(always)]
    pub fn store(&self, key: u64, new: TableEntry) {
        let slots = self.slots(key);
        let (mut own, mut empty) = (None, None);
        for slot @ [entry, check] in slots {
            let word = entry.load(Relaxed);
            own = select_unpredictable(word ^ check.load(Relaxed) == key, Some(slot), own);
            empty = select_unpredictable(word == 0, Some(slot), empty);
        }
        let free = select_unpredictable(own.is_some(), own, empty);
        let ([entry, check], word) =
            (free.unwrap_or_else(|| self.victim(slots)), new.pack(self.age));
        entry.store(word, Relaxed);
        check.store(word ^ key, Relaxed);
    }

    /// The stalest and shallowest entry of a full bucket.
    #[inline(never)]
    fn victim<'a>(&self, slots: &'a [Slot; SLOTS]) -> &'a Slot {
        let worth = |[entry, _]: &&Slot| {
            let word = entry.load(Relaxed);
            let is_fresh = word >> AGE_SHIFT == self.age;
            (word >> DEPTH_SHIFT & DEPTH_MASK) * if is_fresh { 4 } else { 1 }
        };
        slots.iter().min_by_key(worth).expect("a bucket has slots")
    }

    /// The share of slots in use, from a sample.
    pub fn occupancy(&self) -> f64 {
        let sample = &self.buckets[..self.buckets.len().min(500)];
        let entries = sample.iter().flatten().step_by(2);
        let filled = entries.filter(|entry| entry.load(Relaxed) != 0).count();
        let open = self.in_use.load(Relaxed) as f64 / self.buckets.len() as f64;
        open * filled as f64 / (SLOTS * sample.len()) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(value: i32, depth: u32) -> TableEntry {
        let best_move = MoveHash(0xbeef);
        TableEntry {
            value,
            best_move,
            depth,
            is_lower_bound: true,
            is_upper_bound: false,
            heuristic: true,
            selective: false,
        }
    }

    #[test]
    fn an_entry_comes_back_whole() {
        let table = TranspositionTable::new(1024).unwrap();
        let stored = entry(-1_999_999_990, crate::MAX_DEPTH);
        table.store(42, stored);
        assert_eq!((table.probe(42), table.probe(43), table.probe(0)), (Some(stored), None, None));
    }

    #[test]
    fn entries_survive_growth_but_not_clearing() {
        let mut table = TranspositionTable::new(1 << 20).unwrap();
        let keys: Vec<u64> = (0..50).map(|number| crate::game::portable_hash(&number)).collect();
        keys.iter().for_each(|&key| table.store(key, entry(7, 3)));
        table.grow_for(1 << 20);
        assert!(*table.in_use.get_mut() > FIRST_BUCKETS);
        assert!(keys.iter().all(|&key| table.probe(key) == Some(entry(7, 3))));
        table.clear();
        table.grow_for(1 << 20);
        assert!(keys.iter().all(|&key| table.probe(key).is_none()));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(0).unwrap();
        for (key, depth) in [(1, 5), (2, 1), (3, 7), (4, 2), (1, 6), (5, 4), (6, 1)] {
            table.store(key, entry(0, depth));
        }
        let kept: Vec<u64> = (1..=6).filter(|&key| table.probe(key).is_some()).collect();
        assert_eq!(kept, [1, 3, 5, 6]);
        assert_eq!(table.probe(1), Some(entry(0, 6)));
    }
}
