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

    /// What an `answer` to "is it worth at least `goal`?" proves.
    #[inline(always)]
    pub fn from_answer(answer: Worth, goal: Worth) -> Self {
        if answer >= goal {
            Self { lower: answer, ..Self::OPEN }
        } else {
            Self { upper: answer, ..Self::OPEN }
        }
    }

    /// The answer to "is it worth at least `goal`?", if these bounds give one: a lower bound that
    /// reaches the goal, or an upper bound that falls short.
    #[inline(always)]
    pub fn answer(self, goal: Worth) -> Option<Worth> {
        if self.lower >= goal {
            Some(self.lower)
        } else {
            (self.upper < goal).then_some(self.upper)
        }
    }

    /// What both prove together.
    #[inline(always)]
    pub fn and(self, other: Bounds) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The bounds of a move that leads to a position with these bounds.
    pub fn before_move(self, turn: Turn) -> Self {
        let (a, b) = (turn.back(self.lower), turn.back(self.upper));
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

    /// The question to ask after the move, to learn whether the move is worth at least `goal`.
    #[inline(always)]
    pub fn forward(self, goal: Worth) -> Worth {
        match self {
            Turn::Passes => (-goal.delayed(-1)).next(),
            Turn::Stays => goal.delayed(-1),
        }
    }

    /// The worth of the move, from the worth of the position after it.
    #[inline(always)]
    pub fn back(self, worth: Worth) -> Worth {
        match self {
            Turn::Passes => -worth.delayed(1),
            Turn::Stays => worth.delayed(1),
        }
    }
}

/// What `position` is worth to its mover if it is finished.
#[inline(always)]
pub(crate) fn final_worth<G: Game>(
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
