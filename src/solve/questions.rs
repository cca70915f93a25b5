//! Which question to ask next.
//!
//! "Is it a win within n plies?" looks no deeper than n. So it is cheap for small n, and it has an
//! answer even where positions repeat. "Is it a win at all?" may have to look to the end.

use super::SolveError;
use super::bounds::Bounds;
use crate::MAX_DEPTH;
use crate::game::Worth;

/// Quick wins are looked for first, within these plies, for at most so many nodes.
const SCOUTING_PLIES: [u32; 2] = [6, 14];
const SCOUTING_NODES: u64 = 1 << 20;
/// Where positions repeat, wins are looked for ever deeper, for at most so many nodes.
const CYCLIC_NODES: u64 = 20_000_000;

/// Is the position worth at least `goal`? Worth asking until the node count is `until_nodes`.
pub(super) struct Question {
    pub goal: Worth,
    pub until_nodes: u64,
}

/// How far the work on a position has come.
pub(super) struct Standing {
    pub bounds: Bounds,
    pub nodes: u64,
    pub has_cycle: bool,
    pub is_weak: bool,
}

impl Standing {
    /// The next question, or `None` if the position is solved.
    pub fn next_question(&self) -> Result<Option<Question>, SolveError> {
        let Bounds { lower, upper } = self.bounds;
        let ask = |goal, until_nodes| Ok(Some(Question { goal, until_nodes }));
        if lower >= upper || self.is_weak && self.bounds.verdict().is_some() {
            return Ok(None);
        }
        if lower.is_win() || upper.is_loss() {
            return ask(self.decisive_goal(), u64::MAX);
        }
        if self.has_cycle {
            let plies = self.plies_without_a_win();
            return match self.quick_goal(plies + 2) {
                Some(goal) if self.nodes < CYCLIC_NODES && plies < MAX_DEPTH => {
                    ask(goal, CYCLIC_NODES)
                }
                _ => Err(SolveError::Cycle { plies: plies.min(MAX_DEPTH) }),
            };
        }
        match SCOUTING_PLIES.into_iter().find_map(|plies| self.quick_goal(plies)) {
            Some(goal) if self.nodes < SCOUTING_NODES => ask(goal, SCOUTING_NODES),
            _ => ask(self.decisive_goal(), u64::MAX),
        }
    }

    /// The goal that tells whether one side wins within `plies`, unless that is known for both.
    fn quick_goal(&self, plies: u32) -> Option<Worth> {
        let goals = [Worth::win_in(plies), Worth::loss_in(plies).next()];
        goals.into_iter().find(|&goal| self.bounds.answer(goal).is_none())
    }

    fn plies_without_a_win(&self) -> u32 {
        let soonest = [self.bounds.lower, self.bounds.upper].into_iter().filter_map(Worth::plies);
        soonest.min().map_or(u32::MAX - 2, |plies| plies - 1)
    }

    /// Asks for the sign of the worth first, and then narrows the distances or payoffs that remain.
    /// The first win that is proved is seldom much slower than the best, so steps begin there.
    fn decisive_goal(&self) -> Worth {
        let Bounds { lower, upper } = self.bounds;
        let step = || ((upper.0 - lower.0) / 6).max(1);
        match self.bounds.verdict() {
            None if upper > Worth::DRAW => Worth::DRAW.next(),
            None => Worth::DRAW,
            Some(_) if lower.is_win() => Worth(lower.0 + step()),
            Some(_) if upper.is_loss() => Worth(upper.0 - step()).next(),
            Some(_) => Worth(lower.0.midpoint(upper.0)).max(lower.next()),
        }
    }
}
