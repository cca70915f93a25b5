//! Gradient descent by the Adam rule (Kingma and Ba), which gives each weight its own step size.

use serde::{Deserialize, Serialize};

use crate::hardware::{accelerated, parallel_map};
use crate::learn::Network;
use crate::learn::examples::Example;

/// One thread takes this many examples of a batch. It does not depend on the number of threads,
/// so neither does the order in which gradients are added.
const SHARD: usize = 128;
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::learn) struct Adam {
    steps: u32,
    /// Running means of each weight's slope, and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    pub fn new(weights: usize) -> Self {
        Self { steps: 0, means: vec![0.0; weights], squares: vec![0.0; weights] }
    }

    pub fn fits(&self, network: &Network) -> bool {
        [&self.means, &self.squares].iter().all(|list| list.len() == network.weights().len())
    }

    /// Takes one step for each `batch` of `examples`, and returns their mean loss.
    pub fn descend(
        &mut self,
        network: &mut Network,
        examples: &[Example],
        batch: usize,
        rate: f32,
    ) -> f64 {
        let mut gradients = vec![vec![0.0; self.means.len()]; batch.div_ceil(SHARD)];
        let mut total_loss = 0.0;
        for batch in examples.chunks(batch) {
            let shards = gradients.iter_mut().zip(batch.chunks(SHARD)).collect();
            let losses: Vec<f64> = parallel_map(shards, &|(gradient, shard)| {
                gradient.fill(0.0);
                let losses =
                    shard.iter().map(|&(x, target)| network.add_gradient(x, target, gradient));
                f64::from(losses.sum::<f32>())
            });
            total_loss += losses.iter().sum::<f64>();
            let (sum, others) = gradients[..losses.len()].split_at_mut(1);
            for other in others {
                sum[0].iter_mut().zip(other).for_each(|(sum, slope)| *sum += *slope);
            }
            self.step(network.weights_mut(), &sum[0], batch.len(), rate);
        }
        total_loss / examples.len().max(1) as f64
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
