//! The placements of each set of rows, made once and shared by all threads.
//!
//! One side's rows recur in thousands of tables, and reading their placements is several times
//! faster than searching for them again. So the catalogue keeps a *page* for each set of rows, with
//! its placements on every half. Pages are made when they are first asked for, each from the page
//! with one row fewer.
//!
//! Moving the rows up or down, or turning them upside down, leaves each queen in her column. So all
//! such sets share one page, and a [`PlacedPage`] says which row each queen has this time.

use std::sync::OnceLock;

use super::packed::{COLUMN_BITS, MAX_QUEENS, PackedPlacement, READ_AHEAD};
use crate::bits;
use crate::count::join::sizes;
use crate::count::plan::{LineSet, line_counts};

pub struct Catalogue {
    /// The columns of the wider side. The narrower side of an odd board reads the same pages, and
    /// never asks for a half with the last column.
    lines: usize,
    /// Rows have a page if there are fewer of them than this.
    queens_below: usize,
    /// By the set of rows, with bit i for row 2i. A page's rows start at row 0, and of a set and
    /// its reverse only the lesser has one.
    pages: Vec<OnceLock<Page>>,
}

/// The placements on one set of rows, sorted by their half.
pub struct Page {
    queens: usize,
    /// The row of each queen.
    rows: [u8; MAX_QUEENS],
    /// By the index of a half, where its placements start. They end where the next half's start.
    starts: Vec<u32>,
    /// [`READ_AHEAD`] more follow the last, with no meaning.
    placements: Vec<PackedPlacement>,
}

/// A page, and the rows that its queens have in the set that was asked for.
#[derive(Clone, Copy)]
pub struct PlacedPage<'a> {
    pub page: &'a Page,
    rows: [u8; MAX_QUEENS],
}

impl Catalogue {
    /// It keeps the pages of 0, 1, 2 and more queens, and stops at the first number whose pages
    /// would have about `most` placements or more.
    pub fn new(n: usize, most: usize) -> Self {
        let lines = line_counts(n).even;
        let fits = |&queens: &usize| typical_placements(lines, queens) < most as f64;
        let queens_below = (0..=MAX_QUEENS).take_while(fits).count();
        Self { lines, queens_below, pages: (0..1 << lines).map(|_| OnceLock::new()).collect() }
    }

    /// About how much memory it takes when full.
    pub fn bytes(&self) -> u64 {
        let starts = |queens| typical_pages(self.lines, queens) * f64::from(1 << self.lines);
        let words = |queens| typical_placements(self.lines, queens) + starts(queens);
        (0..self.queens_below).map(words).sum::<f64>() as u64 * size_of::<u32>() as u64
    }

    /// The page for these rows, unless they are too many. `rows` has bit r for row r, and all of
    /// them have one parity.
    pub fn find(&self, rows: u32) -> Option<PlacedPage<'_>> {
        ((rows.count_ones() as usize) < self.queens_below).then(|| self.find_or_make(rows))
    }

    fn find_or_make(&self, rows: u32) -> PlacedPage<'_> {
        if rows == 0 {
            let page = self.pages[0].get_or_init(|| Page::without_queens(self.lines));
            return PlacedPage { page, rows: [0; _] };
        }
        let first = rows.trailing_zeros() as u8;
        let last = rows.ilog2() as u8;
        let upright = rows >> first;
        let upside_down = rows.reverse_bits() >> (31 - last);
        let page_rows = upright.min(upside_down);

        let number: usize = bits::members(page_rows.into()).map(|row| 1 << (row / 2)).sum();
        let page = self.pages[number].get_or_init(|| {
            let bottom_row = usize::from(last - first);
            self.find_or_make(page_rows ^ 1 << bottom_row).with_row(bottom_row, self.lines)
        });
        let as_asked = |row: u8| if page_rows == upright { first + row } else { last - row };
        PlacedPage { page, rows: page.rows.map(as_asked) }
    }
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

