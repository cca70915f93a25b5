use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use plywise::agent::{Agent, AgentOption, Effort};
use plywise::plugin::Spec;
use plywise::{Definition, Game, InputError, Limits, MAX_DEPTH, MAX_HASH_MB, MAX_THREADS};

use super::{Pace, TreeShape};

/// The options that agents share.
pub(super) const COMMON_OPTIONS: [AgentOption; 8] = [
    AgentOption { name: "depth", values: "N|full", help: "plies to look ahead" },
    AgentOption { name: "time", values: "100ms", help: "time for a move" },
    AgentOption { name: "nodes", values: "N", help: "positions to visit, or simulations to run" },
    AgentOption { name: "threads", values: "N", help: "threads that share the work" },
    AgentOption { name: "hash", values: "MB", help: "the size of the table or tree" },
    AgentOption {
        name: "eval",
        values: "NAME|FILE",
        help: "tuned, classic, zero, another of the game's, or a network",
    },
    AgentOption { name: "ties", values: "first|random", help: "which of equal moves to play" },
    AgentOption { name: "endgames", values: "DIR", help: "a folder of endgame tables" },
];

/// One agent on a game's list.
#[derive(Clone, Debug)]
pub struct Offer {
    pub agent: Arc<Agent>,
    /// Whether it is no search of this program: another program, say, or a person.
    pub is_external: bool,
    /// What it takes after its colon in place of options, as help calls that.
    pub argument: Option<&'static str>,
}

impl Offer {
    /// How it is written.
    pub fn usage(&self) -> String {
        let name = &self.agent.name;
        self.argument.map_or_else(|| name.clone(), |argument| format!("{name}:{argument}"))
    }
}

/// An agent as a user named it, found on its game's list and with its common options checked.
#[derive(Clone, Debug)]
pub struct AgentSpec {
    text: String,
    offer: Offer,
    options: Spec,
    threads: usize,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub endgames: Option<PathBuf>,
    /// Whether a referee waits for its moves, and must not wait for ever.
    pub is_refereed: bool,
}

impl AgentSpec {
    /// The agent among `offers` that `text` names.
    pub fn resolve(text: &str, offers: &[Offer]) -> Result<Self, InputError> {
        let name = text.split(':').next().unwrap_or_default().trim().to_lowercase();
        let Some(offer) = offers.iter().find(|offer| offer.agent.name == name) else {
            if name.ends_with(".py") && offers.iter().any(|offer| offer.agent.name == "py") {
                let [file, program, function] = ["", "cmd:", "py:"]
                    .map(|it| InputError::quote(&format!("{it}{}", text.trim())));
                return Err(InputError::new(format!(
                    "unknown agent {file}; write {program} for a program, or {function} for a function"
                )));
            }
            return Err(InputError::unknown("agent", &name, offers.iter().map(Offer::usage)));
        };
        let options: Spec = if offer.argument.is_some() { &name } else { text }.parse()?;
        options.expect_only(&offer.agent.options())?;
        let time = options.text("time").map(parse_time).transpose();
        Ok(Self {
            text: text.trim().to_owned(),
            offer: offer.clone(),
            depth: depth(&options)?,
            nodes: options.number("nodes", 1..=u64::MAX)?,
            time: time.map_err(|_| options.refuse("time", TIME_FORM))?,
            threads: Tuning::read(&options)?.threads,
            endgames: options.text("endgames").map(PathBuf::from),
            is_refereed: false,
            options,
        })
    }

    /// What is known of the agent, whatever its options.
    pub fn agent(&self) -> &Agent {
        &self.offer.agent
    }

    /// The name alone.
    pub fn name(&self) -> &str {
        &self.agent().name
    }

    /// See [`Offer::is_external`].
    pub fn is_external(&self) -> bool {
        self.offer.is_external
    }

    /// All that follows the colon.
    pub fn argument(&self) -> &str {
        self.text.split_once(':').map_or("", |(_, argument)| argument)
    }

