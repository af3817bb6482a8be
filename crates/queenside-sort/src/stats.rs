//! What a sort did.

use std::collections::BTreeMap;

/// How full the buckets of one sort were, and how much it moved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    buckets_by_size: BTreeMap<usize, u64>,
    pub(crate) moves: u64,
    pub(crate) compared: u64,
}

impl Stats {
    /// Each size that a bucket had, least first, with the number of such buckets.
    pub fn bucket_sizes(&self) -> impl Iterator<Item = (usize, u64)> {
        self.buckets_by_size.iter().map(|(&size, &buckets)| (size, buckets))
    }

    /// How often a value was put somewhere: into a bucket, aside, one place along, or back.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// How many values the tuned sort left to a comparison sort, whose moves are not counted.
    pub fn left_to_comparison_sort(&self) -> u64 {
        self.compared
    }

    pub(crate) fn add_buckets(&mut self, sizes: impl Iterator<Item = usize>) {
        sizes.for_each(|size| *self.buckets_by_size.entry(size).or_default() += 1);
    }
}
