//! The threads of one search, and how they keep its result the same for any number of them.
//!
//! Work comes as a list of tasks that share nothing that changes. The result is that of the first
//! task in the list that has one, as if they had run one after another.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use rayon::ThreadPool;

use crate::stop::Stop;
use crate::{Error, threads};

/// The longest list of tasks that a search makes, and so the most threads that it can use.
pub(super) const MAX_TASKS: usize = 256;

pub(crate) struct Crew<'a> {
    threads: usize,
    /// All threads but the caller's. Most searches end before they need it.
    helpers: OnceLock<ThreadPool>,
    nodes: Option<&'a AtomicU64>,
    pub stop: Stop<'a>,
}

impl<'a> Crew<'a> {
    pub fn new(
        threads: usize,
        stop: Stop<'a>,
        nodes: Option<&'a AtomicU64>,
    ) -> Result<Self, Error> {
        threads::check(threads)?;
        Ok(Self { threads: threads.min(MAX_TASKS), helpers: OnceLock::new(), nodes, stop })
    }

    pub(super) fn threads(&self) -> usize {
        self.threads
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        if let Some(total) = self.nodes {
            total.fetch_add(nodes, Ordering::Relaxed);
        }
    }

    /// Runs tasks up to the first that returns a result or an error. Those after it may have run
    /// in part, so the caller must not use them again.
    pub(super) fn first_result<Task: Send, T: Send>(
        &self,
        tasks: &mut [Task],
        run: impl Fn(&mut Task, &Stop<'_>) -> Result<Option<T>, Error> + Sync,
    ) -> Result<Option<T>, Error> {
        let run = |task: &mut Task, stop: &Stop<'_>| {
            stop.check().and_then(|()| run(task, stop)).transpose()
        };
        let threads = self.threads.min(tasks.len());
        if threads <= 1 {
            return tasks.iter_mut().find_map(|task| run(task, &self.stop)).transpose();
        }

        let is_needless: Vec<_> = tasks.iter().map(|_| AtomicBool::new(false)).collect();
        let results: Vec<_> = tasks.iter().map(|_| Mutex::new(None)).collect();
        let queue = Mutex::new(tasks.iter_mut().enumerate());
        let take_task = || queue.lock().expect("no holder of the lock can panic").next();
        let work = || {
            while let Some((index, task)) = take_task() {
                if let Some(result) = run(task, &self.stop.or(&is_needless[index])) {
                    *results[index].lock().expect("it is locked once") = Some(result);
                    for later in &is_needless[index + 1..] {
                        later.store(true, Ordering::Relaxed);
                    }
                }
            }
        };
        self.helpers()?.in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| work());
            }
            work();
        });
        let mut results = results.into_iter();
        results.find_map(|result| result.into_inner().expect("it is locked once")).transpose()
    }

    /// Runs all tasks.
    pub(super) fn run_all<Task: Send>(
        &self,
        tasks: &mut [Task],
        run: impl Fn(&mut Task) + Sync,
    ) -> Result<(), Error> {
        let none = self.first_result(tasks, |task, _| {
            run(task);
            Ok(None::<()>)
        });
        none.map(drop)
    }

    fn helpers(&self) -> Result<&ThreadPool, Error> {
        if let Some(pool) = self.helpers.get() {
            return Ok(pool);
        }
        let pool = threads::pool(self.threads - 1)?;
        Ok(self.helpers.get_or_init(|| pool))
    }
}
