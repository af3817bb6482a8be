//! A word as a set of small numbers.

/// The set of 0 to `size - 1`, for a size up to 64.
#[inline]
pub fn below(size: usize) -> u64 {
    !u64::MAX.unbounded_shl(size as u32)
}

/// The members of a set, least first.
#[inline]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        least
    })
}
