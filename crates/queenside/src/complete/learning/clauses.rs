//! The clauses, and finding those that have one literal left or none.
//!
//! Each clause *watches* its first two literals, and is looked at only when one of them fails. It
//! then watches another that has not failed, if it has one. Going back needs no change here.

use super::trail::{Cause, Literal, Trail};

/// Learnt clauses are halved when there are this many more than before, so that looking through them
/// stays quick. The limit rises each time, so that the search cannot go round in circles.
const LIMIT_STEP: usize = if cfg!(test) { 4 } else { 500 };

struct Clause {
    literals: Vec<Literal>,
    /// On how many levels its literals were when it was learnt. With fewer, it is of use more often.
    /// 0 for the clause of a needy line.
    levels: u32,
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
        Self { clauses: Vec::new(), watches, learnt: 0, limit: 4 * LIMIT_STEP }
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.clauses[clause as usize].literals
    }

    /// Returns its index. The first two literals must be those that fail last.
    pub fn add(&mut self, literals: Vec<Literal>, levels: u32) -> u32 {
        let clause = self.clauses.len() as u32;
        self.watches[literals[0].index()].push(Watch { clause, other: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, other: literals[0] });
        self.clauses.push(Clause { literals, levels });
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
            let literals = &mut self.clauses[watch.clause as usize].literals;
            if literals[0] == failed {
                literals.swap(0, 1);
            }
            watch.other = literals[0];
            if trail.holds(literals[0]) {
                return true;
            }
            let spare = (2..literals.len()).find(|&at| !trail.holds(!literals[at]));
            *looks += 3 + spare.unwrap_or(literals.len()) as u64 / 4;
            match spare {
                Some(at) => {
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
        clauses.sort_by_key(|clause| clause.levels);
        clauses.truncate(clauses.len() - self.learnt / 2);
        self.learnt = 0;
        self.watches.iter_mut().for_each(Vec::clear);
        for clause in clauses {
            self.add(clause.literals, clause.levels);
        }
    }
}
