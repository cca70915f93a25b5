//! Running simulations on one thread or several until a limit is reached.

use std::thread;
use std::time::{Duration, Instant};

use super::tree::{ROOT, Tree};
use crate::limits::{Meter, RaiseOnDrop};
use crate::search::SearchError;
use crate::{Limits, Stop};

/// The first progress report comes after this long, and later ones ever more seldom.
const FIRST_REPORT: Duration = Duration::from_millis(50);

/// Runs one simulation and returns its depth.
pub type Simulate<'a> = Box<dyn FnMut() -> Result<u32, SearchError> + 'a>;

#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub simulations: u64,
    pub depth: u32,
}

pub struct Crew<'a> {
    pub tree: &'a Tree,
    pub threads: usize,
    pub limits: &'a Limits,
    pub began: Instant,
    /// Makes the simulator of the thread with this number.
    pub simulator: &'a (dyn Fn(u64) -> Simulate<'a> + Sync),
}

impl Crew<'_> {
    /// Simulates until a limit is reached or the root is proven.
    pub fn run(&self, on_progress: &mut dyn FnMut(Effort)) -> Result<Effort, SearchError> {
        let failed = Stop::new();
        thread::scope(|scope| {
            let failed = &failed;
            let spawn = |number| {
                let work = move || self.work(number, failed, &mut |_| {});
                thread::Builder::new().spawn_scoped(scope, work).ok()
            };
            let helpers: Vec<_> = (1..self.threads as u64).filter_map(spawn).collect();
            let mut effort = self.work(0, failed, on_progress)?;
            for helper in helpers {
                let help =
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                effort.simulations += help.simulations;
                effort.depth = effort.depth.max(help.depth);
            }
            Ok(effort)
        })
    }

    fn work(
        &self,
        number: u64,
        failed: &Stop,
        on_progress: &mut dyn FnMut(Effort),
    ) -> Result<Effort, SearchError> {
        let threads = self.threads as u64;
        let share = |all: u64| all / threads + u64::from(number < all % threads);
        let limits = Limits { nodes: self.limits.nodes.map(share), ..self.limits.clone() };
        let (mut meter, mut simulate) = (Meter::new(&limits, self.began), (self.simulator)(number));
        let (mut depth, mut next_report) = (0, FIRST_REPORT);
        // An error or a panic stops the other threads.
        let alarm = RaiseOnDrop(failed);
        let is_open = || self.tree.node(ROOT).proof().is_none() && !failed.is_raised();
        while is_open() && meter.visit().is_ok() {
            depth = depth.max(simulate()?);
            if meter.nodes().is_multiple_of(1024) && self.began.elapsed() >= next_report {
                next_report += next_report.min(Duration::from_secs(1));
                on_progress(Effort { simulations: meter.nodes() * threads, depth });
            }
        }
        std::mem::forget(alarm);
        Ok(Effort { simulations: meter.nodes(), depth })
    }
}
