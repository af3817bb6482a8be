//! The tuned search for every solution in lexicographic order.
//!
//! # The idea
//!
//! A *node* of the search tree is a peaceful placement of queens in the top rows. Nearly all nodes
//! are near the bottom, and vector code can search those many at a time, but not in order. So the
//! tree is *cut* twelve rows above the bottom. The few nodes above the cut are walked in order, and
//! what the vector code finds below each of them is sorted.
//!
//! ```text
//! . Q . . . . .   \  the *prefix*: the columns of the rows above the cut
//! . . . Q . . .   /
//! - - - - - - -      the cut
//! . . . . . Q .   \
//! Q . . . . . .    | the *tail*: those of the rows below it, packed into one word
//! ...             /
//! ```
//!
//! A *subtree* is a prefix with all its tails, and a *batch* is a run of subtrees.
//!
//! # The way of a solution
//!
//! ```text
//! prefixes  ->  workers: kernel, then sort  ->  stream  ->  TunedList
//! in order      on several threads              mirrors the list's start to make its end
//! ```
//!
//! `attacks`, `tail`, `tree` and `subtree` are the data that these pass on.
//!
//! # What must hold
//!
//! Batches leave `workers` in the order of their prefixes, and no subtree is empty. So the list is
//! the same for any backend, any number of threads, and however much of it is mirrored.

mod attacks;
mod kernel;
mod prefixes;
mod stream;
mod subtree;
mod tail;
mod tree;
mod workers;

use crate::common::backend::Detected;
use crate::common::{Backend, Error, threads};
use stream::Stream;
use subtree::Subtree;
use tail::Tail;
pub use tree::MAX_SIZE;
use tree::Tree;
use workers::Workers;

/// The most that is kept of the first half of a list, to be mirrored instead of searched for.
const MIRROR_BYTES: usize = 64_000_000;

/// The largest board that the vector code takes.
pub const MAX_VECTOR_SIZE: usize = Tail::MAX_COLUMNS;

/// An error if a board of this size is too large to list.
pub fn check_size(n: usize) -> Result<(), Error> {
    Error::check_size(n, MAX_SIZE, "listing")
}

/// The solutions of one size, found as they are read.
pub struct TunedList {
    tree: Tree,
    stream: Stream,
    /// The subtrees that have been found, after the one that is being read.
    batch: std::vec::IntoIter<Subtree>,
    subtree: Subtree,
    next_tail: usize,
    /// The solutions left in `subtree` and `batch`.
    ready: usize,
}

impl TunedList {
    /// A `backend` that is named is the only one used. `distinct` lists the least of each class.
    pub fn new(
        n: usize,
        distinct: bool,
        backend: Option<Backend>,
        threads: usize,
    ) -> Result<Self, Error> {
        check_size(n)?;
        threads::check(threads)?;
        let detected = Detected::new(backend.unwrap_or_default())?;
        if backend.is_some_and(|named| named != Backend::Scalar) {
            Error::check_size(n, MAX_VECTOR_SIZE, "listing with a vector backend")?;
        }
        let tree = Tree::new(n, distinct);
        Ok(Self::on(tree, Workers::new(tree, detected, threads)?, MIRROR_BYTES))
    }

    fn on(tree: Tree, workers: Workers, mirror_bytes: usize) -> Self {
        Self {
            tree,
            stream: Stream::new(tree, workers, mirror_bytes),
            batch: Vec::new().into_iter(),
            subtree: Subtree::default(),
            next_tail: 0,
            ready: 0,
        }
    }

    /// Skips the part of the tree before the first solution. Nothing must have been read yet.
    pub fn start_at(&mut self, first: &[u32]) {
        self.stream.start_at(first);
    }

    /// The number of solutions that have been found and not read.
    #[inline]
    pub fn ready(&self) -> usize {
        self.ready
    }

    /// Writes the next solution, or is `None` at the end. `columns` must hold the one before, if there
    /// was one: within a subtree only the tail is written.
    #[inline]
    pub fn write_next(&mut self, columns: &mut Vec<u32>) -> Option<()> {
        if self.next_tail == self.subtree.tails.len() {
            self.next_subtree(columns)?;
        }
        self.tree.write_tail(self.subtree.tails[self.next_tail], columns);
        self.next_tail += 1;
        self.ready -= 1;
        Some(())
    }

    /// Searches for a moment, and says whether `write_next` would now return at once.
    pub fn search_briefly(&mut self) -> bool {
        if self.ready == 0 && self.stream.approach() {
            let has_ended = self.next_batch().is_none();
            return has_ended || self.ready > 0;
        }
        self.ready > 0
    }

    fn next_batch(&mut self) -> Option<()> {
        let batch = self.stream.next()?;
        self.ready = batch.iter().map(|subtree| subtree.tails.len()).sum();
        self.batch = batch.into_iter();
        Some(())
    }

    #[cold]
    fn next_subtree(&mut self, columns: &mut Vec<u32>) -> Option<()> {
        while self.ready == 0 {
            self.next_batch()?;
        }
        self.subtree = self.batch.next()?;
        self.next_tail = 0;
        self.tree.write_prefix(&self.subtree.prefix, columns);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solutions(mut list: TunedList) -> impl Iterator<Item = Vec<u32>> {
        let mut columns = Vec::new();
        std::iter::from_fn(move || list.write_next(&mut columns).map(|()| columns.clone()))
    }

    #[test]
    fn list_is_the_same_however_much_of_it_is_mirrored() {
        for (n, threads) in [(1, 1), (5, 1), (8, 2), (9, 1), (13, 1), (14, 3)] {
            let list = |mirror_bytes| {
                let (tree, backend) = (Tree::new(n, false), Detected::new(Backend::default()));
                let workers = Workers::new(tree, backend.unwrap(), threads).unwrap();
                solutions(TunedList::on(tree, workers, mirror_bytes))
            };
            let searched: Vec<_> = list(0).collect();
            for mirror_bytes in [200, 700, 50_000, 700_000, usize::MAX] {
                assert!(
                    list(mirror_bytes).eq(searched.iter().cloned()),
                    "n = {n}, {mirror_bytes} bytes"
                );
            }
        }
    }

    #[test]
    fn a_list_that_starts_at_its_first_solution_is_whole() {
        for (n, distinct) in [(4, false), (9, true), (13, false), (14, true), (20, false)] {
            let read = |first: Option<&Vec<u32>>| {
                let mut list = TunedList::new(n, distinct, None, 1).unwrap();
                first.inspect(|first| list.start_at(first));
                let most = if n < 20 { usize::MAX } else { 20_000 };
                solutions(list).take(most).collect::<Vec<_>>()
            };
            let whole = read(None);
            assert!(read(whole.first()) == whole, "n = {n}");
        }
    }
}
