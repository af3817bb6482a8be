//! Whether a CPU joins tables in batches, and in how large ones.

use super::memory::{Free, MemoryNeed};
use crate::common::Backend;
use crate::common::backend::Detected;
use crate::count::join::{BatchLimits, Join};
use crate::count::plan::{STRANDS_IN_A_BLOCK, Version, line_counts};
use crate::simd;

/// Fewer strands at a time would be little faster than single tables.
const FEWEST_STRANDS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Batching {
    /// How many blocks are worked on at once. Each has tables of its own.
    pub blocks: usize,
    pub limits: BatchLimits,
}

impl Batching {
    /// For plan 2: the fastest batching that the memory allows, or `None` if single tables are faster or all that fits.
    pub fn choose(join: &Join, backend: Detected, threads: usize, free: Free) -> Option<Self> {
        let single_tables_fit = || MemoryNeed::of(join).check_within(threads, free).is_ok();
        if !Self::is_faster(join.plan.n, backend) && single_tables_fit() {
            return None;
        }
        let fits = |batching: &Self, free| {
            MemoryNeed::of_batches(join, *batching).check_within(threads, free).is_ok()
        };
        // Other processes may be counting on the other cores, so past the modest size we take only our share.
        let mut generous = Self::ever_smaller(join.plan.n, threads, STRANDS_IN_A_BLOCK);
        let mut modest = Self::ever_smaller(
            join.plan.n,
            threads,
            Self::modest(join.plan.n, threads).limits.strands,
        );
        let within_share = generous.find(|batching| fits(batching, free.share_of(threads)));
        let within_all = modest.find(|batching| fits(batching, free));
        within_share
            .into_iter()
            .chain(within_all)
            .max_by_key(|batching| batching.limits.strands * batching.blocks)
    }

    /// The batching that a count asks a cluster's memory for. One thread's is enough for each of any number.
    pub fn modest(n: usize, threads: usize) -> Self {
        let blocks = Self::most_blocks(n, threads);
        let strands = STRANDS_IN_A_BLOCK.min(FEWEST_STRANDS << (threads / blocks).ilog2());
        Self { blocks, limits: BatchLimits::new(n).with_strands(strands) }
    }

    /// Without a popcount for bytes, batches win only on larger boards.
    pub fn is_faster_with_any_vectors(n: usize) -> bool {
        n >= 25
    }

    fn is_faster(n: usize, backend: Detected) -> bool {
        // A small board has plan 2 only where that is asked for, as it is to test the batches.
        let is_asked_for = Version::for_size(n) != Version::Strands;
        let has_vectors = !matches!(backend.backend(), Backend::Scalar | Backend::Simd128);
        let wins = simd::has_byte_instructions(backend)
            || (has_vectors && Self::is_faster_with_any_vectors(n));
        is_asked_for || wins
    }

    /// As many blocks as keep the threads busy. A batch has about 30 tasks at n = 22, and four times as
    /// many for each two rows more, and a thread should get several.
    fn most_blocks(n: usize, threads: usize) -> usize {
        let threads_on_a_block = 1 << line_counts(n).odd.saturating_sub(9).min(5);
        threads.div_ceil(threads_on_a_block)
    }

    /// First with fewer blocks at once, and then with fewer strands.
    fn ever_smaller(n: usize, threads: usize, strands: usize) -> impl Iterator<Item = Self> {
        let first = Self {
            blocks: Self::most_blocks(n, threads),
            limits: BatchLimits::new(n).with_strands(strands),
        };
        std::iter::successors(Some(first), |&Self { blocks, limits }| match blocks {
            2.. => Some(Self { blocks: blocks.div_ceil(2), limits }),
            _ => (limits.strands > FEWEST_STRANDS)
                .then(|| Self { blocks, limits: limits.with_strands(limits.strands / 2) }),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_shrink_to_the_memory_that_is_free() {
        let join = Join::new(20, Version::Strands);
        let backend = Detected::all()[0];
        let chosen = |memory| {
            Batching::choose(&join, backend, 8, Free { memory: Some(memory), addresses: None })
        };
        let needed = |batching| MemoryNeed::of_batches(&join, batching).on(8);
        let roomy = chosen(u64::MAX / 4096).unwrap();
        assert_eq!((roomy.blocks, roomy.limits.strands), (4, STRANDS_IN_A_BLOCK));
        let mut sizes = vec![needed(roomy)];
        while let Some(smaller) = chosen(sizes[sizes.len() - 1] - 1) {
            sizes.push(needed(smaller));
        }
        assert!(sizes.len() >= 4 && sizes.is_sorted_by(|a, b| a > b), "{sizes:?}");
    }

    #[test]
    fn n_30_on_64_threads_needs_under_64_gb() {
        let join = Join::new(30, Version::Strands);
        let largest = Batching::ever_smaller(30, 64, STRANDS_IN_A_BLOCK).next().unwrap();
        assert!(MemoryNeed::of_batches(&join, largest).on(64) < 64_000_000_000);
    }
}
