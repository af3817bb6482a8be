//! The lazy list of an instance's completions.
//!
//! The first `next` lets the quick methods try to refute the board. After that, `exact::Ordered`
//! hands over the completions in sorted batches, and the next batch is searched for only when the
//! last has been read. A list that is wanted only from its start is first cut into parts by a `descent`,
//! and each part is listed in that way.
//!
//! What must hold: each board is verified before it is yielded, and a list that is not whole ends
//! with an error.

use std::borrow::Cow;
use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;
use std::task::Poll;

use queenside_core::common::Error;
use queenside_core::common::stop::Stop;

use super::cover::Cover;
use super::crew::Crew;
use super::descent::{self, Descent};
use super::exact::Ordered;
use super::problem::{self, OrReason, Problem};
use super::progress::Gauge;
use super::reason::Reason;
use crate::board::{Instance, Solution};

/// The iterator of [`Completer::completions`](crate::complete::Completer::completions).
///
/// An error is its last item. While the lower bound of `size_hint` is 0, the next completion may
/// take a while, which makes it the time to flush any output.
#[must_use = "completions are lazy, and are searched for only when they are read"]
pub struct Completions<'a> {
    instance: Cow<'a, Instance>,
    crew: Crew<'a>,
    stage: Stage,
    parts: Parts,
    /// How many more completions are wanted, if there is a limit.
    wanted: Option<usize>,
    has_found: bool,
    reason: Option<Reason>,
}

/// The boards whose completions make up the list, one after another.
enum Parts {
    /// The instance itself.
    Whole,
    NotDescended,
    Descending(Box<Descent>),
    NoMore,
}

enum Stage {
    BeforePart,
    Listing(Box<Listing>),
    Ended,
}

struct Listing {
    problem: Problem,
    cover: Arc<Cover>,
    /// `None` once the search has been stopped.
    search: Option<Ordered>,
    /// The rest of the latest batch. Each completion is a list of indices into the cover's squares.
    ready: std::vec::IntoIter<Vec<u32>>,
    /// Whether a stop must end the list at once. Otherwise one more completion may follow, which need
    /// not be the next in order.
    allows_no_gap: bool,
}

impl Listing {
    fn new(
        instance: &Instance,
        allows_no_gap: bool,
        crew: &Crew<'_>,
    ) -> Result<OrReason<Self>, Error> {
        let problem = match Problem::new(instance, crew)? {
            Ok(problem) => problem,
            Err(reason) => return Ok(Err(reason)),
        };
        let cover = match problem.cover(instance, crew)? {
            Ok(cover) => cover,
            Err((reason, _)) => return Ok(Err(reason)),
        };
        let search = Some(Ordered::new(&cover)?);
        Ok(Ok(Self { problem, cover, search, ready: Vec::new().into_iter(), allows_no_gap }))
    }

    fn next(&mut self, instance: &Instance, crew: &Crew<'_>) -> Result<Option<Solution>, Error> {
        loop {
            if let Some(queens) = self.ready.next() {
                let queens = queens.into_iter().map(|queen| self.cover.square(queen));
                let solution = self.problem.open.solution(queens, instance)?;
                if crew.stop.is_due() {
                    self.search = None;
                    self.ready = Vec::new().into_iter();
                }
                return Ok(Some(solution));
            }
            let mut search = self.search.take().ok_or(Error::Stopped)?;
            match search.next_part(crew) {
                Ok(Some(part)) => {
                    self.ready = part.into_iter();
                    self.search = Some(search);
                }
                Ok(None) => return Ok(None),
                Err(Error::Stopped) if !self.allows_no_gap => {
                    self.ready = search.into_unfinished_part().into_iter();
                }
                Err(error) => return Err(error),
            }
        }
    }
}

impl<'a> Completions<'a> {
    /// All completions, of the instance as one part.
    pub(super) fn new(instance: Cow<'a, Instance>, crew: Crew<'a>) -> Self {
        let (stage, parts) = (Stage::BeforePart, Parts::Whole);
        Self { instance, crew, stage, parts, wanted: None, has_found: false, reason: None }
    }

