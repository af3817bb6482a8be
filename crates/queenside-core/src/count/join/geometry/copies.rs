//! The rules by which one cell of a table equals another.
//!
//! Moving all queens two columns to the left, or mirroring them in a column, keeps their rows, the
//! parity of their columns, and whether they attack each other. So a cell equals the cell that
//! such a move leads to, as long as the queens stay on the board. Only one of the two need be joined.
//!
//! The join works on lists of halves, and cannot skip single cells. So each rule covers a
//! *rectangle*: every pair of some even halves and some odd ones.
//!
//! | n | Column c becomes | Even halves | Odd halves |
//! |---|---|---|---|
//! | Even | n - c | Without column 0, and greater than their image | All |
//! | Even | n - 2 - c | With column 0; and without n - 2, or greater than their image | Without n - 1 |
//! | Odd | n - 3 - c | With 0 and n - 3, without n - 1, and greater than their image | Without n - 2 |
//! | Odd | c - 2 | Without column 0 | Without 1 |
//!
//! Each rule leaves out the columns that its move would take off the board. Of the two rules for one
//! n, one wants column 0 and the other does not, so no cell has both.
//!
//! # What must hold
//!
//! - A rule's move keeps every cell that it covers on the board.
//! - No cell is covered by two rules.
//! - If the rules are applied in order, each to its halves in ascending order, then every cell is
//!   copied from one that was joined, or has been copied already.

use crate::count::pairs::Parity;
use crate::count::plan::{LineSet, line_counts};

/// The most rules that cover only some of the odd halves. Each of those needs a veto.
pub const MAX_VETOES: usize = 2;

#[derive(Clone, Copy)]
enum ColumnMove {
    /// Column c becomes `sum - c`. The sum is even, so that parities are kept.
    Mirror { sum: usize },
    /// Column c becomes c - 2.
    Left,
}

impl ColumnMove {
    fn apply(self, half: LineSet, parity: Parity) -> LineSet {
        match (self, parity) {
            (Self::Mirror { sum }, Parity::Even) => half.reversed(sum / 2 + 1),
            (Self::Mirror { sum }, Parity::Odd) => half.reversed(sum / 2),
            (Self::Left, _) => LineSet(half.0 >> 1),
        }
    }

    /// Of two even halves that a mirror swaps, the lesser is joined and the greater copied.
    fn lessens(self, even_half: LineSet) -> bool {
        self.apply(even_half, Parity::Even) < even_half
    }
}

/// Each cell of a rectangle equals the cell that a move leads to.
pub struct CopyRule {
    by: ColumnMove,
    covers_even: Box<dyn Fn(LineSet) -> bool>,
    /// The rule covers the odd halves that lack this member, or else all of them.
    odd_halves_without: Option<usize>,
}

impl CopyRule {
    /// The rules for a board, in the order in which they must be applied.
    pub fn all(n: usize) -> Vec<Self> {
        let lines = line_counts(n);
        let Some(last_odd) = lines.odd.checked_sub(1) else { return Vec::new() };
        let last_even = lines.even - 1;
        // The mirror of the narrower board that ends before the last odd column.
        let narrow = ColumnMove::Mirror { sum: 2 * last_odd };
        if n.is_multiple_of(2) {
            // The mirror of the board without column 0.
            let right = ColumnMove::Mirror { sum: n };
            vec![
                Self {
                    by: right,
                    covers_even: Box::new(move |half| !half.has(0) && right.lessens(half)),
                    odd_halves_without: None,
                },
                // The image of a half without the last even column lacks column 0, so the first
                // rule has dealt with it.
                Self {
                    by: narrow,
                    covers_even: Box::new(move |half| {
                        half.has(0) && (!half.has(last_even) || narrow.lessens(half))
                    }),
                    odd_halves_without: Some(last_odd),
                },
            ]
        } else {
            // The mirror of the whole board is no rule here: `columns` leaves its images out.
            vec![
                Self {
                    by: narrow,
                    covers_even: Box::new(move |half| {
                        let spans_it = half.has(0) && half.has(last_even - 1);
                        spans_it && !half.has(last_even) && narrow.lessens(half)
                    }),
                    odd_halves_without: Some(last_odd),
                },
                Self {
                    by: ColumnMove::Left,
                    covers_even: Box::new(|half| !half.has(0) && half.len() > 0),
                    odd_halves_without: Some(0),
                },
            ]
        }
    }

    /// Whether it leaves some odd halves out. If not, its even halves are not joined at all.
    pub fn needs_veto(&self) -> bool {
        self.odd_halves_without.is_some()
    }

    pub fn covers(&self, half: LineSet, parity: Parity) -> bool {
        match parity {
            Parity::Even => (self.covers_even)(half),
            Parity::Odd => self.odd_halves_without.is_none_or(|member| !half.has(member)),
        }
    }

    /// The half that a covered half is copied from.
    pub fn source(&self, half: LineSet, parity: Parity) -> LineSet {
        self.by.apply(half, parity)
    }
}
