//! Packing eight lanes with AVX2, by a permutation from a table.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::Stack;

/// For each set of lanes, its members in order.
static MEMBERS: [[u8; 8]; 256] = {
    let (mut table, mut set) = ([[0; 8]; 256], 0);
    while set < 256 {
        let (mut rest, mut place) = (set as u8, 0);
        while rest != 0 {
            table[set][place] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            place += 1;
        }
        set += 1;
    }
    table
};

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn pass(parents: &mut Stack, children: &mut Stack, allowed: u32) {
    let select = |lanes: [u32; 8]| {
        let zero = _mm256_cmpeq_epi32(must_cast(lanes), _mm256_setzero_si256());
        let set = !_mm256_movemask_ps(_mm256_castsi256_ps(zero)) as u8;
        let order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(must_cast(MEMBERS[usize::from(set)])));
        (order, set.count_ones() as usize)
    };
    let pack =
        |order, lanes: [u32; 8]| must_cast(_mm256_permutevar8x32_epi32(must_cast(lanes), order));
    super::pass(parents, children, allowed, select, pack);
}
