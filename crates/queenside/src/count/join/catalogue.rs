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
    /// By rows, moved up to start at row 0.
    pages: Vec<OnceLock<Page>>,
}

/// The placements on one set of rows, in the order of their column sets.
pub(super) struct Page {
    starts: Vec<u32>,
    placements: Vec<Placement>,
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
    pub fn page(&self, rows: u32) -> Option<&Page> {
        if rows.count_ones() as usize >= self.kept {
            return None;
        }
        let rows = rows.unbounded_shr(rows.trailing_zeros());
        Some(self.page_of_class(bits::members(rows.into()).map(|row| 1 << (row / 2)).sum()))
    }

    fn page_of_class(&self, rows: u32) -> &Page {
        self.pages[rows as usize].get_or_init(|| match rows.checked_ilog2() {
            None => Page::without_queens(self.lines),
            Some(last) => {
                let above = rows ^ 1 << last;
                self.page_of_class(above).with_row(above, last as usize, self.lines)
            }
        })
    }
}

fn row_sets(lines: usize, queens: usize) -> f64 {
    cost::subsets(lines.saturating_sub(1), queens.saturating_sub(1))
}

fn all_placements(lines: usize, queens: usize) -> f64 {
    row_sets(lines, queens) * cost::subsets(lines, queens) * cost::typical_list(lines, queens)
}

impl Page {
    fn without_queens(lines: usize) -> Self {
        let mut starts = vec![1; (1 << lines) + 1];
        starts[0] = 0;
        Self { starts, placements: vec![[0; _]; 1 + kernel::CHUNK] }
    }

    /// This page is of `rows`. The new one has a queen in a later row too.
    fn with_row(&self, rows: u32, row: usize, lines: usize) -> Self {
        let queens = rows.count_ones() as usize;
        let squares: Vec<_> =
            (0..lines).map(|column| Attackers::new(rows, row, column, lines)).collect();
        let mut starts = vec![0; self.starts.len()];
        let mut placements = vec![[0; _]; self.placements.len() * (lines - queens)];
        let mut len = 0;
        for set in 0..1usize << lines {
            for column in
                bits::members(set as u64).filter(|_| set.count_ones() as usize == queens + 1)
            {
                let (attackers, queen) =
                    (squares[column], (column as u32) << (COLUMN_BITS * queens));
                for &placement in self.on(LineSet((set ^ 1 << column) as u16)) {
                    let placement = u32::from_le_bytes(placement);
                    placements[len] = (placement | queen).to_le_bytes();
                    len += usize::from(attackers.are_not_in(placement));
                }
            }
            starts[set + 1] = len as u32;
        }
        placements.truncate(len + kernel::CHUNK);
        placements.shrink_to_fit();
        Self { starts, placements }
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
    fn new(rows: u32, row: usize, column: usize, lines: usize) -> Self {
        let (mut columns, mut on_board) = (0, 0);
        for (queen, distance) in bits::members(rows.into()).map(|above| row - above).enumerate() {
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
