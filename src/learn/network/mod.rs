//! Small networks that score one position at a time.

mod gradient;
mod integer;
pub(super) mod kernels;
mod layers;
mod stage;
mod table;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

pub(super) use self::gradient::{Gradient, Loss, expectation, loss};
pub(super) use self::integer::IntegerNetwork;
use self::layers::Layer;
pub use self::layers::Layers;
use self::stage::Stage;
use self::table::Picked;
pub(super) use self::table::{MAX_WINDOW_STATES, Table};
use super::Shape;
use crate::hardware::accelerated;
use crate::math;
use crate::{InputError, Random};

/// No network has more weights than this outside its table, nor a layer more numbers.
const MAX_SIZE: usize = 1_000_000;
pub(super) const MAX_TABLE_WEIGHTS: usize = 16_000_000;

struct Scratch {
    numbers: Vec<f32>,
    picked: Picked,
}

thread_local! {
    /// Room for the activations, kept from one call to the next.
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// A feed-forward network with one output for the value of a position. After self-play it also has
/// a policy: an output for each move.
///
/// ```
/// use plywise::learn::{Network, Shape};
///
/// let blank = Network::new(Shape::flat(2), &"none".parse()?)?;
/// let network = blank.with_weights(vec![0.5, 1.0, -2.0])?;
/// assert_eq!(network.output(|inputs| inputs.copy_from_slice(&[3.0, 1.0])), 1.5);
/// # Ok::<(), plywise::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    input: Shape,
    layers: Layers,
    /// The first layer, if it is one of windows.
    table: Option<Arc<Table>>,
    /// The other hidden layers, then the value.
    stages: Arc<[Stage]>,
    /// The outputs of the policy. Each has a bias, and a weight for every unit of every layer.
    moves: usize,
    /// How many numbers the input, the hidden layers and the value hold.
    activations: usize,
    /// Those of the table, the stages and the policy. Copies share them until one changes.
    weights: Arc<Vec<f32>>,
}

impl Network {
    /// A network whose weights are all zero. One with windows needs a game: see
    /// [`Model::new`](super::Model::new).
    pub fn new(input: Shape, layers: &Layers) -> Result<Self, InputError> {
        Self::with_parts(input, layers, None, 0)
    }

    /// A network of zeros with the `table` that its first layer calls for, and a policy over
    /// `moves`, which may be none.
    pub(super) fn with_parts(
        input: Shape,
        layers: &Layers,
        table: Option<Arc<Table>>,
        moves: usize,
    ) -> Result<Self, InputError> {
        let too_large = || {
            InputError::new(format!(
                "layers {layers} on {input} inputs do not fit; a network has from 1 to {MAX_SIZE} \
                 weights, and as many numbers in a layer"
            ))
        };
        let (mut shape, mut activations, mut table_weights) = (input, 0, 0);
        match (layers.windows, &table) {
            (None, None) => {}
            (Some((_, units)), Some(table)) if input == Shape::flat(table.inputs()) => {
                (shape, activations) = (Shape::flat(units), input.size());
                table_weights = table.rows().saturating_mul(units);
            }
            _ => return Err(InputError::new(format!("layers {layers} do not match its windows"))),
        }
        if table_weights > MAX_TABLE_WEIGHTS {
            return Err(InputError::new(format!(
                "layers {layers} do not fit; windows have up to {MAX_TABLE_WEIGHTS} weights, and \
                 these would have {table_weights}"
            )));
        }
        let (mut stages, mut weights) = (Vec::new(), 0);
        for &layer in layers.others.iter().chain(&[Layer::Dense { units: 1 }]) {
            if !(1..=MAX_SIZE).contains(&shape.size()) {
                return Err(too_large());
            }
            if shape.cells() == 1 && !matches!(layer, Layer::Dense { .. }) {
                return Err(InputError::new(format!(
                    "layer {layer} needs a board, but gets a flat list of {shape} numbers; use raw \
                     inputs, and put it before any dense or pool layer"
                )));
            }
            let stage = Stage::new(layer, shape, weights, activations);
            (weights, activations) = (stage.weights.end, activations + shape.size());
            shape = stage.output;
            stages.push(stage);
        }
        let weights = weights.saturating_add(moves.saturating_mul(1 + activations - input.size()));
        if weights > MAX_SIZE {
            return Err(too_large());
        }
        Ok(Self {
            input,
            layers: layers.clone(),
            table,
            stages: stages.into(),
            moves,
            activations: activations + 1,
            weights: Arc::new(vec![0.0; table_weights + weights]),
        })
    }

