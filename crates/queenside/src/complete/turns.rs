//! The methods take turns, each turn twice as long as the last, until one of them decides.
//!
//! No method is best on all boards, and none can tell how long it will take. Taking turns costs at
//! most a constant factor over the best. Turns are measured in *work*, an estimate of nanoseconds
//! from counts of steps. No clock is read, so every run takes the same course.

use std::sync::Arc;

use super::cover::Cover;
use super::crew::{Crew, MAX_TASKS};
use super::exact::{Exact, Searched};
use super::guided::{End, Run};
use super::matching::{self, Matched};
use super::open::Open;
use super::reason::WeightedLine;
use super::relaxation::{self, Relaxation, Stage};
use super::tight;
use crate::random::Random;
use crate::{Error, Square};

const FIRST_TURN_WORK: u64 = 400_000;
/// The work of a step of local search, and of looking at one square.
const STEP_WORK: u64 = 10;
const PROBE_WORK: u64 = 2;
/// With fewer open rows than this the whole cover is small, and the tight lines get none of their own.
const MIN_ROWS_FOR_TIGHT_COVER: usize = 64;
/// The relaxation counts as solved at a misfit of this many queens.
const SETTLED: f64 = 0.02;

/// How a board was decided.
pub(super) enum Finding {
    /// A queen for each open row.
    Completion(Vec<Square>),
    /// From a matching or the relaxation. It has not been checked yet.
    Certificate(Vec<WeightedLine>),
    /// The exact or the guided search has run out of squares to try.
    Exhausted,
}

/// How the exact search has fared in its last turn, by the part of its tree that it got through.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Pace {
    Hopeless,
    Slow,
    /// It should end within a few more turns.
    Good,
}

impl Pace {
    fn of(explored: f64) -> Self {
        match explored {
            1e-2.. => Self::Good,
            1e-4.. => Self::Slow,
            _ => Self::Hopeless,
        }
    }

    /// The work of the exact search, and of each other method, in a turn of this length.
    fn divide(self, work: u64) -> (u64, u64) {
        match self {
            Self::Good => (work, work / 64),
            Self::Slow => (work, work / 8),
            Self::Hopeless => (work / 2, work),
        }
    }
}

pub(super) struct Turns<'a> {
    open: &'a Open,
    crew: &'a Crew<'a>,
    random: Random,
    /// The length of the next turn.
    work: u64,
    is_first: bool,
    are_lines_matched: bool,
    /// The methods on the cover of the tight lines, if there are any.
    tight: Option<CoverMethods>,
    /// The methods on the whole cover, once a turn is long enough to list it, unless it is too large.
    whole: Option<CoverMethods>,
    is_too_open: bool,
}

impl<'a> Turns<'a> {
    pub fn new(open: &'a Open, crew: &'a Crew<'a>) -> Self {
        Self {
            open,
            crew,
            random: Random::new(0),
            // Each turn of local search starts with a pass over all open rows.
            work: FIRST_TURN_WORK + 100 * open.rows.len() as u64,
            is_first: true,
            are_lines_matched: false,
            tight: None,
            whole: None,
            is_too_open: false,
        }
    }

    /// Goes on until the board is decided.
    pub fn decide(mut self) -> Result<Finding, Error> {
        loop {
            if let Some(finding) = self.take_turn()? {
                return Ok(finding);
            }
        }
    }

    /// For a caller that will search the whole tree anyway: goes on only while the exact search is
    /// too slow to be left to it. On a board too open for that search, it gives up after a while.
    pub fn screen(mut self) -> Result<Option<Finding>, Error> {
        const PATIENCE: u64 = 1 << 28;
        loop {
            let finding = self.take_turn()?;
            let is_done = match &self.whole {
                Some(whole) => whole.pace == Pace::Good,
                None => self.work > PATIENCE,
            };
            if finding.is_some() || is_done {
                return Ok(finding);
            }
        }
    }

