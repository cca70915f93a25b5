//! Gradient descent by the Adam rule (Kingma and Ba), which gives each weight its own step size.

use serde::{Deserialize, Serialize};

use super::table_step::{FIRST_SQUARE, RowSlopes};
use crate::Stop;
use crate::hardware::{accelerated, parallel_map};
use crate::learn::Network;
use crate::learn::examples::Example;
use crate::learn::network::{Gradient, Loss};

/// One thread takes a share of a batch, and at least so many examples. That does not depend on the
/// number of threads, so neither does the order in which gradients are added.
const SHARDS: usize = 4;
const SMALLEST_SHARD: usize = 128;
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::learn) struct Adam {
    steps: u32,
    /// Running means of each weight's slope, and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The rows of a table have only one such square each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    row_squares: Vec<f32>,
}

impl Adam {
    pub fn new(network: &Network) -> Self {
        let zeros = vec![0.0; network.weights().len() - network.table_weights()];
        let row_squares = vec![FIRST_SQUARE; network.table().map_or(0, |(table, _)| table.rows())];
        Self { steps: 0, means: zeros.clone(), squares: zeros, row_squares }
    }

    pub fn fits(&self, network: &Network) -> bool {
        let sizes = |it: &Self| [&it.means, &it.squares, &it.row_squares].map(Vec::len);
        sizes(self) == sizes(&Self::new(network))
    }

    /// Takes one step for each `batch` of `examples`, and returns their mean loss. It leaves off
    /// when `stop` is raised.
    pub fn descend(
        &mut self,
        network: &mut Network,
        examples: &[Example],
        batch: usize,
        rate: f32,
        stop: &Stop,
    ) -> Loss {
        let shard = (batch / SHARDS).max(SMALLEST_SHARD);
        let mut gradients = vec![Gradient::default(); batch.div_ceil(shard)];
        let (mut total, mut row_slopes) = (Loss::<f64>::default(), RowSlopes::default());
        for batch in examples.chunks(batch).take_while(|_| !stop.is_raised()) {
            let shards = gradients.iter_mut().zip(batch.chunks(shard)).collect();
            let losses: Vec<Loss<f32>> = parallel_map(shards, &|(gradient, shard)| {
                gradient.reset(network);
                let mut sum = Loss::<f32>::default();
                shard.iter().for_each(|&example| sum += network.add_gradient(example, gradient));
                sum
            });
            total += Loss {
                value: losses.iter().map(|loss| f64::from(loss.value)).sum(),
                policy: losses.iter().map(|loss| f64::from(loss.policy)).sum(),
            };
            let (gradients, table_weights) =
                (&mut gradients[..losses.len()], network.table_weights());
            let (rows, dense) = network.weights_mut().split_at_mut(table_weights);
            if !rows.is_empty() {
                row_slopes.gather(gradients, self.row_squares.len());
                row_slopes.descend(rows, &mut self.row_squares, rate);
            }
            let (sum, others) = gradients.split_at_mut(1);
            for other in others {
                sum[0].dense.iter_mut().zip(&other.dense).for_each(|(sum, slope)| *sum += *slope);
            }
            self.step(dense, &sum[0].dense, batch.len(), rate);
        }
        let count = examples.len().max(1) as f64;
        Loss { value: total.value / count, policy: total.policy / count }
    }

    fn step(&mut self, weights: &mut [f32], gradient: &[f32], examples: usize, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        // Both running means start at zero, and so are too small at first.
        let warmth = |decay: f32| 1.0 - crate::math::pow(decay.into(), self.steps as f64) as f32;
        let rate = rate * warmth(SQUARE_DECAY).sqrt() / warmth(MEAN_DECAY);
        let (share, moments) =
            (1.0 / examples as f32, self.means.iter_mut().zip(&mut self.squares));
        accelerated(
            #[inline(always)]
            || {
                for ((weight, slope), (mean, square)) in
                    weights.iter_mut().zip(gradient).zip(moments)
                {
                    // The tiny terms keep idle weights' means from sinking to slow subnormals.
                    let slope = slope * share + 1e-16;
                    *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope;
                    *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope;
                    *weight -= rate * *mean / (square.sqrt() + 1e-8);
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use crate::learn::Shape;

    #[test]
    fn a_raised_stop_ends_the_descent() {
        let blank = Network::new(Shape::flat(1), &"dense2".parse().unwrap()).unwrap();
        let mut network = blank.randomised(&mut Random::new(0));
        let (mut adam, stop) = (Adam::new(&network), Stop::new());
        let examples = [Example { inputs: &[1.0], bits: &[], value: 1.0, policy: &[] }; 3];
        adam.descend(&mut network, &examples, 1, 0.1, &stop);
        stop.raise();
        adam.descend(&mut network, &examples, 1, 0.1, &stop);
        assert_eq!(adam.steps, 3);
    }
}
