//! What callers see: the options of a search, and its results.
//!
//! Nothing is searched here. Each call checks the options, starts the clock, and hands the instance
//! to `problem`. Inside, a stop travels as `Error::Stopped`; `find` turns it into an [`Outcome`].
//!
//! What must hold: a stopped search gives no verdict and no count.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use queenside_core::common::Error;
use queenside_core::common::stop::Stop;

use super::cases;
use super::completions::Completions;
use super::counting;
use super::crew::Crew;
use super::descent;
use super::finding::{CompletionMethod, Replay};
use super::methods::Lineup;
use super::problem::{self, Decision, Problem};
use super::progress::{Gauge, Observer, SearchProgress};
use super::proof::Proof;
use super::reason::Reason;
use crate::board::{Board, Instance, Solution};
use crate::export::ZeroOne;

const MAX_SIZE: usize = 1_000_000;

/// How a search for one completion ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A completion, which has been verified against the instance.
    Found(Solution),
    /// It has been shown that there is none. [`Completer::find_with_report`] also says why.
    Impossible,
    /// The time limit or the stop flag came first. The answer is unknown.
    Stopped,
}

/// The answer of a search, and what else it can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<T> {
    answer: T,
    reason: Option<Reason>,
    method: Option<CompletionMethod>,
    nodes: u64,
}

impl<T> Report<T> {
    /// What the same search returns without a report.
    pub fn answer(&self) -> &T {
        &self.answer
    }

    /// The same, by value.
    pub fn into_answer(self) -> T {
        self.answer
    }

    /// Why there is no completion, if there is none.
    pub fn reason(&self) -> Option<&Reason> {
        self.reason.as_ref()
    }

    /// The method that came to the answer first. `None` after a stop.
    pub fn method(&self) -> Option<CompletionMethod> {
        self.method
    }

    /// The queens that the searches tried, and the dead ends that one learnt from. Local search and
    /// counting arguments have none. Short of a stop, it is the same for any number of threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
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
/// If the size is past 1,000,000, or the memory is not to be had.
pub fn complete(instance: &Instance) -> Result<Outcome, Error> {
    Completer::new(instance).find()
}

impl Board {
    /// Extends the queens to a solution, as [`complete()`] does for an [`Instance`].
    /// [`Completer::for_board`] has options.
    ///
    /// ```
    /// use queenside::{Board, Outcome, Square};
    ///
    /// let mut board = Board::new(4);
    /// board.place(Square::new(0, 1)).unwrap();
    /// let Outcome::Found(solution) = board.complete()? else { unreachable!() };
    /// assert_eq!(solution.columns(), [1, 3, 0, 2]);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the size is past 1,000,000, or the memory is not to be had.
    pub fn complete(&self) -> Result<Outcome, Error> {
        Completer::for_board(self).find()
    }
}

#[derive(Clone, Copy, Debug)]
enum Given<'a> {
    Instance(&'a Instance),
    Board(&'a Board),
}

/// The options of a search for completions. Short of a stop, none of them changes a result.
#[derive(Clone, Debug)]
#[must_use]
pub struct Completer<'a> {
    given: Given<'a>,
    threads: usize,
    time_limit: Option<Duration>,
    stop: Option<&'a AtomicBool>,
    observer: Observer<'a>,
    lineup: Lineup,
}

impl<'a> Completer<'a> {
    /// On the calling thread alone, with no time limit.
    pub fn new(instance: &'a Instance) -> Self {
        Self::of(Given::Instance(instance))
    }

    /// The same, for the queens of a board.
    pub fn for_board(board: &'a Board) -> Self {
        Self::of(Given::Board(board))
    }

    fn of(given: Given<'a>) -> Self {
        let (observer, lineup) = (Observer::default(), Lineup::default());
        Self { given, threads: 1, time_limit: None, stop: None, observer, lineup }
    }

