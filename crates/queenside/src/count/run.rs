//! What every count shares: threads, progress and stopping.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::{Error, threads};

/// How far a count has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    fraction: f64,
}

impl Progress {
    /// The estimated share of the work that is done. It rises from 0 to 1.
    pub fn fraction(self) -> f64 {
        self.fraction
    }
}

/// The caller's wish to stop.
#[derive(Clone, Copy, Default)]
pub(super) struct Stop<'a>(pub Option<&'a AtomicBool>);

impl Stop<'_> {
    #[inline]
    pub fn check(self) -> Result<(), Error> {
        if self.0.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            Err(Error::Stopped)
        } else {
            Ok(())
        }
    }
}

pub(super) type Report<'a> = dyn Fn(Progress) + Send + Sync + 'a;

#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub threads: usize,
    report: Option<&'a Report<'a>>,
    pub stop: Stop<'a>,
}

impl<'a> Run<'a> {
    pub fn new(
        threads: usize,
        report: Option<&'a Report<'a>>,
        stop: Option<&'a AtomicBool>,
    ) -> Self {
        Self { threads, report, stop: Stop(stop) }
    }

    pub fn without_progress(self) -> Self {
        Self { report: None, ..self }
    }

    #[inline]
    pub fn check_stop(self) -> Result<(), Error> {
        self.stop.check()
    }

    pub fn report(self, fraction: f64) {
        if let Some(report) = self.report {
            report(Progress { fraction: fraction.min(1.0) });
        }
    }

    /// The sum of `count` over all units. Each comes with its share of the work, and threads take
    /// them in order.
    pub fn sum<Unit: Send>(
        self,
        units: impl Iterator<Item = (Unit, f64)> + Send,
        count: impl Fn(Unit) -> Result<u128, Error> + Sync,
    ) -> Result<u128, Error> {
        let done = Mutex::new(0.0);
        let count_one = |(unit, share)| {
            self.check_stop()?;
            let part = count(unit)?;
            let mut done = done.lock().expect("a report has panicked");
            *done += share;
            self.report(*done);
            Ok(part)
        };
        let total = if self.threads == 1 {
            units.map(count_one).sum()
        } else {
            threads::pool(self.threads)?
                .install(|| units.par_bridge().map(count_one).sum::<Result<u128, Error>>())
        }?;
        self.report(1.0);
        Ok(total)
    }
}

/// Gives each unit the same share.
pub(super) fn equal_shares<Unit>(units: Vec<Unit>) -> impl Iterator<Item = (Unit, f64)> {
    let share = 1.0 / units.len() as f64;
    units.into_iter().map(move |unit| (unit, share))
}
