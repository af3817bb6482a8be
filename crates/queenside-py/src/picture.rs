//! `draw` and `trace`

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use queenside::textbook::Search;
use queenside::{Instance, PictureError, Purpose};

use crate::arguments::{Whole, choose};
use crate::errors::{self, bad_value, cannot_draw, cannot_write};
use crate::values::Board;
use crate::{convert, interrupt};

/// Draw one board, or a sheet of several: each an argument, or all in one list or iterator.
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
    let py = boards.py();
    // The sheet reads no further than it has room, so an endless iterator is refused at once.
    let mut taken = Vec::new();
    let mut failure = None;
    let converted = convert::boards(boards, Purpose::Show)?;
    let converted = converted.map_while(|board| board.map_err(|error| failure = Some(error)).ok());
    let picture = queenside::Picture::new(converted.map(|board| {
        taken.push(board.clone());
        Instance::clone(&board.0)
    }));
    if let Some(failure) = failure {
        return Err(failure);
    }

    let mut picture = picture.map_err(cannot_draw)?.attacks(attacks);
    let instance = instance.map(|given| convert::board(given, Purpose::Show)).transpose()?;
    if let Some(Board(given)) = &instance {
        picture = picture.given(Instance::clone(given));
    }
    if let Some(title) = &title {
        picture = picture.title(title);
    }
    let picture = Arc::new(picture);
    // At once, so that what cannot be drawn fails here and not in a notebook's display.
    let svg = render(py, &picture, queenside::Picture::to_svg)?;
    let keywords = PyDict::new(py);
    keywords.set_item("attacks", attacks)?;
    keywords.set_item("instance", instance)?;
    keywords.set_item("title", title)?;
    let origin = Call::new("draw", PyTuple::new(py, taken)?, keywords);
    Ok(Picture { picture, svg, origin })
}

/// The call that made a picture or a trace. The same call gives the same result, so a pickle holds
/// only this.
struct Call {
    function: &'static str,
    arguments: Py<PyTuple>,
    keywords: Py<PyDict>,
}

impl Call {
    fn new(
        function: &'static str,
        arguments: Bound<'_, PyTuple>,
        keywords: Bound<'_, PyDict>,
    ) -> Self {
        Self { function, arguments: arguments.unbind(), keywords: keywords.unbind() }
    }

    /// What `__reduce__` returns. Pickle passes no keywords, so `functools.partial` binds them.
    fn reduce<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let function = py.import("queenside")?.getattr(self.function)?;
        let keywords = Some(self.keywords.bind(py));
        let bound = py.import("functools")?.call_method("partial", (function,), keywords)?;
        (bound, &self.arguments).into_pyobject(py)
    }
}

fn render<T: Send + 'static>(
    py: Python<'_>,
    picture: &Arc<queenside::Picture>,
    format: fn(&queenside::Picture) -> Result<T, PictureError>,
) -> PyResult<T> {
    let picture = Arc::clone(picture);
    interrupt::run(py, move |_| format(&picture))?.map_err(cannot_draw)
}

/// After a failure, as on a full disk, an old file is as it was.
fn write(py: Python<'_>, path: PathBuf, content: &[u8]) -> PyResult<()> {
    py.detach(|| queenside::replace_file(&path, content))
        .map_err(|error| cannot_write(&path, &error))
}

/// What `draw` returns. A notebook shows it.
#[pyclass(module = "queenside", frozen)]
pub struct Picture {
    picture: Arc<queenside::Picture>,
    svg: String,
    origin: Call,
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.origin.reduce(py)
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
    let mut trace = py.detach(|| queenside::Trace::new(n.0, search)).map_err(errors::raise)?;
    if let Some(title) = &title {
        trace = trace.title(title);
    }
    let keywords = PyDict::new(py);
    keywords.set_item("algorithm", algorithm)?;
    keywords.set_item("title", title)?;
    Ok(Trace { trace, origin: Call::new("trace", PyTuple::new(py, [n.0])?, keywords) })
}

/// What `trace` returns. A notebook shows it.
#[pyclass(module = "queenside", frozen)]
pub struct Trace {
    trace: queenside::Trace,
    origin: Call,
}

#[pymethods]
impl Trace {
    /// Return the page: one HTML file, which loads nothing else.
    fn to_html(&self) -> String {
        self.trace.to_html()
    }

    /// Write the page to a file.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        write(py, path, self.to_html().as_bytes())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.origin.reduce(py)
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        let page = py.import("html")?.call_method1("escape", (self.to_html(),))?;
        Ok(format!(
            r#"<iframe title="A search, step by step" sandbox="allow-scripts" style="width: 100%; height: 52rem; border: 0" srcdoc="{page}"></iframe>"#
        ))
    }
}
