//! Long work, which must hold neither the GIL nor the user.
//!
//! Python runs signal handlers only on its main thread, and only when asked. So the work gets a
//! thread of its own, while the caller's thread waits for it and keeps asking.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use crate::errors;

/// How long a signal may have to wait.
pub const POLL: Duration = Duration::from_millis(20);
/// Linear work on fewer items is over in about a millisecond, and not worth a thread.
const FEW_ITEMS: usize = 10_000;

/// Work on a thread of its own. Dropping this sets the flag that the work was given.
pub struct Background<T> {
    stop: Arc<AtomicBool>,
    result: Receiver<T>,
}

impl<T: Send + 'static> Background<T> {
    pub fn start(work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> PyResult<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        let (sender, result) = mpsc::sync_channel(1);
        let flag = Arc::clone(&stop);
        thread::Builder::new().spawn(move || drop(sender.send(work(&flag))))?;
        Ok(Self { stop, result })
    }

    /// Waits for the result, and calls `meanwhile` now and then. It returns early if that or a
    /// signal handler raises.
    pub fn wait(
        &mut self,
        py: Python<'_>,
        mut meanwhile: impl FnMut() -> PyResult<()>,
    ) -> PyResult<T> {
        loop {
            let result = &mut self.result;
            match py.detach(move || result.recv_timeout(POLL)) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => {
                    py.check_signals()?;
                    meanwhile()?;
                }
                Err(RecvTimeoutError::Disconnected) => return Err(errors::work_failed()),
            }
        }
    }

    /// Stops work that has something to save, and waits until it has. Ctrl-C ends this wait too.
    pub fn wind_up(mut self, py: Python<'_>) -> PyResult<T> {
        self.stop.store(true, Ordering::Relaxed);
        self.wait(py, || Ok(()))
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// If a signal handler raises, this sets the flag that `work` was given and returns at once. Work
/// that ignores the flag runs to its end unheard.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
) -> PyResult<T> {
    Background::start(work)?.wait(py, || Ok(()))
}

/// [`run`] for work that is linear in a number of items.
pub fn run_linear<T: Send + 'static>(
    py: Python<'_>,
    items: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if items < FEW_ITEMS { Ok(work()) } else { run(py, |_| work()) }
}

/// The items of an iterable. One that is written in C looks for no signal, and may never end.
pub fn items<'py>(
    iterable: &Bound<'py, PyAny>,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    let py = iterable.py();
    Ok(iterable.try_iter()?.map(move |item| py.check_signals().and(item)))
}
