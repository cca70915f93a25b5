//! A network that begins with `sparseN`, as the engine runs it: the idea of NNUE.
//!
//! The first two layers do nearly all the work, so they are in 16-bit integers, of which a vector
//! instruction takes twice as many as of floats. A search evaluates positions that are a move or two
//! apart, so the first layer's sums are kept, and only the inputs that differ are added again.
//! Integer sums are exact, so a position's value does not depend on which came before it.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};

use super::Network;
use super::kernels::rectify;
use crate::Player;
use crate::game::portable_hash;
use crate::hardware::accelerated;
use crate::hardware::vectors::{differences, places, rectified_product};

/// The inputs are compared this many at a time.
const SPAN: usize = 64;
/// So many of the first layer's sums fit in the processor's registers. It is padded to suit.
const BLOCK: usize = 128;
/// The second layer's units are worked out this many at a time.
const GROUP: usize = 16;
/// With more, 16 bits would leave each weight too few.
const MOST_INPUTS: usize = 2048;
/// Each thread remembers this many outputs, since a search meets many of its leaves again.
const CACHED: usize = 1 << 16;

pub(in crate::learn) struct IntegerNetwork {
    /// Tells its accumulators from those of other networks.
    id: u64,
    floats: Network,
    /// The units of the first layer, with padding.
    width: usize,
    /// Their biases, and then their weights for each input.
    rows: Aligned,
    /// Their weights in each group of the second layer, as `rectified_product` takes them.
    columns: Aligned,
    /// For each unit of the second layer, its bias and what 1 in its sum stands for.
    units: Vec<[f32; 2]>,
}

/// The first layer's sums for some inputs.
#[derive(Default)]
struct Accumulator {
    network: u64,
    inputs: Vec<f32>,
    bits: Vec<u64>,
    sums: Aligned,
}

/// Where the row of an input that went on or off begins, and the sign of the change.
type Switch = (usize, i16);

#[derive(Default)]
struct Scratch {
    /// One for each side to move, since inputs are seen from that side.
    accumulators: [Accumulator; 2],
    inputs: Vec<f32>,
    bits: Vec<u64>,
    switched: Vec<Switch>,
    activations: Vec<f32>,
    /// Outputs, each with a hash of its network and position.
    cache: Vec<(u64, f32)>,
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

impl IntegerNetwork {
    /// Whether the network is sparse, and has few enough inputs.
    pub fn suits(network: &Network) -> bool {
        network.layers.is_sparse && network.shape().size() <= MOST_INPUTS
    }

    /// Rounds the weights, on scales at which no sum can overflow while all inputs are from -1 to 1.
    /// `None` unless that [suits](Self::suits) the network.
    pub fn of(network: &Network) -> Option<Self> {
        static IDS: AtomicU64 = AtomicU64::new(1);
        let [first, second, ..] = &network.stages[..] else { return None };
        if !Self::suits(network) {
            return None;
        }
        let (inputs, count) = (first.input.size(), first.output.size());
        let width = count.next_multiple_of(BLOCK);
        let weights = &network.weights[first.weights.clone()];
        let mut rows = Aligned::zeros((1 + inputs) * width);
        // Rounding may add a half to each weight.
        let room = f32::from(i16::MAX) - (1 + inputs) as f32;
        let steps: Vec<f32> = (0..count)
            .map(|unit| {
                let own = weights[unit..].iter().step_by(count).copied();
                round(own, room, rows[unit..].iter_mut().step_by(width))
            })
            .collect();

        let (biases, weights) =
            network.weights[second.weights.clone()].split_at(second.output.size());
        let mut columns = Aligned::zeros(biases.len().next_multiple_of(GROUP) * width);
        let units = biases.iter().enumerate().map(|(unit, &bias)| {
            let pairs = columns[(unit - unit % GROUP) * width..].chunks_mut(2);
            let column = pairs.skip(unit % GROUP).step_by(GROUP).flatten();
            let own = weights[unit..].iter().step_by(biases.len()).zip(&steps).map(|(a, b)| a * b);
            [bias, round(own, f32::from(i16::MAX), column)]
        });
        let (units, id) = (units.collect(), IDS.fetch_add(1, Ordering::Relaxed));
        Some(Self { id, floats: network.clone(), width, rows, columns, units })
    }

    /// Nearly [`Network::output`] for the position with this `key`. That itself answers if an input
    /// is beyond -1 or 1.
    #[inline]
    pub fn output(&self, key: u64, mover: Player, write: impl FnOnce(&mut [f32])) -> f32 {
        self.cached(key, |scratch| {
            let size = self.floats.input.size();
            scratch.inputs.clear();
            scratch.inputs.resize(size.next_multiple_of(SPAN), 0.0);
            write(&mut scratch.inputs[..size]);
            self.forward(scratch, mover, false)
        })
    }

    /// The same for inputs that come as bits. A network keeps to one of the two.
    #[inline]
    pub fn output_of_bits(&self, key: u64, mover: Player, write: impl FnOnce(&mut [u64])) -> f32 {
        self.cached(key, |scratch| {
            scratch.bits.resize(self.floats.input.size() / SPAN, 0);
            write(&mut scratch.bits);
            self.forward(scratch, mover, true)
        })
    }

    #[inline(always)]
    fn cached(&self, key: u64, output: impl FnOnce(&mut Scratch) -> f32) -> f32 {
        let mut scratch = SCRATCH.take().unwrap_or_default();
        scratch.cache.resize(CACHED, (0, 0.0));
        let hash = portable_hash(&(self.id, key)) | 1;
        let slot = (hash >> 32) as usize % CACHED;
        if scratch.cache[slot].0 != hash {
            scratch.cache[slot] = (hash, output(&mut scratch));
        }
        let output = scratch.cache[slot].1;
        SCRATCH.set(Some(scratch));
        output
    }

