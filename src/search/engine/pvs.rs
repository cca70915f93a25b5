//! Principal variation search: expect the first move to be best, and only test that the others
//! are not, with a window of width zero.

use super::ordering::{MoveCode, Picker};
use super::points::{INFINITY, Judgement, win_at};
use super::selective;
use super::worker::{Judged, Task, Worker};
use crate::game::portable_hash;
use crate::hardware::accelerated;
use crate::search::SearchError;
use crate::{Evaluator, Game, MoveList};

/// Shallower subtrees are cheaper to search twice than to mark as busy.
const MIN_SHARED_DEPTH: u32 = 4;

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// What an unfinished position is worth at a depth of 1 or more. As in alpha-beta, a score
    /// outside the window is only a bound.
    #[inline(always)]
    pub fn search(&mut self, position: &G::Position, task: Task) -> Judged {
        accelerated(
            #[inline(always)]
            move || self.search_node(position, task),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, position: &G::Position, task: Task) -> Judged {
        let game = self.game;
        let mut moves = MoveList::new();
        if task.ply == 0 {
            moves.extend_from_slice(&self.shared.root_moves);
            // Even unordered, half an iteration counts only if it began with the old best move.
            if let Some((best, _)) = self.root_best.filter(|_| !self.techniques.ordering) {
                moves.sort_by_key(|&mv| mv != best);
            }
        } else if let Some(settled) = self.settled_at_once(position, task) {
            return Ok(settled);
        } else if task.depth >= 2 && self.no_draw_is_near() {
            // Only now would the search see that the others lose, with no draw to save them.
            game.safe_moves(position, &mut moves);
        } else {
            game.moves(position, &mut moves);
        }
        if moves.is_empty() {
            return self.fail(SearchError::no_moves(position));
        }

        // The probe comes after the moves are made, to give the prefetch time.
        let key = self.table_key(position);
        let uses_table = self.table_pays(task.depth, moves.len());
        let stored = if uses_table { self.probe(key, task) } else { None };

        if let Some(answer) = stored.and_then(|entry| self.answer_from(entry, task)) {
            return Ok(answer);
        }
        if let Some(cutoff) = self.likely_cutoff(position, task)? {
            return Ok(cutoff);
        }
        let hint = match self.root_best {
            Some((mv, _)) if task.ply == 0 => MoveCode::of(mv),
            _ => self
                .known_cutoff(position, &moves, task)
                .or(stored.map(|entry| entry.best))
                .unwrap_or(MoveCode::NONE),
        };
        let (judgement, best) = self.search_moves(position, key, &mut moves, hint, task)?;
        Ok(if uses_table { self.store(key, stored, judgement, best, task) } else { judgement })
    }

    /// The score, or a bound outside the window, where a win in one ply decides the node.
    #[inline(always)]
    pub fn settled_at_once(&mut self, position: &G::Position, task: Task) -> Option<Judgement> {
        let quickest = win_at(task.ply + 1);
        let points = if task.beta <= -quickest {
            -quickest
        } else if task.alpha >= quickest || self.game.winning_move(position).is_some() {
            quickest
        } else {
            return None;
        };
        self.leaves += 1;
        Some(Judgement::fact(points))
    }

    /// Tries `moves` until one cuts off. Returns the node's score and the move to try first next
    /// time.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &G::Position,
        key: u64,
        moves: &mut [G::Move],
        hint: MoveCode,
        task: Task,
    ) -> Result<(Judgement, MoveCode), crate::limits::Stopped> {
        let Task { ply, depth, mut alpha, beta } = task;
        let busy_moves =
            self.shared.busy_moves.as_ref().filter(|_| depth as u32 >= MIN_SHARED_DEPTH);
        let mut picker = Picker::new(hint);
        let (mut judgement, mut best) = (Judgement::fact(-INFINITY), hint);
        // Moves from `open` on were put off because another thread was searching them.
        let (mut next, mut open) = (0, moves.len());
        while next < moves.len() {
            // Once several moves have failed near the horizon, the rest are not worth ordering.
            if self.techniques.ordering && next < 4 * depth as usize {
                picker.pick((self.game, position, ply), &self.experience, &mut moves[..open], next);
            }
            let mv = moves[next];
            let mark = busy_moves
                .filter(|_| 0 < next && next < open)
                .map(|busy| busy.try_mark(portable_hash(&(key, MoveCode::of(mv).0))));
            if let Some(None) = mark {
                open -= 1;
                picker.put_off(moves, next, open);
                continue;
            }
            let full = Task { ply: ply + 1, depth: depth - 1, alpha, beta };
            let plan = selective::Plan::new(self.techniques.selective, task, next, moves.len());
            let option = self.test_then_search(position, mv, full, next == 0, plan)?;
            next += 1;
            if option.points > alpha {
                (alpha, best) = (option.points, MoveCode::of(mv));
                if ply == 0 {
                    self.root_best = Some((mv, option));
                }
            }
            if judgement.include(option, beta) {
                self.experience.learn(
                    self.game.to_move(position),
                    ply,
                    depth as u32,
                    &moves[..next],
                );
                break;
            }
        }
        Ok((judgement, best))
    }

    /// Searches `mv` as cheaply as may prove that it does not beat alpha: less deeply, then in a
    /// zero window, and only then in full.
    #[inline(always)]
    fn test_then_search(
        &mut self,
        position: &G::Position,
        mv: G::Move,
        full: Task,
        is_first: bool,
        plan: selective::Plan,
    ) -> Judged {
        let full = Task { depth: full.depth + plan.extension, ..full };
        let mut task = Task { depth: full.depth - plan.reduction, ..full };
        if !is_first && full.depth > 0 {
            task.beta = task.alpha + 1;
        }
        loop {
            let option = self.try_move(position, mv, task)?;
            if option.points <= full.alpha {
                return Ok(option);
            } else if task.depth < full.depth {
                task.depth = full.depth;
            } else if task.beta < full.beta && option.points < full.beta {
                task.beta = full.beta;
            } else {
                return Ok(option);
            }
        }
    }
}
