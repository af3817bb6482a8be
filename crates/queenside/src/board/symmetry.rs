//! The eight ways to turn or flip a board. Each maps solutions to solutions.

use std::fmt;
use std::str::FromStr;

use queenside_core::common::names::{self, UnknownName};

use super::{Solution, Square};

/// A symmetry of the square board. Turns are clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Nothing moves.
    Identity,
    /// The top row becomes the right column.
    QuarterTurn,
    /// The top left corner becomes the bottom right one.
    HalfTurn,
    /// The top row becomes the left column.
    ThreeQuarterTurn,
    /// Left and right swap.
    MirrorColumns,
    /// Top and bottom swap.
    MirrorRows,
    /// The flip that keeps the top left corner in place.
    Transpose,
    /// The flip that keeps the top right corner in place.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::QuarterTurn,
        Self::HalfTurn,
        Self::ThreeQuarterTurn,
        Self::MirrorColumns,
        Self::MirrorRows,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Where `square` goes on a board of size `n`.
    #[inline]
    pub(crate) fn image(self, square: Square, n: usize) -> Square {
        let (top, left) = (square.row(), square.column());
        let (bottom, right) = (n - 1 - top, n - 1 - left);
        match self {
            Self::Identity => Square::new(top, left),
            Self::QuarterTurn => Square::new(left, bottom),
            Self::HalfTurn => Square::new(bottom, right),
            Self::ThreeQuarterTurn => Square::new(right, top),
            Self::MirrorColumns => Square::new(top, right),
            Self::MirrorRows => Square::new(bottom, left),
            Self::Transpose => Square::new(left, top),
            Self::AntiTranspose => Square::new(right, bottom),
        }
    }
}

/// The symmetry's name in lower case with hyphens, such as `quarter-turn`.
impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Identity => "identity",
            Self::QuarterTurn => "quarter-turn",
            Self::HalfTurn => "half-turn",
            Self::ThreeQuarterTurn => "three-quarter-turn",
            Self::MirrorColumns => "mirror-columns",
            Self::MirrorRows => "mirror-rows",
            Self::Transpose => "transpose",
            Self::AntiTranspose => "anti-transpose",
        })
    }
}

/// Reads the name that a symmetry displays, in any letter case.
impl FromStr for Symmetry {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::choose("symmetry", Self::ALL, name)
    }
}

impl Solution {
    /// The solution that `symmetry` turns this one into.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut columns = vec![0; self.size()];
        for image in self.queens().map(|queen| symmetry.image(queen, self.size())) {
            columns[image.row()] = image.column();
        }
        Self::found(columns)
    }

    /// Whether this is the least of its eight images, and so stands for its class in a list of
    /// distinct solutions.
    pub fn is_canonical(&self) -> bool {
        queenside_core::symmetry::is_canonical(self.columns())
    }
}