    fn take_turn(&mut self) -> Result<Option<Finding>, Error> {
        let (open, crew, work) = (self.open, self.crew, self.work);
        let rows = open.rows.len() as u64;
        let is_first = std::mem::take(&mut self.is_first);
        self.work = work.saturating_mul(2);

        let steps = match &self.whole {
            Some(whole) => whole.pace.divide(work).1 / STEP_WORK / 4,
            None => (work / STEP_WORK).min(if is_first { 100 * rows } else { u64::MAX }),
        };
        if let Some(queens) = open.search_locally(&[], steps, &mut self.random, &crew.stop)? {
            return Ok(Some(Finding::Completion(queens)));
        }
        crew.stop.check()?;

        if !self.are_lines_matched {
            match matching::match_lines(open, work.saturating_mul(2) / PROBE_WORK, &crew.stop)? {
                Matched::Refuted(lines) => return Ok(Some(Finding::Certificate(lines))),
                Matched::All => self.are_lines_matched = true,
                Matched::Unfinished => {}
            }
        }

        if is_first && open.rows.len() >= MIN_ROWS_FOR_TIGHT_COVER {
            let lines = tight::tight_lines(open, &crew.stop)?;
            if !lines.is_empty() {
                self.tight = Some(CoverMethods::new(Cover::of_lines(open, lines, &crew.stop)?)?);
            }
        }
        if let Some(tight) = &mut self.tight {
            // Once the tight lines have been solved they cannot refute, and mostly need no more.
            let work = if tight.exact.is_none() && self.whole.is_some() { work / 16 } else { work };
            match tight.take_turn(work, open.n, crew)? {
                Some(Finding::Completion(first)) => {
                    let steps = work / STEP_WORK;
                    let rest = open.search_locally(&first, steps, &mut self.random, &crew.stop)?;
                    if let Some(queens) = rest {
                        return Ok(Some(Finding::Completion(queens)));
                    }
                }
                Some(refutation) => return Ok(Some(refutation)),
                None => {}
            }
        }

        if self.whole.is_none() && !self.is_too_open && work >= 4 * PROBE_WORK * rows * rows {
            match Cover::whole(open, &crew.stop) {
                Err(Error::TooOpen) => self.is_too_open = true,
                cover => self.whole = Some(CoverMethods::new(cover?)?),
            }
        }
        self.whole.as_mut().map_or(Ok(None), |whole| whole.take_turn(work, open.n, crew))
    }
}

/// The methods that work on a cover. A completion that they find fills only its needy lines.
struct CoverMethods {
    cover: Arc<Cover>,
    /// `None` once it has found a solution.
    exact: Option<Exact>,
    pace: Pace,
    relaxation: Relaxation,
    is_settled: bool,
    /// The guided runs so far, and the work that is saved up for the next.
    runs: u64,
    savings: u64,
}

impl CoverMethods {
    fn new(cover: Cover) -> Result<Self, Error> {
        let cover = Arc::new(cover);
        Ok(Self {
            exact: Some(Exact::new(&cover)?),
            pace: Pace::Slow,
            relaxation: Relaxation::new(&cover)?,
            is_settled: false,
            runs: 0,
            savings: 0,
            cover,
        })
    }

    fn take_turn(
        &mut self,
        work: u64,
        n: usize,
        crew: &Crew<'_>,
    ) -> Result<Option<Finding>, Error> {
        if let Some(finding) = self.search_exactly(self.pace.divide(work).0, crew)? {
            return Ok(Some(finding));
        }
        let work = self.pace.divide(work).1;
        if !self.is_settled {
            match relax(
                &self.cover,
                &mut self.relaxation,
                work.saturating_mul(2),
                SETTLED,
                n,
                crew,
            )? {
                Relaxed::Refuted(lines) => return Ok(Some(Finding::Certificate(lines))),
                Relaxed::Settled => self.is_settled = true,
                Relaxed::Unfinished => {}
            }
        }
        self.search_guided(work.saturating_mul(2), crew)
    }

