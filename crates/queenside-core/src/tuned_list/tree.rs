//! The shape of one list's search tree: where it is cut, and how a prefix and a tail make a solution.

use super::tail::Tail;
use crate::common::bits;
use crate::symmetry::Border;

/// A row is one 64-bit word.
pub const MAX_SIZE: usize = 64;

/// The tree of one list.
#[derive(Clone, Copy)]
pub(super) struct Tree {
    pub n: usize,
    /// The rows above the cut.
    pub prefix_rows: usize,
    /// Only the least solution of each class is wanted.
    pub distinct: bool,
}

/// The columns of the rows above the cut, and zeros after them. Ordered as in the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Prefix(pub [u8; MAX_SIZE]);

impl Default for Prefix {
    fn default() -> Self {
        Self([0; MAX_SIZE])
    }
}

impl Tree {
    pub fn new(n: usize, distinct: bool) -> Self {
        // The top row is always above the cut: the mirror and the border both start from it.
        let tail_rows =
            if n > Tail::MAX_COLUMNS { 0 } else { n.saturating_sub(1).min(Tail::MAX_ROWS) };
        Self { n, prefix_rows: n - tail_rows, distinct }
    }

    pub fn tail_rows(self) -> usize {
        self.n - self.prefix_rows
    }

    /// The columns of `row` that are worth a try, in a board that starts like `prefix`. For a
    /// distinct list, [`Border`] rules out squares that the least board of a class never uses.
    pub fn allowed(self, prefix: &Prefix, row: usize) -> u64 {
        match (self.distinct, row) {
            (false, _) => bits::below(self.n),
            (true, 0) => bits::below(Border::margins(self.n).end),
            (true, _) => Border::new(self.n, prefix.0[0].into()).allowed(row),
        }
    }

    /// The prefix with left and right swapped.
    pub fn mirrored(self, prefix: &Prefix) -> Prefix {
        let mut mirrored = *prefix;
        for column in &mut mirrored.0[..self.prefix_rows] {
            *column = self.n as u8 - 1 - *column;
        }
        mirrored
    }

    /// Makes `columns` a board that starts with this prefix, and has yet to get its tail.
    pub fn write_prefix(self, prefix: &Prefix, columns: &mut Vec<u32>) {
        columns.clear();
        columns.extend(prefix.0[..self.n].iter().map(|&column| u32::from(column)));
    }

    /// Turns `columns` into the solution with the same prefix and this tail.
    #[inline]
    pub fn write_tail(self, tail: Tail, columns: &mut [u32]) {
        match columns[self.prefix_rows..].as_mut_array() {
            // A full tail has a fixed length, and so is copied without a call to `memcpy`.
            Some(full) => *full = tail.columns(),
            None => columns[self.prefix_rows..]
                .copy_from_slice(&tail.columns()[Tail::MAX_ROWS - self.tail_rows()..]),
        }
    }
}
