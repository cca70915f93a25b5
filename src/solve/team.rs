//! The threads that work on one question, and the limits that they share.
//!
//! All of them search the same tree. Each marks the positions that it has
//! been in for a while, and the others put those off and take a sibling first (after Weill's
//! ABDADA). The marks only change the order of moves, so they may be lost or collide.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::SolveError;
use crate::Stop;

const MARK_BITS: u32 = 12;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Every thread writes to it, so it shares its cache line with nothing.
#[repr(align(128))]
struct Counter(AtomicU64);

pub(super) struct Team<'a> {
    stop: &'a Stop,
    deadline: Option<Instant>,
    max_nodes: u64,
    nodes: Counter,
    is_done: AtomicBool,
    /// Empty for a team of one.
    marks: Vec<AtomicU64>,
}

impl<'a> Team<'a> {
    pub fn new(threads: usize, stop: &'a Stop, deadline: Option<Instant>, max_nodes: u64) -> Self {
        let marks = if threads > 1 { 1 << MARK_BITS } else { 0 };
        let marks = (0..marks).map(|_| AtomicU64::new(0)).collect();
        Self { stop, deadline, max_nodes, nodes: Counter(0.into()), is_done: false.into(), marks }
    }

    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        !self.marks.is_empty()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.0.load(Relaxed)
    }

    /// Counts `nodes` more, and returns how many may follow: none once the search must end.
    pub fn report(&self, nodes: u64) -> u64 {
        let total = self.nodes.0.fetch_add(nodes, Relaxed) + nodes;
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.stop.is_raised() || self.is_done.load(Relaxed) {
            return 0;
        }
        self.max_nodes.saturating_sub(total)
    }

    #[inline(always)]
    fn mark(&self, hash: u64) -> &AtomicU64 {
        &self.marks[(hash >> (64 - MARK_BITS)) as usize]
    }

    pub fn enter(&self, hash: u64) {
        self.mark(hash).store(hash, Relaxed);
    }

    pub fn leave(&self, hash: u64) {
        self.mark(hash).store(0, Relaxed);
    }

    #[inline(always)]
    pub fn is_taken(&self, hash: u64) -> bool {
        self.mark(hash).load(Relaxed) == hash
    }

    /// Runs `work` on new threads until one of them returns, and gives its result. Meanwhile,
    /// tells `on_progress` the nodes searched.
    pub fn run<R: Send>(
        &self,
        threads: usize,
        stack_bytes: usize,
        work: &(dyn Fn() -> R + Sync),
        on_progress: &mut dyn FnMut(u64),
    ) -> Result<R, SolveError> {
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            let spawned = (0..threads).try_for_each(|_| {
                let sender = sender.clone();
                let builder = thread::Builder::new().stack_size(stack_bytes);
                builder.spawn_scoped(scope, move || drop(sender.send(work()))).map(drop)
            });
            drop(sender);
            let result = spawned.map_err(|error| error.to_string()).and_then(|()| {
                loop {
                    match results.recv_timeout(PROGRESS_INTERVAL) {
                        Err(RecvTimeoutError::Timeout) => on_progress(self.nodes()),
                        // If every thread panicked, the scope passes that on.
                        result => break result.map_err(|error| error.to_string()),
                    }
                }
            });
            self.is_done.store(true, Relaxed);
            result.map_err(SolveError::NoThread)
        })
    }
}
