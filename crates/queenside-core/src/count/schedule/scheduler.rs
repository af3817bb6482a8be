//! Sharing units out among threads.
//!
//! The caller gives ranges of units, and is told their sums as they grow. A thread takes a *task* of
//! consecutive ranges at a time, so that neighbouring units can share their work.
//!
//! # What must hold
//!
//! One evaluator does all of a range, in order: in batches, a range is within one strand. So what has been handed in for a range is always the
//! sum of its first so many units, and a checkpoint needs only those two numbers to resume it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use web_time::Instant;

use super::batching::Batching;
use super::hardware::Hardware;
use super::memory::MemoryNeed;
use super::queue::TaskQueue;
use crate::common::Error;
use crate::common::backend::Detected;
use crate::common::stop::Stop;
use crate::common::threads::on_each_thread;
use crate::count::join::{BatchEvaluator, BatchSampler, Join, Team, UnitEvaluator, UnitSampler};
use crate::count::plan::ShardUnits;
use crate::count::run::CountRun;

/// Over single tables with AVX2. It is from 1.3 to 6, by the size and the backend.
const ROUGH_GAIN_OF_BATCHES: f64 = 2.5;
/// A thread keeps its sums to itself for no longer than this, or than one unit or round takes.
const HAND_IN_EVERY: Duration = Duration::from_millis(20);

/// Some consecutive units of a shard, by its own numbers.
#[derive(Clone)]
pub struct UnitRange {
    pub shard: ShardUnits,
    pub units: Range<u64>,
}

impl UnitRange {
    pub fn len(&self) -> u64 {
        self.units.end - self.units.start
    }

    pub fn cost(&self, join: &Join) -> f64 {
        join.costs.of_units(self.shard, self.units.clone())
    }
}

/// The values of `done` consecutive units add up to `sum`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subtotal {
    pub done: u64,
    pub sum: u128,
}

impl Subtotal {
    pub fn add(&mut self, more: Self) {
        self.done += more.done;
        self.sum += more.sum;
    }
}

/// Is given some ranges: the index of each, and the subtotal of its next units. An error ends the work.
pub type HandIn<'a> = dyn Fn(&[(usize, Subtotal)]) -> Result<(), Error> + Sync + 'a;

pub struct Scheduler<'a> {
    pub join: &'a Join,
    pub hardware: &'a Hardware,
    pub threads: usize,
    batching: Option<(Detected, Batching)>,
}

impl<'a> Scheduler<'a> {
    /// A scheduler for a whole count or a shard. It is an error if the threads' memory is not there.
    pub fn new(join: &'a Join, hardware: &'a Hardware, threads: usize) -> Result<Self, Error> {
        match hardware.batching(join, threads) {
            None => Self::for_single_tables(join, hardware, threads),
            batching => Ok(Self { join, hardware, threads, batching }),
        }
    }

    /// One that never joins in batches, as befits scattered pieces.
    pub fn for_single_tables(
        join: &'a Join,
        hardware: &'a Hardware,
        threads: usize,
    ) -> Result<Self, Error> {
        Ok(Self { join, hardware, threads: hardware.threads_for(join, threads)?, batching: None })
    }

    /// What the whole count would take, within a factor of a few.
    pub fn rough_seconds(&self) -> f64 {
        let gain = if self.batching.is_some() { ROUGH_GAIN_OF_BATCHES } else { 1.0 };
        self.hardware.rough_seconds(self.join.plan.n, self.threads) / gain
    }

    /// This scheduler, or one with single tables if a run of this length might not finish a round of
    /// batches. Such a run would save nothing, however often it were resumed.
    pub fn for_time_limit(self, limit: Option<Duration>) -> Self {
        /// A round has about two units of each strand, and the costliest take several times the mean.
        const UNITS_OF_A_STRAND: f64 = 20.0;
        let Some(((_, batching), limit)) = self.batching.zip(limit) else { return self };
        let units = UNITS_OF_A_STRAND * (batching.blocks * batching.limits.strands) as f64;
        if limit.as_secs_f64() > self.rough_seconds() * units / self.join.plan.len() as f64 {
            return self;
        }
        Self::for_single_tables(self.join, self.hardware, self.threads).unwrap_or(self)
    }

    /// How many of its threads have work, in a shard of so many pieces. Only batches are shared.
    pub fn busy_threads(&self, pieces: usize) -> usize {
        if self.batching.is_some() { self.threads } else { self.threads.min(pieces) }
    }

