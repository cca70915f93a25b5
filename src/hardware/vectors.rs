//! Two loops of a network for which the compiler finds no good vector instructions. Each
//! is written plainly, and again for AVX2.
#![allow(unsafe_code)]

/// A bit for each place at which the numbers differ.
#[inline(always)]
pub fn differences(left: &[f32; 64], right: &[f32; 64]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if super::processor::x86::is_modern() {
        // SAFETY: `is_modern` found AVX2.
        return unsafe { avx2::differences(left, right) };
    }
    plain::differences(left, right)
}

/// Sixteen weighted sums of those `units` that are above zero. The units come in sixteens, and
/// `weights` has two for each sum and each pair of units.
#[inline(always)]
pub fn rectified_product(units: &[i16], weights: &[[i16; 32]]) -> [i32; 16] {
    #[cfg(target_arch = "x86_64")]
    if super::processor::x86::is_modern() {
        // SAFETY: `is_modern` found AVX2 and BMI1.
        return unsafe { avx2::rectified_product(units, weights) };
    }
    plain::rectified_product(units, weights)
}

/// Where the bits of `word` are.
#[inline(always)]
pub fn places(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

mod plain {
    pub fn differences(left: &[f32; 64], right: &[f32; 64]) -> u64 {
        (0..64).fold(0, |bits, place| bits | u64::from(left[place] != right[place]) << place)
    }

    pub fn rectified_product(units: &[i16], weights: &[[i16; 32]]) -> [i32; 16] {
        let mut sums = [0_i32; 16];
        for (pair, weights) in units.as_chunks::<2>().0.iter().zip(weights) {
            let [one, two] = pair.map(|unit| i32::from(unit.max(0)));
            for (sum, weights) in sums.iter_mut().zip(weights.as_chunks::<2>().0) {
                *sum = sum.wrapping_add(one * i32::from(weights[0]) + two * i32::from(weights[1]));
            }
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    // SAFETY: each `transmute` is between plain numbers of the same size.

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn differences(left: &[f32; 64], right: &[f32; 64]) -> u64 {
        let [left, right] =
            unsafe { transmute::<[[f32; 64]; 2], [[__m256; 8]; 2]>([*left, *right]) };
        let mut bits = 0;
        for index in 0..8 {
            let differs = _mm256_cmp_ps::<_CMP_NEQ_UQ>(left[index], right[index]);
            bits |= (_mm256_movemask_ps(differs) as u64) << (8 * index);
        }
        bits
    }

    /// Most units are off, so pairs of zeros are skipped.
    #[inline]
    #[target_feature(enable = "avx2,bmi1")]
    pub fn rectified_product(units: &[i16], weights: &[[i16; 32]]) -> [i32; 16] {
        let zeros = _mm256_setzero_si256();
        let mut sums = [zeros; 2];
        for (units, weights) in units.chunks(128).zip(weights.chunks(64)) {
            let (mut pairs, mut active) = ([[0; 8]; 8], 0_u64);
            for (index, &units) in units.as_chunks().0.iter().enumerate() {
                let units = unsafe { transmute::<[i16; 16], __m256i>(units) };
                let rectified = _mm256_max_epi16(units, zeros);
                pairs[index] = unsafe { transmute::<__m256i, [i32; 8]>(rectified) };
                let is_active = _mm256_castsi256_ps(_mm256_cmpgt_epi32(rectified, zeros));
                active |= (_mm256_movemask_ps(is_active) as u64) << (8 * index);
            }
            for place in super::places(active) {
                let pair = _mm256_set1_epi32(pairs.as_flattened()[place]);
                let [low, high] = unsafe { transmute::<[i16; 32], [__m256i; 2]>(weights[place]) };
                sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(pair, low));
                sums[1] = _mm256_add_epi32(sums[1], _mm256_madd_epi16(pair, high));
            }
        }
        unsafe { transmute::<[__m256i; 2], [i32; 16]>(sums) }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::Random;

    #[test]
    fn every_processor_gets_the_same_results() {
        let mut random = Random::new(1);
        for count in [16, 128, 144, 512] {
            let units: Vec<i16> = (0..count).map(|_| random.bits() as i16).collect();
            let weights: Vec<_> =
                (0..count / 2).map(|_| from_fn(|_| random.bits() as i16)).collect();
            let sums = rectified_product(&units, &weights);
            assert_eq!(sums, plain::rectified_product(&units, &weights));
            let [left, right] =
                [(); 2].map(|()| from_fn(|_| [0.0, 1.0, f32::NAN][random.below(3)]));
            assert_eq!(differences(&left, &right), plain::differences(&left, &right));
        }
    }
}
