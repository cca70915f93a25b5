//! The ladder of textbook searches, one short file each.
//!
//! Read them in the order of [`Algorithm`]. At the same depth they all give the same score, as
//! long as no draw by history is in reach; each step up only visits fewer nodes.
//!
//! All are written as negamax: a score is for the side to move, so one function serves both players.

mod alphabeta;
mod context;
mod deepening;
mod memo;
mod minimax;
mod table;
#[cfg(test)]
mod tests;
mod transpositions;

use std::fmt;

use self::context::{RootSearch, SearchContext, SearchSetup};
use self::transpositions::TranspositionTable;
use super::{Observer, Report, SearchError, Searcher};
use crate::game::LastRules;
use crate::{Evaluator, Game, Limits, MAX_HASH_MB, Random, Referee, Score};

/// A textbook search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Visits every node.
    Minimax,
    /// Minimax that remembers the positions it has scored.
    Memo,
    /// Skips moves that cannot change the result.
    AlphaBeta,
    /// Alpha-beta with a transposition table.
    Table,
    /// [`Table`](Self::Table) at growing depths, with the best move so far first.
    Deepening,
}

impl Algorithm {
    /// All of them, from the simplest.
    pub const ALL: &[Algorithm] =
        &[Self::Minimax, Self::Memo, Self::AlphaBeta, Self::Table, Self::Deepening];

    /// Its name as an agent.
    pub fn name(self) -> &'static str {
        ["minimax", "memo", "alphabeta", "table", "deepening"][self as usize]
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A [`Searcher`] that runs one textbook [`Algorithm`].
///
/// Under a limit on nodes or time every algorithm searches at growing depths, so that it has an
/// answer when it must stop.
///
/// ```
/// use plywise::eval::Zero;
/// use plywise::search::{Algorithm, Textbook};
/// use plywise::{Limits, Referee, Searcher};
/// use plywise_games::tictactoe::TicTacToe;
///
/// let state = Referee::new(TicTacToe::new());
/// let report = Textbook::new(Algorithm::Minimax, Zero).search(&state, &Limits::none())?;
/// assert_eq!(report.nodes, 549_946);
/// # Ok::<(), plywise::search::SearchError>(())
/// ```
pub struct Textbook<G: Game, E: Evaluator<G>> {
    algorithm: Algorithm,
    evaluator: E,
    table: TranspositionTable<G, E::Value>,
    rules: LastRules<G>,
    ties: Option<(u64, Random)>,
}

impl<G: Game, E: Evaluator<G>> Textbook<G, E> {
    /// A searcher that takes the first of equal moves, with a table of up to 256 MB.
    pub fn new(algorithm: Algorithm, evaluator: E) -> Self {
        Self {
            algorithm,
            evaluator,
            table: TranspositionTable::new(256),
            rules: LastRules::NONE,
            ties: None,
        }
    }

    /// Chooses among equally good moves at random.
    #[must_use]
    pub fn random_ties(self, seed: u64) -> Self {
        Self { ties: Some((seed, Random::new(seed))), ..self }
    }

    /// Stops adding to the table at about this many megabytes.
    #[must_use]
    pub fn hash(self, megabytes: usize) -> Self {
        Self { table: TranspositionTable::new(megabytes.min(MAX_HASH_MB)), ..self }
    }

    pub(crate) fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Searches as [`Searcher::search`] does, and shows each step to `observer`.
    pub fn observe(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: &mut impl Observer<G>,
    ) -> Result<Report<G::Move>, SearchError> {
        self.run(state, limits, Some(observer), &mut |_| {})
    }

    fn run(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: Option<&mut dyn Observer<G>>,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        if let Some(report) = Report::finished(state) {
            return Ok(report);
        }
        if self.rules.change_to(state)
            || self.table.share_used() > 0.5
            || state.positions().near_repetition(state.game().draw_rules())
        {
            self.table.clear();
        }
        // Only a strictly better move replaces the best, so a shuffle picks fairly among equals
        // and never mistakes a bound for a tie.
        let mut root_moves = state.legal_moves();
        if let Some((_, random)) = &mut self.ties {
            random.shuffle(&mut root_moves);
        }
        let Self { algorithm, evaluator, table, .. } = self;
        // The cast shortens the observer's lifetime to that of the other borrows.
        let observer = observer.map(|observer| observer as &mut dyn Observer<G>);
        let setup = SearchSetup { state, root_moves, evaluator, table, observer, on_progress };
        let mut search = SearchContext::new(setup, limits);
        let (alpha, beta) = (Score::MIN, Score::MAX);
        let negamax: &mut RootSearch<G, E> = &mut |search, root, depth| match *algorithm {
            Algorithm::Minimax => minimax::minimax(search, root, depth),
            Algorithm::Memo => memo::memo(search, root, depth),
            Algorithm::AlphaBeta => alphabeta::alphabeta(search, root, depth, alpha, beta),
            Algorithm::Table | Algorithm::Deepening => {
                table::table(search, root, depth, alpha, beta)
            }
        };
        if *algorithm == Algorithm::Deepening {
            search.order_moves_by(deepening::best_move_first);
        }
        // A search that was stopped still has an answer, or an error, in its context.
        let _ = if *algorithm == Algorithm::Deepening || limits.has_budget() {
            deepening::deepen(&mut search, limits.max_depth(), negamax)
        } else {
            search.iteration(limits.max_depth(), negamax).map(drop)
        };
        search.finish()
    }
}

impl<G: Game, E: Evaluator<G>> Searcher<G> for Textbook<G, E> {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.run(state, limits, None, on_progress)
    }

    fn clear(&mut self) {
        self.table.clear();
        if let Some((seed, random)) = &mut self.ties {
            *random = Random::new(*seed);
        }
    }
}
