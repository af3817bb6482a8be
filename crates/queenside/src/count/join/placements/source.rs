//! One side's placements as lists in the pool, from the catalogue if it has them and else by search.

use super::catalogue::Catalogue;
use super::cursor::CatalogueCursor;
use super::page::Page;
use super::pool::{Pool, Span};
use super::search::{MOST_PER_STEP, PlacementSearch};
use crate::Error;
use crate::backend::Detected;
use crate::count::join::geometry::{DiagonalBits, OpenSquares, Strip, Tiling};
use crate::count::pairs::Parity;

pub struct PlacementSource<'a> {
    side: Parity,
    backend: Detected,
    catalogue: &'a Catalogue,
    /// The page of the current rows. Without one, they are searched.
    page: Option<&'a Page>,
    cursor: CatalogueCursor,
    search: PlacementSearch,
}

impl<'a> PlacementSource<'a> {
    /// A list is longer than the room that it was given by less than this.
    pub const OVERRUN: usize = MOST_PER_STEP;
    /// About the memory that one takes.
    pub const BYTES: usize = PlacementSearch::ROOM * Pool::BYTES_PER_PLACEMENT;

    pub fn new(side: Parity, catalogue: &'a Catalogue, backend: Detected) -> Result<Self, Error> {
        let search = PlacementSearch::new(backend)?;
        Ok(Self { side, backend, catalogue, page: None, cursor: CatalogueCursor::new(), search })
    }

    /// Turns to its side of another table, or to another square of the tiling's fixed queen.
    pub fn set_squares(&mut self, open: &OpenSquares, tiling: &Tiling, diagonals: &DiagonalBits) {
        let side = self.side;
        let found = match tiling.fixed_queen {
            None => self.catalogue.find(open.shape.sides[side], side, self.backend),
            // Pages know nothing of her.
            Some(_) => None,
        };
        self.page = found.map(|found| found.page);
        match found {
            Some(found) => self.cursor.set_rows(&found.rows, side, diagonals),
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
        let len = match self.page {
            Some(page) => self.cursor.read(page, strip, pool, room),
            None => self.search.read(strip, pool, room),
        };
        (len > 0).then_some(Span { len, ..room })
    }
}
