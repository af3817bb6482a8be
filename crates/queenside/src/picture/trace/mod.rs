//! A recording of a search, inside a page that plays it. The player's source is in the
//! repository's `web/page/src`. `npm run build` in `web/page` makes the files of `built/` from it.

mod record;

use queenside_core::common::Error;

use super::{glyphs, markup, svg};
use crate::classroom::Search;
use crate::classroom::local::Solver;
use crate::find::find;
use record::Recording;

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
    /// The name of the search.
    search: &'static str,
    title: String,
    recording: Recording,
}

impl Trace {
    /// Runs the search, and keeps its first 300,000 steps.
    ///
    /// # Errors
    ///
    /// As for [`Search::run`].
    pub fn new(n: usize, search: Search) -> Result<Self, Error> {
        Ok(Self::of(n, search.name(), Recording::of_search(n, search)?))
    }

    /// Runs a local search, and keeps as many of its steps as fit in a page of a megabyte.
    ///
    /// # Errors
    ///
    /// If the size is past 64, or as for [`Solver::run`].
    pub fn local(solver: &Solver<'_>) -> Result<Self, Error> {
        Ok(Self::of(solver.size(), solver.method().name(), Recording::of_local_search(solver)?))
    }

    /// The page's heading.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// How many steps were kept: one for each [`Event`](crate::classroom::Event), or each
    /// [`Step`](crate::classroom::local::Step).
    pub fn steps(&self) -> usize {
        self.recording.steps
    }

    /// Whether those are all the steps of the search. If not, the page says so.
    pub fn is_complete(&self) -> bool {
        self.recording.is_complete
    }

    /// One HTML file, which loads nothing else.
    pub fn to_html(&self) -> String {
        format!(
            include_str!("page.html"),
            title = markup::escape(&self.title),
            style = include_str!("built/trace.css"),
            queen = svg::path_data(&glyphs::parse(glyphs::CROWN)),
            n = self.n,
            search = self.search,
            complete = self.recording.is_complete,
            out_of_steps = self.recording.is_out_of_steps,
            has_solution = !matches!(find(self.n), Ok(None)),
            steps = self.recording.text,
            script = include_str!("built/trace.js"),
        )
    }

    fn of(n: usize, search: &'static str, recording: Recording) -> Self {
        Self { n, search, title: format!("The {n}-queens search: {search}"), recording }
    }
}
