//! The agents that a request may ask for.
//!
//! No text of a request ever becomes part of an agent's spec: names are looked up in lists, limits
//! are numbers, and files come from the command line alone.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};
use plywise::agent::{Agent, Effort, Level};
use plywise::{InputError, Random};
use plywise_dynamic::AnyGame;
use plywise_dynamic::agent::{self, AgentSpec, Levels};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::files::Files;
use crate::limits;

/// An agent as a request describes it.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choice {
    pub name: String,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time_ms: Option<u64>,
    pub eval: Option<String>,
}

impl Default for Choice {
    fn default() -> Self {
        Self {
            name: agent::DEFAULT.to_owned(),
            depth: None,
            nodes: None,
            time_ms: None,
            eval: None,
        }
    }
}

/// An agent that the page may seat.
#[derive(Serialize)]
pub struct Offer {
    name: String,
    title: String,
    /// The fields of a [`Choice`] that it takes.
    fields: Vec<&'static str>,
    /// Those fields at each level of difficulty, from the easiest.
    levels: Map<String, Value>,
    /// Whether "Show me why" can step through its search.
    explains: bool,
}

/// The network of `--net`, as an agent and as an evaluator.
const NET: &str = "net";
/// The agents that play by that network.
const WITH_NETWORK: [&str; 2] = [NET, "puct"];
/// The rule variants whose levels are remembered.
const KEPT_LEVELS: usize = 64;

impl Offer {
    fn new(agent: &Agent, levels: &Levels) -> Self {
        let is_limited = agent.effort != Effort::Unlimited;
        let fields = [
            ("depth", agent.takes("depth") && agent.has_depth()),
            ("nodes", agent.takes("nodes") && is_limited),
            ("time_ms", agent.takes("time")),
            ("eval", agent.takes("eval")),
        ];
        let fields: Vec<_> =
            fields.iter().filter(|(_, is_taken)| *is_taken).map(|it| it.0).collect();
        let level = |level: &Level| {
            let limits = levels.limits(agent, *level);
            let (field, value) = match (limits.depth, limits.nodes) {
                (Some(depth), _) => ("depth", depth.into()),
                (_, Some(nodes)) => ("nodes", nodes),
                _ => ("time_ms", limits.time?.as_millis() as u64),
            };
            fields.contains(&field).then(|| (level.name().to_owned(), json!({field: value})))
        };
        Self {
            name: agent.name.clone(),
            title: agent.title.clone(),
            levels: Level::ALL.iter().filter_map(level).collect(),
            fields,
            explains: matches!(agent.effort, Effort::FullWidth | Effort::Pruning)
                || matches!(&*agent.name, "uct" | "mcts" | "puct"),
        }
    }
}

/// Who can play one game.
pub struct Roster<'a> {
    pub agents: Vec<Offer>,
    pub evaluators: Vec<&'static str>,
    pub network: Option<&'a Path>,
}

/// Makes agents from checked fields.
pub struct Opponents {
    files: Files,
    seed: u64,
    seeded: AtomicU64,
    /// Those of the latest rule variants, by name.
    levels: Mutex<Vec<(String, Arc<Levels>)>>,
}

impl Opponents {
    pub fn new(files: Files, seed: u64) -> Self {
        Self { files, seed, seeded: AtomicU64::new(0), levels: Mutex::default() }
    }

    /// A game is timed once for its levels, so that they do not change with the server's load.
    fn levels(&self, game: &AnyGame) -> Arc<Levels> {
        // A static site has one user, and a download to keep small.
        if cfg!(target_family = "wasm") {
            return Arc::new(game.levels());
        }
        let lock = || self.levels.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, levels)) = lock().iter().find(|(name, _)| name == game.name()) {
            return levels.clone();
        }
        let (levels, mut known) = (Arc::new(game.levels()), lock());
        known.insert(0, (game.name().to_owned(), levels.clone()));
        known.truncate(KEPT_LEVELS);
        levels
    }

    pub fn roster(&self, game: &AnyGame) -> Roster<'_> {
        let network = self.files.network(game);
        let mut offers = game.offers();
        let takes_network = |name: &str| WITH_NETWORK.contains(&name);
        offers
            .retain(|it| !it.is_external && (!takes_network(&it.agent.name) || network.is_some()));
        if game.has_chance() {
            offers.retain(|it| takes_network(&it.agent.name) || can_play(game, &it.agent.name));
        }
        offers.sort_by_key(|it| it.agent.name != agent::DEFAULT);
        let levels = self.levels(game);
        let agents = offers.iter().map(|it| Offer::new(&it.agent, &levels)).collect();
        let evaluators = game.evaluator_names().into_iter().chain(network.map(|_| NET));
        Roster { agents, evaluators: evaluators.collect(), network }
    }

    /// Another seed each time, so that games vary.
    pub fn next_seed(&self) -> u64 {
        Random::stream(self.seed, self.seeded.fetch_add(1, Ordering::Relaxed)).bits()
    }

    /// The agent of `choice`, on one thread and within the limits of the server.
    pub fn spec(&self, game: &AnyGame, choice: &Choice) -> Result<AgentSpec> {
        let Roster { agents, evaluators, network } = self.roster(game);
        let name = listed("agent", &choice.name, agents.iter().map(|it| &*it.name).collect())?;
        let eval =
            choice.eval.as_deref().map(|it| listed("evaluator", it, evaluators)).transpose()?;
        let most = limits::SEARCH_TIME.as_millis() as u64;
        if let Some(time) = choice.time_ms {
            ensure!((1..=most).contains(&time), "time_ms cannot be {time}; expected 1 to {most}");
        }
        let options = [
            choice.depth.map(|depth| format!("depth={depth}")),
            choice.nodes.map(|nodes| format!("nodes={nodes}")),
            choice.time_ms.map(|time| format!("time={time}ms")),
            eval.map(|eval| format!("eval={eval}")),
        ];
        let options: Vec<String> = options.into_iter().flatten().collect();
        let text = format!("{name}:{}", options.join(","));
        let mut spec = game.resolve(text.trim_end_matches(':'))?;
        spec.set("hash", &limits::HASH_MB.to_string());
        if let Some(path) = network.map(Path::to_string_lossy) {
            if WITH_NETWORK.contains(&name) {
                spec.set("file", &path);
            }
            if eval == Some(NET) {
                spec.set("eval", &path);
            }
        }
        // An agent that is held to a depth or a node count is meant to be that weak.
        let is_held_back = choice.depth.is_some() || choice.nodes.is_some();
        if spec.agent().probes_endgames && !is_held_back {
            spec.endgames = self.files.endgames(game);
        }
        Ok(spec)
    }
}

/// Whether the agent can be made for `game`. Only a search itself knows if it can average.
fn can_play(game: &AnyGame, name: &str) -> bool {
    game.resolve(name).is_ok_and(|mut spec| {
        spec.set("hash", "1");
        game.agent(&spec, 0).is_ok()
    })
}

/// The server's own copy of `name`, which must be among the `known` names of a `kind` of thing.
fn listed<'a>(kind: &str, name: &str, known: Vec<&'a str>) -> Result<&'a str, InputError> {
    let found = known.iter().copied().find(|other| *other == name);
    found.ok_or_else(|| InputError::unknown(kind, name, known))
}
