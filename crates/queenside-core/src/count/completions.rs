//! Counting the completions of a partial board by the join, on many threads.

use std::sync::Mutex;

use super::join::{OpenBoard, TaskEvaluator};
use super::schedule::MemoryNeed;
use crate::common::backend::Detected;
use crate::common::stop::Stop;
use crate::common::threads::on_each_thread;
use crate::common::{Backend, Error};

/// The number of completions. It uses fewer `threads` where only those fit, and is an error at once if not
/// even one does. It tells `report` what share of the work is done.
pub fn count_completions(
    board: &OpenBoard,
    threads: usize,
    stop: Stop<'_>,
    report: &(dyn Fn(f64) + Sync),
) -> Result<u128, Error> {
    let threads = match MemoryNeed::of_completions(board).check(threads) {
        Err(Error::TooLittleMemory { threads_that_fit: threads_that_fit @ 1.., .. }) => {
            threads_that_fit
        }
        other => other.map(|()| threads)?,
    };
    let backend = Detected::new(Backend::default())?;
    let all_seconds: f64 = board.tasks().map(|task| task.seconds).sum();
    let tasks = Mutex::new(board.tasks());
    let next_task = || tasks.lock().expect("taking a task cannot panic").next();
    // The sum of the finished tasks, and their share of the work.
    let done = Mutex::new((0, 0.0));
    on_each_thread(threads.min(board.tasks().count()), stop, |_, stop| {
        let mut evaluator = TaskEvaluator::new(board, backend)?;
        while let Some(task) = next_task() {
            let sum = evaluator.sum(task, stop)?;
            let (total, share) = &mut *done.lock().expect("a report has panicked");
            *total += sum;
            *share += task.seconds / all_seconds;
            report(*share);
        }
        Ok(())
    })?;
    Ok(done.into_inner().expect("a report has panicked").0)
}
