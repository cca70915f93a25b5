//! Selective search: late move reductions, an extension for forced moves, and ProbCut.
//!
//! No move is ever skipped, and a node that is cut short returns a heuristic score. So a win that
//! the search reports is real; only a quicker one may be missed.

use super::score::{DependsOn, NodeScore, is_win};
use super::worker::{NodeParams, Worker};
use crate::eval::MAX_VALUE;
use crate::limits::Stopped;
use crate::{Evaluator, Game};

/// ProbCut's margin in percent of the evaluator's scale: this much, and that much more for each
/// ply.
const PROBCUT_MARGIN: [i64; 2] = [40, 15];

/// How much deeper or shallower than usual to search one move.
#[derive(Clone, Copy, Default)]
pub struct DepthChange {
    pub extension: i32,
    /// For a first try only: a move that does well is searched again in full.
    pub reduction: i32,
}

impl DepthChange {
    /// The change for the move at `index` of a node's `count`.
    #[inline(always)]
    pub fn new(selective: bool, node: NodeParams, index: usize, count: usize) -> Self {
        if !selective {
            return Self::default();
        }
        let is_late = node.depth >= 3 && index >= 2;
        let is_pv_node = node.alpha + 1 < node.beta;
        let reduction = || {
            let wanted = 1 + (node.depth.ilog2() * index.ilog2()) as i32 / 3;
            (wanted - i32::from(is_pv_node)).min(node.depth - 2)
        };
        Self {
            // A forced move costs no branching.
            extension: i32::from(count == 1 && node.ply > 0),
            reduction: if is_late { reduction() } else { 0 },
        }
    }
}

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// ProbCut: if a much shallower search beats beta by a margin, the full one would very likely
    /// beat beta too. Margins need an evaluator that states its [scale](Evaluator::scale).
    #[inline(always)]
    pub fn probcut(
        &mut self,
        position: &G::Position,
        node: NodeParams,
    ) -> Result<Option<NodeScore>, Stopped> {
        let is_pv_node = node.alpha + 1 < node.beta;
        if !self.techniques.selective || self.shared.scale <= 0 || is_pv_node {
            return Ok(None);
        }
        let percent = PROBCUT_MARGIN[0] + PROBCUT_MARGIN[1] * i64::from(node.depth);
        let margin = i64::from(self.shared.scale) * percent / 100;
        // Where a win or a loss is at stake, a margin has no meaning.
        if i64::from(node.beta).abs() + margin >= i64::from(MAX_VALUE / 2) {
            return Ok(None);
        }
        let (margin, depth) = (margin as i32, node.depth * 2 / 5);
        let beta = node.beta + margin;
        let shallow = NodeParams { depth, alpha: beta - 1, beta, ..node };
        let found = match depth {
            0 if self.techniques.quiescence => self.quiesce(position, shallow)?,
            0 => self.evaluate(position),
            _ => self.search(position, shallow)?,
        };
        if found.value < beta {
            return Ok(None);
        }
        let value = if is_win(found.value) { found.value } else { found.value - margin };
        Ok(Some(NodeScore { value, depends_on: found.depends_on.and(DependsOn::HEURISTIC) }))
    }
}
