//! A round's last step: for each of its units, the sum over all cells of weight x white cell x black cell.
//!
//! The tables are stored cell by cell, but a product wants the cells of one table side by side. So we
//! take a *run* of cells at a time, and transpose the slots that the round needs.
//!
//! Cells that are stored as one have halves of the same ranks. So we go through the cells rank by rank, and
//! each stored cell comes from memory once.

use std::collections::BTreeSet;
use std::ops::Range;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut, must_cast};

use super::layout::Layout;
use super::rounds::LEAD_SIDES;
use super::sums::OCTET;
use crate::common::backend::Detected;
use crate::count::join::geometry::ColumnSets;
use crate::count::pairs::{ByColour, Colour, Parity};
use crate::simd::{self, CacheLine, Job, Simd};

/// The cells of a run. The runs of 300 slots then fit a core's first-level cache.
const RUN_LEN: usize = 64;
/// A run of one table.
type RunOfCells = [CacheLine; RUN_LEN * size_of::<u16>() / size_of::<CacheLine>()];

/// The filled tables of one colour.
#[derive(Clone, Copy)]
pub struct Filled<'a> {
    pub layout: &'a Layout,
    pub numbers: &'a [u16],
    pub stride: usize,
    /// A cell's number is cut down to these bits. Only an estimate has fewer than all.
    pub cell_bits: usize,
}

/// The products of a round.
pub struct Products<'a> {
    columns: &'a ColumnSets,
    tables: ByColour<Filled<'a>>,
    /// The slots of each unit's tables.
    units: &'a [ByColour<usize>],
    /// The octets that those slots are in.
    octets: ByColour<Vec<usize>>,
}

impl<'a> Products<'a> {
    pub fn new(
        columns: &'a ColumnSets,
        tables: ByColour<Filled<'a>>,
        units: &'a [ByColour<usize>],
    ) -> Self {
        let octets = ByColour::from_fn(|colour| {
            let octets = BTreeSet::from_iter(units.iter().map(|slots| slots[colour] / OCTET));
            octets.into_iter().collect()
        });
        Self { columns, tables, units, octets }
    }

    /// For each unit, the sum over the cells whose even halves are in these places, which have one rank.
    pub fn sums(&self, even_places: &[usize], backend: Detected) -> Vec<u128> {
        let ColumnSets { lower_lines, lower_weights, other_weights, .. } = self.columns;
        let multiply = |odd_places, weights| {
            simd::run(backend, Multiply { products: self, even_places, odd_places, weights })
        };
        let lower = multiply(0..*lower_lines, lower_weights);
        let others = multiply(*lower_lines..self.columns.lines(), other_weights);
        lower.into_iter().zip(others).map(|(lower, other)| u128::from(lower + other)).collect()
    }
}

/// A rank has 64 halves at most, so these are under 2^20 cells. Their weighted products fit in 64 bits.
struct Multiply<'a> {
    products: &'a Products<'a>,
    even_places: &'a [usize],
    odd_places: Range<usize>,
    weights: &'a [u32],
}

impl Job for Multiply<'_> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> Vec<u64> {
        let Self { products, even_places, odd_places, weights } = self;
        let mut sums = vec![0; products.units.len()];
        let mut runs = products.tables.map(|tables| vec![RunOfCells::zeroed(); tables.stride]);
        for first in odd_places.clone().step_by(RUN_LEN) {
            for &even_place in even_places {
                for colour in Colour::BOTH {
                    products.make_runs(
                        simd,
                        colour,
                        even_place,
                        first..odd_places.end,
                        &mut runs[colour],
                    );
                }
                for (sum, slots) in sums.iter_mut().zip(products.units) {
                    let white: &[u16] = cast_slice(&runs.white[slots.white]);
                    let black: &[u16] = cast_slice(&runs.black[slots.black]);
                    // The compiler makes vector code of this.
                    let mut of_run = 0;
                    for (&white, &black) in white.iter().zip(black) {
                        of_run += u64::from(u32::from(white) * u32::from(black));
                    }
                    *sum += of_run * u64::from(weights[even_place]);
                }
            }
        }
        sums
    }
}

impl Products<'_> {
    /// Makes one colour's runs, of the first cells with these halves. A short run is filled up with cell 0.
    #[inline(always)]
    fn make_runs<const LANES: usize, S: Simd<LANES>>(
        &self,
        simd: S,
        colour: Colour,
        even_place: usize,
        odd_places: Range<usize>,
        runs: &mut [RunOfCells],
    ) {
        let Filled { layout, numbers, stride, cell_bits } = self.tables[colour];
        let mut cells = [&numbers[..stride]; RUN_LEN];
        for (cell, odd_place) in cells.iter_mut().zip(odd_places) {
            let number = match LEAD_SIDES[colour] {
                Parity::Even => layout.cell(even_place, odd_place),
                Parity::Odd => layout.cell(odd_place, even_place),
            };
            *cell = &numbers[(number & cell_bits) * stride..][..stride];
            // A cell spans several cache lines. Asking for all at once lets their waits overlap.
            cell.iter()
                .step_by(size_of::<CacheLine>() / size_of::<u16>())
                .for_each(|number| simd.prefetch(number));
        }
        for &octet in &self.octets[colour] {
            transpose(simd, &cells, octet, &mut runs[OCTET * octet..][..OCTET]);
        }
    }
}

/// Makes the runs of one octet's tables. Each gets the cells in the same order, which is all that a sum needs.
#[inline(always)]
fn transpose<const LANES: usize, S: Simd<LANES>>(
    simd: S,
    cells: &[&[u16]; RUN_LEN],
    octet: usize,
    runs: &mut [RunOfCells],
) {
    let bytes_in_turn = simd.splat_block(&[0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]);
    for (part, cells) in cells.chunks_exact(OCTET * S::BLOCKS).enumerate() {
        let mut vectors = [simd.splat(0); OCTET];
        for (vector, cells) in vectors.iter_mut().zip(cells.chunks_exact(S::BLOCKS)) {
            *vector =
                simd.join_blocks(|block| must_cast(cells[block].as_chunks::<OCTET>().0[octet]));
        }
        for (run, bytes) in runs.iter_mut().zip(simd.transpose_bytes(vectors)) {
            cast_slice_mut(run)[part] = simd.shuffle_bytes(bytes, bytes_in_turn);
        }
    }
}
