//! `count`

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use queenside::{Algorithm, Backend, Counter, Error};

use crate::arguments::{Whole, choose, duration};
use crate::errors::{self, bad_value};
use crate::interrupt::Background;

/// Often enough for a bar to move, and seldom enough for `print`.
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(200);

/// How far a count has come.
#[pyclass(module = "queenside", frozen, get_all, eq)]
#[derive(Clone, Copy, PartialEq)]
pub struct Progress {
    /// The estimated share of the work that is done, from 0 to 1.
    fraction: f64,
    /// A rough figure at first, and within seconds one from the speed so far.
    seconds_left: f64,
}

#[pymethods]
impl Progress {
    #[new]
    fn new(fraction: f64, seconds_left: f64) -> Self {
        Self { fraction, seconds_left }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (f64, f64)) {
        (py.get_type::<Self>(), (self.fraction, self.seconds_left))
    }

    fn __repr__(&self) -> String {
        format!("<Progress: {:.1}% done, {:.0} s left>", 100.0 * self.fraction, self.seconds_left)
    }
}

/// Return the number of solutions of size n, or with `distinct` of their symmetry classes.
///
/// It uses all cores, and the fastest instructions that they have, unless told otherwise.
/// It calls `progress` with a Progress up to five times a second, and once more when it is done.
/// After `time_limit` seconds it raises TimeoutError.
///
/// With `checkpoint` it resumes from that file if there is one. It saves there every
/// `checkpoint_every` seconds (60 by default), and whenever it ends or is stopped.
#[pyfunction]
#[pyo3(signature = (
    n, *, distinct=false, threads=None, algorithm="join", backend="auto",
    progress=None, time_limit=None, checkpoint=None, checkpoint_every=None
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn count(
    py: Python<'_>,
    n: Whole,
    distinct: bool,
    threads: Option<Whole>,
    algorithm: &str,
    backend: &str,
    progress: Option<Bound<'_, PyAny>>,
    time_limit: Option<f64>,
    checkpoint: Option<PathBuf>,
    checkpoint_every: Option<f64>,
) -> PyResult<u128> {
    let algorithm = choose("algorithm", algorithm, Algorithm::all().map(|one| (one, one)))?;
    let backends = Backend::ALL_WITH_GPU.iter().map(|&one| (one.name(), Some(one)));
    let backend = choose("backend", backend, [("auto", None)].into_iter().chain(backends))?;
    let time_limit = duration("time_limit", time_limit)?;
    let checkpoint_every = duration("checkpoint_every", checkpoint_every)?;
    if checkpoint_every.is_some() && checkpoint.is_none() {
        return Err(bad_value("checkpoint_every needs a checkpoint"));
    }
    // Other threads may change the working directory while this one counts.
    let checkpoint = checkpoint.map(std::path::absolute).transpose()?;
    let has_checkpoint = checkpoint.is_some();
    let mut relay = Relay::new(progress)?;
    let latest = Arc::clone(&relay.latest);

    let mut work = Background::start(move |stop| {
        let mut counter = Counter::new(n.0).distinct(distinct).algorithm(algorithm).stop_on(stop);
        if let Some(Whole(threads)) = threads {
            counter = counter.threads(threads);
        }
        if let Some(backend) = backend {
            counter = counter.backend(backend);
        }
        if let Some(time_limit) = time_limit {
            counter = counter.time_limit(time_limit);
        }
        if let Some(file) = checkpoint {
            counter = counter.checkpoint(file);
        }
        if let Some(interval) = checkpoint_every {
            counter = counter.checkpoint_every(interval);
        }
        counter.on_progress(move |progress| latest.set(progress)).count()
    })?;
    match work.wait(py, || relay.report_if_due()) {
        Ok(count) => {
            let count = count.map_err(errors::raise)?;
            relay.report(Progress::new(1.0, 0.0))?;
            Ok(count)
        }
        // The caller may resume at once, so the file must be saved and unlocked by then.
        Err(interruption) if has_checkpoint => match work.wind_up(py)? {
            Err(unsaved @ Error::Checkpoint { .. }) => Err(errors::raise(unsaved)),
            _ => Err(interruption),
        },
        Err(interruption) => Err(interruption),
    }
}

/// The count's newest report, unless it has been passed on.
#[derive(Default)]
struct Latest(Mutex<Option<Progress>>);

impl Latest {
    fn set(&self, progress: queenside::Progress) {
        let progress = Progress::new(progress.fraction(), progress.time_left().as_secs_f64());
        *self.0.lock().expect("no holder panics") = Some(progress);
    }

    fn take(&self) -> Option<Progress> {
        self.0.lock().expect("no holder panics").take()
    }
}

/// Passes reports from the count's threads to the caller's. There the callback cannot hold up the
/// count, and what it prints goes to the right cell of a notebook.
struct Relay<'py> {
    callback: Option<Bound<'py, PyAny>>,
    latest: Arc<Latest>,
    next_due: Instant,
}

impl<'py> Relay<'py> {
    fn new(callback: Option<Bound<'py, PyAny>>) -> PyResult<Self> {
        if callback.as_ref().is_some_and(|callback| !callback.is_callable()) {
            return Err(PyTypeError::new_err("progress must be a function, such as print"));
        }
        Ok(Self { callback, latest: Arc::default(), next_due: Instant::now() })
    }

    fn report_if_due(&mut self) -> PyResult<()> {
        if Instant::now() >= self.next_due
            && let Some(progress) = self.latest.take()
        {
            self.next_due = Instant::now() + TIME_BETWEEN_REPORTS;
            self.report(progress)?;
        }
        Ok(())
    }

    fn report(&self, progress: Progress) -> PyResult<()> {
        if let Some(callback) = &self.callback {
            callback.call1((progress,))?;
        }
        Ok(())
    }
}
