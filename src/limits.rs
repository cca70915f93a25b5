//! When a search must end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::hardware::{Instant, is_interrupted};

/// No search looks further ahead than this many plies.
pub const MAX_DEPTH: u32 = 500;
/// No table is larger than this many megabytes.
pub const MAX_HASH_MB: usize = 1 << 20;

/// A handle that ends a search from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A handle that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks all work that holds this handle to end soon.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`raise`](Self::raise) was called.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed) || is_interrupted()
    }
}

/// Stops other threads when it is dropped, and so even if this one fails or panics.
pub(crate) struct RaiseOnDrop<'a>(pub &'a Stop);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Limits on a search, which ends at the first that it reaches.
///
/// ```
/// use std::time::Duration;
/// use plywise::Limits;
///
/// let limits = Limits::none().depth(12).time(Duration::from_millis(100));
/// assert_eq!(limits.depth, Some(12));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// Plies to look ahead.
    pub depth: Option<u32>,
    /// Positions to visit, or simulations for Monte Carlo tree search.
    pub nodes: Option<u64>,
    /// Time to think.
    pub time: Option<Duration>,
    /// Ends the search when it is raised.
    pub stop: Stop,
}

impl Limits {
    /// No limit: search to the end of the game.
    pub fn none() -> Self {
        Self::default()
    }

    /// Looks `plies` ahead: at least 1 and at most [`MAX_DEPTH`].
    #[must_use]
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Visits at most this many positions.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Thinks for at most this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Ends when `stop` is raised.
    #[must_use]
    pub fn stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// The plies that a search may look ahead: from 1 to [`MAX_DEPTH`].
    pub fn max_depth(&self) -> u32 {
        self.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    /// Whether the search may have to end before it reaches its depth.
    pub(crate) fn has_budget(&self) -> bool {
        self.nodes.is_some() || self.time.is_some()
    }

    /// These limits, with so many `nodes` if they have no budget.
    pub(crate) fn or_nodes(&self, nodes: u64) -> Self {
        if self.has_budget() { self.clone() } else { self.clone().nodes(nodes) }
    }

    /// What is left of these limits once so many `nodes` and so much `time` are spent.
    pub(crate) fn after(&self, nodes: u64, time: Duration) -> Self {
        Self {
            nodes: self.nodes.map(|all| all.saturating_sub(nodes)),
            time: self.time.map(|all| all.saturating_sub(time)),
            ..self.clone()
        }
    }
}

/// A search must end, as when it has reached a limit. Pass it on with `?`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stopped;

/// Counts one thread's nodes against the limits on nodes and time, and watches the stop handle.
///
/// ```
/// use plywise::Limits;
/// use plywise::search::NodeCounter;
///
/// let mut counter = NodeCounter::start(&Limits::none().nodes(100));
/// while counter.visit().is_ok() {}
/// assert_eq!(counter.nodes(), 100);
/// ```
pub struct NodeCounter {
    began: Instant,
    nodes: u64,
    max_nodes: u64,
    next_poll: u64,
    interval: u64,
    last_poll: Instant,
    deadline: Option<Instant>,
    stop: Stop,
}

impl NodeCounter {
    /// A counter whose clock starts now.
    pub fn start(limits: &Limits) -> Self {
        Self::new(limits, Instant::now())
    }

    pub(crate) fn new(limits: &Limits, began: Instant) -> Self {
        Self {
            began,
            nodes: 0,
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            next_poll: 0,
            interval: 1,
            last_poll: began,
            deadline: limits.time.and_then(|time| began.checked_add(time)),
            stop: limits.stop.clone(),
        }
    }

    /// The nodes so far.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time so far.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Forbids any further node.
    pub(crate) fn use_up(&mut self) {
        (self.max_nodes, self.next_poll) = (0, 0);
    }

    /// Counts a node, unless a limit forbids it.
    #[inline(always)]
    pub fn visit(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Watches the limits during work that takes as long as a node but is not counted as one.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.next_poll -= 1;
        Ok(())
    }

    /// Reading the clock costs as much as a fast node, while a slow evaluator must not overrun the
    /// time by a thousand calls. So the interval adapts.
    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let now = Instant::now();
        let is_late = self.deadline.is_some_and(|deadline| now >= deadline);
        if is_late || self.nodes >= self.max_nodes || self.stop.is_raised() {
            return Err(Stopped);
        }
        let is_quick = now - self.last_poll < Duration::from_micros(100);
        self.interval = if is_quick { self.interval * 2 } else { self.interval.div_ceil(2) };
        self.last_poll = now;
        self.next_poll = (self.nodes + self.interval).min(self.max_nodes);
        Ok(())
    }
}
