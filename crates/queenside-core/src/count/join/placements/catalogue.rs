//! The placements of each set of rows, made once and shared by all threads.
//!
//! One side's rows recur in thousands of tables, and reading their placements is several times
//! faster than searching for them again. So the catalogue keeps a [`Page`] for each set of rows, with
//! its placements on every half. Pages are made when they are first asked for, each from the page
//! with one row fewer.
//!
//! On an empty board, moving the rows up or down, or turning them upside down, leaves each queen in
//! her column. So all such sets share one page, and a [`PlacedPage`] says which row each queen has
//! this time. On a board with blocked squares, each set has a page of its own for each side.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::packed::{MAX_QUEENS, Rows};
use super::page::{Page, PlacedPage};
use crate::common::backend::Detected;
use crate::common::bits;
use crate::count::join::geometry::Half;
use crate::count::join::sizes;
use crate::count::pairs::{ByParity, Parity};
use crate::count::plan::{LineSet, line_counts};

pub struct Catalogue {
    /// The columns of the wider side. The narrower side of an odd board reads the same pages, and
    /// never asks for a half with the last column.
    lines: usize,
    /// Rows have a page if there are fewer of them than this.
    queens_below: usize,
    /// For each row of a board with blocked squares, its free columns of each parity.
    free: Option<Vec<ByParity<LineSet>>>,
    /// By the set of rows, with bit i for rows 2i and 2i + 1. On an empty board a page's rows start at
    /// row 0, and of a set and its reverse only the lesser has one. On any other, the pages of the
    /// four classes follow one another.
    pages: Vec<OnceLock<Page>>,
}

impl Catalogue {
    /// The catalogue of an empty board. It keeps the pages of 0, 1, 2 and more queens, and stops at the first
    /// number whose pages would have about `most` placements or more.
    pub fn new(n: usize, most: usize) -> Self {
        let lines = line_counts(n).even;
        let fits = |&queens: &usize| typical_placements(lines, queens) < most as f64;
        let queens_below = (0..=MAX_QUEENS).take_while(fits).count();
        Self { lines, queens_below, free: None, pages: no_pages(1 << lines) }
    }

    /// The catalogue of a board on which each row has only these `free` columns. It keeps the pages with fewer
    /// queens than `queens_below`.
    pub fn with_blocks(free: Vec<ByParity<LineSet>>, queens_below: usize) -> Self {
        let lines = line_counts(free.len()).even;
        let queens_below = queens_below.min(MAX_QUEENS + 1);
        Self { lines, queens_below, free: Some(free), pages: no_pages(4 << lines) }
    }

    /// About how much memory that of an empty board takes when full.
    pub fn bytes(&self) -> u64 {
        let starts = |queens| typical_pages(self.lines, queens) * f64::from(1 << self.lines);
        let words = |queens| typical_placements(self.lines, queens) + starts(queens);
        (0..self.queens_below).map(words).sum::<f64>() as u64 * size_of::<u32>() as u64
    }

    /// The columns of this side that a queen in this row may take.
    pub fn free_columns(&self, row: usize, side: Parity) -> LineSet {
        self.free.as_ref().map_or(LineSet::ALL, |free| free[row][side])
    }

    /// The page for these rows, unless they are too many. `rows` has bit r for row r, and all of
    /// them have one parity.
    pub fn find(&self, rows: u32, side: Parity, backend: Detected) -> Option<PlacedPage<'_>> {
        if rows.count_ones() as usize >= self.queens_below {
            return None;
        }
        let kept = |rows: u32, class: usize| {
            let number: usize = bits::members(rows.into()).map(|row| 1 << (row / 2)).sum();
            let make = || self.make_whole(rows, side, backend);
            self.pages[class << self.lines | number].get_or_init(make)
        };
        if rows == 0 {
            return Some(kept(0, 0).placed());
        }
        let first = rows.trailing_zeros() as usize;
        if self.free.is_some() {
            return Some(kept(rows, side.line(first % 2)).placed());
        }
        let last = rows.ilog2() as usize;
        let upright = rows >> first;
        let upside_down = rows.reverse_bits() >> (31 - last);
        let page = kept(upright.min(upside_down), 0);
        let as_asked = |row| if upright <= upside_down { first + row } else { last - row };
        Some(PlacedPage { page, rows: page.rows.iter().map(as_asked).collect() })
    }

    /// The page for up to [`MAX_QUEENS`] rows, and the row of each queen on it. If it is not kept, it is
    /// made for just these `halves`, which must be in ascending order.
    pub fn find_or_make(
        &self,
        rows: u32,
        side: Parity,
        halves: &[Half],
        backend: Detected,
    ) -> (Cow<'_, Page>, Rows) {
        if let Some(found) = self.find(rows, side, backend) {
            return (Cow::Borrowed(found.page), found.rows);
        }
        let page = self.make(rows, side, &mut halves.iter().map(|half| half.set), backend);
        let rows = page.rows;
        (Cow::Owned(page), rows)
    }

    /// A page with placements only on `halves`, which must be in ascending order.
    fn make(
        &self,
        rows: u32,
        side: Parity,
        halves: &mut dyn Iterator<Item = LineSet>,
        backend: Detected,
    ) -> Page {
        let Some(last) = rows.checked_ilog2() else { return Page::without_queens(self.lines) };
        let others = rows ^ 1 << last;
        let made;
        let old = match self.find(others, side, backend) {
            Some(found) => found,
            None => {
                made = self.make_whole(others, side, backend);
                made.placed()
            }
        };
        old.with_row(last as usize, self.free_columns(last as usize, side), halves, backend)
    }

    fn make_whole(&self, rows: u32, side: Parity, backend: Detected) -> Page {
        self.make(rows, side, &mut LineSet::choose(self.lines, rows.count_ones() as usize), backend)
    }
}

fn no_pages(len: usize) -> Vec<OnceLock<Page>> {
    (0..len).map(|_| OnceLock::new()).collect()
}

/// About how many pages have so many queens.
fn typical_pages(lines: usize, queens: usize) -> f64 {
    // The first row is fixed. Just over half of the sets are kept, since a few are their own reverse.
    0.55 * sizes::subsets(lines.saturating_sub(1), queens.saturating_sub(1))
}

/// About how many placements those pages have in all.
fn typical_placements(lines: usize, queens: usize) -> f64 {
    let halves = sizes::subsets(lines, queens);
    typical_pages(lines, queens) * halves * sizes::placements_per_half(lines, queens)
}
