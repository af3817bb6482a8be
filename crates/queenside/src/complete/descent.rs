//! Going through the completions in lexicographic order, on a board too hard to be searched whole.
//!
//! A *prefix* is the board with queens on its top open rows. The descent is a depth-first search of
//! prefixes, leftmost first, in which each prefix on the way down has a paused search of its own.
//!
//! To find a completion of a tight prefix costs far more than to refute its neighbours, and it is not
//! needed: the descent comes to the first completion by itself. So a prefix gets only a short search,
//! and if that does not refute it, the descent goes on below it. The prefix may be impossible all the
//! same. So whenever one of its children is refuted, its own search gets as much work as that took.
//! An impossible prefix then costs about twice the cheaper of the two ways to refute it.
//!
//! What must hold: a prefix is left only once it is refuted, or all its children have been left. So
//! the order never depends on what the searches find, or on how much work they get.

use std::task::Poll;

pub(super) use super::branching::MAX_ROWS;
use queenside_core::common::Error;

use super::crew::Crew;
use super::methods::Lineup;
use super::problem::{OrReason, Problem};
use super::reason::Reason;
use super::turns::Turns;
use crate::board::{Instance, Square};

/// A prefix with at most this many open rows is a *part*, which the exact search can list whole.
const PART_ROWS: usize = if cfg!(test) { 3 } else { 18 };
/// A prefix's first search has this much work for the cube of its open rows, which pays for a few
/// nodes of branching on counts.
const FIRST_WORK_PER_CUBE: u64 = 25;
/// Turns stop doubling here, so that a prefix gets little more than its due, and a caller can pause.
const LONGEST_TURN: u64 = 1 << 25;

/// Whether the instance has few enough rows without a queen.
pub(super) fn takes(instance: &Instance) -> bool {
    instance.size().saturating_sub(instance.queens().count()) <= MAX_ROWS
}

struct Prefix {
    instance: Instance,
    problem: Problem,
    /// `None` once it is known to have a completion.
    search: Option<Turns>,
    /// The free squares of its top open row that are yet to be tried, the leftmost last.
    untried: Vec<Square>,
    /// The work that its search has done, and that its refuted children took.
    own_work: u64,
    work_below: u64,
}

impl Prefix {
    fn new(instance: Instance, lineup: Lineup, crew: &Crew<'_>) -> Result<OrReason<Self>, Error> {
        Ok(Problem::new(&instance, crew)?.map(|problem| {
            let open = &problem.open;
            let in_row = |&row: &u32| {
                open.columns.iter().map(move |&column| Square::new(row as usize, column as usize))
            };
            let top_row = open.rows.iter().take(1).flat_map(in_row);
            let untried = top_row.filter(|&square| open.is_free(square)).rev().collect();
            let search = Some(Turns::new(open, lineup));
            Self { instance, problem, search, untried, own_work: 0, work_below: 0 }
        }))
    }

    fn open_rows(&self) -> usize {
        self.problem.open.rows.len()
    }

    /// The rows above its top open one.
    fn filled_rows(&self) -> usize {
        self.problem.open.rows.first().map_or(self.instance.size(), |&row| row as usize)
    }

    /// Whether its search has had less than its due. A part is searched until it is decided.
    fn is_owed_work(&self) -> bool {
        let rows = self.open_rows();
        let due = FIRST_WORK_PER_CUBE * rows.pow(3) as u64 + self.work_below;
        self.search.is_some() && (rows <= PART_ROWS || self.own_work < due)
    }

    /// Gives its search one turn, and returns the reason if that refutes it.
    fn take_turn(&mut self, crew: &Crew<'_>) -> Result<Option<Reason>, Error> {
        let Some(search) = &mut self.search else { return Ok(None) };
        search.shorten_to(LONGEST_TURN);
        self.own_work += search.length();
        let scene = self.problem.scene(&self.instance, crew);
        let Some(finding) = search.take_turn(scene)? else { return Ok(None) };
        self.search = None;
        Ok(self.problem.checked(finding, &self.instance)?.answer.err())
    }
}

pub(super) struct Descent {
    /// From the board itself down.
    path: Vec<Prefix>,
    lineup: Lineup,
    /// Why the board is impossible, if it turns out to be.
    pub reason: Reason,
}

impl Descent {
    /// For an instance that it `takes`.
    pub fn new(instance: &Instance, crew: &Crew<'_>) -> Result<Self, Error> {
        let lineup = crew.lineup.for_prefixes();
        Ok(match Prefix::new(instance.clone(), lineup, crew)? {
            Ok(root) => Self { path: vec![root], lineup, reason: Reason::SEARCH },
            Err(reason) => Self { path: Vec::new(), lineup, reason },
        })
    }

    /// Takes one turn or step towards the next part that has a completion. `None` after the last.
    pub fn next_part(&mut self, crew: &Crew<'_>) -> Result<Poll<Option<Instance>>, Error> {
        crew.stop.check()?;
        self.note_progress(crew);
        let Some(prefix) = self.path.last_mut() else { return Ok(Poll::Ready(None)) };
        if prefix.is_owed_work() {
            if let Some(reason) = prefix.take_turn(crew)? {
                if self.path.len() == 1 {
                    self.reason = reason;
                }
                self.leave();
            }
        } else if prefix.open_rows() <= PART_ROWS {
            let part = prefix.instance.clone();
            self.leave();
            return Ok(Poll::Ready(Some(part)));
        } else if let Some(square) = prefix.untried.pop() {
            let mut child = prefix.instance.clone();
            child.add_queen(square)?;
            self.path.extend(Prefix::new(child, self.lineup, crew)?.ok());
        } else {
            self.leave();
        }
        Ok(Poll::Pending)
    }

    fn leave(&mut self) {
        if let (Some(left), Some(parent)) = (self.path.pop(), self.path.last_mut()) {
            parent.work_below += left.own_work + left.work_below;
        }
    }

    /// A prefix that has a completion *settles* its rows, and ends the searches above it.
    fn note_progress(&mut self, crew: &Crew<'_>) {
        let settled = self.path.iter().rposition(|prefix| prefix.search.is_none());
        for prefix in &mut self.path[..settled.unwrap_or(0)] {
            prefix.search = None;
        }
        let settled = settled.map_or(0, |depth| self.path[depth].filled_rows());
        crew.set_rows(settled, self.path.last().map_or(0, Prefix::filled_rows));
    }
}
