//! Threads that never change a result: each job has its own random stream, and results keep the
//! order of their jobs.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::search::SearchError;
use crate::{InputError, MAX_THREADS, STACK_BYTES, Stop};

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
    pub fn new(threads: Option<usize>) -> Result<Self, InputError> {
        let threads = threads.map_or(0, |threads| threads.clamp(1, MAX_THREADS));
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        pool.map(Self).map_err(|error| InputError::new(format!("cannot start threads: {error}")))
    }

    /// The results of jobs 0 to `jobs - 1`.
    pub fn map<T: Send>(
        &self,
        jobs: usize,
        stop: &Stop,
        job: &(dyn Fn(usize) -> Result<T, Halt> + Sync),
    ) -> Result<Vec<T>, Halt> {
        let unless_stopped = |index| Halt::check(stop).and_then(|()| job(index));
        self.run(|| (0..jobs).into_par_iter().with_max_len(1).map(unless_stopped).collect())
    }

    /// Runs `work`, whose parallel iterators then use these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.install(work)
    }
}
