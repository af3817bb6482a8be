//! The peaceful placements of half a colour, made once and shared by all threads.
//!
//! One half's rows recur in thousands of tables. Where all their lists fit in memory, reading one
//! is several times faster than searching for it again (`stream`).

use std::sync::OnceLock;

use super::cost;
use super::kernel;
use super::line_set::{LineSet, halves};
use crate::bits;

/// The column of each queen.
pub(super) type Placement = [u8; 4];
pub(super) const COLUMN_BITS: usize = 4;
pub(super) const MAX_QUEENS: usize = u32::BITS as usize / COLUMN_BITS;

pub(super) struct Catalogue {
    lines: usize,
    /// The lists of fewer queens than this are kept.
    kept: usize,
    /// By rows, moved up to start at row 0. Of two mirror images only the lesser has a page.
    pages: Vec<OnceLock<Page>>,
}

/// The placements on one set of rows, in the order of their column sets.
pub(super) struct Page {
    queens: usize,
    rows: [u8; MAX_QUEENS],
    starts: Vec<u32>,
    placements: Vec<Placement>,
}

/// A page, and where its rows are on the board.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub page: &'a Page,
    rows: [u8; MAX_QUEENS],
}

impl Catalogue {
    /// It keeps the lists of more and more queens, while those have at most about `most` placements in all.
    pub fn new(n: usize, most: usize) -> Self {
        let [lines, _] = halves(n);
        let kept = (0..=MAX_QUEENS)
            .take_while(|&queens| all_placements(lines, queens) < most as f64)
            .count();
        Self { lines, kept, pages: (0..1 << lines).map(|_| OnceLock::new()).collect() }
    }

    /// About how much memory it takes when full.
    pub fn bytes(&self) -> u64 {
        let starts = |queens| row_sets(self.lines, queens) * f64::from(1 << self.lines);
        let words = |queens| all_placements(self.lines, queens) + starts(queens);
        (0..self.kept).map(words).sum::<f64>() as u64 * size_of::<u32>() as u64
    }

    /// `rows` are rows of the board, all of one parity.
    pub fn find(&self, rows: u32) -> Option<Found<'_>> {
        ((rows.count_ones() as usize) < self.kept).then(|| self.find_or_make(rows))
    }

    fn find_or_make(&self, rows: u32) -> Found<'_> {
        let Some(last) = rows.checked_ilog2().map(|last| last as usize) else {
            let page = self.pages[0].get_or_init(|| Page::without_queens(self.lines));
            return Found { page, rows: [0; _] };
        };
        let first = rows.trailing_zeros() as usize;
        let (plain, mirrored) = (rows >> first, rows.reverse_bits() >> (31 - last));
        let own_rows = plain.min(mirrored);
        let number: usize = bits::members(own_rows.into()).map(|row| 1 << (row / 2)).sum();
        let page = self.pages[number].get_or_init(|| {
            self.find_or_make(own_rows ^ 1 << (last - first)).with_row(last - first, self.lines)
        });
        let on_board =
            |row: u8| if own_rows == plain { first as u8 + row } else { last as u8 - row };
        Found { page, rows: page.rows.map(on_board) }
    }
}

fn row_sets(lines: usize, queens: usize) -> f64 {
    // A few sets are their own mirror images.
    0.55 * cost::subsets(lines.saturating_sub(1), queens.saturating_sub(1))
}

fn all_placements(lines: usize, queens: usize) -> f64 {
    row_sets(lines, queens) * cost::subsets(lines, queens) * cost::typical_list(lines, queens)
}

impl Found<'_> {
    /// The row of each queen, in the order of a placement's columns.
    pub fn rows(&self) -> &[u8] {
        &self.rows[..self.page.queens]
    }

    /// The page that has a queen in a later row too.
    fn with_row(self, row: usize, lines: usize) -> Page {
        let (queens, mut rows) = (self.page.queens, self.rows);
        rows[queens] = row as u8;
        let squares: Vec<_> =
            (0..lines).map(|column| Attackers::new(self.rows(), row, column, lines)).collect();
        let mut starts = vec![0; self.page.starts.len()];
        let mut placements = vec![[0; _]; self.page.placements.len() * (lines - queens)];
        let mut len = 0;
        for set in 0..1usize << lines {
            for column in
                bits::members(set as u64).filter(|_| set.count_ones() as usize == queens + 1)
            {
                let (attackers, queen) =
                    (squares[column], (column as u32) << (COLUMN_BITS * queens));
                for &placement in self.page.on(LineSet((set ^ 1 << column) as u16)) {
                    let placement = u32::from_le_bytes(placement);
                    placements[len] = (placement | queen).to_le_bytes();
                    len += usize::from(attackers.are_not_in(placement));
                }
            }
            starts[set + 1] = len as u32;
        }
        placements.truncate(len + kernel::CHUNK);
        placements.shrink_to_fit();
        Page { queens: queens + 1, rows, starts, placements }
    }
}

impl Page {
    fn without_queens(lines: usize) -> Self {
        let mut starts = vec![1; (1 << lines) + 1];
        starts[0] = 0;
        Self { queens: 0, rows: [0; _], starts, placements: vec![[0; _]; 1 + kernel::CHUNK] }
    }

    pub fn on(&self, set: LineSet) -> &[Placement] {
        let (placements, len) = self.starting_at(set);
        &placements[..len]
    }

    /// How many placements a column set has, and a list of those and at least a chunk more.
    pub fn starting_at(&self, set: LineSet) -> (&[Placement], usize) {
        let [start, end] = [0, 1].map(|next| self.starts[set.index() + next] as usize);
        (&self.placements[start..], end - start)
    }
}

/// The columns from which earlier queens attack a square: a placement for each diagonal, side by side.
#[derive(Clone, Copy)]
struct Attackers {
    columns: u64,
    /// The top bit of each column that is on the board.
    on_board: u64,
}

impl Attackers {
    fn new(rows: &[u8], row: usize, column: usize, lines: usize) -> Self {
        let (mut columns, mut on_board) = (0, 0);
        for (queen, distance) in
            rows.iter().map(|&above| (row - usize::from(above)) / 2).enumerate()
        {
            for (side, from) in [(0, column.wrapping_sub(distance)), (32, column + distance)] {
                if from < lines {
                    columns |= (from as u64) << (side + COLUMN_BITS * queen);
                    on_board |= 8 << (side + COLUMN_BITS * queen);
                }
            }
        }
        Self { columns, on_board }
    }

    fn are_not_in(self, placement: u32) -> bool {
        const SEVENS: u64 = 0x7777_7777_7777_7777;
        let differences = (u64::from(placement) << 32 | u64::from(placement)) ^ self.columns;
        // Adding 7 carries into the top bit of four unless the other three are 0.
        !(((differences & SEVENS) + SEVENS) | differences) & self.on_board == 0
    }
}
