use anyhow::{Result, bail};
use plywise::teach::trace::{Cap, Trace};
use plywise::{Game, InputError, Stop};

use super::Typed;
use crate::agent::{AgentSpec, Kind};
use crate::explain::Explanation;

/// Watching a search.
pub trait Tracing: super::rules::Rules {
    /// What the agent of `spec` does in the current position.
    fn trace(&self, spec: &AgentSpec, seed: u64, cap: Cap, stop: &Stop) -> Result<Trace>;

    /// The same, ready to be drawn.
    fn explain(&self, spec: &AgentSpec, seed: u64, cap: Cap, stop: &Stop) -> Result<Explanation> {
        let trace = self.trace(spec, seed, cap, stop)?;
        let players =
            [trace.max, trace.max.opponent()].map(|player| self.player_name(player).to_owned());
        Ok(Explanation { title: format!("{}: {spec}", self.title()), players, trace })
    }
}

impl<G: Game> Tracing for Typed<G> {
    fn trace(&self, spec: &AgentSpec, seed: u64, cap: Cap, stop: &Stop) -> Result<Trace> {
        let (definition, state) = (&self.definition, &self.state);
        let limits = self.limits(spec).stop(stop.clone());
        Ok(match spec.kind {
            Kind::Textbook(algorithm) => {
                let mut search = self.textbook(algorithm, spec, seed)?;
                Trace::record(definition, state, &mut search, &limits, cap)?
            }
            Kind::Mcts => {
                Trace::record_mcts(definition, state, &mut self.mcts(spec, seed)?, &limits, cap)?
            }
            _ => bail!(
                "the search of {} cannot be drawn; expected minimax, memo, alphabeta, table, deepening or mcts",
                InputError::quote(&spec.to_string())
            ),
        })
    }
}
