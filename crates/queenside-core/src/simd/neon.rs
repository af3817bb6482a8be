//! Eight lanes in two NEON registers, packed by a lookup of bytes.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::must_cast;

use super::{Job, MEMBERS, Simd};

/// For each set of lanes, the four bytes of each member.
static ORDERS: [[u8; 32]; 256] = {
    let mut table = [[0; 32]; 256];
    let mut at = 0;
    while at < 256 * 32 {
        let set = at / 32;
        let byte = at % 32;
        table[set][byte] = (4 * MEMBERS[set][byte / 4] as usize + byte % 4) as u8;
        at += 1;
    }
    table
};

/// Made only by `run`, which needs NEON.
#[derive(Clone, Copy)]
struct Neon(());

#[target_feature(enable = "neon")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Neon(()))
}

impl Simd<8> for Neon {
    type Vector = [uint32x4_t; 2];
    type Pick = [uint8x16_t; 2];
    type ByteSet = Self::Vector;

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { [vandq_u32(a[0], b[0]), vandq_u32(a[1], b[1])] }
    }

    #[inline(always)]
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { [vbicq_u32(a[0], b[0]), vbicq_u32(a[1], b[1])] }
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { [vorrq_u32(a[0], b[0]), vorrq_u32(a[1], b[1])] }
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { [veorq_u32(a[0], b[0]), veorq_u32(a[1], b[1])] }
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { [vaddq_u32(a[0], b[0]), vaddq_u32(a[1], b[1])] }
    }

    #[inline(always)]
    fn shift_left(self, a: Self::Vector, by: usize) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { a.map(|half| vshlq_u32(half, vdupq_n_s32(by as i32))) }
    }

    #[inline(always)]
    fn shift_right(self, a: Self::Vector, by: usize) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { a.map(|half| vshlq_u32(half, vdupq_n_s32(-(by as i32)))) }
    }

    #[inline(always)]
    fn float_bits(self, a: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { a.map(|half| must_cast(vcvtq_f32_s32(must_cast(half)))) }
    }

    #[inline(always)]
    fn count_bits(self, a: Self::Vector) -> Self::Vector {
        let [low, high] = must_cast(a);
        // SAFETY: `self` proves NEON.
        must_cast(unsafe { [vcntq_u8(low), vcntq_u8(high)] })
    }

    #[inline(always)]
    fn add_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let [a, b]: [[uint8x16_t; 2]; 2] = must_cast([a, b]);
        // SAFETY: `self` proves NEON.
        must_cast(unsafe { [vqaddq_u8(a[0], b[0]), vqaddq_u8(a[1], b[1])] })
    }

    #[inline(always)]
    fn add_shorts(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let [a, b]: [[uint16x8_t; 2]; 2] = must_cast([a, b]);
        // SAFETY: `self` proves NEON.
        must_cast(unsafe { [vqaddq_u16(a[0], b[0]), vqaddq_u16(a[1], b[1])] })
    }

    #[inline(always)]
    fn shuffle_bytes(self, a: Self::Vector, places: Self::Vector) -> Self::Vector {
        let [a, places]: [[uint8x16_t; 2]; 2] = must_cast([a, places]);
        // SAFETY: `self` proves NEON.
        must_cast(unsafe { [vqtbl1q_u8(a[0], places[0]), vqtbl1q_u8(a[1], places[1])] })
    }

    #[inline(always)]
    fn bytes_with_bit(self, flags: Self::Vector, bit: usize) -> Self::ByteSet {
        let [low, high] = must_cast(flags);
        let bits = must_cast([1u8 << bit; 16]);
        // SAFETY: `self` proves NEON.
        must_cast(unsafe { [vtstq_u8(low, bits), vtstq_u8(high, bits)] })
    }

    #[inline(always)]
    fn keep_bytes(self, set: Self::ByteSet, a: Self::Vector) -> Self::Vector {
        self.and(set, a)
    }

    #[inline(always)]
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        let [a, b]: [[uint8x16_t; 2]; 2] = must_cast([a, b]);
        // SAFETY: `self` proves NEON.
        must_cast(unsafe {
            [
                vzip1q_u8(a[0], b[0]),
                vzip1q_u8(a[1], b[1]),
                vzip2q_u8(a[0], b[0]),
                vzip2q_u8(a[1], b[1]),
            ]
        })
    }

    #[inline(always)]
    fn nonzero(self, a: Self::Vector) -> u32 {
        // SAFETY: `self` proves NEON.
        unsafe {
            let [low, high] = a.map(|half| must_cast(vtstq_u32(half, half)));
            let bits = must_cast([1u16, 2, 4, 8, 16, 32, 64, 128]);
            vaddvq_u16(vandq_u16(vuzp1q_u16(low, high), bits)).into()
        }
    }

    #[inline(always)]
    fn pick(self, lanes: u32) -> Self::Pick {
        must_cast(ORDERS[lanes as usize % ORDERS.len()])
    }

    #[inline(always)]
    fn pack(self, pick: Self::Pick, a: Self::Vector) -> Self::Vector {
        let bytes = uint8x16x2_t(must_cast(a[0]), must_cast(a[1]));
        // SAFETY: `self` proves NEON.
        unsafe { pick.map(|order| must_cast(vqtbl2q_u8(bytes, order))) }
    }
}
