//! Sixteen lanes in AVX-512, which has an instruction for packing.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{BIT_COUNTS, Job, Simd};

/// Made only by the two functions below, which need AVX-512 F and BW, and for `POPCOUNT` also BITALG.
#[derive(Clone, Copy)]
struct Avx512<const POPCOUNT: bool>(());

#[target_feature(enable = "avx512f,avx512bw,popcnt")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Avx512::<false>(()))
}

#[target_feature(enable = "avx512f,avx512bw,avx512bitalg,popcnt")]
pub(super) fn run_with_popcount<J: Job>(job: J) -> J::Output {
    job.run(Avx512::<true>(()))
}

impl<const POPCOUNT: bool> Simd<16> for Avx512<POPCOUNT> {
    type Vector = __m512i;
    type Pick = __mmask16;
    const HAS_POPCOUNT: bool = POPCOUNT;

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_andnot_si512(b, a) }
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_add_epi32(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: Self::Vector, by: usize) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_sllv_epi32(a, self.splat(by as u32)) }
    }

    #[inline(always)]
    fn shift_right(self, a: Self::Vector, by: usize) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_srlv_epi32(a, self.splat(by as u32)) }
    }

    #[inline(always)]
    fn float_bits(self, a: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { must_cast(_mm512_cvtepi32_ps(a)) }
    }

    #[inline(always)]
    fn count_bits(self, a: Self::Vector) -> Self::Vector {
        if POPCOUNT {
            // SAFETY: with `POPCOUNT`, `self` proves AVX-512 BITALG.
            return unsafe { _mm512_popcnt_epi8(a) };
        }
        let (counts, nibbles) = (must_cast([BIT_COUNTS; 4]), self.splat(0x0f0f_0f0f));
        let (low, high) = (self.and(a, nibbles), self.and(self.shift_right(a, 4), nibbles));
        // SAFETY: `self` proves AVX-512 BW.
        unsafe {
            _mm512_add_epi8(_mm512_shuffle_epi8(counts, low), _mm512_shuffle_epi8(counts, high))
        }
    }

    #[inline(always)]
    fn add_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_adds_epu8(a, b) }
    }

    #[inline(always)]
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn nonzero(self, a: Self::Vector) -> u32 {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_test_epi32_mask(a, a).into() }
    }

    #[inline(always)]
    fn pick(self, lanes: u32) -> Self::Pick {
        lanes as __mmask16
    }

    #[inline(always)]
    fn pack(self, pick: Self::Pick, a: Self::Vector) -> Self::Vector {
        // Into a register, since Zen 4 takes over a hundred cycles to compress into memory. Merging
        // into the source avoids a false dependency that the zeroing form has there.
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_mask_compress_epi32(a, pick, a) }
    }

    #[inline(always)]
    fn part(self, lanes: u32, vectors: &mut [Self::Vector]) {
        let pick = self.pick(lanes);
        let ascending = must_cast(std::array::from_fn::<_, 16, _>(|lane| lane as u32));
        let descending = must_cast(std::array::from_fn::<_, 16, _>(|lane| 15 - lane as u32));
        // SAFETY: `self` proves AVX-512 F.
        unsafe {
            let others_at_back = _mm512_permutexvar_epi32(descending, self.pack(!pick, ascending));
            let order = _mm512_mask_compress_epi32(others_at_back, pick, ascending);
            for vector in vectors {
                *vector = _mm512_permutexvar_epi32(order, *vector);
            }
        }
    }
}