    /// Searches on this many threads, of which the caller's is one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Gives up soon after a search has taken this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Gives up soon after `stop` is set.
    pub fn stop_on(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Calls `report` after each piece of work, from any of the search's threads but one at a time.
    pub fn on_progress(self, report: impl Fn(SearchProgress) + Send + Sync + 'a) -> Self {
        Self { observer: Observer(Some(Arc::new(report))), ..self }
    }

    /// For benchmarks: switches off a row of the table of methods. `None` if none has that name.
    #[doc(hidden)]
    pub fn without(self, method: &str) -> Option<Self> {
        Some(Self { lineup: self.lineup.without(method)?, ..self })
    }

    /// One completion, the same on every run.
    ///
    /// # Errors
    ///
    /// If the size is past 1,000,000, or the memory or the threads are not to be had.
    pub fn find(&self) -> Result<Outcome, Error> {
        let (instance, crew) = self.start()?;
        Ok(find(&instance, &crew)?.0.answer)
    }

    /// [`find`](Self::find), with the [`Reason`] if the outcome is impossible.
    ///
    /// # Errors
    ///
    /// As for `find`.
    pub fn find_with_report(&self) -> Result<Report<Outcome>, Error> {
        let (instance, crew) = self.start()?;
        with_clearest_reason(find(&instance, &crew)?.0, &instance, &crew)
    }

    /// [`find_with_report`](Self::find_with_report), and a [`Proof`] if the outcome is impossible.
    ///
    /// ```
    /// use queenside::{Completer, Instance};
    ///
    /// let instance = Instance::new(3)?;
    /// let (_, proof) = Completer::new(&instance).find_with_proof()?;
    /// let mut text = Vec::new();
    /// proof.unwrap().write(&mut text)?;
    /// assert!(text.starts_with(b"pseudo-Boolean proof version 3.0"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `find`; and before any search, if [`export`](crate::export()) would refuse the board.
    pub fn find_with_proof(&self) -> Result<(Report<Outcome>, Option<Proof<'a>>), Error> {
        let (instance, crew) = self.start()?;
        ZeroOne::check(&instance)?;
        let (mut report, search) = find(&instance, &crew)?;
        let Some(reason) = report.reason.take() else { return Ok((report, None)) };
        let reason = problem::clearest(reason, &instance, &crew)?;
        // Cases are for people. The proof is that of the count, or of the search.
        report.reason = Some(cases::simplest(reason.clone(), &instance, &crew.stop)?);
        // A count that was found after the search makes the shorter proof.
        let search = search.filter(|_| reason == Reason::SEARCH);
        let proof = Proof { instance, reason, search, stop: crew.stop };
        Ok((report, Some(proof)))
    }

    /// The number of completions.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] in place of a partial count; as for [`find`](Self::find); or if the board
    /// is [too open](Error::TooOpen).
    pub fn count(&self) -> Result<u128, Error> {
        let (instance, crew) = self.start()?;
        Ok(count(&instance, &crew)?.answer)
    }

    /// [`count`](Self::count), with the [`Reason`] if the number is 0.
    ///
    /// # Errors
    ///
    /// As for `count`.
    pub fn count_with_report(&self) -> Result<Report<u128>, Error> {
        let (instance, crew) = self.start()?;
        with_clearest_reason(count(&instance, &crew)?, &instance, &crew)
    }

    /// Every completion in lexicographic order, each verified, and searched for as it is asked
    /// for. A time limit runs from this call.
    ///
    /// ```
    /// use queenside::{Board, Completer};
    ///
    /// let board = Board::new(12);
    /// for completion in Completer::for_board(&board).completions()?.take(3) {
    ///     assert_eq!(completion?.columns()[..2], [0, 2]);
    /// }
    /// # Ok::<(), queenside::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the size or the number of threads is out of range. The other errors of
    /// [`count`](Self::count) come as the last item. The last board before a stop may come after a gap.
    pub fn completions(&self) -> Result<Completions<'a>, Error> {
        let (instance, crew) = self.start()?;
        Ok(Completions::new(instance, crew))
    }

    /// The first `limit` of the [`completions`](Self::completions), with no gap before a stop. With up
    /// to 128 open rows it skips the tight parts of the board that have none, and so can be far
    /// quicker. To list all of a crowded board, `completions` is the quicker.
    ///
    /// # Errors
    ///
    /// As for `completions`.
    pub fn first_completions(&self, limit: usize) -> Result<Completions<'a>, Error> {
        Ok(self.completions()?.only_first(limit))
    }