    fn search_exactly(&mut self, work: u64, crew: &Crew<'_>) -> Result<Option<Finding>, Error> {
        let Some(exact) = &mut self.exact else { return Ok(None) };
        let before = exact.unexplored();
        match exact.find(work, crew)? {
            Searched::Found(queens) => {
                self.exact = None;
                self.pace = Pace::Hopeless;
                Ok(Some(Finding::Completion(queens)))
            }
            Searched::Exhausted => Ok(Some(Finding::Exhausted)),
            Searched::Unfinished => {
                self.pace = Pace::of(before - exact.unexplored());
                // So little of the tree is lost that a better choice of its top lines is worth it.
                if self.pace < Pace::Good {
                    exact.restart();
                }
                Ok(None)
            }
        }
    }

    /// Makes the runs that this work and the savings pay for. Their lengths are 1, 2, 1, 4, 1, 2,
    /// 1, 8, ... descents, which spends alike on each length, since the best is not known.
    fn search_guided(&mut self, work: u64, crew: &Crew<'_>) -> Result<Option<Finding>, Error> {
        let descent = Run::descent_work(&self.cover);
        let work_of = |run: u64| descent.saturating_mul(1 << run.trailing_zeros());
        // Each run under way has a copy of the squares.
        let most_at_once = ((1 << 25) / self.cover.squares.len().max(1)).clamp(1, MAX_TASKS);
        self.savings = self.savings.saturating_add(work);
        loop {
            let mut runs = Vec::new();
            while runs.len() < most_at_once && self.savings >= work_of(self.runs + 1) {
                self.runs += 1;
                self.savings -= work_of(self.runs);
                runs.push(self.runs);
            }
            if runs.is_empty() {
                return Ok(None);
            }
            let finding = crew.first_result(&mut runs, |&mut number, stop| {
                let mut run = Run::new(&self.cover, number, work_of(number), stop)?;
                let end = run.search(&self.relaxation);
                crew.add_nodes(run.nodes);
                Ok(match end? {
                    End::Found(queens) => Some(Finding::Completion(queens)),
                    End::Refuted => Some(Finding::Exhausted),
                    End::OutOfWork => None,
                })
            })?;
            if finding.is_some() {
                return Ok(finding);
            }
        }
    }
}

enum Relaxed {
    Refuted(Vec<WeightedLine>),
    Settled,
    Unfinished,
}

/// Goes on with a cover's relaxation for about this much work, or until the misfit is `settled`.
fn relax(
    cover: &Cover,
    relaxation: &mut Relaxation,
    work: u64,
    settled: f64,
    n: usize,
    crew: &Crew<'_>,
) -> Result<Relaxed, Error> {
    for _ in 0..work / Relaxation::stage_work(cover, cover.squares.len()).max(1) {
        crew.stop.check()?;
        match relaxation.stage(cover, &cover.squares) {
            Stage::Refuted(rates) => {
                return Ok(Relaxed::Refuted(relaxation::simplest_certificate(cover, &rates, n)));
            }
            Stage::Misfit(misfit) if misfit < settled => return Ok(Relaxed::Settled),
            Stage::Misfit(_) => {}
        }
    }
    Ok(Relaxed::Unfinished)
}

/// A short look for a matching that fails, on a board that is known to be impossible.
pub(super) fn quick_matching(
    open: &Open,
    crew: &Crew<'_>,
) -> Result<Option<Vec<WeightedLine>>, Error> {
    let probes = (1 << 22) + 4 * (open.n + open.blocked_squares()) as u64;
    Ok(match matching::match_lines(open, probes, &crew.stop)? {
        Matched::Refuted(lines) => Some(lines),
        _ => None,
    })
}

/// The same for a certificate of the relaxation, where the search was the quicker to refute.
pub(super) fn quick_relaxation(
    open: &Open,
    crew: &Crew<'_>,
) -> Result<Option<Vec<WeightedLine>>, Error> {
    const MAX_ROWS: usize = 256;
    const WORK: u64 = 5_000_000;
    const SETTLED: f64 = 0.1;
    if open.rows.len() > MAX_ROWS {
        return Ok(None);
    }
    let cover = Cover::whole(open, &crew.stop)?;
    Ok(match relax(&cover, &mut Relaxation::new(&cover)?, WORK, SETTLED, open.n, crew)? {
        Relaxed::Refuted(lines) => Some(lines),
        _ => None,
    })
}
