//! One thread's tools for joining a table's cells, in either way.
//!
//! For a tile of the sparse way, the pool is used like a stack:
//!
//! ```text
//! | a list of one side | a list of the other side | the filter's shorter lists ... |
//! ```

use super::choice;
use super::counters::Counters;
use super::dense::DenseJoin;
use super::effort::Effort;
use super::filter::Filter;
use crate::common::Error;
use crate::common::backend::Detected;
use crate::count::join::geometry::{
    Cells, DiagonalBits, MAX_TILE_CELLS, OpenSquares, Shape, Tile, Tiling,
};
use crate::count::join::limits::{CpuLimits, Way};
use crate::count::join::placements::{Catalogue, PlacementSource, Pool, Span};
use crate::count::pairs::{ByParity, Parity};
use crate::count::plan::line_counts;
use crate::simd::{self, MAX_LANES};

pub struct TableFiller<'a> {
    catalogue: &'a Catalogue,
    backend: Detected,
    limits: CpuLimits,
    /// The way in which the current table is joined.
    way: Way,
    dense: DenseJoin<'a>,
    sources: ByParity<PlacementSource<'a>>,
    pool: Pool,
    filter: Filter,
    /// The open squares of the current table, if its way is the sparse one.
    open: Option<OpenSquares>,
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
            backend,
            limits,
            way: Way::Sparse,
            dense: DenseJoin::new(backend, limits)?,
            sources: ByParity { even: source(Parity::Even)?, odd: source(Parity::Odd)? },
            pool: Pool::new(pool_len(limits))?,
            filter: Filter::new(backend, limits)?,
            open: None,
        })
    }

    /// About the most memory that one writes to, for tables of at most so many cells.
    pub fn bytes(n: usize, limits: CpuLimits, cells: usize) -> usize {
        let pool = pool_len(limits) * Pool::BYTES_PER_PLACEMENT;
        let counters = largest_tile(limits, cells) * Counters::BYTES_PER_CELL;
        pool + 2 * PlacementSource::bytes(n) + counters + DenseJoin::bytes(n, limits)
    }

    /// What it allocates beyond that: the counters that no tile reaches.
    pub fn untouched_bytes(limits: CpuLimits, cells: usize) -> usize {
        (MAX_TILE_CELLS - largest_tile(limits, cells)) * Counters::BYTES_PER_CELL
    }

    /// The fastest way for this table, and then the ways to try for as long as counts saturate. They
    /// lead to the sparse one, in which none does.
    pub fn ways(&self, cells: &Cells, shape: Shape) -> impl Iterator<Item = Way> + use<> {
        let queens = cells.queens();
        let forced = self.limits.forced_way.filter(|&way| choice::is_possible(way, queens));
        let fastest = || {
            choice::fastest_way(
                cells,
                &self.open_squares(cells.n, shape),
                simd::lanes(self.backend),
            )
        };
        let next = move |&way: &Way| Some(choice::with_smaller_counts(way, queens));
        std::iter::successors(Some(forced.unwrap_or_else(fastest)), next)
    }

    /// Roughly what this table takes in the faster way.
    pub fn expected_seconds(&self, cells: &Cells, shape: Shape) -> f64 {
        1e-9 * choice::nanoseconds(cells, &self.open_squares(cells.n, shape))
    }

    fn open_squares(&self, n: usize, shape: Shape) -> OpenSquares {
        OpenSquares::new(n, shape, |row, side| self.catalogue.free_columns(row, side))
    }

    /// Prepares for one table, and returns the number of *parts* in which it is joined: strips in
    /// the dense way; and in the sparse one tiles, each once for every square of a fixed queen.
    pub fn start(&mut self, way: Way, tiling: &Tiling, shape: Shape, table: &mut [u32]) -> usize {
        self.way = way;
        let cells = &tiling.cells;
        if let Way::Dense(fixed) = way {
            return self.dense.start(cells, shape, fixed, self.catalogue, table);
        }
        self.open = Some(self.open_squares(cells.n, shape));
        for side in Parity::BOTH {
            self.sources[side].set_table(tiling, shape.sides[side]);
        }
        table[..cells.len()].fill(0);
        tiling.tiles() * squares_of_fixed_queen(tiling)
    }

    /// Joins the part with this number into `table`.
    pub fn join_part(
        &mut self,
        tiling: &Tiling,
        number: usize,
        table: &mut [u32],
        effort: &mut Effort<'_>,
    ) -> Result<(), Error> {
        if matches!(self.way, Way::Dense(_)) {
            return self.dense.join_strip(number, table, effort);
        }
        let tile = tiling.tile(number % tiling.tiles());
        let mut open = self.open.expect("the table has been started");
        if let Some(side) = tiling.fixed_queen {
            open = open.with_queen_fixed(side, number / tiling.tiles());
        }
        let diagonals = DiagonalBits::new(&open, &tiling.cells.veto_shares, self.limits.first_bit);
        for side in Parity::BOTH {
            self.sources[side].set_squares(&open, tiling, &diagonals);
        }
        let first = tiling.fixed_queen.unwrap_or(Parity::Even);
        let counted = self.count_pairs(tile, first, diagonals.contested, effort);
        // Even after a stop the counters are emptied, so that the next tile starts from zero.
        let moved = self.filter.move_counts(tiling, tile, table);
        counted.and(moved)
    }

    /// Whether some cells of the parts so far may be too low. The sparse way's never are.
    pub fn may_have_saturated(&self) -> bool {
        matches!(self.way, Way::Dense(_)) && self.dense.may_have_saturated()
    }

    /// A strip with more placements than a list holds comes in several, and each list of the `first`
    /// side must meet each of the other's. The sides can share the `contested` low bits.
    fn count_pairs(
        &mut self,
        tile: Tile<'_>,
        first: Parity,
        contested: usize,
        effort: &mut Effort<'_>,
    ) -> Result<(), Error> {
        let Self { sources, pool, filter, limits, .. } = self;
        let second = first.other();
        let room_from = |at| Span { at, len: limits.list_len };
        sources[first].rewind();
        while let Some(held) = sources[first].next_list(tile[first], pool, room_from(0)) {
            sources[second].rewind();
            while let Some(other) =
                sources[second].next_list(tile[second], pool, room_from(held.end()))
            {
                filter.join(pool, [held, other], contested, other.end(), effort)?;
            }
        }
        Ok(())
    }
}

/// 1 if no queen is fixed.
fn squares_of_fixed_queen(tiling: &Tiling) -> usize {
    tiling.fixed_queen.map_or(1, |side| line_counts(tiling.cells.n)[side])
}

fn pool_len(limits: CpuLimits) -> usize {
    let list_room = limits.list_len + PlacementSource::OVERRUN + MAX_LANES;
    2 * list_room + limits.scratch_len
}

fn largest_tile(limits: CpuLimits, cells: usize) -> usize {
    cells.min(limits.longest_strip(usize::MAX).pow(2))
}
