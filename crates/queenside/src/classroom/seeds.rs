//! Many seeds from one.

/// An endless series that starts with `first`.
pub(crate) fn series(first: u64) -> impl Iterator<Item = u64> {
    (0..).map(move |number| queenside_core::common::random::nth_seed(first, number))
}