    /// A sampler for each of its threads. It is an error if their memory is not there.
    pub fn samplers(
        &self,
    ) -> Result<impl Fn(usize) -> Result<Box<dyn UnitSampler + 'a>, Error> + Sync, Error> {
        if let Some((_, batching)) = self.batching {
            MemoryNeed::of_sampling_batches(self.join, batching).check(self.threads)?;
        }
        Ok(|thread| match self.batching {
            Some((backend, batching)) => BatchSampler::new(self.join, backend, batching.limits)
                .map(|sampler| Box::new(sampler) as _),
            None => self.hardware.sampler(self.join, thread),
        })
    }

    /// Sums the ranges, none of which may be empty. For the progress bar, they are what is left of
    /// some work that costs `whole_cost`.
    pub fn sum(
        &self,
        ranges: &[UnitRange],
        whole_cost: f64,
        run: CountRun<'_>,
        hand_in: &HandIn<'_>,
    ) -> Result<(), Error> {
        let cost_left = Mutex::new(ranges.iter().map(|range| range.cost(self.join)).sum::<f64>());
        let report = |cost_done: f64| {
            // The lock is held while reporting, so that the fractions arrive in rising order.
            let mut cost_left = cost_left.lock().expect("a report has panicked");
            *cost_left -= cost_done;
            run.report(1.0 - *cost_left / whole_cost.max(f64::MIN_POSITIVE));
        };
        report(0.0);
        let hand_in_and_report = |subtotals: &[(usize, Subtotal)]| {
            hand_in(subtotals)?;
            let cost = |&(index, more): &(usize, Subtotal)| {
                ranges[index].cost(self.join) * more.done as f64 / ranges[index].len() as f64
            };
            report(subtotals.iter().map(cost).sum());
            Ok(())
        };
        let queue = Mutex::new(TaskQueue::new(ranges));
        let next_task = || {
            let mut queue = queue.lock().expect("the queue cannot panic");
            if self.batching.is_some() {
                queue.take_block()
            } else {
                queue.take_share(self.threads)
            }
        };
        let team = self
            .batching
            .map(|(backend, batching)| Team::new(backend, batching.limits, self.threads));
        let leaders = self.batching.map_or(self.threads, |(_, batching)| batching.blocks);
        on_each_thread(self.busy_threads(ranges.len()), run.stop, |thread, stop| {
            // A thread of a team that returns stays in the pool, and takes the tasks of those that lead.
            if thread >= leaders {
                return Ok(());
            }
            let mut evaluator = match &team {
                Some(team) => Box::new(BatchEvaluator::new(self.join, team)?),
                None => self.hardware.evaluator(self.join, thread)?,
            };
            while let Some(task) = next_task() {
                self.sum_task(ranges, task, &mut *evaluator, stop, &hand_in_and_report)?;
            }
            Ok(())
        })?;
        run.report(1.0);
        Ok(())
    }

    fn sum_task(
        &self,
        ranges: &[UnitRange],
        task: Range<usize>,
        evaluator: &mut dyn UnitEvaluator,
        stop: Stop<'_>,
        hand_in: &HandIn<'_>,
    ) -> Result<(), Error> {
        let mut units = Vec::new();
        // For each unit: the index of its range, and whether it is the last of that.
        let mut owners = Vec::new();
        for index in task {
            let range = &ranges[index];
            let numbers = range.shard.plan_ranges(range.units.clone());
            units.extend(numbers.flat_map(|numbers| self.join.plan.units(numbers)));
            owners.resize(units.len() - 1, (index, false));
            owners.push((index, true));
        }
        let mut held: BTreeMap<usize, Subtotal> = BTreeMap::new();
        let mut held_since = Instant::now();
        let end = evaluator.evaluate(&units, stop, &mut |values| {
            for &(unit, value) in values {
                held.entry(owners[unit].0).or_default().add(Subtotal { done: 1, sum: value });
            }
            if values.iter().any(|&(unit, _)| owners[unit].1)
                || held_since.elapsed() >= HAND_IN_EVERY
            {
                hand_in(&Vec::from_iter(std::mem::take(&mut held)))?;
                held_since = Instant::now();
            }
            Ok(())
        });
        // After a stop, the units that were finished still count.
        if !held.is_empty() {
            hand_in(&Vec::from_iter(held))?;
        }
        end
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::Backend;
    use crate::count::plan::Version;

    #[test]
    fn a_run_too_short_for_a_round_takes_single_tables() {
        let join = Join::new(20, Version::Strands);
        let hardware = Hardware::cpu(Backend::default()).unwrap();
        let takes_batches = |limit: Option<Duration>| {
            let scheduler = Scheduler::new(&join, &hardware, 1).unwrap();
            scheduler.for_time_limit(limit).batching.is_some()
        };
        let limits = [None, Some(Duration::from_secs(60)), Some(Duration::from_millis(1))];
        assert_eq!(limits.map(takes_batches), [true, true, false]);
    }
}
