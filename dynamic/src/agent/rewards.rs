//! Rewards for Monte Carlo tree search from an evaluator whose units are unknown.

use std::sync::{Mutex, PoisonError};

/// Finds the score of a clear lead from the scores so far: twice their typical size. That is their
/// geometric mean, which a few huge scores hardly move.
pub struct LearntScale {
    most: f64,
    /// The sum of the logarithms of the sizes, and their number.
    seen: Mutex<(f64, f64)>,
}

impl LearntScale {
    pub fn at_most(most: f64) -> Self {
        Self { most, seen: Mutex::default() }
    }

    /// `score` in clear leads.
    pub fn divide(&self, score: f64) -> f64 {
        if !score.is_normal() {
            return score;
        }
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        *seen = (seen.0 + plywise::math::ln(score.abs()), seen.1 + 1.0);
        score / (2.0 * plywise::math::exp(seen.0 / seen.1)).min(self.most)
    }
}
