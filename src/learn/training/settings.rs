//! The choices that define a run of gradient training.

use serde::Serialize;

use crate::learn::{Layers, expect_within};
use crate::{InputError, MAX_DEPTH};

/// The numbers in one epoch's examples: a gigabyte.
const MAX_NUMBERS: usize = 250_000_000;

/// The settings of a [`Training`](super::Training). Start from the default, and change fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TrainingSettings {
    /// The name of the game's inputs. By default all that it has, joined.
    pub inputs: Option<String>,
    /// The hidden layers.
    pub layers: Layers,
    /// Rounds of self-play and gradient descent.
    pub epochs: usize,
    /// About how many new positions each epoch plays.
    pub positions: usize,
    /// How deep the engine searches when the network is its evaluator. Noisy moves are played out
    /// beyond that.
    pub depth: u32,
    /// The share of all positions that is never trained on.
    pub held_out: f64,
    /// The step size in the first epoch. It falls in a straight line towards zero.
    pub learning_rate: f64,
    /// Fixes all randomness.
    pub seed: u64,
    /// By default one for each core. The results are the same for any number.
    #[serde(skip)]
    pub threads: Option<usize>,
}

impl Default for TrainingSettings {
    fn default() -> Self {
        Self {
            inputs: None,
            layers: "dense128,dense32".parse().expect("these layers are valid"),
            epochs: 100,
            positions: 120_000,
            depth: 1,
            held_out: 0.05,
            learning_rate: 0.008,
            seed: 0,
            threads: None,
        }
    }
}

impl TrainingSettings {
    pub(super) fn check(&self, inputs: usize) -> Result<(), InputError> {
        expect_within("the number of epochs", self.epochs, 1..=100_000)?;
        expect_within("the number of positions", self.positions, 100..=MAX_NUMBERS / inputs)?;
        expect_within("the depth", self.depth, 1..=MAX_DEPTH)?;
        expect_within("the held-out share", self.held_out, 0.01..=0.5)?;
        expect_within("the learning rate", self.learning_rate, 1e-6..=1.0)
    }

    pub(in crate::learn) fn inputs_among(&self, known: &[&str]) -> String {
        match &self.inputs {
            Some(name) => name.to_lowercase(),
            None if self.layers.needs_board()
                || self.layers.is_sparse && known.contains(&"raw") =>
            {
                "raw".to_owned()
            }
            None => known.join("+"),
        }
    }
}
