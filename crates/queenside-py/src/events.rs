//! `events`

use std::collections::BTreeMap;
use std::ops::ControlFlow::Break;

use pyo3::prelude::*;
use queenside::textbook::Event;
use queenside::{Line, Square};

use crate::arguments::{self, Whole};
use crate::errors;
use crate::records::{self, line_name, pair};
use crate::stream::{Item, Stream};
use crate::values::Solution;

/// Return an iterator over every step of a systematic search, each an Event.
#[pyfunction]
#[pyo3(signature = (n, *, algorithm="arrays"))]
pub fn events(n: Whole, algorithm: &str) -> PyResult<Stream> {
    let search = arguments::systematic_search(algorithm)?;
    // A size past the limit should fail here, and not at the first item.
    let _ = search.run(n.0, |_| Break(())).map_err(errors::raise)?;
    Stream::start(n.0, move |outlet| {
        search
            .run(n.0, |event| outlet.send(OwnedEvent::from(event)))
            .map(drop)
            .map_err(errors::raise)
    })
}

/// The fields of Python's `Event`.
#[derive(Default)]
struct OwnedEvent {
    kind: &'static str,
    square: Option<Square>,
    line: Option<Line>,
    index: Option<usize>,
    solution: Option<Solution>,
    domains: Option<BTreeMap<usize, Vec<usize>>>,
}

impl From<Event<'_>> for OwnedEvent {
    fn from(event: Event<'_>) -> Self {
        let bare = |kind| Self { kind, ..Self::default() };
        let at_square = |kind, square| Self { square: Some(square), ..bare(kind) };
        let at_line =
            |kind, line, index| Self { line: Some(line), index: Some(index), ..bare(kind) };
        match event {
            Event::Try(square) => at_square("try", square),
            Event::Refuse(square, line) => Self { line: Some(line), ..at_square("refuse", square) },
            Event::Place(square) => at_square("place", square),
            Event::Remove(square) => at_square("remove", square),
            Event::Choose(line, index) => at_line("choose", line, index),
            Event::DeadEnd(line, index) => at_line("dead-end", line, index),
            Event::Solution(solution) => {
                Self { solution: Some(Solution(solution.clone())), ..bare("solution") }
            }
            Event::Domains(domains) => {
                let rows = domains.open_rows().map(|row| (row, domains.columns(row).collect()));
                Self { domains: Some(rows.collect()), ..bare("domains") }
            }
            _ => unreachable!("the tests run every search, and so meet every event"),
        }
    }
}

impl Item for OwnedEvent {
    fn into_python(self: Box<Self>, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let Self { kind, square, line, index, solution, domains } = *self;
        let fields = (kind, square.map(pair), line.map(line_name), index, solution, domains);
        records::make(py, "Event", fields)
    }
}
