//! Completing a partial or blocked board, or proving that it cannot be done.
//!
//! An instance is first cut down to its `open` rows and columns. Then `local` search, which finds
//! fast on a wide-open board but can never refute, takes turns with an `exact` search. That keeps
//! each line's free squares as `lanes` of a vector where they fit, and in `lists` otherwise.

mod diagonals;
mod exact;
mod kernel;
mod lanes;
mod lists;
mod local;
mod open;
mod weights;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::random::Random;
use crate::stop::Stop;
use crate::{Error, Instance, Solution};
pub(crate) use diagonals::Diagonals;
use exact::{End, Exact};
pub(crate) use local::LocalSearch;
use open::Open;

const MAX_SIZE: usize = 1_000_000;

/// How a search for one completion ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A completion, which has been verified against the instance.
    Found(Solution),
    /// An exhaustive search has shown that there is none.
    Impossible,
    /// The time limit or the stop flag came first. The answer is unknown.
    Stopped,
}

/// Extends the instance's queens to a solution that keeps off its blocked squares, however long
/// that takes. Given queens that attack each other make it impossible.
///
/// ```
/// use queenside::{Instance, Outcome, Square};
///
/// let mut instance = Instance::new(4)?;
/// instance.add_queen(Square::new(0, 0))?;
/// assert_eq!(queenside::complete(&instance)?, Outcome::Impossible);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
///
/// If the size is past 1,000,000.
pub fn complete(instance: &Instance) -> Result<Outcome, Error> {
    Completer::new(instance).find()
}

/// The options of a search for completions. It runs on the calling thread.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Completer<'a> {
    instance: &'a Instance,
    time_limit: Option<Duration>,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Completer<'a> {
    /// No time limit.
    pub fn new(instance: &'a Instance) -> Self {
        Self { instance, time_limit: None, stop: None }
    }

    /// Gives up soon after a search has taken this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Gives up soon after `stop` is set.
    pub fn stop_on(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// One completion.
    ///
    /// # Errors
    ///
    /// If the size is past 1,000,000.
    pub fn find(&self) -> Result<Outcome, Error> {
        let is_stopped = self.start()?;
        let Some(open) = Open::new(self.instance)? else { return Ok(Outcome::Impossible) };
        match take_turns(&open, &is_stopped) {
            Ok(Some(columns)) => open.solution(&columns).map(Outcome::Found),
            Ok(None) => Ok(Outcome::Impossible),
            Err(Error::Stopped) => Ok(Outcome::Stopped),
            Err(error) => Err(error),
        }
    }

    /// The number of completions.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] in place of a partial count; or if the size is past 1,000,000, or the
    /// board is [too open](Error::TooOpen).
    pub fn count(&self) -> Result<u128, Error> {
        let is_stopped = self.start()?;
        let Some(open) = Open::new(self.instance)? else { return Ok(0) };
        exact_search(&open, &is_stopped)?.map_or(Ok(0), |mut exact| exact.count(&is_stopped))
    }

    /// Hands over every completion in lexicographic order, each verified, until `visit` breaks.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count). The last few boards before a stop may have gaps between them.
    pub fn for_each<Break>(
        &self,
        mut visit: impl FnMut(&Solution) -> ControlFlow<Break>,
    ) -> Result<ControlFlow<Break>, Error> {
        let is_stopped = self.start()?;
        let Some(open) = Open::new(self.instance)? else { return Ok(ControlFlow::Continue(())) };
        let Some(mut exact) = exact_search(&open, &is_stopped)? else {
            return Ok(ControlFlow::Continue(()));
        };
        exact.in_order(&is_stopped, |columns| Ok(visit(&open.solution(columns)?)))
    }

    /// Checks the size, starts the clock, and returns the test for a stop.
    fn start(&self) -> Result<impl Fn() -> bool, Error> {
        Error::check_size(self.instance.size(), MAX_SIZE, "completing")?;
        let stop = Stop::new(self.stop, self.time_limit);
        Ok(move || stop.is_due())
    }
}

/// `None` if an open row or column has no free square, which refutes a board of any size.
fn exact_search(open: &Open<'_>, is_stopped: &dyn Fn() -> bool) -> Result<Option<Exact>, Error> {
    if open.has_dead_line(is_stopped)? {
        Ok(None)
    } else {
        Ok(Some(Exact::new(open.free_squares(is_stopped)?)))
    }
}

/// The column of each open row, or `None` if there is no completion. The turns double in length.
fn take_turns(open: &Open<'_>, is_stopped: &dyn Fn() -> bool) -> Result<Option<Vec<u32>>, Error> {
    let mut random = Random::new(0);
    let mut local = open.local_search(&mut random);
    // Quadratic while that is cheap, since a row with few free squares needs about a step per column.
    let rows = open.rows.len() as u64;
    let mut steps = 200 * rows + (rows * rows).min(1 << 24);
    if local.attempt(steps, &mut random, is_stopped) {
        return Ok(Some(local.into_columns()));
    }
    let mut exact = match exact_search(open, is_stopped) {
        Ok(None) => return Ok(None),
        Err(Error::TooOpen) => None,
        other => other?,
    };
    loop {
        if let Some(exact) = &mut exact {
            let mut nodes = steps;
            match exact.advance(&mut nodes, is_stopped)? {
                End::Found => return Ok(Some(exact.columns())),
                End::Exhausted => return Ok(None),
                End::Unfinished => {}
            }
        }
        // A step is far cheaper than a node, so a refutation loses little to this.
        if local.attempt(steps / 2, &mut random, is_stopped) {
            return Ok(Some(local.into_columns()));
        }
        if is_stopped() {
            return Err(Error::Stopped);
        }
        steps = steps.saturating_mul(2);
    }
}
