//! The kernel's operations in AVX-512, where a slice is one register. The compiler merges the
//! logic into three-input instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::avx2::ONES_IN_NIBBLE;
use super::{Join, Simd, Table};

/// Made only by `run`, which needs AVX-512 F and BW.
#[derive(Clone, Copy)]
struct Avx512(());

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn run(table: &mut Table, join: Join<'_>) {
    super::run(Avx512(()), table, join);
}

impl Simd for Avx512 {
    type Bits = __m512i;

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn count_in_bytes(self, bits: __m512i) -> __m512i {
        let (ones, nibble) = (must_cast([ONES_IN_NIBBLE; 4]), must_cast([0x0fu8; 64]));
        // SAFETY: `self` proves AVX-512 F and BW.
        unsafe {
            let low = _mm512_shuffle_epi8(ones, _mm512_and_si512(bits, nibble));
            let high =
                _mm512_shuffle_epi8(ones, _mm512_and_si512(_mm512_srli_epi16(bits, 4), nibble));
            _mm512_add_epi8(low, high)
        }
    }

    #[inline(always)]
    fn add_bytes(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_add_epi8(a, b) }
    }

    #[inline(always)]
    fn add_to_lanes(self, lanes: __m512i, bytes: __m512i, weight: u8) -> __m512i {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_adds_epu16(lanes, _mm512_maddubs_epi16(bytes, must_cast([weight; 64]))) }
    }
}
