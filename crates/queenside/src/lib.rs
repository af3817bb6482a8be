//! List, count, find, complete and verify the solutions of the n-queens problem: n queens on an n x n board, no two in one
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
//! | count for weeks, or on many machines | [`Counter::checkpoint`] | [`Shard`], [`Merge`] |
//! | put a figure on a count that is out of reach | [`Approximator`] | |
//! | answer LeetCode 51 | [`solve_n_queens`] | [`textbook`] |
//! | find one, on any board | [`find()`] | [`find_random`], [`find_uniform`], [`find_first`], [`puzzle()`] |
//! | complete a partial board | [`complete()`] | [`Completer`] |
//! | explain one, step by step | [`Completer::hint`] | [`Completer::hints`], [`Reason::steps`], [`find::puzzle_of_level`] |
//! | race other solvers | [`Generator`], [`export()`] | [`Completer::find_with_proof`] |
//! | check boards | [`Instance::verify`] | [`Marker`], [`Checklist`], [`marking::Sheet`] |
//! | read and write boards | [`BoardReader`] | [`format::ReadOptions`], [`BoardWriter`] |
//! | sort numbers, and mark sorted ones | [`numbers::Numbers`] | [`numbers::OrderMarker`] |
//! | draw boards, or a search | [`Picture`] | [`Trace`] |
//!
//! Row 0 is the top row and column 0 the left one. n = 0 has one solution, the empty board.
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `text` | Reading, writing and marking boards and numbers | yes |
//! | `draw` | Pictures and traces | yes |
//! | `gpu` | Counting on graphics cards | no |

// The layers, from the bottom up. Each imports only from `queenside_core` and those before it, and
// never through the names at the end of this file. The test `layers` holds the code to this order.

pub mod board;

mod classroom;

pub mod count;

pub mod export;

pub mod complete;

pub mod list;

pub mod find;

pub mod generate;

pub mod textbook;

#[cfg(feature = "text")]
pub mod format;

#[cfg(feature = "text")]
pub mod numbers;

#[cfg(feature = "text")]
pub mod marking;

#[cfg(feature = "draw")]
pub mod picture;

#[doc(hidden)]
pub mod front;

// The names that most programs need. All others are in the modules.
pub use board::{Board, Instance, Line, NotASolution, PlaceError, Solution, Square};
pub use classroom::solve_n_queens;
pub use complete::{Completer, Outcome, Reason, complete};
pub use count::{Algorithm, Approximator, Counter, Merge, Shard, count};
pub use export::{Language, export};
pub use find::{find, find_first, find_random, find_uniform, puzzle};
#[cfg(feature = "text")]
pub use format::{BoardReader, BoardWriter, Format, Purpose, ReadError};
pub use generate::{Generator, RandomModel};
pub use list::{Lister, solutions};
#[cfg(feature = "text")]
pub use marking::{Checklist, Marker};
#[cfg(feature = "draw")]
pub use picture::{Picture, Trace};
#[doc(inline)]
pub use queenside_core::common::{Backend, Error, UnknownName};
