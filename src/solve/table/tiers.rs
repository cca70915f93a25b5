//! One table that threads share, and a small one for each thread's own use.
//!
//! Reading a bucket that another core has written can cost more than a node. So in a team, the many
//! bounds that were quick to prove stay with their thread, and only the others are shared.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{DoesNotFit, Storage, Table};
use crate::Game;
use crate::solve::bounds::Bounds;

/// A bound is shared if it took this many nodes.
const WORTH_SHARING: u64 = 16;
/// A thread's own table fits in its core's cache.
const OWN_BYTES: usize = 512 << 10;
/// The shared table doubles when it has seen this many nodes for each bucket.
const NODES_PER_BUCKET: u64 = 8;
/// A team's nodes fill it this many times more slowly.
const TEAM_THRIFT: u64 = 4;

pub struct Tiers<T> {
    pub shared: T,
    bytes: usize,
    /// The nodes searched since the tables were emptied, those of teams at a discount.
    load: u64,
    /// The threads' own tables, between two questions.
    spares: Mutex<Vec<T>>,
}

impl<T: Storage> Tiers<T> {
    pub fn new(bytes: usize) -> Option<Self> {
        Some(Self { shared: T::new(bytes)?, bytes, load: 0, spares: Mutex::default() })
    }

    pub fn clear(&mut self) {
        self.shared.clear();
        self.spares().clear();
        self.load = 0;
    }

    /// The nodes that `threads` may search before the table should grow.
    pub fn nodes_left(&self, threads: usize) -> u64 {
        let extent = self.shared.extent();
        if !extent.can_grow() {
            return u64::MAX;
        }
        (NODES_PER_BUCKET << extent.bits).saturating_sub(self.load) * thrift(threads)
    }

    /// Notes that `threads` searched `nodes` more, and grows to match.
    pub fn grow(&mut self, threads: usize, nodes: u64) {
        self.load += nodes.div_ceil(thrift(threads));
        while self.nodes_left(threads) == 0 {
            self.shared.double();
        }
    }

    /// Lends the tables to one of `threads`.
    pub fn lend<R>(&self, threads: usize, work: impl FnOnce(Access<T>) -> R) -> R {
        let own = (threads > 1).then(|| self.take_spare(threads)).flatten();
        let result = work(Access { shared: &self.shared, own: own.as_ref() });
        self.spares().extend(own);
        result
    }

    fn take_spare(&self, threads: usize) -> Option<T> {
        let spare = self.spares().pop();
        let mut table = spare.or_else(|| T::new(OWN_BYTES.min(self.bytes / 4 / threads)))?;
        while table.extent().can_grow() {
            table.double();
        }
        Some(table)
    }

    fn spares(&self) -> MutexGuard<'_, Vec<T>> {
        self.spares.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn thrift(threads: usize) -> u64 {
    if threads > 1 { TEAM_THRIFT } else { 1 }
}

/// The tables as one thread sees them.
pub struct Access<'a, T> {
    pub shared: &'a T,
    own: Option<&'a T>,
}

impl<T> Access<'_, T> {
    /// The key of an unfinished position, which is about to be looked up.
    #[inline(always)]
    pub fn key<G: Game>(&self, game: &G, position: &G::Position) -> Result<T::Key, DoesNotFit>
    where
        T: Table<G>,
    {
        let key = self.shared.key(game, position)?;
        self.shared.prefetch(&key);
        if let Some(own) = self.own {
            own.prefetch(&key);
        }
        Ok(key)
    }

    #[inline(always)]
    pub fn get<G: Game>(&self, key: &T::Key) -> Bounds
    where
        T: Table<G>,
    {
        match self.own {
            Some(own) => own.get(key).and(self.shared.get(key)),
            None => self.shared.get(key),
        }
    }

    #[inline(always)]
    pub fn put<G: Game>(&self, key: &T::Key, bounds: Bounds, nodes: u64) -> Result<(), DoesNotFit>
    where
        T: Table<G>,
    {
        self.own.filter(|_| nodes < WORTH_SHARING).unwrap_or(self.shared).put(key, bounds, nodes)
    }
}
