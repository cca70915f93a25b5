//! Walking over the members of a bitboard.

use num_traits::PrimInt;

/// The indices of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn members<B: PrimInt>(bits: B) -> Members<B> {
    Members(bits)
}

#[derive(Clone)]
pub(crate) struct Members<B>(B);

impl<B: PrimInt> Iterator for Members<B> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.0.is_zero() {
            return None;
        }
        let lowest = self.0.trailing_zeros();
        self.0 = self.0 & (self.0 - B::one());
        Some(lowest)
    }
}
