//! One rating for each of many players, by the Bradley-Terry model.

use super::Tally;
use super::elo::{Elo, PER_LOGIT, Z_95, to_score};

/// Everyone is credited with this many drawn games against an average player, which keeps the
/// rating of someone who won or lost every game finite.
const PRIOR_GAMES: f64 = 1.0;
/// The scatter of pairs starts from that of coin tosses, with the weight of this many pairs.
const PRIOR_PAIRS: f64 = 4.0;

type Matrix = Vec<Vec<f64>>;

/// The ratings of `players` players that explain `results` best, with a mean of zero. Each result
/// is two players' numbers, from 0, and the tally of the first against the second.
///
/// Intervals are scaled by how much the pairs really scatter, so they allow for draws and for
/// lopsided openings. The time taken grows with the cube of `players`.
///
/// # Panics
/// If a result names a player whose number is not below `players`.
pub fn ratings(players: usize, results: &[(usize, usize, Tally)]) -> Vec<Elo> {
    let mut ratings = vec![0.0; players];
    let mut covariance = Matrix::new();
    // Newton's method, with steps kept short enough not to overshoot.
    for _ in 0..200 {
        let (slope, information) = derivatives(&ratings, results);
        covariance = invert(information);
        let steps: Vec<f64> = covariance.iter().map(|row| dot(row, &slope)).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (rating, step) in ratings.iter_mut().zip(steps) {
            *rating += PER_LOGIT * step / longest.max(1.0);
        }
        if longest < 1e-8 {
            break;
        }
    }

    let mean = |values: &[f64]| values.iter().sum::<f64>() / players as f64;
    let row_means: Vec<f64> = covariance.iter().map(|row| mean(row)).collect();
    let (centre, overall, scatter) = (mean(&ratings), mean(&row_means), scatter(&ratings, results));
    let rate = |player: usize| {
        let variance = covariance[player][player] - 2.0 * row_means[player] + overall;
        let margin = Z_95 * PER_LOGIT * (scatter * variance.max(0.0)).sqrt();
        let estimate = ratings[player] - centre;
        Elo { estimate, low: estimate - margin, high: estimate + margin }
    };
    (0..players).map(rate).collect()
}

/// The gradient of the log-likelihood, and its negated second derivatives.
fn derivatives(ratings: &[f64], results: &[(usize, usize, Tally)]) -> (Vec<f64>, Matrix) {
    let mut slope = vec![0.0; ratings.len()];
    let mut information = vec![slope.clone(); ratings.len()];
    for (player, &rating) in ratings.iter().enumerate() {
        let expected = to_score(rating);
        slope[player] = PRIOR_GAMES * (0.5 - expected);
        information[player][player] = PRIOR_GAMES * expected * (1.0 - expected);
    }
    for &(a, b, ref tally) in results {
        let (games, expected) = (tally.games() as f64, to_score(ratings[a] - ratings[b]));
        let surprise = tally.points() - games * expected;
        let weight = games * expected * (1.0 - expected);
        for (one, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
            slope[one] += sign * surprise;
            information[one][one] += weight;
            information[one][other] -= weight;
        }
    }
    (slope, information)
}

/// The variance of the pairs around the model, as a share of what coin tosses would have.
fn scatter(ratings: &[f64], results: &[(usize, usize, Tally)]) -> f64 {
    let (mut seen, mut tossed, mut pairs) = (0.0, 0.0, 0.0);
    for &(a, b, ref tally) in results {
        let expected = to_score(ratings[a] - ratings[b]);
        for (score, games, count) in tally.samples() {
            let gap = games * (score - expected);
            seen += count * (gap * gap);
            tossed += count * games * expected * (1.0 - expected);
            pairs += count;
        }
    }
    // Each rating that was fitted uses up one pair.
    let free = (pairs - ratings.len() as f64 + 1.0).max(0.0);
    let observed = if tossed > 0.0 { pairs * seen / tossed } else { 0.0 };
    (observed + PRIOR_PAIRS) / (free + PRIOR_PAIRS)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn invert(mut matrix: Matrix) -> Matrix {
    for index in 0..matrix.len() {
        let mut row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut row[index], 1.0);
        row.iter_mut().for_each(|cell| *cell /= pivot);
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[index]);
            other.iter_mut().zip(&row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[index] = row;
    }
    matrix
}
