//! Counting solutions without listing them.
//!
//! [`Counter`] gives exact counts. Work that lasts is saved in checkpoints, can be cut into a [`Shard`] for
//! each machine, and is added up by [`Merge`]. [`Approximator`] puts a figure on a count by Monte Carlo.

// The join, the backtracker and the checkpoints are in `queenside_core::count`.

mod algorithm;
mod approximate;
mod counter;
mod listed;

use queenside_core::common::Error;
#[doc(inline)]
pub use queenside_core::{
    common::{Adapter, adapters},
    count::{
        BUILD, Estimate, Merge, MergedFile, Outlook, Progress, Recheck, Runs, Shard, Turn, Work,
        WrongPiece,
    },
};

pub use algorithm::Algorithm;
pub use approximate::{Approximation, Approximator};
pub use counter::Counter;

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