    /// The lexicographically first completion, if there is any.
    ///
    /// ```
    /// use queenside::{Board, Completer};
    ///
    /// let first = Completer::for_board(&Board::new(8)).threads(2).first()?;
    /// assert_eq!(first.unwrap().columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If more than 128 rows have no queen, the threads are not to be had, or [`Error::Stopped`].
    pub fn first(&self) -> Result<Option<Solution>, Error> {
        Ok(self.first_with_report()?.answer)
    }

    /// [`first`](Self::first), with the [`Reason`] if there is none.
    ///
    /// # Errors
    ///
    /// As for `first`.
    pub fn first_with_report(&self) -> Result<Report<Option<Solution>>, Error> {
        self.check_first()?;
        let mut list = self.first_completions(1)?;
        let answer = list.next().transpose()?;
        let (reason, method) = (list.reason().cloned(), Some(CompletionMethod::Descent));
        Ok(Report { answer, reason, method, nodes: list.nodes() })
    }

    /// Refuses a board that is too large for [`first`](Self::first).
    pub(super) fn check_first(&self) -> Result<(), Error> {
        let queens = match self.given {
            Given::Instance(instance) => instance.queens().count(),
            Given::Board(board) => board.queens().count(),
        };
        let job = match queens {
            0 => "finding the first solution",
            _ => "finding the first completion, with n rows open,",
        };
        Error::check_size(self.size().saturating_sub(queens), descent::MAX_ROWS, job)
    }

    pub(crate) fn size(&self) -> usize {
        match self.given {
            Given::Instance(instance) => instance.size(),
            Given::Board(board) => board.size(),
        }
    }

    /// Checks the options, and starts the clock.
    pub(crate) fn start(&self) -> Result<(Cow<'a, Instance>, Crew<'a>), Error> {
        Error::check_size(self.size(), MAX_SIZE, "completing")?;
        let mut crew = Crew::new(
            self.threads,
            Stop::new(self.stop, self.time_limit),
            Gauge::new(self.observer.clone()),
        )?;
        crew.lineup = self.lineup;
        let instance = match self.given {
            Given::Instance(instance) => Cow::Borrowed(instance),
            Given::Board(board) => Cow::Owned(Instance::try_from(board)?),
        };
        Ok((instance, crew))
    }
}

/// With the first reason found, and the search behind it.
fn find(instance: &Instance, crew: &Crew<'_>) -> Result<(Report<Outcome>, Option<Replay>), Error> {
    let (answer, reason, method, search) = match Decision::of(instance, crew) {
        Ok(Decision { answer: Ok(solution), method, .. }) => {
            (Outcome::Found(solution), None, Some(method), None)
        }
        Ok(Decision { answer: Err(reason), method, search }) => {
            (Outcome::Impossible, Some(reason), Some(method), search)
        }
        Err(Error::Stopped) => (Outcome::Stopped, None, None, None),
        Err(error) => return Err(error),
    };
    Ok((Report { answer, reason, method, nodes: crew.nodes() }, search))
}

fn count(instance: &Instance, crew: &Crew<'_>) -> Result<Report<u128>, Error> {
    let cover = match Problem::new(instance, crew)? {
        Ok(problem) => problem.cover(instance, crew)?,
        Err(reason) => Err((reason, CompletionMethod::Propagation)),
    };
    let (answer, reason, method) = match cover {
        Ok(cover) => {
            let (count, method) = counting::count(&cover, instance.size(), crew)?;
            (count, (count == 0).then_some(Reason::SEARCH), method)
        }
        Err((reason, method)) => (0, Some(reason), method),
    };
    Ok(Report { answer, reason, method: Some(method), nodes: crew.nodes() })
}

fn with_clearest_reason<T>(
    report: Report<T>,
    instance: &Instance,
    crew: &Crew<'_>,
) -> Result<Report<T>, Error> {
    let reason = report.reason.map(|reason| problem::simplest(reason, instance, crew));
    Ok(Report { reason: reason.transpose()?, ..report })
}
