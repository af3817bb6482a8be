//! Counting solutions without listing them.

mod adapter;
mod algorithm;
mod backtrack;
mod checkpoint;
mod choice;
mod counter;
mod engine;
mod estimate;
mod hardware;
mod join;
mod ledger;
mod memory;
mod merge;
mod one_by_one;
mod progress;
mod resumable;
mod rotations;
mod run;
mod shard;

use crate::Error;
pub use adapter::{Adapter, adapters};
pub use algorithm::Algorithm;
pub use counter::Counter;
pub use estimate::Estimate;
pub use merge::{Merge, MergedFile, Recheck, WrongPiece};
pub use progress::Progress;
pub use shard::Shard;

/// The diagonals of one colour fit in 64 bits, and the rows in 32.
const MAX_SIZE: usize = 32;

/// The number of solutions of size `n`, by the fastest method and on all cores.
///
/// ```
/// assert_eq!(queenside::count(8)?, 92);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
///
/// If `n` is past 32, or as for [`Counter::count`].
#[doc(alias = "totalNQueens")]
pub fn count(n: usize) -> Result<u128, Error> {
    Counter::new(n).count()
}

/// A board stands for 8 / t boards when t of its eight images are counted, and t can be 3. So sums
/// are kept in thirds, and this is the weight for t = 1.
const WHOLE_CLASS_IN_THIRDS: u64 = 24;

fn divide_exactly(sum: u128, divisor: u128) -> Result<u128, Error> {
    if sum.is_multiple_of(divisor) {
        Ok(sum / divisor)
    } else {
        Err(Error::CheckFailed("the symmetry weights do not add up"))
    }
}
