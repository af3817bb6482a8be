//! Halves: sets of rows, or of columns, that all have one parity. A *line* is a row or a column.

use crate::common::bits;
use crate::count::pairs::{ByParity, Parity};

/// How many even and odd lines a board has. An odd board has one more even line than odd ones.
pub fn line_counts(n: usize) -> ByParity<usize> {
    ByParity { even: n.div_ceil(2), odd: n / 2 }
}

/// Some of the even lines of a board, or some of the odd ones. Bit i stands for line 2i or 2i + 1.
///
/// It does not know its parity, nor how many such lines the board has. Methods take that number as
/// `lines`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineSet(pub u16);

impl LineSet {
    /// The most lines of one parity.
    pub const MAX_LINES: usize = u16::BITS as usize;
    /// Every line that a board can have.
    pub const ALL: Self = Self(u16::MAX);

    /// Every way to choose `len` out of `lines`, in ascending order.
    pub fn choose(lines: usize, len: usize) -> impl Iterator<Item = Self> {
        (0..=bits::below(lines) as u16).map(Self).filter(move |set| set.len() == len)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The set's place in an array that has an item for every set.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn has(self, member: usize) -> bool {
        self.index() >> member & 1 == 1
    }

    pub fn complement(self, lines: usize) -> Self {
        Self(!self.0 & bits::below(lines) as u16)
    }

    /// Each member i becomes `lines - 1 - i`.
    pub fn reversed(self, lines: usize) -> Self {
        Self(u32::from(self.0).reverse_bits().unbounded_shr(32 - lines as u32) as u16)
    }

    /// A cyclic shift: each member i becomes i - 1, and member 0 becomes the last.
    pub fn cycled(self, lines: usize) -> Self {
        let wrapped = (self.index() & 1) << lines;
        Self(((self.index() | wrapped) >> 1) as u16)
    }

    /// Undoes [`cycled`](Self::cycled).
    pub fn cycled_back(self, lines: usize) -> Self {
        let moved = self.index() << 1;
        Self(((moved | moved >> lines) as u64 & bits::below(lines)) as u16)
    }

    /// The set's lines, with bit i for line i of the board.
    pub fn on_board(self, parity: Parity) -> u32 {
        bits::members(self.0.into()).map(|member| 1 << parity.line(member)).sum()
    }
}