    fn forward(&self, scratch: &mut Scratch, mover: Player, has_bits: bool) -> f32 {
        let Scratch { accumulators, inputs, bits, switched, activations, .. } = scratch;
        let accumulator = &mut accumulators[mover.index()];
        if accumulator.network != self.id {
            let mut sums = Aligned::zeros(self.width);
            sums.copy_from_slice(&self.rows[..self.width]);
            let (inputs, bits) = (vec![0.0; inputs.len()], vec![0; bits.len()]);
            *accumulator = Accumulator { network: self.id, inputs, bits, sums };
        }
        activations.resize(self.floats.activations, 0.0);
        switched.clear();
        accelerated(
            #[inline(always)]
            || {
                if has_bits {
                    self.compare_bits(&mut accumulator.bits, bits, switched);
                } else if self.compare_numbers(accumulator, inputs, switched) {
                    std::mem::swap(&mut accumulator.inputs, inputs);
                } else {
                    accumulator.network = 0;
                    return self.floats.output(|out| out.copy_from_slice(&inputs[..out.len()]));
                }
                self.add_rows(&mut accumulator.sums, switched);
                let (_, outputs) = self.floats.stages[1].split(activations);
                self.second_layer(&accumulator.sums, outputs);
                if self.floats.stages.len() > 2 {
                    rectify(outputs);
                }
                self.floats.forward_from(2, activations)
            },
        )
    }

    /// Lists the inputs that differ between `before` and `bits`, and makes them the same.
    #[inline(always)]
    fn compare_bits(&self, before: &mut [u64], bits: &[u64], switched: &mut Vec<Switch>) {
        for (span, (before, &after)) in before.iter_mut().zip(bits).enumerate() {
            for place in places(std::mem::replace(before, after) ^ after) {
                switched.push((self.row(span, place), 2 * (after >> place & 1) as i16 - 1));
            }
        }
    }

    /// Lists the inputs that went on or off, and adds any other change to the sums. False if an
    /// input is out of range.
    #[inline(always)]
    fn compare_numbers(
        &self,
        Accumulator { inputs: before, sums, .. }: &mut Accumulator,
        inputs: &[f32],
        switched: &mut Vec<Switch>,
    ) -> bool {
        let spans = before.as_chunks::<SPAN>().0.iter().zip(inputs.as_chunks().0);
        for (span, (before, after)) in spans.enumerate() {
            for place in places(differences(before, after)) {
                let (old, new, row) = (before[place], after[place], self.row(span, place));
                if (old * new == 0.0) & ((new - old).abs() == 1.0) {
                    switched.push((row, if new > old { 1 } else { -1 }));
                } else if new.abs() <= 1.0 {
                    for (sum, &weight) in sums.iter_mut().zip(&self.rows[row..]) {
                        *sum =
                            sum.wrapping_sub(times(weight, old)).wrapping_add(times(weight, new));
                    }
                } else {
                    return false;
                }
            }
        }
        true
    }

    #[inline(always)]
    fn row(&self, span: usize, place: usize) -> usize {
        (1 + span * SPAN + place) * self.width
    }

    #[inline(always)]
    fn add_rows(&self, sums: &mut [i16], switched: &[Switch]) {
        let rows = &self.rows[..];
        for (block, sums) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut held = *sums;
            for &(row, sign) in switched {
                let weights = &rows[row + block * BLOCK..][..BLOCK];
                for lane in 0..BLOCK {
                    held[lane] = held[lane].wrapping_add(weights[lane].wrapping_mul(sign));
                }
            }
            *sums = held;
        }
    }

    #[inline(always)]
    fn second_layer(&self, first: &[i16], outputs: &mut [f32]) {
        let groups = self.units.chunks(GROUP).zip(self.columns.chunks(GROUP * self.width));
        for (outputs, (units, weights)) in outputs.chunks_mut(GROUP).zip(groups) {
            let sums = rectified_product(first, weights.as_chunks().0);
            for ((output, [bias, step]), &sum) in outputs.iter_mut().zip(units).zip(&sums) {
                *output = bias + step * sum as f32;
            }
        }
    }
}

/// Scales `weights` so that their sizes add up to `room`, and rounds them into `rounded`. Returns
/// what 1 then stands for.
fn round<'a>(
    weights: impl Iterator<Item = f32> + Clone,
    room: f32,
    rounded: impl Iterator<Item = &'a mut i16>,
) -> f32 {
    let step = (weights.clone().map(f32::abs).sum::<f32>() / room).max(1e-15);
    rounded.zip(weights).for_each(|(rounded, weight)| *rounded = (weight / step).round() as i16);
    step
}

/// `weight` times an `input` from -1 to 1, rounded.
#[inline(always)]
fn times(weight: i16, input: f32) -> i16 {
    ((i32::from(weight) * (input * 32_768.0) as i32 + 16_384) >> 15) as i16
}

/// Numbers that begin at a cache line, so that no vector of them lies across two.
#[derive(Default)]
struct Aligned {
    numbers: Vec<i16>,
    first: usize,
}

impl Aligned {
    fn zeros(count: usize) -> Self {
        let mut numbers = vec![0; count + 32];
        let first = numbers.as_ptr().align_offset(64) % 32;
        numbers.truncate(first + count);
        Self { numbers, first }
    }
}

impl Deref for Aligned {
    type Target = [i16];

    #[inline(always)]
    fn deref(&self) -> &[i16] {
        &self.numbers[self.first..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [i16] {
        &mut self.numbers[self.first..]
    }
}
