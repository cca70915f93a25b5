//! Threads that stay alive between jobs, for learning, whose jobs are too short to start a thread
//! for each.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::threads::STACK_BYTES;
use super::{is_browser, usable_threads};

/// Holds no threads where the system refuses them.
pub struct ThreadPool(Option<rayon::ThreadPool>);

impl ThreadPool {
    /// As many `threads`, or one for each core.
    pub fn new(threads: Option<usize>) -> Self {
        if is_browser() {
            return Self(None);
        }
        let threads = threads.map_or(0, usable_threads);
        Self(ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().ok())
    }

    /// Runs `work`, in which [`parallel_map`] then uses these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

/// Collects what `job` gives for each of `items`, in their order. Inside [`ThreadPool::run`] the
/// pool's threads share the jobs; anywhere else this thread does them all.
pub fn parallel_map<T: Send, R: Send, C: FromIterator<R> + FromParallelIterator<R>>(
    items: Vec<T>,
    job: &(dyn Fn(T) -> R + Sync),
) -> C {
    match rayon::current_thread_index() {
        Some(_) => items.into_par_iter().with_max_len(1).map(job).collect(),
        None => items.into_iter().map(job).collect(),
    }
}
