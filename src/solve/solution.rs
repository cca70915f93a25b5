//! What the solver reports.

use std::fmt::{self, Debug};
use std::time::Duration;

use super::bounds::{Bounds, Turn};
use super::expected::Expected;
use crate::game::Worth;
use crate::{Score, Verdict};

/// What the solver proved, for the side to move. If a limit ended it early, that is only bounds.
///
/// In a game with chance, its scores are the expected [`value`](Self::value).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<M> {
    pub(crate) best_move: Option<M>,
    /// Positions whose moves were generated, or 1 if the game is over.
    pub nodes: u64,
    /// How long it took.
    pub elapsed: Duration,
    pub(crate) bounds: Bounds,
    /// Takes the place of `bounds` in a game with chance.
    pub(super) expected: Option<Expected>,
}

impl<M> Solution<M> {
    /// One that has proved nothing yet.
    pub(super) fn open(best_move: Option<M>) -> Self {
        Self { best_move, nodes: 0, elapsed: Duration::ZERO, bounds: Bounds::OPEN, expected: None }
    }

    /// What this and a `later` search of the same position prove together, and at what cost.
    pub(super) fn and(self, later: Self) -> Self {
        let is_better = later.bounds.lower >= self.bounds.lower;
        Self {
            best_move: if is_better { later.best_move } else { self.best_move },
            nodes: self.nodes + later.nodes,
            elapsed: self.elapsed + later.elapsed,
            bounds: self.bounds.and(later.bounds),
            expected: None,
        }
    }

    /// A move that is worth at least the [lower bound](Self::lower), and so a best move once the
    /// position is solved. `None` if the game is over, or nature moves.
    pub fn best_move(&self) -> Option<M>
    where
        M: Clone,
    {
        self.best_move.clone()
    }

    /// The result with best play, if it is proved. In a game played for points, that is the sign
    /// of the payoff. With chance, it is only a win or a loss that no luck can change.
    pub fn result(&self) -> Option<Verdict> {
        self.expected.map_or(self.bounds.verdict(), Expected::verdict)
    }

    /// In a game with chance, what the side to move expects from best play, if that was found: from
    /// -1 for a loss to 1 for a win, or else the payoff. Play that never ends counts as 0.
    #[doc(alias("expected value", "expectation"))]
    pub fn value(&self) -> Option<f64> {
        self.expected?.value()
    }

    /// The true value differs from [`value`](Self::value) by no more than this, rounding included.
    pub fn error_bound(&self) -> Option<f64> {
        self.expected?.error()
    }

    /// The exact worth, if it is proved.
    pub fn score(&self) -> Option<Score> {
        let exact = (self.bounds.lower == self.bounds.upper).then(|| self.lower());
        exact.or(self.value().map(Score::Value))
    }

    /// The plies to the end of a won or lost game when the winner hurries and the loser stalls, if
    /// that is proved.
    pub fn plies(&self) -> Option<u32> {
        self.score()?.plies()
    }

    /// The position is worth at least this.
    pub fn lower(&self) -> Score {
        let expected = self.expected.map(|it| it.lower).filter(|it| it.is_finite());
        expected.map_or(to_score(self.bounds.lower), Score::Value)
    }

    /// The position is worth at most this.
    pub fn upper(&self) -> Score {
        let expected = self.expected.map(|it| it.upper).filter(|it| it.is_finite());
        expected.map_or(to_score(self.bounds.upper), Score::Value)
    }

    /// The solution of the move `mv` that led here, for the player who made it.
    pub(crate) fn before_move(&self, mv: M, turn: Turn) -> Self {
        let expected = self.expected.map(|it| if turn == Turn::Passes { -it } else { it });
        Solution { best_move: Some(mv), bounds: self.bounds.before_move(turn), expected, ..*self }
    }

    /// The same solution with its move converted, to text for example.
    pub fn map_moves<N>(&self, convert: impl FnOnce(&M) -> N) -> Solution<N> {
        let &Self { nodes, elapsed, bounds, expected, .. } = self;
        Solution {
            best_move: self.best_move.as_ref().map(convert),
            nodes,
            elapsed,
            bounds,
            expected,
        }
    }
}

/// All that is proved, in words: "win in 7", "draw", "at worst a draw, at best a win in 21".
/// With chance it is the value, and the share of wins with draws as half: "0.5 (75.00%)".
impl<M> fmt::Display for Solution<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.expected.map_or_else(|| self.bounds.to_string(), |it| it.to_string()))
    }
}

fn to_score(worth: Worth) -> Score {
    match worth.plies() {
        Some(plies) if worth.is_win() => Score::Win(plies),
        Some(plies) => Score::Loss(plies),
        None => Score::Value(worth.payoff()),
    }
}

/// Why the solver has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// Positions repeat and are too many to solve outright, and the search for a forced win gave
    /// up.
    #[error(
        "positions repeat in this game, so a search cannot prove a draw, and they are too many to \
         solve backwards without a larger hash or endgame tables; neither side can force a win \
         within {plies} plies"
    )]
    #[non_exhaustive]
    Cycle {
        /// Neither side can force a win within this many plies.
        plies: u32,
    },
    /// Positions repeat, and retrograde analysis failed for this reason.
    #[error("positions repeat in this game, and it cannot be solved backwards: {0}")]
    Backwards(String),
    /// A game with chance has more positions than the table holds.
    #[error(
        "a game with chance is solved by listing every position, and more than {positions} can be \
         reached, which do not fit in {megabytes} MB; ask for a larger hash, or search with star \
         or mcts"
    )]
    #[non_exhaustive]
    TooManyPositions {
        /// How many were found.
        positions: usize,
        /// The limit.
        megabytes: usize,
    },
    /// A game's chance or payoffs cannot be averaged, for this reason.
    #[error("{0}")]
    Unsuitable(String),
    /// A line of play is longer than the solver can follow.
    #[error("a line of play goes on for more than {0} plies, which is the solver's limit")]
    TooLong(u32),
    /// This position is unfinished but has no moves.
    #[error(
        "{0} has no moves and no outcome; end the game there, or make a pass a move. Run `check` on the game"
    )]
    NoMoves(String),
    /// The payoff of this position is NaN.
    #[error("the payoff of {0} is not a number")]
    NotANumber(String),
    /// The system refused a table of this many megabytes.
    #[error("cannot get {0} MB of memory for the table; ask for a smaller hash")]
    OutOfMemory(usize),
    /// The system refused a thread, for this reason.
    #[error("cannot start a thread: {0}")]
    NoThread(String),
}

impl SolveError {
    #[cold]
    pub(crate) fn no_moves(position: &dyn Debug) -> Self {
        Self::NoMoves(format!("{position:?}"))
    }

    #[cold]
    pub(crate) fn no_thread(plies: u32) -> Self {
        Self::NoThread(format!("the system gave none, and a line of over {plies} plies needs one"))
    }

    #[cold]
    pub(crate) fn not_a_number(position: &dyn Debug) -> Self {
        Self::NotANumber(format!("{position:?}"))
    }
}
