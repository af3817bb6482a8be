//! Bodies, transposed so that one AND tests many of them.
//!
//! A *slice* is a vector for one row. Each of its blocks is for eight bodies, and has a byte for each
//! column of the frame. A bit of that byte says whether one of the bodies spares that square:
//!
//! ```text
//!            column 0   column 1   ...   column 15
//! block 0    01001000   00000011         10000000      eight bodies of the first line
//! block 1    00010000   01100001         00000000      eight bodies of the second line
//! ```
//!
//! The blocks take turns among the lines. So with as many lines as blocks, each has its own. With fewer,
//! a slice takes more bodies of each.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut, must_cast};

use super::bodies::{Bodies, List, diagonals};
use crate::simd::{CacheLine, MAX_LANES, Simd};

/// The most blocks that a vector has, and so the most lines that are joined at once.
pub const MAX_LINES: usize = MAX_LANES / 4;
const BODIES_IN_A_BLOCK: usize = 8;

#[derive(Default)]
pub struct Slices {
    vectors: Vec<CacheLine>,
    len: usize,
}

/// The slices of some lists: as many for each row, and row after row.
#[derive(Clone, Copy, Default)]
pub struct Sliced {
    first: usize,
    pub each_row: usize,
}

impl Sliced {
    /// Where the slices of the row with this index are.
    #[inline(always)]
    pub fn of_row(self, row: usize) -> Range<usize> {
        let first = self.first + row * self.each_row;
        first..first + self.each_row
    }
}

impl Slices {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn vectors<const LANES: usize, S: Simd<LANES>>(&self) -> &[S::Vector] {
        cast_slice(&self.vectors)
    }

    /// Slices one list of each line for these rows. The number of lines is a power of two.
    #[inline(always)]
    pub fn add<const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        bodies: &Bodies,
        lists: &[List],
        rows: &[usize],
    ) -> Sliced {
        let line_bits = lists.len().trailing_zeros();
        let from_each_list = (BODIES_IN_A_BLOCK * S::BLOCKS) >> line_bits;
        let longest = lists.iter().fold(0, |longest, list| longest.max(list.len as usize));
        let each_row = (longest + from_each_list - 1) >> from_each_list.trailing_zeros();
        let sliced = Sliced { first: self.len, each_row };
        self.len += rows.len() * each_row;
        if self.vectors.len() < self.len {
            self.vectors.resize(self.len, bytemuck::Zeroable::zeroed());
        }
        let vectors: &mut [S::Vector] = cast_slice_mut(&mut self.vectors);

        let mut starts = [0; MAX_LINES];
        let mut ends = [0; MAX_LINES];
        for block in 0..S::BLOCKS {
            let list = lists[block & (lists.len() - 1)];
            starts[block] = list.start as usize + BODIES_IN_A_BLOCK * (block >> line_bits);
            ends[block] = (list.start + list.len) as usize;
        }
        let [sums, differences] = bodies.words();
        for slice in 0..each_row {
            // A list that has ended gives its padding.
            let mut at = [0; MAX_LINES];
            for block in 0..S::BLOCKS {
                at[block] = ends[block].min(starts[block] + slice * from_each_list);
            }
            let words = [gather(simd, sums, at), gather(simd, differences, at)];
            for (index, &row) in rows.iter().enumerate() {
                vectors[sliced.first + index * each_row + slice] = spared_squares(simd, words, row);
            }
        }
        sliced
    }
}

/// For each block, the eight words from its place on: the first four in one vector, and the rest in another.
#[inline(always)]
fn gather<const LANES: usize, S: Simd<LANES>>(
    simd: S,
    words: &[u32],
    places: [usize; MAX_LINES],
) -> [S::Vector; 2] {
    let mut eights = [&[0; BODIES_IN_A_BLOCK]; MAX_LINES];
    for block in 0..S::BLOCKS {
        eights[block] = words[places[block]..].first_chunk().expect("a list has its padding");
    }
    let four = |block: usize, half: usize| must_cast(eights[block].as_chunks::<4>().0[half]);
    [simd.join_blocks(|block| four(block, 0)), simd.join_blocks(|block| four(block, 1))]
}

#[inline(always)]
fn spared_squares<const LANES: usize, S: Simd<LANES>>(
    simd: S,
    [sums, differences]: [[S::Vector; 2]; 2],
    row: usize,
) -> S::Vector {
    // Each lane gets the row's attacked columns for two bodies: one in its low half, and one in its high.
    let [sum, difference] = diagonals(row, 1);
    let low =
        simd.or(simd.rotate_right(sums[0], sum), simd.rotate_right(differences[0], difference));
    let high = simd.or(
        simd.rotate_right(sums[1], (sum + 16) % 32),
        simd.rotate_right(differences[1], (difference + 16) % 32),
    );
    let spared =
        simd.or(simd.and_not(simd.splat(0xffff), low), simd.and_not(simd.splat(0xffff_0000), high));
    // The first eight columns of all eight bodies are one square of bits, and the last eight another.
    let first_columns_first =
        simd.splat_block(&[0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]);
    simd.transpose_bits(simd.shuffle_bytes(spared, first_columns_first))
}
