//! What every count is set up with, and the work that it leads to.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::join::Join;
use super::plan::{MAX_SIZE, Shard, Version};
use super::progress::{Report, Reporter};
use super::run::CountRun;
use super::schedule::{
    Estimate, Hardware, MemoryNeed, Scheduler, bytes_to_ask_for, cards, choice, estimate,
};
use super::search::{Symmetric, Turn, symmetric};
use super::store::{Checkpoint, Merge, Recheck, ShardRecord, resume};
use crate::common::stop::Stop;
use crate::common::{Adapter, Backend, Error, threads};

type Note<'a> = dyn Fn(&str) + Send + Sync + 'a;

/// The options of `queenside::Counter` that do not choose an algorithm. That type documents each field
/// under its name, and checks that the options go together.
#[allow(missing_docs)]
pub struct Setup<'a> {
    pub n: usize,
    pub backend: Option<Backend>,
    pub devices: Vec<String>,
    pub threads: usize,
    pub plan: Option<u32>,
    pub checkpoint: Option<PathBuf>,
    pub checkpoint_every: Duration,
    pub on_progress: Option<Box<Report<'a>>>,
    pub on_note: Box<Note<'a>>,
    pub stop_on: Option<&'a AtomicBool>,
    pub time_limit: Option<Duration>,
}

impl<'a> Setup<'a> {
    /// On all cores, with the fastest backend.
    pub fn new(n: usize) -> Self {
        Self {
            n,
            backend: None,
            devices: Vec::new(),
            threads: threads::available_threads(),
            plan: None,
            checkpoint: None,
            checkpoint_every: Duration::from_secs(60),
            on_progress: None,
            on_note: Box::new(|_| {}),
            stop_on: None,
            time_limit: None,
        }
    }

    /// An error if the size, the number of threads or the plan is out of range.
    pub fn check(&self) -> Result<(), Error> {
        Error::check_size(self.n, MAX_SIZE, "counting")?;
        threads::check(self.threads)?;
        self.named_plan().map(drop)
    }

    /// Naming devices is naming the GPU.
    pub fn named_backend(&self) -> Option<Backend> {
        self.backend.or(Some(Backend::Gpu).filter(|_| !self.devices.is_empty()))
    }

    /// The cards to count on. There are none unless the GPU is named.
    pub fn adapters(&self) -> Result<Vec<Adapter>, Error> {
        if self.named_backend() == Some(Backend::Gpu) {
            cards::choose(&self.devices)
        } else {
            Ok(Vec::new())
        }
    }

    /// The bytes to set aside for the join.
    pub fn memory_needed(&self) -> Result<u64, Error> {
        Ok(bytes_to_ask_for(&self.planned_join()?, self.threads))
    }

    /// The bytes to set aside for a recheck.
    pub fn memory_to_recheck(&self) -> Result<u64, Error> {
        Ok(MemoryNeed::of(&self.planned_join()?).on(self.threads))
    }

    /// The most shards that all have work.
    pub fn most_shards(&self) -> Result<usize, Error> {
        Ok(self.planned_join()?.plan.shard(Shard::WHOLE).plan_blocks())
    }

    /// The time limit starts here.
    pub fn stop(&self) -> Stop<'a> {
        Stop::new(self.stop_on, self.time_limit)
    }

    /// The sum of a shard's units.
    pub fn join(&self, shard: Shard, stop: Stop<'a>) -> Result<u128, Error> {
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
            (self.on_note)(&format!(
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

    /// Counts by a search that is expected to take `rough_seconds`.
    pub fn search(
        &self,
        rough_seconds: f64,
        stop: Stop<'a>,
        count: impl FnOnce(CountRun<'_>) -> Result<u128, Error>,
    ) -> Result<u128, Error> {
        self.with_run(rough_seconds, stop, |run| {
            run.report(0.0);
            count(run)
        })
    }

    /// How many solutions this turn leaves as they are.
    pub fn symmetric(&self, turn: Turn, stop: Stop<'a>) -> Result<u128, Error> {
        let seconds = turn.rough_seconds(self.n) / self.threads as f64;
        self.search(seconds, stop, |run| symmetric::count(self.n, turn, run))
    }

    /// The number of symmetry classes, from the number of all solutions.
    pub fn classes(&self, all: u128, stop: Stop<'a>) -> Result<u128, Error> {
        let symmetric = Symmetric::count(self.n, CountRun::new(self.threads, stop))?;
        symmetric.classes(all).ok_or(Error::WRONG_WEIGHTS)
    }

    /// Times a sample of a shard's units, and predicts all of them.
    pub fn estimate(&self, shard: Shard) -> Result<Estimate, Error> {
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

    /// Computes some of a merge's stored pieces again. The merge must be of this size.
    pub fn recheck(&self, merge: &Merge, pieces: usize, seed: u64) -> Result<Recheck, Error> {
        let join = Join::new(self.n, merge.version());
        let stop = self.stop();
        let named = self.named_hardware(&join, stop)?;
        // Only the speed so far tells how long the pieces take.
        self.with_run(1.0, stop, |run| merge.recheck(&join, named.as_ref(), pieces, seed, run))
    }

    fn named_plan(&self) -> Result<Option<Version>, Error> {
        self.plan.map(Version::from_number).transpose()
    }

    /// The join of a count that no file has a say in.
    fn planned_join(&self) -> Result<Join, Error> {
        self.check()?;
        Ok(Join::new(self.n, self.named_plan()?.unwrap_or(Version::for_size(self.n))))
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
            None => choice::fastest(join, shard, CountRun::new(self.threads, stop), &self.on_note),
        }
    }

    /// Does work that reports its progress to the caller, and is expected to take `rough_seconds`.
    fn with_run<T>(
        &self,
        rough_seconds: f64,
        stop: Stop<'a>,
        work: impl FnOnce(CountRun<'_>) -> T,
    ) -> T {
        let reporter =
            self.on_progress.as_deref().map(|report| Reporter::new(report, rough_seconds));
        work(CountRun::new(self.threads, stop).reporting_to(reporter.as_ref()))
    }
}
