use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use super::Value;
use crate::{Outcome, Player};

/// Guesses and payoffs are clamped to this size, which keeps them below every win.
pub const MAX_VALUE: i32 = 1_000_000_000;

/// As a number, a win in `n` plies is this minus `n`.
pub(crate) const WIN: i32 = 2 * MAX_VALUE;

/// What a position is worth to the side to move: a proof, or a number.
///
/// Quick wins rank above slow ones, and slow losses above quick ones.
///
/// ```
/// use plywise::Score;
///
/// assert!(Score::<i32>::Win(1) > Score::Win(3));
/// assert!(Score::Win(99) > Score::Value(1_000_000));
/// assert!(Score::<i32>::Loss(8) > Score::Loss(2));
/// assert_eq!(-Score::<i32>::Win(3), Score::Loss(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score<V = f64> {
    /// The opponent can force a win in this many plies.
    Loss(u32),
    /// An evaluator's guess, a payoff, or 0 for a draw.
    Value(V),
    /// The side to move can force a win in this many plies.
    Win(u32),
}

impl<V: Value> Score<V> {
    /// Minus infinity: worse than the score of any move.
    pub const MIN: Self = Score::Loss(0);
    /// Infinity: better than the score of any move.
    pub const MAX: Self = Score::Win(0);

    /// One number that ranks as the score does: a win in `n` plies is 2,000,000,000 minus `n`.
    pub fn to_number(self) -> f64 {
        match self {
            Score::Loss(plies) => f64::from(plies) - f64::from(WIN),
            // Adding zero turns the -0 that negamax makes into 0.
            Score::Value(value) => value.to_f64().unwrap_or(f64::NAN) + 0.0,
            Score::Win(plies) => f64::from(WIN) - f64::from(plies),
        }
    }

    /// The plies to the end of a won or lost game.
    pub fn plies(self) -> Option<u32> {
        match self {
            Score::Loss(plies) | Score::Win(plies) => Some(plies),
            Score::Value(_) => None,
        }
    }

    /// The better of two scores.
    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    #[inline]
    pub(crate) fn to_float(self) -> Score {
        match self {
            Score::Loss(plies) => Score::Loss(plies),
            Score::Value(_) => Score::Value(self.to_number()),
            Score::Win(plies) => Score::Win(plies),
        }
    }

    /// The same score with any distance counted from another position.
    #[inline]
    pub(crate) fn map_plies(self, change: impl FnOnce(u32) -> u32) -> Self {
        match self {
            Score::Loss(plies) => Score::Loss(change(plies)),
            Score::Value(_) => self,
            Score::Win(plies) => Score::Win(change(plies)),
        }
    }
}

impl<V: Value> PartialOrd for Score<V> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Score::Value(a), Score::Value(b)) => a.partial_cmp(b),
            (Score::Loss(a), Score::Loss(b)) => Some(a.cmp(b)),
            (Score::Win(a), Score::Win(b)) => Some(b.cmp(a)),
            (Score::Loss(_), _) | (_, Score::Win(_)) => Some(Ordering::Less),
            (Score::Win(_), _) | (_, Score::Loss(_)) => Some(Ordering::Greater),
        }
    }

    /// Searches ask this at every node, and it is quicker without an `Ordering`.
    #[inline]
    fn gt(&self, other: &Self) -> bool {
        match (self, other) {
            (Score::Value(a), Score::Value(b)) => a > b,
            (Score::Loss(a), Score::Loss(b)) => a > b,
            (Score::Win(a), Score::Win(b)) => a < b,
            _ => matches!(self, Score::Win(_)) || matches!(other, Score::Loss(_)),
        }
    }
}

impl<V: Value> Neg for Score<V> {
    type Output = Self;

    /// The same score from the opponent's view.
    #[inline]
    fn neg(self) -> Self {
        match self {
            Score::Loss(plies) => Score::Win(plies),
            Score::Value(value) => Score::Value(-value),
            Score::Win(plies) => Score::Loss(plies),
        }
    }
}

impl<V: Value> fmt::Display for Score<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Loss(0) => "lost".to_owned(),
            Score::Loss(plies) => format!("loss in {plies}"),
            Score::Value(value) => (value + V::zero()).to_string(),
            Score::Win(0) => "won".to_owned(),
            Score::Win(plies) => format!("win in {plies}"),
        })
    }
}

/// A result from one player's view, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[doc(alias("WDL"))]
pub enum Verdict {
    /// The opponent wins.
    Loss,
    /// Nobody wins.
    Draw,
    /// The player wins.
    Win,
}

impl Verdict {
    /// What `outcome` means for `player`.
    #[inline]
    pub fn of(outcome: Outcome, player: Player) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == player => Verdict::Win,
            Outcome::Win(_) => Verdict::Loss,
            Outcome::Draw => Verdict::Draw,
        }
    }
}

impl Neg for Verdict {
    type Output = Self;

    /// The same result from the opponent's view.
    #[inline]
    fn neg(self) -> Self {
        match self {
            Verdict::Loss => Verdict::Win,
            Verdict::Draw => Verdict::Draw,
            Verdict::Win => Verdict::Loss,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "draw", "win"][*self as usize])
    }
}
