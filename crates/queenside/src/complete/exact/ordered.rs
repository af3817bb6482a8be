//! All solutions of a whole cover in lexicographic order, in bounded memory.
//!
//! The search is fast because it branches on any line, so it finds solutions in no useful order. A
//! *part* of the tree is all that lies below given queens in the top open rows. A part with few
//! solutions is searched to its end, and they are sorted. One that turns out to have many is
//! replaced by a smaller part for each free square of its next row.
//!
//! The parts wait in a queue, in order. The threads work on the first few.

use std::collections::VecDeque;
use std::sync::Arc;

use queenside_core::common::Error;

use super::walk::{self, Pause, Walk};
use crate::complete::cover::Cover;
use crate::complete::crew::Crew;

/// A part has many solutions once they have this many queens together.
const SORTED_QUEENS: usize = 1 << 16;
/// With several slices for each thread in a round, one that ends early leaves no thread idle.
const WALKS_PER_THREAD: usize = 4;

/// A solution as the index in the cover of each open row's square, top row first. The cover is in
/// reading order, so these order as the boards do.
type Queens = Vec<u32>;

struct Part {
    top_queens: Vec<u32>,
    /// The squares that replace the last top queen in the parts that follow this one, last first.
    /// Those parts are made only when their turn nears.
    later_squares: Vec<u32>,
    walks: Vec<Walk>,
    found: Vec<Queens>,
}

impl Part {
    /// `walk` is any walk of this cover.
    fn new(top_queens: Vec<u32>, later_squares: Vec<u32>, mut walk: Walk) -> Self {
        walk.start_below(&top_queens);
        Self { top_queens, later_squares, walks: vec![walk], found: Vec::new() }
    }

    /// The part that follows this one in its last top row.
    fn take_sibling(&mut self) -> Option<Self> {
        let square = self.later_squares.pop()?;
        let mut top_queens = self.top_queens.clone();
        *top_queens.last_mut()? = square;
        let later_squares = std::mem::take(&mut self.later_squares);
        Some(Self::new(top_queens, later_squares, self.walks[0].clone()))
    }

    /// The first of the smaller parts that this one is made of.
    fn first_child(&self) -> Self {
        let mut walk = self.walks[0].clone();
        walk.start_below(&self.top_queens);
        let mut squares = walk.free_squares(self.top_queens.len());
        squares.reverse();
        let mut top_queens = self.top_queens.clone();
        top_queens.push(squares.pop().expect("a part with a solution has a square in each row"));
        Self::new(top_queens, squares, walk)
    }

    fn into_sorted(mut self) -> Vec<Queens> {
        self.found.sort_unstable();
        self.found
    }
}

pub(in crate::complete) struct Ordered {
    parts: VecDeque<Part>,
    /// The most solutions that a part with few has.
    few: usize,
}

impl Ordered {
    pub fn new(cover: &Arc<Cover>) -> Result<Self, Error> {
        let whole_tree = Part::new(Vec::new(), Vec::new(), Walk::new(cover)?);
        let rows = cover.needy / 2;
        Ok(Self { parts: [whole_tree].into(), few: SORTED_QUEENS.div_ceil(rows.max(1)) })
    }

    /// The solutions of the next part, which may be none. `None` after the last part.
    pub fn next_part(&mut self, crew: &Crew<'_>) -> Result<Option<Vec<Queens>>, Error> {
        while self.parts.front().is_some_and(|first| !first.walks.is_empty()) {
            self.run_round(crew)?;
        }
        Ok(self.parts.pop_front().map(Part::into_sorted))
    }

    /// What has been found of the next part, for a list that was stopped.
    pub fn into_unfinished_part(mut self) -> Vec<Queens> {
        self.parts.pop_front().map(Part::into_sorted).unwrap_or_default()
    }

    fn run_round(&mut self, crew: &Crew<'_>) -> Result<(), Error> {
        let wanted = if crew.threads() == 1 { 1 } else { WALKS_PER_THREAD * crew.threads() };
        let mut active = 0;
        while active < wanted.min(self.parts.len()) {
            if let Some(sibling) = self.parts[active].take_sibling() {
                self.parts.insert(active + 1, sibling);
            }
            active += 1;
        }
        // The reader waits for the first part, so it gets the threads that the others leave.
        let others: usize = self.parts.range(1..active).map(|part| part.walks.len()).sum();
        walk::split_largest(&mut self.parts[0].walks, wanted.saturating_sub(others));

        let mut tasks = Vec::new();
        for (index, part) in self.parts.range_mut(..active).enumerate() {
            tasks.extend(part.walks.iter_mut().map(|walk| (index, walk, Vec::new())));
        }
        let few = self.few;
        let round = crew.run_all(&mut tasks, |(_, walk, found)| {
            let mut nodes = walk.slice_nodes();
            while found.len() <= few && walk.advance(&mut nodes) == Pause::Found {
                let mut queens: Queens = walk.queens().collect();
                queens.sort_unstable();
                found.push(queens);
            }
            crew.add_nodes(walk.slice_nodes() - nodes);
        });
        let found: Vec<_> = tasks.into_iter().map(|(index, _, found)| (index, found)).collect();
        for (index, found) in found {
            self.parts[index].found.extend(found);
        }
        round?;

        for part in self.parts.range_mut(..active) {
            if part.found.len() > few && !part.walks.iter().all(Walk::is_exhausted) {
                *part = part.first_child();
            }
            part.walks.retain(|walk| !walk.is_exhausted());
        }
        Ok(())
    }
}
