//! The usual selection, crossover and mutation. A run can be given others.

use crate::Random;
use crate::learn::network::normal;

/// Selection: the places of the fitter half, and at least two.
pub fn better_half(fitness: &[f64]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..fitness.len()).collect();
    places.sort_by(|&one, &other| fitness[other].total_cmp(&fitness[one]));
    places.truncate(fitness.len().div_ceil(2).max(2));
    places
}

/// Crossover: gives `child` each weight from one of its `parents`, chosen at random.
///
/// ```
/// use plywise::{Random, learn::breeding::crossover};
///
/// let mut child = [0.0; 100];
/// crossover(&mut child, &[&[1.0; 100], &[2.0; 100]], &mut Random::new(0));
/// assert!(child.iter().all(|&weight| weight == 1.0 || weight == 2.0));
/// assert!(child.contains(&1.0) && child.contains(&2.0));
/// ```
///
/// # Panics
///
/// If there is no parent, or one is shorter than the child.
pub fn crossover(child: &mut [f32], parents: &[&[f32]], random: &mut Random) {
    for (place, weight) in child.iter_mut().enumerate() {
        *weight = parents[random.below(parents.len())][place];
    }
}

/// Mutation: with a chance of `rate`, moves each weight by a normal step of about `size`.
pub fn mutate(weights: &mut [f32], rate: f64, size: f64, random: &mut Random) {
    for weight in weights {
        if random.unit() < rate {
            *weight += size as f32 * normal(random);
        }
    }
}
