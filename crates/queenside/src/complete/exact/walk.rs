//! A *walk*: a depth-first search that can be paused, taken up again, and split in two.
//!
//! It keeps its own stack, the *path*, in place of recursion. Each *level* of the path has the queen
//! that is being tried on one needy line, and that line's squares that are yet to be tried.
//!
//! ```text
//!            before a split          kept            handed over
//! level 0    a, then b c             a               b c
//! level 1    d, then e               d, then e
//! ```
//!
//! What must hold: all that is left to a walk lies below the untried squares of its path, or below
//! the end of the path if the walk is *fresh*. A split moves untried squares, and never copies them.

use std::sync::Arc;

use queenside_core::common::backend::Detected;
use queenside_core::common::stop::Stop;
use queenside_core::common::{Backend, Error, small_sort};

use super::lanes::Lanes;
use super::lists::Lists;
use super::state::{Choices, Next, State};
use crate::board::Square;
use crate::complete::cover::{Cover, Members};
use crate::complete::log::Log;

/// The work of a *slice*: how long a walk runs before the threads meet, and a stop is noticed.
const SLICE_WORK: u64 = 400_000;

#[derive(Clone)]
enum AnyState {
    Short(Lanes<u16>),
    Medium(Lanes<u32>),
    Long(Lanes<u64>),
    Lists(Lists),
}

/// Compiles `$body` for each kind of state, so that the hot loop has no dispatch in it.
macro_rules! with_state {
    ($any:expr, $state:ident => $body:expr) => {
        match $any {
            AnyState::Short($state) => $body,
            AnyState::Medium($state) => $body,
            AnyState::Long($state) => $body,
            AnyState::Lists($state) => $body,
        }
    };
}

/// Why a walk has paused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::complete) enum Pause {
    /// Its queens are a solution of the cover.
    Found,
    Exhausted,
    OutOfNodes,
}

/// One queen of the path from the root, and the squares that are yet to be tried in its place.
#[derive(Clone, Copy)]
struct Level {
    queen: u32,
    choices: Choices,
    /// How many choices there were at first.
    branches: u32,
}

#[derive(Clone)]
pub(in crate::complete) struct Walk {
    state: AnyState,
    path: Vec<Level>,
    /// The node at the end of the path has not been looked at yet.
    is_fresh: bool,
}

impl Walk {
    /// At the root, with the fastest state that the cover fits in.
    pub fn new(cover: &Arc<Cover>) -> Result<Self, Error> {
        let backend = Detected::new(Backend::default())?;
        let members = Members::new(cover)?;
        let lanes = Lanes::new(cover, &members, backend)
            .map(AnyState::Short)
            .or_else(|| Lanes::new(cover, &members, backend).map(AnyState::Medium))
            .or_else(|| Lanes::new(cover, &members, backend).map(AnyState::Long));
        Ok(Self::on(lanes.unwrap_or_else(|| AnyState::Lists(Lists::new(cover, members)))))
    }

    fn on(state: AnyState) -> Self {
        Self { state, path: Vec::new(), is_fresh: true }
    }

    /// Starts again, with only the tree below these peaceful queens to search. It keeps what it has
    /// learnt of the lines.
    pub fn start_below(&mut self, queens: &[u32]) {
        self.path.clear();
        for (depth, &queen) in queens.iter().enumerate() {
            with_state!(&mut self.state, state => state.step(depth, Some(queen)));
            self.path.push(Level { queen, choices: Choices::default(), branches: 1 });
        }
        self.is_fresh = true;
    }

    /// The free squares of a needy line, in order. The walk must be fresh from `start_below`.
    pub(super) fn free_squares(&mut self, line: usize) -> Vec<u32> {
        let depth = self.path.len();
        with_state!(&mut self.state, state => {
            let mut choices = state.choices(depth, line);
            (0..choices.left).map(|_| state.take_choice(depth, &mut choices)).collect()
        })
    }

    pub fn node_work(&self) -> u64 {
        with_state!(&self.state, state => state.node_work())
    }

    pub(super) fn slice_nodes(&self) -> u64 {
        SLICE_WORK.div_ceil(self.node_work())
    }

    /// The squares of the solution, after `Pause::Found`.
    pub fn queens(&self) -> impl Iterator<Item = u32> {
        self.path.iter().map(|level| level.queen)
    }

    /// Goes on to the next solution, and takes the nodes that it visits from `nodes`.
    pub fn advance(&mut self, nodes: &mut u64) -> Pause {
        let is_fresh = std::mem::take(&mut self.is_fresh);
        with_state!(&mut self.state, state => advance(state, &mut self.path, is_fresh, nodes))
    }

    /// Searches its whole cover, which is what the queens `above` leave of the board, and says whether
    /// that has no solution. Each refuted choice goes to the log, from this depth down.
    ///
    /// The last choice of a line is not logged, nor named in the clauses below it: once the others
    /// are refuted, the checker sees that it is forced.
    pub fn prove(
        &mut self,
        cover: &Cover,
        above: &[Square],
        depth: usize,
        log: &mut Log<'_>,
        stop: &Stop<'_>,
    ) -> Result<bool, Error> {
        loop {
            match self.advance(&mut 1) {
                Pause::Found => return Ok(false),
                Pause::Exhausted => return Ok(true),
                Pause::OutOfNodes => stop.check()?,
            }
            // The path ends at the line whose next choice is due. The one before, if any, has failed.
            if self.path.last().is_some_and(|level| level.choices.left < level.branches) {
                let chosen = self.path.iter().filter(|level| level.choices.left > 0);
                let chosen = chosen.map(|level| cover.square(level.queen));
                log.refuted(depth + self.path.len() - 1, above.iter().copied().chain(chosen))?;
            }
        }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        !self.is_fresh && self.path.is_empty()
    }

