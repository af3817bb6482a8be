//! Transposing small squares of bits or bytes, many side by side.
//!
//! Both kernels start from a word for each placement, and need a vector with one bit of every
//! placement. That is a transposition. A square is transposed by swapping its top right quarter
//! with its bottom left one, and then doing the same inside all four quarters at once.

use crate::simd::Simd;

/// In each byte, bit i of row j trades places with bit j of row i.
#[inline(always)]
pub(super) fn transpose_bits<const LANES: usize, S: Simd<LANES>>(
    simd: S,
    rows: &mut [S::Vector; 8],
) {
    swap_blocks(simd, rows, 4, 4);
    swap_blocks(simd, rows, 2, 2);
    swap_blocks(simd, rows, 1, 1);
}

/// In each block of 16 bytes, byte i of row j trades places with byte j of row i.
#[inline(always)]
pub(super) fn transpose_bytes<const LANES: usize, S: Simd<LANES>>(
    simd: S,
    rows: &mut [S::Vector; 16],
) {
    // Each zip shifts the eight bits of (row, byte) cyclically by one, so four swap the two.
    for _ in 0..4 {
        let before = *rows;
        for i in 0..8 {
            [rows[2 * i], rows[2 * i + 1]] = simd.zip_bytes(before[i], before[i + 8]);
        }
    }
}

/// One stage of a transposition: rows that are `apart` trade blocks of `width` bits.
#[inline(always)]
pub(super) fn swap_blocks<const LANES: usize, S: Simd<LANES>, const ROWS: usize>(
    simd: S,
    rows: &mut [S::Vector; ROWS],
    apart: usize,
    width: usize,
) {
    // 0x5555_5555 for a width of 1, 0x3333_3333 for 2, and so on.
    let low_blocks = simd.splat(u32::MAX / ((1 << width) + 1));
    for pair in 0..ROWS / 2 {
        // The next row whose number lacks the bit `apart`.
        let i = pair + (pair & !(apart - 1));
        let (a, b) = (rows[i], rows[i + apart]);
        let change = simd.and(simd.xor(simd.shift_right(a, width), b), low_blocks);
        rows[i] = simd.xor(a, simd.shift_left(change, width));
        rows[i + apart] = simd.xor(b, change);
    }
}
