use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use plywise::plugin::Spec;
use plywise::search::Algorithm;
use plywise::{InputError, Limits, MAX_DEPTH, MAX_HASH_MB, MAX_THREADS};

use super::TreeShape;
use super::mcts::MctsOptions;
use crate::process::Program;

/// For the help of every command that takes an agent.
pub const HELP: &str = "Agents, written NAME[:option=value,...]:
  minimax, memo, alphabeta, table, deepening   the textbook ladder
  engine    the tuned search; ordering, table, quiescence and selective can each be =off
  perfect   the exact solver; with no limit, it takes as long as the proof does
  mcts      Monte Carlo tree search; also c=1.41 and reuse=off; eval= (with scale=200) replaces playouts
  net:file=F   a network from evolve or train, with no search
  random    any legal move
  human     you, in the play command
  cmd:COMMAND LINE   another program, by the bot protocol
Options: depth=N|full, time=100ms, nodes=N, threads=N, hash=MB, eval=tuned|classic|zero|FILE,
ties=first|random, endgames=DIR. With no limit, an agent answers within about a second.";

/// Which algorithm an agent runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Textbook(Algorithm),
    Engine,
    Perfect,
    Mcts,
    Net,
    Random,
    Human,
    Command(Program),
}

const SEARCH_OPTIONS: &[&str] =
    &["depth", "time", "nodes", "threads", "hash", "eval", "ties", "endgames"];
const SWITCHES: &[&str] = &["ordering", "table", "quiescence", "selective"];

impl Kind {
    fn all() -> Vec<(&'static str, Kind)> {
        let textbook = Algorithm::ALL.iter().map(|&each| (each.name(), Kind::Textbook(each)));
        let others = [
            ("engine", Kind::Engine),
            ("perfect", Kind::Perfect),
            ("mcts", Kind::Mcts),
            ("net", Kind::Net),
            ("random", Kind::Random),
            ("human", Kind::Human),
        ];
        textbook.chain(others).collect()
    }

    fn options(&self) -> Vec<&'static str> {
        match self {
            Kind::Textbook(_) => SEARCH_OPTIONS.to_vec(),
            Kind::Engine => [SEARCH_OPTIONS, SWITCHES].concat(),
            Kind::Perfect => vec!["time", "nodes", "threads", "hash", "endgames"],
            Kind::Mcts => [SEARCH_OPTIONS, MctsOptions::NAMES].concat(),
            Kind::Net => vec!["file"],
            Kind::Random | Kind::Human | Kind::Command(_) => Vec::new(),
        }
    }
}

/// An agent as a user named it, with its options checked.
#[derive(Clone, Debug)]
pub struct AgentSpec {
    text: String,
    switches: Vec<(&'static str, bool)>,
    pub(crate) kind: Kind,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) threads: usize,
    pub(crate) hash: Option<usize>,
    pub(crate) eval: String,
    pub(crate) random_ties: bool,
    pub(crate) endgames: Option<PathBuf>,
    /// The network of the `net` agent.
    pub(crate) file: Option<PathBuf>,
    pub(crate) mcts: MctsOptions,
}

impl AgentSpec {
    pub(crate) fn has_limit(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.time.is_some()
    }

    /// The same agent, which also stops after `time`.
    pub(crate) fn within(&self, time: Duration) -> Self {
        let mut timed =
            Self { time: Some(self.time.map_or(time, |own| own.min(time))), ..self.clone() };
        // A depth alone means that depth on every line, with or without a referee's clock.
        if self.depth.is_some() && self.nodes.is_none() && self.time.is_none() {
            timed.switches.push(("selective", false));
        }
        timed
    }

    /// The agent `cmd:COMMAND LINE`, if `text` is one. It has no options.
    fn command(text: &str) -> Option<Result<Self, InputError>> {
        let (name, line) = text.split_once(':').unwrap_or((text, ""));
        name.trim().eq_ignore_ascii_case("cmd").then(|| {
            let program =
                Program::parse(line).map_err(|error| InputError::new(error.to_string()))?;
            Ok(Self {
                text: text.trim().to_owned(),
                kind: Kind::Command(program),
                .."random".parse()?
            })
        })
    }

