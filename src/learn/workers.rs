//! Threads that never change a result: each job has its own random stream, and results keep the
//! order of their jobs.

use crate::Stop;
use crate::hardware::{ThreadPool, parallel_map};
use crate::search::SearchError;

pub(super) struct Workers(ThreadPool);

/// Why a step of a run has no result.
pub(super) enum Halt {
    Stopped,
    Failed(SearchError),
}

impl From<SearchError> for Halt {
    fn from(error: SearchError) -> Self {
        Halt::Failed(error)
    }
}

impl Halt {
    pub fn check(stop: &Stop) -> Result<(), Halt> {
        if stop.is_raised() { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// Being stopped is no error.
    pub fn into_result<T>(self) -> Result<Option<T>, SearchError> {
        match self {
            Halt::Stopped => Ok(None),
            Halt::Failed(error) => Err(error),
        }
    }
}

impl Workers {
    /// As many `threads`, or one for each core.
    pub fn new(threads: Option<usize>) -> Self {
        Self(ThreadPool::new(threads))
    }

    /// The results of jobs 0 to `jobs - 1`.
    pub fn map<T: Send>(
        &self,
        jobs: usize,
        stop: &Stop,
        job: &(dyn Fn(usize) -> Result<T, Halt> + Sync),
    ) -> Result<Vec<T>, Halt> {
        let unless_stopped = |index| Halt::check(stop).and_then(|()| job(index));
        self.run(|| parallel_map((0..jobs).collect(), &unless_stopped))
    }

    /// Runs `work`, in which `parallel_map` then uses these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.run(work)
    }
}
