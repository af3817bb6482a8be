//! Many seeds from one.

/// An endless series that starts with `first`.
///
/// It steps by 2^64 over the golden ratio. With a step of 1, the series of the seeds 1 and 2 would
/// be all but the same.
pub(super) fn series(first: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(first), |seed| Some(seed.wrapping_add(0x9e37_79b9_7f4a_7c15)))
}
