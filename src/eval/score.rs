use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use num_traits::NumCast;

use super::Value;
use crate::{Outcome, Player};

/// Guesses and payoffs are clamped to this size, which keeps them below every win.
pub const MAX_VALUE: i32 = 1_000_000_000;

/// As a number, a win in `n` plies is this minus `n`.
pub(crate) const WIN: i32 = 2 * MAX_VALUE;

/// The slowest win whose number still ranks above every guess.
const SLOWEST: u32 = MAX_VALUE as u32 - 1;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// A draw, or an even position.
    pub fn zero() -> Self {
        Score::Value(V::zero())
    }

    /// One number that ranks as the score does: a win in `n` plies is 2,000,000,000 minus `n`.
    pub fn to_number(self) -> f64 {
        match self {
            Score::Loss(plies) => plies as f64 - WIN as f64,
            // Adding zero turns the -0 that negamax makes into 0.
            Score::Value(value) => value.to_f64().unwrap_or(f64::NAN) + 0.0,
            Score::Win(plies) => WIN as f64 - plies as f64,
        }
    }

    /// The score whose [number](Self::to_number) this is, or `None` if there is none: for NaN, for a
    /// fraction in whole numbers, or beyond a win in 0 plies.
    ///
    /// ```
    /// use plywise::Score;
    ///
    /// assert_eq!(Score::<i32>::from_number(-7.0), Some(Score::Value(-7)));
    /// assert_eq!(Score::<i32>::from_number(1_999_999_997.0), Some(Score::Win(3)));
    /// assert_eq!(Score::<i32>::from_number(0.5), None);
    /// ```
    pub fn from_number(number: f64) -> Option<Self> {
        let (is_whole, plies) = (number.fract() == 0.0, WIN as f64 - number.abs());
        if number.abs() <= MAX_VALUE as f64 {
            NumCast::from(number).filter(|_| is_whole || !is_integer::<V>()).map(Score::Value)
        } else {
            let end = if number > 0.0 { Score::Win } else { Score::Loss };
            (is_whole && plies >= 0.0).then(|| end(plies as u32))
        }
    }

    /// The least score above this one, so that `alpha` and `alpha.next_up()` are a null window.
    /// Above [`MAX`](Self::MAX) there is none, and it stays.
    ///
    /// ```
    /// use plywise::Score;
    ///
    /// assert_eq!(Score::Value(3).next_up(), Score::Value(4));
    /// assert_eq!(Score::Value(3.0).next_up(), Score::Value(3.0_f64.next_up()));
    /// assert_eq!(Score::<i32>::Win(5).next_up(), Score::Win(4));
    /// ```
    #[inline]
    #[must_use]
    pub fn next_up(self) -> Self {
        match self {
            Score::Loss(SLOWEST..) => Score::Value(-V::max_value()),
            Score::Loss(plies) => Score::Loss(plies + 1),
            Score::Value(value) if value >= V::max_value() => Score::Win(SLOWEST),
            Score::Value(value) => Score::Value(next_float(value).unwrap_or(value + V::one())),
            Score::Win(plies) => Score::Win(plies.saturating_sub(1)),
        }
    }

    /// The greatest score below this one. Below [`MIN`](Self::MIN) there is none, and it stays.
    #[inline]
    #[must_use]
    pub fn next_down(self) -> Self {
        -(-self).next_up()
    }

    /// The plies to the end of a won or lost game.
    pub fn plies(self) -> Option<u32> {
        match self {
            Score::Loss(plies) | Score::Win(plies) => Some(plies),
            Score::Value(_) => None,
        }
    }

    /// The better of two scores, in floats too.
    #[inline]
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    /// The worse of two scores, in floats too.
    #[inline]
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        if self > other { other } else { self }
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

/// Whether `V` has no fractions.
#[inline]
pub(crate) fn is_integer<V: Value>() -> bool {
    NumCast::from(0.5).is_none_or(|half: V| half.is_zero())
}

/// The next `f64` or `f32` above `value`, whichever `V` is.
#[inline]
fn next_float<V: Value>(value: V) -> Option<V> {
    let number = value.to_f64().filter(|_| !is_integer::<V>())?;
    let above = |next: f64| NumCast::from(next).filter(|next: &V| *next > value);
    above(number.next_up()).or_else(|| above((number as f32).next_up().into()))
}

impl<V: Value + Ord> Ord for Score<V> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.gt(other).cmp(&other.gt(self))
    }
}

// Floats have this order too, so it cannot be written with `Ord`.
#[allow(clippy::non_canonical_partial_ord_impl)]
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
