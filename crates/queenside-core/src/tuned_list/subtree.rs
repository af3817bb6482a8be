//! The solutions that share a prefix, at eight bytes each. The list is handed on in this form.

use super::tail::Tail;
use super::tree::{Prefix, Tree};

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

    /// Swaps left and right: column c becomes n - 1 - c. That reverses the order of the tails.
    pub fn mirror(&mut self, tree: Tree) {
        self.prefix = tree.mirrored(&self.prefix);
        // The tail with n - 1 in every row. No column is greater, so one subtraction from it
        // mirrors all rows at once, without a borrow from one row's bits to the next.
        let mut rightmost = 0;
        for _ in 0..tree.tail_rows() {
            rightmost = rightmost << Tail::COLUMN_BITS | (tree.n as u64 - 1);
        }
        self.tails.reverse();
        for tail in &mut self.tails {
            tail.0 = rightmost - tail.0;
        }
    }
}
