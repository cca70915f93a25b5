//! Labelled positions, as a network sees them.

use serde::{Deserialize, Serialize};

use super::bits::unpack;
use super::network::loss;
use super::packed::Numbers;
use super::{Inputs, Network};
use crate::{Game, Verdict};

/// 0 for a loss, a half for a draw and 1 for a win.
pub(super) fn share(verdict: Verdict) -> f32 {
    f32::from(verdict as u8) / 2.0
}

#[derive(Clone, Copy)]
pub(super) struct Example<'a> {
    /// Its inputs are either numbers or bits. The other list is empty.
    pub inputs: &'a [f32],
    pub bits: &'a [u64],
    /// The share of the point that the side to move should expect.
    pub value: f32,
    /// The policy's output for each legal move, and the probability that it should give it. Empty
    /// if only the value is to be learnt.
    pub policy: &'a [(u32, f32)],
}

impl Example<'_> {
    /// Fills all of `out` with its inputs.
    #[inline]
    pub fn write(&self, out: &mut [f32]) {
        if self.bits.is_empty() {
            return out.copy_from_slice(self.inputs);
        }
        out.fill(0.0);
        unpack(self.bits, out);
    }
}

#[derive(Default)]
pub(super) struct Examples {
    /// The numbers, or else the words of bits, in each example's inputs.
    width: usize,
    words: usize,
    inputs: Vec<f32>,
    bits: Vec<u64>,
    values: Vec<f32>,
    policies: Vec<(u32, f32)>,
    /// Where each example's policy begins, and last where the last one ends.
    starts: Vec<usize>,
}

impl Examples {
    /// No examples yet, for a network with `width` inputs.
    pub fn new(width: usize) -> Self {
        Self { width, starts: vec![0], ..Self::default() }
    }

    /// The same for these `inputs`, which stay bits if they come so.
    pub fn of<G: Game>(inputs: &dyn Inputs<G>, game: &G) -> Self {
        let size = inputs.shape(game).size();
        match inputs.as_bits() {
            Some(_) => Self { words: size / 64, ..Self::new(0) },
            None => Self::new(size),
        }
    }

    /// Adds an example with no policy, to a list that was made [for](Self::of) these `inputs`.
    pub fn push<G: Game>(
        &mut self,
        inputs: &dyn Inputs<G>,
        (game, position): (&G, &G::Position),
        value: f32,
    ) {
        let first = self.bits.len();
        self.bits.resize(first + self.words, 0);
        let numbers = self.push_with_policy(value, []);
        match inputs.as_bits() {
            Some(write) => write(game, position, &mut self.bits[first..]),
            None => inputs.write(game, position, numbers),
        }
    }

    /// Adds an example, and returns its inputs to fill in.
    pub fn push_with_policy(
        &mut self,
        value: f32,
        policy: impl IntoIterator<Item = (u32, f32)>,
    ) -> &mut [f32] {
        let first = self.inputs.len();
        self.values.push(value);
        self.policies.extend(policy);
        self.starts.push(self.policies.len());
        self.inputs.resize(first + self.width, 0.0);
        &mut self.inputs[first..]
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn get(&self, index: usize) -> Example<'_> {
        Example {
            inputs: &self.inputs[index * self.width..][..self.width],
            bits: &self.bits[index * self.words..][..self.words],
            value: self.values[index],
            policy: &self.policies[self.starts[index]..self.starts[index + 1]],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Example<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// How many numbers it holds.
    pub fn numbers(&self) -> usize {
        self.inputs.len() + 2 * (self.values.len() + self.policies.len())
    }

    pub fn to_stored(&self) -> StoredExamples {
        debug_assert_eq!(self.words, 0, "bits are not stored");
        let mut numbers = Vec::with_capacity(self.numbers());
        for Example { inputs, value, policy, .. } in self.iter() {
            numbers.extend_from_slice(inputs);
            numbers.extend([value, policy.len() as f32]);
            numbers.extend(policy.iter().flat_map(|&(output, share)| [output as f32, share]));
        }
        StoredExamples(Numbers::packed(numbers))
    }

    /// `None` if they do not fit `network`.
    pub fn from_stored(stored: StoredExamples, network: &Network) -> Option<Self> {
        let (mut examples, mut rest) = (Self::new(network.shape().size()), &stored.0.numbers[..]);
        while !rest.is_empty() {
            let inputs = rest.split_off(..examples.width)?;
            let &[value, moves] = rest.split_off(..2)? else { return None };
            let pairs = rest.split_off(..(moves as usize).checked_mul(2)?)?.as_chunks().0;
            let policy = pairs.iter().map(|&[output, share]| (output as u32, share));
            examples.push_with_policy(value, policy).copy_from_slice(inputs);
        }
        let is_known = |&(output, _): &(u32, f32)| (output as usize) < network.policy_outputs();
        examples.policies.iter().all(is_known).then_some(examples)
    }
}

/// For each example its inputs, its value, the count of its moves, and each one's output and share.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredExamples(Numbers);

/// The mean loss, and the share of examples whose winner the network names. It always names one,
/// so a draw counts as a miss. `None` without examples.
pub(super) fn loss_and_accuracy<'a>(
    network: &Network,
    examples: impl Iterator<Item = Example<'a>>,
) -> Option<(f64, f64)> {
    let (mut count, mut total_loss, mut hits) = (0.0, 0.0, 0.0);
    for example in examples {
        let (output, target) = (network.output(|out| example.write(out)), example.value);
        count += 1.0;
        total_loss += f64::from(loss(output, target));
        hits += f64::from(output * (target - 0.5) > 0.0);
    }
    (count > 0.0).then(|| (total_loss / count, hits / count))
}
