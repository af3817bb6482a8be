//! The options of a count, and the work that they lead to.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::algorithm::Algorithm;
use super::join::Join;
use super::plan::{MAX_SIZE, Shard, Version};
use super::progress::{Progress, Report, Reporter};
use super::run::CountRun;
use super::schedule::{
    Estimate, Hardware, MemoryNeed, Scheduler, bytes_to_ask_for, cards, choice, estimate,
};
use super::search::{Symmetric, Turn, backtrack, listed, symmetric};
use super::store::{Checkpoint, Merge, Recheck, ShardRecord, resume};
use crate::common::backend::Detected;
use crate::common::stop::Stop;
use crate::common::{Adapter, Backend, Error, threads};

type Note<'a> = dyn Fn(&str) + Send + Sync + 'a;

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
    devices: Vec<String>,
    threads: usize,
    distinct: bool,
    symmetric: Option<Turn>,
    plan: Option<u32>,
    checkpoint: Option<PathBuf>,
    checkpoint_every: Duration,
    report: Option<Box<Report<'a>>>,
    note: Box<Note<'a>>,
    stop: Option<&'a AtomicBool>,
    time_limit: Option<Duration>,
}

impl<'a> Counter<'a> {
    /// All solutions of size `n`, by the join, on all cores, with the fastest backend.
    pub fn new(n: usize) -> Self {
        let threads = threads::available_threads();
        Self {
            n,
            algorithm: Algorithm::Join,
            backend: None,
            devices: Vec::new(),
            threads,
            distinct: false,
            symmetric: None,
            plan: None,
            checkpoint: None,
            checkpoint_every: Duration::from_secs(60),
            report: None,
            note: Box::new(|_| {}),
            stop: None,
            time_limit: None,
        }
    }

