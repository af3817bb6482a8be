//! One tree, searched by many walks. In each *round* every walk runs for a *slice*, a fixed number
//! of nodes; then those that have ended are replaced by splitting others.
//!
//! The number of walks grows with the nodes searched so far, and never depends on the threads. So
//! one thread and many visit the same nodes, and find the same solution. Walks in different parts
//! of the tree also keep one bad early choice from holding up the whole search.

use std::sync::Arc;

use queenside_core::common::Error;

use super::walk::{self, Pause, Walk};
use crate::board::Square;
use crate::complete::cover::Cover;
use crate::complete::crew::{Crew, MAX_TASKS};

/// A round has about one slice for this many that have been run.
const GROWTH: u64 = 4;

pub(in crate::complete) enum Searched {
    Found(Vec<Square>),
    Exhausted,
    Unfinished,
}

pub(in crate::complete) struct Exact {
    cover: Arc<Cover>,
    walks: Vec<Walk>,
    slice_nodes: u64,
    node_work: u64,
    /// Of all rounds so far, with slices that ended early counted in full.
    nodes: u64,
}

impl Exact {
    pub fn new(cover: &Arc<Cover>) -> Result<Self, Error> {
        let root = Walk::new(cover)?;
        Ok(Self {
            cover: Arc::clone(cover),
            slice_nodes: root.slice_nodes(),
            node_work: root.node_work(),
            walks: vec![root],
            nodes: 0,
        })
    }

    /// Goes on from where it paused, for about this much work. It must not be called again once it
    /// has found a solution, or that there is none.
    pub fn find(&mut self, work: u64, crew: &Crew<'_>) -> Result<Searched, Error> {
        let end = self.nodes.saturating_add(work.div_ceil(self.node_work));
        while self.nodes < end {
            let slice = self.start_round();
            let found = crew.first_result(&mut self.walks, |walk, _, searched| {
                let mut nodes = slice;
                let pause = walk.advance(&mut nodes);
                *searched = slice - nodes;
                let queens = walk.queens().map(|queen| self.cover.square(queen));
                Ok((pause == Pause::Found).then(|| queens.collect()))
            })?;
            if let Some(queens) = found {
                return Ok(Searched::Found(queens));
            }
            if self.walks.iter().all(Walk::is_exhausted) {
                return Ok(Searched::Exhausted);
            }
            self.walks.retain(|walk| !walk.is_exhausted());
        }
        Ok(Searched::Unfinished)
    }

    pub fn count(mut self, crew: &Crew<'_>) -> Result<u128, Error> {
        let mut total = 0;
        while !self.walks.is_empty() {
            let slice = self.start_round();
            let mut tallies: Vec<_> = self.walks.iter_mut().map(|walk| (walk, 0u64)).collect();
            crew.run_all(&mut tallies, |(walk, tally)| {
                let mut nodes = slice;
                while walk.advance(&mut nodes) == Pause::Found {
                    *tally += 1;
                }
                crew.add_nodes(slice - nodes);
            })?;
            total += tallies.iter().map(|&(_, tally)| u128::from(tally)).sum::<u128>();
            self.walks.retain(|walk| !walk.is_exhausted());
        }
        Ok(total)
    }

    /// A rough guess at the part of the tree that is left, from 1 down to 0.
    pub fn unexplored(&self) -> f64 {
        self.walks.iter().map(Walk::unexplored).sum()
    }

    /// Goes back to the root, where the lines that have proved hard now come first.
    pub fn restart(&mut self) {
        self.walks.truncate(1);
        self.walks[0].start_below(&[]);
    }

    /// One of the walks, with what it has learnt of the lines.
    pub fn any_walk(&self) -> &Walk {
        &self.walks[0]
    }

    /// Returns the nodes of a slice.
    fn start_round(&mut self) -> u64 {
        // A walk is worth having only if it gets enough nodes to reach the bottom of the tree.
        let nodes_per_walk = self.slice_nodes.max(self.cover.needy as u64);
        let wanted = (self.nodes / nodes_per_walk / GROWTH).min(MAX_TASKS as u64);
        walk::split_largest(&mut self.walks, wanted as usize);
        self.nodes += self.slice_nodes * self.walks.len() as u64;
        self.slice_nodes
    }
}
