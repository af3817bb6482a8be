//! Eight lanes in AVX2, packed by a permutation from a table.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{BIT_COUNTS, Job, MEMBERS, Simd};

static ORDERS: [__m256i; 256] = must_cast(MEMBERS);

/// Made only by `run`, which needs AVX2.
#[derive(Clone, Copy)]
struct Avx2(());

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Avx2(()))
}

impl Simd<8> for Avx2 {
    type Vector = __m256i;
    type Pick = __m256i;
    type ByteSet = __m256i;

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_andnot_si256(b, a) }
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_xor_si256(a, b) }
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi32(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: Self::Vector, by: usize) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sllv_epi32(a, self.splat(by as u32)) }
    }

    #[inline(always)]
    fn shift_right(self, a: Self::Vector, by: usize) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_srlv_epi32(a, self.splat(by as u32)) }
    }

    #[inline(always)]
    fn minus_product(self, a: Self::Vector, times: f32, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let product = _mm256_mul_ps(_mm256_set1_ps(times), must_cast(b));
            must_cast(_mm256_sub_ps(must_cast(a), product))
        }
    }

    #[inline(always)]
    fn float_bits(self, a: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { must_cast(_mm256_cvtepi32_ps(a)) }
    }

    #[inline(always)]
    fn count_bits(self, a: Self::Vector) -> Self::Vector {
        let (counts, nibbles) = (must_cast([BIT_COUNTS; 2]), self.splat(0x0f0f_0f0f));
        let (low, high) = (self.and(a, nibbles), self.and(self.shift_right(a, 4), nibbles));
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_add_epi8(_mm256_shuffle_epi8(counts, low), _mm256_shuffle_epi8(counts, high))
        }
    }

    #[inline(always)]
    fn add_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_adds_epu8(a, b) }
    }

    #[inline(always)]
    fn add_shorts(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_adds_epu16(a, b) }
    }

    #[inline(always)]
    fn shuffle_bytes(self, a: Self::Vector, places: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_shuffle_epi8(a, places) }
    }

    #[inline(always)]
    fn bytes_with_bit(self, flags: Self::Vector, bit: usize) -> Self::ByteSet {
        let bits = self.splat(0x0101_0101 << bit);
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_cmpeq_epi8(self.and(flags, bits), bits) }
    }

    #[inline(always)]
    fn keep_bytes(self, set: Self::ByteSet, a: Self::Vector) -> Self::Vector {
        self.and(set, a)
    }

    #[inline(always)]
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn nonzero(self, a: Self::Vector) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_ps(must_cast(_mm256_cmpeq_epi32(a, self.splat(0)))) as u32 ^ 0xff }
    }

    #[inline(always)]
    fn pick(self, lanes: u32) -> Self::Pick {
        ORDERS[lanes as usize % ORDERS.len()]
    }

    #[inline(always)]
    fn pack(self, pick: Self::Pick, a: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_permutevar8x32_epi32(a, pick) }
    }

    #[inline(always)]
    fn picked(self, pick: Self::Pick) -> Self::Vector {
        pick
    }
}
