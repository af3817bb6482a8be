//! `count`

use pyo3::prelude::*;
use queenside::textbook::Search;
use queenside::{Algorithm, Backend, Counter};

use crate::arguments::{Whole, choose};
use crate::{errors, interrupt};

/// Return the number of solutions of size n, or with `distinct` of their symmetry classes.
///
/// It uses all cores, and the fastest instructions that they have, unless told otherwise.
#[pyfunction]
#[pyo3(signature = (n, *, distinct=false, threads=None, algorithm="join", backend="auto"))]
pub fn count(
    py: Python<'_>,
    n: Whole,
    distinct: bool,
    threads: Option<Whole>,
    algorithm: &str,
    backend: &str,
) -> PyResult<u128> {
    let fast = [
        ("join", Algorithm::Join),
        ("backtrack", Algorithm::Backtrack),
        ("tuned", Algorithm::Tuned),
    ];
    let textbook = Search::ALL.iter().map(|&search| (search.name(), Algorithm::Textbook(search)));
    let algorithm = choose("algorithm", algorithm, fast.into_iter().chain(textbook))?;
    let named = Backend::ALL
        .iter()
        .chain(&[Backend::Gpu])
        .map(|&backend| (backend.to_string(), Some(backend)));
    let backend = choose("backend", backend, [("auto".into(), None)].into_iter().chain(named))?;
    let count = interrupt::run(py, move |stop| {
        let counter = Counter::new(n.0).distinct(distinct).algorithm(algorithm).stop_on(stop);
        let counter = threads.iter().map(|threads| threads.0).fold(counter, Counter::threads);
        backend.into_iter().fold(counter, Counter::backend).count()
    });
    count?.map_err(errors::raise)
}
