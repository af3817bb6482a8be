//! Every solution, lazily and in lexicographic order.
//!
//! Two searches make the list. The tuned one is by far the quicker where solutions are plenty, but on a
//! large board it would spend ages in the tight parts that have none. So the first solution comes from
//! the search of [`find_first`](crate::find::find_first), and the tuned one starts there. Past n = 32,
//! where that has no vector code, the first search goes on.

use std::fmt;
use std::iter::FusedIterator;
use std::task::Poll;

use queenside_core::common::{Backend, Error};
use queenside_core::tuned_list::{MAX_VECTOR_SIZE, TunedList};

use crate::board::Solution;
use crate::complete::Completions;

/// Below this size the tuned search comes to the first solution within milliseconds.
const MIN_SIZE_FOR_DESCENT: usize = 26;

/// Every solution of size `n` in lexicographic order, found on this thread as it is asked for.
///
/// ```
/// let last = queenside::solutions(8)?.last().unwrap();
/// assert_eq!(last.columns(), [7, 3, 0, 2, 5, 1, 6, 4]);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
///
/// If `n` is past 64.
pub fn solutions(n: usize) -> Result<Solutions, Error> {
    Lister::new(n).solutions()
}

/// The options of a list. None but `distinct` changes its content or order.
///
/// ```
/// let classes = queenside::Lister::new(8).distinct(true).threads(2).solutions()?;
/// assert_eq!(classes.count(), 12);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Lister {
    n: usize,
    distinct: bool,
    threads: usize,
    backend: Option<Backend>,
}

impl Lister {
    /// All solutions of size `n`, on one thread, with the fastest backend.
    pub fn new(n: usize) -> Self {
        Self { n, distinct: false, threads: 1, backend: None }
    }

    /// Lists only the least solution of each symmetry class.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Searches on this many threads, a few milliseconds ahead of the iterator. With one thread,
    /// the iterator's own thread does the search.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Uses this backend and no other. The vector backends go up to n = 32.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend: Some(backend), ..self }
    }

    /// Starts the list.
    ///
    /// # Errors
    ///
    /// If the size is past its limit, or the backend or the threads are not to be had.
    pub fn solutions(&self) -> Result<Solutions, Error> {
        let Self { n, distinct, threads, backend } = *self;
        let tuned = TunedList::new(n, distinct, backend, threads)?;
        let descends = n >= MIN_SIZE_FOR_DESCENT && backend.is_none();
        let descent = descends.then(|| Completions::of_empty_board(n, threads)).transpose()?;
        let descent = descent.map(Box::new);
        Ok(Solutions { n, distinct, tuned, descent, next: None, current: Solution::found([]) })
    }
}

/// The iterator of [`solutions`] and [`Lister`]. It holds at most about 64 MB.
///
/// The lower bound of its `size_hint` counts solutions that have been found already. While that is 0
/// the next may take a while, which makes it the time to flush any output.
#[must_use = "a list is lazy, and searches only when it is read"]
pub struct Solutions {
    n: usize,
    distinct: bool,
    tuned: TunedList,
    /// The search for the first solution, until the tuned one takes over.
    descent: Option<Box<Completions<'static>>>,
    /// The descent's solution that has not been read yet.
    next: Option<Solution>,
    /// The solution that was read last.
    current: Solution,
}

impl Solutions {
    /// Like `next`, but lends the solution, which saves an allocation for each.
    #[inline]
    pub fn next_ref(&mut self) -> Option<&Solution> {
        while self.descent.is_some() {
            if self.descend_briefly() {
                self.current = self.next.take()?;
                return Some(&self.current);
            }
        }
        self.current.overwrite(|columns| self.tuned.write_next(columns))?;
        Some(&self.current)
    }

    /// Searches for a moment, and says whether `next` would now return at once.
    ///
    /// On a large board one `next` can take hours. A caller that must be able to stop calls this
    /// until it says yes.
    pub fn search_briefly(&mut self) -> bool {
        if self.descent.is_some() { self.descend_briefly() } else { self.tuned.search_briefly() }
    }

    /// Says whether the descent has a solution ready, or has ended.
    #[cold]
    fn descend_briefly(&mut self) -> bool {
        const FAILURE: &str = "a search of the empty board lacks memory or threads";
        let Some(descent) = &mut self.descent else { return false };
        if self.next.is_some() {
            return true;
        }
        let Poll::Ready(found) = descent.search_briefly().expect(FAILURE) else { return false };
        match found {
            Some(first) if self.n <= MAX_VECTOR_SIZE => {
                self.tuned.start_at(first.columns());
                self.descent = None;
                false
            }
            Some(solution) if self.distinct && !solution.is_canonical() => false,
            solution_or_end => {
                self.next = solution_or_end;
                true
            }
        }
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.next_ref().cloned()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.tuned.ready() + usize::from(self.next.is_some()), None)
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("n", &self.n).finish_non_exhaustive()
    }
}
