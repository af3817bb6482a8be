//! Squares, and the lines along which a queen attacks.

use std::fmt;
use std::str::FromStr;

use queenside_core::common::names::{self, UnknownName};

/// A square, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: usize,
    column: usize,
}

impl Square {
    /// The square in that row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.column
    }

    /// The line through both squares, if there is one. A square shares its row with itself.
    pub const fn line_to(self, other: Self) -> Option<Line> {
        if self.row == other.row {
            Some(Line::Row)
        } else if self.column == other.column {
            Some(Line::Column)
        } else if self.row.abs_diff(other.row) != self.column.abs_diff(other.column) {
            None
        } else if (self.row < other.row) == (self.column < other.column) {
            Some(Line::Diagonal)
        } else {
            Some(Line::AntiDiagonal)
        }
    }
}

/// From `(row, column)`.
impl From<(usize, usize)> for Square {
    fn from((row, column): (usize, usize)) -> Self {
        Self { row, column }
    }
}

/// To `(row, column)`.
impl From<Square> for (usize, usize) {
    fn from(square: Square) -> Self {
        (square.row, square.column)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

/// A line along which a queen attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Line {
    /// Across.
    Row,
    /// Up and down.
    Column,
    /// From top left to bottom right: `row - column` is constant.
    Diagonal,
    /// From top right to bottom left: `row + column` is constant.
    AntiDiagonal,
}

impl Line {
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::AntiDiagonal];

    /// Which line of this kind runs through a square of a board of size `n`: a number below 2n.
    #[inline]
    pub(crate) fn through(self, square: Square, n: usize) -> usize {
        match self {
            Self::Row => square.row,
            Self::Column => square.column,
            Self::Diagonal => square.row + (n - 1 - square.column),
            Self::AntiDiagonal => square.row + square.column,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Diagonal => "diagonal",
            Self::AntiDiagonal => "anti-diagonal",
        })
    }
}

/// Reads the name that a line displays, in any letter case.
impl FromStr for Line {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::choose("line", Self::ALL, name)
    }
}
