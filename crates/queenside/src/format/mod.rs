//! Boards as text, both ways.

mod read;
pub(crate) mod text;
mod write;

use std::fmt;
use std::str::FromStr;

use queenside_core::common::{Error, UnknownName, names};
pub use read::{
    BadMark, BoardReader, Diagonals, InputFormat, Meaning, Needs, Purpose, ReadError, ReadOptions,
};
pub(crate) use read::{Ending, lex, line_of, offset, reports};
pub(crate) use text::decoded;

pub use write::BoardWriter;

/// The letters run out.
const MAX_SIZE_OF_SQUARES: usize = 26;

/// A way to write boards. The examples show the first solution for n = 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The assignment's boxed grid, with two blank lines between boards.
    Grid,
    /// A line of `.` and `Q` for each row, with one blank line between boards.
    Rows,
    /// One JSON array of all boards: `[[".Q..","...Q","Q...","..Q."]]`.
    Leetcode,
    /// `[1,3,0,2]`, a line each.
    Jsonl,
    /// `1 3 0 2`, a line each.
    Columns,
    /// `b4 d3 a2 c1`, a line each, up to n = 26.
    Squares,
    /// `1Q2/3Q/Q3/2Q1`, a line each.
    Fen,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = &[
        Self::Grid,
        Self::Rows,
        Self::Leetcode,
        Self::Jsonl,
        Self::Columns,
        Self::Squares,
        Self::Fen,
    ];

    /// The format's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Rows => "rows",
            Self::Leetcode => "leetcode",
            Self::Jsonl => "jsonl",
            Self::Columns => "columns",
            Self::Squares => "squares",
            Self::Fen => "fen",
        }
    }

    /// Asks, before any work is done, whether boards of this size can be written.
    ///
    /// # Errors
    ///
    /// [`Error::FormatTooSmall`] for `Squares` past n = 26.
    #[inline]
    pub fn check_size(self, size: usize) -> Result<(), Error> {
        if self == Self::Squares && size > MAX_SIZE_OF_SQUARES {
            return Err(Error::format_too_small(self.name(), MAX_SIZE_OF_SQUARES));
        }
        Ok(())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a format's [`name`](Self::name).
impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::choose("format", Self::ALL.iter().copied(), name)
    }
}

/// The number of the left column in the formats `Columns` and `Jsonl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Base {
    /// As in most programs.
    #[default]
    Zero,
    /// As in OEIS and MiniZinc.
    One,
}

/// `0` or `1`.
impl FromStr for Base {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::look_up("base", &[("0", Self::Zero), ("1", Self::One)], name)
    }
}
