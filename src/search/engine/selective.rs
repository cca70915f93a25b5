//! Spending depth where it is likely to matter.
//!
//! No move is ever skipped, and a node that is cut short returns a guess. So a win that the search
//! reports is real; only a quicker one may be missed.

use super::points::{Basis, Judgement, is_win};
use super::worker::{Task, Worker};
use crate::eval::MAX_VALUE;
use crate::limits::Stopped;
use crate::{Evaluator, Game};

/// ProbCut's margin in percent of the evaluator's scale: this much, and that much more for each ply.
const MARGIN: [i64; 2] = [40, 15];

/// How much deeper or shallower than usual to search one move.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    pub extension: i32,
    /// For a first try only: a move that does well is searched again in full.
    pub reduction: i32,
}

impl Plan {
    /// The plan for the move at `index` of a node's `count`.
    #[inline(always)]
    pub fn new(selective: bool, node: Task, index: usize, count: usize) -> Self {
        if !selective {
            return Self::default();
        }
        let is_late = node.depth >= 3 && index >= 2;
        let on_best_line = node.alpha + 1 < node.beta;
        let reduction = || {
            let wanted = 1 + (node.depth.ilog2() * index.ilog2()) as i32 / 3;
            (wanted - i32::from(on_best_line)).min(node.depth - 2)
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
    pub fn likely_cutoff(
        &mut self,
        position: &G::Position,
        task: Task,
    ) -> Result<Option<Judgement>, Stopped> {
        let on_best_line = task.alpha + 1 < task.beta;
        if !self.techniques.selective || self.shared.scale <= 0 || on_best_line {
            return Ok(None);
        }
        let percent = MARGIN[0] + MARGIN[1] * i64::from(task.depth);
        let margin = i64::from(self.shared.scale) * percent / 100;
        // Where a win or a loss is at stake, no margin says anything.
        if i64::from(task.beta).abs() + margin >= i64::from(MAX_VALUE / 2) {
            return Ok(None);
        }
        let (margin, depth) = (margin as i32, task.depth * 2 / 5);
        let beta = task.beta + margin;
        let shallow = Task { depth, alpha: beta - 1, beta, ..task };
        let found = match depth {
            0 if self.techniques.quiescence => self.quiesce(position, shallow)?,
            0 => self.evaluate(position),
            _ => self.search(position, shallow)?,
        };
        if found.points < beta {
            return Ok(None);
        }
        let points = if is_win(found.points) { found.points } else { found.points - margin };
        Ok(Some(Judgement { points, basis: found.basis.and(Basis::GUESS) }))
    }
}
