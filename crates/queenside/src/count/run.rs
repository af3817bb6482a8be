//! What every count shares: threads, progress and stopping.

use std::ops::Range;
use std::sync::Mutex;

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::progress::Reporter;
pub(super) use crate::stop::Stop;
use crate::{Error, threads};

#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub threads: usize,
    reporter: Option<&'a Reporter<'a>>,
    /// The fractions of the reporter's work at which this part of it starts and ends.
    within: (f64, f64),
    pub stop: Stop<'a>,
}

impl<'a> Run<'a> {
    pub fn new(threads: usize, reporter: Option<&'a Reporter<'a>>, stop: Stop<'a>) -> Self {
        Self { threads, reporter, within: (0.0, 1.0), stop }
    }

    pub fn within(self, fractions: Range<f64>) -> Self {
        Self { within: (fractions.start, fractions.end), ..self }
    }

    pub fn without_progress(self) -> Self {
        Self { reporter: None, ..self }
    }

    #[inline]
    pub fn check_stop(self) -> Result<(), Error> {
        self.stop.check()
    }

    pub fn report(self, fraction: f64) {
        if let Some(reporter) = self.reporter {
            reporter.report(self.within.0 + fraction * (self.within.1 - self.within.0));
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
