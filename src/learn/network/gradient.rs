//! Backpropagation: the losses on an example, and their slope in each weight.

use std::ops::AddAssign;

use super::kernels::{Row, add_scaled};
use super::{Network, Scratch, with_scratch};
use crate::hardware::accelerated;
use crate::learn::examples::Example;
use crate::math;
use crate::search::SearchError;

/// The cross-entropy of each output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::learn) struct Loss<N = f64> {
    pub value: N,
    pub policy: N,
}

impl<N: AddAssign> AddAssign for Loss<N> {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.policy += other.policy;
    }
}

impl Loss {
    /// Refuses a run that has gone wrong.
    pub fn finite(self) -> Result<Self, SearchError> {
        let cause = "the loss is not finite; check the inputs, or lower the learning rate";
        let is_finite = (self.value + self.policy).is_finite();
        is_finite.then_some(self).ok_or_else(|| SearchError::Other(cause.to_owned()))
    }
}

/// The slopes of the loss on some examples.
#[derive(Clone, Default)]
pub(in crate::learn) struct Gradient {
    /// The sum of the slopes in each weight after the table.
    pub dense: Vec<f32>,
    /// Few of a table's rows have a slope, so it is kept in two factors: the rows that each example
    /// picked, and that example's slope in each of the table's units.
    pub rows: Vec<Vec<Row>>,
    pub unit_slopes: Vec<f32>,
    /// How many examples it holds. `rows` may be longer, to keep its memory.
    pub examples: usize,
}

impl Gradient {
    /// Empties it, for examples of `network`.
    pub fn reset(&mut self, network: &Network) {
        self.dense.clear();
        self.dense.resize(network.weights.len() - network.table_weights(), 0.0);
        self.unit_slopes.clear();
        self.examples = 0;
    }
}

impl Network {
    /// Adds the gradient of the sum of both losses on one example, and returns them.
    pub(in crate::learn) fn add_gradient(
        &self,
        example: Example,
        gradient: &mut Gradient,
    ) -> Loss<f32> {
        let size = 2 * self.activations + example.policy.len();
        with_scratch(size, |Scratch { numbers, picked }| {
            let (activations, rest) = numbers[..size].split_at_mut(self.activations);
            let (slopes, priors) = rest.split_at_mut(self.activations);
            example.write(&mut activations[..self.input.size()]);
            let output = self.forward(activations, picked);
            let moves = example.policy.iter().map(|&(mv, _)| mv);
            self.write_priors(activations, moves, priors);
            slopes.fill(0.0);
            slopes[self.activations - 1] = expectation(output) - example.value;
            accelerated(
                #[inline(always)]
                || {
                    self.policy_backward(example, priors, (activations, slopes), gradient);
                    for stage in self.stages.iter().rev() {
                        let (input, _) = stage.split(activations);
                        let (input_slopes, slopes) = stage.split(slopes);
                        let weights = (self.dense_weights(), &mut gradient.dense[..]);
                        stage.backward(weights, (input, input_slopes), slopes);
                    }
                },
            );
            if self.table.is_some() {
                gradient.unit_slopes.extend_from_slice(self.stages[0].split(slopes).0);
                if gradient.rows.len() == gradient.examples {
                    gradient.rows.push(Vec::new());
                }
                std::mem::swap(&mut gradient.rows[gradient.examples], &mut picked.rows);
            }
            gradient.examples += 1;
            let shares = example.policy.iter().zip(priors).filter(|((_, share), _)| *share > 0.0);
            let policy = shares.map(|((_, share), prior)| -share * libm::logf(prior.max(1e-30)));
            Loss { value: loss(output, example.value), policy: policy.sum::<f32>() + 0.0 }
        })
    }

    #[inline(always)]
    fn policy_backward(
        &self,
        example: Example,
        priors: &[f32],
        (activations, slopes): (&[f32], &mut [f32]),
        gradient: &mut Gradient,
    ) {
        if priors.is_empty() {
            return;
        }
        let (hidden, slopes) = (&activations[self.hidden()], &mut slopes[self.hidden()]);
        for (&(mv, share), prior) in example.policy.iter().zip(priors) {
            let (slope, place) = (prior - share, self.policy_weights(mv));
            let gradient = &mut gradient.dense[place.clone()];
            gradient[0] += slope;
            add_scaled(&mut gradient[1..], slope, hidden);
            add_scaled(slopes, slope, &self.dense_weights()[place][1..]);
        }
        for (slope, unit) in slopes.iter_mut().zip(hidden) {
            *slope *= f32::from(*unit != 0.0);
        }
    }
}

/// The share of the point, from 0 to 1, that an output promises the side to move.
pub(in crate::learn) fn expectation(output: f32) -> f32 {
    1.0 / (1.0 + math::exp(-f64::from(output)) as f32)
}

/// The cross-entropy between an output's [`expectation`] and `target`.
pub(in crate::learn) fn loss(output: f32, target: f32) -> f32 {
    output.max(0.0) - output * target + math::ln_1p(math::exp(-f64::from(output.abs()))) as f32
}
