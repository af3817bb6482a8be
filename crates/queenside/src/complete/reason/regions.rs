//! The checker of arguments that split a board by how many queens a region holds.
//!
//! A *region* is any set of squares. A *case* is the board together with what has been supposed on
//! the way to it. The argument starts with one case, the board itself, and has two kinds of step:
//!
//! - A [`Split`] replaces a case by two, "at most t queens there" and "at least t + 1". Each
//!   completion belongs to one of them.
//! - [`Weights`] on lines and regions give each free square a *cost*: the sum of the weights on it,
//!   which must not be negative. The queens of a completion cost at most the *budget*: the sum of
//!   each weight times the queens that its line or region may, or must, still get. So a negative
//!   budget closes the case. Otherwise no queen stands on a square that costs more than the budget,
//!   and no diagonal stays empty whose weight is more than that.
//!
//! After each step forced queens are placed, and a line that needs a queen and has no square closes
//! the case. The board has no completion once no case is open.
//!
//! Steps are checked as they come and are not kept, so a long argument needs no memory. A `Case`
//! cannot be copied, and can be made only here. This file reads the instance itself, counts in exact
//! integers, and shares no code with the solvers.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use queenside_core::common::{Error, small_sort};

use super::{ForcedQueen, check};
use crate::board::{Instance, Line, Square};

const REJECTED: Error = Error::CheckFailed("an argument by regions does not hold");

/// A line by its kind and its number, as `Line::through` gives that.
pub(in crate::complete) type LineName = (Line, usize);

/// A line that has no entry here weighs 0.
#[derive(Clone, Debug)]
pub(in crate::complete) struct Weights {
    pub lines: Vec<(LineName, i32)>,
    /// A weight for each region of the case, the oldest first. A positive weight rests on the
    /// region's upper bound, and a negative one on its lower bound.
    pub regions: Vec<i32>,
}

#[derive(Clone, Debug)]
pub(in crate::complete) enum Split {
    /// A free square is empty, or has a queen.
    Square(Square),
    /// These free squares, which are a new region, hold at most so many queens, or more.
    Region { squares: Vec<Square>, most: i32 },
    /// The same for the newest region of the case.
    Again { most: i32 },
}

/// The board before the first step, which all cases of one argument share.
pub(in crate::complete) struct Ledger {
    /// The free squares in reading order, and the indices in `lines` of the lines through each.
    squares: Vec<(Square, [usize; 4])>,
    /// The open rows and columns, and the diagonals that have a free square, as `key` orders them.
    lines: Vec<LineName>,
    open_cases: AtomicUsize,
}

#[derive(Clone, Copy, PartialEq)]
enum Need {
    AtMostOne,
    ExactlyOne,
    Filled,
}

#[derive(Clone)]
struct Region {
    /// For each of the ledger's squares, whether it belongs.
    has: Arc<[bool]>,
    /// The queens that have been placed on it.
    placed: i64,
    /// Bounds on all its queens, placed or not.
    least: Option<i32>,
    most: Option<i32>,
}

/// An open case. Where a step returns `None` in place of one, it has closed the case.
pub(in crate::complete) struct Case {
    ledger: Arc<Ledger>,
    /// Indices of the ledger's squares.
    free: Vec<u16>,
    needs: Vec<Need>,
    regions: Vec<Region>,
}

fn key((kind, number): LineName) -> (usize, usize) {
    (kind as usize, number)
}

impl Ledger {
    /// Starts an argument about the board that these forced queens leave.
    pub fn open(
        instance: &Instance,
        forced: &[ForcedQueen],
    ) -> Result<(Arc<Self>, Option<Case>), Error> {
        let (mut lines, free) = check::what_is_left(instance, forced)?.ok_or(REJECTED)?;
        let through = |square| Line::ALL.map(|kind| (kind, kind.through(square, instance.size())));
        lines.extend(free.iter().flat_map(|&square| through(square)));
        small_sort::sort_by_key(&mut lines, |&line| key(line));
        lines.dedup();
        let index = |line| lines.partition_point(|&other| key(other) < key(line));
        let squares = free.iter().map(|&square| (square, through(square).map(index))).collect();
        let needs = lines.iter().map(|(kind, _)| match kind {
            Line::Row | Line::Column => Need::ExactlyOne,
            Line::Diagonal | Line::AntiDiagonal => Need::AtMostOne,
        });
        let needs = needs.collect();
        let free = (0..u16::try_from(free.len()).map_err(|_| REJECTED)?).collect();
        let ledger = Arc::new(Self { squares, lines, open_cases: AtomicUsize::new(1) });
        let case = Case { ledger: Arc::clone(&ledger), free, needs, regions: Vec::new() };
        Ok((ledger, case.with_forced_queens()))
    }

    /// Whether the steps so far prove that the board has no completion.
    pub fn is_closed(&self) -> bool {
        self.open_cases.load(Ordering::Acquire) == 0
    }

    fn index_of_line(&self, line: LineName) -> Result<usize, Error> {
        self.lines.binary_search_by_key(&key(line), |&line| key(line)).map_err(|_| REJECTED)
    }

