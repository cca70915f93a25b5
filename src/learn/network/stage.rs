//! One layer in its place in a network: its sums forwards, and its gradients backwards.

use std::ops::Range;

use super::kernels::{add_product, add_scaled, dot, for_each_active};
use super::layers::Layer;
use crate::learn::Shape;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stage {
    pub layer: Layer,
    pub input: Shape,
    pub output: Shape,
    /// Its part of the weights after the table: a bias for each output channel, then the others.
    pub weights: Range<usize>,
    /// Where its input begins among the network's activations. Its output follows.
    pub first_input: usize,
}

/// A run of weights that carry one input to as many outputs in a row.
struct Link {
    weights: Range<usize>,
    outputs: Range<usize>,
}

impl Stage {
    pub fn new(layer: Layer, input: Shape, first_weight: usize, first_input: usize) -> Self {
        let output = match layer {
            Layer::Dense { units } => Shape::flat(units),
            Layer::Convolution { filters, .. } => Shape { channels: filters, ..input },
            Layer::Pool => Shape::flat(input.channels),
        };
        let mut stage = Self { layer, input, output, weights: 0..0, first_input };
        let count = stage.biases() * (1 + stage.fan_in());
        stage.weights = first_weight..first_weight + count;
        stage
    }

    #[inline(always)]
    pub fn biases(&self) -> usize {
        if self.layer == Layer::Pool { 0 } else { self.output.channels }
    }

    /// How many inputs each output depends on.
    pub fn fan_in(&self) -> usize {
        match self.layer {
            Layer::Dense { .. } => self.input.size(),
            Layer::Convolution { window, .. } => window * window * self.input.channels,
            Layer::Pool => self.input.cells(),
        }
    }

    /// Its input and its output, out of numbers that are laid out as the activations are.
    #[inline(always)]
    pub fn split<'a>(&self, numbers: &'a mut [f32]) -> (&'a mut [f32], &'a mut [f32]) {
        let (input, rest) = numbers[self.first_input..].split_at_mut(self.input.size());
        (input, &mut rest[..self.output.size()])
    }

    /// Sets `output` to the weighted sums of `input`.
    #[inline(always)]
    pub fn forward(&self, weights: &[f32], input: &[f32], output: &mut [f32]) {
        let (biases, weights) = weights[self.weights.clone()].split_at(self.biases());
        match self.layer {
            Layer::Dense { .. } => {
                output.copy_from_slice(biases);
                add_product(output, input, weights);
            }
            Layer::Convolution { window, .. } => {
                output.fill(0.0);
                output.chunks_mut(biases.len()).for_each(|cell| add_scaled(cell, 1.0, biases));
                for_each_active(
                    input,
                    #[inline(always)]
                    |place| {
                        for link in self.window_links(window, place) {
                            let weights = &weights[link.weights];
                            add_scaled(&mut output[link.outputs], input[place], weights);
                        }
                    },
                );
            }
            Layer::Pool => {
                output.fill(0.0);
                let share = 1.0 / self.input.cells() as f32;
                input.chunks(output.len()).for_each(|cell| add_scaled(output, share, cell));
            }
        }
    }

    /// Given the loss's slope in each sum, adds its slope in each weight to `gradient`, and in each
    /// input to `input_slopes`. An input of zero is a rectified unit that is off, and gets none.
    #[inline(always)]
    pub fn backward(
        &self,
        (weights, gradient): (&[f32], &mut [f32]),
        (input, input_slopes): (&[f32], &mut [f32]),
        slopes: &[f32],
    ) {
        let weights = &weights[self.weights.clone()][self.biases()..];
        let (bias_gradient, gradient) = gradient[self.weights.clone()].split_at_mut(self.biases());
        if self.layer != Layer::Pool {
            slopes.chunks(self.biases()).for_each(|cell| add_scaled(bias_gradient, 1.0, cell));
        }
        let (is_first, units) = (self.first_input == 0, slopes.len());
        for_each_active(
            input,
            #[inline(always)]
            |place| {
                // Only an argument can be marked for inlining, without which it has no AVX2.
                let mut follow = std::convert::identity(
                    #[inline(always)]
                    |link: Link| {
                        let slopes = &slopes[link.outputs];
                        add_scaled(&mut gradient[link.weights.clone()], input[place], slopes);
                        if !is_first {
                            input_slopes[place] += dot(&weights[link.weights], slopes);
                        }
                    },
                );
                match self.layer {
                    Layer::Dense { .. } => {
                        let weights = place * units..(place + 1) * units;
                        follow(Link { weights, outputs: 0..units });
                    }
                    Layer::Convolution { window, .. } => {
                        for link in self.window_links(window, place) {
                            follow(link);
                        }
                    }
                    Layer::Pool => {
                        input_slopes[place] += slopes[place % units] / self.input.cells() as f32;
                    }
                }
            },
        );
    }

    /// The links of one input of a convolution: one for each row of the window around its cell.
    /// Weights are ordered by input channel, window row, window column and filter.
    #[inline(always)]
    fn window_links(&self, window: usize, place: usize) -> impl Iterator<Item = Link> {
        let (Shape { rows, columns, channels }, output) = (self.input, self.output);
        let (cell, channel) = (place / channels, place % channels);
        let (row, column, middle) = (cell / columns, cell % columns, window / 2);
        let on_board = |at: usize, end| middle.saturating_sub(at)..window.min(end + middle - at);
        let across = on_board(column, columns);
        let length = across.len() * output.channels;
        on_board(row, rows).map(move |down| {
            let weight = ((channel * window + down) * window + across.start) * output.channels;
            let sum = output.index(row + down - middle, column + across.start - middle, 0);
            Link { weights: weight..weight + length, outputs: sum..sum + length }
        })
    }
}
