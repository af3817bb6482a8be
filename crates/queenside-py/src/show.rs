//! A board as text, and as a notebook's drawing.

use pyo3::prelude::*;
use queenside::{BoardWriter, Format, Instance};

use crate::errors::bad_value;
use crate::interrupt;

/// A larger board takes more than 100 MB as strings.
const MAX_SIZE_OF_ROWS: usize = 10_000;
/// A larger grid fits no screen.
pub const MAX_SIZE_OF_GRID: usize = 100;

/// The SVG of a board, or `None` where a notebook must make do with its `repr`.
pub fn for_notebook(py: Python<'_>, board: Instance) -> PyResult<Option<String>> {
    interrupt::run_linear(py, board.size(), || queenside::Picture::new([board]).ok()?.to_svg().ok())
}

pub fn rows(board: &Instance) -> PyResult<Vec<String>> {
    if board.size() > MAX_SIZE_OF_ROWS {
        return Err(bad_value(format!("rows as strings go up to n = {MAX_SIZE_OF_ROWS}")));
    }
    Ok(text(board, Format::Rows)?.lines().map(String::from).collect())
}

/// The boxed grid, if the board is small enough.
pub fn grid(size: usize, board: impl FnOnce() -> Instance) -> PyResult<Option<String>> {
    let grid = || Ok(text(&board(), Format::Grid)?.trim_end().into());
    (size <= MAX_SIZE_OF_GRID).then(grid).transpose()
}

fn text(board: &Instance, format: Format) -> PyResult<String> {
    let mut writer = BoardWriter::new(Vec::new(), format);
    writer.write_instance(board)?;
    Ok(String::from_utf8(writer.finish()?)?)
}
