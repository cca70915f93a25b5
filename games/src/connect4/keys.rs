//! The solver's key: one number for positions that play alike.

use num_traits::WrappingAdd;

use super::Position;
use super::size::Size;

/// The mover's stones with a bit on top of each column, for the position or its mirror image.
#[inline(always)]
pub fn exact_key<S: Size>(size: S, position: &Position<S::Bits>) -> S::Bits {
    let key = position.occupied.wrapping_add(&size.bottom()) | position.own;
    key.min(size.mirror(key))
}
