use std::time::Duration;

use anyhow::Result;

use crate::agent::AgentSpec;
use crate::game::{AnyAgent, AnyGame};

type Factory<'a> = dyn Fn(u64) -> Result<Box<dyn AnyAgent>> + Send + Sync + 'a;

/// A named player, whose agent is made afresh for each game.
pub struct Entrant<'a> {
    /// What records and tables call it.
    pub name: String,
    make: Box<Factory<'a>>,
}

impl<'a> Entrant<'a> {
    /// `make` is given a seed for the game, on the thread that plays it.
    pub fn new(
        name: &str,
        make: impl Fn(u64) -> Result<Box<dyn AnyAgent>> + Send + Sync + 'a,
    ) -> Self {
        Self { name: name.replace(char::is_control, "\u{fffd}"), make: Box::new(make) }
    }

    /// The agent that `spec` describes, under the referee's `time` for a move. A built-in agent
    /// stops itself in time, and so never forfeits.
    pub fn from_spec(game: &AnyGame, spec: &AgentSpec, time: Option<Duration>) -> Result<Self> {
        let name = spec.to_string();
        let share = if spec.is_external() { 1.0 } else { 0.95 };
        let mut spec = time.map_or(spec.clone(), |time| spec.within(time.mul_f64(share)));
        spec.is_refereed = true;
        // What cannot be made is refused before any game.
        game.agent(&spec, 0)?;
        let game = game.clone();
        Ok(Self::new(&name, move |seed| game.agent(&spec, seed)))
    }

    /// Its agent for one game.
    pub fn agent(&self, seed: u64) -> Result<Box<dyn AnyAgent>> {
        (self.make)(seed)
    }
}
