//! A few hundred placements of the odd side, turned so that a vector has one bit for each.
//!
//! They come in *chunks* of up to eight on one half, and 64 chunks make a *slice*. A *mask* has a
//! bit for each placement of the slice, and so a byte for each chunk.

use bytemuck::cast_slice_mut;

use crate::common::bits;
use crate::count::join::geometry::{DIAGONALS, diagonals_through};
use crate::count::join::placements::packed::{
    COLUMN_BITS, MAX_QUEENS, PackedPlacement, READ_AHEAD, Rows,
};
use crate::count::join::table::transpose::{transpose_bits, transpose_bytes};
use crate::count::pairs::Parity;
use crate::count::plan::LineSet;
use crate::simd::{MAX_LANES, Simd};

/// The most placements in a chunk: the bits of a byte.
pub const CHUNK: usize = 8;
// A chunk is read whole, even where its half has fewer placements left.
const _: () = assert!(CHUNK <= READ_AHEAD);
/// The 32-bit words of a mask. A backend with narrower vectors takes it in several parts.
pub const WORDS: usize = MAX_LANES;
/// The chunks of a slice: one for each byte of a mask.
pub const CHUNKS: usize = 4 * WORDS;
/// Each byte of a packed placement is a *duo*: two queens.
pub const DUOS: usize = MAX_QUEENS / 2;

#[repr(C, align(64))]
pub struct Slice {
    /// The first 16 bytes of every chunk, and then the last 16. They are laid out for transposing:
    /// those of chunk c are block c / 16 of row c % 16.
    chunks: [[[u32; WORDS]; 16]; 2],
    /// For each chunk, a bit for each placement that it has.
    pub present: [u32; WORDS],
    /// For each chunk, where the sums of its half start.
    pub lines: [usize; CHUNKS],
    /// How many chunks it has so far.
    pub len: usize,
    /// The vetoes that all of its chunks have. Probes with one of them can skip it. Where only some
    /// chunks have a veto, their cells are counted, and later overwritten by copies.
    pub vetoes: u16,
}

impl Slice {
    pub fn new() -> Self {
        Self { chunks: [[[0; _]; _]; _], present: [0; _], lines: [0; _], len: 0, vetoes: 0 }
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.present = [0; _];
    }

    /// Adds a chunk of the first `len` placements, or the first eight. The slice must not be full.
    #[inline(always)]
    pub fn push(&mut self, placements: &[PackedPlacement], len: usize, line: usize, vetoes: u16) {
        let number = self.len % CHUNKS;
        for (rows, four) in self.chunks.iter_mut().zip(placements[..CHUNK].as_chunks::<4>().0) {
            rows[number % 16].as_chunks_mut::<4>().0[number / 16] = four.map(u32::to_le);
        }
        cast_slice_mut(&mut self.present)[number] = bits::below(len.min(CHUNK)) as u8;
        self.lines[number] = line;
        self.vetoes = if number == 0 { vetoes } else { self.vetoes & vetoes };
        self.len += 1;
    }

    /// For each diagonal, the mask of the placements that have a queen on it: one vector of that
    /// mask, from word `at` on.
    #[inline(always)]
    pub fn takers<const LANES: usize, S: Simd<LANES>>(
        &self,
        simd: S,
        side: &Rows,
        width: usize,
        at: usize,
    ) -> [S::Vector; DIAGONALS] {
        let none = simd.splat(0);
        // After transposing, vector 4i + d has duo d of placement i of every chunk.
        let mut bytes = [[none; 16]; 2];
        for (rows, chunks) in bytes.iter_mut().zip(&self.chunks) {
            for (row, chunks) in rows.iter_mut().zip(chunks) {
                *row = simd.load(chunks, at);
            }
            transpose_bytes(simd, rows);
        }
        let mut takers = [none; DIAGONALS];
        let mut rows = side.iter();
        for duo in 0..side.len().div_ceil(2).min(DUOS) {
            // After transposing, plane b is the mask of the placements whose duo has bit b. Four
            // planes spell one queen's column.
            let mut planes = [none; CHUNK];
            for (i, plane) in planes.iter_mut().enumerate() {
                *plane = bytes.as_flattened()[DUOS * i + duo];
            }
            transpose_bits(simd, &mut planes);
            for (&[a, b, c, d], row) in planes.as_chunks::<COLUMN_BITS>().0.iter().zip(&mut rows) {
                let low = values_of_two_bits(simd, a, b);
                let high = values_of_two_bits(simd, c, d);
                let [sum, difference] = diagonals_through(row, 0, Parity::Odd);
                for column in 0..width.min(LineSet::MAX_LINES) {
                    let here = simd.and(low[column % 4], high[column / 4]);
                    takers[sum + column] = simd.or(takers[sum + column], here);
                    takers[difference + column] = simd.or(takers[difference + column], here);
                }
            }
        }
        takers
    }
}

/// Where two planes of bits spell 0, 1, 2 and 3.
#[inline(always)]
fn values_of_two_bits<const LANES: usize, S: Simd<LANES>>(
    simd: S,
    ones: S::Vector,
    twos: S::Vector,
) -> [S::Vector; 4] {
    let zero = simd.xor(simd.or(ones, twos), simd.splat(u32::MAX));
    [zero, simd.and_not(ones, twos), simd.and_not(twos, ones), simd.and(ones, twos)]
}
