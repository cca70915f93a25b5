//! The choices that define a run of gradient training.

use serde::Serialize;

use crate::learn::bits::BITS;
use crate::learn::{Layers, expect_within};
use crate::{Definition, Game, InputError, MAX_DEPTH};

/// The numbers in one epoch's examples: a gigabyte.
const MAX_NUMBERS: usize = 250_000_000;
/// The memory that an example takes besides its bits, in numbers of 32 bits.
const NUMBERS_BESIDE_BITS: usize = 20;
const BATCH: usize = 256;
/// A step of a sparse network costs as much as many examples, since it is wide. So its batches grow
/// until a run has about this many steps.
const SPARSE_STEPS: usize = 50_000;
const LARGEST_BATCH: usize = 4096;

/// The settings of a [`Training`](super::Training). Start from the default, and change fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TrainingSettings {
    /// The name of the game's inputs. By default all that it has, joined; a sparse layer takes
    /// `bits`, or else `raw`.
    pub inputs: Option<String>,
    /// The hidden layers.
    pub layers: Layers,
    /// Rounds of self-play and gradient descent.
    pub epochs: usize,
    /// About how many new positions each epoch plays.
    pub positions: usize,
    /// How often each epoch trains on its positions. More pay where the search is deep.
    pub passes: usize,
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
            passes: 1,
            depth: 1,
            held_out: 0.05,
            learning_rate: 0.008,
            seed: 0,
            threads: None,
        }
    }
}

impl TrainingSettings {
    pub(super) fn check(&self, inputs: usize, has_bits: bool) -> Result<(), InputError> {
        let numbers = if has_bits { inputs / 32 + NUMBERS_BESIDE_BITS } else { inputs };
        expect_within("the number of epochs", self.epochs, 1..=100_000)?;
        expect_within("the number of positions", self.positions, 100..=MAX_NUMBERS / numbers)?;
        expect_within("the number of passes", self.passes, 1..=1000)?;
        expect_within("the depth", self.depth, 1..=MAX_DEPTH)?;
        expect_within("the held-out share", self.held_out, 0.01..=0.5)?;
        expect_within("the learning rate", self.learning_rate, 1e-6..=1.0)
    }

    /// The examples in each step of gradient descent.
    pub(super) fn batch(&self) -> usize {
        let examples = self.epochs.saturating_mul(self.passes).saturating_mul(self.positions);
        let wanted = if self.layers.is_sparse { examples / SPARSE_STEPS } else { 0 };
        wanted.clamp(BATCH, LARGEST_BATCH).next_power_of_two()
    }

    pub(in crate::learn) fn inputs_for<G: Game>(&self, definition: &Definition<G>) -> String {
        let (known, is_sparse) = (definition.input_names(), self.layers.is_sparse);
        match &self.inputs {
            Some(name) => name.to_lowercase(),
            None if is_sparse && definition.has_bit_inputs() => BITS.to_owned(),
            None if self.layers.needs_board() || is_sparse && known.contains(&"raw") => {
                "raw".to_owned()
            }
            None => known.join("+"),
        }
    }
}