    pub fn options(&self) -> &Spec {
        &self.options
    }

    /// Gives an option a value that need not be fit for the text of a name, such as a path with a
    /// comma. It does nothing if the agent has no such option. Limits are fields.
    pub fn set(&mut self, option: &str, value: &str) {
        if self.agent().takes(option) {
            self.options.set(option, value);
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The name or file of its evaluator in the game of `definition`.
    pub fn eval<G: Game>(&self, definition: &Definition<G>) -> &str {
        let is_auto = self.agent().is_bundled && self.name() == super::DEFAULT;
        let usual = if is_auto { definition.strongest_evaluator() } else { "tuned" };
        self.options.text("eval").unwrap_or(usual)
    }

    /// The files among its options, which decide how it plays.
    pub fn files(&self) -> Vec<&Path> {
        let own = self.agent().own_options.iter().filter_map(|it| self.options.text(it.name));
        own.chain(self.options.text("eval")).map(Path::new).filter(|path| path.is_file()).collect()
    }

    /// Its name with the options and limits that it has now.
    pub fn with_limits_written(&self) -> String {
        let value = |option: &str| match option {
            "depth" => self.depth.map(|depth| depth.to_string()),
            "nodes" => self.nodes.map(|nodes| nodes.to_string()),
            "time" => self.time.map(|time| format!("{}us", time.as_micros())),
            _ => self.options.text(option).map(str::to_owned),
        };
        let options = self.agent().options().into_iter();
        let options: Vec<_> =
            options.filter_map(|it| Some(format!("{it}={}", value(it)?))).collect();
        format!("{}:{}", self.name(), options.join(",")).trim_end_matches(':').to_owned()
    }

    pub fn has_limit(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.time.is_some()
    }

    /// The same agent, which also stops after `time`.
    pub fn within(&self, time: Duration) -> Self {
        let mut timed =
            Self { time: Some(self.time.map_or(time, |own| own.min(time))), ..self.clone() };
        // A depth alone means that depth on every line, with or without a referee's clock.
        let is_depth_alone = self.depth.is_some() && self.nodes.is_none() && self.time.is_none();
        if is_depth_alone && self.options.text("selective").is_none() {
            timed.set("selective", "off");
        }
        timed
    }

    /// The limits that were given.
    pub(super) fn limits(&self) -> Limits {
        let mut limits = Limits::none();
        (limits.depth, limits.nodes, limits.time) = (self.depth, self.nodes, self.time);
        limits
    }

    /// Limits that answer within about a second, where a node is `known` to take this many times as
    /// long as usual.
    pub(super) fn default_limits(
        &self,
        shape: &dyn Fn() -> TreeShape,
        (known, pace): (f64, Pace),
    ) -> Limits {
        let (limits, slowness) = (Limits::none(), pace.slowness(known));
        let simulations = 1e6 / known.max(10.0);
        match self.agent().effort {
            Effort::FullWidth => limits.depth(shape().depth_within(5e6 / slowness)),
            Effort::Pruning => {
                limits.depth(shape().depth_within(1e8 / (slowness * slowness.sqrt())))
            }
            Effort::Deepening if slowness == known => limits.nodes((5e6 / known) as u64),
            Effort::Sampling if !pace.is_too_slow_for(simulations) => {
                limits.nodes(simulations as u64)
            }
            Effort::Deepening | Effort::Sampling => limits.time(Duration::from_secs(1)),
            _ => limits,
        }
    }
}

/// The common options that go into a searcher, and not into its limits.
pub(super) struct Tuning {
    pub threads: usize,
    pub hash: Option<usize>,
    pub random_ties: bool,
}

impl Tuning {
    pub fn read(options: &Spec) -> Result<Self, InputError> {
        Ok(Self {
            threads: options.number("threads", 1..=MAX_THREADS)?.unwrap_or(1),
            hash: options.number("hash", 1..=MAX_HASH_MB)?,
            random_ties: options.choice("ties", &["first", "random"])? == Some("random"),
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
