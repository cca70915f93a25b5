//! Rows about an agent.

use serde::Serialize;

use crate::agent_check;
use crate::game::AnyGame;

/// Where an agent was compared with minimax, and the smallest case in which it differs.
#[derive(Serialize)]
pub struct AgentCheck {
    pub passed: bool,
    /// With the limit that shows the fault.
    pub agent: String,
    /// Where the fault was found, or else the game that was asked for.
    pub game: String,
    pub positions: usize,
    pub trees: usize,
    pub message: Option<String>,
    pub moves: Option<Vec<String>>,
    pub position: Option<String>,
}

impl AgentCheck {
    pub fn of(check: &agent_check::AgentCheck, game: &AnyGame, agent: &str) -> Self {
        let fault = check.fault.as_ref();
        Self {
            passed: fault.is_none(),
            agent: fault.map_or(agent.trim(), |it| &it.agent).to_owned(),
            game: fault.map_or(game, |it| &it.game).name().to_owned(),
            positions: check.positions,
            trees: check.trees.unwrap_or_default(),
            message: fault.map(|it| it.message.clone()),
            moves: fault.map(|it| it.game.history()),
            position: fault.map(|it| it.game.position()),
        }
    }
}
