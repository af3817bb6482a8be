//! The library's errors as Python's built-in exceptions.

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};
use queenside::{Error, PictureError};

pub fn raise(error: Error) -> PyErr {
    match error {
        Error::OutOfMemory | Error::TooLittleMemory { .. } => {
            PyMemoryError::new_err(error.to_string())
        }
        // After Ctrl-C nobody waits for the result, so only a time limit gets here.
        Error::Stopped => {
            PyTimeoutError::new_err("the time limit came first; the answer is unknown")
        }
        Error::CheckFailed(_) | Error::Gpu { .. } => PyRuntimeError::new_err(error.to_string()),
        _ => bad_value(error),
    }
}

pub fn cannot_draw(error: PictureError) -> PyErr {
    match error {
        PictureError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        _ => bad_value(error),
    }
}

pub fn bad_value(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
