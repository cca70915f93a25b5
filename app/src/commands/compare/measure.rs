use anyhow::Result;
use plywise::{Report, Stop};
use plywise_dynamic::agent::AgentSpec;
use plywise_dynamic::{AnyGame, figures};
use serde_json::{Value, json};

/// One agent's search of one game to one depth.
pub struct Measurement {
    pub game: String,
    pub agent: String,
    pub depth: u32,
    pub report: Report<String>,
}

/// Searches with a new agent, so from empty tables.
pub fn measure(game: &AnyGame, agent: &AgentSpec, depth: u32, seed: u64) -> Result<Measurement> {
    let mut at_depth = agent.clone();
    at_depth.depth = Some(depth);
    let report = game.agent(&at_depth, seed)?.analyse(game, &Stop::new(), &mut |_| {})?;
    Ok(Measurement { game: game.name().to_owned(), agent: agent.to_string(), depth, report })
}

impl Measurement {
    pub fn branching(&self) -> f64 {
        effective_branching(self.report.nodes, self.depth)
    }

    pub fn to_json(&self) -> Value {
        json!({
            "game": self.game,
            "agent": self.agent,
            "depth": self.depth,
            "score": figures::json_number(self.report.score.to_number()),
            "move": self.report.best_move(),
            "nodes": self.report.nodes,
            "leaves": self.report.leaves,
            "seconds": self.report.elapsed.as_secs_f64(),
            "branching": self.branching(),
        })
    }
}

/// The `b` for which a uniform tree of this depth has as many nodes: 1 + b + ... + b^depth.
fn effective_branching(nodes: u64, depth: u32) -> f64 {
    let size = |b: f64| (0..depth).fold(1.0, |below, _| 1.0 + b * below);
    let (mut low, mut high) = (0.0, nodes as f64);
    while high - low > 1e-6 * (1.0 + low) {
        let middle = (low + high) / 2.0;
        *(if size(middle) < nodes as f64 { &mut low } else { &mut high }) = middle;
    }
    (high * 1e3).round() / 1e3
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_uniform_tree_has_its_own_branching_factor() {
        assert_eq!(super::effective_branching(1 + 7 + 49 + 343, 3), 7.0);
    }
}
