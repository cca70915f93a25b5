//! One table that threads share, and a small one for each thread's own use.
//!
//! Reading a bucket that another core has written can cost more than a node. So the many bounds
//! that were quick to prove go into the thread's local table, and only the others are shared.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{DoesNotFit, Storage, TranspositionTable};
use crate::Game;
use crate::solve::bounds::Bounds;

/// A bound is shared if it took this many nodes.
const MIN_SHARED_NODES: u64 = 16;
/// A thread's own table fits in its core's cache.
const LOCAL_BYTES: usize = 512 << 10;
/// The shared table doubles when it has seen this many nodes for each bucket.
const NODES_PER_BUCKET: u64 = 8;
/// With several threads most bounds stay local, so the shared table fills this many times more
/// slowly.
const PARALLEL_LOAD_DIVISOR: u64 = 4;

pub struct TwoLevelTable<T> {
    pub shared: T,
    bytes: usize,
    /// The nodes searched since the tables were emptied, each pass divided by its `load_divisor`.
    load: u64,
    /// The threads' own tables, between two passes.
    idle_locals: Mutex<Vec<T>>,
}

impl<T: Storage> TwoLevelTable<T> {
    pub fn new(bytes: usize) -> Option<Self> {
        Some(Self { shared: T::new(bytes)?, bytes, load: 0, idle_locals: Mutex::default() })
    }

    pub fn clear(&mut self) {
        self.shared.clear();
        self.idle_locals().clear();
        self.load = 0;
    }

    /// The nodes that `threads` may search before the table should grow.
    pub fn nodes_left(&self, threads: usize) -> u64 {
        let size = self.shared.size();
        if !size.can_grow() {
            return u64::MAX;
        }
        (NODES_PER_BUCKET << size.bits).saturating_sub(self.load) * load_divisor(threads)
    }

    /// Notes that `threads` searched `nodes` more, and grows to match.
    pub fn grow(&mut self, threads: usize, nodes: u64) {
        self.load += nodes.div_ceil(load_divisor(threads));
        while self.nodes_left(threads) == 0 {
            self.shared.double();
        }
    }

    /// Runs `work` with the shared table, and with a local one if there are several `threads`.
    pub fn with_thread_tables<R>(
        &self,
        threads: usize,
        work: impl FnOnce(ThreadTables<T>) -> R,
    ) -> R {
        let local = (threads > 1).then(|| self.take_local(threads)).flatten();
        let result = work(ThreadTables { shared: &self.shared, local: local.as_ref() });
        self.idle_locals().extend(local);
        result
    }

    fn take_local(&self, threads: usize) -> Option<T> {
        let idle = self.idle_locals().pop();
        let mut table = idle.or_else(|| T::new(LOCAL_BYTES.min(self.bytes / 4 / threads)))?;
        while table.size().can_grow() {
            table.double();
        }
        Some(table)
    }

    fn idle_locals(&self) -> MutexGuard<'_, Vec<T>> {
        self.idle_locals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn load_divisor(threads: usize) -> u64 {
    if threads > 1 { PARALLEL_LOAD_DIVISOR } else { 1 }
}

/// The tables as one thread sees them.
pub struct ThreadTables<'a, T> {
    pub shared: &'a T,
    local: Option<&'a T>,
}

impl<T> ThreadTables<'_, T> {
    /// The key of an unfinished position, which is about to be looked up.
    #[inline(always)]
    pub fn key<G: Game>(&self, game: &G, position: &G::Position) -> Result<T::Key, DoesNotFit>
    where
        T: TranspositionTable<G>,
    {
        let key = self.shared.key(game, position)?;
        self.shared.prefetch(&key);
        if let Some(local) = self.local {
            local.prefetch(&key);
        }
        Ok(key)
    }

    #[inline(always)]
    pub fn probe<G: Game>(&self, key: &T::Key) -> Bounds
    where
        T: TranspositionTable<G>,
    {
        match self.local {
            Some(local) => local.probe(key).and(self.shared.probe(key)),
            None => self.shared.probe(key),
        }
    }

    #[inline(always)]
    pub fn store<G: Game>(&self, key: &T::Key, bounds: Bounds, nodes: u64) -> Result<(), DoesNotFit>
    where
        T: TranspositionTable<G>,
    {
        self.local
            .filter(|_| nodes < MIN_SHARED_NODES)
            .unwrap_or(self.shared)
            .store(key, bounds, nodes)
    }
}
