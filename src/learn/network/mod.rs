//! Small networks that score one position at a time.

mod kernels;
mod layers;
mod stage;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::sync::Arc;

use self::layers::Layer;
pub use self::layers::Layers;
use self::stage::Stage;
use super::Shape;
use crate::hardware::accelerated;
use crate::math;
use crate::{InputError, Random};

/// No network has more weights than this, nor a layer more numbers.
const MAX_SIZE: usize = 1_000_000;

thread_local! {
    /// Room for the activations, kept from one call to the next.
    static SCRATCH: Cell<Vec<f32>> = const { Cell::new(Vec::new()) };
}

/// A feed-forward network with one output.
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
    /// The hidden layers, then the output.
    stages: Arc<[Stage]>,
    /// How many numbers the input and all the stages hold.
    activations: usize,
    weights: Vec<f32>,
}

impl Network {
    /// A network whose weights are all zero.
    pub fn new(input: Shape, layers: &Layers) -> Result<Self, InputError> {
        let too_large = || {
            InputError::new(format!(
                "layers {layers} on {input} inputs do not fit; a network has from 1 to {MAX_SIZE} \
                 weights, and as many numbers in a layer"
            ))
        };
        let (mut stages, mut shape, mut weights, mut activations) = (Vec::new(), input, 0, 0);
        for &layer in layers.0.iter().chain(&[Layer::Dense { units: 1 }]) {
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
        if weights > MAX_SIZE {
            return Err(too_large());
        }
        Ok(Self {
            stages: stages.into(),
            activations: activations + 1,
            weights: vec![0.0; weights],
        })
    }

    /// The same layers with random weights, scaled so that each passes on about the size of number
    /// that it gets (He's initialisation).
    #[must_use]
    pub fn randomised(&self, random: &mut Random) -> Self {
        let mut weights = vec![0.0; self.weights.len()];
        for stage in self.stages.iter() {
            let spread = (2.0 / stage.fan_in() as f32).sqrt();
            weights[stage.weights.clone()][stage.biases()..].fill_with(|| spread * normal(random));
        }
        Self { weights, stages: self.stages.clone(), ..*self }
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
        let network = Self { weights, stages: self.stages.clone(), ..*self };
        // With every weight positive and every input large, no sum can be greater.
        let positive = network.weights.iter().map(|weight| weight.abs()).collect();
        let bound = Self { weights: positive, stages: self.stages.clone(), ..*self };
        if !bound.output(|inputs| inputs.fill(1000.0)).is_finite() {
            return Err(InputError::new("its weights are too large for its output to stay finite"));
        }
        Ok(network)
    }

    /// The shape of the inputs.
    pub fn shape(&self) -> Shape {
        self.stages[0].input
    }

    /// The hidden layers.
    pub fn layers(&self) -> Layers {
        Layers(self.stages[..self.stages.len() - 1].iter().map(|stage| stage.layer).collect())
    }

    /// Every bias and weight, layer by layer.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// Every bias and weight, to change.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut self.weights
    }

    /// The multiplications in one [`output`](Self::output) if no number is zero.
    pub fn multiplications(&self) -> usize {
        self.stages.iter().map(|stage| stage.output.size() * stage.fan_in()).sum()
    }

    /// The output for the inputs that `write` puts in a list of zeros. Only a thread's first call
    /// allocates.
    #[inline]
    pub fn output(&self, write: impl FnOnce(&mut [f32])) -> f32 {
        with_scratch(self.activations, |activations| {
            let inputs = &mut activations[..self.shape().size()];
            inputs.fill(0.0);
            write(inputs);
            self.forward(activations)
        })
    }

    /// Backpropagation: adds the gradient of the [`loss`] on one example to `gradient`, and returns
    /// that loss.
    pub(super) fn add_gradient(&self, inputs: &[f32], target: f32, gradient: &mut [f32]) -> f32 {
        with_scratch(2 * self.activations, |scratch| {
            let (activations, slopes) = scratch.split_at_mut(self.activations);
            activations[..inputs.len()].copy_from_slice(inputs);
            let output = self.forward(activations);
            slopes.fill(0.0);
            slopes[self.activations - 1] = expectation(output) - target;
            accelerated(
                #[inline(always)]
                || {
                    for stage in self.stages.iter().rev() {
                        let (input, _) = stage.split(activations);
                        let (input_slopes, slopes) = stage.split(slopes);
                        stage.backward((&self.weights, gradient), (input, input_slopes), slopes);
                    }
                },
            );
            loss(output, target)
        })
    }

    fn forward(&self, activations: &mut [f32]) -> f32 {
        accelerated(
            #[inline(always)]
            || {
                for (index, stage) in self.stages.iter().enumerate() {
                    let (input, output) = stage.split(activations);
                    stage.forward(&self.weights, input, output);
                    if index + 1 < self.stages.len() && stage.layer != Layer::Pool {
                        kernels::rectify(output);
                    }
                }
                activations[self.activations - 1]
            },
        )
    }
}

#[inline]
fn with_scratch<R>(size: usize, work: impl FnOnce(&mut [f32]) -> R) -> R {
    let mut scratch = SCRATCH.take();
    if scratch.len() < size {
        scratch.resize(size, 0.0);
    }
    let result = work(&mut scratch[..size]);
    SCRATCH.set(scratch);
    result
}

/// The share of the point, from 0 to 1, that an output promises the side to move.
pub(super) fn expectation(output: f32) -> f32 {
    1.0 / (1.0 + math::exp(-f64::from(output)) as f32)
}

/// The cross-entropy between an output's [`expectation`] and `target`.
pub(super) fn loss(output: f32, target: f32) -> f32 {
    output.max(0.0) - output * target + math::ln_1p(math::exp(-f64::from(output.abs()))) as f32
}

/// A number from the standard normal distribution, by the Box-Muller transform.
pub(super) fn normal(random: &mut Random) -> f32 {
    let radius = (-2.0 * math::ln(1.0 - random.unit())).sqrt();
    (radius * math::cos(std::f64::consts::TAU * random.unit())) as f32
}
