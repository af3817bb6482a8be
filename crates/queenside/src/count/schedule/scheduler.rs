//! Sharing units out among threads.
//!
//! The caller gives ranges of units, and is told their sums as they grow. A thread takes a *task* of
//! consecutive ranges at a time, so that neighbouring units can share their tables.
//!
//! # What must hold
//!
//! One thread does all of a range, in order. So what has been handed in for a range is always the
//! sum of its first so many units, and a checkpoint needs only those two numbers to resume it.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use web_time::Instant;

use super::hardware::Hardware;
use crate::Error;
use crate::count::join::{Join, UnitEvaluator};
use crate::count::plan::{ShardUnits, Unit};
use crate::count::run::Run;
use crate::stop::Stop;
use crate::threads::on_each_thread;

/// The most units that a thread takes at once. A card needs hundreds of small ones to be busy.
const MAX_TASK: u64 = 1024;
/// A thread keeps its sums to itself for no longer than this, or than one unit takes.
const HAND_IN_EVERY: Duration = Duration::from_millis(20);

/// Some consecutive units of a shard, by its own numbers.
#[derive(Clone)]
pub struct UnitRange {
    pub shard: ShardUnits,
    pub units: Range<u64>,
}

impl UnitRange {
    fn len(&self) -> u64 {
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

/// Is given the index of a range, and the subtotal of its next units. An error ends the work.
pub type HandIn<'a> = dyn Fn(usize, Subtotal) -> Result<(), Error> + Sync + 'a;

pub struct Scheduler<'a> {
    pub join: &'a Join,
    pub hardware: &'a Hardware,
    pub threads: usize,
}

impl<'a> Scheduler<'a> {
    /// It is an error if the threads' memory is not there.
    pub fn new(join: &'a Join, hardware: &'a Hardware, threads: usize) -> Result<Self, Error> {
        Ok(Self { join, hardware, threads: hardware.threads_for(join, threads)? })
    }

    /// What the whole count would take, within a factor of a few.
    pub fn rough_seconds(&self) -> f64 {
        self.hardware.rough_seconds(self.join.plan.n, self.threads)
    }

    /// Sums the ranges, none of which may be empty. For the progress bar, they are what is left of
    /// some work that costs `whole_cost`.
    pub fn sum(
        &self,
        ranges: &[UnitRange],
        whole_cost: f64,
        run: Run<'_>,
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
        let hand_in_and_report = |index: usize, more: Subtotal| {
            hand_in(index, more)?;
            let range = &ranges[index];
            report(range.cost(self.join) * more.done as f64 / range.len() as f64);
            Ok(())
        };
        let queue = Mutex::new(TaskQueue::new(ranges));
        let next_task = || queue.lock().expect("the queue cannot panic").take(self.threads);
        on_each_thread(self.threads.min(ranges.len()), run.stop, |thread, stop| {
            let mut evaluator = self.hardware.evaluator(self.join, thread)?;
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
        let units: Vec<Unit> = ranges[task.clone()]
            .iter()
            .flat_map(|range| range.shard.plan_ranges(range.units.clone()))
            .flat_map(|numbers| self.join.plan.units(numbers))
            .collect();
        let mut index = task.start;
        let mut done_of_range = 0;
        let mut held = Subtotal::default();
        let mut held_since = Instant::now();
        let end = evaluator.evaluate(&units, stop, &mut |value| {
            held.add(Subtotal { done: 1, sum: value });
            done_of_range += 1;
            let ends_range = done_of_range == ranges[index].len();
            if ends_range || held_since.elapsed() >= HAND_IN_EVERY {
                hand_in(index, std::mem::take(&mut held))?;
                held_since = Instant::now();
            }
            if ends_range {
                index += 1;
                done_of_range = 0;
            }
            Ok(())
        });
        // After a stop, the units that were finished still count.
        if held.done > 0 {
            hand_in(index, held)?;
        }
        end
    }
}

/// Hands out ranges in order.
struct TaskQueue<'a> {
    ranges: &'a [UnitRange],
    next: usize,
    units_left: u64,
}

impl<'a> TaskQueue<'a> {
    fn new(ranges: &'a [UnitRange]) -> Self {
        Self { ranges, next: 0, units_left: ranges.iter().map(UnitRange::len).sum() }
    }

    /// The indices of the next task's ranges. A task is at most a quarter of a thread's share of
    /// what is left, so tasks shrink towards the end, and all threads finish together.
    fn take(&mut self, threads: usize) -> Option<Range<usize>> {
        let first = self.next;
        let wanted = (self.units_left / (4 * threads as u64)).clamp(1, MAX_TASK);
        let left_after = self.units_left.checked_sub(wanted)?;
        while self.units_left > left_after {
            self.units_left -= self.ranges[self.next].len();
            self.next += 1;
        }
        Some(first..self.next)
    }
}
