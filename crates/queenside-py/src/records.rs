//! Making the results that are plain data. Their classes are in `python/queenside/_records.py`.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use queenside::{Line, Square};

/// An object of the class with this name, from its fields in their order.
pub fn make<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module =
        MODULE.get_or_try_init(py, || py.import("queenside._records").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
}

/// A square as Python has it: (row, column).
pub type Pair = (usize, usize);

pub fn pair(square: Square) -> Pair {
    (square.row(), square.column())
}

pub fn line_name(line: Line) -> &'static str {
    match line {
        Line::Row => "row",
        Line::Column => "column",
        Line::Diagonal => "diagonal",
        Line::AntiDiagonal => "anti-diagonal",
        _ => unreachable!("a queen moves along four lines"),
    }
}
