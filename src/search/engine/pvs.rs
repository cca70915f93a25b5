//! Principal variation search: expect the first move to be best, and only test that the others
//! are not, with a null window.

use std::ops::ControlFlow::{Break, Continue};

use super::costs::NodeKind;
use super::keys::{MoveHash, TableKey};
use super::ordering::{NodeMoves, TableMove};
use super::score::{INFINITY, NodeScore, win_at};
use super::sharing::{claim_move, is_shared};
use super::worker::{NodeParams, SearchResult, Worker};
use crate::hardware::accelerated;
use crate::limits::Stopped;
use crate::search::SearchError;
use crate::{Evaluator, Game, MoveList};

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// What an unfinished position is worth at a depth of 1 or more. As in alpha-beta, a score
    /// outside the window is only a bound. A node that is to use the table has a `key`.
    #[inline(always)]
    pub fn search(
        &mut self,
        position: &G::Position,
        key: Option<TableKey>,
        node: NodeParams,
    ) -> SearchResult {
        if node.depth == 1 {
            accelerated(
                #[inline(always)]
                move || self.search_node::<true>(position, key, NodeParams { depth: 1, ..node }),
            )
        } else {
            accelerated(
                #[inline(always)]
                move || self.search_node::<false>(position, key, node),
            )
        }
    }

    /// Most nodes have only `LEAVES` below them, and get a copy of this with less in it.
    #[inline(always)]
    fn search_node<const LEAVES: bool>(
        &mut self,
        position: &G::Position,
        key: Option<TableKey>,
        node: NodeParams,
    ) -> SearchResult {
        if node.ply > 0
            && let Some(cutoff) = self.mate_distance_cutoff(position, node)
        {
            return Ok(cutoff);
        }
        let mut stored = None;
        if let Some(key) = key {
            match self.consult_table(key, node) {
                Break(cutoff) => return Ok(cutoff),
                Continue(entry) => stored = entry,
            }
        }
        if let Some(cutoff) = self.probcut(position, key, node)? {
            return Ok(cutoff);
        }

        let mut table_move = TableMove::of(stored);
        let work_before = self.work();
        let mut list = self.spare_lists.pop().unwrap_or_else(NodeMoves::new);
        list.moves.clear();
        if node.ply == 0 {
            table_move.hash = self.list_root_moves(&mut list.moves).unwrap_or(table_move.hash);
        } else if !LEAVES && self.no_draw_is_near() {
            // Moves that lose at once may be left out: at this depth the search would see that they
            // lose, and no draw by history can save them.
            self.game.safe_moves(position, &mut list.moves);
        } else {
            self.game.moves(position, &mut list.moves);
        }
        if list.moves.is_empty() {
            return self.fail(SearchError::no_moves(position));
        }
        self.count_listing(list.moves.len());
        let (score, best) =
            self.search_moves::<LEAVES>(position, key, &mut list, table_move, node)?;
        let score = match key {
            Some(key) => {
                let best_move = list.moves.get(best).map_or(table_move.hash, MoveHash::of);
                self.store(key, stored, score, best_move, node)
            }
            None => score,
        };
        self.spare_lists.push(list);
        self.costs.add_subtree(NodeKind::of(node), self.work() - work_before);
        Ok(score)
    }

    /// Lists the old best move first, and returns it. An unfinished iteration can be used only if
    /// it began with that move, even where ordering is switched off.
    #[cold]
    fn list_root_moves(&self, moves: &mut MoveList<G::Move>) -> Option<MoveHash> {
        let first = self.root_best.map(|(mv, _)| mv);
        let others = self.shared.root_moves.iter().filter(|&&mv| Some(mv) != first);
        for &mv in first.iter().chain(others) {
            moves.push(mv);
        }
        first.map(MoveHash::of)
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

    /// Tries moves until one cuts off. Returns the node's score and the index of its best move,
    /// which is out of range if none beat alpha.
    #[inline(always)]
    fn search_moves<const LEAVES: bool>(
        &mut self,
        position: &G::Position,
        key: Option<TableKey>,
        list: &mut NodeMoves<G>,
        table_move: TableMove,
        node: NodeParams,
    ) -> Result<(NodeScore, usize), Stopped> {
        let count = list.moves.len();
        let is_ordered = self.techniques.ordering && count > 1;
        if !LEAVES {
            list.children.clear();
        }
        if is_ordered {
            self.order_first::<LEAVES>(position, list, table_move, node);
            // With margins, the engine wins more games if it does not look ahead.
            if !LEAVES && !self.uses_margins() {
                self.look_ahead(position, list, node)?;
            }
        }
        let is_extended = self.extends(node, count);
        let mut below = NodeParams {
            ply: node.ply + 1,
            depth: node.depth - 1 + i32::from(is_extended),
            expects_cutoff: !node.expects_cutoff,
            ..node
        };
        let sharing =
            self.shared.busy_moves.as_ref().zip(key).filter(|_| !LEAVES && is_shared(node));
        let (mut best_score, mut best) = (NodeScore::proven(-INFINITY), usize::MAX);
        let mut next = 0;
        loop {
            let mark = sharing.and_then(|(busy, key)| claim_move(busy, key, list, next, node));
            let mv = list.moves[next];
            let score = if !LEAVES {
                let played;
                let child = match list.children.get(next) {
                    Some(child) => (&child.position, child.hash),
                    None => {
                        played = self.game.play(position, mv);
                        (&played, 0)
                    }
                };
                let step = (position, child.0);
                let is_late = self.is_late(node, next);
                let reduction =
                    if is_late { self.reduction(step, node, next, below.alpha) } else { 0 };
                self.search_and_re_search((position, mv), child, below, next == 0, reduction)?
            } else if is_extended {
                self.search_extended(position, mv, below)?
            } else {
                self.search_leaf(position, mv, below)?
            };
            drop(mark);
            if score.value > below.alpha {
                (below.alpha, best) = (score.value, next);
                if node.ply == 0 {
                    self.root_best = Some((mv, score));
                }
            }
            next += 1;
            if best_score.maximise(score, node.beta) {
                // If the first move cut off, the order was right. Leaving it unchanged also makes
                // the search meet more transpositions.
                if next > 1 {
                    self.learn_from_cutoff(position, &list.moves[..next], node);
                }
                return Ok((best_score, best));
            } else if next == count {
                return Ok((best_score, best));
            } else if next == 1 && node.expects_cutoff && is_ordered && count > 2 {
                self.order_others(position, list, 1, node);
            }
            below.expects_cutoff = true;
        }
    }

    /// Tries to show cheaply that a move does not beat alpha: at a reduced depth, then with a null
    /// window. Only a move that beats alpha in both is searched again with the full window.
    #[inline(always)]
    fn search_and_re_search(
        &mut self,
        step: (&G::Position, G::Move),
        child: (&G::Position, u64),
        full: NodeParams,
        is_first: bool,
        reduction: i32,
    ) -> SearchResult {
        let mut node = NodeParams { depth: full.depth - reduction, ..full };
        if !is_first {
            node.beta = node.alpha + 1;
        }
        loop {
            let score = self.search_child::<false>(step, child, node)?;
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
