//! The choice between a reason by cases and the reason that a solver gave.

use queenside_core::common::Error;
use queenside_core::common::stop::Stop;

use super::position::{Layout, MAX_OPEN_ROWS, Position};
use super::search;
use crate::board::{Instance, Line};
use crate::complete::open::Open;
use crate::complete::reason::{Cases, Reason};

/// A reason with up to this many dead ends is easier to follow than any table of weights.
const FEW_DEAD_ENDS: usize = 12;

/// Up to this size people follow a reason on a real board, so it pays to make it small.
const MAX_CLASSROOM_SIZE: usize = 12;
/// The work of the search for a reason on such a board, in nanoseconds.
const CLASSROOM_WORK: u64 = 100_000_000;
/// The same on a larger board. Those are decided by the thousand, in under a millisecond each.
const BRIEF_WORK: u64 = 200_000;

/// The reason that is easier to follow: this one, or one by cases.
pub(in crate::complete) fn simplest(
    reason: Reason,
    instance: &Instance,
    stop: &Stop<'_>,
) -> Result<Reason, Error> {
    let reason = reason.with_dead_end_as_case();
    let is_one_look = reason.cases().is_some_and(|cases| cases.lines_to_look_at() == 1);
    if is_one_look || stop.is_due() {
        return Ok(reason);
    }
    match smallest_cases(instance) {
        Ok(Some(cases)) if is_simpler(&cases, &reason) => Reason::by_cases(instance, cases),
        // The verdict stands without them.
        Ok(_) | Err(Error::OutOfMemory) => Ok(reason),
        Err(error) => Err(error),
    }
}

fn smallest_cases(instance: &Instance) -> Result<Option<Cases>, Error> {
    let open_rows = instance.size().saturating_sub(instance.queens().count());
    if open_rows > MAX_OPEN_ROWS {
        return Ok(None);
    }
    let Some(open) = Open::new(instance)? else { return Ok(None) };
    let Some(layout) = Layout::new(&open) else { return Ok(None) };
    let work = if open.n <= MAX_CLASSROOM_SIZE { CLASSROOM_WORK } else { BRIEF_WORK };
    Ok(search::smallest(&Position::new(&open, &layout), work))
}

/// Reasons are compared by how many lines a reader has to look at.
fn is_simpler(cases: &Cases, other: &Reason) -> bool {
    let (own, forced) = (cases.lines_to_look_at(), other.forced_queens().len());
    let lines = other.lines();
    if lines.is_empty() {
        true
    } else if other.is_count_of_one_kind() {
        // That some rows keep to a few columns is seen at a glance. Diagonals have to be traced.
        let is_slanted = |kind| matches!(kind, Line::Diagonal | Line::AntiDiagonal);
        let counted = lines.iter().filter(|line| line.weight() < 0 || is_slanted(line.kind()));
        own < forced + counted.count()
    } else {
        cases.dead_ends() <= FEW_DEAD_ENDS || own <= forced + lines.len()
    }
}
