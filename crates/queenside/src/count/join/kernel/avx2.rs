//! The kernel's operations in AVX2, where a slice takes two registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{Join, Simd, Table};

/// The number of ones in each value of four bits, for a byte shuffle to look up.
pub(super) const ONES_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// Made only by `run`, which needs AVX2.
#[derive(Clone, Copy)]
struct Avx2(());

#[target_feature(enable = "avx2")]
pub(super) fn run(table: &mut Table, join: Join<'_>) {
    super::run(Avx2(()), table, join);
}

impl Simd for Avx2 {
    type Bits = [__m256i; 2];

    #[inline(always)]
    fn and(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_and_si256(a[0], b[0]), _mm256_and_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn or(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_or_si256(a[0], b[0]), _mm256_or_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn xor(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_xor_si256(a[0], b[0]), _mm256_xor_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn count_in_bytes(self, mut bits: Self::Bits) -> Self::Bits {
        let (ones, nibble) = (must_cast([ONES_IN_NIBBLE; 2]), must_cast([0x0fu8; 32]));
        for half in &mut bits {
            // SAFETY: `self` proves AVX2.
            *half = unsafe {
                let low = _mm256_shuffle_epi8(ones, _mm256_and_si256(*half, nibble));
                let high = _mm256_shuffle_epi8(
                    ones,
                    _mm256_and_si256(_mm256_srli_epi16(*half, 4), nibble),
                );
                _mm256_add_epi8(low, high)
            };
        }
        bits
    }

    #[inline(always)]
    fn add_bytes(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_add_epi8(a[0], b[0]), _mm256_add_epi8(a[1], b[1])] }
    }

    #[inline(always)]
    fn add_to_lanes(self, mut lanes: Self::Bits, bytes: Self::Bits, weight: u8) -> Self::Bits {
        for (lanes, bytes) in lanes.iter_mut().zip(bytes) {
            // SAFETY: `self` proves AVX2.
            *lanes = unsafe {
                _mm256_adds_epu16(*lanes, _mm256_maddubs_epi16(bytes, must_cast([weight; 32])))
            };
        }
        lanes
    }
}
