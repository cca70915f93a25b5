use std::ops::Neg;

use crate::Score;
use crate::eval::Value;

/// The scores that still matter at a node, from the view of its side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window<V = f64> {
    /// The side to move is already sure of this much.
    pub alpha: Score<V>,
    /// The opponent can already hold it to this much.
    pub beta: Score<V>,
}

/// What a score from alpha-beta says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is this.
    Exact,
    /// The true score is at least this: the search was cut off.
    Lower,
    /// The true score is at most this: no move beat alpha.
    Upper,
}

impl<V: Value> Window<V> {
    /// Every score matters.
    pub const FULL: Self = Self { alpha: Score::MIN, beta: Score::MAX };

    /// What `score` means when a search in this window returns it.
    #[inline]
    pub fn bound(self, score: Score<V>) -> Bound {
        if score <= self.alpha {
            Bound::Upper
        } else if score >= self.beta {
            Bound::Lower
        } else {
            Bound::Exact
        }
    }

    /// The window once the side to move is sure of `score`.
    #[inline]
    #[must_use]
    pub fn raised_to(self, score: Score<V>) -> Self {
        Self { alpha: self.alpha.max(score), ..self }
    }

    #[inline]
    pub(crate) fn to_float(self) -> Window {
        Window { alpha: self.alpha.to_float(), beta: self.beta.to_float() }
    }
}

impl<V: Value> Neg for Window<V> {
    type Output = Self;

    /// The same window from the opponent's view.
    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
