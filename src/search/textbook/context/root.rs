//! The bookkeeping at the root: iterations, and the answer that they leave.

use super::SearchContext;
use crate::eval::Value;
use crate::limits::Stopped;
use crate::search::{Bound, Report, SearchError};
use crate::{Evaluator, Game, MAX_DEPTH, Score};

/// Scores the root position to a depth.
pub type RootSearch<'s, G, E> = dyn FnMut(
        &mut SearchContext<G, E>,
        &<G as Game>::Position,
        u32,
    ) -> Result<Score<<E as Evaluator<G>>::Value>, Stopped>
    + 's;

pub(super) struct Root<M, V> {
    /// The alpha with which the root was last entered.
    alpha: Score<V>,
    /// The best line of the current iteration.
    line: Vec<M>,
    guesses_before_iteration: u64,
    /// The answer of the deepest finished iteration.
    answer: Option<Report<M>>,
}

impl<M, V: Value> Root<M, V> {
    pub fn new() -> Self {
        Self { alpha: Score::MIN, line: Vec::new(), guesses_before_iteration: 0, answer: None }
    }
}

impl<G: Game, E: Evaluator<G>> SearchContext<'_, G, E> {
    /// Runs `search` on the root and keeps its answer. It may enter the root several times.
    pub fn iteration(
        &mut self,
        depth: u32,
        search: &mut RootSearch<G, E>,
    ) -> Result<&Report<G::Move>, Stopped> {
        self.root.line.clear();
        self.root.guesses_before_iteration = self.estimates.guesses;
        let score = search(self, self.setup.state.position(), depth)?.to_float();
        let mut answer = self.counted(Report::new(self.full_line(depth), score));
        answer.depth = if depth == MAX_DEPTH { self.stack.len() as u32 - 1 } else { depth };
        if self.saw_every_end() {
            answer.mark_complete();
        }
        (self.setup.on_progress)(&answer);
        Ok(self.root.answer.insert(answer))
    }

    /// Whether the last iteration needed no guess, so that a deeper one would find the same.
    pub fn saw_every_end(&self) -> bool {
        self.estimates.guesses == self.root.guesses_before_iteration
    }

    /// The deepest answer, or else the best move so far, or else the first.
    pub fn finish(mut self) -> Result<Report<G::Move>, SearchError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let answer = self.root.answer.take().unwrap_or_else(|| {
            let mv = self.stack[0].line.first().or(self.setup.root_moves.first());
            Report::new(mv.into_iter().copied().collect(), Score::Value(0.0))
        });
        Ok(self.counted(answer))
    }

    #[cold]
    pub(super) fn enter_root(&mut self, alpha: Score<E::Value>) {
        self.root.alpha = alpha;
    }

    /// A search that fails low does not know which move is best, so it keeps an earlier line.
    #[cold]
    pub(super) fn leave_root(&mut self, score: Score<E::Value>) {
        if self.root.line.is_empty() || score > self.root.alpha {
            self.root.line.clone_from(&self.stack[0].line);
        }
    }

    fn counted(&self, report: Report<G::Move>) -> Report<G::Move> {
        let (nodes, leaves, elapsed) = (self.counter.nodes(), self.leaves, self.began.elapsed());
        let table_use = Some(self.setup.table.share_used()).filter(|&share| share > 0.0);
        Report { nodes, leaves, elapsed, table_use, ..report }
    }

    /// The best line, continued from the table where a hit cut it short.
    fn full_line(&self, depth: u32) -> Vec<G::Move> {
        let mut state = self.setup.state.clone();
        let mut line = self.root.line.clone();
        line.iter().for_each(|&mv| state.play_unchecked(mv));
        while let Some(entry) = self.setup.table.probe(state.position(), depth - line.len() as u32)
            && entry.bound == Bound::Exact
            && state.play(entry.best).is_ok()
        {
            line.push(entry.best);
        }
        line
    }
}
