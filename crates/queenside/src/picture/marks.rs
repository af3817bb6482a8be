//! What is drawn besides a board's own queens and blocked squares.

use std::fmt;
use std::str::FromStr;

use queenside_core::common::{UnknownName, names};

use crate::board::Instance;
use crate::complete::Reason;
use crate::format::Base;

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub attacks: bool,
    pub costs: bool,
    pub given: Option<Instance>,
    pub reason: Option<Reason>,
    pub base: Base,
    /// `None` numbers a single board, and leaves those of a sheet bare.
    pub coordinates: Option<Coordinates>,
}

impl Marks {
    /// The number that stands beside a row or column.
    pub fn label(&self, line: usize) -> usize {
        line + usize::from(self.base == Base::One)
    }
}

/// How a picture names rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coordinates {
    /// Numbers from the top left, which start at the picture's [`Base`].
    Numbers,
    /// Letters from the left and numbers from the bottom, as in the format `squares`. Up to n = 26.
    Chess,
}

impl Coordinates {
    /// Every kind.
    pub const ALL: &'static [Self] = &[Self::Numbers, Self::Chess];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Numbers => "numbers",
            Self::Chess => "chess",
        }
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Coordinates {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::choose("kind of coordinates", Self::ALL.iter().copied(), name)
    }
}