    /// Counts by this algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Uses this backend and no other. Only `Join` and `Tuned` have vector kernels, and only
    /// `Join` runs on a GPU. With none named, a long count takes a real GPU if that is faster.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend: Some(backend), ..self }
    }

    /// Counts on these graphics cards: each an index or a PCI address from
    /// [`adapters`](crate::common::adapters), or `all`. Without it, [`Backend::Gpu`] takes the first card, or in
    /// a Slurm job those allotted to the job.
    pub fn devices(self, names: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { devices: names.into_iter().map(|name| name.to_string()).collect(), ..self }
    }

    /// Counts on this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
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
    pub fn plan(self, version: u32) -> Self {
        Self { plan: Some(version), ..self }
    }

    /// Saves the work in this file as it goes, and resumes from it if it exists. Any threads, backend
    /// and machine can go on with it. The file stays when the count is finished, and so does an empty
    /// one beside it, whose name ends in `.lock`. A symbolic link is followed.
    pub fn checkpoint(self, file: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(file.into()), ..self }
    }

    /// Saves this often, and at the end. The default is once a minute.
    pub fn checkpoint_every(self, checkpoint_every: Duration) -> Self {
        Self { checkpoint_every, ..self }
    }

    /// Calls `report` at the start and after each piece of work, from any of the count's threads but one at a time.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Self { report: Some(Box::new(report)), ..self }
    }

    /// Calls `note` with a sentence for the user about a choice that the count has made by itself,
    /// such as why it has passed over a graphics card.
    pub fn on_note(self, note: impl Fn(&str) + Send + Sync + 'a) -> Self {
        Self { note: Box::new(note), ..self }
    }

    /// Ends the count with [`Error::Stopped`] soon after `stop` is set.
    pub fn stop_on(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Ends each count, estimate or recheck with [`Error::Stopped`] soon after it has run this long.
    /// A checkpoint is saved first.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }

    /// About how many bytes to set aside for a count of this size, on this many threads of a CPU. It does
    /// not depend on the machine that asks, and leaves out the program itself and a graphics card's driver.
    /// From n = 22 on, a count is a little faster if more is free, and slower if less.
    ///
    /// # Errors
    ///
    /// If the size or the number of threads is out of range, or the algorithm is not the join.
    pub fn memory_needed(&self) -> Result<u64, Error> {
        Ok(bytes_to_ask_for(&self.planned_join()?, self.threads))
    }

    /// The most memory, in bytes, for a [`recheck`](Self::recheck), without the merge itself.
    ///
    /// # Errors
    ///
    /// As for [`memory_needed`](Self::memory_needed).
    pub fn memory_to_recheck(&self) -> Result<u64, Error> {
        Ok(MemoryNeed::of(&self.planned_join()?).on(self.threads))
    }

    /// The most shards that all have work. In a split into more, the others are empty.
    ///
    /// # Errors
    ///
    /// As for [`memory_needed`](Self::memory_needed).
    pub fn most_shards(&self) -> Result<usize, Error> {
        Ok(self.planned_join()?.plan.shard(Shard::WHOLE).plan_blocks())
    }

    /// Checks the options at once, without counting.
    ///
    /// # Errors
    ///
    /// If the size is past its limit, the backend is not to be had or does not fit the algorithm,
    /// the number of threads is out of range, or some options do not go together.
    pub fn check(&self) -> Result<(), Error> {
        Error::check_size(self.n, MAX_SIZE, "counting")?;
        threads::check(self.threads)?;
        if let Algorithm::Textbook(search) = self.algorithm {
            search.check_size(self.n)?;
        }
        if self.checkpoint.is_some() && self.algorithm != Algorithm::Join {
            return Err(Error::Options("only the algorithm `join` has checkpoints"));
        }
        if self.named_plan()?.is_some() && self.algorithm != Algorithm::Join {
            return Err(Error::Options("only the algorithm `join` has a plan"));
        }
        let has_other_options = self.distinct
            || self.algorithm != Algorithm::Join
            || self.checkpoint.is_some()
            || self.plan.is_some()
            || self.named_backend().is_some_and(|backend| backend != Backend::Scalar);
        if self.symmetric.is_some() && has_other_options {
            return Err(Error::Options(
                "a symmetric count is a search of its own, with no algorithm, backend, plan, checkpoint or classes",
            ));
        }
        match (self.named_backend(), self.algorithm) {
            (Some(named), _) if named != Backend::Gpu && !self.devices.is_empty() => {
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
        if self.named_backend() == Some(Backend::Gpu) {
            cards::choose(&self.devices)
        } else {
            Ok(Vec::new())
        }
    }

    /// Counts. There is a number only if the count ran to its end.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check); or if the memory or the threads are not to be had, the
    /// checkpoint is refused or cannot be saved, the count is stopped, or it fails a check of its own.
    pub fn count(&self) -> Result<u128, Error> {
        self.check()?;
        let n = self.n;
        let stop = self.stop();
        if let Some(turn) = self.symmetric {
            return self.with_run(turn.rough_seconds(n) / self.threads as f64, stop, |run| {
                run.report(0.0);
                symmetric::count(n, turn, run)
            });
        }
        let all = match self.algorithm {
            Algorithm::Join => self.join(Shard::WHOLE, stop)?,
            Algorithm::Backtrack => {
                self.search(self.threads, stop, |run| backtrack::count(n, run))?
            }
            Algorithm::Tuned => {
                let backend = Detected::new(self.backend.unwrap_or_default())?;
                self.search(self.threads, stop, |run| listed::count_tuned(n, backend, run))?
            }
            Algorithm::Textbook(search) => {
                self.search(1, stop, |run| listed::count_textbook(n, search, run))?
            }
        };
        if !self.distinct {
            return Ok(all);
        }
        let symmetric = Symmetric::count(n, CountRun::new(self.threads, stop))?;
        symmetric.classes(all).ok_or(Error::WRONG_WEIGHTS)
    }

    /// Does one part of the count, whose result is its [`checkpoint`](Self::checkpoint). It returns
    /// `Ok` only once that part is finished. [`Merge`] makes the total of the files.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count); or without a checkpoint, or with `distinct`.
    pub fn count_shard(&self, shard: Shard) -> Result<(), Error> {
        self.check()?;
        if self.checkpoint.is_none() {
            return Err(Error::Options("a shard needs a checkpoint, which holds its result"));
        }
        if self.distinct {
            return Err(Error::Options(
                "a shard has no distinct count; a merge with a recheck gives it",
            ));
        }
        self.join(shard, self.stop()).map(drop)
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
        let stop = self.stop();
        let join = self.planned_join()?;
        let hardware = self.hardware(&join, shard, stop)?;
        let scheduler = Scheduler::new(&join, &hardware, self.threads)?;
        let budget = estimate::sampling_seconds(&scheduler, shard);
        let total = self.with_run(budget, stop, |run| {
            estimate::thread_seconds(&scheduler, shard, budget, run)
        })?;
        let pieces = ShardRecord::new(join.plan.shard(shard)).pieces.len();
        Ok(total.shared_by(scheduler.busy_threads(pieces)))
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
        if merge.size() != self.n || self.algorithm != Algorithm::Join {
            return Err(Error::Options(
                "a recheck needs the merge's size and the algorithm `join`",
            ));
        }
        let join = Join::new(self.n, merge.version());
        let stop = self.stop();
        let named = self.named_hardware(&join, stop)?;
        // Only the speed so far tells how long the pieces take.
        self.with_run(1.0, stop, |run| merge.recheck(&join, named.as_ref(), pieces, seed, run))
    }

    /// The time limit starts here.
    fn stop(&self) -> Stop<'a> {
        Stop::new(self.stop, self.time_limit)
    }

    /// The sum of a shard's units.
    fn join(&self, shard: Shard, stop: Stop<'a>) -> Result<u128, Error> {
        let open = |path: &PathBuf| Checkpoint::open(path, self.checkpoint_every);
        let file = self.checkpoint.as_ref().map(open).transpose()?;
        let named = self.named_plan()?;
        let version = file.as_ref().map_or(Ok(named), |file| file.plan(self.n, shard, named))?;
        let join = Join::new(self.n, version.unwrap_or(Version::for_size(self.n)));
        let units = join.plan.shard(shard);
        let record = match &file {
            Some(file) => file.load(units)?,
            None => ShardRecord::new(units),
        };
        if units.len() == 0 && join.plan.version == Version::Strands {
            let blocks = units.plan_blocks();
            (self.note)(&format!(
                "shard {shard} is empty, since n = {} has work for {blocks} shards at most",
                self.n
            ));
        }
        // A finished checkpoint needs no card, no memory and no leave to write.
        if let Some(sum) = record.sum() {
            self.with_run(0.0, stop, |run| run.report(1.0));
            return Ok(sum);
        }
        let hardware = self.hardware(&join, shard, stop)?;
        let scheduler =
            Scheduler::new(&join, &hardware, self.threads)?.for_time_limit(self.time_limit);
        let seconds = scheduler.rough_seconds() / shard.parts() as f64;
        self.with_run(seconds, stop, |run| resume::finish(record, &scheduler, file.as_ref(), run))
    }

    fn named_plan(&self) -> Result<Option<Version>, Error> {
        self.plan.map(Version::from_number).transpose()
    }

    /// The join of a count that no file has a say in.
    fn planned_join(&self) -> Result<Join, Error> {
        Error::check_size(self.n, MAX_SIZE, "counting")?;
        threads::check(self.threads)?;
        if self.algorithm != Algorithm::Join {
            return Err(Error::Options("only the algorithm `join` is planned ahead"));
        }
        Ok(Join::new(self.n, self.named_plan()?.unwrap_or(Version::for_size(self.n))))
    }

    /// Naming devices is naming the GPU.
    fn named_backend(&self) -> Option<Backend> {
        self.backend.or(Some(Backend::Gpu).filter(|_| !self.devices.is_empty()))
    }

    fn named_hardware(&self, join: &Join, stop: Stop<'a>) -> Result<Option<Hardware>, Error> {
        let hardware = |backend| match backend {
            Backend::Gpu => Hardware::cards(&self.adapters()?, join, stop),
            _ => Hardware::cpu(backend),
        };
        self.named_backend().map(hardware).transpose()
    }

    fn hardware(&self, join: &Join, shard: Shard, stop: Stop<'a>) -> Result<Hardware, Error> {
        match self.named_hardware(join, stop)? {
            Some(named) => Ok(named),
            None => choice::fastest(join, shard, CountRun::new(self.threads, stop), &self.note),
        }
    }

    fn search(
        &self,
        threads: usize,
        stop: Stop<'a>,
        count: impl FnOnce(CountRun<'_>) -> Result<u128, Error>,
    ) -> Result<u128, Error> {
        self.with_run(self.algorithm.rough_seconds(self.n) / threads as f64, stop, |run| {
            run.report(0.0);
            count(run)
        })
    }

    /// Does work that reports its progress to the caller, and is expected to take `rough_seconds`.
    fn with_run<T>(
        &self,
        rough_seconds: f64,
        stop: Stop<'a>,
        work: impl FnOnce(CountRun<'_>) -> T,
    ) -> T {
        let reporter = self.report.as_deref().map(|report| Reporter::new(report, rough_seconds));
        work(CountRun::new(self.threads, stop).reporting_to(reporter.as_ref()))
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
            .field("checkpoint", &self.checkpoint)
            .finish_non_exhaustive()
    }
}
