//! The one way in which long work learns that it should end early.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::common::Error;

/// The reasons to stop that a piece of work listens to: any number of flags, and a deadline.
/// The default never stops.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stop<'a> {
    flag: Option<&'a AtomicBool>,
    deadline: Option<Instant>,
    /// The reasons of the larger work that this is a part of. They hold here too.
    outer: Option<&'a Stop<'a>>,
}

impl<'a> Stop<'a> {
    /// Stops once the caller sets `flag`, or `time_limit` from now.
    pub fn new(flag: Option<&'a AtomicBool>, time_limit: Option<Duration>) -> Self {
        // A limit too far off for the clock to hold never comes.
        let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { flag, deadline, outer: None }
    }

    /// Stops for all of these reasons, and also once `flag` is set.
    pub fn or(&'a self, flag: &'a AtomicBool) -> Self {
        Self { flag: Some(flag), deadline: None, outer: Some(self) }
    }

    /// With a deadline this reads the clock, so a hot loop asks only now and then.
    #[inline]
    pub fn is_due(&self) -> bool {
        std::iter::successors(Some(self), |stop| stop.outer).any(|stop| {
            stop.flag.is_some_and(|flag| flag.load(Ordering::Relaxed))
                || stop.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        })
    }

    /// [`Error::Stopped`] if the stop is due.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        if self.is_due() { Err(Error::Stopped) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_three_flags_stops_the_innermost_work() {
        for set in 0..3 {
            let flags = [(); 3].map(|()| AtomicBool::new(false));
            let outer = Stop::new(Some(&flags[0]), None);
            let middle = outer.or(&flags[1]);
            let inner = middle.or(&flags[2]);
            assert!(!inner.is_due());
            flags[set].store(true, Ordering::Relaxed);
            assert!(inner.is_due());
            assert_eq!(outer.is_due(), set == 0);
        }
    }

    #[test]
    fn a_time_limit_of_zero_is_due_and_an_endless_one_is_not() {
        assert!(Stop::new(None, Some(Duration::ZERO)).is_due());
        assert!(!Stop::new(None, Some(Duration::MAX)).is_due());
    }
}