    /// All solutions of a size, by a descent.
    pub(crate) fn of_empty_board(n: usize, threads: usize) -> Result<Self, Error> {
        let crew = Crew::new(threads, Stop::default(), Gauge::default())?;
        Ok(Self::new(Cow::Owned(Instance::new(n)?), crew).only_first(usize::MAX))
    }

    /// Only the first so many, by a descent if the board is small enough for one.
    pub(super) fn only_first(mut self, wanted: usize) -> Self {
        if descent::takes(&self.instance) {
            self.parts = Parts::NotDescended;
        }
        if wanted == 0 {
            self.stage = Stage::Ended;
        }
        Self { wanted: Some(wanted), ..self }
    }

    /// Why there is no completion, once the list has ended without one.
    pub fn reason(&self) -> Option<&Reason> {
        self.reason.as_ref()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.crew.nodes()
    }

    /// Searches up to the next completion or the end, but pauses often during a descent.
    pub(crate) fn search_briefly(&mut self) -> Result<Poll<Option<Solution>>, Error> {
        // The list stays ended, after an error too, unless it is set going again below.
        match std::mem::replace(&mut self.stage, Stage::Ended) {
            Stage::Ended => return Ok(Poll::Ready(None)),
            Stage::BeforePart => match self.next_part()? {
                Poll::Pending => self.stage = Stage::BeforePart,
                Poll::Ready(Ok(listing)) => self.stage = Stage::Listing(Box::new(listing)),
                Poll::Ready(Err(_)) if self.has_found => {}
                Poll::Ready(Err(reason)) => {
                    self.reason = Some(problem::simplest(reason, &self.instance, &self.crew)?);
                }
            },
            Stage::Listing(mut listing) => match listing.next(&self.instance, &self.crew)? {
                None => self.stage = Stage::BeforePart,
                solution => {
                    self.has_found = true;
                    self.wanted = self.wanted.map(|wanted| wanted - 1);
                    if self.wanted != Some(0) {
                        self.stage = Stage::Listing(listing);
                    }
                    return Ok(Poll::Ready(solution));
                }
            },
        }
        Ok(Poll::Pending)
    }

    /// The list of the next part, or why there is no further completion.
    fn next_part(&mut self) -> Result<Poll<OrReason<Listing>>, Error> {
        let allows_no_gap = self.wanted.is_some();
        let mut descent = match std::mem::replace(&mut self.parts, Parts::NoMore) {
            Parts::Whole => {
                return Listing::new(&self.instance, allows_no_gap, &self.crew).map(Poll::Ready);
            }
            Parts::NoMore => return Ok(Poll::Ready(Err(Reason::SEARCH))),
            Parts::NotDescended => Box::new(Descent::new(&self.instance, &self.crew)?),
            Parts::Descending(descent) => descent,
        };
        let listing = match descent.next_part(&self.crew)? {
            Poll::Pending => Poll::Pending,
            Poll::Ready(None) => return Ok(Poll::Ready(Err(descent.reason))),
            Poll::Ready(Some(part)) => Poll::Ready(Ok(Listing::new(&part, true, &self.crew)?
                .map_err(|_| Error::CheckFailed("a board with a completion was refuted"))?)),
        };
        self.parts = Parts::Descending(descent);
        Ok(listing)
    }
}

impl Iterator for Completions<'_> {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.search_briefly() {
                Ok(Poll::Pending) => {}
                Ok(Poll::Ready(solution)) => return solution.map(Ok),
                Err(error) => return Some(Err(error)),
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.stage {
            Stage::BeforePart => (0, None),
            // A stop can drop all that are ready but the next.
            Stage::Listing(listing) => (listing.ready.len().min(1), None),
            Stage::Ended => (0, Some(0)),
        }
    }
}

impl FusedIterator for Completions<'_> {}

impl fmt::Debug for Completions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Completions").field("n", &self.instance.size()).finish_non_exhaustive()
    }
}
