//! One thread's tools for joining a table's cells, and the choice between them.
//!
//! For a tile, the pool is used like a stack:
//!
//! ```text
//! | a list of the even side | a list of the odd side | the filter's shorter lists ... |
//! ```

use super::counters::Counters;
use super::dense::DenseKernel;
use super::filter::Filter;
use crate::Error;
use crate::backend::Detected;
use crate::count::join::geometry::{Cells, DiagonalBits, MAX_TILE_CELLS, Shape, Tile, Tiling};
use crate::count::join::limits::CpuLimits;
use crate::count::join::placements::{Catalogue, PlacementSource, Pool, Span};
use crate::count::pairs::{ByParity, Parity};
use crate::simd::MAX_LANES;
use crate::stop::Stop;

pub struct TableFiller<'a> {
    catalogue: &'a Catalogue,
    limits: CpuLimits,
    dense: DenseKernel,
    sources: ByParity<PlacementSource<'a>>,
    pool: Pool,
    filter: Filter,
    /// How many low bits the placements of the current shape can share.
    contested: usize,
}

impl<'a> TableFiller<'a> {
    pub fn new(
        catalogue: &'a Catalogue,
        backend: Detected,
        limits: CpuLimits,
    ) -> Result<Self, Error> {
        let source = |side| PlacementSource::new(side, catalogue, backend);
        Ok(Self {
            catalogue,
            limits,
            dense: DenseKernel::new(backend)?,
            sources: ByParity { even: source(Parity::Even)?, odd: source(Parity::Odd)? },
            pool: Pool::new(pool_len(limits))?,
            filter: Filter::new(backend, limits)?,
            contested: 0,
        })
    }

    /// About the most memory that one writes to, for tables of at most so many cells.
    pub fn bytes(limits: CpuLimits, cells: usize) -> usize {
        let pool = pool_len(limits) * Pool::BYTES_PER_PLACEMENT;
        let counters = largest_tile(limits, cells) * Counters::BYTES_PER_CELL;
        pool + 2 * PlacementSource::BYTES + counters
    }

    /// What it allocates beyond that: the counters that no tile reaches.
    pub fn untouched_bytes(limits: CpuLimits, cells: usize) -> usize {
        (MAX_TILE_CELLS - largest_tile(limits, cells)) * Counters::BYTES_PER_CELL
    }

    /// Joins all cells at once by the dense kernel, if that is the faster way. False means that
    /// the tiles must be joined, and `table` can then hold anything.
    pub fn try_dense(&mut self, cells: &Cells, shape: Shape, table: &mut [u32]) -> bool {
        let queens = cells.queens();
        let is_faster = queens.even + queens.odd <= self.limits.dense_queens;
        if !is_faster || !DenseKernel::PROBE_QUEENS.contains(&queens.even) {
            return false;
        }
        let pages = shape.sides.map(|rows| self.catalogue.find(rows));
        let ByParity { even: Some(even), odd: Some(odd) } = pages else { return false };
        let greatest_byte = self.dense.fill(cells, ByParity { even, odd }, table);
        greatest_byte < self.limits.dense_count
    }

    /// Prepares for the tiles of one table.
    pub fn set_shape(&mut self, tiling: &Tiling, shape: Shape) {
        let Cells { n, veto_shares, .. } = &tiling.cells;
        let diagonals = DiagonalBits::new(*n, shape, veto_shares, self.limits.first_bit);
        for side in Parity::BOTH {
            self.sources[side].set_shape(shape, tiling, &diagonals);
        }
        self.contested = diagonals.contested;
    }

    /// Joins the tile with this number, and writes its cells to `table`.
    pub fn join_tile(
        &mut self,
        tiling: &Tiling,
        number: usize,
        table: &mut [u32],
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let tile = tiling.tile(number);
        let counted = self.count_pairs(tile, stop);
        // Even after a stop the counters are emptied, so that the next tile starts from zero.
        let moved = self.filter.move_counts(tiling, tile, table);
        counted.and(moved)
    }

    /// A strip with more placements than a list holds comes in several, and each even list must
    /// meet each odd one.
    fn count_pairs(&mut self, tile: Tile<'_>, stop: Stop<'_>) -> Result<(), Error> {
        let Self { sources, pool, filter, limits, contested, .. } = self;
        let room_from = |at| Span { at, len: limits.list_len };
        sources.even.rewind();
        while let Some(even) = sources.even.next_list(tile.even, pool, room_from(0)) {
            sources.odd.rewind();
            while let Some(odd) = sources.odd.next_list(tile.odd, pool, room_from(even.end())) {
                filter.join(pool, [even, odd], *contested, odd.end(), stop)?;
            }
        }
        Ok(())
    }
}

fn pool_len(limits: CpuLimits) -> usize {
    let list_room = limits.list_len + PlacementSource::OVERRUN + MAX_LANES;
    2 * list_room + limits.scratch_len
}

fn largest_tile(limits: CpuLimits, cells: usize) -> usize {
    cells.min((2 * limits.strip_len).pow(2))
}
