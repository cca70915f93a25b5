//! Logistic regression: the weights under which the evaluator best predicts the results.

use plywise::Random;
use plywise_games::weighted::{LATEST, Sum, Term};

use crate::weights::Weights;

const EPOCHS: usize = 5;
const BATCH: usize = 512;
const FIRST_RATE: f32 = 0.01;
/// Pulls weights towards zero, which settles those of rare or redundant features.
const DECAY: f32 = 1.5e-4;

/// A position's features, and the share of a point that its mover can expect.
pub struct Sample {
    /// The place of a weight, and how often it counts.
    features: Box<[(u16, i16)]>,
    /// How much the early and the late weights count.
    blend: [f32; 2],
    target: f32,
}

/// Collects the features of one position.
pub struct Notes<'a> {
    starts: &'a [usize],
    features: Vec<(u16, i16)>,
}

impl<'a> Notes<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self { starts: &weights.starts, features: Vec::with_capacity(64) }
    }

    pub fn into_sample(self, lateness: i32, target: f32) -> Sample {
        let late = lateness as f32 / LATEST as f32;
        Sample { features: self.features[..].into(), blend: [1.0 - late, late], target }
    }
}

impl Sum for Notes<'_> {
    fn add(&mut self, term: Term, index: usize, amount: i32) {
        assert!(index < term.weights.len(), "{} has no weight {index}", term.name);
        if amount != 0 {
            self.features.push(((self.starts[term.place] + index) as u16, amount as i16));
        }
    }

    // The fit would only cancel them out.
    fn add_points(&mut self, _: i32) {}
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + plywise::math::exp(-f64::from(log_odds)) as f32)
}

impl Sample {
    fn predict(&self, weights: &Weights) -> f32 {
        let mut sums = [0.0; 2];
        for &(place, amount) in &self.features {
            let [early, late] = weights.values[usize::from(place)];
            sums = [sums[0] + early * f32::from(amount), sums[1] + late * f32::from(amount)];
        }
        sigmoid(sums[0] * self.blend[0] + sums[1] * self.blend[1])
    }
}

/// The mean squared error of the predictions.
pub fn loss(weights: &Weights, samples: &[Sample]) -> f64 {
    let errors = samples.iter().map(|sample| f64::from(sample.predict(weights) - sample.target));
    errors.map(|error| error * error).sum::<f64>() / samples.len() as f64
}

/// Lowers the cross-entropy by RMSprop, at a rate that falls to zero.
pub fn fit(weights: &mut Weights, mut samples: Vec<&Sample>, random: &mut Random) {
    let steps = EPOCHS * samples.len().div_ceil(BATCH);
    let mut squares = vec![1e-3_f32; 2 * weights.values.len()];
    let mut step = 0;
    for _ in 0..EPOCHS {
        random.shuffle(&mut samples);
        for batch in samples.chunks(BATCH) {
            let left = 1.0 - step as f32 / steps as f32;
            let rate = FIRST_RATE * (left * left);
            let slopes = slopes(weights, batch);
            let values = weights.values.as_flattened_mut().iter_mut();
            for ((value, square), slope) in values.zip(&mut squares).zip(slopes.as_flattened()) {
                let slope = slope + DECAY * *value;
                *square += 0.01 * (slope * slope - *square);
                *value -= rate * slope / (square.sqrt() + 1.5e-4);
            }
            step += 1;
        }
    }
}

fn slopes(weights: &Weights, batch: &[&Sample]) -> Vec<[f32; 2]> {
    let mut slopes = vec![[0.0; 2]; weights.values.len()];
    for sample in batch {
        let error = (sample.predict(weights) - sample.target) / BATCH as f32;
        for &(place, amount) in &sample.features {
            for (slope, share) in slopes[usize::from(place)].iter_mut().zip(sample.blend) {
                *slope += error * share * f32::from(amount);
            }
        }
    }
    slopes
}
