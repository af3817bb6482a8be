//! The searches that the public module `textbook` offers, a file each.
//!
//! They stand below the counter, which can run them. `textbook` adds the puzzles of `find`, which
//! stand above it.

mod arrays;
mod bitmask;
mod clone;
mod dlx;
mod domains;
mod event;
mod forward_checking;
pub mod local;
mod mrv;
mod naive;
mod profile;
mod rings;
mod scan;
pub(crate) mod seeds;

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

pub use domains::Domains;
pub use event::Event;
pub use profile::Profile;

use queenside_core::common::{Error, UnknownName, names};

/// n = 14 takes 300 MB as strings, and n = 15 would take 2 GB.
const MAX_SIZE_IN_MEMORY: usize = 14;

/// A systematic search. All find the same solutions, and most in the same
/// [order](Self::is_lexicographic).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Search {
    /// Tests every choice of n squares out of n². Up to n = 7.
    Naive,
    /// LeetCode's "brute force": before placing, scans up the column and both diagonals.
    Scan,
    /// LeetCode's "optimal": three arrays mark the columns and diagonals in use.
    Arrays,
    /// The assignment's: copies the [`Board`](crate::board::Board) for each square that it tries.
    Clone,
    /// The three arrays as machine words. It tries free squares only, and so refuses none.
    Bitmask,
    /// Keeps the free squares of every row, and backs up as soon as one row has none.
    ForwardChecking,
    /// Minimum remaining values: forward checking, in the row with the fewest free squares first.
    Mrv,
    /// Knuth's dancing links: fills the row or column with the fewest free squares first.
    Dlx,
}

impl Search {
    /// Every search.
    pub const ALL: &'static [Self] = &[
        Self::Naive,
        Self::Scan,
        Self::Arrays,
        Self::Clone,
        Self::Bitmask,
        Self::ForwardChecking,
        Self::Mrv,
        Self::Dlx,
    ];

    /// The search's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Scan => "scan",
            Self::Arrays => "arrays",
            Self::Clone => "clone",
            Self::Bitmask => "bitmask",
            Self::ForwardChecking => "forward-checking",
            Self::Mrv => "mrv",
            Self::Dlx => "dlx",
        }
    }

    /// Whether it finds the solutions in lexicographic order. MRV and dancing links do not, since
    /// they do not fill the rows from the top.
    pub const fn is_lexicographic(self) -> bool {
        !matches!(self, Self::Mrv | Self::Dlx)
    }

    /// Searches the board of size `n`, until its end or until `observe` answers `Break`.
    ///
    /// # Errors
    ///
    /// Before any event, if `n` is past 64, or past 7 for the naive search.
    pub fn run<Stop>(
        self,
        n: usize,
        mut observe: impl FnMut(Event<'_>) -> ControlFlow<Stop>,
    ) -> Result<ControlFlow<Stop>, Error> {
        self.check_size(n)?;
        Ok(match self {
            Self::Naive => naive::search(n, &mut observe),
            Self::Scan => scan::search(n, &mut observe),
            Self::Arrays => arrays::search(n, &mut observe),
            Self::Clone => clone::search(n, &mut observe),
            Self::Bitmask => bitmask::search(n, &mut observe),
            Self::ForwardChecking => forward_checking::search(n, &mut observe),
            Self::Mrv => mrv::search(n, &mut observe),
            Self::Dlx => dlx::search(n, &mut observe),
        })
    }

    /// Answers LeetCode's problem 51 by this search, in its order; see [`solve_n_queens`].
    ///
    /// # Errors
    ///
    /// If `n` is past 14, or past 7 for the naive search.
    pub fn solve_n_queens(self, n: usize) -> Result<Vec<Vec<String>>, Error> {
        Error::check_size(n, MAX_SIZE_IN_MEMORY, "holding every board as strings")?;
        let mut boards = Vec::new();
        let ControlFlow::Continue(()) = self.run::<std::convert::Infallible>(n, |event| {
            if let Event::Solution(solution) = event {
                boards.push(solution.to_rows());
            }
            ControlFlow::Continue(())
        })?;
        Ok(boards)
    }

    pub(crate) fn check_size(self, n: usize) -> Result<(), Error> {
        queenside_core::tuned_list::check_size(n)?;
        if self == Self::Naive { naive::check_size(n) } else { Ok(()) }
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Search {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::choose("search", Self::ALL.iter().copied(), name)
    }
}

/// Answers LeetCode's problem 51: every solution, as n strings of `.` and `Q`.
///
/// ```
/// assert_eq!(
///     queenside::solve_n_queens(4)?,
///     [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]],
/// );
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
///
/// If `n` is past 14, where the strings take gigabytes. [`solutions`](crate::list::solutions) streams.
#[doc(alias = "solveNQueens")]
pub fn solve_n_queens(n: usize) -> Result<Vec<Vec<String>>, Error> {
    Search::Bitmask.solve_n_queens(n)
}
