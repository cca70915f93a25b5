//! Lines of four, found for all cells at once by shifting.

use super::size::{Bits, Layout, Size};

/// The first cell of each line of four that lies within `cells` and runs in steps of `step` bits.
#[inline(always)]
pub fn line_starts<B: Bits>(cells: B, step: u32) -> B {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

/// How many of `stones` each line within `cells` holds, in binary at the line's first cell: the
/// ones and the twos.
#[inline(always)]
pub fn stones_in_lines<B: Bits>(stones: B, cells: B, step: u32) -> [B; 2] {
    let open = line_starts(cells, step);
    let (pair_ones, pair_twos) = (stones ^ stones >> step, stones & stones >> step);
    let (far_ones, far_twos) = (pair_ones >> (2 * step), pair_twos >> (2 * step));
    [open & (pair_ones ^ far_ones), open & (pair_twos ^ far_twos ^ pair_ones & far_ones)]
}

/// Whether `cells` hold a line of four.
#[inline(always)]
pub fn has_four<S: Size>(size: S, cells: S::Bits) -> bool {
    let [a, b, c, d] = size.directions();
    (line_starts(cells, a) | line_starts(cells, b) | line_starts(cells, c) | line_starts(cells, d))
        .any()
}

/// The free cells that would give `stones` a line of four.
#[inline(always)]
pub fn threats<S: Size>(size: S, stones: S::Bits, occupied: S::Bits) -> S::Bits {
    let [_, across, falling, rising] = size.directions();
    let upright = stones << 1_u32 & stones << 2_u32 & stones << 3_u32;
    let gaps = upright | gaps(stones, across) | gaps(stones, falling) | gaps(stones, rising);
    gaps & size.cells() & !occupied
}

/// The cells that complete three of `stones` in one direction.
#[inline(always)]
fn gaps<B: Bits>(stones: B, step: u32) -> B {
    let (before, after) = (stones << step, stones >> step);
    let two_before = before & stones << (2 * step);
    let two_after = after & stones >> (2 * step);
    two_before & (after | stones << (3 * step)) | two_after & (before | stones >> (3 * step))
}
