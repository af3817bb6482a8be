//! An instance on its way from the caller to the methods and back: forced queens are placed first,
//! and whatever a method finds is checked against the instance before it counts.
//!
//! Results nest here. The outer `Err` means that there is no answer: a stop, a lack of memory, or a
//! failed check. The inner `Err`, of an [`OrReason`], is an answer: the board is impossible.

use std::sync::Arc;

use queenside_core::common::Error;

use super::cases;
use super::cover::Cover;
use super::crew::Crew;
use super::finding::{CompletionMethod, Evidence, Finding, Replay};
use super::forced;
use super::line::BoardLine;
use super::methods::Scene;
use super::open::Open;
use super::reason::{ForcedQueen, Reason};
use super::turns::{self, Turns};
use crate::board::{Instance, Line, Solution};

/// Something that was asked for, or the reason why there is no completion.
pub(super) type OrReason<T> = Result<T, Reason>;

/// How a board was decided, once that has been checked.
pub(super) struct Decision {
    pub answer: OrReason<Solution>,
    pub method: CompletionMethod,
    /// The search that refuted it, if one did.
    pub search: Option<Replay>,
}

impl Decision {
    pub fn of(instance: &Instance, crew: &Crew<'_>) -> Result<Self, Error> {
        match Problem::new(instance, crew)? {
            Ok(problem) => {
                let turns = Turns::new(&problem.open, crew.lineup);
                problem.checked(turns.decide(problem.scene(instance, crew))?, instance)
            }
            Err(reason) => {
                let method = CompletionMethod::Propagation;
                Ok(Self { answer: Err(reason), method, search: None })
            }
        }
    }
}

pub(super) struct Problem {
    /// With the forced queens on it.
    pub open: Open,
    forced: Vec<ForcedQueen>,
}

impl Problem {
    pub fn new(instance: &Instance, crew: &Crew<'_>) -> Result<OrReason<Self>, Error> {
        let Some(mut open) = Open::new(instance)? else { return evident_reason(instance).map(Err) };
        let propagation = forced::propagate(&mut open, &crew.stop)?;
        if let Some(line) = propagation.dead_line {
            let lines = vec![line.weighted(-1, open.n)];
            return Reason::checked(instance, &propagation.queens, lines).map(Err);
        }
        Ok(Ok(Self { open, forced: propagation.queens }))
    }

    /// `instance` is the one that it was made from.
    pub fn scene<'a>(&'a self, instance: &'a Instance, crew: &'a Crew<'a>) -> Scene<'a> {
        Scene { instance, forced: &self.forced, open: &self.open, crew }
    }

    /// The whole cover for a count or a list, unless a quicker method refutes the board.
    pub fn cover(
        &self,
        instance: &Instance,
        crew: &Crew<'_>,
    ) -> Result<Result<Arc<Cover>, (Reason, CompletionMethod)>, Error> {
        let turns = Turns::new(&self.open, crew.lineup);
        if let Some(finding) = turns.screen(self.scene(instance, crew))?
            && let Decision { answer: Err(reason), method, .. } = self.checked(finding, instance)?
        {
            return Ok(Err((reason, method)));
        }
        Ok(Ok(Arc::new(Cover::whole(&self.open, &crew.stop)?)))
    }

    pub fn checked(&self, finding: Finding, instance: &Instance) -> Result<Decision, Error> {
        let mut search = None;
        let answer = match finding.evidence {
            Evidence::Completion(queens) => Ok(self.open.solution(queens, instance)?),
            Evidence::Certificate(lines) => Err(Reason::checked(instance, &self.forced, lines)?),
            Evidence::Exhausted(replay) => {
                search = Some(replay);
                Err(Reason::SEARCH)
            }
        };
        Ok(Decision { answer, method: finding.method, search })
    }
}

/// One completion, or the first reason found why there is none.
pub(super) fn decide(instance: &Instance, crew: &Crew<'_>) -> Result<OrReason<Solution>, Error> {
    Ok(Decision::of(instance, crew)?.answer)
}

/// For an instance that `Open::new` turns down.
fn evident_reason(instance: &Instance) -> Result<Reason, Error> {
    if let Some(reason) = Reason::of_given_queens(instance)? {
        return Ok(reason);
    }
    let excluded = instance
        .excluded_lines()
        .filter(|(kind, _)| matches!(kind, Line::Row | Line::Column))
        .min_by_key(|&(kind, number)| (kind as usize, number))
        .map(|(kind, number)| BoardLine { kind, number: number as u32 });
    let lines = excluded.map(|line| line.weighted(-1, instance.size()));
    Reason::checked(instance, &[], lines.into_iter().collect())
}

/// The reason to give to a person: the [`clearest`] count, or one by cases where that is simpler.
pub(super) fn simplest(
    reason: Reason,
    instance: &Instance,
    crew: &Crew<'_>,
) -> Result<Reason, Error> {
    cases::simplest(clearest(reason, instance, crew)?, instance, &crew.stop)
}

/// The first reason found need not be the easiest to follow. This looks briefly for a count in
/// place of a search, and for one that needs no forced queens.
pub(super) fn clearest(
    reason: Reason,
    instance: &Instance,
    crew: &Crew<'_>,
) -> Result<Reason, Error> {
    let look = || {
        let is_search = reason == Reason::SEARCH;
        if !is_search && reason.forced_queens().len() == 0 {
            return Ok(None);
        }
        let Some(mut open) = Open::new(instance)? else { return Ok(None) };
        let mut forced = Vec::new();
        let lines = if is_search {
            forced = forced::propagate(&mut open, &crew.stop)?.queens;
            turns::quick_relaxation(&open, crew)?
        } else {
            turns::quick_matching(&open, crew)?
        };
        lines.map(|lines| Reason::checked(instance, &forced, lines)).transpose()
    };
    match look() {
        Ok(Some(clearer)) => Ok(clearer),
        // The verdict stands without it.
        Ok(None) | Err(Error::Stopped | Error::OutOfMemory) => Ok(reason),
        Err(error) => Err(error),
    }
}
