//! The tuned bucket sort.
//!
//! Keys become unsigned integers (`key`). A long slice is split into `groups` that fit in the cache,
//! and each group is dealt into one or two `buckets` per item, in one flat buffer. An `insertion`
//! pass then finishes all small buckets at once. Records stay where they are until their order is
//! known (`permute`).

mod buckets;
mod groups;
mod insertion;
mod key;
mod permute;
mod scale;

use std::convert::identity;
use std::mem;

use crate::{Deque, Stats};
pub use key::Key;
use key::{Indexed, Item};

/// Counts and indices have 32 bits. A longer slice goes to the standard library's sort.
const MAX_LEN: usize = u32::MAX as usize;

/// Sorts numbers: in linear time if they are spread out, and in O(n log n) whatever they are.
///
/// The extra memory is at most twice the slice's, and far less for a long one. Floats order as by `total_cmp`.
///
/// ```
/// let mut numbers = [7, i64::MAX, -3, i64::MIN];
/// queenside_sort::sort(&mut numbers);
/// assert_eq!(numbers, [i64::MIN, -3, 7, i64::MAX]);
/// ```
pub fn sort<K: Key>(keys: &mut [K]) {
    let ascending = run_length(keys, |a, b| a <= b);
    if ascending == keys.len() {
        return;
    }
    if run_length(keys, |a, b| a >= b) == keys.len() {
        return keys.reverse();
    }
    let bits: &mut [K::Bits] = bytemuck::must_cast_slice_mut(keys);
    let enter = |bits| bytemuck::must_cast::<_, K>(bits).to_ordered();
    let leave = |bits| bytemuck::must_cast(K::from_ordered(bits));
    let mostly_sorted = ascending > bits.len() / 4 * 3;
    if !mostly_sorted && bits.len() <= MAX_LEN && !has_few_values(bits) {
        return buckets::sort(bits, enter, leave, None);
    }
    buckets::apply(bits, enter);
    // A merge sort makes use of what is sorted already.
    if mostly_sorted {
        bits.sort()
    } else {
        bits.sort_unstable()
    }
    buckets::apply(bits, leave);
}

/// Sorts records by a numeric key, stably, with the time bounds of [`sort`].
///
/// `key` is called once for each record before anything moves, so if it panics the slice is
/// untouched. The extra memory is a copy of each key, and two 32-bit indices, a record.
///
/// ```
/// let mut runners = [("Bo", 9.8), ("Cy", 9.6), ("Al", 9.8)];
/// queenside_sort::sort_by_key(&mut runners, |runner| runner.1);
/// assert_eq!(runners.map(|runner| runner.0), ["Cy", "Bo", "Al"]);
/// ```
pub fn sort_by_key<T, K: Key>(records: &mut [T], key: impl FnMut(&T) -> K) {
    sort_records(records, key, None);
}

/// [`sort_by_key`], which also says how full its buckets were and how much it moved.
pub fn sort_by_key_with_stats<T, K: Key>(records: &mut [T], key: impl FnMut(&T) -> K) -> Stats {
    let mut stats = Stats::default();
    sort_records(records, key, Some(&mut stats));
    stats
}

fn sort_records<T, K: Key>(
    records: &mut [T],
    mut key: impl FnMut(&T) -> K,
    mut stats: Option<&mut Stats>,
) {
    if records.len() > MAX_LEN {
        stats.into_iter().for_each(|stats| stats.compared += records.len() as u64);
        return records.sort_by_cached_key(|record| key(record).to_ordered());
    }
    let indexed = |(index, record)| Indexed { bits: key(record).to_ordered(), index: index as u32 };
    let mut items: Vec<_> = records.iter().enumerate().map(indexed).collect();
    if items.is_sorted() {
        return;
    }
    buckets::sort(&mut items, identity, identity, stats.as_deref_mut());
    let swaps = permute::by_swaps(records, items.into_iter().map(|item| item.index));
    stats.into_iter().for_each(|stats| stats.moves += 2 * swaps);
}

impl<T> Deque<T> {
    /// Sorts the numbers, front first, by the tuned bucket sort; see [`sort`].
    pub fn sort(&mut self)
    where
        T: Key,
    {
        self.as_slice_for(sort);
    }

    /// Sorts the records stably, front first, by the tuned bucket sort; see [`sort_by_key`].
    pub fn sort_by_key<K: Key>(&mut self, key: impl FnMut(&T) -> K) {
        self.as_slice_for(|records| sort_by_key(records, key));
    }

    fn as_slice_for(&mut self, work: impl FnOnce(&mut [T])) {
        /// Gives the elements back, also when `work` panics.
        struct Lent<'a, T>(&'a mut Deque<T>, Vec<T>);

        impl<T> Drop for Lent<'_, T> {
            fn drop(&mut self) {
                self.0.extend(self.1.drain(..));
            }
        }

        let elements = mem::take(self).into();
        work(&mut Lent(self, elements).1);
    }
}

/// How many keys at the start are in this order.
fn run_length<K: Key>(keys: &[K], in_order: impl Fn(K::Bits, K::Bits) -> bool) -> usize {
    let Some(mut previous) = keys.first().map(|key| key.to_ordered()) else { return 0 };
    let breaks = |key: &K| !in_order(mem::replace(&mut previous, key.to_ordered()), previous);
    keys.iter().position(breaks).unwrap_or(keys.len())
}

/// Whether a sample suggests so few values that a quicksort needs fewer passes than buckets do.
fn has_few_values<T: Item>(items: &[T]) -> bool {
    const SAMPLE: usize = 32;
    const FEW: usize = 8;
    if items.len() < SAMPLE * SAMPLE {
        return false;
    }
    // Uneven steps, so that periodic input does not look constant.
    let mut sample: [_; SAMPLE] =
        std::array::from_fn(|i| items[i * (items.len() / SAMPLE) + i * i % SAMPLE]);
    sample.sort_unstable();
    sample.chunk_by(PartialEq::eq).count() <= FEW
}
