//! The threads of one pass, which all search the same tree, and the limits that they share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::Stop;
use crate::hardware::{BusyMoves, Instant, with_workers};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Every thread writes to it, so it shares its cache line with nothing.
#[repr(align(128))]
struct Counter(AtomicU64);

pub(super) struct SharedState<'a> {
    stop: &'a Stop,
    deadline: Option<Instant>,
    max_nodes: u64,
    nodes: Counter,
    is_done: AtomicBool,
    /// `None` for a single thread.
    pub busy_moves: Option<BusyMoves>,
}

impl<'a> SharedState<'a> {
    pub fn new(threads: usize, stop: &'a Stop, deadline: Option<Instant>, max_nodes: u64) -> Self {
        let busy_moves = BusyMoves::for_threads(threads);
        Self {
            stop,
            deadline,
            max_nodes,
            nodes: Counter(0.into()),
            is_done: false.into(),
            busy_moves,
        }
    }

    #[inline(always)]
    pub fn is_parallel(&self) -> bool {
        self.busy_moves.is_some()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.0.load(Relaxed)
    }

    /// Counts `nodes` more, and returns how many may follow: none once the search must end.
    pub fn add_nodes(&self, nodes: u64) -> u64 {
        let total = self.nodes.0.fetch_add(nodes, Relaxed) + nodes;
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.stop.is_raised() || self.is_done.load(Relaxed) {
            return 0;
        }
        self.max_nodes.saturating_sub(total)
    }

    /// Runs `work` on new threads until one of them returns, and gives its result, or `None` if no
    /// thread can be started. Meanwhile, tells `on_progress` the nodes searched.
    pub fn run<R: Send>(
        &self,
        threads: usize,
        stack_bytes: usize,
        work: &(dyn Fn() -> R + Sync),
        on_progress: &mut dyn FnMut(u64),
    ) -> Option<R> {
        // Only a signal is sent, so that the channel's code is the same for every game.
        let first = Mutex::new(None);
        let work = || {
            let result = work();
            first.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(result);
        };
        self.run_until_one_returns(threads, stack_bytes, &work, on_progress);
        first.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn run_until_one_returns(
        &self,
        threads: usize,
        stack_bytes: usize,
        work: &(dyn Fn() + Sync),
        on_progress: &mut dyn FnMut(u64),
    ) {
        let work = |returned: &SyncSender<()>| {
            work();
            let _ = returned.send(());
        };
        with_workers(threads, stack_bytes, &work, &mut |returned| {
            let Some(returned) = returned else { return };
            while returned.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                on_progress(self.nodes());
            }
            self.is_done.store(true, Relaxed);
        });
    }

    /// For a search that has no thread to watch it: a function to call at each poll, which tells
    /// `on_progress` the nodes searched as often as [`run`](Self::run) does.
    pub fn progress_timer(&self, on_progress: &mut dyn FnMut(u64)) -> impl FnMut() {
        let mut last = Instant::now();
        move || {
            if last.elapsed() >= PROGRESS_INTERVAL {
                on_progress(self.nodes());
                last = Instant::now();
            }
        }
    }
}
