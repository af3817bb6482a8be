//! The solutions that share a prefix, at eight bytes each.

use super::tree::{Prefix, Tree};

/// The columns of the rows below the cut, five bits each with the bottom row lowest. Tails of one
/// prefix therefore order as their solutions do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tail(pub u64);

impl Tail {
    pub const COLUMN_BITS: usize = 5;
    pub const MAX_ROWS: usize = 64 / Self::COLUMN_BITS;

    /// The columns, top row first; a shorter tail has zeros in front.
    #[inline]
    pub fn columns(self) -> [u32; Self::MAX_ROWS] {
        let shift = |row| (Self::MAX_ROWS - 1 - row) * Self::COLUMN_BITS;
        std::array::from_fn(|row| (self.0 >> shift(row)) as u32 % (1 << Self::COLUMN_BITS))
    }
}

/// A prefix with its tails, in order.
#[derive(Clone, Default)]
pub(super) struct Subtree {
    pub prefix: Prefix,
    pub tails: Box<[Tail]>,
}

impl Subtree {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.tails)
    }

    /// Swaps left and right, which reverses the order.
    pub fn mirror(&mut self, tree: Tree) {
        self.prefix = tree.mirrored(&self.prefix);
        // No column is past the rightmost, so subtracting from it borrows nothing.
        let rightmost = (0..tree.tail_rows())
            .fold(0, |tail, _| tail << Tail::COLUMN_BITS | (tree.n as u64 - 1));
        self.tails.reverse();
        self.tails.iter_mut().for_each(|tail| tail.0 = rightmost - tail.0);
    }
}
