//! The exact order of numbers.
//!
//! The nearest `f64` never contradicts it, and decides nearly always. Numbers that share one are
//! ordered by their digits.

use std::cmp::{Ordering, Reverse};

use super::decimal::Decimal;
use super::entry::{self, Entries, Entry};

/// Puts entries that are sorted as integers into their exact order.
pub fn refine(sorted: &mut [Entry], entries: Entries<'_>) {
    sorted.chunk_by_mut(entry::same_float).for_each(|tied| sort_by_digits(tied, entries));
}

fn sort_by_digits(tied: &mut [Entry], entries: Entries<'_>) {
    if tied[1..].iter().all(|&entry| entries.text(entry) == entries.text(tied[0])) {
        return;
    }
    let value = |&entry: &Entry| Decimal::of(entries.text(entry));
    if entries.reverse {
        tied.sort_by_cached_key(|entry| Reverse(value(entry)))
    } else {
        tied.sort_by_cached_key(value)
    }
}

/// Which of two numbers comes first, by value alone. They may be from two texts.
pub fn compare((a, of_a): (Entry, Entries<'_>), (b, of_b): (Entry, Entries<'_>)) -> Ordering {
    if !entry::same_float(&a, &b) {
        return a.cmp(&b);
    }
    let by_digits = Decimal::of(of_a.text(a)).cmp(&Decimal::of(of_b.text(b)));
    if of_a.reverse { by_digits.reverse() } else { by_digits }
}
