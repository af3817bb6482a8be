//! How far a count has come, and how long it has to go.

use std::sync::OnceLock;
use std::time::Duration;

use web_time::Instant;

/// How far a count has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    fraction: f64,
    time_left: Duration,
}

impl Progress {
    /// The estimated share of the work that is done. It rises to 1, from 0 or from where a
    /// checkpoint had come.
    pub fn fraction(self) -> f64 {
        self.fraction
    }

    /// A rough figure at first, and within seconds one from the speed so far.
    pub fn time_left(self) -> Duration {
        self.time_left
    }
}

/// The caller's function that is told of progress.
pub type Report<'a> = dyn Fn(Progress) + Send + Sync + 'a;

/// Turns fractions into [`Progress`], by adding the time that is left.
pub struct Reporter<'a> {
    report: &'a Report<'a>,
    /// What all of the work is expected to take.
    rough_seconds: f64,
    /// The time and the fraction of the first report.
    start: OnceLock<(Instant, f64)>,
}

impl<'a> Reporter<'a> {
    /// `rough_seconds` is what all of the work is expected to take.
    pub fn new(report: &'a Report<'a>, rough_seconds: f64) -> Self {
        Self { report, rough_seconds: rough_seconds.max(1e-3), start: OnceLock::new() }
    }

    /// Says that this fraction of the work is done.
    pub fn report(&self, fraction: f64) {
        let fraction = fraction.clamp(0.0, 1.0);
        let &(started, at_start) = self.start.get_or_init(|| (Instant::now(), fraction));
        let seconds = self.seconds_in_all(started.elapsed().as_secs_f64(), fraction - at_start);
        let time_left = Duration::try_from_secs_f64(seconds * (1.0 - fraction));
        (self.report)(Progress { fraction, time_left: time_left.unwrap_or(Duration::MAX) });
    }

    /// What all of the work takes, if the fraction `done` took `elapsed` seconds.
    fn seconds_in_all(&self, elapsed: f64, done: f64) -> f64 {
        // The first moments say little. So we make believe that the work had already run this long
        // at the speed of the rough figure, which real seconds soon outweigh.
        const HEAD_START: f64 = 1.0;
        (elapsed + HEAD_START) / (done.max(0.0) + HEAD_START / self.rough_seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_measured_speed_soon_outweighs_the_rough_figure() {
        let reporter = Reporter::new(&drop, 500.0);
        assert_eq!(reporter.seconds_in_all(0.0, 0.0), 500.0);
        assert!((950.0..1000.0).contains(&reporter.seconds_in_all(20.0, 0.02)));
    }
}
