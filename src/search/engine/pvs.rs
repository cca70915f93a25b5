//! Principal variation search: expect the first move to be best, and only test that the others
//! are not, with a null window.

use super::ordering::{MoveHash, MovePicker};
use super::score::{INFINITY, NodeScore, win_at};
use super::selective::DepthChange;
use super::worker::{NodeParams, SearchResult, Worker};
use crate::game::portable_hash;
use crate::hardware::accelerated;
use crate::limits::Stopped;
use crate::search::SearchError;
use crate::{Evaluator, Game, MoveList};

/// Shallower subtrees are cheaper to search twice than to mark as busy.
const MIN_SHARED_DEPTH: u32 = 4;

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// What an unfinished position is worth at a depth of 1 or more. As in alpha-beta, a score
    /// outside the window is only a bound.
    #[inline(always)]
    pub fn search(&mut self, position: &G::Position, node: NodeParams) -> SearchResult {
        accelerated(
            #[inline(always)]
            move || self.search_node(position, node),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, position: &G::Position, node: NodeParams) -> SearchResult {
        let game = self.game;
        let mut moves = MoveList::new();
        if node.ply == 0 {
            self.list_root_moves(&mut moves);
        } else if let Some(cutoff) = self.mate_distance_cutoff(position, node) {
            return Ok(cutoff);
        } else if node.depth >= 2 && self.no_draw_is_near() {
            // Moves that lose at once may be left out: at this depth the search would see that they
            // lose, and no draw by history can save them.
            game.safe_moves(position, &mut moves);
        } else {
            game.moves(position, &mut moves);
        }
        if moves.is_empty() {
            return self.fail(SearchError::no_moves(position));
        }

        // The probe comes after the moves are generated, to give the prefetch time.
        let key = self.table_key(position);
        let uses_table = self.uses_table(node.depth, moves.len());
        let stored = if uses_table { self.probe(key, node) } else { None };

        if let Some(cutoff) = stored.and_then(|entry| self.table_cutoff(entry, node)) {
            return Ok(cutoff);
        }
        if let Some(cutoff) = self.probcut(position, node)? {
            return Ok(cutoff);
        }
        let table_move = match self.root_best {
            Some((mv, _)) if node.ply == 0 => MoveHash::of(mv),
            _ => self
                .enhanced_cutoff_move(position, &moves, node)
                .or(stored.map(|entry| entry.best_move))
                .unwrap_or(MoveHash::NONE),
        };
        let (best_score, best_move) =
            self.search_moves(position, key, &mut moves, table_move, node)?;
        Ok(if uses_table {
            self.store(key, stored, best_score, best_move, node)
        } else {
            best_score
        })
    }

    #[cold]
    fn list_root_moves(&self, moves: &mut MoveList<G::Move>) {
        let all = &self.shared.root_moves;
        // An unfinished iteration can be used only if it began with the old best move. So that move
        // comes first even where ordering is switched off.
        let first = self.root_best.filter(|_| !self.techniques.ordering).map(|(mv, _)| mv);
        if let Some(mv) = first {
            moves.push(mv);
        }
        for &mv in all.iter().filter(|&&mv| Some(mv) != first) {
            moves.push(mv);
        }
    }

    /// Mate distance pruning. Nothing is better than a win in one ply, or worse than a loss in one.
    /// So the node needs no search if it has such a win, or if its window lies beyond those scores.
    #[inline(always)]
    pub fn mate_distance_cutoff(
        &mut self,
        position: &G::Position,
        node: NodeParams,
    ) -> Option<NodeScore> {
        let quickest = win_at(node.ply + 1);
        let value = if node.beta <= -quickest {
            -quickest
        } else if node.alpha >= quickest || self.game.winning_move(position).is_some() {
            quickest
        } else {
            return None;
        };
        self.leaves += 1;
        Some(NodeScore::proven(value))
    }

    /// Tries `moves` until one cuts off. Returns the node's score and the move to try first next
    /// time.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &G::Position,
        key: u64,
        moves: &mut [G::Move],
        table_move: MoveHash,
        node: NodeParams,
    ) -> Result<(NodeScore, MoveHash), Stopped> {
        let NodeParams { ply, depth, mut alpha, beta } = node;
        let busy_moves =
            self.shared.busy_moves.as_ref().filter(|_| depth as u32 >= MIN_SHARED_DEPTH);
        let mut picker = MovePicker::new(table_move);
        let (mut best_score, mut best_move) = (NodeScore::proven(-INFINITY), table_move);
        // Moves from `first_deferred` on were deferred because another thread was searching them.
        let (mut next, mut first_deferred) = (0, moves.len());
        while next < moves.len() {
            // Once several moves have failed near the horizon, the rest are not worth ordering.
            if self.techniques.ordering && next < 4 * depth as usize {
                picker.pick(
                    (self.game, position, ply),
                    &self.move_history,
                    &mut moves[..first_deferred],
                    next,
                );
            }
            let mv = moves[next];
            let mark = busy_moves
                .filter(|_| 0 < next && next < first_deferred)
                .map(|busy| busy.try_mark(portable_hash(&(key, MoveHash::of(mv).0))));
            if let Some(None) = mark {
                first_deferred -= 1;
                picker.defer(moves, next, first_deferred);
                continue;
            }
            let full = NodeParams { ply: ply + 1, depth: depth - 1, alpha, beta };
            let change = DepthChange::new(self.techniques.selective, node, next, moves.len());
            let score = self.search_and_re_search(position, mv, full, next == 0, change)?;
            next += 1;
            if score.value > alpha {
                (alpha, best_move) = (score.value, MoveHash::of(mv));
                if ply == 0 {
                    self.root_best = Some((mv, score));
                }
            }
            if best_score.maximise(score, beta) {
                self.move_history.record_cutoff(
                    self.game.to_move(position),
                    ply,
                    depth as u32,
                    &moves[..next],
                );
                break;
            }
        }
        Ok((best_score, best_move))
    }

    /// Tries to show cheaply that `mv` does not beat alpha: at a reduced depth, then with a null
    /// window. Only a move that beats alpha in both is searched again with the full window.
    #[inline(always)]
    fn search_and_re_search(
        &mut self,
        position: &G::Position,
        mv: G::Move,
        full: NodeParams,
        is_first: bool,
        change: DepthChange,
    ) -> SearchResult {
        let full = NodeParams { depth: full.depth + change.extension, ..full };
        let mut node = NodeParams { depth: full.depth - change.reduction, ..full };
        if !is_first && full.depth > 0 {
            node.beta = node.alpha + 1;
        }
        loop {
            let score = self.search_child(position, mv, node)?;
            if score.value <= full.alpha {
                return Ok(score);
            } else if node.depth < full.depth {
                node.depth = full.depth;
            } else if node.beta < full.beta && score.value < full.beta {
                node.beta = full.beta;
            } else {
                return Ok(score);
            }
        }
    }
}
