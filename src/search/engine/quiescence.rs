//! Playing out noisy moves past the horizon, so that no exchange is judged half way.

use super::points::{INFINITY, Judgement, is_win};
use super::worker::{Judged, Task, Worker};
use crate::game::Noise;
use crate::hardware::accelerated;
use crate::{Evaluator, Game, MoveList};

/// Bounds the work in games whose noisy moves run on for long.
const DEEPEST: i32 = -24;

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// What an unfinished position is worth once it is quiet. Most are quiet already, so that case
    /// is inlined.
    #[inline(always)]
    pub fn quiesce(&mut self, position: &G::Position, task: Task) -> Judged {
        if let Some(settled) = self.settled_at_once(position, task) {
            return Ok(settled);
        }
        let mut moves = MoveList::new();
        let noise = self.game.noisy_moves(position, &mut moves);
        let mut standing = Judgement::fact(-INFINITY);
        if noise == Noise::Optional || moves.is_empty() || task.depth <= DEEPEST {
            standing = self.evaluate(position);
            if moves.is_empty() || standing.points >= task.beta || task.depth <= DEEPEST {
                return Ok(standing);
            }
        }
        accelerated(
            #[inline(always)]
            || self.search_noisy(position, &moves, standing, task),
        )
    }

    #[inline(always)]
    fn search_noisy(
        &mut self,
        position: &G::Position,
        moves: &[G::Move],
        mut judgement: Judgement,
        task: Task,
    ) -> Judged {
        for &mv in moves {
            let alpha = task.alpha.max(judgement.points);
            let below = Task { ply: task.ply + 1, depth: task.depth - 1, alpha, beta: task.beta };
            if judgement.include(self.try_move(position, mv, below)?, task.beta) {
                break;
            }
        }
        // A move that was left out as losing might be saved by a draw rule.
        let game = self.game;
        if is_win(-judgement.points)
            && game.draw_rules().any()
            && game.count_moves(position) > moves.len()
        {
            return Ok(Judgement::guess(-crate::eval::MAX_VALUE));
        }
        Ok(judgement)
    }
}
