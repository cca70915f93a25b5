//! Selective search: late move reductions, an extension for forced moves, and ProbCut.
//!
//! No move is ever skipped, and a node that is cut short returns a heuristic score. So a win that
//! the search reports is real; only a quicker one may be missed.

use super::keys::TableKey;
use super::score::{DependsOn, NodeScore, is_win};
use super::worker::{NodeParams, SearchResult, Worker};
use crate::eval::MAX_VALUE;
use crate::hardware::accelerated;
use crate::limits::Stopped;
use crate::{Evaluator, Game, MoveList};

/// ProbCut's margin in percent of the evaluator's scale: this much, and that much more for each
/// ply.
const PROBCUT_MARGIN: [i64; 2] = [50, 15];
/// The depth of its shallow search, in percent.
const PROBCUT_DEPTH: i32 = 25;

/// A late move loses a ply for each such percentage of the scale by which its evaluation falls
/// short of alpha, up to so many plies.
const SHORTFALL_STEP: i64 = 25;
const MOST_SHORTFALL_PLIES: i64 = 3;

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// Whether evaluations steer the search. Margins need an evaluator that states its
    /// [scale](Evaluator::scale).
    #[inline(always)]
    pub fn uses_margins(&self) -> bool {
        self.techniques.selective && self.shared.scale > 0
    }

    /// Whether the node's move at `index` may be reduced.
    #[inline(always)]
    pub fn is_late(&self, node: NodeParams, index: usize) -> bool {
        let first_late = if self.uses_margins() { 1 } else { 2 };
        self.techniques.selective && node.depth > 2 && index >= first_late
    }

    /// How much less deeply to search the late move at `index`, which leads to `child` and must
    /// beat `alpha`. That is for a first try only: a move that does well is searched again in full.
    #[inline(never)]
    pub fn reduction(
        &self,
        (position, child): (&G::Position, &G::Position),
        node: NodeParams,
        index: usize,
        alpha: i32,
    ) -> i32 {
        let by_order = (node.depth.ilog2() * index.ilog2()) as i32 / 3 + i32::from(!node.is_pv());
        let mut plies = by_order.min(node.depth - 2);
        if self.uses_margins() {
            let sign = if self.game.to_move(child) == self.game.to_move(position) { 1 } else { -1 };
            plies += match self.quiet_value(child).map(|it| i64::from(alpha) - sign * it) {
                Some(shortfall @ 0..) => {
                    let steps = 100 * shortfall / (SHORTFALL_STEP * i64::from(self.shared.scale));
                    steps.min(MOST_SHORTFALL_PLIES) as i32
                }
                // The move looks good, or begins a fight.
                _ => -1,
            };
        }
        plies.clamp(0, node.depth - 2)
    }

    /// The evaluation of a position that is unfinished and has no noisy move. No line ends here, so
    /// it does not count as a leaf.
    #[inline(never)]
    fn quiet_value(&self, position: &G::Position) -> Option<i64> {
        accelerated(
            #[inline(always)]
            || {
                if self.game.outcome(position).is_some() {
                    return None;
                }
                let mut noisy = MoveList::new();
                self.game.noisy_moves(position, &mut noisy);
                noisy.is_empty().then(|| self.shared.evaluator.evaluate(self.game, position).into())
            },
        )
    }

    /// Whether a node with `count` moves is searched a ply deeper. A forced move costs no branching.
    #[inline(always)]
    pub fn extends(&self, node: NodeParams, count: usize) -> bool {
        count == 1 && self.techniques.selective && node.ply > 0
    }

    /// Searches a forced move at the horizon.
    #[inline(never)]
    pub fn search_extended(
        &mut self,
        position: &G::Position,
        mv: G::Move,
        node: NodeParams,
    ) -> SearchResult {
        self.search_child::<false>((position, mv), (&self.game.play(position, mv), 0), node)
    }

    /// ProbCut: if a much shallower search beats beta by a margin, the full one would very likely
    /// beat beta too.
    #[inline(always)]
    pub fn probcut(
        &mut self,
        position: &G::Position,
        key: Option<TableKey>,
        node: NodeParams,
    ) -> Result<Option<NodeScore>, Stopped> {
        if !self.uses_margins() || node.is_pv() {
            return Ok(None);
        }
        let percent = PROBCUT_MARGIN[0] + PROBCUT_MARGIN[1] * i64::from(node.depth);
        let margin = i64::from(self.shared.scale) * percent / 100;
        // Where a win or a loss is at stake, a margin has no meaning.
        if i64::from(node.beta).abs() + margin >= i64::from(MAX_VALUE / 2) {
            return Ok(None);
        }
        let (margin, depth) = (margin as i32, node.depth * PROBCUT_DEPTH / 100);
        // A position that looks worse than beta seldom beats it by a margin.
        if depth > 0 && self.quiet_value(position).is_some_and(|it| it < node.beta.into()) {
            return Ok(None);
        }
        let beta = node.beta + margin;
        let shallow = NodeParams { depth, alpha: beta - 1, beta, ..node };
        let found = match depth {
            0 if self.techniques.quiescence => self.quiesce(position, shallow)?,
            0 => self.evaluate(position),
            _ => self.search(position, key, shallow)?,
        };
        if found.value < beta {
            return Ok(None);
        }
        let value = if is_win(found.value) { found.value } else { found.value - margin };
        Ok(Some(NodeScore { value, depends_on: found.depends_on.and(DependsOn::HEURISTIC) }))
    }
}
