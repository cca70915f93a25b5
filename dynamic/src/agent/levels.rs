//! The levels of difficulty, fitted to one game.

use std::time::Duration;

use plywise::agent::{Agent, Effort, Level};
use plywise::{Definition, Game, Limits};

use super::{Pace, TreeShape};

/// The lower levels are depths or counts, unless those would take longer than the level above them.
pub struct Levels {
    shape: TreeShape,
    pace: Pace,
    has_evaluator: bool,
}

impl Levels {
    pub fn of<G: Game>(definition: &Definition<G>) -> Self {
        Self {
            shape: TreeShape::roughly(&definition.start(), Level::Medium.limits().max_depth()),
            pace: Pace::of(definition, definition.strongest_evaluator()),
            has_evaluator: definition.has_evaluator(),
        }
    }

    /// The limit of `agent` at `level`.
    pub fn limits(&self, agent: &Agent, level: Level) -> Limits {
        let (counts, hard) = (level.limits(), Level::Hard.limits().time.unwrap_or_default());
        let usual = if agent.has_depth() { counts } else { level.sampling_limits() };
        let share = match level {
            Level::Easy => 4,
            Level::Medium => 2,
            _ => return usual,
        };
        let is_slow = self.time(agent, level) > hard && agent.takes("time");
        if is_slow { Limits::none().time(hard / share) } else { usual }
    }

    /// About how long the usual limit would take.
    fn time(&self, agent: &Agent, level: Level) -> Duration {
        let tree = self.shape.nodes_within(level.limits().max_depth());
        let nodes = |exponent: f64| tree.powf(exponent) * self.pace.node;
        let playouts = level.sampling_limits().nodes.unwrap_or(0) as f64 * self.pace.playout;
        let seconds = match agent.effort {
            Effort::FullWidth => nodes(1.0),
            Effort::Pruning => nodes(0.75),
            Effort::Deepening if self.has_evaluator => nodes(0.6),
            // This is where `auto` samples too.
            Effort::Deepening => nodes(0.6) + playouts,
            _ => playouts,
        };
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }
}
