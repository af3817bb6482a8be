//! The table of one colour: for one shape and each column set, the number of peaceful placements.

use std::ops::Range;

use super::columns::Columns;
use super::joiner::Joiner;
use super::kernel::{self, Counters};
use super::layout::{Layout, Strip};
use super::shape::Shape;
use crate::Error;
use crate::backend::Detected;
use crate::count::run::Stop;

/// The weights in a line add up to less than 2^16, so its weighted products with another line add up
/// to less than 2^64.
pub(super) const COUNT_LIMIT: u32 = 1 << 24;

pub(super) struct Table {
    pub layout: Layout,
    /// What the cells hold, once they are all filled.
    pub shape: Option<Shape>,
    cells: Vec<u32>,
}

/// Says which of so many tiles to join, by calling the function with their numbers.
pub(super) type Tiles<'a> =
    dyn FnMut(usize, &mut dyn FnMut(usize) -> Result<(), Error>) -> Result<(), Error> + 'a;

impl Table {
    /// It reuses the memory of `cells`.
    pub fn new(layout: Layout, mut cells: Vec<u32>) -> Result<Self, Error> {
        let len = layout.len[0] * layout.len[1];
        cells.try_reserve_exact(len.saturating_sub(cells.len())).map_err(|_| Error::OutOfMemory)?;
        cells.resize(len, 0);
        Ok(Self { layout, shape: None, cells })
    }

    pub fn into_cells(self) -> Vec<u32> {
        self.cells
    }

    pub fn line(&self, odd_place: usize) -> &[u32] {
        &self.cells[odd_place * self.layout.len[0]..][..self.layout.len[0]]
    }

    pub fn fill(
        &mut self,
        shape: Shape,
        joiner: &mut Joiner<'_>,
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        self.shape = None;
        let (layout, cells) = (&self.layout, &mut self.cells);
        joiner.set_shape(layout, shape);
        tiles(layout.tiles(), &mut |number| {
            let tile = layout.tile(number);
            let joined = joiner.join(tile, stop);
            let stored = joined.and_then(|()| store(joiner.counters(), layout, tile, cells));
            joiner.counters().clear(layout.stride * tile[1].places.len());
            stored
        })?;
        self.copy_the_rest();
        self.shape = Some(shape);
        Ok(())
    }

    fn copy_the_rest(&mut self) {
        let width = self.layout.len[0];
        let cells = std::cell::Cell::from_mut(&mut self.cells[..]).as_slice_of_cells();
        let line = |place: u16| &cells[usize::from(place) * width..][..width];
        for [evens, odds] in self.layout.copies.iter().map(|copy| &copy.0) {
            for (to_line, from_line) in odds.iter().map(|&(to, from)| (line(to), line(from))) {
                for &(to, from) in evens {
                    to_line[usize::from(to)].set(from_line[usize::from(from)].get());
                }
            }
        }
    }

    /// The weighted sum of the products with the other colour's table.
    pub fn dot(&self, other: &Self, columns: &Columns, backend: Detected) -> u128 {
        let lower = columns.lower_lines * self.layout.len[0];
        let part = |cells: Range<usize>, weights| {
            kernel::dot(backend, &self.cells[cells.clone()], &other.cells[cells], weights)
        };
        part(0..lower, &columns.weights[0]) + part(lower..self.cells.len(), &columns.weights[1])
    }
}

/// Moves a tile's counts to their places in the table.
fn store(
    counters: &Counters,
    layout: &Layout,
    [even, odd]: [&Strip; 2],
    cells: &mut [u32],
) -> Result<(), Error> {
    let (bytes, carries) = counters.counts(layout.stride * odd.places.len());
    if carries.and_then(|all| all.iter().max()).is_some_and(|&most| most >= COUNT_LIMIT >> 8) {
        return Err(Error::CheckFailed("a cell's count is too large for its table"));
    }
    for (i, &place) in odd.places.iter().enumerate() {
        let line = &mut cells[usize::from(place) * layout.len[0]..][..layout.len[0]];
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
