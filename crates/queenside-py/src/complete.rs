//! `complete`, `completions` and `count_completions`

use std::ops::ControlFlow::{Break, Continue};

use pyo3::prelude::*;
use queenside::{Completer, Error, Outcome, Purpose};

use crate::arguments::{Whole, duration};
use crate::errors;
use crate::values::{Board, Solution};
use crate::{convert, interrupt};

/// Return a solution that has the board's queens and keeps off its blocked squares.
///
/// None means that there is none. After `time_limit` seconds it raises TimeoutError.
#[pyfunction]
#[pyo3(signature = (board, *, time_limit=None))]
pub fn complete(board: &Bound<'_, PyAny>, time_limit: Option<f64>) -> PyResult<Option<Solution>> {
    search(board, time_limit, |completer| match completer.find()? {
        Outcome::Found(solution) => Ok(Some(Solution(solution))),
        Outcome::Impossible => Ok(None),
        _ => Err(Error::Stopped),
    })
}

/// Return a list of the board's completions in lexicographic order: all, or the first `limit`.
///
/// After `time_limit` seconds it raises TimeoutError.
#[pyfunction]
#[pyo3(signature = (board, *, limit=None, time_limit=None))]
pub fn completions(
    board: &Bound<'_, PyAny>,
    limit: Option<Whole>,
    time_limit: Option<f64>,
) -> PyResult<Vec<Solution>> {
    let limit = limit.map_or(usize::MAX, |limit| limit.0);
    search(board, time_limit, move |completer| {
        let mut found = Vec::new();
        if limit > 0 {
            let _ = completer.for_each(|solution| {
                found.push(Solution(solution.clone()));
                if found.len() < limit { Continue(()) } else { Break(()) }
            })?;
        }
        Ok(found)
    })
}

/// Return the number of the board's completions.
///
/// After `time_limit` seconds it raises TimeoutError.
#[pyfunction]
#[pyo3(signature = (board, *, time_limit=None))]
pub fn count_completions(board: &Bound<'_, PyAny>, time_limit: Option<f64>) -> PyResult<u128> {
    search(board, time_limit, |completer| completer.count())
}

fn search<T: Send + 'static>(
    board: &Bound<'_, PyAny>,
    time_limit: Option<f64>,
    work: impl FnOnce(Completer<'_>) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let time_limit = duration("time_limit", time_limit)?;
    let Board(instance) = convert::board(board, Purpose::Complete)?;
    let result = interrupt::run(board.py(), move |stop| {
        let mut completer = Completer::new(&instance).stop_on(stop);
        if let Some(time_limit) = time_limit {
            completer = completer.time_limit(time_limit);
        }
        work(completer)
    });
    result?.map_err(errors::raise)
}
