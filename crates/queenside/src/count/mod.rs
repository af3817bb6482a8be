//! Counting solutions without listing them.

mod backtrack;
mod join;
mod one_by_one;
mod rotations;
mod run;

use std::fmt;
use std::sync::atomic::AtomicBool;

use crate::backend::Detected;
use crate::textbook::Search;
use crate::{Backend, Error, threads};
use rotations::Turn;
pub use run::Progress;
use run::{Report, Run};

/// Larger counts take hours or more, and the join's tables are not tiled for them.
const MAX_SIZE: usize = 32;

/// The number of solutions of size `n`, by the fastest method and on all cores.
///
/// ```
/// assert_eq!(queenside::count(8)?, 92);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
///
/// If `n` is past 23, or as for [`Counter::count`].
#[doc(alias = "totalNQueens")]
pub fn count(n: usize) -> Result<u128, Error> {
    Counter::new(n).count()
}

/// A way to count. All give the same number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The parity-class join, which visits no single solution. By far the fastest.
    #[default]
    Join,
    /// Bit masks, symmetry and threads. It has nothing in common with the join's method, and so
    /// serves as a second opinion.
    Backtrack,
    /// Counts what [`Lister`](crate::Lister) lists.
    Tuned,
    /// Counts what a classroom search finds, on one thread.
    Textbook(Search),
}

/// The options of a count.
///
/// ```
/// use queenside::{Algorithm, Counter};
///
/// let counter = Counter::new(10).algorithm(Algorithm::Backtrack).threads(1);
/// assert_eq!(counter.count()?, 724);
/// assert_eq!(counter.distinct(true).count()?, 92);
/// # Ok::<(), queenside::Error>(())
/// ```
#[must_use]
pub struct Counter<'a> {
    n: usize,
    algorithm: Algorithm,
    backend: Option<Backend>,
    threads: usize,
    distinct: bool,
    report: Option<Box<Report<'a>>>,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Counter<'a> {
    /// All solutions of size `n`, by the join, on all cores, with the fastest backend.
    pub fn new(n: usize) -> Self {
        let threads = threads::available_threads();
        Self {
            n,
            algorithm: Algorithm::Join,
            backend: None,
            threads,
            distinct: false,
            report: None,
            stop: None,
        }
    }

    /// Counts by this algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Uses this backend and no other. Only `Join` and `Tuned` have vector kernels.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend: Some(backend), ..self }
    }

    /// Counts on this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Counts symmetry classes instead of solutions.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Calls `report` after each piece of work, from any of the count's threads but one at a time.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Self { report: Some(Box::new(report)), ..self }
    }

    /// Ends the count with [`Error::Stopped`] soon after `stop` is set.
    pub fn stop_on(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Checks the options at once, without counting.
    ///
    /// # Errors
    ///
    /// If the size is past its limit, the backend is not to be had or does not fit the algorithm,
    /// or the number of threads is out of range.
    pub fn check(&self) -> Result<(), Error> {
        Error::check_size(self.n, MAX_SIZE, "counting")?;
        threads::check(self.threads)?;
        if let Algorithm::Textbook(search) = self.algorithm {
            search.check_size(self.n)?;
        }
        match (self.backend, self.algorithm) {
            (None | Some(Backend::Scalar), _) => Ok(()),
            (Some(named), Algorithm::Join | Algorithm::Tuned) => Detected::new(named).map(drop),
            (Some(named), Algorithm::Backtrack | Algorithm::Textbook(_)) => {
                Err(Error::BackendUnused(named))
            }
        }
    }

    /// Counts. There is a number only if the count ran to its end.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check); or if the threads cannot start, the count is stopped, or it
    /// fails one of its own checks.
    pub fn count(&self) -> Result<u128, Error> {
        self.check()?;
        let (n, backend) = (self.n, Detected::new(self.backend.unwrap_or_default())?);
        let run = Run::new(self.threads, self.report.as_deref(), self.stop);
        let all = match self.algorithm {
            Algorithm::Join => join::count(n, backend, run)?,
            Algorithm::Backtrack => backtrack::count(n, run)?,
            Algorithm::Tuned => one_by_one::count_listed(n, backend, run)?,
            Algorithm::Textbook(search) => one_by_one::count_found(n, search, run)?,
        };
        // Below n = 2 there is one board, and so one class.
        if !self.distinct || n < 2 {
            return Ok(all);
        }
        // Burnside's lemma: the number of classes is the mean, over the eight symmetries, of the
        // solutions that each leaves as they are. No flip leaves any, and both quarter turns the same.
        let fixed_by = |turn| rotations::count(n, turn, run.without_progress());
        divide_exactly(all + fixed_by(Turn::Half)? + 2 * fixed_by(Turn::Quarter)?, 8)
    }
}

impl fmt::Debug for Counter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter")
            .field("n", &self.n)
            .field("algorithm", &self.algorithm)
            .field("backend", &self.backend)
            .field("threads", &self.threads)
            .field("distinct", &self.distinct)
            .finish_non_exhaustive()
    }
}

/// A board stands for 8 / t boards when t of its eight images are counted, and t can be 3. So sums
/// are kept in thirds, and this is the weight for t = 1.
const WHOLE_CLASS_IN_THIRDS: u64 = 24;

fn divide_exactly(sum: u128, divisor: u128) -> Result<u128, Error> {
    if sum.is_multiple_of(divisor) {
        Ok(sum / divisor)
    } else {
        Err(Error::CheckFailed("the symmetry weights do not add up"))
    }
}
