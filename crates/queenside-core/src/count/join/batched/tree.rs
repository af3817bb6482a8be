//! The tree of a batch: which tables share which bodies, and the passes that make those.
//!
//! Tables whose tail sides begin with the same rows share a *node*, and the bodies on those rows:
//!
//! ```text
//! lead side -- 13 -- 15 -+- 11 -+- tails 17 9 19, 17 9 7, 9 19 7 ...
//!                        |      `- 17 -- tails 5 23, 5 3 ...
//!                        `- 17 -- tails 9 19 7 ...
//! ```
//!
//! A *pass* makes the bodies of some siblings. They read the same lists, which are then still in the
//! cache. Only a node with children has its bodies kept, and a pass has one such at most.

use super::branching::{Branch, Unfinished, rows_of};
use super::tails::TailRows;
use crate::common::bits;

pub struct Tree {
    /// Each comes after the one that kept its parent's bodies, and before the next that keeps any at that depth.
    pub passes: Vec<Pass>,
    /// For each table, its *slot*: its place among the tables of all passes.
    pub slots: Vec<usize>,
}

pub struct Pass {
    /// How many queens of the tail side its bodies have.
    pub depth: usize,
    pub nodes: Vec<Node>,
    pub keeps_first_node: bool,
    /// The tables that it finishes, which have the slots from `first_slot` on.
    pub tables: Vec<TailRows>,
    pub first_slot: usize,
}

pub struct Node {
    /// The row of its bodies' last queen.
    pub row: usize,
    /// The rows that the tails of its tables have.
    pub sliced_rows: Vec<usize>,
}

impl Tree {
    /// `root` stands for the lead side, and has so many tables below it.
    pub fn new(root: &Branch, tables: usize) -> Self {
        let mut tree = Self { passes: Vec::new(), slots: vec![0; tables] };
        tree.add_passes(root, 1);
        tree
    }

    /// Adds the passes of all that is below `parent`, whose children are at this depth.
    fn add_passes(&mut self, parent: &Branch, depth: usize) {
        let (mut leaves, inner): (Vec<_>, Vec<_>) =
            parent.children.iter().partition(|child| child.children.is_empty());
        for kept in inner {
            self.add_pass(&[vec![kept], std::mem::take(&mut leaves)].concat(), depth);
            self.add_passes(kept, depth + 1);
        }
        if !leaves.is_empty() {
            self.add_pass(&leaves, depth);
        }
    }

    fn add_pass(&mut self, siblings: &[&Branch], depth: usize) {
        let first_slot = self.passes.last().map_or(0, |pass| pass.first_slot + pass.tables.len());
        let keeps_first_node = !siblings[0].children.is_empty();
        let mut pass =
            Pass { depth, nodes: Vec::new(), keeps_first_node, tables: Vec::new(), first_slot };
        for (node, branch) in siblings.iter().enumerate() {
            let sliced_rows = Vec::from_iter(bits::members(rows_of(&branch.finished)));
            for &Unfinished { table, rows } in &branch.finished {
                self.slots[table] = first_slot + pass.tables.len();
                pass.tables.push(TailRows::new(
                    node,
                    &Vec::from_iter(bits::members(rows)),
                    &sliced_rows,
                ));
            }
            pass.nodes.push(Node { row: branch.row, sliced_rows });
        }
        self.passes.push(pass);
    }
}
