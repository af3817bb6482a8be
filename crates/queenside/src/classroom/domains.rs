//! The *domain* of a row is the set of its columns that no queen attacks.

use queenside_core::common::bits;

use crate::board::Square;

/// The free squares of each row that has no queen yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domains {
    /// Bit c of a row's word is set while column c is free. It means nothing once the row is filled.
    free: Vec<u64>,
    /// Bit r is set while row r has no queen.
    open_rows: u64,
}

impl Domains {
    /// The domains of the empty board, where every square is free.
    pub(super) fn new(n: usize) -> Self {
        Self { free: vec![bits::below(n); n], open_rows: bits::below(n) }
    }

    /// The rows that have no queen, from the top.
    pub fn open_rows(&self) -> impl Iterator<Item = usize> + use<> {
        bits::members(self.open_rows)
    }

    /// The free columns of a row, from the left. A row with a queen has none, nor has one that is
    /// off the board.
    pub fn columns(&self, row: usize) -> impl Iterator<Item = usize> + use<> {
        let is_open = row < self.free.len() && self.open_rows >> row & 1 == 1;
        bits::members(if is_open { self.free[row] } else { 0 })
    }

    /// How many free squares an open row has.
    pub(super) fn size(&self, row: usize) -> u32 {
        self.free[row].count_ones()
    }

    /// What is left once a queen stands on this square.
    pub(super) fn after(&self, queen: Square) -> Self {
        let mut left = self.clone();
        left.open_rows &= !(1 << queen.row());
        let column = 1 << queen.column();
        for row in left.open_rows() {
            // A queen's diagonals are d columns to either side in a row that is d rows away.
            let distance = row.abs_diff(queen.row());
            left.free[row] &= !(column | column << distance | column >> distance);
        }
        left
    }
}
