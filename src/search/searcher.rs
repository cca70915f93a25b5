use super::{Observer, Report};
use crate::{Game, Limits, Referee};

/// Anything that chooses a move. It may remember what it learns from one search to the next.
pub trait Searcher<G: Game>: Send {
    /// Like [`search`](Self::search), and tells `on_progress` of each better answer on the way.
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError>;

    /// Searches the current position of `state`. Unless the game is over, the report holds a legal
    /// move, however tight the limits.
    fn search(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
    ) -> Result<Report<G::Move>, SearchError> {
        self.analyse(state, limits, &mut |_| {})
    }

    /// Like [`search`](Self::search), and shows each step to `observer`, which is how a search is
    /// drawn. One that cannot show its steps gives `None` at once, as the default does.
    fn search_observed(
        &mut self,
        _state: &Referee<G>,
        _limits: &Limits,
        _observer: &mut dyn Observer<G>,
    ) -> Option<Result<Report<G::Move>, SearchError>> {
        None
    }

    /// Forgets all earlier searches, so that the next one runs as the first did.
    fn clear(&mut self) {}
}

impl<G: Game> Searcher<G> for Box<dyn Searcher<G> + '_> {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        (**self).analyse(state, limits, on_progress)
    }

    fn search(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
    ) -> Result<Report<G::Move>, SearchError> {
        (**self).search(state, limits)
    }

    fn search_observed(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: &mut dyn Observer<G>,
    ) -> Option<Result<Report<G::Move>, SearchError>> {
        (**self).search_observed(state, limits, observer)
    }

    fn clear(&mut self) {
        (**self).clear();
    }
}

/// Why a search gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// An evaluator or a payoff gave NaN for this position.
    #[error("the score of {0} is not a number")]
    NotANumber(String),
    /// This position is unfinished but has no moves.
    #[error("{0} has no moves and no outcome; end the game there, or make a pass a move")]
    NoMoves(String),
    /// A search in whole numbers met this payoff.
    #[error(
        "this search scores in whole numbers, but a payoff is {0}; use a textbook search such as alphabeta"
    )]
    FractionalPayoff(String),
    /// The system refused a table of this many megabytes.
    #[error("cannot get {0} MB of memory for the table; ask for a smaller hash")]
    OutOfMemory(usize),
    /// Any other cause.
    #[error("{0}")]
    Other(String),
}

impl SearchError {
    #[cold]
    pub(crate) fn no_moves(position: &dyn std::fmt::Debug) -> Self {
        Self::NoMoves(format!("{position:?}"))
    }

    #[cold]
    pub(crate) fn not_a_number(position: &dyn std::fmt::Debug) -> Self {
        Self::NotANumber(format!("{position:?}"))
    }
}
