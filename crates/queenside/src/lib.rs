//! List and count the solutions of the n-queens problem: n queens on an n x n board, no two in one
//! row, column or diagonal.
//!
//! ```
//! assert_eq!(queenside::count(12)?, 14_200);
//!
//! let first = queenside::solutions(8)?.next().unwrap();
//! assert_eq!(first.columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! | To | Call | With options |
//! |---|---|---|
//! | list solutions lazily | [`solutions`] | [`Lister`] |
//! | count them | [`count()`] | [`Counter`] |
//! | answer LeetCode 51 | [`solve_n_queens`] | [`textbook`] |
//! | write boards | `Display` | [`BoardWriter`] |
//!
//! Row 0 is the top row and column 0 the left one. n = 0 has one solution, the empty board.

mod backend;
mod bits;
mod board;
mod border;
mod count;
mod error;
mod format;
mod list;
pub mod textbook;
mod threads;

pub use backend::Backend;
pub use board::{Board, Line, NotASolution, PlaceError, Solution, Square, Symmetry};
pub use count::{Algorithm, Counter, Progress, count};
pub use error::Error;
pub use format::{Base, BoardWriter, Format};
pub use list::{Lister, Solutions, solutions};
pub use textbook::solve_n_queens;
pub use threads::available_threads;
