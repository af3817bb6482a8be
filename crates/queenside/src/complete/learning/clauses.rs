//! The clauses, and finding those that have one literal left or none.
//!
//! Each clause *watches* its first two literals, and is looked at only when one of them fails. It
//! then watches another that has not failed, if it has one. Going back needs no change here.

use queenside_core::common::small_sort;

use super::trail::{Cause, Literal, Trail};

/// Learnt clauses are halved when there are this many, so that looking through them stays quick.
const FIRST_LIMIT: usize = if cfg!(test) { 16 } else { 2000 };
/// The limit rises by this much each time, so that the search cannot go round in circles.
const LIMIT_STEP: usize = if cfg!(test) { 4 } else { 40 };
/// In the choice of which to keep, a clause that has not been used counts as having this many times
/// its levels.
const IDLE_PENALTY: u32 = 4;

struct Clause {
    literals: Vec<Literal>,
    /// On how many levels its literals were when it was learnt. With fewer, it is of use more often.
    /// 0 for the clause of a needy line.
    levels: u32,
    /// Where the last look for a literal to watch ended. The next goes on from there, since those
    /// before it have mostly failed still.
    looked_to: u32,
    /// Whether it has been a cause of a conflict since clauses were last dropped.
    is_used: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While that holds, the clause need not be fetched.
    other: Literal,
}

pub(super) struct Clauses {
    clauses: Vec<Clause>,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
    learnt: usize,
    limit: usize,
}

impl Clauses {
    pub fn new(squares: usize) -> Self {
        let watches = vec![Vec::new(); 2 * squares];
        Self { clauses: Vec::new(), watches, learnt: 0, limit: FIRST_LIMIT }
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.clauses[clause as usize].literals
    }

    /// The literals of a clause that is a cause of a conflict.
    pub fn use_literals(&mut self, clause: u32) -> &[Literal] {
        self.clauses[clause as usize].is_used = true;
        self.literals(clause)
    }

    /// Returns its index. The first two literals must be those that fail last.
    pub fn add(&mut self, literals: Vec<Literal>, levels: u32) -> u32 {
        let clause = self.clauses.len() as u32;
        self.watches[literals[0].index()].push(Watch { clause, other: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, other: literals[0] });
        self.clauses.push(Clause { literals, levels, looked_to: 2, is_used: false });
        self.learnt += usize::from(levels > 0);
        clause
    }

    /// Looks at the clauses that watch a literal which has just failed, and sets the last literal of
    /// each that has only one left. Returns a clause that has none.
    pub fn visit(
        &mut self,
        failed: Literal,
        trail: &mut Trail,
        looks: &mut u64,
    ) -> Option<&[Literal]> {
        let mut watches = std::mem::take(&mut self.watches[failed.index()]);
        let mut conflict = None;
        *looks += 2 + watches.len() as u64;
        watches.retain_mut(|watch| {
            if conflict.is_some() || trail.holds(watch.other) {
                return true;
            }
            let Clause { literals, looked_to, .. } = &mut self.clauses[watch.clause as usize];
            if literals[0] == failed {
                literals.swap(0, 1);
            }
            watch.other = literals[0];
            if trail.holds(literals[0]) {
                return true;
            }
            let from = *looked_to as usize;
            let is_spare = |&at: &usize| !trail.holds(!literals[at]);
            let spare = (from..literals.len()).find(is_spare).or_else(|| (2..from).find(is_spare));
            *looks += 5;
            match spare {
                Some(at) => {
                    *looked_to = at as u32;
                    literals.swap(1, at);
                    self.watches[literals[1].index()].push(*watch);
                }
                None if trail.holds(!literals[0]) => conflict = Some(watch.clause),
                None => trail.set(literals[0], Cause::Clause(watch.clause)),
            }
            spare.is_none()
        });
        self.watches[failed.index()] = watches;
        conflict.map(|clause| self.literals(clause))
    }

    /// Drops the worse half of the learnt clauses, if there are too many. That changes their
    /// indices, so it is only for level 0, whose causes are never asked for.
    pub fn forget_some(&mut self) {
        if self.learnt < self.limit {
            return;
        }
        self.limit += LIMIT_STEP;
        let mut clauses = std::mem::take(&mut self.clauses);
        small_sort::sort_by_key(&mut clauses, |clause| {
            clause.levels * if clause.is_used { 1 } else { IDLE_PENALTY }
        });
        clauses.truncate(clauses.len() - self.learnt / 2);
        self.learnt = 0;
        self.watches.iter_mut().for_each(Vec::clear);
        for clause in clauses {
            self.add(clause.literals, clause.levels);
        }
    }
}
