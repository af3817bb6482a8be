//! The table of one colour: for one shape and each column set, the number of peaceful placements.

use std::ops::Range;

use super::columns::Columns;
use super::joiner::Joiner;
use super::kernel::{self, Counters};
use super::layout::{Layout, Strip};
use super::shape::Shape;
use super::summer::Tiles;
use crate::Error;
use crate::backend::Detected;
use crate::count::run::Stop;
use crate::error::zeroed;

/// The weights in a line add up to less than 2^16, so its weighted products with another line add up
/// to less than 2^64.
pub(super) const COUNT_LIMIT: u32 = 1 << 24;
pub(super) const TOO_LARGE: Error = Error::CheckFailed("a cell's count is too large for its table");

/// It has a line for each odd half of the columns, and in that a cell for each even half.
pub(super) struct Table {
    /// What the cells hold, once they are all filled.
    pub shape: Option<Shape>,
    pub cells: Vec<u32>,
    is_touched: bool,
}

impl Table {
    pub fn new(most_cells: usize) -> Result<Self, Error> {
        Ok(Self { shape: None, cells: zeroed(most_cells + kernel::BLOCK)?, is_touched: false })
    }

    /// Has the system back its memory now, and not at the first write.
    pub fn touch(&mut self) {
        if !std::mem::replace(&mut self.is_touched, true) {
            self.cells.fill(0);
        }
    }

    pub fn fill(
        &mut self,
        layout: &Layout,
        shape: Shape,
        joiner: &mut Joiner<'_>,
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        self.shape = None;
        if !joiner.try_dense(&layout.cells, shape, &mut self.cells) {
            self.join_tiles(layout, shape, joiner, tiles, stop)?;
        }
        self.copy_the_rest(layout);
        self.shape = Some(shape);
        Ok(())
    }

    fn join_tiles(
        &mut self,
        layout: &Layout,
        shape: Shape,
        joiner: &mut Joiner<'_>,
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        joiner.set_shape(layout, shape);
        tiles(layout.tiles(), &mut |number| {
            let tile = layout.tile(number);
            let joined = joiner.join(tile, stop);
            let stored =
                joined.and_then(|()| store(joiner.counters(), layout, tile, &mut self.cells));
            joiner.counters().clear(layout.stride * tile[1].places.len());
            stored
        })
    }

    fn copy_the_rest(&mut self, layout: &Layout) {
        let width = layout.cells.len[0];
        let cells = std::cell::Cell::from_mut(&mut self.cells[..]).as_slice_of_cells();
        let line = |place: u16| &cells[usize::from(place) * width..][..width];
        for [evens, odds] in layout.cells.copies.iter().map(|copy| &copy.0) {
            for (to_line, from_line) in odds.iter().map(|&(to, from)| (line(to), line(from))) {
                for &(to, from) in evens {
                    to_line[usize::from(to)].set(from_line[usize::from(from)].get());
                }
            }
        }
    }

    /// The weighted sum of the products with the other colour's table.
    pub fn dot(&self, other: &Self, columns: &Columns, backend: Detected) -> u128 {
        let [width, lines] = columns.len();
        let part = |lines: Range<usize>, weights| {
            let cells = lines.start * width..lines.end * width;
            kernel::dot(backend, &self.cells[cells.clone()], &other.cells[cells], weights)
        };
        part(0..columns.lower_lines, &columns.weights[0])
            + part(columns.lower_lines..lines, &columns.weights[1])
    }
}

/// Moves a tile's counts to their places in the table.
pub(super) fn store(
    counters: &Counters,
    layout: &Layout,
    [even, odd]: [&Strip; 2],
    cells: &mut [u32],
) -> Result<(), Error> {
    let (bytes, carries) = counters.counts(layout.stride * odd.places.len());
    if carries.and_then(|all| all.iter().max()).is_some_and(|&most| most >= COUNT_LIMIT >> 8) {
        return Err(TOO_LARGE);
    }
    for (i, &place) in odd.places.iter().enumerate() {
        let line = &mut cells[usize::from(place) * layout.cells.len[0]..][..layout.cells.len[0]];
        let places = even.places.iter().map(|&place| usize::from(place));
        let bytes = &bytes[i * layout.stride..];
        if places.len() == line.len() {
            line.iter_mut().zip(bytes).for_each(|(cell, &byte)| *cell = byte.into());
        } else {
            places.clone().zip(bytes).for_each(|(place, &byte)| line[place] = byte.into());
        }
        for (place, &carries) in
            places.zip(carries.map_or(&[][..], |all| &all[i * layout.stride..]))
        {
            line[place] += carries << 8;
        }
    }
    Ok(())
}
