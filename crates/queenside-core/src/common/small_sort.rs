//! A stable sort that is small in code, for the places where its speed does not matter.
//!
//! The standard sort is compiled anew wherever it is used, at about 8 kB each time. This one sorts the
//! items' indices, so that all its uses share one copy.

use std::cmp::Ordering;

/// As `items.sort()`.
pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// As `items.sort_by_key(key)`.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// As `items.sort_by(compare)`.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    // For each place, the index of the item that belongs there.
    let mut sources = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    // The moves make cycles. The first item of each is passed along it, until it is in its place.
    for first in 0..items.len() {
        let mut place = first;
        while sources[place] != first {
            items.swap(place, sources[place]);
            place = std::mem::replace(&mut sources[place], place);
        }
        sources[place] = place;
    }
}

fn sorted_indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..len);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_what_the_standard_stable_sort_gives() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in 0..200 {
            let most = random.u8(..);
            let mut items: Vec<_> = (0..len).map(|place| (random.u8(..=most), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
