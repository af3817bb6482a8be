//! The threads of one search, and how they keep its result the same for any number of them.
//!
//! Work comes as a list of tasks that share nothing that changes. The result is that of the first
//! task in the list that has one, as if they had run one after another.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use queenside_core::common::stop::Stop;
use queenside_core::common::{Error, threads};
use rayon::ThreadPool;

use super::methods::Lineup;
use super::progress::Gauge;

/// The longest list of tasks that a search makes, and so the most threads that it can use.
pub(super) const MAX_TASKS: usize = 256;

pub(crate) struct Crew<'a> {
    threads: usize,
    /// All threads but the caller's. Most searches end before they need it.
    helpers: OnceLock<ThreadPool>,
    /// The nodes that one thread would have searched so far.
    nodes: AtomicU64,
    gauge: Gauge<'a>,
    pub stop: Stop<'a>,
    /// The methods that the search may use.
    pub(super) lineup: Lineup,
}

impl<'a> Crew<'a> {
    pub(super) fn new(threads: usize, stop: Stop<'a>, gauge: Gauge<'a>) -> Result<Self, Error> {
        threads::check(threads)?;
        Ok(Self {
            threads: threads.min(MAX_TASKS),
            helpers: OnceLock::new(),
            nodes: AtomicU64::new(0),
            gauge,
            stop,
            lineup: Lineup::default(),
        })
    }

    pub(super) fn threads(&self) -> usize {
        self.threads
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Ordering::Relaxed);
        self.gauge.update(|progress| progress.nodes += nodes);
    }

    pub(super) fn set_share_done(&self, share: f64) {
        self.gauge.update(|progress| progress.fraction = Some(share));
    }

    pub(super) fn set_rows(&self, settled: usize, filled: usize) {
        self.gauge.update(|progress| progress.rows = Some((settled, filled)));
    }

    /// Runs tasks up to the first that returns a result or an error. Those after it may have run
    /// in part, so the caller must not use them again. A task sets its third argument to its nodes.
    pub(super) fn first_result<Task: Send, T: Send>(
        &self,
        tasks: &mut [Task],
        run: impl Fn(&mut Task, &Stop<'_>, &mut u64) -> Result<Option<T>, Error> + Sync,
    ) -> Result<Option<T>, Error> {
        let run = |task: &mut Task, stop: &Stop<'_>| {
            let mut nodes = 0;
            let result = stop.check().and_then(|()| run(task, stop, &mut nodes)).transpose();
            self.add_nodes(nodes);
            (result, nodes)
        };
        let threads = self.threads.min(tasks.len());
        if threads <= 1 {
            return tasks.iter_mut().find_map(|task| run(task, &self.stop).0).transpose();
        }

        // A task that has a result stops all later ones. Earlier ones go on, since theirs would win.
        let is_needless: Vec<_> = tasks.iter().map(|_| AtomicBool::new(false)).collect();
        let results: Vec<_> = tasks.iter().map(|_| Mutex::new((None, 0))).collect();
        let queue = Mutex::new(tasks.iter_mut().enumerate());
        let take_task = || queue.lock().expect("no holder of the lock can panic").next();
        let work = || {
            while let Some((index, task)) = take_task() {
                let (result, nodes) = run(task, &self.stop.or(&is_needless[index]));
                if result.is_some() {
                    for later in &is_needless[index + 1..] {
                        later.store(true, Ordering::Relaxed);
                    }
                }
                *results[index].lock().expect("it is locked once") = (result, nodes);
            }
        };
        self.helpers()?.in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| work());
            }
            work();
        });
        let mut results =
            results.into_iter().map(|end| end.into_inner().expect("it is locked once"));
        let first = results.find_map(|(result, _)| result);
        // One thread would never have started the tasks that are left.
        let needless_nodes = results.map(|(_, nodes)| nodes).sum();
        self.nodes.fetch_sub(needless_nodes, Ordering::Relaxed);
        first.transpose()
    }

    /// Runs all tasks.
    pub(super) fn run_all<Task: Send>(
        &self,
        tasks: &mut [Task],
        run: impl Fn(&mut Task) + Sync,
    ) -> Result<(), Error> {
        let none = self.first_result(tasks, |task, _, _| {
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
