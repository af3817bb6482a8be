//! The list as batches of subtrees. Its end is its start, mirrored and reversed.
//!
//! ```text
//! |  searched and kept  |  searched  :  searched  |  mirrored from what was kept  |
//!                                  middle
//! ```

use std::iter;

use super::subtree::Subtree;
use super::tree::{Prefixes, Tree};
use super::workers::Workers;

enum Part {
    BeforeMiddle,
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
        // Of a solution and its mirror image, only the first is distinct.
        let room = (!tree.distinct).then_some(mirror_bytes);
        Self {
            tree,
            prefixes: tree.prefixes(),
            workers,
            part: Part::BeforeMiddle,
            kept: Vec::new(),
            room,
        }
    }

    /// Walks a few milliseconds towards the next prefix, and says whether it has got there.
    pub fn approach(&mut self) -> bool {
        matches!(self.part, Part::Ended) || self.prefixes.approach(1 << 16)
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
