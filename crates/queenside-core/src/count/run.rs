//! What the caller gives every kind of count: threads, a place to report progress, and a stop.

use std::ops::Range;

use super::progress::Reporter;
use crate::common::stop::Stop;

/// One count, as the code that does it sees its caller.
#[derive(Clone, Copy)]
pub struct CountRun<'a> {
    /// How many threads it may use.
    pub threads: usize,
    /// When it must end early.
    pub stop: Stop<'a>,
    reporter: Option<&'a Reporter<'a>>,
    /// Where on the progress bar this run starts, as a fraction.
    bar_start: f64,
    /// Where it ends.
    bar_end: f64,
}

impl<'a> CountRun<'a> {
    /// A run that reports to nobody.
    pub fn new(threads: usize, stop: Stop<'a>) -> Self {
        Self { threads, stop, reporter: None, bar_start: 0.0, bar_end: 1.0 }
    }

    pub(crate) fn reporting_to(self, reporter: Option<&'a Reporter<'a>>) -> Self {
        Self { reporter, ..self }
    }

    /// One stage of a longer run, whose progress moves the bar through these fractions only.
    pub(crate) fn within(self, fractions: Range<f64>) -> Self {
        Self { bar_start: fractions.start, bar_end: fractions.end, ..self }
    }

    /// Says that this fraction of the run is done.
    pub fn report(self, fraction: f64) {
        if let Some(reporter) = self.reporter {
            reporter.report(self.bar_start + fraction * (self.bar_end - self.bar_start));
        }
    }
}
