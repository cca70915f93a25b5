//! Where the cells lie in a bitboard.
//!
//! Each column takes at least `height + 1` bits from the bottom up. The spare bit on top stays empty, so
//! that no shift or carry runs from one column into the next. On a board of 5x6:
//!
//! ```text
//! 6 13 20 27 34   spare
//! 5 12 19 26 33
//! :  :  :  :  :
//! 0  7 14 21 28
//! ```

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{RangeInclusive, Shl, Shr};

use num_traits::{AsPrimitive, One, PrimInt, WrappingAdd, WrappingSub};
use plywise::InputError;

pub const WIDTHS: RangeInclusive<u32> = 4..=9;
pub const HEIGHTS: RangeInclusive<u32> = 4..=31;

/// A set of cells: `u64` or `u128`.
pub trait Bits:
    PrimInt
    + WrappingAdd
    + WrappingSub
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + AsPrimitive<u128>
    + Hash
    + Debug
    + Send
    + Sync
{
    /// Every other bit, from the lowest.
    const ALTERNATE: Self;

    /// Whether the set has a cell.
    #[inline(always)]
    fn any(self) -> bool {
        !self.is_zero()
    }

    /// The lowest cell alone, if there is one.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self::zero().wrapping_sub(&self)
    }

    /// The set if `condition` holds, or else no cells.
    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::zero())
    }
}

impl Bits for u64 {
    const ALTERNATE: u64 = u64::MAX / 3;
}

impl Bits for u128 {
    const ALTERNATE: u128 = u128::MAX / 3;
}

pub trait Sealed {}

/// The dimensions of a board: [`Standard`] or [`Custom`].
pub trait Size: Sealed + Copy + Debug + Send + Sync + 'static {
    /// The integer that holds a set of cells.
    type Bits: Bits;

    /// The number of columns.
    fn width(self) -> u32;

    /// The number of rows.
    fn height(self) -> u32;

    /// The bits from a cell to its right neighbour.
    #[doc(hidden)]
    fn stride(self) -> u32;

    /// The cells of the bottom row.
    #[doc(hidden)]
    fn bottom(self) -> Self::Bits;

    /// Every cell.
    #[doc(hidden)]
    fn cells(self) -> Self::Bits;

    /// `cells` with left and right exchanged.
    #[doc(hidden)]
    fn mirror(self, cells: Self::Bits) -> Self::Bits;
}

/// Seven columns of six. Every shift and mask is a constant, which makes it the fastest size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standard;

impl Sealed for Standard {}

impl Size for Standard {
    type Bits = u64;

    #[inline(always)]
    fn width(self) -> u32 {
        7
    }

    #[inline(always)]
    fn height(self) -> u32 {
        6
    }

    /// A byte for each column, so that a mirror is one instruction.
    #[inline(always)]
    fn stride(self) -> u32 {
        8
    }

    #[inline(always)]
    fn bottom(self) -> u64 {
        0x01_01_01_01_01_01_01
    }

    #[inline(always)]
    fn cells(self) -> u64 {
        0x3f_3f_3f_3f_3f_3f_3f
    }

    #[inline(always)]
    fn mirror(self, cells: u64) -> u64 {
        cells.swap_bytes() >> 8
    }
}

/// A size chosen at run time, whose cells fit in `B`: `u64` or `u128`.
#[derive(Clone, Copy, Debug)]
pub struct Custom<B> {
    width: u32,
    height: u32,
    bottom: B,
    cells: B,
}

impl<B: Bits> Custom<B> {
    pub(super) fn new(width: u32, height: u32) -> Result<Self, InputError> {
        let bits = B::zero().count_zeros();
        if !WIDTHS.contains(&width) || !HEIGHTS.contains(&height) || width * (height + 1) > bits {
            return Err(InputError::new(format!(
                "there is no board of width {width} and height {height}; expected a width from 4 \
                 to 9 and a height from 4 up, with width x (height + 1) at most {bits}"
            )));
        }
        let bottom = (0..width).fold(B::zero(), |row, x| row | B::one() << (x * (height + 1)));
        Ok(Self { width, height, bottom, cells: (bottom << height) - bottom })
    }
}

impl<B> Sealed for Custom<B> {}

impl<B: Bits> Size for Custom<B> {
    type Bits = B;

    #[inline(always)]
    fn width(self) -> u32 {
        self.width
    }

    #[inline(always)]
    fn height(self) -> u32 {
        self.height
    }

    #[inline(always)]
    fn stride(self) -> u32 {
        self.height + 1
    }

    #[inline(always)]
    fn bottom(self) -> B {
        self.bottom
    }

    #[inline(always)]
    fn cells(self) -> B {
        self.cells
    }

    #[inline(always)]
    fn mirror(self, cells: B) -> B {
        let (stride, first) = (self.stride(), (B::one() << self.stride()) - B::one());
        (0..self.width).fold(B::zero(), |image, x| image << stride | cells >> (x * stride) & first)
    }
}

/// The sets of cells that follow from a size.
pub trait Layout: Size {
    /// The bits from a cell to the next along each kind of line, the upright one first.
    #[inline(always)]
    fn directions(self) -> [u32; 4] {
        [1, self.stride(), self.stride() - 1, self.stride() + 1]
    }

    /// The columns to work on at once: seven take a whole number of vectors if an eighth is added.
    #[inline(always)]
    fn lanes(self) -> usize {
        if (self.width(), self.stride()) == (7, 8) { 8 } else { self.width() as usize }
    }

    /// One cell, counted from the bottom left.
    #[inline(always)]
    fn cell(self, column: u32, row: u32) -> Self::Bits {
        Self::Bits::one() << (column * self.stride() + row)
    }

    /// The cells of one column.
    #[inline(always)]
    fn column(self, column: u32) -> Self::Bits {
        (self.cell(0, self.height()) - self.cell(0, 0)) << (column * self.stride())
    }

    /// The lowest free cell of each column that has one.
    #[inline(always)]
    fn playable(self, occupied: Self::Bits) -> Self::Bits {
        occupied.wrapping_add(&self.bottom()) & self.cells()
    }

    /// The first, third, fifth... row from the bottom.
    #[inline(always)]
    fn odd_rows(self) -> Self::Bits {
        self.bottom() * (Self::Bits::ALTERNATE & self.column(0))
    }

    /// The spare bit on top of each column.
    #[inline(always)]
    fn roofs(self) -> Self::Bits {
        self.bottom() << self.height()
    }

    /// The top row, the third from the top, the fifth...
    #[inline(always)]
    fn top_rows(self) -> Self::Bits {
        if self.height().is_multiple_of(2) { self.odd_rows() << 1_u32 } else { self.odd_rows() }
    }

    /// In each column, the cells under the lowest of `cells`, or all if it has none.
    #[inline(always)]
    fn under(self, cells: Self::Bits) -> Self::Bits {
        let roofs = cells | self.roofs();
        roofs.wrapping_sub(&self.bottom()) & !roofs
    }
}

impl<S: Size> Layout for S {}
