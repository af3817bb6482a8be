//! Packing sixteen lanes with AVX-512, which has an instruction for it.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::Stack;

#[target_feature(enable = "avx512f,popcnt")]
pub(super) fn pass(parents: &mut Stack, children: &mut Stack, allowed: u32) {
    let select = |lanes: [u32; 16]| {
        let set = _mm512_test_epi32_mask(must_cast(lanes), must_cast(lanes));
        (set, set.count_ones() as usize)
    };
    // Into a register, since Zen 4 takes over a hundred cycles to compress into memory. Merging
    // into the source avoids a false dependency that the zeroing form has there.
    let pack = |set, lanes: [u32; 16]| {
        must_cast(_mm512_mask_compress_epi32(must_cast(lanes), set, must_cast(lanes)))
    };
    super::pass(parents, children, allowed, select, pack);
}
