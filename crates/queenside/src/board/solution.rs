//! A full board that is known to be right.

use std::ops::Index;
use std::slice::SliceIndex;

use super::verify::is_peaceful_in_words;
use super::{Line, Square};

/// n queens on an n x n board, none attacking another. Solutions order lexicographically.
///
/// ```
/// use queenside::Solution;
///
/// let solution = Solution::new([1, 3, 0, 2])?;
/// assert_eq!(solution.size(), 4);
/// assert_eq!(solution[1], 3);
/// assert!(Solution::new([0, 1, 2, 3]).is_err());
/// # Ok::<(), queenside::NotASolution>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    columns: Vec<u32>,
}

/// A reason why a board is not a solution, or not one of a given instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotASolution {
    /// A queen's column is not below the number of rows.
    #[error("the queen on {queen} is off the board")]
    #[non_exhaustive]
    OffBoard {
        /// The queen at fault.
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
    /// A queen that was read lies before the first row or column.
    #[error("a queen is off the board")]
    Stray,
    /// The board has too few or too many queens.
    #[error("it has {found} queens, not {wanted}")]
    #[non_exhaustive]
    QueenCount {
        /// How many are on it.
        found: usize,
        /// The size of the board.
        wanted: usize,
    },
    /// The board is of another size than the instance.
    #[error("its size is {found}, not {wanted}")]
    #[non_exhaustive]
    Size {
        /// The board's.
        found: usize,
        /// The instance's.
        wanted: usize,
    },
    /// A queen stands on a blocked square or an excluded diagonal.
    #[error("the queen on {queen} is on a blocked square")]
    #[non_exhaustive]
    Blocked {
        /// The queen at fault.
        queen: Square,
    },
    /// A queen that the instance gives is not on the board.
    #[error("the given queen on {queen} is missing")]
    #[non_exhaustive]
    MissingGiven {
        /// The queen at fault.
        queen: Square,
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
        // The quick test of a small board cannot name the queen at fault.
        if is_peaceful_in_words(&unchecked.columns) != Some(true) {
            unchecked.check()?;
        }
        Ok(unchecked)
    }

    /// Takes the word of a search, except in debug builds.
    pub(crate) fn found(columns: impl IntoIterator<Item = usize>) -> Self {
        Self::trusted(columns.into_iter().map(|column| column as u32).collect())
    }

    pub(crate) fn trusted(columns: Vec<u32>) -> Self {
        let solution = Self { columns };
        debug_assert_eq!(solution.check(), Ok(()));
        solution
    }

    /// Lets a search write its next solution over this one, with no allocation.
    #[inline]
    pub(crate) fn overwrite<T>(&mut self, write: impl FnOnce(&mut Vec<u32>) -> T) -> T {
        let end = write(&mut self.columns);
        debug_assert_eq!(self.check(), Ok(()));
        end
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

    /// The board as LeetCode wants it: a string of `.` and `Q` for each row.
    pub fn to_rows(&self) -> Vec<String> {
        let row = |&queen| {
            (0..self.size() as u32).map(|column| if column == queen { 'Q' } else { '.' }).collect()
        };
        self.columns().iter().map(row).collect()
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
        let Some(queen) = first_unsafe_queen(
            with_rows(&self.columns, 0),
            self.size(),
            &mut vec![0; line_words(self.size())],
        ) else {
            return Ok(());
        };
        if queen.column() >= self.size() {
            return Err(NotASolution::OffBoard { queen });
        }
        let clash = |upper: Square| {
            Some(NotASolution::Clash { upper, lower: queen, along: upper.line_to(queen)? })
        };
        Err(self.queens().find_map(clash).expect("a queen above has taken one of its lines"))
    }
}

/// `solution[row]` is the column of that row's queen, and a range of rows gives a slice. As with a
/// slice, a row off the board panics; `solution.columns().get(row)` does not.
impl<Rows: SliceIndex<[u32]>> Index<Rows> for Solution {
    type Output = Rows::Output;

    #[inline]
    fn index(&self, rows: Rows) -> &Self::Output {
        &self.columns[rows]
    }
}

/// A bit for each of the n columns, then the 2n diagonals, then the 2n anti-diagonals.
pub(super) fn line_words(n: usize) -> usize {
    (5 * n).div_ceil(64)
}

/// The first of these queens, each a row and a column, that is off a board of size `n` or shares a
/// line with one before it. `taken` has the lines so far.
pub(super) fn first_unsafe_queen(
    queens: impl Iterator<Item = [u32; 2]>,
    n: usize,
    taken: &mut [u64],
) -> Option<Square> {
    let mut take = |line: usize| {
        let (word, bit) = (&mut taken[line / 64], 1 << (line % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    };
    queens.map(|[row, column]| Square::new(row as usize, column as usize)).find(|queen| {
        let (row, column) = (queen.row(), queen.column());
        column >= n || !(take(column) & take(2 * n + row - column) & take(3 * n + row + column))
    })
}

/// Each column with its row, counted from `first_row`.
pub(super) fn with_rows(
    columns: &[u32],
    first_row: usize,
) -> impl ExactSizeIterator<Item = [u32; 2]> + Clone {
    columns.iter().enumerate().map(move |(row, &column)| [(first_row + row) as u32, column])
}
