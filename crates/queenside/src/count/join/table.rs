//! The table of one colour: for one shape and each column set, the number of peaceful placements.

use super::diagonals::Diagonals;
use super::filter::Filter;
use super::kernel::{self, Counters, Pool};
use super::layout::{Layout, Strip};
use super::limits::Limits;
use super::placements::{self, Placements};
use super::shape::Shape;
use crate::Error;
use crate::backend::Detected;
use crate::count::run::Stop;
use crate::simd::MAX_LANES;

/// A line has fewer than 2^14 cells, so its products with another line add up to less than 2^62.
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

/// What a thread needs to fill tables.
pub(super) struct Joiner {
    limits: Limits,
    sides: [Placements; 2],
    filter: Filter,
}

impl Joiner {
    pub fn new(backend: Detected, limits: Limits) -> Result<Self, Error> {
        let sides = [Placements::new(backend, 0)?, Placements::new(backend, 1)?];
        let pool = Pool::new(Self::pool_len(limits))?;
        Ok(Self { limits, sides, filter: Filter::new(backend, limits, pool)? })
    }

    pub fn pool_len(limits: Limits) -> usize {
        2 * (limits.list + placements::STEP + MAX_LANES) + limits.scratch
    }

    fn join(&mut self, [even, odd]: [&Strip; 2], bits: usize, stop: Stop<'_>) -> Result<(), Error> {
        let ([evens, odds], filter, enough) = (&mut self.sides, &mut self.filter, self.limits.list);
        evens.rewind();
        while let Some(a) = evens.next_list(even, &mut filter.pool, 0, enough) {
            odds.rewind();
            while let Some(b) = odds.next_list(odd, &mut filter.pool, a.end(), enough) {
                filter.join([a, b], bits, b.end(), stop)?;
            }
        }
        Ok(())
    }
}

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
        joiner: &mut Joiner,
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        self.shape = None;
        let (layout, cells) = (&self.layout, &mut self.cells);
        let diagonals = Diagonals::new(layout.n, shape, &layout.vetoes);
        joiner.sides.iter_mut().for_each(|side| side.set_rows(layout, &diagonals));
        tiles(layout.tiles(), &mut |number| {
            let tile = layout.tile(number);
            let joined = joiner.join(tile, diagonals.contested, stop);
            let counters = &mut joiner.filter.counters;
            let stored = joined.and_then(|()| store(counters, layout, tile, cells));
            counters.clear(layout.stride * tile[1].places.len());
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

    /// The sum of the products with another table, over the first `len` halves of each parity.
    pub fn dot(&self, other: &Self, len: [usize; 2], backend: Detected) -> u128 {
        let line = |odd| kernel::dot(backend, &self.line(odd)[..len[0]], other.line(odd));
        (0..len[1]).map(|odd| u128::from(line(odd))).sum()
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
        for (place, &byte) in places.clone().zip(&bytes[i * layout.stride..]) {
            line[place] = byte.into();
        }
        for (place, &carries) in
            places.zip(carries.map_or(&[][..], |all| &all[i * layout.stride..]))
        {
            line[place] += carries << 8;
        }
    }
    Ok(())
}
