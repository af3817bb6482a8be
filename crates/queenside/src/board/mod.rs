//! The nouns of the problem. Row 0 is the top row and column 0 the left one.

mod instance;
mod numbering;
mod partial;
pub(crate) mod sliding;
mod solution;
mod square;
mod symmetry;
pub(crate) mod tiles;
mod verify;

pub use instance::Instance;
pub(crate) use instance::{EMPTY_ROW, MAX_SIZE};
pub(crate) use numbering::Numbering;
pub use partial::{Board, PlaceError};
pub use solution::{NotASolution, Solution};
pub use square::{Line, Square};
pub use symmetry::Symmetry;
pub use verify::Verdict;

/// Whether the empty board of this size has a solution.
pub(crate) fn has_solution(n: usize) -> bool {
    n != 2 && n != 3
}
