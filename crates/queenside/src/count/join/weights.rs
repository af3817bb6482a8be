//! The board's eight symmetries, as rules for which terms are summed and with what weight.
//!
//! **Odd n.** A flip keeps parities: it reverses Re and Ro, or Ce and Co, or swaps rows with
//! columns. Keep the terms where Re and Ce are each the lesser of itself and its reverse, and
//! Ce <= Re. A term counts twice for each of those three rules that it meets strictly.
//!
//! **Even n.** A flip swaps parities. The symmetries then move each of the four sets to each of
//! the four places, reversed or complemented, which leaves its rank as it is. Keep the terms where
//! no set outranks Re: with t sets of that rank, a term counts 4 / t times. The one symmetry that
//! keeps Re in its place turns it into its complement, so keep the lesser of the two, twice.

use super::line_set::LineSet;
use crate::count::WHOLE_CLASS_IN_THIRDS;

/// The rules for the terms that have one Re.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    even_board: bool,
    evens: usize,
    even_rows: LineSet,
}

impl Weights {
    /// `None` if no term with these even rows is kept.
    pub fn new(n: usize, even_rows: LineSet) -> Option<Self> {
        let weights = Self { even_board: n.is_multiple_of(2), evens: n.div_ceil(2), even_rows };
        let rest = even_rows.complement(weights.evens);
        let kept = if weights.even_board {
            // Fewer members first, so that half of the sizes never come up.
            (even_rows.len(), even_rows) < (rest.len(), rest)
        } else {
            weights.rank(even_rows) == even_rows
        };
        kept.then_some(weights)
    }

    pub fn even_rows(self) -> LineSet {
        self.even_rows
    }

    /// The least set that the symmetries turn `set` into.
    fn rank(self, set: LineSet) -> LineSet {
        let mirrored = |set: LineSet| set.min(set.reversed(self.evens));
        if self.even_board {
            mirrored(set).min(mirrored(set.complement(self.evens)))
        } else {
            mirrored(set)
        }
    }

    /// The Ce of the kept terms.
    pub fn even_columns(self) -> Vec<LineSet> {
        let kept = |&set: &LineSet| {
            self.rank(set) <= self.rank(self.even_rows)
                && (self.even_board || self.rank(set) == set)
        };
        LineSet::choose(self.evens, self.even_rows.len()).filter(kept).collect()
    }

    /// The Co of the kept terms, which are also their Ro.
    pub fn odd_lines(self) -> Vec<LineSet> {
        let fewer = usize::from(!self.even_board);
        LineSet::choose(self.evens - fewer, self.even_rows.len() - fewer)
            .filter(|&set| self.keeps_odd(set))
            .collect()
    }

    /// Whether terms with this Ro, or this Co, are kept.
    pub fn keeps_odd(self, lines: LineSet) -> bool {
        !self.even_board || self.rank(lines) <= self.rank(self.even_rows)
    }

    /// Whether this Ro or Co lowers a term's weight.
    pub fn ties(self, lines: LineSet) -> bool {
        self.even_board && self.rank(lines) == self.rank(self.even_rows)
    }

    /// The weight of a kept term in thirds, given how many of its Ro and Co tie.
    pub fn thirds(self, even_columns: LineSet, odd_ties: usize) -> u64 {
        if self.even_board {
            return WHOLE_CLASS_IN_THIRDS
                / (1 + odd_ties as u64 + u64::from(self.ties(even_columns)));
        }
        let palindrome = |set: LineSet| set.reversed(self.evens) == set;
        let unmoved =
            [palindrome(self.even_rows), palindrome(even_columns), self.even_rows == even_columns];
        WHOLE_CLASS_IN_THIRDS >> unmoved.into_iter().filter(|&unmoved| unmoved).count()
    }
}
