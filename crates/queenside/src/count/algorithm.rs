//! The ways to count, and their names.

use std::fmt;
use std::str::FromStr;

use queenside_core::common::UnknownName;

use crate::classroom::Search;

/// A way to count. All give the same number.
///
/// ```
/// use queenside::{Algorithm, textbook::Search};
///
/// assert_eq!("bitmask".parse(), Ok(Algorithm::Textbook(Search::Bitmask)));
/// assert_eq!(Algorithm::default().to_string(), "join");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The parity-class join, which visits no single solution. By far the fastest.
    #[default]
    Join,
    /// Bit masks, symmetry and threads. It has nothing in common with the join's method, and so
    /// serves as a second opinion.
    Backtrack,
    /// Counts what [`Lister`](crate::list::Lister) lists.
    Tuned,
    /// Counts what a classroom search finds, on one thread.
    Textbook(Search),
}

impl Algorithm {
    /// Every algorithm, with one for each classroom search.
    pub fn all() -> impl Iterator<Item = Self> {
        let classroom = Search::ALL.iter().copied().map(Self::Textbook);
        [Self::Join, Self::Backtrack, Self::Tuned].into_iter().chain(classroom)
    }

    /// The algorithm's name on the command line and in Python.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Join => "join",
            Self::Backtrack => "backtrack",
            Self::Tuned => "tuned",
            Self::Textbook(search) => search.name(),
        }
    }

    /// What a count takes on one thread, within a factor of a few.
    pub(super) fn rough_seconds(self, n: usize) -> f64 {
        let seconds_at_16 = match self {
            Self::Join => return queenside_core::count::rough_seconds(n),
            Self::Tuned => 1.3,
            Self::Backtrack => 3.0,
            Self::Textbook(Search::Bitmask) => 10.0,
            Self::Textbook(_) => 100.0,
        };
        // A search that visits every solution grows as they do: by about 0.4 n from n - 1 to n.
        let growth = |n: usize| (3..=n).map(|size| 0.4 * size as f64).product::<f64>();
        seconds_at_16 * growth(n) / growth(16)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        queenside_core::common::names::choose("algorithm", Self::all(), name)
    }
}
