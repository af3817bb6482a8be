//! The options of a count: which of them go together, and which algorithm they lead to.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use queenside_core::common::backend::Detected;
use queenside_core::common::{Adapter, Backend, Error};
use queenside_core::count::{Estimate, Merge, Progress, Recheck, Setup, Shard, Turn, backtrack};

use super::algorithm::Algorithm;
use super::listed;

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
    setup: Setup<'a>,
    algorithm: Algorithm,
    distinct: bool,
    symmetric: Option<Turn>,
}

impl<'a> Counter<'a> {
    /// All solutions of size `n`, by the join, on all cores, with the fastest backend.
    pub fn new(n: usize) -> Self {
        Self { setup: Setup::new(n), algorithm: Algorithm::Join, distinct: false, symmetric: None }
    }

    /// Counts by this algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Uses this backend and no other. Only `Join` and `Tuned` have vector kernels, and only
    /// `Join` runs on a GPU. With none named, a long count takes a real GPU if that is faster.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.setup.backend = Some(backend);
        self
    }

    /// Counts on these graphics cards: each an index or a PCI address from
    /// [`adapters`](super::adapters), or `all`. Without it, [`Backend::Gpu`] takes the first card, or in
    /// a Slurm job those allotted to the job.
    pub fn devices(mut self, names: impl IntoIterator<Item = impl ToString>) -> Self {
        self.setup.devices = names.into_iter().map(|name| name.to_string()).collect();
        self
    }

    /// Counts on this many threads.
    pub fn threads(mut self, threads: usize) -> Self {
        self.setup.threads = threads;
        self
    }

    /// Counts symmetry classes instead of solutions.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Counts only the solutions that this turn leaves as they are, by a search of its own.
    pub fn symmetric(self, turn: Turn) -> Self {
        Self { symmetric: Some(turn), ..self }
    }

    /// Numbers the work by plan 1 or 2. Only shards of one plan add up.
    ///
    /// Without it, a count follows its checkpoint, and a new shard the shards in its folder. Any other takes
    /// plan 2 from n = 22 on, which is the faster there.
    pub fn plan(mut self, version: u32) -> Self {
        self.setup.plan = Some(version);
        self
    }

    /// Saves the work in this file as it goes, and resumes from it if it exists. Any threads, backend
    /// and machine can go on with it. The file stays when the count is finished, and so does an empty
    /// one beside it, whose name ends in `.lock`. A symbolic link is followed.
    pub fn checkpoint(mut self, file: impl Into<PathBuf>) -> Self {
        self.setup.checkpoint = Some(file.into());
        self
    }

    /// Saves this often, and at the end. The default is once a minute.
    pub fn checkpoint_every(mut self, checkpoint_every: Duration) -> Self {
        self.setup.checkpoint_every = checkpoint_every;
        self
    }

    /// Calls `report` at the start and after each piece of work, from any of the count's threads but one at a time.
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        self.setup.on_progress = Some(Box::new(report));
        self
    }

    /// Calls `note` with a sentence for the user about a choice that the count has made by itself,
    /// such as why it has passed over a graphics card.
    pub fn on_note(mut self, note: impl Fn(&str) + Send + Sync + 'a) -> Self {
        self.setup.on_note = Box::new(note);
        self
    }

    /// Ends the count with [`Error::Stopped`] soon after `stop` is set.
    pub fn stop_on(mut self, stop: &'a AtomicBool) -> Self {
        self.setup.stop_on = Some(stop);
        self
    }

    /// Ends each count, estimate or recheck with [`Error::Stopped`] soon after it has run this long.
    /// A checkpoint is saved first.
    pub fn time_limit(mut self, time_limit: Duration) -> Self {
        self.setup.time_limit = Some(time_limit);
        self
    }

    /// About how many bytes to set aside for a count of this size, on this many threads of a CPU. It does
    /// not depend on the machine that asks, and leaves out the program itself and a graphics card's driver.
    /// From n = 22 on, a count is a little faster if more is free, and slower if less.
    ///
    /// # Errors
    ///
    /// If the size or the number of threads is out of range, or the algorithm is not the join.
    pub fn memory_needed(&self) -> Result<u64, Error> {
        self.planned_ahead()?.memory_needed()
    }

    /// The most memory, in bytes, for a [`recheck`](Self::recheck), without the merge itself.
    ///
    /// # Errors
    ///
    /// As for [`memory_needed`](Self::memory_needed).
    pub fn memory_to_recheck(&self) -> Result<u64, Error> {
        self.planned_ahead()?.memory_to_recheck()
    }

    /// The most shards that all have work. In a split into more, the others are empty.
    ///
    /// # Errors
    ///
    /// As for [`memory_needed`](Self::memory_needed).
    pub fn most_shards(&self) -> Result<usize, Error> {
        self.planned_ahead()?.most_shards()
    }

    /// Checks the options at once, without counting.
    ///
    /// # Errors
    ///
    /// If the size is past its limit, the backend is not to be had or does not fit the algorithm,
    /// the number of threads is out of range, or some options do not go together.
    pub fn check(&self) -> Result<(), Error> {
        self.setup.check()?;
        if let Algorithm::Textbook(search) = self.algorithm {
            search.check_size(self.setup.n)?;
        }
        if self.setup.checkpoint.is_some() && self.algorithm != Algorithm::Join {
            return Err(Error::Options("only the algorithm `join` has checkpoints"));
        }
        if self.setup.plan.is_some() && self.algorithm != Algorithm::Join {
            return Err(Error::Options("only the algorithm `join` has a plan"));
        }
        let has_other_options = self.distinct
            || self.algorithm != Algorithm::Join
            || self.setup.checkpoint.is_some()
            || self.setup.plan.is_some()
            || self.setup.named_backend().is_some_and(|backend| backend != Backend::Scalar);
        if self.symmetric.is_some() && has_other_options {
            return Err(Error::Options(
                "a symmetric count is a search of its own, with no algorithm, backend, plan, checkpoint or classes",
            ));
        }
        match (self.setup.named_backend(), self.algorithm) {
            (Some(named), _) if named != Backend::Gpu && !self.setup.devices.is_empty() => {
                Err(Error::Options("only the backend `gpu` has devices"))
            }
            (None | Some(Backend::Scalar), _) => Ok(()),
            (Some(Backend::Gpu), Algorithm::Join) => self.adapters().map(drop),
            (Some(named), Algorithm::Join | Algorithm::Tuned) => Detected::new(named).map(drop),
            (Some(named), Algorithm::Backtrack | Algorithm::Textbook(_)) => {
                Err(Error::BackendUnused(named))
            }
        }
    }

    /// The adapters that it is set to count on. There are none unless the GPU is asked for.
    ///
    /// # Errors
    ///
    /// If it is asked for, and the build, the machine or the Slurm job has no such adapter.
    pub fn adapters(&self) -> Result<Vec<Adapter>, Error> {
        self.setup.adapters()
    }

    /// Counts. There is a number only if the count ran to its end.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check); or if the memory or the threads are not to be had, the
    /// checkpoint is refused or cannot be saved, the count is stopped, or it fails a check of its own.
    pub fn count(&self) -> Result<u128, Error> {
        self.check()?;
        let setup = &self.setup;
        let n = setup.n;
        let stop = setup.stop();
        if let Some(turn) = self.symmetric {
            return setup.symmetric(turn, stop);
        }
        let seconds_on = |threads: usize| self.algorithm.rough_seconds(n) / threads as f64;
        let all = match self.algorithm {
            Algorithm::Join => setup.join(Shard::WHOLE, stop)?,
            Algorithm::Backtrack => {
                setup.search(seconds_on(setup.threads), stop, |run| backtrack::count(n, run))?
            }
            Algorithm::Tuned => {
                let backend = setup.backend.unwrap_or_default();
                setup.search(seconds_on(setup.threads), stop, |run| {
                    listed::count_tuned(n, backend, run)
                })?
            }
            Algorithm::Textbook(search) => {
                setup.search(seconds_on(1), stop, |run| listed::count_textbook(n, search, run))?
            }
        };
        if self.distinct { setup.classes(all, stop) } else { Ok(all) }
    }

    /// Does one part of the count, whose result is its [`checkpoint`](Self::checkpoint). It returns
    /// `Ok` only once that part is finished. [`Merge`] makes the total of the files.
    ///
    /// ```
    /// use queenside::{Counter, Merge, Shard};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// let files = ["one", "two"].map(|name| folder.path().join(name));
    /// Counter::new(12).checkpoint(&files[0]).count_shard(Shard::new(1, 2)?)?;
    /// assert_eq!(Merge::open(&files[..1])?.missing(), [Shard::new(2, 2)?]);
    /// assert_eq!(Shard::new(2, 2)?.to_string(), "2/2");
    ///
    /// Counter::new(12).checkpoint(&files[1]).count_shard(Shard::new(2, 2)?)?;
    /// let merge = Merge::open(&files)?;
    /// assert_eq!(merge.total(), Some(14_200));
    /// assert!(Counter::new(12).recheck(&merge, 5, 1)?.passed());
    /// # Ok::<(), queenside::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count); or without a checkpoint, or with `distinct`.
    pub fn count_shard(&self, shard: Shard) -> Result<(), Error> {
        self.check()?;
        if self.setup.checkpoint.is_none() {
            return Err(Error::Options("a shard needs a checkpoint, which holds its result"));
        }
        if self.distinct {
            return Err(Error::Options(
                "a shard has no distinct count; a merge with a recheck gives it",
            ));
        }
        self.setup.join(shard, self.setup.stop()).map(drop)
    }

    /// Times a sample of the real work, for a minute at most, and predicts the whole count with
    /// these threads and this backend. It neither reads nor writes a checkpoint.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count), or if the algorithm is not the join.
    pub fn estimate(&self) -> Result<Estimate, Error> {
        self.estimate_shard(Shard::WHOLE)
    }

    /// An [`estimate`](Self::estimate) for one part of the count.
    ///
    /// # Errors
    ///
    /// As for [`estimate`](Self::estimate).
    pub fn estimate_shard(&self, shard: Shard) -> Result<Estimate, Error> {
        self.check()?;
        if self.algorithm != Algorithm::Join || self.symmetric.is_some() {
            return Err(Error::Options("only a count by the algorithm `join` has estimates"));
        }
        self.setup.estimate(shard)
    }

    /// Computes some of a merge's stored pieces again, and checks its total modulo 8. The seed
    /// chooses `pieces` of them; `usize::MAX` takes all. Unless a backend is named, each goes to a
    /// backend of the CPU other than those that made it, if there is one.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count), or if the merge is of another size. A wrong sum is no error:
    /// see [`Recheck::passed`].
    pub fn recheck(&self, merge: &Merge, pieces: usize, seed: u64) -> Result<Recheck, Error> {
        self.check()?;
        if merge.size() != self.setup.n || self.algorithm != Algorithm::Join {
            return Err(Error::Options(
                "a recheck needs the merge's size and the algorithm `join`",
            ));
        }
        self.setup.recheck(merge, pieces, seed)
    }

    /// The setup of a count whose work is known before it starts.
    fn planned_ahead(&self) -> Result<&Setup<'a>, Error> {
        if self.algorithm != Algorithm::Join {
            return Err(Error::Options("only the algorithm `join` is planned ahead"));
        }
        Ok(&self.setup)
    }
}

impl fmt::Debug for Counter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter")
            .field("n", &self.setup.n)
            .field("algorithm", &self.algorithm)
            .field("backend", &self.setup.backend)
            .field("threads", &self.setup.threads)
            .field("distinct", &self.distinct)
            .field("checkpoint", &self.setup.checkpoint)
            .finish_non_exhaustive()
    }
}
