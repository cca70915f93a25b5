//! The ladder of textbook searches, one short file each.
//!
//! Read them in the order of [`Algorithm`]. At the same depth they all give the same score, as
//! long as no draw by history is in reach; each step up only visits fewer nodes.

mod alphabeta;
mod deepening;
mod memo;
mod memory;
mod minimax;
mod table;
mod walk;

use std::fmt;

use self::memory::Memory;
use self::walk::{Setting, Walk};
use super::{Observer, Report, SearchError, Searcher, Window};
use crate::game::LastRules;
use crate::{Evaluator, Game, Limits, MAX_HASH_MB, Random, Referee};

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
    memory: Memory<G, E::Value>,
    rules: LastRules<G>,
    ties: Option<(u64, Random)>,
}

impl<G: Game, E: Evaluator<G>> Textbook<G, E> {
    /// A searcher that takes the first of equal moves, with a table of up to 256 MB.
    pub fn new(algorithm: Algorithm, evaluator: E) -> Self {
        Self { algorithm, evaluator, memory: Memory::new(256), rules: LastRules::NONE, ties: None }
    }

    /// Chooses among equally good moves at random.
    #[must_use]
    pub fn random_ties(self, seed: u64) -> Self {
        Self { ties: Some((seed, Random::new(seed))), ..self }
    }

    /// Stops adding to the table at about this many megabytes.
    #[must_use]
    pub fn hash(self, megabytes: usize) -> Self {
        Self { memory: Memory::new(megabytes.min(MAX_HASH_MB)), ..self }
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
        self.run(state, limits, observer, &mut |_| {})
    }

    fn run<O: Observer<G>>(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: &mut O,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        if let Some(report) = Report::finished(state) {
            return Ok(report);
        }
        if self.rules.change_to(state)
            || self.memory.share_used() > 0.5
            || state.positions().near_repetition(state.game().draw_rules())
        {
            self.memory.clear();
        }
        // Only a strictly better move replaces the best, so a shuffle picks fairly among equals
        // and never mistakes a bound for a tie.
        let mut root_moves = state.legal_moves();
        if let Some((_, random)) = &mut self.ties {
            random.shuffle(&mut root_moves);
        }
        let Self { algorithm, evaluator, memory, .. } = self;
        let setting = Setting { state, root_moves, evaluator, memory, observer, on_progress };
        let mut walk = Walk::new(setting, limits);
        let search = |walk: &mut Walk<G, E, O>, root: &G::Position, depth| match *algorithm {
            Algorithm::Minimax => minimax::minimax(walk, root, depth),
            Algorithm::Memo => memo::memo(walk, root, depth),
            Algorithm::AlphaBeta => alphabeta::alphabeta(walk, root, depth, Window::FULL),
            Algorithm::Table | Algorithm::Deepening => {
                table::table(walk, root, depth, Window::FULL)
            }
        };
        if *algorithm == Algorithm::Deepening {
            walk.order = Some(deepening::best_move_first);
        }
        // A search that was stopped still has an answer, or an error, in the walk.
        let _ = if *algorithm == Algorithm::Deepening || limits.has_budget() {
            deepening::deepen(&mut walk, limits.max_depth(), search)
        } else {
            walk.iteration(limits.max_depth(), search).map(drop)
        };
        walk.finish()
    }
}

impl<G: Game, E: Evaluator<G>> Searcher<G> for Textbook<G, E> {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.run(state, limits, &mut (), on_progress)
    }

    fn clear(&mut self) {
        self.memory.clear();
        if let Some((seed, random)) = &mut self.ties {
            *random = Random::new(*seed);
        }
    }
}
