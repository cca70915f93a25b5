//! The textbook transposition table: whole positions in a hash map.

use foldhash::HashMap;

use crate::hardware::megabytes_to_bytes;
use crate::search::Bound;
use crate::{Game, Score};

#[derive(Clone, Copy)]
pub struct TableEntry<M, V> {
    /// A win counts its plies from the entry's own position, which may recur at another ply.
    /// `None` if the score held only for the path that led there.
    pub score: Option<Score<V>>,
    pub bound: Bound,
    /// `None` if the search noted no best move.
    pub best: Option<M>,
    /// Whether any guess by the evaluator went into the score.
    pub guessed: bool,
}

/// The depth is part of the key: reusing a deeper score would play better, but would no longer
/// agree with minimax.
type Key<G> = (<G as Game>::Position, u32);

pub struct TranspositionTable<G: Game, V> {
    entries: HashMap<Key<G>, TableEntry<G::Move, V>>,
    capacity: usize,
}

impl<G: Game, V: Copy> TranspositionTable<G, V> {
    pub fn new(megabytes: usize) -> Self {
        // A hash map that has just grown is less than half full.
        let bytes_per_entry = 2 * size_of::<(Key<G>, TableEntry<G::Move, V>)>();
        Self {
            entries: HashMap::default(),
            capacity: megabytes_to_bytes(megabytes) / bytes_per_entry,
        }
    }

    #[inline]
    pub fn probe(&self, position: &G::Position, depth: u32) -> Option<TableEntry<G::Move, V>> {
        self.entries.get(&(position.clone(), depth)).copied()
    }

    /// Stores `entry` if there is room, and says whether there was.
    #[inline]
    pub fn store(
        &mut self,
        position: &G::Position,
        depth: u32,
        entry: TableEntry<G::Move, V>,
    ) -> bool {
        let has_room = self.entries.len() < self.capacity;
        if has_room {
            self.entries.insert((position.clone(), depth), entry);
        }
        has_room
    }

    pub fn share_used(&self) -> f64 {
        self.entries.len() as f64 / self.capacity.max(1) as f64
    }

    pub fn clear(&mut self) {
        self.entries = HashMap::default();
    }
}
