//! The table for any game: whole positions or wide keys, any distance, any payoff.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{DoesNotFit, Storage, TableSize, TranspositionTable};
use crate::Game;
use crate::game::portable_hash;
use crate::hardware::prefetch;
use crate::solve::bounds::Bounds;

const MIN_INDEX_BITS: u32 = 7;

pub struct GeneralTable<G: Game> {
    buckets: Vec<Mutex<Bucket<G::Position>>>,
    size: TableSize,
    /// Whether a position is filed under one chosen image of it. Entries hold either way.
    pub folds_symmetries: bool,
}

type Bucket<P> = [Option<BoundsEntry<P>>; 2];

struct BoundsEntry<P> {
    key: Key<P>,
    bounds: Bounds,
    nodes: u64,
}

#[derive(Clone, PartialEq)]
pub struct Key<P> {
    hash: u64,
    identity: Identity<P>,
}

#[derive(Clone, PartialEq)]
enum Identity<P> {
    /// Bytes need no padding, unlike a `u128`.
    ExactKey([u8; 16]),
    Position(P),
}

impl<G: Game> Storage for GeneralTable<G> {
    fn new(bytes: usize) -> Option<Self> {
        let size = TableSize::new(MIN_INDEX_BITS, bytes / size_of::<Mutex<Bucket<G::Position>>>());
        let mut table = Self { buckets: Vec::new(), size, folds_symmetries: false };
        table.buckets.try_reserve_exact(1 << size.max_bits).ok()?;
        table.clear();
        Some(table)
    }

    fn size(&self) -> TableSize {
        self.size
    }

    fn clear(&mut self) {
        self.size = TableSize::new(MIN_INDEX_BITS, 1 << self.size.max_bits);
        self.buckets.clear();
        self.buckets.resize_with(self.size.buckets(), Mutex::default);
    }

    fn double(&mut self) {
        let old_buckets = self.size.buckets();
        self.size.bits += 1;
        self.buckets.resize_with(self.size.buckets(), Mutex::default);
        for index in (0..old_buckets).rev() {
            let bucket = std::mem::take(&mut self.buckets[index]);
            let entries = bucket.into_inner().unwrap_or_else(PoisonError::into_inner);
            for (slot, entry) in entries.into_iter().flatten().enumerate() {
                let hash = entry.key.hash;
                self.lock(hash)[slot] = Some(entry);
            }
        }
    }
}

impl<G: Game> GeneralTable<G> {
    fn lock(&self, hash: u64) -> MutexGuard<'_, Bucket<G::Position>> {
        self.buckets[self.size.index(hash)].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn canonical(&self, game: &G, position: &G::Position) -> G::Position {
        if !self.folds_symmetries {
            return position.clone();
        }
        let mut images = Vec::new();
        game.symmetries(position, &mut images);
        images
            .iter()
            .chain([position])
            .min_by_key(|image| game.key(image))
            .unwrap_or(position)
            .clone()
    }
}

impl<G: Game> TranspositionTable<G> for GeneralTable<G> {
    type Key = Key<G::Position>;

    fn key(&self, game: &G, position: &G::Position) -> Result<Self::Key, DoesNotFit> {
        let (hash, identity) = match game.exact_key(position) {
            Some(key) => (portable_hash(&key), Identity::ExactKey(key.to_le_bytes())),
            None => {
                let position = self.canonical(game, position);
                (portable_hash(&position), Identity::Position(position))
            }
        };
        Ok(Key { hash, identity })
    }

    fn hash(key: &Self::Key) -> u64 {
        key.hash
    }

    fn prefetch(&self, key: &Self::Key) {
        prefetch(&self.buckets[self.size.index(key.hash)]);
    }

    fn probe(&self, key: &Self::Key) -> Bounds {
        let bucket = self.lock(key.hash);
        let entry = bucket.iter().flatten().find(|entry| entry.key == *key);
        entry.map_or(Bounds::OPEN, |entry| entry.bounds)
    }

    fn store(&self, key: &Self::Key, bounds: Bounds, nodes: u64) -> Result<(), DoesNotFit> {
        let mut bucket = self.lock(key.hash);
        if let Some(entry) = bucket.iter_mut().flatten().find(|entry| entry.key == *key) {
            (entry.bounds, entry.nodes) = (entry.bounds.and(bounds), entry.nodes.max(nodes));
        } else {
            let work = bucket.each_ref().map(|slot| slot.as_ref().map(|entry| entry.nodes));
            bucket[usize::from(work[1] < work[0])] =
                Some(BoundsEntry { key: key.clone(), bounds, nodes });
        }
        Ok(())
    }
}
