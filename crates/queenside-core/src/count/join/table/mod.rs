//! The table of one colour: for one shape and each column set, the number of pairs of partners.
//!
//! A table is filled in two steps. First the cells that are no copies are joined, in one of two
//! ways that give the same numbers. Then the copies are made.
//!
//! | Way | For | Because | Is in |
//! |---|---|---|---|
//! | dense | A colour with few queens, or whose rows lie far apart | Many pairs are partners, so it pays to count them in bulk | `dense/` |
//! | sparse | Any other | Partners are rare, so it pays to skip pairs in bulk | `filter`, then `sparse/` |
//!
//! `choice` says which is faster, and `filler` runs it. `docs/counting-implementation.md` says where a new kernel goes.
//!
//! # What must hold
//!
//! A table names a shape only while all of its cells hold that shape's true counts. [`Table::fill`]
//! is the one place that sets it.

mod choice;
mod counters;
mod dense;
mod dot;
mod effort;
mod filler;
mod filter;
mod sift;
mod sparse;
#[cfg(test)]
mod tests;
mod transpose;

use std::cell::Cell;

use web_time::Instant;

pub use choice::nanoseconds;
pub use dot::{dot, weighted_dot};
use effort::Effort;
pub use filler::TableFiller;

use super::geometry::{Cells, Shape, Tiling};
use crate::common::Error;
use crate::common::error::zeroed;
use crate::common::random::Random;
use crate::common::stop::Stop;

/// How many numbers a place can be. A table has room for so many cells after the start of its last
/// line, so that no place needs a bounds check. Pages that no line reaches take no memory.
const PLACES: usize = 1 << u16::BITS;

/// The table line that starts at this cell, and whatever follows it.
#[inline(always)]
fn line_from(table: &mut [u32], first: usize) -> &mut [u32; PLACES] {
    table[first..].first_chunk_mut().expect("a table has that room")
}

pub struct Table {
    /// What the cells hold, once they are all filled.
    shape: Option<Shape>,
    /// Table line after table line. There is room for the board's largest table.
    cells: Vec<u32>,
}

impl Table {
    pub fn new(most_cells: usize) -> Result<Self, Error> {
        Ok(Self { shape: None, cells: zeroed(most_cells + PLACES)? })
    }

    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// Marks it as unfilled, as when the next group has other column sets.
    pub fn forget(&mut self) {
        self.shape = None;
    }

    /// Writes to every page of its memory, so that page faults do not fall into a timed sample.
    pub fn touch_every_page(&mut self) {
        self.forget();
        self.cells.fill(0);
    }

    pub fn fill(
        &mut self,
        tiling: &Tiling,
        shape: Shape,
        filler: &mut TableFiller<'_>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        self.forget();
        for way in filler.ways(&tiling.cells, shape) {
            for part in 0..filler.start(way, tiling, shape, &mut self.cells) {
                filler.join_part(tiling, part, &mut self.cells, &mut Effort::whole(stop))?;
            }
            if !filler.may_have_saturated() {
                break;
            }
        }
        self.make_copies(&tiling.cells);
        self.shape = Some(shape);
        Ok(())
    }

    /// Does the work of [`fill`](Self::fill) with one random part, or a sample of a long part, and
    /// leaves the table unfilled. It returns the seconds that the rest would have taken.
    pub fn rehearse_fill(
        &mut self,
        tiling: &Tiling,
        shape: Shape,
        filler: &mut TableFiller<'_>,
        random: &mut Random,
        stop: Stop<'_>,
    ) -> Result<f64, Error> {
        self.forget();
        let mut skipped_seconds = 0.0;
        for way in filler.ways(&tiling.cells, shape) {
            let parts = filler.start(way, tiling, shape, &mut self.cells);
            let expected_seconds = filler.expected_seconds(&tiling.cells, shape) / parts as f64;
            let mut effort = Effort::rehearsal(expected_seconds, random.fork(), stop);
            let started = Instant::now();
            filler.join_part(tiling, random.below(parts), &mut self.cells, &mut effort)?;
            let spent = started.elapsed().as_secs_f64();
            skipped_seconds += (spent + effort.skipped_seconds()) * parts as f64 - spent;
            if !filler.may_have_saturated() {
                break;
            }
        }
        self.make_copies(&tiling.cells);
        Ok(skipped_seconds)
    }

    fn make_copies(&mut self, cells: &Cells) {
        let width = cells.width();
        // A table line can be its own source, so it is read and written through `Cell`s.
        let table = Cell::from_mut(&mut self.cells[..]).as_slice_of_cells();
        let line = |place: u16| &table[usize::from(place) * width..][..PLACES];
        for rectangle in &cells.copies {
            for odd in &rectangle.odd {
                let to_line = line(odd.to);
                let from_line = line(odd.from);
                for even in &rectangle.even {
                    to_line[usize::from(even.to)].set(from_line[usize::from(even.from)].get());
                }
            }
        }
    }
}
