//! What is proved about the worth of a position.

use std::fmt;

use super::SolveError;
use crate::eval::terminal_score;
use crate::game::Worth;
use crate::{Game, Score, Verdict};

/// The worth lies between these two, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lower: Worth,
    pub upper: Worth,
}

impl Bounds {
    /// What holds for every unfinished position.
    pub const OPEN: Bounds = Bounds { lower: Worth::loss_in(1), upper: Worth::win_in(1) };

    #[inline(always)]
    pub fn exactly(worth: Worth) -> Self {
        Self { lower: worth, upper: worth }
    }

    /// What a null-window search at `beta` has proved by returning `bound`.
    #[inline(always)]
    pub fn from_null_window(bound: Worth, beta: Worth) -> Self {
        if bound >= beta {
            Self { lower: bound, ..Self::OPEN }
        } else {
            Self { upper: bound, ..Self::OPEN }
        }
    }

    /// What a null-window search at `beta` may return at once, if these bounds decide it: a lower
    /// bound that reaches beta, or an upper bound that falls short.
    #[inline(always)]
    pub fn cutoff(self, beta: Worth) -> Option<Worth> {
        if self.lower >= beta {
            Some(self.lower)
        } else {
            (self.upper < beta).then_some(self.upper)
        }
    }

    /// What both prove together.
    #[inline(always)]
    pub fn and(self, other: Bounds) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The bounds of a move that leads to a position with these bounds.
    pub fn before_move(self, turn: Turn) -> Self {
        let (a, b) = (turn.to_parent(self.lower), turn.to_parent(self.upper));
        Self { lower: a.min(b), upper: a.max(b) }
    }

    /// The result, if both bounds agree on it.
    pub fn verdict(self) -> Option<Verdict> {
        let [lower, upper] = [self.lower, self.upper].map(|worth| worth.0.signum());
        (lower == upper).then(|| [Verdict::Loss, Verdict::Draw, Verdict::Win][(lower + 1) as usize])
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bounds { lower, upper } = *self;
        match (lower.plies(), upper.plies()) {
            (Some(0), _) => f.write_str(if lower.is_win() { "won" } else { "lost" }),
            _ if lower == upper => write!(f, "{lower:?}"),
            (Some(last), Some(first)) if lower.is_win() => write!(f, "win in {first} to {last}"),
            (Some(first), Some(last)) if upper.is_loss() => write!(f, "loss in {first} to {last}"),
            _ => write!(f, "at worst a {lower:?}, at best a {upper:?}"),
        }
    }
}

/// Whether a move hands the turn over, which decides how worths carry across it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Passes,
    Stays,
}

impl Turn {
    #[inline(always)]
    pub fn between<G: Game>(game: &G, parent: &G::Position, child: &G::Position) -> Self {
        if game.to_move(parent) == game.to_move(child) { Turn::Stays } else { Turn::Passes }
    }

    /// The beta with which to search the child, to learn whether the move is worth at least `beta`.
    #[inline(always)]
    pub fn child_beta(self, beta: Worth) -> Worth {
        match self {
            Turn::Passes => (-beta.delayed(-1)).next(),
            Turn::Stays => beta.delayed(-1),
        }
    }

    /// The worth of the move, from the worth of the position after it.
    #[inline(always)]
    pub fn to_parent(self, worth: Worth) -> Worth {
        match self {
            Turn::Passes => -worth.delayed(1),
            Turn::Stays => worth.delayed(1),
        }
    }
}

/// What `position` is worth to its mover if it is finished.
#[inline(always)]
pub(crate) fn terminal_worth<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<Option<Worth>, SolveError> {
    let Some(score) = terminal_score(game, position, 0) else { return Ok(None) };
    Ok(Some(match score {
        Score::Loss(plies) => Worth::loss_in(plies),
        Score::Value(payoff) if payoff.is_nan() => return Err(SolveError::not_a_number(position)),
        Score::Value(payoff) => Worth::from_payoff(payoff),
        Score::Win(plies) => Worth::win_in(plies),
    }))
}
