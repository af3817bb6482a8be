//! The depth-first walk from the root down to the cut, which yields the prefixes in order.
//!
//! It keeps its own stack in place of recursion, so that it can pause after any node: on a large
//! board the next prefix can be hours away, and the caller must be able to stop.

use super::attacks::Attacks;
use super::tree::{Prefix, Tree};
use crate::common::bits;

/// A peaceful placement of queens in the top rows.
struct Node {
    /// How many rows have their queen.
    rows: usize,
    /// The column of the queen in the last of those rows.
    column: u8,
    attacks: Attacks,
}

/// The prefixes in order, less some that are seen to have no solution.
pub(super) struct Prefixes {
    tree: Tree,
    /// The columns on the path to the node that was visited last.
    prefix: Prefix,
    /// A stack, with the next node in lexicographic order on top.
    to_visit: Vec<Node>,
}

impl Prefixes {
    pub fn new(tree: Tree) -> Self {
        let root = Node { rows: 0, column: 0, attacks: Attacks::default() };
        Self { tree, prefix: Prefix::default(), to_visit: vec![root] }
    }

    /// Forward checking: whether each row and each column without a queen still has a free square.
    /// On large boards this cuts off dead ends many rows early.
    fn has_room(&self, node: &Node) -> bool {
        let whole_row = bits::below(self.tree.n);
        let mut covered = node.attacks.columns;
        for ahead in 0..self.tree.n - node.rows {
            let free = whole_row & !node.attacks.ahead(ahead);
            if free == 0 {
                return false;
            }
            covered |= free;
        }
        covered == whole_row
    }

    /// Visits at most so many nodes, and says whether the next prefix, or the end, has been reached.
    /// That prefix's node stays on top of the stack.
    pub fn approach(&mut self, nodes: usize) -> bool {
        for _ in 0..nodes {
            let Some(node) = self.to_visit.pop() else { return true };
            if !self.has_room(&node) {
                continue;
            }
            if let Some(row) = node.rows.checked_sub(1) {
                self.prefix.0[row] = node.column;
            }
            if node.rows == self.tree.prefix_rows {
                self.to_visit.push(node);
                return true;
            }
            self.push_children(&node, u64::MAX);
        }
        false
    }

    /// From the root, goes straight to the prefix of a solution that the list has.
    pub fn skip_to(&mut self, columns: &[u32]) {
        for (row, &column) in columns[..self.tree.prefix_rows].iter().enumerate() {
            let node = self.to_visit.pop().expect("the solution's node is on top");
            self.push_children(&node, u64::MAX << column);
            self.prefix.0[row] = column as u8;
        }
    }

    /// Those of a node's children that have their queen in one of these columns.
    #[inline]
    fn push_children(&mut self, node: &Node, columns: u64) {
        let free = columns & self.tree.allowed(&self.prefix, node.rows) & !node.attacks.ahead(0);
        // Right to left, so that the leftmost comes off the stack first.
        for column in bits::members(free.reverse_bits()).map(|bit| 63 - bit) {
            self.to_visit.push(Node {
                rows: node.rows + 1,
                column: column as u8,
                attacks: node.attacks.after(column),
            });
        }
    }

    /// The next prefix, if it is wanted. Otherwise it stays the next.
    pub fn next_if(&mut self, is_wanted: impl Fn(&Prefix) -> bool) -> Option<(Prefix, Attacks)> {
        while !self.approach(usize::MAX) {}
        let node = self.to_visit.pop_if(|_| is_wanted(&self.prefix))?;
        Some((self.prefix, node.attacks))
    }
}

impl Iterator for Prefixes {
    type Item = (Prefix, Attacks);

    fn next(&mut self) -> Option<Self::Item> {
        self.next_if(|_| true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::backend::Detected;
    use crate::tuned_list::kernel::Kernel;

    /// Whether a queen in this column of the next row is safe from those above her.
    fn is_safe(above: &[u32], column: u32) -> bool {
        let mut upwards = above.iter().rev().zip(1..);
        upwards.all(|(&other, rows_up)| other != column && other.abs_diff(column) != rows_up)
    }

    fn plain_completions(n: usize, above: &[u32]) -> Vec<Vec<u32>> {
        if above.len() == n {
            return vec![above.to_vec()];
        }
        let safe = (0..n as u32).filter(|&column| is_safe(above, column));
        safe.flat_map(|column| plain_completions(n, &[above, &[column]].concat())).collect()
    }

    /// The eight images of a solution that has the odd columns first, and then the even ones.
    fn known_solutions(n: usize) -> Vec<Vec<u32>> {
        let lines = 0..n as u32;
        let mut evens: Vec<u32> = lines.clone().step_by(2).collect();
        // At these sizes the plain order has a clash.
        if n % 6 == 2 {
            evens.swap(0, 1);
            evens[2..].rotate_left(1);
        }
        let columns: Vec<u32> = lines.clone().skip(1).step_by(2).chain(evens).collect();
        assert!((0..n).all(|row| is_safe(&columns[..row], columns[row])));

        let row_of = |column| columns.iter().position(|&other| other == column).unwrap() as u32;
        let mut images = vec![lines.map(row_of).collect(), columns];
        for image in images.clone() {
            images.push(image.into_iter().rev().collect());
        }
        for image in images.clone() {
            images.push(image.into_iter().map(|column| n as u32 - 1 - column).collect());
        }
        images
    }

    /// No whole list of these sizes ever ends, so take the part below the top of a known solution.
    #[test]
    fn wide_boards_have_the_plain_completions_up_to_the_last_column() {
        for n in [31, 32, 34, 64] {
            for known in known_solutions(n) {
                let (tree, rows) = (Tree::new(n, false), n - 14);
                let (mut prefix, mut attacks) = (Prefix::default(), Attacks::default());
                for (row, &column) in known[..rows].iter().enumerate() {
                    prefix.0[row] = column as u8;
                    attacks = attacks.after(column as usize);
                }
                let expected = plain_completions(n, &known[..rows]);
                assert!(expected.contains(&known));

                for backend in Detected::all() {
                    let to_visit = vec![Node { rows, column: prefix.0[rows - 1], attacks }];
                    let mut kernel = Kernel::new(backend, tree.tail_rows());
                    let (mut found, mut columns) = (Vec::new(), Vec::new());
                    for (prefix, attacks) in (Prefixes { tree, prefix, to_visit }) {
                        let mut tails = Vec::new();
                        kernel.search(attacks, |_| bits::below(n), &mut tails);
                        tails.sort();
                        tree.write_prefix(&prefix, &mut columns);
                        for tail in tails {
                            tree.write_tail(tail, &mut columns);
                            found.push(columns.clone());
                        }
                    }
                    assert_eq!(found, expected, "n = {n}, {backend:?}");
                }
            }
        }
    }
}
