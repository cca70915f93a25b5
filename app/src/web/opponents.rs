//! The agents that a request may ask for.
//!
//! No text of a request ever becomes part of an agent's spec: names are looked up in lists, limits
//! are numbers, and files come from the command line alone.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};
use plywise::{InputError, Random};
use serde::{Deserialize, Serialize};

use super::limits;
use crate::AnyGame;
use crate::agent::AgentSpec;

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
    Offer { name: "random", fields: &[] },
];

/// Makes agents from checked fields.
pub struct Opponents {
    seed: u64,
    seeded: AtomicU64,
}

impl Opponents {
    pub fn new(seed: u64) -> Self {
        Self { seed, seeded: AtomicU64::new(0) }
    }

    pub fn offered(&self, _game: &AnyGame) -> Vec<Offer> {
        OFFERS.to_vec()
    }

    pub fn evaluators(&self, game: &AnyGame) -> Vec<&'static str> {
        game.evaluator_names()
    }

    /// Another seed each time, so that games vary.
    pub fn next_seed(&self) -> u64 {
        Random::stream(self.seed, self.seeded.fetch_add(1, Ordering::Relaxed)).bits()
    }

    /// The agent of `choice`, on one thread and within the limits of the server.
    pub fn spec(&self, game: &AnyGame, choice: &Choice) -> Result<AgentSpec> {
        let offers = self.offered(game);
        let Some(offer) = offers.iter().find(|offer| offer.name == choice.name) else {
            let names = offers.iter().map(|offer| offer.name);
            return Err(InputError::unknown("agent", &choice.name, names).into());
        };
        let most = limits::SEARCH_TIME.as_millis() as u64;
        if let Some(time) = choice.time_ms {
            ensure!((1..=most).contains(&time), "time_ms cannot be {time}; expected 1 to {most}");
        }
        let evaluator = choice.eval.as_deref().map(|name| self.evaluator(game, name));
        let options = [
            choice.depth.map(|depth| format!("depth={depth}")),
            choice.nodes.map(|nodes| format!("nodes={nodes}")),
            choice.time_ms.map(|time| format!("time={time}ms")),
            evaluator.transpose()?.map(|name| format!("eval={name}")),
        ];
        let options: Vec<String> = options.into_iter().flatten().collect();
        let mut spec: AgentSpec = format!("{}:{}", offer.name, options.join(",")).parse()?;
        spec.hash = Some(limits::HASH_MB);
        Ok(spec)
    }

    fn evaluator(&self, game: &AnyGame, name: &str) -> Result<&'static str, InputError> {
        let known = self.evaluators(game);
        let found = known.iter().copied().find(|other| *other == name);
        found.ok_or_else(|| InputError::unknown("evaluator", name, known))
    }
}