    /// The same layers with a policy over `moves`, and all weights zero.
    pub(super) fn with_policy(&self, moves: usize) -> Result<Self, InputError> {
        Self::with_parts(self.input, &self.layers, self.table.clone(), moves)
    }

    fn holding(&self, weights: Vec<f32>) -> Self {
        let (layers, table, stages) =
            (self.layers.clone(), self.table.clone(), self.stages.clone());
        Self { layers, table, stages, weights: Arc::new(weights), ..*self }
    }

    /// The same layers with random weights, scaled so that each passes on about the size of number
    /// that it gets (He's initialisation). Windows start from their biases alone, so that a state
    /// which is never seen adds no noise.
    #[must_use]
    pub fn randomised(&self, random: &mut Random) -> Self {
        let mut weights = vec![0.0; self.weights.len()];
        let (rows, dense) = weights.split_at_mut(self.table_weights());
        for stage in self.stages.iter() {
            let spread = (2.0 / stage.fan_in() as f32).sqrt();
            dense[stage.weights.clone()][stage.biases()..].fill_with(|| spread * normal(random));
        }
        if let Some((table, units)) = self.table() {
            let biases: Vec<f32> = (0..units).map(|_| 0.1 * random.unit() as f32).collect();
            for row in table.bias_rows() {
                rows[row * units..][..units].copy_from_slice(&biases);
            }
        }
        self.holding(weights)
    }

    /// The same layers with other weights. Refuses a wrong count, and any that could make the
    /// output infinite or NaN.
    pub fn with_weights(&self, weights: Vec<f32>) -> Result<Self, InputError> {
        let (found, needed) = (weights.len(), self.weights.len());
        if found != needed {
            return Err(InputError::new(format!(
                "it has {found} weights, but its layers need {needed}"
            )));
        }
        if let Some(place) = weights.iter().position(|weight| !weight.is_finite()) {
            return Err(InputError::new(format!("weight {} is not a finite number", place + 1)));
        }
        // With every weight positive and every input large, no sum can be greater.
        let mut bound = self.holding(weights.iter().map(|weight| weight.abs()).collect());
        let rows = &mut bound.weights_mut()[..self.table_weights()];
        rows.fill(rows.iter().fold(0.0, |most, weight| weight.max(most)));
        let moves: Vec<u32> = (0..self.moves as u32).collect();
        let mut priors = vec![0.0; moves.len()];
        let value = bound.outputs(|inputs| inputs.fill(1000.0), &moves, &mut priors);
        if !priors.iter().chain([&value]).all(|output| output.is_finite()) {
            return Err(InputError::new("its weights are too large for its output to stay finite"));
        }
        Ok(self.holding(weights))
    }

    /// The shape of the inputs.
    pub fn shape(&self) -> Shape {
        self.input
    }

    /// The hidden layers.
    pub fn layers(&self) -> Layers {
        self.layers.clone()
    }

