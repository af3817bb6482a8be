//! Four lanes in WebAssembly's vectors, packed by a lookup of bytes.
//!
//! Nothing here is `unsafe`: an engine checks every instruction before it runs a module.

use std::arch::wasm32::*;

use bytemuck::must_cast;

use super::{Job, MEMBERS, Simd};

/// For each set of lanes, the four bytes of each member.
static ORDERS: [v128; 16] = {
    let mut table = [[0u8; 16]; 16];
    let mut at = 0;
    while at < 16 * 16 {
        let set = at / 16;
        let byte = at % 16;
        table[set][byte] = (4 * MEMBERS[set][byte / 4] as usize + byte % 4) as u8;
        at += 1;
    }
    must_cast(table)
};

#[derive(Clone, Copy)]
struct Simd128;

#[target_feature(enable = "simd128")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Simd128)
}

impl Simd<4> for Simd128 {
    type Vector = v128;
    type Pick = v128;
    type ByteSet = v128;

    #[inline(always)]
    fn and(self, a: v128, b: v128) -> v128 {
        v128_and(a, b)
    }

    #[inline(always)]
    fn and_not(self, a: v128, b: v128) -> v128 {
        v128_andnot(a, b)
    }

    #[inline(always)]
    fn or(self, a: v128, b: v128) -> v128 {
        v128_or(a, b)
    }

    #[inline(always)]
    fn xor(self, a: v128, b: v128) -> v128 {
        v128_xor(a, b)
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        u32x4_add(a, b)
    }

    #[inline(always)]
    fn shift_left(self, a: v128, by: usize) -> v128 {
        u32x4_shl(a, by as u32)
    }

    #[inline(always)]
    fn shift_right(self, a: v128, by: usize) -> v128 {
        u32x4_shr(a, by as u32)
    }

    #[inline(always)]
    fn float_bits(self, a: v128) -> v128 {
        f32x4_convert_i32x4(a)
    }

    #[inline(always)]
    fn count_bits(self, a: v128) -> v128 {
        u8x16_popcnt(a)
    }

    #[inline(always)]
    fn add_bytes(self, a: v128, b: v128) -> v128 {
        u8x16_add_sat(a, b)
    }

    #[inline(always)]
    fn add_shorts(self, a: v128, b: v128) -> v128 {
        u16x8_add_sat(a, b)
    }

    #[inline(always)]
    fn shuffle_bytes(self, a: v128, places: v128) -> v128 {
        u8x16_swizzle(a, places)
    }

    #[inline(always)]
    fn bytes_with_bit(self, flags: v128, bit: usize) -> Self::ByteSet {
        u8x16_ne(v128_and(flags, u8x16_splat(1 << bit)), u8x16_splat(0))
    }

    #[inline(always)]
    fn keep_bytes(self, set: Self::ByteSet, a: v128) -> v128 {
        v128_and(set, a)
    }

    #[inline(always)]
    fn zip_bytes(self, a: v128, b: v128) -> [v128; 2] {
        [
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
        ]
    }

    #[inline(always)]
    fn nonzero(self, a: v128) -> u32 {
        u32::from(u32x4_bitmask(u32x4_eq(a, u32x4_splat(0)))) ^ 0xf
    }

    #[inline(always)]
    fn pick(self, lanes: u32) -> v128 {
        ORDERS[lanes as usize % ORDERS.len()]
    }

    #[inline(always)]
    fn pack(self, pick: v128, a: v128) -> v128 {
        u8x16_swizzle(a, pick)
    }

    #[inline(always)]
    fn picked(self, pick: v128) -> v128 {
        // A lane of `pick` starts with the number of its first byte, which is four times its own.
        v128_and(u32x4_shr(pick, 2), u32x4_splat(3))
    }
}
