//! Results, and what they say about strength.
//!
//! The two games of an opening are not independent: a lopsided one gives each side a win. So the
//! unit of all statistics is the pair, which scores 0, ¼, ½, ¾ or 1.

use super::elo::{self, Elo, Z_95};
use crate::Verdict;

/// One player's results against another.
///
/// ```
/// use plywise::Verdict::{Draw, Loss, Win};
/// use plywise::arena::Tally;
///
/// let mut tally = Tally::default();
/// tally.add_pair(Win, Draw);
/// tally.add_pair(Win, Loss);
/// assert_eq!((tally.points(), tally.pairs()), (2.5, [0, 0, 1, 1, 0]));
/// assert!(tally.elo().low < 0.0, "four games prove little");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    verdicts: [u64; 3],
    pairs: [u64; 5],
    singles: [u64; 3],
}

impl Tally {
    /// Adds the results of one opening, played from both seats.
    pub fn add_pair(&mut self, one: Verdict, other: Verdict) {
        self.verdicts[one as usize] += 1;
        self.verdicts[other as usize] += 1;
        self.pairs[one as usize + other as usize] += 1;
    }

    /// Adds a game whose opening was not played from the other seat.
    pub fn add_single(&mut self, verdict: Verdict) {
        self.verdicts[verdict as usize] += 1;
        self.singles[verdict as usize] += 1;
    }

    /// How many games ended in `verdict`.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    /// One for a win and a half for a draw.
    pub fn points(&self) -> f64 {
        self.count(Verdict::Win) as f64 + self.count(Verdict::Draw) as f64 / 2.0
    }

    /// The share of the points, from 0 to 1; a half before any game.
    pub fn score(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / self.games() as f64 }
    }

    /// How many pairs gave 0, ½, 1, 1½ and 2 points.
    pub fn pairs(&self) -> [u64; 5] {
        self.pairs
    }

    /// The lead over the opponent. The interval holds each lead that a likelihood-ratio test on the
    /// pairs does not reject, so it stays wide where few games all ended alike.
    pub fn elo(&self) -> Elo {
        let fits = |score| 2.0 * self.misfit(score) <= Z_95 * Z_95;
        let [low, high] = [0.0, 1.0].map(|end| elo::from_score(boundary(self.score(), end, fits)));
        let estimate = elo::from_score(self.score());
        Elo { estimate, low: low.min(estimate), high: high.max(estimate) }
    }

    /// Each kind of pair or single game: its score, its games, and how often it occurred.
    pub(super) fn samples(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let pairs = (0..5).map(|kind| (kind as f64 / 4.0, 2.0, self.pairs[kind] as f64));
        let singles = (0..3).map(|kind| (kind as f64 / 2.0, 1.0, self.singles[kind] as f64));
        pairs.chain(singles).filter(|&(_, _, count)| count > 0.0)
    }

    /// The log-likelihood that is lost by insisting that the true score is `mean`, with the five
    /// chances of a pair otherwise free. By Lagrange's method that is the maximum over `t` of
    /// `Σ n ln(1 + t (score - mean))`, where `t` keeps every chance positive.
    pub(super) fn misfit(&self, mean: f64) -> f64 {
        let terms = || self.samples().map(|(score, games, n)| (score - mean, n * games / 2.0));
        let rises = |t: f64| terms().map(|(gap, n)| n * gap / (1.0 + t * gap)).sum::<f64>() > 0.0;
        let t = boundary(-1.0 / (1.0 - mean), 1.0 / mean, rises);
        terms().map(|(gap, n)| n * crate::math::ln_1p(t * gap)).sum()
    }
}

/// Where `holds` stops being true between `inside` and `outside`, by bisection.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = (inside + outside) / 2.0;
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    (inside + outside) / 2.0
}