    /// The part of the whole tree that is left to this walk, if all branches of a node were as large.
    pub(super) fn unexplored(&self) -> f64 {
        let mut part_of_a_branch = 1.0;
        let mut total = f64::from(self.is_fresh);
        for level in &self.path {
            part_of_a_branch /= f64::from(level.branches);
            total += part_of_a_branch * f64::from(level.choices.left);
        }
        total
    }

    /// Hands the untried choices nearest to the root to a new walk, if this one keeps some work.
    fn split(&mut self) -> Option<Self> {
        let mut with_work = (0..self.path.len()).filter(|&depth| self.path[depth].choices.left > 0);
        let depth = with_work.next()?;
        // Without a second such level, this walk would give away all that it has.
        with_work.next()?;
        let path = self.path[..=depth].to_vec();
        self.path[depth].choices.left = 0;
        Some(Self { state: self.state.clone(), path, is_fresh: false })
    }
}

/// Splits the walks that have most left, each at most once, until there are `wanted` walks.
pub(super) fn split_largest(walks: &mut Vec<Walk>, wanted: usize) {
    if walks.len() >= wanted {
        return;
    }
    let mut by_size: Vec<_> = walks.iter().map(Walk::unexplored).enumerate().collect();
    small_sort::sort_by(&mut by_size, |a, b| b.1.total_cmp(&a.1));
    for (index, _) in by_size {
        if walks.len() < wanted {
            let new = walks[index].split();
            walks.extend(new);
        }
    }
}

/// The hot loop.
#[inline]
fn advance(
    state: &mut impl State,
    path: &mut Vec<Level>,
    is_fresh: bool,
    nodes: &mut u64,
) -> Pause {
    // A walk that has paused goes on with its next untried square, as after a dead end.
    let mut next = if is_fresh { state.step(path.len(), None) } else { Next::Dead };
    loop {
        match next {
            // Back to the deepest level that has a square left to try.
            Next::Dead => while path.pop_if(|level| level.choices.left == 0).is_some() {},
            Next::Solved => return Pause::Found,
            Next::Branch(choices) => path.push(Level { queen: 0, choices, branches: choices.left }),
        }
        let Some(depth) = path.len().checked_sub(1) else { return Pause::Exhausted };
        if *nodes == 0 {
            return Pause::OutOfNodes;
        }
        *nodes -= 1;
        let level = &mut path[depth];
        level.queen = state.take_choice(depth, &mut level.choices);
        next = state.step(depth, Some(level.queen));
    }
}

#[cfg(test)]
mod tests {
    use queenside_core::common::random::Random;
    use queenside_core::common::stop::Stop;

    use super::*;
    use crate::board::{Instance, Square};
    use crate::complete::open::Open;

    /// Pauses every few nodes, and splits at each pause if asked to.
    fn count(state: AnyState, splits: bool) -> usize {
        let mut walks = vec![Walk::on(state)];
        let mut total = 0;
        while let Some(mut walk) = walks.pop() {
            match walk.advance(&mut 7) {
                Pause::Found => total += 1,
                Pause::Exhausted => continue,
                Pause::OutOfNodes => {}
            }
            if splits {
                walks.extend(walk.split());
            }
            walks.push(walk);
        }
        total
    }

    #[test]
    fn every_kind_of_state_counts_what_the_lists_count_however_it_is_split() {
        let mut random = Random::new(1);
        let mut total_in_short_lanes = 0;
        for n in (4..=22).flat_map(|n| [n; 3]) {
            // About eight free squares a line, around a planted solution.
            let planted = crate::find::find_random(n, 1).unwrap().unwrap();
            let mut instance = Instance::new(n).unwrap();
            for (row, column) in (0..n * n).map(|at| (at / n, at % n)) {
                if random.below(n) >= 7 && planted.columns()[row] as usize != column {
                    instance.block(Square::new(row, column)).unwrap();
                }
            }
            let open = Open::new(&instance).unwrap().unwrap();
            let cover = Arc::new(Cover::whole(&open, &Stop::default()).unwrap());
            let members = Members::new(&cover).unwrap();
            let lists = AnyState::Lists(Lists::new(&cover, Members::new(&cover).unwrap()));
            let plain = count(lists.clone(), false);
            assert!(plain >= 1);
            assert_eq!(count(lists, true), plain);
            for backend in Detected::all() {
                // A few of these boards have a line too long for the short lanes.
                if let Some(short) = Lanes::new(&cover, &members, backend) {
                    assert_eq!(count(AnyState::Short(short), true), plain);
                    total_in_short_lanes += plain;
                }
                let medium = Lanes::new(&cover, &members, backend).unwrap();
                assert_eq!(count(AnyState::Medium(medium), false), plain);
                let long = Lanes::new(&cover, &members, backend).unwrap();
                assert_eq!(count(AnyState::Long(long), true), plain);
            }
        }
        assert!(total_in_short_lanes > 300);
    }
}
