//! Refusing a count that cannot fit, before it starts.
//!
//! Allocating is no test: Linux grants memory that it does not have, and kills the process when the
//! pages are first written, perhaps hours later. So we compare the need with every limit we can find.

mod limits;

use crate::Error;
use crate::count::join::{CpuEvaluator, Join, OpenBoard, TaskEvaluator};

/// A count that needs less than this, which is little more than the program itself, does not ask.
const SURELY_FITS: u64 = 32 << 20;
/// What Rust reserves for the stack of a new thread.
const STACK: u64 = 2 << 20;

/// About the most bytes that the join takes on a CPU.
#[derive(Clone, Copy, Debug)]
pub struct MemoryNeed {
    shared: u64,
    per_thread: u64,
    /// What a thread reserves and never writes to. Only a limit on address space counts it.
    untouched_per_thread: u64,
}

impl MemoryNeed {
    pub fn of(join: &Join) -> Self {
        Self {
            shared: join.bytes(),
            per_thread: CpuEvaluator::bytes(join),
            untouched_per_thread: CpuEvaluator::untouched_bytes(join),
        }
    }

    pub fn of_completions(board: &OpenBoard) -> Self {
        Self {
            shared: board.shared_bytes(),
            per_thread: TaskEvaluator::bytes(board),
            untouched_per_thread: TaskEvaluator::untouched_bytes(board),
        }
    }

    pub fn on(self, threads: usize) -> u64 {
        self.shared + self.per_thread * threads as u64
    }

    pub fn check(self, threads: usize) -> Result<(), Error> {
        if self.on(threads) <= SURELY_FITS {
            return Ok(());
        }
        self.check_within(threads, limits::free_memory(), limits::free_addresses())
    }

    /// A limit of `None` is unknown or absent.
    fn check_within(
        self,
        threads: usize,
        memory: Option<u64>,
        addresses: Option<u64>,
    ) -> Result<(), Error> {
        let addresses_on = |threads: usize| {
            // A single thread is the caller's own, whose stack is there already.
            let started = if threads > 1 { threads as u64 } else { 0 };
            self.on(threads) + self.untouched_per_thread * threads as u64 + STACK * started
        };
        // The need and the limit, if a limit is too low.
        let shortage = |threads| {
            let both = [(self.on(threads), memory), (addresses_on(threads), addresses)];
            both.into_iter()
                .find_map(|(needed, free)| Some((needed, free.filter(|&free| free < needed)?)))
        };
        let Some((needed, available)) = shortage(threads) else { return Ok(()) };
        let threads_that_fit = (1..threads).take_while(|&fewer| shortage(fewer).is_none()).count();
        Err(Error::TooLittleMemory { needed, available, threads_that_fit })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_says_how_many_threads_would_fit_all_limits() {
        let need = MemoryNeed { shared: 100, per_thread: 300, untouched_per_thread: 50 };
        let refusal =
            |threads, memory, addresses| match need.check_within(threads, memory, addresses) {
                Err(Error::TooLittleMemory { needed, threads_that_fit, .. }) => {
                    Some((needed, threads_that_fit))
                }
                _ => None,
            };
        assert_eq!(refusal(3, Some(1000), None), None);
        assert_eq!(refusal(4, Some(1299), None), Some((1300, 3)));
        assert_eq!(refusal(4, Some(1299), Some(450)), Some((1300, 1)));
        assert_eq!(refusal(1, Some(400), Some(449)), Some((450, 0)));
    }
}
