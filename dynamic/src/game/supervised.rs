//! A user's own search may panic, answer with an illegal move or ignore its limits. Each of these
//! gets a message that names the agent.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use anyhow::Result;
use plywise::hardware::Instant;
use plywise::{InputError, Report, Stop};

use super::rules::Rules;
use super::{AnyAgent, AnyGame};
use crate::agent::AgentSpec;
use crate::figures;

/// What a busy machine may add to twice the time limit, or to a request to stop.
const GRACE: Duration = Duration::from_millis(250);

/// The error of a search that panicked or gave no legal move.
#[derive(Debug)]
pub struct AgentFault {
    agent: String,
    pub has_panicked: bool,
    /// What happened, reading on from the agent's name.
    pub event: String,
    position: String,
}

impl std::fmt::Display for AgentFault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [agent, position] = [&self.agent, &self.position].map(|it| InputError::quote(it));
        write!(f, "the agent {agent} {} in the position {position}", self.event)
    }
}

impl std::error::Error for AgentFault {}

pub struct Supervised {
    pub agent: Box<dyn AnyAgent>,
    pub spec: AgentSpec,
}

/// Runs one search, which gives a report for each move that it recommends.
pub(super) fn watch(
    spec: &AgentSpec,
    game: &dyn Rules,
    stop: &Stop,
    search: impl FnOnce() -> Result<Vec<Report<String>>>,
) -> Result<Vec<Report<String>>> {
    let (agent, time) = (spec.to_string(), spec.time);
    let running = Running::begin(&agent, time, stop);
    let found = catch_unwind(AssertUnwindSafe(search));
    let fault = |has_panicked, event| AgentFault {
        agent: agent.clone(),
        has_panicked,
        event,
        position: game.position(),
    };
    let reports = found.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        fault(true, format!("panicked with {}", InputError::quote(text)))
    })?;
    let reports = reports.map_err(|error| error.context(format!("the agent '{agent}' failed")))?;
    let legal = game.legal_moves();
    for report in &reports {
        match report.best_move() {
            None => Err(fault(false, "gave no move".to_owned()))?,
            Some(mv) if !legal.contains(&mv) => {
                Err(fault(false, format!("chose the illegal move {}", InputError::quote(&mv))))?
            }
            Some(_) => {}
        }
    }
    let late = running.lateness().map(|limit| {
        format!("took {} with a limit of {limit}", figures::time(running.began.elapsed()))
    });
    if let Some(event) = late.or_else(|| excess(spec, reports.first()?)) {
        overruns().note(&agent, &event);
    }
    Ok(reports)
}

/// How `report` goes past the limit of `spec` on depth or nodes, if it does. Counts are often
/// checked only now and then, so they get some room.
pub fn excess(spec: &AgentSpec, report: &Report<String>) -> Option<String> {
    let depth = spec.depth.filter(|&depth| spec.agent().has_depth() && report.depth > depth.max(2));
    let nodes = spec.nodes.filter(|&nodes| report.nodes / 2 > nodes.saturating_add(1024));
    let too_deep = depth.map(|it| format!("searched {} plies with a limit of {it}", report.depth));
    too_deep.or(nodes.map(|limit| {
        let [nodes, limit] = [report.nodes, limit].map(figures::count);
        format!("visited {nodes} nodes with a limit of {limit}")
    }))
}

impl AnyAgent for Supervised {
    fn analyse(
        &mut self,
        game: &AnyGame,
        stop: &Stop,
        on_progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Report<String>> {
        if let Some(report) = game.final_report() {
            return Ok(report);
        }
        let search = || Ok(vec![self.agent.analyse(game, stop, on_progress)?]);
        Ok(watch(&self.spec, &**game, stop, search)?.swap_remove(0))
    }

    fn top_moves(
        &mut self,
        game: &AnyGame,
        stop: &Stop,
        count: usize,
    ) -> Result<Vec<Report<String>>> {
        watch(&self.spec, &**game, stop, || self.agent.top_moves(game, stop, count))
    }

    fn clear(&mut self) {
        self.agent.clear();
    }
}

/// A search in progress.
struct Running {
    agent: String,
    began: Instant,
    time: Option<Duration>,
    stop: Stop,
}

impl Running {
    fn begin(agent: &str, time: Option<Duration>, stop: &Stop) -> Arc<Self> {
        let (agent, stop) = (agent.to_owned(), stop.clone());
        let running = Arc::new(Self { agent, began: Instant::now(), time, stop });
        let watched = &mut overruns().running;
        watched.retain(|(search, _)| search.strong_count() > 0);
        watched.push((Arc::downgrade(&running), None));
        running
    }

    /// The time limit in words, if it is long past.
    fn lateness(&self) -> Option<String> {
        self.time.filter(|&time| self.began.elapsed() > 2 * time + GRACE).map(figures::time)
    }
}

struct Overruns {
    /// Each search, and when it was first seen to run on with its stop handle raised.
    running: Vec<(Weak<Running>, Option<Instant>)>,
    /// Each agent is warned of once.
    named: Vec<String>,
    warnings: Vec<String>,
}

fn overruns() -> MutexGuard<'static, Overruns> {
    static OVERRUNS: Mutex<Overruns> =
        Mutex::new(Overruns { running: Vec::new(), named: Vec::new(), warnings: Vec::new() });
    OVERRUNS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Overruns {
    fn note(&mut self, agent: &str, event: &str) {
        if !self.named.iter().any(|other| other == agent) {
            self.named.push(agent.to_owned());
            let agent = InputError::quote(agent);
            self.warnings.push(format!("the agent {agent} ignores its limits: it {event}"));
        }
    }
}

/// New warnings of agents that ignore their limits. A search that never returns cannot report
/// itself, so a host asks this now and then from another thread, and once at its end.
pub fn limit_warnings() -> Vec<String> {
    let (mut overruns, mut events) = (overruns(), Vec::new());
    for (search, stopped) in &mut overruns.running {
        let Some(search) = search.upgrade() else { continue };
        if let Some(limit) = search.lateness() {
            events.push((search, format!("is still searching, with a limit of {limit}")));
        } else if search.stop.is_raised()
            && stopped.get_or_insert_with(Instant::now).elapsed() > GRACE
        {
            events.push((search, "was asked to stop, and is still searching".to_owned()));
        }
    }
    events.iter().for_each(|(search, event)| overruns.note(&search.agent, event));
    std::mem::take(&mut overruns.warnings)
}
