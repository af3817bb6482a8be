//! The list as batches of subtrees, of which the last are not searched for.
//!
//! Swapping left and right turns the k-th solution from the start into the k-th from the end. So the
//! start of the list is kept, up to the middle or as far as memory allows, and mirrored at the end.
//!
//! ```text
//! |  searched and kept  |  searched  :  searched  |  mirrored from what was kept  |
//!                                  middle
//! ```

use std::iter;

use super::prefixes::Prefixes;
use super::subtree::Subtree;
use super::tree::Tree;
use super::workers::Workers;

/// The nodes of a few milliseconds.
const NODES_PER_APPROACH: usize = 1 << 16;

/// How far the list has come.
enum Part {
    /// Each prefix comes before its own mirror image.
    BeforeMiddle,
    /// From the middle up to the mirror image of the last subtree that was kept.
    BeforeMirrored,
    Ended,
}

pub(super) struct Stream {
    tree: Tree,
    prefixes: Prefixes,
    workers: Workers,
    part: Part,
    /// The start of the list, with no gaps.
    kept: Vec<Subtree>,
    /// Bytes that `kept` may still take; `None` once a subtree has not fitted.
    room: Option<usize>,
}

impl Stream {
    pub fn new(tree: Tree, workers: Workers, mirror_bytes: usize) -> Self {
        // A distinct list never has both a solution and its mirror image, so it keeps nothing.
        let room = (!tree.distinct).then_some(mirror_bytes);
        Self {
            tree,
            prefixes: Prefixes::new(tree),
            workers,
            part: Part::BeforeMiddle,
            kept: Vec::new(),
            room,
        }
    }

    /// Skips all prefixes before that of the list's first solution.
    pub fn start_at(&mut self, columns: &[u32]) {
        self.prefixes.skip_to(columns);
    }

    /// Walks a few milliseconds towards the next prefix, and says whether it has got there.
    pub fn approach(&mut self) -> bool {
        matches!(self.part, Part::Ended) || self.prefixes.approach(NODES_PER_APPROACH)
    }

    fn next_before_middle(&mut self) -> Option<Vec<Subtree>> {
        let prefixes =
            iter::from_fn(|| self.prefixes.next_if(|prefix| *prefix < self.tree.mirrored(prefix)));
        let batch = self.workers.next_batch(prefixes)?;
        for subtree in &batch {
            self.room = self.room.and_then(|room| room.checked_sub(subtree.bytes()));
            if self.room.is_some() {
                self.kept.push(subtree.clone());
            }
        }
        Some(batch)
    }

    fn next_before_mirrored(&mut self) -> Option<Vec<Subtree>> {
        let end = self.kept.last().map(|last| self.tree.mirrored(&last.prefix));
        let prefixes =
            iter::from_fn(|| self.prefixes.next_if(|prefix| end.is_none_or(|end| *prefix < end)));
        self.workers.next_batch(prefixes)
    }
}

impl Iterator for Stream {
    type Item = Vec<Subtree>;

    fn next(&mut self) -> Option<Vec<Subtree>> {
        match self.part {
            Part::BeforeMiddle => self.next_before_middle().or_else(|| {
                self.part = Part::BeforeMirrored;
                self.next()
            }),
            Part::BeforeMirrored => self.next_before_mirrored().or_else(|| {
                self.part = Part::Ended;
                let mut mirrored = std::mem::take(&mut self.kept);
                mirrored.reverse();
                mirrored.iter_mut().for_each(|subtree| subtree.mirror(self.tree));
                Some(mirrored)
            }),
            Part::Ended => None,
        }
    }
}
