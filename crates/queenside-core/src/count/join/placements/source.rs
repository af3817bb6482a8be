//! One side's placements as lists in the pool: from a page if they can have one, and else by search.

use std::borrow::Cow;

use super::catalogue::Catalogue;
use super::cursor::CatalogueCursor;
use super::packed::{MAX_QUEENS, PackedPlacement, Rows};
use super::page::Page;
use super::pool::{Pool, Span};
use super::search::{MOST_PER_STEP, PlacementSearch};
use crate::common::Error;
use crate::common::backend::Detected;
use crate::count::join::geometry::{DiagonalBits, OpenSquares, Strip, Tiling};
use crate::count::join::sizes;
use crate::count::pairs::Parity;
use crate::count::plan::line_counts;

pub struct PlacementSource<'a> {
    side: Parity,
    backend: Detected,
    catalogue: &'a Catalogue,
    /// The page of the current table, and its queens' rows. Without one, the placements are searched.
    page: Option<(Cow<'a, Page>, Rows)>,
    cursor: CatalogueCursor,
    search: PlacementSearch,
}

impl<'a> PlacementSource<'a> {
    /// A list is longer than the room that it was given by less than this.
    pub const OVERRUN: usize = MOST_PER_STEP;

    /// About the memory that one takes on a board of size `n`: for the search, and for a page of its own.
    pub fn bytes(n: usize) -> usize {
        let page = sizes::longest_list(line_counts(n).even, MAX_QUEENS) as usize;
        PlacementSearch::ROOM * Pool::BYTES_PER_PLACEMENT + page * size_of::<PackedPlacement>()
    }

    pub fn new(side: Parity, catalogue: &'a Catalogue, backend: Detected) -> Result<Self, Error> {
        let search = PlacementSearch::new(backend)?;
        Ok(Self { side, backend, catalogue, page: None, cursor: CatalogueCursor::new(), search })
    }

    /// Turns to its side of another table, which has these `rows`.
    pub fn set_table(&mut self, tiling: &Tiling, rows: u32) {
        // The old page goes first, so that there is never memory for two.
        self.page = None;
        // Pages know nothing of a fixed queen.
        if tiling.fixed_queen.is_none() && rows.count_ones() as usize <= MAX_QUEENS {
            let halves = &tiling.cells.joined[self.side];
            self.page = Some(self.catalogue.find_or_make(rows, self.side, halves, self.backend));
        }
    }

    /// Turns to a part of that table.
    pub fn set_squares(&mut self, open: &OpenSquares, tiling: &Tiling, diagonals: &DiagonalBits) {
        let side = self.side;
        match &self.page {
            Some((_, rows)) => self.cursor.set_rows(rows, side, diagonals),
            None => self.search.set_rows(open, side, diagonals, tiling.strips[side].len()),
        }
    }

    /// Starts a strip from its first placement.
    pub fn rewind(&mut self) {
        self.cursor.rewind();
        self.search.rewind();
    }

    /// Writes the strip's next placements to `room`. `None` if none are left.
    pub fn next_list(&mut self, strip: &Strip, pool: &mut Pool, room: Span) -> Option<Span> {
        let len = match &self.page {
            Some((page, _)) => self.cursor.read(page, strip, pool, room),
            None => self.search.read(strip, pool, room),
        };
        (len > 0).then_some(Span { len, ..room })
    }
}
