//! Many seeds from one.

/// An endless series that starts with `first`.
pub(super) fn series(first: u64) -> impl Iterator<Item = u64> {
    (0..).map(move |number| crate::random::nth_seed(first, number))
}
