//! The threads that share the work on batches.
//!
//! Some of a count's threads each lead an evaluator through its blocks. All of them, the leaders too, take
//! the small tasks that any evaluator offers. So no thread is idle while one block is left, and there is
//! memory only for as many blocks as there are leaders.

use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;

use super::limits::BatchLimits;
use super::lines::LineFiller;
use crate::common::Error;
use crate::common::backend::Detected;

/// The threads that share a batch. A team of several must be used from within a pool of just that many.
pub struct Team {
    pub(super) backend: Detected,
    pub(super) limits: BatchLimits,
    /// One for each thread.
    fillers: Vec<Mutex<LineFiller>>,
}

impl Team {
    pub fn new(backend: Detected, limits: BatchLimits, threads: usize) -> Self {
        let limits = limits.for_backend(backend);
        let fillers = (0..threads).map(|_| Mutex::new(LineFiller::new(backend, limits))).collect();
        Self { backend, limits, fillers }
    }

    /// Does the tasks on whichever threads are free, and gives their results in order.
    pub(super) fn share<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(T) -> Result<R, Error> + Send + Sync,
    ) -> Result<Vec<R>, Error> {
        match self.fillers.len() {
            1 => tasks.into_iter().map(work).collect(),
            _ => tasks.into_par_iter().with_max_len(1).map(work).collect(),
        }
    }

    /// The filler of the thread that asks.
    pub(super) fn own_filler(&self) -> MutexGuard<'_, LineFiller> {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.fillers.len();
        self.fillers[thread].lock().expect("filling has panicked")
    }
}
