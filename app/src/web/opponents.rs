//! The agents that a request may ask for.
//!
//! No text of a request ever becomes part of an agent's spec: names are looked up in lists, limits
//! are numbers, and files come from the command line alone.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};
use plywise::{InputError, Random};
use serde::{Deserialize, Serialize};

use super::{Files, limits};
use crate::AnyGame;
use crate::agent::{AgentSpec, Kind};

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
        Self { name: "engine".to_owned(), depth: None, nodes: None, time_ms: None, eval: None }
    }
}

/// An agent that the page may seat, and the fields of a [`Choice`] that it takes.
#[derive(Clone, Copy, Serialize)]
pub struct Offer {
    name: &'static str,
    fields: &'static [&'static str],
}

/// The network of `--net`, as an agent and as an evaluator.
const NET: &str = "net";
const SEARCH: &[&str] = &["depth", "nodes", "time_ms", "eval"];

const OFFERS: &[Offer] = &[
    Offer { name: "engine", fields: SEARCH },
    Offer { name: "minimax", fields: SEARCH },
    Offer { name: "memo", fields: SEARCH },
    Offer { name: "alphabeta", fields: SEARCH },
    Offer { name: "table", fields: SEARCH },
    Offer { name: "deepening", fields: SEARCH },
    Offer { name: "mcts", fields: &["nodes", "time_ms", "eval"] },
    Offer { name: "perfect", fields: &["time_ms"] },
    Offer { name: NET, fields: &[] },
    Offer { name: "random", fields: &[] },
];

/// Who can play one game.
pub struct Roster<'a> {
    pub agents: Vec<Offer>,
    pub evaluators: Vec<&'static str>,
    network: Option<&'a Path>,
}

/// Makes agents from checked fields.
pub struct Opponents {
    files: Files,
    seed: u64,
    seeded: AtomicU64,
}

impl Opponents {
    pub fn new(files: Files, seed: u64) -> Self {
        Self { files, seed, seeded: AtomicU64::new(0) }
    }

    pub fn roster(&self, game: &AnyGame) -> Roster<'_> {
        let network = self.files.network(game);
        let agents = OFFERS.iter().filter(|offer| offer.name != NET || network.is_some());
        let evaluators = game.evaluator_names().into_iter().chain(network.map(|_| NET));
        Roster { agents: agents.copied().collect(), evaluators: evaluators.collect(), network }
    }

    /// Another seed each time, so that games vary.
    pub fn next_seed(&self) -> u64 {
        Random::stream(self.seed, self.seeded.fetch_add(1, Ordering::Relaxed)).bits()
    }

    /// The agent of `choice`, on one thread and within the limits of the server.
    pub fn spec(&self, game: &AnyGame, choice: &Choice) -> Result<AgentSpec> {
        let Roster { agents, evaluators, network } = self.roster(game);
        let name = listed("agent", &choice.name, agents.iter().map(|it| it.name).collect())?;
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
        let mut spec: AgentSpec = text.trim_end_matches(':').parse()?;
        spec.hash = Some(limits::HASH_MB);
        spec.file = network.map(Path::to_owned);
        if let (Some(NET), Some(path)) = (eval, network) {
            spec.eval = path.display().to_string();
        }
        // An agent that is held to a depth or a node count is meant to be that weak.
        let is_held_back = choice.depth.is_some() || choice.nodes.is_some();
        if matches!(spec.kind, Kind::Engine | Kind::Perfect) && !is_held_back {
            spec.endgames = self.files.endgames(game);
        }
        Ok(spec)
    }
}

/// The server's own copy of `name`, which must be among the `known` names of a `kind` of thing.
fn listed(kind: &str, name: &str, known: Vec<&'static str>) -> Result<&'static str, InputError> {
    let found = known.iter().copied().find(|other| *other == name);
    found.ok_or_else(|| InputError::unknown(kind, name, known))
}
