//! Predicting a count's time from a sample of its real work.
//!
//! The units are laid end to end, each as long as its rough cost. Steps of the golden ratio along
//! that line are spread evenly however many are taken, so the sample is stratified, and can end by
//! the clock. Each point gives the real time per rough cost of a few consecutive units.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::engine::Engine;
use super::ledger::Ledger;
use super::run::Run;
use super::shard::{Part, Shard};
use crate::random::Random;
use crate::{Backend, Error};

const SEED: u64 = 8;
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;
/// The sample takes this share of the count's time, within these seconds.
const SHARE: f64 = 0.1;
const SECONDS: std::ops::RangeInclusive<f64> = 0.05..=40.0;
/// The time is cut into this many points, unless they would be shorter than a unit's tile.
const POINTS: f64 = 400.0;
const MAX_SPAN: u64 = 1024;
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

    /// From each point's prediction of the whole.
    fn from_points(seconds: &[f64], backend: Backend) -> Self {
        let len = seconds.len() as f64;
        let mean = seconds.iter().sum::<f64>() / len;
        let variance = seconds.iter().map(|s| (s / mean - 1.0).powi(2)).sum::<f64>() / (len - 1.0);
        // Close to Student's t. Taking the points as independent errs on the wide side.
        let error = (1.96 + 3.7 / (len - 1.0)) * (variance / len).sqrt();
        let error = if mean > 0.0 { error.hypot(DRIFT).min(0.9) } else { 0.0 };
        Self { seconds: mean, spread: 1.0 / (1.0 - error), backend }
    }
}

/// How long a sample is worth taking.
pub(super) fn sampling_seconds(engine: &Engine<'_>) -> f64 {
    (SHARE * engine.rough_seconds()).clamp(*SECONDS.start(), *SECONDS.end())
}

/// It samples for `budget` seconds.
pub(super) fn estimate(
    engine: &Engine<'_>,
    shard: Shard,
    budget: f64,
    run: Run<'_>,
) -> Result<Estimate, Error> {
    let (join, units) = (engine.join, engine.join.plan.len());
    let cost = |part: Part| join.cost(part, 0..part.len());
    let (whole, wanted) = (join.part(Shard::WHOLE), join.part(shard));
    let wanted_cost = cost(wanted);
    let seconds_per_unit = engine.rough_seconds() * engine.threads as f64 / units as f64;
    let span_seconds = (budget / POINTS).max(engine.hardware.least_seconds());
    let span = ((span_seconds / seconds_per_unit) as u64).clamp(1, MAX_SPAN);

    let start = Random::new(SEED).below(1 << 30) as f64 / f64::from(1 << 30);
    let (next, points, started) = (AtomicUsize::new(0), Mutex::new(Vec::new()), Instant::now());
    run.report(0.0);
    engine.on_each_thread(usize::MAX, run.stop, |summer, stop| {
        loop {
            let point = next.fetch_add(1, Ordering::Relaxed);
            if point >= LEAST_POINTS && started.elapsed().as_secs_f64() >= budget {
                return Ok(());
            }
            let first = join.unit_at((start + point as f64 * GOLDEN_RATIO).fract());
            let timed = first..units.min(first + span);
            let before = join.plan.units(first.saturating_sub(1)..first).next();
            let sample: Vec<_> = join.plan.units(timed.clone()).collect();
            let seconds =
                summer.time(before, &sample, &mut Random::new(SEED + point as u64), stop)?;
            let mut points = points.lock().expect("a report has panicked");
            points.push(seconds * wanted_cost / join.cost(whole, timed));
            run.report(started.elapsed().as_secs_f64() / budget);
        }
    })?;
    let mut estimate = Estimate::from_points(
        &points.into_inner().expect("a report has panicked"),
        engine.hardware.backend(),
    );
    estimate.seconds /= engine.threads.min(Ledger::new(wanted).pieces.len()).max(1) as f64;
    run.report(1.0);
    Ok(estimate)
}

#[cfg(test)]
mod tests {
    use super::*;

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
