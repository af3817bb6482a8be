//! The number of solutions by Monte Carlo, for boards far too large to count.
//!
//! `sample` makes random numbers whose mean is the count. This file has threads draw them, and
//! `approximation` takes their mean and its interval. None of it shares code with the join.
//!
//! # What must hold
//!
//! Samples are numbered, each depends only on the seed and its number, and they are added up in
//! that order with no gap. So the threads change no bit of the result, and a run that ends at a time
//! limit can be repeated from its number of samples.

mod approximation;
mod sample;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub use approximation::Approximation;
use queenside_core::common::stop::Stop;
use queenside_core::common::{Error, random, threads};
use queenside_core::count::{Progress, Report, Reporter};

use crate::board::has_solution;
use crate::board::sliding::MAX_SIZE;
use approximation::{MIN_SAMPLES, Tally};

/// When to stop sampling.
#[derive(Clone, Copy, Debug)]
enum Budget {
    Time(Duration),
    Samples(u64),
}

/// The options of an approximate count, for sizes up to 1,000.
///
/// ```
/// let found = queenside::Approximator::new(100).samples(50).seed(1).approximate()?;
/// assert!(117.2 < found.log10_low() && found.log10_high() < 117.6);
/// println!("{found}");
/// # Ok::<(), queenside::Error>(())
/// ```
#[must_use]
pub struct Approximator<'a> {
    n: usize,
    budget: Budget,
    seed: u64,
    threads: usize,
    report: Option<Box<Report<'a>>>,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Approximator<'a> {
    /// Samples for ten seconds on all cores, from the seed 0.
    pub fn new(n: usize) -> Self {
        Self {
            n,
            budget: Budget::Time(Duration::from_secs(10)),
            seed: 0,
            threads: threads::available_threads(),
            report: None,
            stop: None,
        }
    }

    /// Samples for this long, in place of any number of [`samples`](Self::samples).
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { budget: Budget::Time(time_limit), ..self }
    }

    /// Takes this many samples, at least 10, in place of any [`time_limit`](Self::time_limit). With one
    /// seed, the result is then the same on every platform and for any number of threads.
    pub fn samples(self, samples: u64) -> Self {
        Self { budget: Budget::Samples(samples), ..self }
    }

    /// Different seeds give independent results.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Samples on this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `report` at the start and after each sample, from any of the threads but one at a time.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Self { report: Some(Box::new(report)), ..self }
    }

    /// Ends the work with [`Error::Stopped`] soon after `stop` is set.
    pub fn stop_on(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Checks the options at once, without sampling.
    ///
    /// # Errors
    ///
    /// If the size, the number of threads or the number of samples is out of range.
    pub fn check(&self) -> Result<(), Error> {
        Error::check_size(self.n, MAX_SIZE, "an approximate count")?;
        threads::check(self.threads)?;
        match self.budget {
            Budget::Samples(..MIN_SAMPLES) => {
                Err(Error::Options("an interval needs at least 10 samples"))
            }
            _ => Ok(()),
        }
    }

    /// Samples, and gives the mean with its 95% interval.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check); or if the threads are not to be had, it is stopped, or the time
    /// was too short for an interval ([`Error::TooFewSamples`]).
    pub fn approximate(&self) -> Result<Approximation, Error> {
        self.check()?;
        let reporter = self.report.as_deref().map(|to| Reporter::new(to, self.rough_seconds()));
        let report = |fraction| reporter.iter().for_each(|reporter| reporter.report(fraction));
        report(0.0);
        let tally = self.tally(&report)?;
        // The time limit is the planned end, but the caller's flag is not.
        Stop::new(self.stop, None).check()?;
        report(1.0);
        // Samples that are all 0 show only bad luck, unless there is no solution.
        let is_sound = |found: &Approximation| found.log10().is_finite() || !has_solution(self.n);
        tally.approximation().filter(is_sound).ok_or(Error::TooFewSamples)
    }

    fn tally(&self, report: &(impl Fn(f64) + Sync)) -> Result<Tally, Error> {
        let (wanted, time_limit) = match self.budget {
            Budget::Time(limit) => (u64::MAX, Some(limit)),
            Budget::Samples(samples) => (samples, None),
        };
        let started = Instant::now();
        let stop = Stop::new(self.stop, time_limit);
        let next_number = AtomicU64::new(0);
        let in_order = Mutex::new(InOrder::default());
        let draw_samples = || {
            loop {
                let number = next_number.fetch_add(1, Ordering::Relaxed);
                if number >= wanted || stop.is_due() {
                    return;
                }
                let seed = random::nth_seed(self.seed, number);
                let Ok(log10) = sample::log10_of_sample(self.n, seed, stop) else { return };
                let mut in_order = in_order.lock().expect("a report has panicked");
                in_order.add(number, log10);
                report(match time_limit {
                    Some(limit) => started.elapsed().div_duration_f64(limit),
                    None => in_order.tally.samples() as f64 / wanted as f64,
                });
            }
        };
        if self.threads == 1 {
            draw_samples();
        } else {
            threads::pool(self.threads)?.broadcast(|_| draw_samples());
        }
        Ok(in_order.into_inner().expect("a report has panicked").tally)
    }

    /// A guess at the time, for the first moments of a progress bar.
    fn rough_seconds(&self) -> f64 {
        match self.budget {
            Budget::Time(limit) => limit.as_secs_f64(),
            // A sample takes about a millisecond at n = 100.
            Budget::Samples(samples) => {
                samples as f64 * 1e-3 * (self.n as f64 / 100.0).powf(1.5) / self.threads as f64
            }
        }
    }
}

/// Takes samples in any order, and tallies them in the order of their numbers.
#[derive(Default)]
struct InOrder {
    tally: Tally,
    /// The samples that have come before an earlier one, by their numbers.
    waiting: BTreeMap<u64, f64>,
}

impl InOrder {
    fn add(&mut self, number: u64, log10: f64) {
        self.waiting.insert(number, log10);
        while let Some(next) = self.waiting.remove(&self.tally.samples()) {
            self.tally.add(next);
        }
    }
}

impl fmt::Debug for Approximator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Approximator")
            .field("n", &self.n)
            .field("budget", &self.budget)
            .field("seed", &self.seed)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