    fn lines_through(&self, square: u16) -> [usize; 4] {
        self.squares[usize::from(square)].1
    }
}

impl Case {
    pub fn weigh(mut self, weights: &Weights) -> Result<Option<Self>, Error> {
        let mut budget = 0;
        let mut of_lines = vec![0; self.needs.len()];
        for &(line, weight) in &weights.lines {
            let line = self.ledger.index_of_line(line)?;
            match self.needs[line] {
                Need::ExactlyOne => {}
                Need::AtMostOne if weight >= 0 => {}
                Need::AtMostOne | Need::Filled => return Err(REJECTED),
            }
            of_lines[line] += i64::from(weight);
            budget += i128::from(weight);
        }
        let on_lines = |&square| self.ledger.lines_through(square).map(|line| of_lines[line]);
        let mut costs: Vec<i64> =
            self.free.iter().map(|square| on_lines(square).iter().sum()).collect();

        if weights.regions.len() != self.regions.len() {
            return Err(REJECTED);
        }
        for (region, &weight) in self.regions.iter().zip(&weights.regions) {
            let bound = match weight {
                0 => continue,
                1.. => region.most,
                _ => region.least,
            };
            let still_to_come = i64::from(bound.ok_or(REJECTED)?) - region.placed;
            budget += i128::from(weight) * i128::from(still_to_come);
            for (cost, &square) in costs.iter_mut().zip(&self.free) {
                *cost += i64::from(weight) * i64::from(region.has[usize::from(square)]);
            }
        }

        if costs.iter().any(|&cost| cost < 0) {
            return Err(REJECTED);
        }
        if budget < 0 {
            return Ok(self.close());
        }
        let mut costs = costs.into_iter();
        self.free.retain(|_| costs.next().is_some_and(|cost| i128::from(cost) <= budget));
        for (need, weight) in self.needs.iter_mut().zip(of_lines) {
            if *need == Need::AtMostOne && i128::from(weight) > budget {
                *need = Need::ExactlyOne;
            }
        }
        Ok(self.with_forced_queens())
    }

    /// The case with fewer queens, and the case with more.
    pub fn split(self, split: &Split) -> Result<[Option<Self>; 2], Error> {
        let mut fewer = self;
        let mut more = Self {
            ledger: Arc::clone(&fewer.ledger),
            free: fewer.free.clone(),
            needs: fewer.needs.clone(),
            regions: fewer.regions.clone(),
        };
        fewer.ledger.open_cases.fetch_add(1, Ordering::AcqRel);
        let most = match split {
            Split::Square(square) => {
                let square = fewer.index_of_free(*square)?;
                fewer.free.retain(|&other| other != square);
                more.place(square);
                return Ok([fewer.with_forced_queens(), more.with_forced_queens()]);
            }
            Split::Region { squares, most } => {
                let mut has = vec![false; fewer.ledger.squares.len()];
                for &square in squares {
                    has[usize::from(fewer.index_of_free(square)?)] = true;
                }
                let region = Region { has: has.into(), placed: 0, least: None, most: None };
                fewer.regions.push(region.clone());
                more.regions.push(region);
                *most
            }
            Split::Again { most } => *most,
        };
        fewer.regions.last_mut().ok_or(REJECTED)?.most = Some(most);
        more.regions.last_mut().ok_or(REJECTED)?.least = Some(most.checked_add(1).ok_or(REJECTED)?);
        Ok([Some(fewer), Some(more)])
    }

    fn index_of_free(&self, square: Square) -> Result<u16, Error> {
        let place = |square: Square| (square.row(), square.column());
        let place_of = |&index: &u16| place(self.ledger.squares[usize::from(index)].0);
        let at = self.free.binary_search_by_key(&place(square), place_of).map_err(|_| REJECTED)?;
        Ok(self.free[at])
    }

    fn place(&mut self, queen: u16) {
        for line in self.ledger.lines_through(queen) {
            self.needs[line] = Need::Filled;
        }
        for region in &mut self.regions {
            region.placed += i64::from(region.has[usize::from(queen)]);
        }
        let is_open = |line: usize| self.needs[line] != Need::Filled;
        self.free.retain(|&square| self.ledger.lines_through(square).into_iter().all(is_open));
    }

    fn with_forced_queens(mut self) -> Option<Self> {
        loop {
            // For each line, its number of free squares and the last of them.
            let mut seen = vec![(0u16, 0); self.needs.len()];
            for &square in &self.free {
                for line in self.ledger.lines_through(square) {
                    seen[line] = (seen[line].0 + 1, square);
                }
            }
            let needy = seen.iter().zip(&self.needs).filter(|(_, need)| **need == Need::ExactlyOne);
            match needy.map(|(seen, _)| *seen).min() {
                Some((0, _)) => return self.close(),
                Some((1, square)) => self.place(square),
                _ => return Some(self),
            }
        }
    }

    fn close(self) -> Option<Self> {
        self.ledger.open_cases.fetch_sub(1, Ordering::AcqRel);
        None
    }
}
