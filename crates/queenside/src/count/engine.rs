//! Shares the join's units out among threads, on the CPU or on cards.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::hardware::Hardware;
use super::join::{self, Join, Summer, Unit};
use super::ledger::Piece;
use super::run::{Run, Stop};
use super::shard::Part;
use crate::{Error, threads};

/// The most units that a thread takes at once. A card needs hundreds of small ones to be busy.
const MAX_TASK: u64 = 1024;
/// A thread keeps its sums to itself for no longer than this, or than one unit takes.
const HAND_IN_EVERY: Duration = Duration::from_millis(20);

pub(super) struct Engine<'a> {
    pub join: &'a Join,
    pub hardware: &'a Hardware,
    pub threads: usize,
}

/// Some consecutive units of a shard.
pub(super) type Stretch = (Part, Range<u64>);

/// Takes the number of a stretch, and the sum of its next units.
pub(super) type Record<'a> = dyn Fn(usize, Piece) -> Result<(), Error> + Sync + 'a;

impl<'a> Engine<'a> {
    pub fn new(join: &'a Join, hardware: &'a Hardware, threads: usize) -> Result<Self, Error> {
        Ok(Self { join, hardware, threads: hardware.threads_for(join, threads)? })
    }

    /// What the whole count would take, within a factor of a few.
    pub fn rough_seconds(&self) -> f64 {
        join::rough_seconds(self.join.plan.n) / self.hardware.rough_speed(self.threads)
    }

    /// Runs `work` on each of at most `most` threads. An error on one stops the others.
    pub fn on_each_thread(
        &self,
        most: usize,
        stop: Stop<'_>,
        work: impl Fn(&mut dyn Summer, Stop<'_>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let has_failed = AtomicBool::new(false);
        let on_thread = |number| {
            let summer = self.hardware.summer(self.join, number);
            let end = summer.and_then(|mut summer| work(&mut *summer, stop.or(&has_failed)));
            end.inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
        };
        let ends = match self.threads.min(most) {
            0 => Vec::new(),
            1 => vec![on_thread(0)],
            threads => threads::pool(threads)?.broadcast(|thread| on_thread(thread.index())),
        };
        let cause = ends.into_iter().filter_map(Result::err);
        cause.min_by_key(|error| matches!(error, Error::Stopped)).map_or(Ok(()), Err)
    }

    /// Sums the stretches. They are the rest of some work that costs `whole` in all.
    pub fn sum(
        &self,
        stretches: &[Stretch],
        whole: f64,
        run: Run<'_>,
        record: &Record<'_>,
    ) -> Result<(), Error> {
        let cost = |(part, units): &Stretch| self.join.cost(*part, units.clone());
        let left = Mutex::new(stretches.iter().map(cost).sum::<f64>());
        let report = |cost: f64| {
            let mut left = left.lock().expect("a report has panicked");
            *left -= cost;
            run.report(1.0 - *left / whole.max(f64::MIN_POSITIVE));
        };
        report(0.0);
        let hand_in = |number: usize, piece: Piece| {
            record(number, piece)?;
            let stretch = &stretches[number];
            report(cost(stretch) * piece.done as f64 / len(stretch) as f64);
            Ok(())
        };
        let queue = Mutex::new(Queue { stretches, next: 0, left: stretches.iter().map(len).sum() });
        let next_task = || queue.lock().expect("the queue cannot panic").take(self.threads);
        self.on_each_thread(stretches.len(), run.stop, |summer, stop| {
            while let Some(task) = next_task() {
                self.sum_task(stretches, task, summer, stop, &hand_in)?;
            }
            Ok(())
        })?;
        run.report(1.0);
        Ok(())
    }

    fn sum_task(
        &self,
        stretches: &[Stretch],
        task: Range<usize>,
        summer: &mut dyn Summer,
        stop: Stop<'_>,
        hand_in: &Record<'_>,
    ) -> Result<(), Error> {
        let ranges =
            stretches[task.clone()].iter().flat_map(|(part, units)| part.ranges(units.clone()));
        let units: Vec<Unit> = ranges.flat_map(|range| self.join.plan.units(range)).collect();
        let (mut number, mut done) = (task.start, 0);
        let (mut held, mut since) = (Piece::default(), Instant::now());
        let end = summer.sum_each(&units, stop, &mut |sum| {
            held.add(Piece { done: 1, sum });
            done += 1;
            let is_last = done == len(&stretches[number]);
            if is_last || since.elapsed() >= HAND_IN_EVERY {
                hand_in(number, std::mem::take(&mut held))?;
                since = Instant::now();
            }
            if is_last {
                (number, done) = (number + 1, 0);
            }
            Ok(())
        });
        if held.done > 0 {
            hand_in(number, held)?;
        }
        end
    }
}

fn len((_, units): &Stretch) -> u64 {
    units.end - units.start
}

/// Hands out stretches, none of them empty, in order.
struct Queue<'a> {
    stretches: &'a [Stretch],
    next: usize,
    /// In units.
    left: u64,
}

impl Queue<'_> {
    /// Tasks shrink towards the end, so that all threads finish together.
    fn take(&mut self, threads: usize) -> Option<Range<usize>> {
        let (first, wanted) = (self.next, (self.left / (4 * threads as u64)).clamp(1, MAX_TASK));
        let enough_left = self.left.checked_sub(wanted)?;
        while self.left > enough_left {
            self.left -= len(&self.stretches[self.next]);
            self.next += 1;
        }
        Some(first..self.next)
    }
}
