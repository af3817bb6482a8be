//! The lexicographically first solution, which is the first completion of the empty board.

use queenside_core::common::Error;

use crate::board::{Board, Solution};
use crate::complete::Completer;

/// The lexicographically first solution. `None` for n = 2 and 3. The time grows steeply and unevenly
/// with the size.
///
/// [`Completer::first`] does the same with options, such as threads.
///
/// # Errors
///
/// If `n` is past 128.
pub fn find_first(n: usize) -> Result<Option<Solution>, Error> {
    Completer::for_board(&Board::new(n)).first()
}
