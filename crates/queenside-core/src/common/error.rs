//! What can go wrong, other than in reading a file.

use std::path::PathBuf;

use super::{Backend, harmless};

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is larger than this job allows.
    #[error("{job} goes up to n = {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was asked for, in words.
        job: &'static str,
        /// The largest size that it takes.
        limit: usize,
    },
    /// The naive search would have too many choices of squares to test.
    #[error(
        "the naive search goes up to n = {limit}: for n = {size} it would test {choices} choices of squares"
    )]
    #[non_exhaustive]
    TooManyChoices {
        /// The size asked for.
        size: usize,
        /// The largest size that it takes.
        limit: usize,
        /// How many ways there are to choose n of n² squares, in words.
        choices: String,
    },
    /// The format cannot hold a board of this size.
    #[error("the format `{format}` goes up to n = {limit}")]
    #[non_exhaustive]
    FormatTooSmall {
        /// The name of the format asked for.
        format: &'static str,
        /// The largest size that it holds.
        limit: usize,
    },
    /// The format has no way to write something that the board has.
    #[error("the format `{format}` cannot hold {what}")]
    #[non_exhaustive]
    FormatCannotHold {
        /// The name of the format asked for.
        format: &'static str,
        /// What would be lost, in words.
        what: &'static str,
    },
    /// A square or a diagonal is not on the board.
    #[error("that is off the board")]
    OffBoard,
    /// The memory for a board of this size is not to be had.
    #[error("there is not enough memory for a board of this size")]
    OutOfMemory,
    /// A count would not fit in the memory that is free.
    #[error("the count needs {} MB of memory, but {} MB are free, which is enough for {threads_that_fit} of its threads", needed / 1_000_000, available / 1_000_000)]
    #[non_exhaustive]
    TooLittleMemory {
        /// The bytes that the count needs.
        needed: u64,
        /// The bytes that are free.
        available: u64,
        /// The most threads that it would fit with. It can be 0.
        threads_that_fit: usize,
    },
    /// Too much of the board is open to go through all of its completions.
    #[error(
        "too much of the board is open to go through all its completions; the limit is 16,384 rows and 16 million squares"
    )]
    TooOpen,
    /// A random model has no room for what is asked of it.
    #[error("{reason}")]
    #[non_exhaustive]
    CannotGenerate {
        /// How far it can go, in words.
        reason: String,
    },
    /// This CPU lacks the instructions of the backend.
    #[error("the backend `{0}` needs {needs}, which this CPU lacks", needs = .0.needs())]
    BackendUnavailable(Backend),
    /// A backend was named for an algorithm that has no kernel for it.
    #[error("this algorithm cannot use the backend `{0}`")]
    BackendUnused(Backend),
    /// There is no such graphics card, or it has failed.
    #[error("{reason}")]
    #[non_exhaustive]
    Gpu {
        /// The cause, in words.
        reason: String,
    },
    /// Some options do not go together.
    #[error("{0}")]
    Options(&'static str),
    /// A shard's numbers are out of range.
    #[error("a shard is I/K, with I from 1 to K and K up to 1,000,000")]
    NoSuchShard,
    /// A checkpoint is damaged, from another job or in use, or it cannot be read or saved. The file
    /// is left as it was.
    #[error("{}", harmless(&format!("{}: {reason}", path.display())))]
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// The cause, in words.
        reason: String,
    },
    /// Checkpoints contradict each other.
    #[error("the files disagree: {}", harmless(reason))]
    #[non_exhaustive]
    FilesDisagree {
        /// Which files and how, in words.
        reason: String,
    },
    /// The threads could not be started, or their number is out of range.
    #[error("cannot start the threads: {reason}")]
    #[non_exhaustive]
    Threads {
        /// The number asked for.
        threads: usize,
        /// The cause, in words.
        reason: String,
    },
    /// The work was stopped before its end, by the caller or by its time limit.
    #[error("stopped before the end; the answer is unknown")]
    Stopped,
    /// An approximate count has too few samples for an interval, as when its time was too short.
    #[error("there are too few samples for an interval; the answer is unknown")]
    TooFewSamples,
    /// The work failed one of its own checks, and so gives no answer.
    #[error("the answer is unknown, since it failed a check of its own: {0}")]
    CheckFailed(&'static str),
}

// A variant with fields is `non_exhaustive`, so only this crate can make one. These make those that
// the crate `queenside` needs. They are hidden from its users.
#[doc(hidden)]
impl Error {
    pub(crate) const WRONG_WEIGHTS: Self = Self::CheckFailed("the symmetry weights do not add up");

    #[inline]
    pub fn check_size(size: usize, limit: usize, job: &'static str) -> Result<(), Self> {
        if size > limit { Err(Self::too_large(job, limit)) } else { Ok(()) }
    }

    pub const fn too_large(job: &'static str, limit: usize) -> Self {
        Self::TooLarge { job, limit }
    }

    pub fn too_many_choices(size: usize, limit: usize, choices: String) -> Self {
        Self::TooManyChoices { size, limit, choices }
    }

    pub fn format_too_small(format: &'static str, limit: usize) -> Self {
        Self::FormatTooSmall { format, limit }
    }

    pub fn format_cannot_hold(format: &'static str, what: &'static str) -> Self {
        Self::FormatCannotHold { format, what }
    }

    pub fn cannot_generate(reason: String) -> Self {
        Self::CannotGenerate { reason }
    }
}

/// `vec![value; len]` for a length that the user chose, where an abort would name no cause.
pub fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    values.resize(len, value);
    Ok(values)
}

/// [`filled`] for zeros, which take no memory until they are written to.
pub fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>, Error> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory)
}
