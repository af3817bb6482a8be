//! Predicting a count's time from a sample of its real work.
//!
//! Lay the shard's units end to end, each as long as its cost in the rough model. A *point* is a place on
//! that line. There we time a few consecutive units, and their time per cost, times the cost of the
//! whole, is that point's prediction. The estimate is the mean of the predictions. Costly units are
//! sampled more often, so a wrong model makes the points scatter more, but does not move their mean.
//!
//! Each point is the golden ratio further along the line, wrapping at its end. Any number of such
//! steps are spread evenly, so the sample can end whenever its time is up.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::scheduler::Scheduler;
use crate::common::random::Random;
use crate::common::stop::Stop;
use crate::common::threads::on_each_thread;
use crate::common::{Backend, Error};
use crate::count::join::{CostLine, UnitSampler};
use crate::count::plan::Shard;
use crate::count::run::CountRun;

const SEED: u64 = 8;
/// The fractional part of the golden ratio.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;
/// The sample takes this share of the count's time, within these seconds.
const SHARE: f64 = 0.1;
const SECONDS: std::ops::RangeInclusive<f64> = 0.05..=40.0;
/// A point has so many units that a thread gets through about this many points...
const POINTS: f64 = 400.0;
/// ...but at least one unit, and at most this many.
const MAX_POINT_LEN: u64 = 1024;
const LEAST_POINTS: usize = 4;
/// No sample shows how the machine's own speed will drift, so this much is assumed.
const DRIFT: f64 = 0.1;

/// How long a count would take, in wall time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    seconds: f64,
    /// The bounds are this factor away.
    spread: f64,
    backend: Backend,
}

impl Estimate {
    /// The likeliest time.
    pub fn time(self) -> Duration {
        Duration::from_secs_f64(self.seconds)
    }

    /// The low end of a 95% interval, which allows for the machine's speed to drift by a tenth.
    pub fn low(self) -> Duration {
        Duration::from_secs_f64(self.seconds / self.spread)
    }

    /// The high end of that interval.
    pub fn high(self) -> Duration {
        Duration::from_secs_f64(self.seconds * self.spread)
    }

    /// The backend that was timed.
    pub fn backend(self) -> Backend {
        self.backend
    }

    /// The estimate if the work is shared evenly by so many threads.
    pub(in crate::count) fn shared_by(self, threads: usize) -> Self {
        Self { seconds: self.seconds / threads.max(1) as f64, ..self }
    }

    /// Combines each point's prediction of the whole.
    fn from_points(seconds: &[f64], backend: Backend) -> Self {
        let len = seconds.len() as f64;
        let mean = seconds.iter().sum::<f64>() / len;
        if mean <= 0.0 {
            return Self { seconds: 0.0, spread: 1.0, backend };
        }
        // Errors are shares of the mean. The points are taken as independent, though they are spread
        // more evenly than that, which errs on the wide side.
        let variance = seconds.iter().map(|s| (s / mean - 1.0).powi(2)).sum::<f64>() / (len - 1.0);
        // A close fit to the 97.5% point of Student's t.
        let t = 1.96 + 3.7 / (len - 1.0);
        let error = (t * (variance / len).sqrt()).hypot(DRIFT).min(0.9);
        Self { seconds: mean, spread: 1.0 / (1.0 - error), backend }
    }
}

/// How long a sample of a shard is worth taking.
pub fn sampling_seconds(scheduler: &Scheduler<'_>, shard: Shard) -> f64 {
    let rough_seconds = scheduler.rough_seconds() / shard.parts() as f64;
    (SHARE * rough_seconds).clamp(*SECONDS.start(), *SECONDS.end())
}

/// The time of all threads together for a shard, from a sample of `budget` seconds. All of them
/// sample at once, so that they compete for caches and memory as in a real count.
pub fn thread_seconds(
    scheduler: &Scheduler<'_>,
    shard: Shard,
    budget: f64,
    run: CountRun<'_>,
) -> Result<Estimate, Error> {
    let Scheduler { join, hardware, threads, .. } = *scheduler;
    let new_sampler = scheduler.samplers()?;
    let plan = &join.plan;
    let line = join.costs.line_of(plan.shard(shard));
    if plan.shard(shard).len() == 0 {
        return Ok(Estimate::from_points(&[0.0], hardware.backend()));
    }
    let seconds_per_unit = scheduler.rough_seconds() * threads as f64 / plan.len() as f64;
    let point_seconds = (budget / POINTS).max(hardware.least_sample_seconds());
    let point_len = ((point_seconds / seconds_per_unit) as u64).clamp(1, MAX_POINT_LEN);

    let next_point = AtomicUsize::new(0);
    let predictions = Mutex::new(Vec::new());
    let started = Instant::now();
    run.report(0.0);
    on_each_thread(threads, run.stop, |thread, stop| {
        let mut sampler = new_sampler(thread)?;
        loop {
            let point = next_point.fetch_add(1, Ordering::Relaxed);
            if point >= LEAST_POINTS && started.elapsed().as_secs_f64() >= budget {
                return Ok(());
            }
            let prediction = predict(&line, &mut *sampler, point, point_len, stop)?;
            let mut predictions = predictions.lock().expect("a report has panicked");
            predictions.push(prediction);
            run.report(started.elapsed().as_secs_f64() / budget);
        }
    })?;
    run.report(1.0);
    let predictions = predictions.into_inner().expect("a report has panicked");
    Ok(Estimate::from_points(&predictions, hardware.backend()))
}

