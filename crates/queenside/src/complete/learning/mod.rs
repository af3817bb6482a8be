//! A search that learns from its dead ends, as a SAT solver does (conflict-driven clause learning).
//!
//! The exact search undoes only its latest queen. If a few lines in one corner cannot be filled, it
//! finds that out anew under each way to fill the rest. This search traces each dead end back to
//! its causes, and never repeats it. A node costs it far more, so it wins only on such boards.
//!
//! - A *literal* says of one square that it has a queen, or that it is empty.
//! - A *clause* is a list of literals, of which at least one holds in every solution. At first
//!   there is one for each needy line: "a queen here, or here, or here".
//! - The search *decides* on a literal, and then sets all that follow: squares in line with a queen
//!   are empty, and the last literal that is left of a clause holds. The `trail` records why.
//! - A *conflict* is a clause whose literals all fail. Its `analysis` gives a new clause. The search goes
//!   back to where that one has a single literal left, and sets it.
//!
//! What must hold: each learnt clause follows from the cover. So a conflict that rests on no
//! decision shows that there is no solution.

mod analysis;
mod clauses;
mod order;
mod trail;

use std::sync::Arc;

use queenside_core::common::Error;
use queenside_core::common::stop::Stop;

use super::cover::{Cover, Members};
use super::crew::Crew;
use super::exact::Searched;
use super::log::Log;
use analysis::Analysis;
use clauses::Clauses;
use order::Order;
use trail::{Cause, Literal, Trail};

/// Each square takes about 100 bytes.
const MAX_SQUARES: usize = 1 << 20;
/// The work of looking at one literal.
const LOOK_WORK: u64 = 5;
/// Each square that the analysis of a conflict meets counts as this many looks.
const LOOKS_PER_CAUSE: u64 = 12;
/// Trouble is local if the cover has more than this many needy lines for each level of the average
/// learnt clause. Random boards, on which the exact search is far quicker, have 5 to 13.
const LINES_PER_LEVEL: u64 = 24;
/// The shortest run between restarts, in conflicts. The unit tests' boards have only a few.
const RESTART_CONFLICTS: u64 = if cfg!(test) { 2 } else { 32 };

pub(super) struct Learner {
    cover: Arc<Cover>,
    members: Members,
    trail: Trail,
    clauses: Clauses,
    order: Order,
    /// The literals of the trail before this have had their consequences set.
    propagated: usize,
    analysis: Analysis,
    /// For each square, whether a decision puts a queen there. The longest trail since the last restart
    /// sets these, so that the search goes back to the best that it had.
    wants_queen: Vec<bool>,
    longest_trail: usize,
    restarts: u64,
    conflicts_to_restart: u64,
    /// The literals looked at since `search` was last called.
    looks: u64,
    /// The clauses learnt so far, and the sum of their numbers of levels.
    learnt: u64,
    learnt_levels: u64,
    is_refuted: bool,
}

impl Learner {
    /// About the work of `new`, which is endless on a cover that is too large.
    pub fn start_work(cover: &Cover) -> u64 {
        let squares = cover.squares.len();
        if squares > MAX_SQUARES { u64::MAX } else { 50 * squares as u64 }
    }

    pub fn new(cover: &Arc<Cover>) -> Result<Self, Error> {
        let squares = cover.squares.len();
        let mut learner = Self {
            cover: Arc::clone(cover),
            members: Members::new(cover)?,
            trail: Trail::new(squares),
            clauses: Clauses::new(squares),
            order: Order::new(squares),
            propagated: 0,
            analysis: Analysis::new(squares),
            wants_queen: vec![true; squares],
            longest_trail: 0,
            restarts: 0,
            conflicts_to_restart: RESTART_CONFLICTS,
            looks: 0,
            learnt: 0,
            learnt_levels: 0,
            is_refuted: false,
        };
        for line in 0..cover.needy {
            match learner.members.of(line) {
                [] => learner.is_refuted = true,
                &[only] if learner.trail.is_set(only) => {}
                &[only] => learner.trail.set(Literal::queen(only), Cause::None),
                squares => {
                    learner.clauses.add(squares.iter().copied().map(Literal::queen).collect(), 0);
                }
            }
        }
        Ok(learner)
    }

    /// Whether its dead ends rest on only a small part of the board. That is where learning wins.
    pub fn is_trouble_local(&self) -> bool {
        LINES_PER_LEVEL * self.learnt_levels < self.learnt * self.cover.needy as u64
    }

    /// Goes on from where it paused, for about this much work.
    pub fn find(&mut self, work: u64, crew: &Crew<'_>) -> Result<Searched, Error> {
        self.search(work, |_| {
            crew.add_nodes(1);
            crew.stop.check()
        })
    }

