//! Which null-window search to run next.
//!
//! Each tests whether the position is worth at least some beta. With beta at a win in n plies, the
//! search looks no deeper than n. So it is cheap for small n, and it ends even where positions
//! repeat. With beta just above a draw, it may have to look to the end of the game.

use super::SolveError;
use super::bounds::Bounds;
use crate::MAX_DEPTH;
use crate::game::Worth;

/// Quick wins are looked for first, within these plies, for at most so many nodes.
const QUICK_WIN_PLIES: [u32; 2] = [6, 14];
const QUICK_WIN_NODES: u64 = 1 << 20;
/// Where positions repeat, wins are looked for ever deeper, for at most so many nodes.
const CYCLIC_NODES: u64 = 20_000_000;

/// Is the position worth at least `beta`? The test is given up when the total node count reaches
/// `until_nodes`.
pub(super) struct NullWindowProbe {
    pub beta: Worth,
    pub until_nodes: u64,
}

/// How far the work on a position has come.
pub(super) struct ProofState {
    pub bounds: Bounds,
    pub nodes: u64,
    pub has_cycle: bool,
    pub is_weak: bool,
}

impl ProofState {
    /// The next probe, or `None` if the position is solved.
    pub fn next_probe(&self) -> Result<Option<NullWindowProbe>, SolveError> {
        let Bounds { lower, upper } = self.bounds;
        let probe = |beta, until_nodes| Ok(Some(NullWindowProbe { beta, until_nodes }));
        if lower >= upper || self.is_weak && self.bounds.verdict().is_some() {
            return Ok(None);
        }
        if lower.is_win() || upper.is_loss() {
            return probe(self.narrowing_beta(), u64::MAX);
        }
        if self.has_cycle {
            let plies = self.plies_without_a_win();
            return match self.quick_win_beta(plies + 2) {
                Some(beta) if self.nodes < CYCLIC_NODES && plies < MAX_DEPTH => {
                    probe(beta, CYCLIC_NODES)
                }
                _ => Err(SolveError::Cycle { plies: plies.min(MAX_DEPTH) }),
            };
        }
        match QUICK_WIN_PLIES.into_iter().find_map(|plies| self.quick_win_beta(plies)) {
            Some(beta) if self.nodes < QUICK_WIN_NODES => probe(beta, QUICK_WIN_NODES),
            _ => probe(self.narrowing_beta(), u64::MAX),
        }
    }

    /// The beta that tells whether one side wins within `plies`, unless that is known for both.
    fn quick_win_beta(&self, plies: u32) -> Option<Worth> {
        let betas = [Worth::win_in(plies), Worth::loss_in(plies).next()];
        betas.into_iter().find(|&beta| self.bounds.cutoff(beta).is_none())
    }

    fn plies_without_a_win(&self) -> u32 {
        let soonest = [self.bounds.lower, self.bounds.upper].into_iter().filter_map(Worth::plies);
        soonest.min().map_or(u32::MAX - 2, |plies| plies - 1)
    }

    /// Asks for the sign of the worth first, and then narrows the distances or payoffs that remain.
    /// The first win that is proved is seldom much slower than the quickest, so beta moves in small
    /// steps from there, and not by halving.
    fn narrowing_beta(&self) -> Worth {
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
