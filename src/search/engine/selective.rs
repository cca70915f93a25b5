//! Spending depth where it is likely to matter. No move is ever skipped, so a win that the search
//! reports is real; only a quicker one may be missed.

use super::worker::Task;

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
