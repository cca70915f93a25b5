//! The inner loops. They work on arrays of a fixed size, which the compiler turns into vector
//! instructions, and add in a fixed order, so the width of those never changes a result.

use crate::hardware::vectors::{self, differences};

const LANES: usize = 8;

/// `sums += factor * terms`.
#[inline(always)]
pub fn add_scaled(sums: &mut [f32], factor: f32, terms: &[f32]) {
    let (terms, last_terms) = terms[..sums.len()].as_chunks::<LANES>();
    let (sums, last_sums) = sums.as_chunks_mut::<LANES>();
    for (sums, terms) in sums.iter_mut().zip(terms) {
        *sums = plus_scaled(*sums, factor, terms);
    }
    for (sum, term) in last_sums.iter_mut().zip(last_terms) {
        *sum += factor * term;
    }
}

#[inline(always)]
fn plus_scaled<const N: usize>(mut sums: [f32; N], factor: f32, terms: &[f32; N]) -> [f32; N] {
    for lane in 0..N {
        sums[lane] += factor * terms[lane];
    }
    sums
}

#[inline(always)]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let (right, last_right) = right[..left.len()].as_chunks::<LANES>();
    let (left, last_left) = left.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    let rest: f32 = last_left.iter().zip(last_right).map(|(left, right)| left * right).sum();
    sums.iter().sum::<f32>() + rest
}

/// Sets negative numbers to zero. Unlike `max` this keeps a NaN, and unlike `if` it needs no masked
/// store, which is slow.
#[inline(always)]
pub fn rectify(numbers: &mut [f32]) {
    for number in numbers {
        *number = 0.5 * (*number + number.abs());
    }
}

/// Which of up to 256 numbers are not zero. Most of a board is empty and half of all rectified
/// units are off, but a branch on each would be mispredicted.
struct Active {
    places: [u8; Self::SPAN],
    count: usize,
}

impl Active {
    pub const SPAN: usize = 256;

    #[inline(always)]
    pub fn among(numbers: &[f32]) -> Self {
        let (mut places, mut count) = ([0; Self::SPAN], 0);
        let (spans, rest) = numbers.as_chunks::<64>();
        for (span, numbers) in spans.iter().enumerate() {
            for place in vectors::places(differences(numbers, &[0.0; 64])) {
                places[count % Self::SPAN] = (64 * span + place) as u8;
                count += 1;
            }
        }
        for (place, number) in (64 * spans.len()..).zip(rest) {
            places[count % Self::SPAN] = place as u8;
            count += usize::from(number.to_bits() != 0);
        }
        Self { places, count }
    }

    #[inline(always)]
    pub fn places(&self) -> impl Iterator<Item = usize> + Clone {
        self.places[..self.count].iter().map(|&place| usize::from(place))
    }
}

#[inline(always)]
pub fn for_each_active(numbers: &[f32], mut visit: impl FnMut(usize)) {
    for (span, numbers) in numbers.chunks(Active::SPAN).enumerate() {
        for place in Active::among(numbers).places() {
            visit(span * Active::SPAN + place);
        }
    }
}

/// `sums += inputs * matrix`, where the matrix has a row for each input.
#[inline(always)]
pub fn add_product(sums: &mut [f32], inputs: &[f32], matrix: &[f32]) {
    if let [sum] = sums {
        *sum += dot(inputs, matrix);
        return;
    }
    for (span, inputs) in inputs.chunks(Active::SPAN).enumerate() {
        let active = Active::among(inputs);
        let rows = active.places().map(|place| (place, inputs[place]));
        add_all(sums, rows, &matrix[span * Active::SPAN * sums.len()..]);
    }
}

/// One row of a matrix, and how many times it counts.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub index: u32,
    pub factor: f32,
}

/// Adds `rows` of `matrix` to `sums`.
#[inline(always)]
pub fn add_rows(sums: &mut [f32], rows: &[Row], matrix: &[f32]) {
    add_all(sums, rows.iter().map(|row| (row.index as usize, row.factor)), matrix);
}

#[inline(always)]
fn add_all(sums: &mut [f32], rows: impl Iterator<Item = (usize, f32)> + Clone, matrix: &[f32]) {
    let done = add_columns::<64>(sums, 0, rows.clone(), matrix);
    let done = add_columns::<32>(sums, done, rows.clone(), matrix);
    let done = add_columns::<LANES>(sums, done, rows.clone(), matrix);
    add_columns::<1>(sums, done, rows, matrix);
}

/// Adds the columns from `first` on in blocks of `N`, whose sums stay in registers. Returns the
/// first column that is left.
#[inline(always)]
fn add_columns<const N: usize>(
    sums: &mut [f32],
    mut first: usize,
    rows: impl Iterator<Item = (usize, f32)> + Clone,
    matrix: &[f32],
) -> usize {
    let width = sums.len();
    while let Some(block) = sums[first..].first_chunk_mut::<N>() {
        let mut held = *block;
        for (index, factor) in rows.clone() {
            let row = matrix[index * width + first..].first_chunk().expect("rows are whole");
            held = plus_scaled(held, factor, row);
        }
        *block = held;
        first += N;
    }
    first
}
