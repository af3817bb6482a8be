//! Counting what one of the listing searches finds.

use std::ops::ControlFlow;

use queenside_core::common::{Backend, Error};
use queenside_core::count::CountRun;
use queenside_core::tuned_list::TunedList;

use crate::board::Solution;
use crate::classroom::{Event, Search};

const SOLUTIONS_PER_REPORT: u128 = 1 << 10;

/// Counts what the tuned list yields.
pub fn count_tuned(n: usize, backend: Backend, run: CountRun<'_>) -> Result<u128, Error> {
    let mut solutions = TunedList::new(n, false, Some(backend), run.threads)?;
    let mut total = 0;
    let mut solution = Solution::found([]);
    while solution.overwrite(|columns| solutions.write_next(columns)).is_some() {
        run.stop.check()?;
        tally(&mut total, &solution, run);
    }
    run.report(1.0);
    Ok(total)
}

/// Counts what a classroom search finds.
pub fn count_textbook(n: usize, search: Search, run: CountRun<'_>) -> Result<u128, Error> {
    let mut total = 0;
    let end = search.run(n, |event| {
        match event {
            Event::Solution(solution) => tally(&mut total, solution, run),
            Event::Place(_) if run.stop.is_due() => return ControlFlow::Break(()),
            _ => {}
        }
        ControlFlow::Continue(())
    })?;
    end.continue_value().ok_or(Error::Stopped)?;
    run.report(1.0);
    Ok(total)
}

/// Solutions come in lexicographic order, so the latest one tells how far the search has come.
#[inline]
fn tally(total: &mut u128, solution: &Solution, run: CountRun<'_>) {
    *total += 1;
    if total.is_multiple_of(SOLUTIONS_PER_REPORT) {
        run.report(solution.position());
    }
}
