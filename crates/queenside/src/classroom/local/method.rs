//! The four local searches by name.

use std::fmt;
use std::str::FromStr;

use queenside_core::common::{Error, UnknownName, names};

/// A local search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Makes the best of all moves, until none helps. A step is a move. Up to n = 1,000.
    HillClimbing,
    /// Simulated annealing: makes random moves, and ever fewer bad ones. A step is a move that is
    /// made or rejected. Up to n = 1,000.
    Annealing,
    /// Breeds a population of states. A step is a generation. Up to n = 1,000.
    Genetic,
    /// Takes an attacked queen to the least attacked square of its row. A step is such a repair.
    /// Up to n = 10,000,000.
    MinConflicts,
}

impl Method {
    /// Every local search.
    pub const ALL: &'static [Self] =
        &[Self::HillClimbing, Self::Annealing, Self::Genetic, Self::MinConflicts];

    /// The method's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::HillClimbing => "hill-climbing",
            Self::Annealing => "annealing",
            Self::Genetic => "genetic",
            Self::MinConflicts => "min-conflicts",
        }
    }

    /// With the default knobs, a run at the limit ends within about a minute.
    pub(super) fn check_size(self, n: usize) -> Result<(), Error> {
        match self {
            Self::HillClimbing => Error::check_size(n, 1000, "hill climbing"),
            Self::Annealing => Error::check_size(n, 1000, "annealing"),
            Self::Genetic => Error::check_size(n, 1000, "the genetic search"),
            Self::MinConflicts => Error::check_size(n, 10_000_000, "min-conflicts"),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::choose("local search", Self::ALL.iter().copied(), name)
    }
}
