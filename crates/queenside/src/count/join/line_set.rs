//! Sets of rows or of columns within one parity.

use crate::bits;

/// Some of the even lines of a board, or some of the odd ones. Member i is line 2i or 2i + 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LineSet(pub u16);

impl LineSet {
    /// The most lines of one parity.
    pub const MAX_LINES: usize = u16::BITS as usize;

    /// Every way to choose `len` out of `lines`.
    pub fn choose(lines: usize, len: usize) -> impl Iterator<Item = Self> {
        (0..=bits::below(lines) as u16).map(Self).filter(move |set| set.len() == len)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn members(self) -> impl Iterator<Item = usize> {
        bits::members(self.0.into())
    }

    pub fn complement(self, lines: usize) -> Self {
        Self(!self.0 & bits::below(lines) as u16)
    }

    pub fn reversed(self, lines: usize) -> Self {
        Self(self.0.reverse_bits().unbounded_shr((Self::MAX_LINES - lines) as u32))
    }
}
