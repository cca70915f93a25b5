//! The fast table: an entry is one atomic word, so threads need no locks.
//!
//! A key of 56 bits is multiplied by an odd number, which mixes it and loses nothing. The top 12
//! bits of the product follow from the bucket's index, and the entry holds the other 44.
//!
//! ```text
//! | rest of the key: 44 | work: 6 | lower bound: 7 | upper bound, negated: 7 |
//! ```

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{DoesNotFit, Storage, TableSize, TranspositionTable};
use crate::Game;
use crate::game::Worth;
use crate::hardware::{Buckets, prefetch};
use crate::solve::bounds::Bounds;

const KEY_BITS: u32 = 56;
const MIN_INDEX_BITS: u32 = 12;
const DATA: u64 = (1 << (64 - KEY_BITS + MIN_INDEX_BITS)) - 1;
const WORK: u64 = 0x3f << 14;
const LOWER: u64 = 0x7f << 7;
const UPPER: u64 = 0x7f;

/// The code of a draw. Losses in 1 to 63 plies lie below it, and wins in 63 to 1 above.
const DRAW: u64 = 63;

pub struct PackedTable {
    buckets: Buckets<2>,
    size: TableSize,
}

impl Storage for PackedTable {
    fn new(bytes: usize) -> Option<Self> {
        let size = TableSize::new(MIN_INDEX_BITS, (bytes / 16).max(1 << MIN_INDEX_BITS));
        Some(Self { buckets: Buckets::zeroed(16 << size.max_bits).ok()?, size })
    }

    fn size(&self) -> TableSize {
        self.size
    }

    /// Buckets that are not in use need no wiping, since doubling overwrites them.
    fn clear(&mut self) {
        self.size = TableSize::new(MIN_INDEX_BITS, self.buckets.len());
        for slot in self.buckets[..self.size.buckets()].as_flattened() {
            slot.store(0, Relaxed);
        }
    }

    fn double(&mut self) {
        let next_index_bit = 1 << (63 - (self.size.bits - MIN_INDEX_BITS));
        for index in (0..self.size.buckets()).rev() {
            for slot in 0..2 {
                let entry = self.buckets[index][slot].load(Relaxed);
                let moves_up = entry & next_index_bit != 0;
                self.buckets[2 * index + usize::from(moves_up)][slot].store(entry, Relaxed);
                self.buckets[2 * index + usize::from(!moves_up)][slot].store(0, Relaxed);
            }
        }
        self.size.bits += 1;
    }
}

impl PackedTable {
    #[inline(always)]
    fn bucket(&self, hash: u64) -> &[AtomicU64; 2] {
        &self.buckets[self.size.index(hash)]
    }
}

impl<G: Game> TranspositionTable<G> for PackedTable {
    type Key = u64;

    #[inline(always)]
    fn key(&self, game: &G, position: &G::Position) -> Result<u64, DoesNotFit> {
        let key = game.exact_key(position).filter(|key| key >> KEY_BITS == 0).ok_or(DoesNotFit)?;
        Ok(((key as u64) << (64 - KEY_BITS)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline(always)]
    fn hash(&hash: &u64) -> u64 {
        hash
    }

    #[inline(always)]
    fn prefetch(&self, &hash: &u64) {
        prefetch(self.bucket(hash));
    }

    #[inline(always)]
    fn probe(&self, &hash: &u64) -> Bounds {
        let [first, second] = self.bucket(hash);
        let data = data_for(hash, first.load(Relaxed)).max(data_for(hash, second.load(Relaxed)));
        Bounds { lower: decode((data & LOWER) >> 7), upper: -decode(data & UPPER) }
    }

    #[inline(always)]
    fn store(&self, &hash: &u64, bounds: Bounds, nodes: u64) -> Result<(), DoesNotFit> {
        let bucket = self.bucket(hash);
        let (first, second) = (bucket[0].load(Relaxed), bucket[1].load(Relaxed));
        let (in_first, in_second) = (data_for(hash, first), data_for(hash, second));
        let old = in_first.max(in_second);
        let takes_second = if old == 0 { second & WORK < first & WORK } else { old == in_second };
        let entry = hash << MIN_INDEX_BITS
            | (old & WORK).max(u64::from((nodes | 1).ilog2()) << 14)
            | (old & LOWER).max(encode(bounds.lower)? << 7)
            | (old & UPPER).max(encode(-bounds.upper)?);
        bucket[usize::from(takes_second)].store(entry, Relaxed);
        Ok(())
    }
}

/// The data of `entry` if it belongs to `hash`, or else zero, which proves nothing.
#[inline(always)]
fn data_for(hash: u64, entry: u64) -> u64 {
    let difference = entry ^ hash << MIN_INDEX_BITS;
    std::hint::select_unpredictable(difference <= DATA, difference, 0)
}

#[inline(always)]
fn encode(worth: Worth) -> Result<u64, DoesNotFit> {
    let plies = (Worth::win_in(0).0 - worth.0.abs()).cast_unsigned();
    let fits = (plies <= DRAW) | (worth == Worth::DRAW);
    let code = DRAW.cast_signed() + worth.0.signum() * (DRAW + 1).wrapping_sub(plies).cast_signed();
    if fits { Ok(code.cast_unsigned()) } else { Err(DoesNotFit) }
}

#[inline(always)]
fn decode(code: u64) -> Worth {
    const WORTHS: [Worth; 128] = {
        let mut worths = [Worth::DRAW; 128];
        let mut plies = 1;
        while plies <= DRAW as usize {
            worths[plies - 1] = Worth::loss_in(plies as u32);
            worths[2 * DRAW as usize + 1 - plies] = Worth::win_in(plies as u32);
            plies += 1;
        }
        worths
    };
    WORTHS[code as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_keep_their_order_and_refuse_what_they_cannot_hold() {
        for code in 0..=2 * DRAW {
            assert_eq!(encode(decode(code)).ok(), Some(code));
            assert!(code == 0 || decode(code - 1) < decode(code));
        }
        for worth in [Worth::win_in(64), Worth::loss_in(64), Worth::from_payoff(-0.5)] {
            assert!(encode(worth).is_err());
        }
    }
}
