//! Sixteen lanes in AVX-512, which has an instruction for packing.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{BIT_COUNTS, Job, Simd, transpose_by_swaps};

/// Made only by the two functions below, which need AVX-512 F and BW, and for `BYTES` also the byte
/// instructions.
#[derive(Clone, Copy)]
struct Avx512<const BYTES: bool>(());

#[target_feature(enable = "avx512f,avx512bw,popcnt")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Avx512::<false>(()))
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512bitalg,avx512vbmi2,gfni,popcnt")]
pub(super) fn run_with_byte_instructions<J: Job>(job: J) -> J::Output {
    job.run(Avx512::<true>(()))
}

impl<const BYTES: bool> Simd<16> for Avx512<BYTES> {
    type Vector = __m512i;
    type Pick = __mmask16;
    type ByteSet = __mmask64;
    const HAS_BYTE_INSTRUCTIONS: bool = BYTES;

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
    fn minus_product(self, a: Self::Vector, times: f32, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe {
            let product = _mm512_mul_ps(_mm512_set1_ps(times), must_cast(b));
            must_cast(_mm512_sub_ps(must_cast(a), product))
        }
    }

    #[inline(always)]
    fn float_bits(self, a: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { must_cast(_mm512_cvtepi32_ps(a)) }
    }

    #[inline(always)]
    fn count_bits(self, a: Self::Vector) -> Self::Vector {
        if BYTES {
            // SAFETY: with `BYTES`, `self` proves AVX-512 BITALG.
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
    fn add_shorts(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_adds_epu16(a, b) }
    }

    #[inline(always)]
    fn shuffle_bytes(self, a: Self::Vector, places: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_shuffle_epi8(a, places) }
    }

    #[inline(always)]
    fn bytes_with_bit(self, flags: Self::Vector, bit: usize) -> Self::ByteSet {
        if BYTES {
            // The compiler keeps this as one instruction, and splits the test below in two.
            let places = must_cast([0x3830_2820_1810_0800 + 0x0101_0101_0101_0101 * bit as u64; 8]);
            // SAFETY: with `BYTES`, `self` proves AVX-512 BITALG.
            return unsafe { _mm512_bitshuffle_epi64_mask(flags, places) };
        }
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_test_epi8_mask(flags, self.splat(0x0101_0101 << bit)) }
    }

    #[inline(always)]
    fn keep_bytes(self, set: Self::ByteSet, a: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 BW.
        unsafe { _mm512_maskz_mov_epi8(set, a) }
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
    fn pack_two(self, lanes: u32, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        if !BYTES {
            let free = !self.first_lanes((lanes as u16).count_ones() as usize);
            let [a, b] = [self.pack(lanes as u16, a), self.pack((lanes >> 16) as u16, b)];
            // SAFETY: `self` proves AVX-512 F.
            return unsafe { _mm512_mask_expand_epi32(a, free as u16, b) };
        }
        let numbers = must_cast(std::array::from_fn::<_, 32, _>(|lane| lane as u8));
        // SAFETY: with `BYTES`, `self` proves AVX-512 VBMI2 and VL.
        unsafe {
            let picked = _mm256_castsi256_si128(_mm256_mask_compress_epi8(numbers, lanes, numbers));
            _mm512_permutex2var_epi32(a, _mm512_cvtepu8_epi32(picked), b)
        }
    }

    #[inline(always)]
    fn transpose_bits(self, a: Self::Vector) -> Self::Vector {
        if !BYTES {
            return transpose_by_swaps(a);
        }
        // The instruction multiplies bytes by the square as a matrix, whose rows it reads from the last
        // to the first. So we reverse the rows, and multiply the eight bytes that have one bit each.
        let reversed = self.splat_block(&[7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8]);
        let single_bits = must_cast([0x8040_2010_0804_0201u64; 8]);
        // SAFETY: with `BYTES`, `self` proves GFNI.
        unsafe { _mm512_gf2p8affine_epi64_epi8(single_bits, self.shuffle_bytes(a, reversed), 0) }
    }

    #[inline(always)]
    fn rotate_right(self, a: Self::Vector, by: usize) -> Self::Vector {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_rorv_epi32(a, self.splat(by as u32)) }
    }

    #[inline(always)]
    fn prefetch<T>(self, place: &T) {
        // SAFETY: every x86-64 has the instruction.
        unsafe { _mm_prefetch(std::ptr::from_ref(place).cast(), _MM_HINT_T1) }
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
