//! Thread pools. Each list or count has its own, so that its thread count is exact.

use std::num::NonZero;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// More than any one machine has cores; a larger number is a slip of the keyboard.
const MAX_THREADS: usize = 4096;

/// How many threads this process can run at once: the default for a count.
pub fn available_threads() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS)
}

pub(crate) fn check(threads: usize) -> Result<(), Error> {
    if (1..=MAX_THREADS).contains(&threads) {
        return Ok(());
    }
    Err(Error::Threads { threads, reason: format!("their number must be from 1 to {MAX_THREADS}") })
}

pub(crate) fn pool(threads: usize) -> Result<ThreadPool, Error> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::Threads { threads, reason: error.to_string() })
}
