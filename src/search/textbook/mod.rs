//! The ladder of textbook searches, one short file each.
//!
//! Read them in the order of [`Algorithm`]. At the same depth they all give the same score, as
//! long as no draw by history is in reach, and differ in the nodes that they visit.
//!
//! Games with chance have their own, `expectimax.rs`, `star.rs` and `star2.rs`: see [`Expectimax`].
//!
//! All are written as negamax: a score is for the side to move, so one function serves both players.
//! They use only what is public, so a copy of one is the start of your own: see [`Negamax`].

mod alphabeta;
mod average;
mod averaging;
mod bounds;
mod context;
mod deepening;
mod expectimax;
mod memo;
mod minimax;
mod mtdf;
mod negamax;
mod negascout;
mod star;
mod star2;
mod table;
mod transpositions;

use std::fmt;

pub use self::average::Average;
pub use self::averaging::Expectimax;
pub use self::context::{RootSearch, SearchContext};
pub use self::negamax::Negamax;
use super::{Observer, Report, SearchError, Searcher, Stopped};
use crate::{Evaluator, Game, Limits, Referee, Score};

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
    /// Alpha-beta that tests each move after the first with a null window.
    #[doc(alias("PVS", "principal variation search"))]
    NegaScout,
    /// [`Table`](Self::Table) with null windows alone, until two bounds meet.
    Mtdf,
}

impl Algorithm {
    /// The first five, from the simplest: those that `compare` runs unless it is given others.
    pub const ALL: &[Algorithm] =
        &[Self::Minimax, Self::Memo, Self::AlphaBeta, Self::Table, Self::Deepening];

    /// Its name as an agent.
    pub fn name(self) -> &'static str {
        ["minimax", "memo", "alphabeta", "table", "deepening", "negascout", "mtdf"][self as usize]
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
    negamax: Negamax<G, E, SearchRoot<G, E>>,
}

type SearchRoot<G, E> = fn(
    &mut SearchContext<G, E>,
    &<G as Game>::Position,
    u32,
) -> Result<Score<<E as Evaluator<G>>::Value>, Stopped>;

impl<G: Game, E: Evaluator<G>> Textbook<G, E> {
    /// A searcher that takes the first of equal moves, with a table of up to 256 MB.
    pub fn new(algorithm: Algorithm, evaluator: E) -> Self {
        let search_root: SearchRoot<G, E> = match algorithm {
            Algorithm::Minimax => minimax::minimax,
            Algorithm::Memo => memo::memo,
            Algorithm::AlphaBeta => |search, root, depth| {
                alphabeta::alphabeta(search, root, depth, Score::MIN, Score::MAX)
            },
            Algorithm::Table => {
                |search, root, depth| table::table(search, root, depth, Score::MIN, Score::MAX)
            }
            Algorithm::Deepening => |search, root, depth| {
                search.order_moves_by(deepening::best_move_first);
                table::table(search, root, depth, Score::MIN, Score::MAX)
            },
            Algorithm::NegaScout => |search, root, depth| {
                negascout::negascout(search, root, depth, Score::MIN, Score::MAX)
            },
            Algorithm::Mtdf => mtdf::mtdf,
        };
        let mut negamax = Negamax::new(evaluator, search_root);
        if algorithm == Algorithm::Deepening {
            negamax = negamax.deepen_by(deepening::deepen);
        }
        Self { algorithm, negamax }
    }

    /// Chooses among equally good moves at random.
    #[must_use]
    pub fn random_ties(self, seed: u64) -> Self {
        Self { negamax: self.negamax.random_ties(seed), ..self }
    }

    /// Sets whether it cuts only when alpha is above beta and not at a tie, as some courses do.
    #[must_use]
    pub fn strict_cuts(self, is_strict: bool) -> Self {
        Self { negamax: self.negamax.strict_cuts(is_strict), ..self }
    }

    /// Stops adding to the table at about this many megabytes.
    #[must_use]
    pub fn hash(self, megabytes: usize) -> Self {
        Self { negamax: self.negamax.hash(megabytes), ..self }
    }

    /// Searches as [`Searcher::search`] does, and shows each step to `observer`.
    pub fn observe(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: &mut impl Observer<G>,
    ) -> Result<Report<G::Move>, SearchError> {
        self.negamax.run(state, limits, Some(observer), &mut |_| {})
    }
}

impl<G: Game, E: Evaluator<G>> Searcher<G> for Textbook<G, E> {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.negamax.analyse(state, limits, on_progress)
    }

    fn search_observed(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: &mut dyn Observer<G>,
    ) -> Option<Result<Report<G::Move>, SearchError>> {
        if !matches!(self.algorithm, Algorithm::Minimax | Algorithm::Memo) {
            observer.expect_windows();
        }
        self.negamax.search_observed(state, limits, observer)
    }

    fn clear(&mut self) {
        self.negamax.clear();
    }
}
