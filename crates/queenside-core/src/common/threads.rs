//! Thread pools. Each list or count has its own, so that its thread count is exact.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::common::Error;
use crate::common::stop::Stop;

/// More than any one machine has cores; a larger number is a slip of the keyboard.
const MAX_THREADS: usize = 4096;

/// How many threads this process can run at once: the default for a count.
pub fn available_threads() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS)
}

/// An error if the number of threads is out of range.
pub fn check(threads: usize) -> Result<(), Error> {
    if (1..=MAX_THREADS).contains(&threads) {
        return Ok(());
    }
    Err(Error::Threads { threads, reason: format!("their number must be from 1 to {MAX_THREADS}") })
}

/// Starts so many threads.
pub fn pool(threads: usize) -> Result<ThreadPool, Error> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::Threads { threads, reason: error.to_string() })
}

/// Runs `work` with the number of each of so many threads. An error on one stops the others.
pub fn on_each_thread(
    threads: usize,
    stop: Stop<'_>,
    work: impl Fn(usize, Stop<'_>) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let has_failed = AtomicBool::new(false);
    let on_thread = |thread| {
        let end = work(thread, stop.or(&has_failed));
        end.inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
    };
    let ends = match threads {
        0 => Vec::new(),
        1 => vec![on_thread(0)],
        _ => pool(threads)?.broadcast(|thread| on_thread(thread.index())),
    };
    // The threads that a failure has stopped must not hide its cause.
    let errors = ends.into_iter().filter_map(Result::err);
    errors.min_by_key(|error| matches!(error, Error::Stopped)).map_or(Ok(()), Err)
}
