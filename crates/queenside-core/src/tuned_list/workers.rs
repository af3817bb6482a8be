//! Searching runs of prefixes on several threads, and handing the results back in order.
//!
//! A *job* is a run of consecutive prefixes. Each job has a channel of its own for its result, and
//! the channels wait in a queue in the order of the jobs. So it does not matter which ends first.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use rayon::ThreadPool;

use super::attacks::Attacks;
use super::kernel::Kernel;
use super::subtree::Subtree;
use super::tree::{Prefix, Tree};
use crate::common::backend::Detected;
use crate::common::{Error, threads};
use crate::symmetry::is_canonical;

/// Enough jobs in flight that one slow job leaves no thread idle. It bounds the memory too.
const JOBS_PER_THREAD: usize = 8;

pub(super) struct Workers {
    tree: Tree,
    backend: Detected,
    /// `None` if the reader's own thread does the search.
    pool: Option<ThreadPool>,
    in_flight: VecDeque<Receiver<Vec<Subtree>>>,
}

impl Workers {
    pub fn new(tree: Tree, backend: Detected, threads: usize) -> Result<Self, Error> {
        let shared = threads > 1 && tree.tail_rows() > 0;
        let pool = shared.then(|| threads::pool(threads)).transpose()?;
        Ok(Self { tree, backend, pool, in_flight: VecDeque::new() })
    }

    /// The subtrees that have solutions, of the next few prefixes. `None` once there are no more
    /// prefixes and no job is in flight.
    pub fn next_batch(
        &mut self,
        mut prefixes: impl Iterator<Item = (Prefix, Attacks)>,
    ) -> Option<Vec<Subtree>> {
        let tree = self.tree;
        let backend = self.backend;
        // Subtrees shrink as the cut moves down; this keeps a job near a millisecond. Without
        // tails each prefix is a solution, and waits for no other.
        let prefixes_per_job = if tree.tail_rows() == 0 { 1 } else { tree.prefix_rows.pow(2) };
        let mut jobs = std::iter::from_fn(|| {
            let job: Vec<_> = prefixes.by_ref().take(prefixes_per_job).collect();
            (!job.is_empty()).then_some(job)
        });
        let Some(pool) = &self.pool else {
            return jobs.next().map(|job| search(tree, backend, &job));
        };
        let room = JOBS_PER_THREAD * pool.current_num_threads() - self.in_flight.len();
        for job in jobs.take(room) {
            let (sender, receiver) = mpsc::sync_channel(1);
            // A send fails only when the list has been dropped.
            pool.spawn(move || drop(sender.send(search(tree, backend, &job))));
            self.in_flight.push_back(receiver);
        }
        Some(self.in_flight.pop_front()?.recv().expect("every job sends its result"))
    }
}

fn search(tree: Tree, backend: Detected, job: &[(Prefix, Attacks)]) -> Vec<Subtree> {
    let mut kernel = Kernel::new(backend, tree.tail_rows());
    let mut subtrees = Vec::new();
    let mut tails = Vec::new();
    let mut columns = Vec::new();
    for &(prefix, attacks) in job {
        tails.clear();
        kernel.search(attacks, |row| tree.allowed(&prefix, tree.prefix_rows + row), &mut tails);
        if tree.distinct {
            tree.write_prefix(&prefix, &mut columns);
            tails.retain(|&tail| {
                tree.write_tail(tail, &mut columns);
                is_canonical(&columns)
            });
        }
        if !tails.is_empty() {
            tails.sort_unstable();
            subtrees.push(Subtree { prefix, tails: tails.as_slice().into() });
        }
    }
    subtrees
}
