//! The placements on one set of rows, and how they are made from those with one row fewer.

use std::ops::Range;

use super::packed::{self, Attackers, COLUMN_BITS, PackedPlacement, READ_AHEAD, Rows};
use crate::common::backend::Detected;
use crate::common::bits;
use crate::count::pairs::Parity;
use crate::count::plan::LineSet;
use crate::simd::{self, Job, Simd};

/// The placements on one set of rows, sorted by their half.
#[derive(Clone)]
pub struct Page {
    pub rows: Rows,
    /// By the index of a half, where its placements start. They end where the next half's start.
    starts: Vec<u32>,
    /// [`READ_AHEAD`] more follow the last, with no meaning.
    placements: Vec<PackedPlacement>,
}

/// A page, and the rows that its queens have in the set that was asked for.
#[derive(Clone, Copy)]
pub struct PlacedPage<'a> {
    pub page: &'a Page,
    pub rows: Rows,
}

impl Page {
    /// The page of the one placement on the empty half. `lines` is the number of the side's columns.
    pub fn without_queens(lines: usize) -> Self {
        let mut starts = vec![1; (1 << lines) + 1];
        starts[0] = 0;
        Self { rows: Rows::default(), starts, placements: vec![0; 1 + READ_AHEAD] }
    }

    /// The page, with its queens in the rows that it was made for.
    pub fn placed(&self) -> PlacedPage<'_> {
        PlacedPage { page: self, rows: self.rows }
    }

    /// The placements on a half.
    #[inline]
    pub fn on(&self, half: LineSet) -> &[PackedPlacement] {
        &self.placements[self.range_of(half)]
    }

    /// The placements of all halves, and [`READ_AHEAD`] more.
    pub fn all(&self) -> &[PackedPlacement] {
        &self.placements
    }

    /// Where those of one half are among [`all`](Self::all).
    #[inline(always)]
    pub fn range_of(&self, half: LineSet) -> Range<usize> {
        self.starts[half.index()] as usize..self.starts[half.index() + 1] as usize
    }
}

impl PlacedPage<'_> {
    /// The page that has one more queen, in `row` and one of `columns`. It has placements only on
    /// `halves`, which must be in ascending order.
    pub fn with_row(
        self,
        row: usize,
        columns: LineSet,
        halves: &mut dyn Iterator<Item = LineSet>,
        backend: Detected,
    ) -> Page {
        simd::run(backend, AddRow { old: self, row, columns, halves })
    }
}

struct AddRow<'a> {
    old: PlacedPage<'a>,
    row: usize,
    columns: LineSet,
    halves: &'a mut dyn Iterator<Item = LineSet>,
}

impl Job for AddRow<'_> {
    type Output = Page;

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> Page {
        let Self { old: PlacedPage { page: old, rows }, row, columns, halves } = self;
        // Only the distances between columns matter, so we can take them for the even ones.
        let attackers: [_; LineSet::MAX_LINES] =
            std::array::from_fn(|column| Attackers::new(&rows, Parity::Even, row, 2 * column));
        let mut starts = Vec::with_capacity(old.starts.len());
        let mut placements = Vec::new();
        let mut len = 0;
        for half in halves {
            starts.resize(half.index() + 1, len as u32);
            // The new queen takes one column of the half, and the old ones have the rest.
            for column in bits::members((half.0 & columns.0).into()) {
                let range = old.range_of(LineSet(half.0 ^ 1 << column));
                let from = &old.placements[range.start..];
                let attackers = attackers[column];
                let queen = simd.splat((column as u32) << (COLUMN_BITS * rows.len()));
                packed::make_room(&mut placements, len + range.len());
                len += packed::copy_chosen(
                    simd,
                    from,
                    range.len(),
                    &mut placements[len..],
                    #[inline(always)]
                    |old| (attackers.lanes_without(simd, old), simd.or(old, queen)),
                );
            }
        }
        starts.resize(old.starts.len(), len as u32);
        placements.resize(len + READ_AHEAD, 0);
        placements.shrink_to_fit();
        Page { rows: rows.iter().chain([row]).collect(), starts, placements }
    }
}
