//! The engine's iterations, and the report that they leave.

use super::ordering::MoveCode;
use super::points::{INFINITY, Judgement, is_win, plies_to_end, to_score};
use super::worker::{Task, Worker};
use crate::eval::terminal_score;
use crate::search::Report;
use crate::{Evaluator, Game, MAX_DEPTH, Referee, Score};

pub type Depths = std::iter::StepBy<std::ops::RangeInclusive<u32>>;

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// Searches each of `depths` until the score is certain or a limit is reached.
    pub fn deepen(
        &mut self,
        depths: Depths,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let first = self.shared.root_moves[0];
        let mut answer = (first, Judgement::guess(0));
        let mut report = Report::new(vec![first], Score::Value(0.0));
        let (mut counted, mut remaining) = (0, depths.clone());
        while let Some(depth) = remaining.next() {
            // A search that starts deep gives no warning of its size.
            let is_sudden = report.depth == 0 && depth > 2;
            let nodes = self.node_counter.nodes()
                - std::mem::replace(&mut counted, self.node_counter.nodes());
            self.shared.table.expect_more(if is_sudden { u64::MAX } else { nodes });
            let task = Task { ply: 0, depth: depth as i32, alpha: -INFINITY, beta: INFINITY };
            let searched = self
                .node_counter
                .visit()
                .and_then(|()| self.search(self.shared.state.position(), task));
            let Some((mv, so_far)) = self.root_best else { break };
            let found = searched.unwrap_or(Judgement::guess(so_far.points));
            // Half an iteration proves no loss, but a move that beat the old best is better.
            let is_usable = searched.is_ok() || (mv != answer.0 && !is_win(-found.points));
            let known = answer.1.points;
            let forgets_a_proof =
                (is_win(known) && found.points < known) || (is_win(-known) && found.points > known);
            if is_usable && !forgets_a_proof {
                answer = (mv, found);
                let line = self.line(mv, plies_to_end(found.points).unwrap_or(depth));
                report =
                    Report { depth: report.depth, ..Report::new(line, to_score(found.points)) };
            }
            if searched.is_err() {
                break;
            }
            report.depth = if depth == MAX_DEPTH { report.line.len() as u32 } else { depth };
            if !answer.1.basis.guessed {
                report.mark_complete();
            }
            on_progress(&self.counted(report.clone()));
            let plies = plies_to_end(answer.1.points);
            let is_quickest =
                !self.techniques.selective && plies.is_some_and(|plies| plies <= depth);
            if is_quickest || !answer.1.basis.guessed {
                break;
            }
            // The result is known. Its exact distance needs every line, so depth counts afresh.
            if self.techniques.selective && plies.is_some() {
                (self.techniques.selective, report.depth, remaining) = (false, 0, depths.clone());
            }
        }
        self.counted(report)
    }

    fn counted(&self, report: Report<G::Move>) -> Report<G::Move> {
        let table_use = self.techniques.table.then(|| self.shared.table.share_used());
        let (nodes, leaves) = (self.node_counter.nodes(), self.leaves);
        Report { nodes, leaves, table_use, elapsed: self.shared.began.elapsed(), ..report }
    }

    /// `first` and the best moves after it, as far as the table knows them.
    fn line(&self, first: G::Move, plies: u32) -> Vec<G::Move> {
        let mut state = self.shared.state.clone();
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(mv) = next.filter(|_| line.len() < plies as usize) {
            line.push(mv);
            state.play_unchecked(mv);
            if state.outcome().is_some() {
                break;
            }
            let stored = self.shared.table.probe(self.table_key(state.position()));
            let is_stored =
                |mv: &G::Move| stored.is_some_and(|entry| entry.best == MoveCode::of(mv));
            next = (self.game.winning_move(state.position()))
                .or_else(|| state.legal_moves().into_iter().find(is_stored))
                .or_else(|| {
                    self.best_in_one_ply(&state).filter(|_| line.len() + 1 == plies as usize)
                });
        }
        line
    }

    /// The last move of a line, which the table may not have kept.
    fn best_in_one_ply(&self, state: &Referee<G>) -> Option<G::Move> {
        let (game, mover) = (self.game, state.to_move());
        let worth = |mv: &G::Move| {
            let child = game.play(state.position(), *mv);
            let sign = if game.to_move(&child) == mover { 1 } else { -1 };
            sign * match terminal_score(game, &child, 0) {
                Some(Score::Loss(_)) => -i64::MAX,
                Some(Score::Value(payoff)) => payoff as i64,
                Some(Score::Win(_)) => i64::MAX,
                None => i64::from(self.shared.evaluator.evaluate(game, &child)),
            }
        };
        state.legal_moves().into_iter().rev().max_by_key(worth)
    }
}
