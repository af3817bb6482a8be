//! `draw` and `trace`

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use queenside::textbook::Search;
use queenside::{Instance, PictureError, Purpose};

use crate::arguments::{Whole, choose};
use crate::board::Board;
use crate::errors::{self, bad_value, cannot_draw};
use crate::{convert, interrupt};

/// Draw one board, or a sheet of several.
///
/// `attacks` marks the squares that queens reach, and `instance` its given queens and blocked
/// squares. The title is for viewers and screen readers, and is not drawn.
#[pyfunction]
#[pyo3(signature = (*boards, attacks=false, instance=None, title=None))]
pub fn draw(
    boards: &Bound<'_, PyTuple>,
    attacks: bool,
    instance: Option<&Bound<'_, PyAny>>,
    title: Option<String>,
) -> PyResult<Picture> {
    let convert = |board: &Bound<'_, PyAny>| {
        convert::board(board, Purpose::Show).map(|Board(shared)| Arc::unwrap_or_clone(shared))
    };
    let instances: Vec<_> = boards.iter().map(|board| convert(&board)).collect::<PyResult<_>>()?;
    let picture = queenside::Picture::new(instances).map_err(cannot_draw)?.attacks(attacks);
    let picture =
        instance.map(convert).transpose()?.into_iter().fold(picture, queenside::Picture::given);
    let picture = Arc::new(title.into_iter().fold(picture, queenside::Picture::title));
    // At once, so that what cannot be drawn fails here and not in a notebook's display.
    let svg = render(boards.py(), &picture, queenside::Picture::to_svg)?;
    Ok(Picture { picture, svg })
}

/// The SVG of a board, or `None` where a notebook must make do with its `repr`.
pub fn for_notebook(py: Python<'_>, board: Instance) -> PyResult<Option<String>> {
    interrupt::run_linear(py, board.size(), || queenside::Picture::new([board]).ok()?.to_svg().ok())
}

fn render<T: Send + 'static>(
    py: Python<'_>,
    picture: &Arc<queenside::Picture>,
    format: fn(&queenside::Picture) -> Result<T, PictureError>,
) -> PyResult<T> {
    let picture = Arc::clone(picture);
    interrupt::run(py, move |_| format(&picture))?.map_err(cannot_draw)
}

/// Through `pathlib`, whose errors name the file.
fn write(py: Python<'_>, path: PathBuf, content: &[u8]) -> PyResult<()> {
    path.into_pyobject(py)?.call_method1("write_bytes", (PyBytes::new(py, content),)).map(drop)
}

/// What `draw` returns. A notebook shows it.
#[pyclass(module = "queenside", frozen)]
pub struct Picture {
    picture: Arc<queenside::Picture>,
    svg: String,
}

#[pymethods]
impl Picture {
    /// Return the text of an SVG file.
    fn to_svg(&self) -> &str {
        &self.svg
    }

    /// Return the bytes of a PNG file.
    fn to_png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        render(py, &self.picture, queenside::Picture::to_png)
    }

    /// Write a file whose name ends in .svg or .png.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => write(py, path, self.svg.as_bytes()),
            Some("png") => write(py, path, &self.to_png(py)?),
            _ => Err(bad_value(format!("{}: the name must end in .svg or .png", path.display()))),
        }
    }

    fn _repr_svg_(&self) -> &str {
        &self.svg
    }
}

/// Record a classroom search as a page that plays it step by step.
#[pyfunction]
#[pyo3(signature = (n, *, algorithm="arrays", title=None))]
pub fn trace(py: Python<'_>, n: Whole, algorithm: &str, title: Option<String>) -> PyResult<Trace> {
    let search =
        choose("algorithm", algorithm, Search::ALL.iter().map(|&search| (search, search)))?;
    let trace = py.detach(|| queenside::Trace::new(n.0, search)).map_err(errors::raise)?;
    Ok(Trace(title.into_iter().fold(trace, queenside::Trace::title)))
}

/// What `trace` returns. A notebook shows it.
#[pyclass(module = "queenside", frozen)]
pub struct Trace(queenside::Trace);

#[pymethods]
impl Trace {
    /// Return the page: one HTML file, which loads nothing else.
    fn to_html(&self) -> String {
        self.0.to_html()
    }

    /// Write the page to a file.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        write(py, path, self.to_html().as_bytes())
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        let page = py.import("html")?.call_method1("escape", (self.to_html(),))?;
        Ok(format!(
            r#"<iframe title="A search, step by step" sandbox="allow-scripts" style="width: 100%; height: 52rem; border: 0" srcdoc="{page}"></iframe>"#
        ))
    }
}
