//! Sets of rows or of columns, split by parity.

use crate::bits;

/// Some of the even lines of a board, or some of the odd ones. Member i is line 2i or 2i + 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LineSet(pub u16);

impl LineSet {
    /// The most lines of one parity.
    pub const MAX_LINES: usize = u16::BITS as usize;

    /// Every way to choose `len` out of `lines`, in ascending order.
    pub fn choose(lines: usize, len: usize) -> impl Iterator<Item = Self> {
        (0..=bits::below(lines) as u16).map(Self).filter(move |set| set.len() == len)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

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

    /// Each member i becomes i - 1, and member 0 the last.
    pub fn rotated(self, lines: usize) -> Self {
        Self(((self.index() | (self.index() & 1) << lines) >> 1) as u16)
    }

    /// A bit for each of the board's lines that it stands for.
    pub fn on_board(self, parity: usize) -> u32 {
        bits::members(self.0.into()).map(|member| 1 << (2 * member + parity)).sum()
    }
}

/// How many even and odd lines a board has.
pub(super) fn halves(n: usize) -> [usize; 2] {
    [n.div_ceil(2), n / 2]
}

/// The rows whose queens stand on one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rows {
    pub even: LineSet,
    pub odd: LineSet,
}

impl Rows {
    pub fn complement(self, n: usize) -> Self {
        let [evens, odds] = halves(n);
        Self { even: self.even.complement(evens), odd: self.odd.complement(odds) }
    }

    /// Row r becomes row n - 1 - r.
    pub fn reversed(self, n: usize) -> Self {
        let [evens, odds] = halves(n);
        let (even, odd) = (self.even.reversed(evens), self.odd.reversed(odds));
        if evens == odds { Self { even: odd, odd: even } } else { Self { even, odd } }
    }

    /// The top row goes to the bottom and all others move up. For odd n that would upset the
    /// balance of parities, so the top even row and the top odd row go together.
    pub fn rotated(self, n: usize) -> Self {
        let [evens, odds] = halves(n);
        if evens == odds {
            Self { even: self.odd, odd: self.even.rotated(evens) }
        } else {
            Self { even: self.even.rotated(evens), odd: self.odd.rotated(odds) }
        }
    }

    /// These rows and their rotations, each once.
    pub fn rotations(self, n: usize) -> impl Iterator<Item = Self> {
        let next = move |rows: &Self| Some(rows.rotated(n)).filter(|&next| next != self);
        std::iter::successors(Some(self), next)
    }
}
