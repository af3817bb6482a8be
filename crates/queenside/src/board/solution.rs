//! A full board that is known to be right.

use super::{Line, Square};

/// n queens on an n x n board, none attacking another. Solutions order lexicographically.
///
/// ```
/// use queenside::Solution;
///
/// assert_eq!(Solution::new([1, 3, 0, 2])?.size(), 4);
/// assert!(Solution::new([0, 1, 2, 3]).is_err());
/// # Ok::<(), queenside::NotASolution>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    columns: Vec<u32>,
}

/// The first fault, from the top, in a list of columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotASolution {
    /// A queen's column is not below the number of rows.
    #[error("the queen on {queen} is off the board")]
    #[non_exhaustive]
    OffBoard {
        /// That queen.
        queen: Square,
    },
    /// Two queens attack each other.
    #[error("the queens on {upper} and {lower} are on one {along}")]
    #[non_exhaustive]
    Clash {
        /// The one nearer the top.
        upper: Square,
        /// The other.
        lower: Square,
        /// The line that they share.
        along: Line,
    },
}

impl Solution {
    /// Checks the column of each row's queen, top row first, in linear time.
    ///
    /// # Errors
    ///
    /// Names the first queen that is off the board or attacked from above.
    pub fn new(columns: impl Into<Vec<u32>>) -> Result<Self, NotASolution> {
        let unchecked = Self { columns: columns.into() };
        unchecked.check()?;
        Ok(unchecked)
    }

    /// Takes the word of a search, except in debug builds.
    pub(crate) fn found(columns: impl IntoIterator<Item = usize>) -> Self {
        let solution = Self { columns: columns.into_iter().map(|column| column as u32).collect() };
        debug_assert_eq!(solution.check(), Ok(()));
        solution
    }

    /// Lets a search write its next solution over this one, with no allocation.
    #[inline]
    pub(crate) fn overwrite(&mut self, write: impl FnOnce(&mut [u32])) {
        write(&mut self.columns);
        debug_assert_eq!(self.check(), Ok(()));
    }

    /// The number of rows, columns and queens.
    #[inline]
    pub fn size(&self) -> usize {
        self.columns.len()
    }

    /// The column of each row's queen, top row first.
    #[inline]
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// The squares that hold a queen, top row first.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        self.columns.iter().enumerate().map(|(row, &column)| Square::new(row, column as usize))
    }

    /// Roughly how far through the list this solution comes, from 0 to 1: its columns as the digits
    /// of a fraction in base n. It never falls along the list, which suits a progress bar.
    pub fn position(&self) -> f64 {
        self.columns
            .iter()
            .rev()
            .fold(0.0, |rest, &column| (f64::from(column) + rest) / self.size() as f64)
    }

    fn check(&self) -> Result<(), NotASolution> {
        let n = self.size();
        // A bit for each of the n columns, then the 2n diagonals, then the 2n anti-diagonals.
        let mut taken = vec![0u8; (5 * n).div_ceil(8)];
        for queen in self.queens() {
            let (row, column) = (queen.row(), queen.column());
            if column >= n {
                return Err(NotASolution::OffBoard { queen });
            }
            for line in [column, 2 * n + row - column, 3 * n + row + column] {
                let (byte, bit) = (&mut taken[line / 8], 1 << (line % 8));
                if *byte & bit != 0 {
                    return Err(self.clash_with(queen));
                }
                *byte |= bit;
            }
        }
        Ok(())
    }

    fn clash_with(&self, lower: Square) -> NotASolution {
        let clash = |upper: Square| {
            Some(NotASolution::Clash { upper, lower, along: upper.line_to(lower)? })
        };
        self.queens().find_map(clash).expect("a queen above has taken one of its lines")
    }
}
