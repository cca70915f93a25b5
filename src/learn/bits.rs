//! Inputs that are all 0 or 1, and come as bitboards.

use super::inputs::{Inputs, Shape};
use crate::hardware::accelerated;
use crate::hardware::vectors::places;
use crate::{Definition, Game};

/// The name of such inputs.
pub(super) const BITS: &str = "bits";

/// Fills words with a position's inputs, from the lowest bit of the first on.
pub type WriteBits<G> = dyn Fn(&G, &<G as Game>::Position, &mut [u64]) + Send + Sync;

struct Bits<G: Game, const WORDS: usize>(Box<WriteBits<G>>);

impl<G: Game> Definition<G> {
    /// Adds the inputs `bits`, one for each bit of the words that `bits` gives for the side to move.
    /// A network that begins with `sparseN` is quickest with them, and
    /// [`Training`](super::Training) gives them to it by default.
    #[must_use]
    pub fn with_bit_inputs<const WORDS: usize>(
        self,
        bits: impl Fn(&G, &G::Position) -> [u64; WORDS] + Send + Sync + 'static,
    ) -> Self {
        let write = move |game: &G, position: &G::Position, out: &mut [u64]| {
            accelerated(
                #[inline(always)]
                || out.copy_from_slice(&bits(game, position)),
            );
        };
        self.with_inputs(BITS, Bits::<G, WORDS>(Box::new(write)))
    }

    pub(super) fn has_bit_inputs(&self) -> bool {
        self.own_inputs(BITS).is_some_and(|inputs| inputs.as_bits().is_some())
    }
}

impl<G: Game, const WORDS: usize> Inputs<G> for Bits<G, WORDS> {
    fn shape(&self, _: &G) -> Shape {
        Shape::flat(64 * WORDS)
    }

    fn write(&self, game: &G, position: &G::Position, out: &mut [f32]) {
        let mut words = [0; WORDS];
        self.0(game, position, &mut words);
        unpack(&words, out);
    }

    fn as_bits(&self) -> Option<&WriteBits<G>> {
        Some(&*self.0)
    }
}

/// Puts a 1 in `out` for each bit that is set.
#[inline(always)]
pub(super) fn unpack(words: &[u64], out: &mut [f32]) {
    for (&word, out) in words.iter().zip(out.chunks_mut(64)) {
        places(word).for_each(|place| out[place] = 1.0);
    }
}
