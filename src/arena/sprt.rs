//! Stopping a match as soon as its answer is clear.

use super::Tally;
use super::elo::{Elo, to_score};
use crate::InputError;

/// A sequential probability ratio test between two leads in Elo. Where one of them is true, it
/// accepts the other about 5 times in 100.
///
/// ```
/// use plywise::Verdict;
/// use plywise::arena::{Hypothesis, Sprt, Tally};
///
/// let (sprt, mut tally) = (Sprt::new(0.0, 20.0)?, Tally::default());
/// while sprt.decision(&tally).is_none() {
///     tally.add_pair(Verdict::Win, Verdict::Draw);
/// }
/// assert_eq!(sprt.decision(&tally), Some(Hypothesis::Upper));
/// # Ok::<(), plywise::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    lower: f64,
    upper: f64,
}

/// The lead that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lower one, H0.
    Lower,
    /// The upper one, H1.
    Upper,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio reaches this size: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_438_979_166_44;

    /// A test of a lead of `lower` against one of `upper`.
    pub fn new(lower: f64, upper: f64) -> Result<Self, InputError> {
        if -Elo::CAP <= lower && lower < upper && upper <= Elo::CAP {
            return Ok(Self { lower, upper });
        }
        Err(InputError::new(format!(
            "cannot test {lower} against {upper}; expected two leads in Elo within ±{}, the lower first",
            Elo::CAP
        )))
    }

    /// The lead that `hypothesis` claims.
    pub fn lead(&self, hypothesis: Hypothesis) -> f64 {
        if hypothesis == Hypothesis::Lower { self.lower } else { self.upper }
    }

    /// The log-likelihood ratio of the pairs so far: above zero if they favour the upper lead.
    pub fn log_ratio(&self, tally: &Tally) -> f64 {
        tally.misfit(to_score(self.lower)) - tally.misfit(to_score(self.upper))
    }

    /// The accepted lead, or `None` while more games are needed.
    pub fn decision(&self, tally: &Tally) -> Option<Hypothesis> {
        let ratio = self.log_ratio(tally);
        let favoured = if ratio > 0.0 { Hypothesis::Upper } else { Hypothesis::Lower };
        (ratio.abs() >= Self::BOUND).then_some(favoured)
    }
}
