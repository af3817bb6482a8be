//! A set of rows as its two halves, and the ways to move it.

use super::line_set::{LineSet, line_counts};

/// The rows whose queens stand on one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowSet {
    pub even: LineSet,
    pub odd: LineSet,
}

impl RowSet {
    /// The rows of the other colour.
    pub fn complement(self, n: usize) -> Self {
        let lines = line_counts(n);
        Self { even: self.even.complement(lines.even), odd: self.odd.complement(lines.odd) }
    }

    /// Row r becomes row n - 1 - r. On an even board that changes its parity.
    pub fn reversed(self, n: usize) -> Self {
        let lines = line_counts(n);
        let even = self.even.reversed(lines.even);
        let odd = self.odd.reversed(lines.odd);
        if n.is_multiple_of(2) { Self { even: odd, odd: even } } else { Self { even, odd } }
    }

    /// A cyclic shift: the top row goes to the bottom, and all others move up by one.
    ///
    /// On an odd board that would change the sizes of the halves, and so k. There each half is
    /// shifted by itself, which moves the rows up by two.
    pub fn cycled(self, n: usize) -> Self {
        let lines = line_counts(n);
        if n.is_multiple_of(2) {
            Self { even: self.odd, odd: self.even.cycled(lines.even) }
        } else {
            Self { even: self.even.cycled(lines.even), odd: self.odd.cycled(lines.odd) }
        }
    }

    /// Undoes [`cycled`](Self::cycled).
    pub fn cycled_back(self, n: usize) -> Self {
        let lines = line_counts(n);
        if n.is_multiple_of(2) {
            Self { even: self.odd.cycled_back(lines.even), odd: self.even }
        } else {
            Self { even: self.even.cycled_back(lines.even), odd: self.odd.cycled_back(lines.odd) }
        }
    }

    /// This set and its cyclic shifts in order, each once.
    pub fn cyclic_shifts(self, n: usize) -> impl Iterator<Item = Self> {
        let next = move |rows: &Self| Some(rows.cycled(n)).filter(|&next| next != self);
        std::iter::successors(Some(self), next)
    }
}
