//! Adding up the counts of a search's subtrees, on threads.

use std::sync::Mutex;

use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::common::{Error, threads};
use crate::count::run::CountRun;

/// The sum of `count` over the subtrees below `roots`, of which there are `len`. Threads take them
/// in order, and each moves the progress bar by the same step.
pub fn sum<Root: Send>(
    roots: impl Iterator<Item = Root> + Send,
    len: usize,
    run: CountRun<'_>,
    count: impl Fn(Root) -> Result<u128, Error> + Sync,
) -> Result<u128, Error> {
    let done = Mutex::new(0);
    let count_and_report = |root| {
        run.stop.check()?;
        let below_root = count(root)?;
        // The lock is held while reporting, so that the fractions arrive in rising order.
        let mut done = done.lock().expect("a report has panicked");
        *done += 1;
        run.report(f64::from(*done) / len as f64);
        Ok(below_root)
    };
    let total: Result<u128, Error> = if run.threads == 1 {
        roots.map(count_and_report).sum()
    } else {
        threads::pool(run.threads)?.install(|| roots.par_bridge().map(count_and_report).sum())
    };
    total.inspect(|_| run.report(1.0))
}