/// The seconds that the whole line would take, by `len` units at the point with this number.
fn predict(
    line: &CostLine<'_>,
    sampler: &mut dyn UnitSampler,
    point: usize,
    len: u64,
    stop: Stop<'_>,
) -> Result<f64, Error> {
    let first_place = Random::new(SEED).below(1 << 30) as f64 / f64::from(1 << 30);
    let (numbers, cost) = line.units_at((first_place + point as f64 * GOLDEN_RATIO).fract(), len);
    let seconds = sampler.seconds(numbers, &mut Random::new(SEED + point as u64), stop)?;
    Ok(seconds * line.total / cost)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::join::Join;
    use crate::count::plan::{Plan, Unit, Version};

    /// A machine whose times are known, and are not those of the cost model.
    struct Clockwork<'a>(&'a Plan);

    impl UnitSampler for Clockwork<'_> {
        fn seconds(
            &mut self,
            numbers: std::ops::Range<u64>,
            _: &mut Random,
            _: Stop<'_>,
        ) -> Result<f64, Error> {
            let seconds = |unit: Unit| {
                self.0.groups[unit.group].column_sets() * (1 + unit.white_rows.odd.index() % 3)
            };
            // One shard in a thousand is far dearer than the model says.
            let is_dear = numbers.start / self.0.version.block_len(self.0.n) % 1000 == 6;
            let factor = if is_dear { 2.0 } else { 1.0 };
            Ok(factor * self.0.units(numbers).map(seconds).sum::<usize>() as f64)
        }
    }

    #[test]
    fn the_estimate_finds_a_known_total_and_its_bounds_hold_it() {
        let small_shard = Shard::new(7, 1000).unwrap();
        for (n, point_len, shard) in [
            (18, 1, Shard::WHOLE),
            (19, 5, Shard::WHOLE),
            (22, 20, Shard::WHOLE),
            (22, 1, small_shard),
        ] {
            let join = Join::new(n, Version::Cycles);
            let (mut sampler, stop) = (Clockwork(&join.plan), Stop::default());
            let shard = join.plan.shard(shard);
            let seconds = |block| sampler.seconds(block, &mut Random::new(0), stop).unwrap();
            let truth: f64 = shard.plan_ranges(0..shard.len()).map(seconds).sum();

            let line = join.costs.line_of(shard);
            let predict = |point| predict(&line, &mut sampler, point, point_len, stop).unwrap();
            let points: Vec<_> = (0..400).map(predict).collect();
            let estimate = Estimate::from_points(&points, Backend::Scalar);
            let [low, high] =
                [estimate.low(), estimate.high()].map(|bound| bound.as_secs_f64() / truth);
            assert!(
                (0.8..1.0).contains(&low) && (1.0..1.25).contains(&high),
                "n = {n}: {low} to {high}"
            );
        }
    }

    #[test]
    fn the_bar_holds_the_true_mean_at_least_19_times_in_20() {
        let mut random = Random::new(1);
        for len in [10, 40, 400] {
            let is_inside = |_: &usize| {
                // As skewed as the units' real costs. The mean is 1/3.
                let points =
                    (0..len).map(|_| (random.below(1 << 20) as f64 / f64::from(1 << 20)).powi(2));
                let estimate = Estimate::from_points(&points.collect::<Vec<_>>(), Backend::Scalar);
                (estimate.low()..=estimate.high()).contains(&Duration::from_secs_f64(1.0 / 3.0))
            };
            assert!((0..1000).filter(is_inside).count() >= 950, "{len} points");
        }
    }

    #[test]
    fn equal_points_leave_only_the_drift() {
        let [some, none] =
            [2.0, 0.0].map(|point| Estimate::from_points(&[point; 5], Backend::Scalar));
        assert_eq!(
            (some.seconds, some.spread, none.high()),
            (2.0, 1.0 / (1.0 - DRIFT), Duration::ZERO)
        );
    }
}
