//! Refusing a count that cannot fit, before it starts.
//!
//! Allocating is no test: Linux grants memory that it does not have, and kills the process when the
//! pages are first written, perhaps hours later. So we compare the need with every limit we can find.

mod limits;

use super::batching::Batching;
use crate::common::{Error, available_threads};
use crate::count::join::{
    BatchEvaluator, BatchSampler, CpuEvaluator, Join, OpenBoard, TaskEvaluator,
};
use crate::count::plan::Version;

/// A count that needs less than this, which is little more than the program itself, does not ask.
const SURELY_FITS: u64 = 32 << 20;
/// What Rust reserves for the stack of a new thread.
const STACK: u64 = 2 << 20;

/// How many more bytes this process may take. A limit of `None` is unknown or absent.
#[derive(Clone, Copy)]
pub struct Free {
    pub memory: Option<u64>,
    pub addresses: Option<u64>,
}

impl Free {
    pub fn now() -> Self {
        Self { memory: limits::free_memory(), addresses: limits::free_addresses() }
    }

    /// The part that falls to so many of the machine's threads, with a quarter left for others.
    pub fn share_of(self, threads: usize) -> Self {
        let share = 0.75 * (threads as f64 / available_threads() as f64).min(1.0);
        // Memory that cannot be measured is not there to be generous with.
        Self { memory: Some((self.memory.unwrap_or(0) as f64 * share) as u64), ..self }
    }
}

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

    pub fn of_batches(join: &Join, Batching { blocks, limits }: Batching) -> Self {
        // Past n = 30 a cell can outgrow a batch's 16 bits, and its unit is then done with single tables.
        let single_tables = if join.plan.n > 30 { Self::of(join).on(blocks) } else { 0 };
        Self {
            shared: blocks as u64 * BatchEvaluator::bytes(join, limits) + single_tables,
            per_thread: BatchEvaluator::bytes_of_a_thread(join, limits),
            untouched_per_thread: 0,
        }
    }

    pub fn of_sampling_batches(join: &Join, batching: Batching) -> Self {
        Self {
            shared: 0,
            per_thread: BatchSampler::bytes(join, batching.limits),
            untouched_per_thread: 0,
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
        self.check_within(threads, Free::now())
    }

    pub fn check_within(
        self,
        threads: usize,
        Free { memory, addresses }: Free,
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

/// The memory with which a count runs well on so many threads, whatever their CPU.
pub fn bytes_to_ask_for(join: &Join, threads: usize) -> u64 {
    let n = join.plan.n;
    let in_batches = || MemoryNeed::of_batches(join, Batching::modest(n, threads)).on(threads);
    match join.plan.version {
        Version::Cycles => MemoryNeed::of(join).on(threads),
        Version::Strands if Batching::is_faster_with_any_vectors(n) => in_batches(),
        Version::Strands => in_batches().max(MemoryNeed::of(join).on(threads)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_says_how_many_threads_would_fit_all_limits() {
        let need = MemoryNeed { shared: 100, per_thread: 300, untouched_per_thread: 50 };
        let refusal = |threads, memory, addresses| match need
            .check_within(threads, Free { memory, addresses })
        {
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