    /// The files that decide how the agent plays: networks, and those on its command line.
    pub(crate) fn files(&self) -> Vec<&Path> {
        let mut named: Vec<&Path> =
            self.file.as_deref().into_iter().chain([Path::new(&self.eval)]).collect();
        if let Kind::Command(program) = &self.kind {
            named.extend(program.arguments());
        }
        named.retain(|path| path.is_file());
        named
    }

    /// An on-or-off option, if it was given.
    pub(crate) fn switch(&self, name: &str) -> Option<bool> {
        self.switches.iter().find(|(other, _)| *other == name).map(|&(_, on)| on)
    }

    /// The limits that were given, or else ones that answer within about a second when a
    /// node takes `slowness` times as long as usual.
    pub(crate) fn limits_or_default(&self, shape: &dyn Fn() -> TreeShape, slowness: f64) -> Limits {
        let mut limits = Limits::none();
        (limits.depth, limits.nodes, limits.time) = (self.depth, self.nodes, self.time);
        match self.kind {
            _ if self.has_limit() => limits,
            Kind::Textbook(Algorithm::Minimax | Algorithm::Memo) => {
                limits.depth(shape().depth_within(5e6 / slowness))
            }
            // Pruning visits a small part of the tree.
            Kind::Textbook(_) => limits.depth(shape().depth_within(1e8 / slowness.powf(1.5))),
            Kind::Engine => limits.nodes((5e6 / slowness) as u64),
            Kind::Mcts => limits.nodes((1e6 / slowness.max(10.0)) as u64),
            Kind::Perfect | Kind::Net | Kind::Random | Kind::Human | Kind::Command(_) => limits,
        }
    }
}

impl FromStr for AgentSpec {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if let Some(command) = Self::command(text) {
            return command;
        }
        let spec: Spec = text.parse()?;
        let kinds = Kind::all();
        let Some((_, kind)) = kinds.iter().find(|(name, _)| *name == spec.name()) else {
            return Err(InputError::unknown(
                "agent",
                spec.name(),
                kinds.iter().map(|(name, _)| *name).chain(["cmd:COMMAND"]),
            ));
        };
        spec.expect_only(&kind.options())?;
        let mut switches = Vec::new();
        for &name in SWITCHES {
            switches.extend(spec.choice(name, &["on", "off"])?.map(|value| (name, value == "on")));
        }
        let time = spec.text("time").map(parse_time).transpose();
        Ok(Self {
            text: text.trim().to_owned(),
            switches,
            kind: kind.clone(),
            depth: depth(&spec)?,
            nodes: spec.number("nodes", 1..=u64::MAX)?,
            time: time.map_err(|_| spec.refuse("time", TIME_FORM))?,
            threads: spec.number("threads", 1..=MAX_THREADS)?.unwrap_or(1),
            hash: spec.number("hash", 1..=MAX_HASH_MB)?,
            eval: spec.text("eval").unwrap_or("tuned").to_owned(),
            random_ties: spec.choice("ties", &["first", "random"])? == Some("random"),
            endgames: spec.text("endgames").map(PathBuf::from),
            file: spec.text("file").filter(|file| !file.is_empty()).map(PathBuf::from),
            mcts: MctsOptions::read(&spec)?,
        })
    }
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

fn depth(spec: &Spec) -> Result<Option<u32>, InputError> {
    if spec.text("depth").is_some_and(|text| text.eq_ignore_ascii_case("full")) {
        return Ok(Some(MAX_DEPTH));
    }
    let expected = format!("a number from 1 to {MAX_DEPTH}, or full");
    spec.number("depth", 1..=MAX_DEPTH).map_err(|_| spec.refuse("depth", &expected))
}

const TIME_FORM: &str = "a time above zero and up to a year, with its unit, such as 100ms or 2s";

/// A time such as `100ms` or `1.5s`.
pub fn parse_time(text: &str) -> Result<Duration, InputError> {
    const YEAR: Duration = Duration::from_secs(366 * 24 * 3600);
    humantime::parse_duration(&text.trim().to_lowercase())
        .ok()
        .filter(|time| !time.is_zero() && *time <= YEAR)
        .ok_or_else(|| {
            InputError::new(format!("bad time {}; expected {TIME_FORM}", InputError::quote(text)))
        })
}
