//! The search tree, where it is cut, and the scalar walk down to the cut.

use super::subtree::Tail;
use super::{MAX_SIZE, kernel};
use crate::border::Border;
use crate::{Solution, bits};

/// The tree of one list.
#[derive(Clone, Copy)]
pub(super) struct Tree {
    pub n: usize,
    /// The rows above the cut.
    pub prefix_rows: usize,
    /// Only the least solution of each class is wanted.
    pub distinct: bool,
}

/// What the queens above a row attack in it, as sets of columns.
#[derive(Clone, Copy, Default)]
pub(super) struct Attacks {
    pub columns: u64,
    pub diagonals: u64,
    pub anti_diagonals: u64,
}

impl Attacks {
    /// What is attacked in the next row, with one more queen in this one.
    fn after(self, column: usize) -> Self {
        let bit = 1 << column;
        Self {
            columns: self.columns | bit,
            diagonals: (self.diagonals | bit) << 1,
            anti_diagonals: (self.anti_diagonals | bit) >> 1,
        }
    }

    /// What these queens attack some rows further down.
    pub fn ahead(self, rows: usize) -> u64 {
        self.columns | self.diagonals << rows | self.anti_diagonals >> rows
    }
}

/// The columns of the rows above the cut, and zeros after them. Ordered as in the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Prefix([u8; MAX_SIZE]);

impl Default for Prefix {
    fn default() -> Self {
        Self([0; MAX_SIZE])
    }
}

impl Tree {
    pub fn new(n: usize, distinct: bool) -> Self {
        // The top row is always above the cut: the mirror and the border both start from it.
        let tail_rows =
            if n > kernel::MAX_SIZE { 0 } else { n.saturating_sub(1).min(Tail::MAX_ROWS) };
        Self { n, prefix_rows: n - tail_rows, distinct }
    }

    pub fn tail_rows(self) -> usize {
        self.n - self.prefix_rows
    }

    /// The columns of `row` that are worth a try, in a board that starts like `prefix`.
    pub fn allowed(self, prefix: &Prefix, row: usize) -> u64 {
        match (self.distinct, row) {
            (false, _) => bits::below(self.n),
            (true, 0) => bits::below(Border::margins(self.n).end),
            (true, _) => Border::new(self.n, prefix.0[0].into()).allowed(row),
        }
    }

    pub fn mirrored(self, prefix: &Prefix) -> Prefix {
        let mut mirrored = *prefix;
        mirrored.0[..self.prefix_rows]
            .iter_mut()
            .for_each(|column| *column = self.n as u8 - 1 - *column);
        mirrored
    }

    pub fn solution(self, prefix: &Prefix, tail: Tail) -> Solution {
        let above = prefix.0[..self.prefix_rows].iter().map(|&column| column.into());
        let below = tail.columns().into_iter().skip(Tail::MAX_ROWS - self.tail_rows());
        Solution::found(above.chain(below.map(|column| column as usize)))
    }

    /// Turns `solution` into the one with the same prefix and this tail.
    #[inline]
    pub fn write_tail(self, tail: Tail, solution: &mut Solution) {
        solution.overwrite(|columns| match columns[self.prefix_rows..].as_mut_array() {
            Some(full) => *full = tail.columns(),
            None => columns[self.prefix_rows..]
                .copy_from_slice(&tail.columns()[Tail::MAX_ROWS - self.tail_rows()..]),
        });
    }

    pub fn prefixes(self) -> Prefixes {
        let root = Node { rows: 0, column: 0, attacks: Attacks::default() };
        Prefixes { tree: self, prefix: Prefix::default(), to_visit: vec![root] }
    }
}

struct Node {
    rows: usize,
    /// Of the queen in the last of those rows.
    column: u8,
    attacks: Attacks,
}

/// The prefixes in order, less some that are seen to have no solution.
pub(super) struct Prefixes {
    tree: Tree,
    prefix: Prefix,
    to_visit: Vec<Node>,
}

impl Prefixes {
    /// Whether each row left has a free square, and each column left too. On large boards this
    /// cuts off dead ends many rows early.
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
            let free = self.tree.allowed(&self.prefix, node.rows) & !node.attacks.ahead(0);
            // Right to left, so that the leftmost comes off the stack first.
            for column in bits::members(free.reverse_bits()).map(|bit| 63 - bit) {
                self.to_visit.push(Node {
                    rows: node.rows + 1,
                    column: column as u8,
                    attacks: node.attacks.after(column),
                });
            }
        }
        false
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
    use super::super::kernel::Kernel;
    use super::*;
    use crate::backend::Detected;
    use crate::{Board, Square};

    fn plain_completions(board: &Board, row: usize) -> Vec<Solution> {
        if let Some(solution) = board.to_solution() {
            return vec![solution];
        }
        let with_queen = |column| {
            let mut board = board.clone();
            board
                .place(Square::new(row, column))
                .map_or(Vec::new(), |()| plain_completions(&board, row + 1))
        };
        (0..board.size()).flat_map(with_queen).collect()
    }

    /// No whole list of these sizes ever ends, so take the part below the top of a known solution.
    #[test]
    fn wide_boards_have_the_plain_completions_up_to_the_last_column() {
        for n in [31, 32, 34, 64] {
            let known = match n {
                32 => crate::solutions(n).unwrap().next().unwrap(),
                _ => Solution::found((1..n).step_by(2).chain((0..n).step_by(2))),
            };
            for known in crate::Symmetry::ALL.map(|symmetry| known.transformed(symmetry)) {
                let (tree, rows) = (Tree::new(n, false), n - 14);
                let (mut board, mut prefix, mut attacks) =
                    (Board::new(n), Prefix::default(), Attacks::default());
                for queen in known.queens().take(rows) {
                    board.place(queen).unwrap();
                    prefix.0[queen.row()] = queen.column() as u8;
                    attacks = attacks.after(queen.column());
                }
                let expected = plain_completions(&board, rows);
                assert!(expected.contains(&known));

                for backend in Detected::all() {
                    let to_visit = vec![Node { rows, column: prefix.0[rows - 1], attacks }];
                    let (mut kernel, mut found) =
                        (Kernel::new(backend, tree.tail_rows()), Vec::new());
                    for (prefix, attacks) in (Prefixes { tree, prefix, to_visit }) {
                        let mut tails = Vec::new();
                        kernel.search(attacks, |_| bits::below(n), &mut tails);
                        tails.sort();
                        found.extend(tails.into_iter().map(|tail| tree.solution(&prefix, tail)));
                    }
                    assert_eq!(found, expected, "n = {n}, {backend:?}");
                }
            }
        }
    }
}