    /// Every bias and weight, layer by layer.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// Every bias and weight, to change.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        Arc::make_mut(&mut self.weights).as_mut_slice()
    }

    pub(super) fn policy_outputs(&self) -> usize {
        self.moves
    }

    /// The table, and the units in each of its rows.
    #[inline(always)]
    pub(super) fn table(&self) -> Option<(&Table, usize)> {
        Some((self.table.as_ref()?, self.stages[0].input.channels))
    }

    /// How many of the weights, from the first on, are the table's.
    #[inline(always)]
    pub(super) fn table_weights(&self) -> usize {
        self.table().map_or(0, |(table, units)| table.rows() * units)
    }

    #[inline(always)]
    fn dense_weights(&self) -> &[f32] {
        &self.weights[self.table_weights()..]
    }

    /// Where the hidden layers are among the activations.
    #[inline(always)]
    fn hidden(&self) -> Range<usize> {
        self.input.size()..self.activations - 1
    }

    /// Where the bias and weights of the policy's output `mv` are among the dense weights.
    #[inline(always)]
    fn policy_weights(&self, mv: u32) -> Range<usize> {
        let count = 1 + self.hidden().len();
        let first = self.stages[self.stages.len() - 1].weights.end + mv as usize * count;
        first..first + count
    }

    /// The multiplications in one [`output`](Self::output) if no number is zero.
    pub fn multiplications(&self) -> usize {
        let stages = self.stages.iter().map(|stage| stage.output.size() * stage.fan_in());
        stages.sum::<usize>() + self.table().map_or(0, |(table, units)| table.fan_in() * units)
    }

    /// The same in the engine, which only updates the sums of a sparse layer in integers.
    #[doc(hidden)]
    pub fn multiplications_in_search(&self) -> usize {
        let sparse = self.stages.first().filter(|_| IntegerNetwork::suits(self));
        self.multiplications() - sparse.map_or(0, |stage| stage.output.size() * stage.fan_in())
    }

    /// The output for the inputs that `write` puts in a list of zeros. Only a thread's first call
    /// allocates.
    #[inline]
    pub fn output(&self, write: impl FnOnce(&mut [f32])) -> f32 {
        self.outputs(write, &[], &mut [])
    }

    /// The same, and in `priors` the policy's probability of each of `moves` among them.
    #[inline]
    pub(super) fn outputs(
        &self,
        write: impl FnOnce(&mut [f32]),
        moves: &[u32],
        priors: &mut [f32],
    ) -> f32 {
        with_scratch(self.activations, |Scratch { numbers, picked }| {
            let inputs = &mut numbers[..self.input.size()];
            inputs.fill(0.0);
            write(inputs);
            let value = self.forward(numbers, picked);
            if !moves.is_empty() {
                self.write_priors(numbers, moves.iter().copied(), priors);
            }
            value
        })
    }

    fn forward(&self, activations: &mut [f32], picked: &mut Picked) -> f32 {
        accelerated(
            #[inline(always)]
            || {
                if let Some((table, units)) = self.table() {
                    let (inputs, rest) = activations.split_at_mut(self.input.size());
                    table.forward(&self.weights, inputs, picked, &mut rest[..units]);
                    kernels::rectify(&mut rest[..units]);
                }
                self.forward_from(0, activations)
            },
        )
    }

    /// The value, from the activations up to the input of the stage `first`.
    #[inline(always)]
    fn forward_from(&self, first: usize, activations: &mut [f32]) -> f32 {
        for (index, stage) in self.stages.iter().enumerate().skip(first) {
            let (input, output) = stage.split(activations);
            stage.forward(self.dense_weights(), input, output);
            if index + 1 < self.stages.len() && stage.layer != Layer::Pool {
                kernels::rectify(output);
            }
        }
        activations[self.activations - 1]
    }

    /// The softmax of the policy's outputs for `moves`.
    #[inline(never)]
    fn write_priors(
        &self,
        activations: &[f32],
        moves: impl Iterator<Item = u32>,
        priors: &mut [f32],
    ) {
        let (hidden, weights) = (&activations[self.hidden()], self.dense_weights());
        accelerated(
            #[inline(always)]
            || {
                for (logit, mv) in priors.iter_mut().zip(moves) {
                    let weights = &weights[self.policy_weights(mv)];
                    *logit = weights[0] + kernels::dot(hidden, &weights[1..]);
                }
            },
        );
        math::softmax(priors);
    }
}

#[inline]
fn with_scratch<R>(size: usize, work: impl FnOnce(&mut Scratch) -> R) -> R {
    let empty = || Box::new(Scratch { numbers: Vec::new(), picked: Picked::default() });
    let mut scratch = SCRATCH.take().unwrap_or_else(empty);
    if scratch.numbers.len() < size {
        scratch.numbers.resize(size, 0.0);
    }
    let result = work(&mut scratch);
    SCRATCH.set(Some(scratch));
    result
}

/// A number from the standard normal distribution, by the Box-Muller transform.
pub(super) fn normal(random: &mut Random) -> f32 {
    let radius = (-2.0 * math::ln(1.0 - random.unit())).sqrt();
    (radius * math::cos(std::f64::consts::TAU * random.unit())) as f32
}
