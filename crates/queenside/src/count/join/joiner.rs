//! What a thread needs to join a tile: the placements of both sides, and the filter.

use super::catalogue::{Catalogue, Page};
use super::cells::Cells;
use super::dense;
use super::diagonals::Diagonals;
use super::filter::Filter;
use super::kernel::{Counters, Dense, Pool, Span};
use super::layout::{Layout, Strip};
use super::limits::Limits;
use super::reader::Reader;
use super::shape::Shape;
use super::stream::{self, Stream};
use crate::Error;
use crate::backend::Detected;
use crate::count::run::Stop;
use crate::simd::MAX_LANES;

pub(super) struct Joiner<'a> {
    catalogue: &'a Catalogue,
    sides: [Side<'a>; 2],
    filter: Filter,
    dense: Dense,
    limits: Limits,
    contested: usize,
}

/// The placements in the even columns, or in the odd ones.
struct Side<'a> {
    /// Without a page they are streamed.
    page: Option<&'a Page>,
    reader: Reader,
    stream: Stream,
    list_len: usize,
}

impl<'a> Joiner<'a> {
    pub fn new(catalogue: &'a Catalogue, backend: Detected, limits: Limits) -> Result<Self, Error> {
        let side = |parity| {
            let (reader, stream) = (Reader::new(parity), Stream::new(backend, parity)?);
            Ok::<_, Error>(Side { page: None, reader, stream, list_len: limits.list })
        };
        let filter = Filter::new(backend, limits, Pool::new(Self::pool_len(limits))?)?;
        Ok(Self {
            catalogue,
            sides: [side(0)?, side(1)?],
            filter,
            dense: Dense::new(backend)?,
            limits,
            contested: 0,
        })
    }

    /// About the most memory that one takes, for tables of at most so many cells.
    pub fn bytes(limits: Limits, cells: usize) -> usize {
        let placements = Self::pool_len(limits) + 2 * Stream::LEN;
        let counters = cells.min((2 * limits.strip).pow(2)) * (size_of::<u8>() + size_of::<u32>());
        placements * Pool::BYTES_PER_PLACEMENT + counters
    }

    fn pool_len(limits: Limits) -> usize {
        2 * (limits.list + stream::STEP + MAX_LANES) + limits.scratch
    }

    /// Fills all joined cells at once, if that is the faster way and no count passes its byte.
    pub fn try_dense(&mut self, cells: &Cells, shape: Shape, table: &mut [u32]) -> bool {
        let [probes, sliced] = cells.queens();
        if !Dense::QUEENS.contains(&probes) || probes + sliced > self.limits.dense_queens {
            return false;
        }
        let [Some(evens), Some(odds)] = shape.0.map(|rows| self.catalogue.find(rows)) else {
            return false;
        };
        dense::fill(&mut self.dense, cells, [evens, odds], table) < self.limits.dense_count
    }

    pub fn set_shape(&mut self, layout: &Layout, shape: Shape) {
        let diagonals =
            Diagonals::new(layout.cells.n, shape, &layout.cells.vetoes, self.limits.first_bit);
        for (side, rows) in self.sides.iter_mut().zip(shape.0) {
            let found = self.catalogue.find(rows);
            side.page = found.map(|found| found.page);
            match found {
                Some(found) => side.reader.set_rows(found.rows(), layout, &diagonals),
                None => side.stream.set_rows(rows, layout, &diagonals),
            }
        }
        self.contested = diagonals.contested;
    }

    /// Adds the tile's pairs to the counters.
    pub fn join(&mut self, [even, odd]: [&Strip; 2], stop: Stop<'_>) -> Result<(), Error> {
        let ([evens, odds], filter) = (&mut self.sides, &mut self.filter);
        evens.rewind();
        while let Some(a) = evens.next_list(even, &mut filter.pool, 0) {
            odds.rewind();
            while let Some(b) = odds.next_list(odd, &mut filter.pool, a.end()) {
                filter.join([a, b], self.contested, b.end(), stop)?;
            }
        }
        Ok(())
    }

    pub fn counters(&mut self) -> &mut Counters {
        &mut self.filter.counters
    }
}

impl Side<'_> {
    fn rewind(&mut self) {
        self.reader.rewind();
        self.stream.rewind();
    }

    fn next_list(&mut self, strip: &Strip, pool: &mut Pool, at: usize) -> Option<Span> {
        match self.page {
            Some(page) => self.reader.next_list(page, strip, pool, at, self.list_len),
            None => self.stream.next_list(strip, pool, at, self.list_len),
        }
    }
}
