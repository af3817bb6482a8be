//! The cells that one pass is counting, and their way into the batch's tables.
//!
//! Tables are taken eight at a time: an *octet*. A cell has a vector for each octet, whose blocks each hold
//! eight 16-bit sums, one for each table. The blocks are those of the slices, so they belong to the lines in turn.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut, must_cast};

use super::slices::MAX_LINES;
use crate::common::Error;
use crate::common::error::filled;
use crate::simd::{CacheLine, Simd};

pub const OCTET: usize = 8;

#[derive(Default)]
pub struct Sums {
    vectors: Vec<CacheLine>,
    cells: usize,
    octets: usize,
    /// Whether a pass has begun, and has not moved its sums. Otherwise all are zero.
    is_in_use: bool,
}

impl Sums {
    pub fn start(&mut self, cells: usize, tables: usize) -> Result<(), Error> {
        // Choices that only fill a block up count into one more cell.
        let len = (cells + 1) * tables.div_ceil(OCTET);
        if self.vectors.len() < len || self.is_in_use {
            self.vectors = filled(len, CacheLine::zeroed())?;
        }
        self.is_in_use = true;
        self.cells = cells;
        self.octets = tables.div_ceil(OCTET);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.vectors[..])
    }

    /// Adds the counts of an octet's tables, which have a byte for each of the sixteen `cells`.
    #[inline(always)]
    pub fn add<const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        octet: usize,
        cells: &[u16; 16],
        counts: [S::Vector; OCTET],
    ) {
        let vectors: &mut [S::Vector] = cast_slice_mut(&mut self.vectors);
        let of_octet = &mut vectors[octet * (self.cells + 1)..][..self.cells + 1];
        for (pair, bytes) in simd.transpose_bytes(counts).into_iter().enumerate() {
            for (half, shorts) in simd.zip_bytes(bytes, simd.splat(0)).into_iter().enumerate() {
                let sums = &mut of_octet[usize::from(cells[2 * pair + half])];
                *sums = simd.add_shorts(*sums, shorts);
            }
        }
    }

    /// Adds the sums to the lines, from `first_slot` on, and returns each table's greatest cell there. A line
    /// has `stride` numbers for a cell, and every so many `turns` of the blocks.
    #[inline(always)]
    pub fn move_to<const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        lines: &mut [&mut [u16]],
        turns: usize,
        stride: usize,
        first_slot: usize,
    ) -> Vec<[u16; OCTET]> {
        let vectors: &mut [S::Vector] = cast_slice_mut(&mut self.vectors);
        let mut greatest = vec![[0u16; OCTET]; self.octets];
        for cell in 0..self.cells {
            for (octet, greatest) in greatest.iter_mut().enumerate() {
                let vector =
                    std::mem::replace(&mut vectors[octet * (self.cells + 1) + cell], simd.splat(0));
                let mut blocks = [[0u16; OCTET]; MAX_LINES];
                blocks[..S::BLOCKS].copy_from_slice(cast_slice(&[vector]));
                if turns <= 2 {
                    blocks = [
                        add(blocks[0], blocks[2]),
                        add(blocks[1], blocks[3]),
                        blocks[2],
                        blocks[3],
                    ];
                }
                if turns == 1 {
                    blocks[0] = add(blocks[0], blocks[1]);
                }
                for (line, sums) in lines.iter_mut().zip(blocks) {
                    // A short octet adds zeros to the slots after its last table.
                    let slots =
                        line[cell * stride + first_slot + OCTET * octet..].first_chunk_mut();
                    let slots = slots.expect("the stride has room for that");
                    *slots = add(*slots, sums);
                    *greatest = std::array::from_fn(|table| greatest[table].max(slots[table]));
                }
            }
        }
        for octet in 0..self.octets {
            vectors[octet * (self.cells + 1) + self.cells] = simd.splat(0);
        }
        self.is_in_use = false;
        greatest
    }
}

#[inline(always)]
fn add(a: [u16; OCTET], b: [u16; OCTET]) -> [u16; OCTET] {
    must_cast(std::array::from_fn::<_, OCTET, _>(|table| a[table].saturating_add(b[table])))
}
