//! Labelled positions, as a network sees them.

use super::Network;
use super::network::loss;
use crate::Verdict;

/// 0 for a loss, a half for a draw and 1 for a win.
pub(super) fn share(verdict: Verdict) -> f32 {
    f32::from(verdict as u8) / 2.0
}

/// A position's inputs, and the share of the point that the side to move should expect.
pub(super) type Example<'a> = (&'a [f32], f32);

pub(super) struct Examples {
    width: usize,
    inputs: Vec<f32>,
    targets: Vec<f32>,
}

impl Examples {
    /// No examples yet, for a network with `width` inputs.
    pub fn new(width: usize) -> Self {
        Self { width, inputs: Vec::new(), targets: Vec::new() }
    }

    /// Adds an example, and returns its inputs to fill in.
    pub fn push(&mut self, target: f32) -> &mut [f32] {
        let first = self.inputs.len();
        self.targets.push(target);
        self.inputs.resize(first + self.width, 0.0);
        &mut self.inputs[first..]
    }

    pub fn iter(&self) -> impl Iterator<Item = Example<'_>> {
        self.inputs.chunks(self.width).zip(self.targets.iter().copied())
    }
}

/// The mean loss, and the share of examples whose winner the network names. It always names one,
/// so a draw counts as a miss. `None` without examples.
pub(super) fn loss_and_accuracy<'a>(
    network: &Network,
    examples: impl Iterator<Item = Example<'a>>,
) -> Option<(f64, f64)> {
    let (mut count, mut total_loss, mut hits) = (0.0, 0.0, 0.0);
    for (inputs, target) in examples {
        let output = network.output(|out| out.copy_from_slice(inputs));
        count += 1.0;
        total_loss += f64::from(loss(output, target));
        hits += f64::from(output * (target - 0.5) > 0.0);
    }
    (count > 0.0).then(|| (total_loss / count, hits / count))
}
