//! What a game can tell the solver about a move without searching it.

use std::fmt;
use std::ops::Neg;

/// The exact worth of a position or move to the side to move. Quick wins rank above slow ones,
/// and slow losses above quick ones.
///
/// ```
/// use plywise::game::Worth;
///
/// assert!(Worth::win_in(3) > Worth::win_in(5));
/// assert!(Worth::loss_in(8) < Worth::DRAW);
/// assert_eq!(-Worth::win_in(3), Worth::loss_in(3));
/// ```
// One integer, so that every worth has a next one. A payoff is its float's sign and magnitude.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias("game-theoretic value", "minimax value"))]
pub struct Worth(pub(crate) i64);

/// Above every payoff and below every win.
const BORDER: i64 = 3 << 61;

impl Worth {
    /// Nobody wins.
    pub const DRAW: Worth = Worth(0);

    /// A win when `plies` more have been played.
    #[inline(always)]
    pub const fn win_in(plies: u32) -> Worth {
        Worth(BORDER + (1 << 33) - plies as i64)
    }

    /// A loss when `plies` more have been played.
    #[inline(always)]
    pub const fn loss_in(plies: u32) -> Worth {
        Worth(-Self::win_in(plies).0)
    }

    /// A payoff that is not NaN and has been clamped.
    #[inline]
    pub(crate) fn from_payoff(payoff: f64) -> Worth {
        let magnitude = payoff.abs().to_bits().cast_signed();
        Worth(if payoff < 0.0 { -magnitude } else { magnitude })
    }

    /// The payoff, if this is neither a win nor a loss.
    pub(crate) fn payoff(self) -> f64 {
        f64::from_bits(self.0.unsigned_abs()).copysign(self.0 as f64)
    }

    #[inline(always)]
    pub(crate) fn is_win(self) -> bool {
        self.0 > BORDER
    }

    #[inline(always)]
    pub(crate) fn is_loss(self) -> bool {
        self.0 < -BORDER
    }

    /// The plies to a win or a loss.
    #[inline(always)]
    pub(crate) fn plies(self) -> Option<u32> {
        (self.0.abs() > BORDER).then_some((Self::win_in(0).0 - self.0.abs()) as u32)
    }

    /// The least worth above this one.
    #[inline(always)]
    pub(crate) fn next(self) -> Worth {
        Worth(self.0 + 1)
    }

    /// The same end as seen from `plies` earlier in the game.
    #[inline(always)]
    pub(crate) fn delayed(self, plies: i64) -> Worth {
        Worth(self.0 - plies * (i64::from(self.is_win()) - i64::from(self.is_loss())))
    }
}

impl Neg for Worth {
    type Output = Worth;

    /// The same end from the opponent's view.
    #[inline(always)]
    fn neg(self) -> Worth {
        Worth(-self.0)
    }
}

impl fmt::Debug for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            Some(plies) if self.is_win() => write!(f, "win in {plies}"),
            Some(plies) => write!(f, "loss in {plies}"),
            None if *self == Worth::DRAW => write!(f, "draw"),
            None => write!(f, "payoff of {}", self.payoff()),
        }
    }
}

/// A move for the solver to try, with bounds on its worth to the player who makes it. Plies count
/// from before the move, so a move that ends the game wins or loses in 1.
///
/// ```
/// use plywise::game::{Candidate, Worth};
///
/// // Try it early. It cannot lose, and does not win at once.
/// let safe = Candidate::new("e4", 100).at_least(Worth::DRAW).at_most(Worth::win_in(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate<M> {
    /// The move.
    pub mv: M,
    /// Moves with a higher one are tried first.
    pub priority: i32,
    /// The move is worth at least this.
    pub lower: Worth,
    /// The move is worth at most this.
    pub upper: Worth,
}

impl<M> Candidate<M> {
    /// A move of unknown worth.
    #[inline(always)]
    pub fn new(mv: M, priority: i32) -> Self {
        Self { mv, priority, lower: Worth::loss_in(1), upper: Worth::win_in(1) }
    }

    /// Sets the lower bound.
    #[inline(always)]
    #[must_use]
    pub fn at_least(self, lower: Worth) -> Self {
        Self { lower, ..self }
    }

    /// Sets the upper bound.
    #[inline(always)]
    #[must_use]
    pub fn at_most(self, upper: Worth) -> Self {
        Self { upper, ..self }
    }

    /// Sets both bounds.
    #[inline(always)]
    #[must_use]
    pub fn exactly(self, worth: Worth) -> Self {
        self.at_least(worth).at_most(worth)
    }
}
