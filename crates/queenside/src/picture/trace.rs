//! A recording of a classroom search, inside a page that plays it. The page's source is in `page/`.

use std::ops::ControlFlow::{Break, Continue};

use super::{glyphs, markup, svg};
use crate::textbook::{Event, Search};
use crate::{Error, Line, Square};

/// At three bytes a step, this keeps every page under a megabyte.
const MAX_STEPS: usize = 300_000;
/// A letter for each of up to 64 rows or columns. `recording.js` has the same.
const COORDINATES: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
/// Each after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("../../page/src/dom.js"),
    include_str!("../../page/src/recording.js"),
    include_str!("../../page/src/searches.js"),
    include_str!("../../page/src/narration.js"),
    include_str!("../../page/src/board.js"),
    include_str!("../../page/src/arrays.js"),
    include_str!("../../page/src/gallery.js"),
    include_str!("../../page/src/player.js"),
    include_str!("../../page/src/main.js"),
];

/// The steps of a classroom search, to be watched in a browser.
///
/// ```
/// use queenside::{Trace, textbook::Search};
///
/// let trace = Trace::new(6, Search::Arrays)?;
/// assert!(trace.is_complete());
/// assert!(trace.to_html().starts_with("<!doctype html>"));
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Trace {
    n: usize,
    search: Search,
    title: String,
    /// Each is a letter for its kind, its row and its column.
    steps: Vec<[u8; 3]>,
    is_complete: bool,
}

impl Trace {
    /// Runs the search, and keeps its first 300,000 steps.
    ///
    /// # Errors
    ///
    /// As for [`Search::run`].
    pub fn new(n: usize, search: Search) -> Result<Self, Error> {
        let mut steps = Vec::new();
        let end = search.run(n, |event| {
            if steps.len() == MAX_STEPS {
                return Break(());
            }
            steps.push(encode(event));
            Continue(())
        })?;
        let title = format!("The {n}-queens search");
        Ok(Self { n, search, title, steps, is_complete: end.is_continue() })
    }

    /// The page's heading.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// How many steps were kept: one for each [`Event`].
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// Whether those are all the steps of the search. If not, the page says so.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// One HTML file, which loads nothing else.
    pub fn to_html(&self) -> String {
        // Together the modules are one, which has no need of their imports.
        let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
        format!(
            include_str!("../../page/src/page.html"),
            title = markup::escape(&self.title),
            style = include_str!("../../page/src/page.css"),
            queen = svg::path_data(&glyphs::parse(glyphs::CROWN)),
            n = self.n,
            search = self.search,
            complete = self.is_complete,
            steps = String::from_utf8_lossy(self.steps.as_flattened()),
            script = lines.filter(|line| !line.starts_with("import ")).collect::<String>(),
        )
    }
}

fn encode(event: Event<'_>) -> [u8; 3] {
    let (kind, square) = match event {
        Event::Try(square) => (b'T', square),
        Event::Place(square) => (b'P', square),
        Event::Remove(square) => (b'R', square),
        Event::Solution(_) => (b'S', Square::new(0, 0)),
        Event::Refuse(square, Line::Row) => (b'r', square),
        Event::Refuse(square, Line::Column) => (b'c', square),
        Event::Refuse(square, Line::Diagonal) => (b'd', square),
        Event::Refuse(square, Line::AntiDiagonal) => (b'a', square),
    };
    [kind, COORDINATES[square.row()], COORDINATES[square.column()]]
}