    /// Searches to the end, logs each clause that it learns, and says whether there is no solution.
    pub fn prove(&mut self, log: &mut Log<'_>, stop: &Stop<'_>) -> Result<bool, Error> {
        let cover = Arc::clone(&self.cover);
        let on_board = |literal: &Literal| (cover.square(literal.square()), literal.is_queen());
        let end = self.search(u64::MAX, |learnt| {
            log.clause(learnt.iter().map(on_board))?;
            stop.check()
        });
        Ok(matches!(end?, Searched::Exhausted))
    }

    fn search(
        &mut self,
        work: u64,
        mut on_learnt: impl FnMut(&[Literal]) -> Result<(), Error>,
    ) -> Result<Searched, Error> {
        self.looks = 0;
        while !self.is_refuted {
            if self.looks > work / LOOK_WORK {
                return Ok(Searched::Unfinished);
            }
            if let Some(conflict) = self.propagate() {
                self.is_refuted = self.trail.level() == 0;
                if !self.is_refuted {
                    let learnt = self.analysis.learn(conflict, &self.trail, &mut self.clauses);
                    self.order.bump(self.analysis.causes());
                    self.looks += LOOKS_PER_CAUSE * self.analysis.looked_at() as u64;
                    on_learnt(&learnt)?;
                    self.take_up(learnt);
                }
            } else if self.conflicts_to_restart == 0 {
                self.restart();
            } else if let Some(square) = self.order.next(|square| self.trail.is_set(square)) {
                let queen = Literal::queen(square);
                self.trail.decide(if self.wants_queen[square as usize] { queen } else { !queen });
            } else {
                let queens = self.trail.literals().iter().filter(|literal| literal.is_queen());
                let squares = queens.map(|queen| self.cover.square(queen.square()));
                return Ok(Searched::Found(squares.collect()));
            }
        }
        Ok(Searched::Exhausted)
    }

    /// Sets all literals that follow from the trail, or returns a conflict.
    fn propagate(&mut self) -> Option<Vec<Literal>> {
        while let Some(&literal) = self.trail.literals().get(self.propagated) {
            self.propagated += 1;
            if literal.is_queen()
                && let Some(attacked) = self.empty_lines_of(literal.square())
            {
                return Some(vec![!literal, !attacked]);
            }
            if let Some(conflict) = self.clauses.visit(!literal, &mut self.trail, &mut self.looks) {
                return Some(conflict.to_vec());
            }
        }
        None
    }

    /// Sets the squares in line with a queen to empty, or returns another queen that it attacks.
    fn empty_lines_of(&mut self, queen: u32) -> Option<Literal> {
        for line in self.cover.squares[queen as usize] {
            let squares = self.members.of(line as usize);
            self.looks += squares.len() as u64;
            for &square in squares {
                let other = Literal::queen(square);
                if !self.trail.is_set(square) {
                    self.trail.set(!other, Cause::Attack(queen));
                } else if square != queen && self.trail.holds(other) {
                    return Some(other);
                }
            }
        }
        None
    }

    /// Stores a learnt clause, goes back as far as it allows, and sets its first literal.
    fn take_up(&mut self, mut learnt: Vec<Literal>) {
        learnt[1..].sort_by_key(|&literal| std::cmp::Reverse(self.trail.level_of(literal)));
        let levels = learnt.chunk_by(|&a, &b| self.trail.level_of(a) == self.trail.level_of(b));
        let levels = levels.count() as u32;
        self.learnt += 1;
        self.learnt_levels += u64::from(levels);
        let first = learnt[0];
        self.go_back_to(learnt.get(1).map_or(0, |&second| self.trail.level_of(second)));
        let cause = match learnt.len() {
            1 => Cause::None,
            _ => Cause::Clause(self.clauses.add(learnt, levels)),
        };
        self.trail.set(first, cause);
        self.conflicts_to_restart = self.conflicts_to_restart.saturating_sub(1);
    }

    fn go_back_to(&mut self, level: u32) {
        if self.trail.literals().len() > self.longest_trail {
            self.longest_trail = self.trail.literals().len();
            self.looks += self.longest_trail as u64 / 4;
            for literal in self.trail.literals() {
                self.wants_queen[literal.square() as usize] = literal.is_queen();
            }
        }
        self.trail.go_back_to(level, |square| self.order.release(square));
        self.propagated = self.propagated.min(self.trail.literals().len());
    }

    /// Takes back all decisions, so that the squares of the latest conflicts are decided first. Runs
    /// last 1, 2, 1, 4, 1, 2, 1, 8, ... times the shortest.
    fn restart(&mut self) {
        self.go_back_to(0);
        self.clauses.forget_some();
        self.longest_trail = 0;
        self.restarts += 1;
        self.conflicts_to_restart = RESTART_CONFLICTS << self.restarts.trailing_zeros();
    }
}
