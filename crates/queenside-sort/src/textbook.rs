//! The assignment's bucket sort, written to be laid beside its pseudocode.
//!
//! ```text
//! bucketSort(D):
//!     make n empty deques, the buckets
//!     while D is not empty:
//!         take the value at the front of D
//!         insert it into bucket floor(n * value), keeping that bucket sorted
//!     for each bucket in order: move its values, front first, to the back of D
//!
//! insert(bucket, value):
//!     while the back of the bucket is greater than the value: move it to a temporary deque
//!     add the value at the back
//!     while the temporary deque is not empty: remove its last value, and add it at the back
//! ```
//!
//! The assignment's text has two faults, and both are mended here:
//!
//! 1. Its last loop never removes from the temporary deque, and so never ends.
//! 2. It inserts from the front, past smaller values only, which reverses equal values. Going past
//!    equal ones too would mend that, but take quadratic time on them. Inserting from the back
//!    keeps their order and moves none.

use crate::{Deque, Stats};

/// A key that is not in [0, 1).
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the value {value:?} at index {index} is not in [0, 1)")]
#[non_exhaustive]
pub struct OutOfRange {
    /// Its place in the deque, from 0 at the front.
    pub index: usize,
    /// The key, which may be NaN.
    pub value: f64,
}

/// Sorts a deque of n values from [0, 1) into ascending order, with n deques as buckets.
///
/// ```
/// use queenside_sort::{Deque, textbook};
///
/// let mut deque = Deque::from([0.9, 0.1, 0.5]);
/// let stats = textbook::bucket_sort(&mut deque)?;
/// assert_eq!((deque.to_string().as_str(), stats.moves()), ("[0.1, 0.5, 0.9]", 6));
/// # Ok::<(), textbook::OutOfRange>(())
/// ```
///
/// # Time
///
/// Each value moves twice, and a value that arrives after a greater one in its bucket moves that
/// one twice more.
///
/// - **Best case: Θ(n)**, with 2n moves. No value meets a greater one; for example `i / n` for each
///   i, in any order, which gives each value a bucket of its own.
/// - **Worst case: Θ(n²)**, with n² + n moves. All values share a bucket and arrive in descending
///   order; for example `(n - i) / (n² + 1)`.
/// - **Uniform values: Θ(n)** expected, with about 2.5n moves.
///
/// # Assumptions
///
/// - Every value is in [0, 1). This is checked before anything moves. -0.0 equals 0.0.
/// - Each operation of a deque takes O(1), as do a comparison and `floor(n * value)`.
/// - There is memory for n more deques: the sort is stable, but not in place.
///
/// # Errors
///
/// Names the first value that is out of range or NaN, and leaves the deque untouched.
#[doc(alias = "bucketSort")]
pub fn bucket_sort(deque: &mut Deque<f64>) -> Result<Stats, OutOfRange> {
    bucket_sort_by_key(deque, |&value| value)
}

/// [`bucket_sort`] for records with a key in [0, 1). Records with equal keys keep their order.
///
/// `key` is called once for each record before anything moves, so if it panics the deque is untouched.
///
/// # Errors
///
/// Names the first key that is out of range or NaN, and leaves the deque untouched.
pub fn bucket_sort_by_key<T>(
    deque: &mut Deque<T>,
    key: impl FnMut(&T) -> f64,
) -> Result<Stats, OutOfRange> {
    let mut keys = checked_keys(deque, key)?;
    let (n, mut stats) = (deque.len(), Stats::default());

    let mut buckets: Vec<_> = (0..n).map(|_| Deque::new()).collect();
    let mut temporary = Deque::new();
    while let Some((key, record)) = keys.pop_front().zip(deque.pop_front()) {
        // Even for the greatest float below 1, the product rounds to less than n.
        let bucket = &mut buckets[(n as f64 * key) as usize];
        stats.moves += insert(bucket, (key, record), &mut temporary);
    }
    stats.add_buckets(buckets.iter().map(Deque::len));

    for mut bucket in buckets {
        while let Some((_, record)) = bucket.pop_front() {
            deque.push_back(record);
            stats.moves += 1;
        }
    }
    Ok(stats)
}

/// Returns the number of moves.
fn insert<T>(bucket: &mut Deque<(f64, T)>, new: (f64, T), temporary: &mut Deque<(f64, T)>) -> u64 {
    while bucket.back().is_some_and(|last| last.0 > new.0) {
        temporary.extend(bucket.pop_back());
    }
    bucket.push_back(new);
    let set_aside = temporary.len() as u64;
    while let Some(greater) = temporary.pop_back() {
        bucket.push_back(greater);
    }
    1 + 2 * set_aside
}

fn checked_keys<T>(deque: &Deque<T>, key: impl FnMut(&T) -> f64) -> Result<Deque<f64>, OutOfRange> {
    let check = |(index, value)| {
        if (0.0..1.0).contains(&value) { Ok(value) } else { Err(OutOfRange { index, value }) }
    };
    deque.iter().map(key).enumerate().map(check).collect()
}