impl PlacedPage<'_> {
    /// The row of each queen, in the order of a placement's columns.
    pub fn rows(&self) -> &[u8] {
        &self.rows[..self.page.queens]
    }

    /// The page that has one more queen, in a row below all of these.
    fn with_row(self, row: usize, lines: usize) -> Page {
        let old = self.page;
        let queens = old.queens + 1;
        let mut rows = self.rows;
        rows[old.queens] = row as u8;
        let attackers: Vec<_> =
            (0..lines).map(|column| Attackers::new(self.rows(), row, column, lines)).collect();

        let mut starts = vec![0; old.starts.len()];
        let mut placements = vec![[0; _]; old.placements.len() * (lines - old.queens)];
        let mut len = 0;
        for half in 0..1usize << lines {
            if half.count_ones() as usize == queens {
                // The new queen takes one column of the half, and the old ones have the rest.
                for column in bits::members(half as u64) {
                    let attackers = attackers[column];
                    let new_queen = (column as u32) << (COLUMN_BITS * old.queens);
                    for &placement in old.on(LineSet((half ^ 1 << column) as u16)) {
                        // To avoid a branch, each is written, and overwritten if it is attacked.
                        let placement = u32::from_le_bytes(placement);
                        placements[len] = (placement | new_queen).to_le_bytes();
                        len += usize::from(attackers.are_not_in(placement));
                    }
                }
            }
            starts[half + 1] = len as u32;
        }
        placements.truncate(len + READ_AHEAD);
        placements.shrink_to_fit();
        Page { queens, rows, starts, placements }
    }
}

impl Page {
    /// It has one placement, on the empty half.
    fn without_queens(lines: usize) -> Self {
        let mut starts = vec![1; (1 << lines) + 1];
        starts[0] = 0;
        Self { queens: 0, rows: [0; _], starts, placements: vec![[0; _]; 1 + READ_AHEAD] }
    }

    /// The placements on a half.
    pub fn on(&self, half: LineSet) -> &[PackedPlacement] {
        let (placements, len) = self.with_read_ahead(half);
        &placements[..len]
    }

    /// The placements on a half with at least [`READ_AHEAD`] more after them, and how many are its own.
    pub fn with_read_ahead(&self, half: LineSet) -> (&[PackedPlacement], usize) {
        let start = self.starts[half.index()] as usize;
        let end = self.starts[half.index() + 1] as usize;
        (&self.placements[start..], end - start)
    }
}

/// Tests all queens of a packed placement at once for a diagonal attack on one square.
///
/// Each queen could attack it from one column to its left and one to its right. Those columns are
/// kept like two packed placements, side by side in a word, and compared four bits at a time.
#[derive(Clone, Copy)]
struct Attackers {
    columns: u64,
    /// The top bit of each four whose column is on the board.
    on_board: u64,
}

impl Attackers {
    /// For the square in `row` and `column`, from queens in `rows_above`.
    fn new(rows_above: &[u8], row: usize, column: usize, lines: usize) -> Self {
        let mut attackers = Self { columns: 0, on_board: 0 };
        for (queen, &above) in rows_above.iter().enumerate() {
            // Columns count only those of the side, so rows must count only the side's too.
            let distance = (row - usize::from(above)) / 2;
            let from_left = column.wrapping_sub(distance);
            for (first_bit, from) in [(0, from_left), (32, column + distance)] {
                if from < lines {
                    let shift = first_bit + COLUMN_BITS * queen;
                    attackers.columns |= (from as u64) << shift;
                    attackers.on_board |= 0b1000 << shift;
                }
            }
        }
        attackers
    }

    fn are_not_in(self, placement: u32) -> bool {
        const LOW_THREE: u64 = 0x7777_7777_7777_7777;
        let differences = (u64::from(placement) << 32 | u64::from(placement)) ^ self.columns;
        // Adding 7 to the low three bits of four carries into the top one, unless they are all 0.
        // So that top bit ends up set wherever the two columns differ.
        let differs = ((differences & LOW_THREE) + LOW_THREE) | differences;
        !differs & self.on_board == 0
    }
}
