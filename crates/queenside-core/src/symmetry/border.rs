//! Breaking symmetry at the border.
//!
//! Each side of the board holds one queen, at some distance from each of that side's two corners.
//! These eight distances are the top-row columns of the board's eight images. So every class has
//! an image whose top queen is at the least of them, the *margin*, and a search for such images
//! can skip the border squares that are nearer to a corner.
//!
//! ```text
//! . . Q . . . . .
//! x . . . . . . x      margin 2
//! = . . . . . . =
//! . . . . . . . .      x  is nearer to a corner: not allowed
//! . . . . . . . .      =  is as near: a tie
//! = . . . . . . =
//! x . . . . . . x
//! x x = . . = x x
//! ```

use crate::common::bits;

/// The border of a board whose top queen is in column `margin`.
#[derive(Clone, Copy)]
pub(crate) struct Border {
    n: usize,
    margin: usize,
}

impl Border {
    /// The columns that can be the margin: the left half, and the middle.
    pub(crate) fn margins(n: usize) -> std::ops::Range<usize> {
        0..n.div_ceil(2)
    }

    pub(crate) fn new(n: usize, margin: usize) -> Self {
        debug_assert!(Self::margins(n).contains(&margin));
        Self { n, margin }
    }

    /// The columns of `row` that are no nearer to a corner than the top queen.
    pub(crate) fn allowed(self, row: usize) -> u64 {
        if row == 0 {
            1 << self.margin
        } else if row == self.n - 1 {
            bits::below(self.n - self.margin) & !bits::below(self.margin)
        } else if self.distance_to_end(row) < self.margin {
            bits::below(self.n) & !self.sides()
        } else {
            bits::below(self.n)
        }
    }

    /// The columns of `row` where a queen is as near to another corner, or along another side.
    pub(crate) fn ties(self, row: usize) -> u64 {
        let on_sides = if self.distance_to_end(row) == self.margin { self.sides() } else { 0 };
        let on_bottom =
            if row == self.n - 1 { 1 << self.margin | 1 << (self.n - 1 - self.margin) } else { 0 };
        on_sides | on_bottom
    }

    /// The left and the right column.
    pub(crate) fn sides(self) -> u64 {
        1 | 1 << (self.n - 1)
    }

    fn distance_to_end(self, row: usize) -> usize {
        row.min(self.n - 1 - row)
    }
}
