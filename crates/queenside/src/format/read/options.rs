//! What the caller says about a text.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::error::ReadError;
use crate::export::Numbering;
use crate::{Base, Error, Instance, Square, UnknownName, names};

/// An instance file names its size, so a few bytes could ask for gigabytes.
pub(super) const MAX_NAMED_SIZE: usize = 1_000_000;
/// Pairs are held until their board ends, so an endless list must end in an error. So many take
/// about 1 GB.
const MAX_PAIRS: usize = 20_000_000;

/// What the boards are read for, which settles what is ambiguous and what is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// A queen off the board is read, and fails the check. No base makes a solution of a list that
    /// does not show its base, so none is asked for. In a drawing without `Q`, the mark that stands
    /// about once a row is the queen.
    Verify,
    /// Every queen must be on the board, at a known place.
    Show,
    /// As for `Show`. Also, squares and pairs need a size, 0 never marks an empty row, and a drawing
    /// must have an empty square.
    Complete,
}

/// `verify`, `show` or `complete`.
impl FromStr for Purpose {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let table = [("verify", Self::Verify), ("show", Self::Show), ("complete", Self::Complete)];
        names::look_up("purpose", &table, name)
    }
}

/// A family of formats that one reader takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// `grid`, `rows`, `leetcode`, and matrices of 0 and 1.
    Drawing,
    /// `columns` and `jsonl`.
    Numbers,
    /// `b4 d3 a2 c1`.
    Squares,
    /// `1Q2/3Q/Q3/2Q1`.
    Fen,
    /// `n`, `init`, `blocks` and `diags`, in Essence', MiniZinc or JSON.
    Keys,
    /// ASP facts and answer sets: `num`, `block` and `queen`.
    Asp,
    /// `(0, 1) (1, 3) (2, 0) (3, 2)`, and dicts.
    Pairs,
    /// A SAT solver's model, with a variable for each square in reading order.
    Sat,
}

impl InputFormat {
    /// The name of each format, with its family.
    pub const NAMES: &'static [(&'static str, Self)] = &[
        ("grid", Self::Drawing),
        ("rows", Self::Drawing),
        ("leetcode", Self::Drawing),
        ("jsonl", Self::Numbers),
        ("columns", Self::Numbers),
        ("squares", Self::Squares),
        ("fen", Self::Fen),
        ("param", Self::Keys),
        ("dzn", Self::Keys),
        ("json", Self::Keys),
        ("asp", Self::Asp),
        ("pairs", Self::Pairs),
        ("sat", Self::Sat),
    ];
}

impl FromStr for InputFormat {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::look_up("input format", Self::NAMES, name)
    }
}

/// How many of a file's excluded diagonals hold. The file itself does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagonals {
    /// The first so many.
    First(usize),
    /// The whole list.
    All,
}

/// A number, or `all`.
impl FromStr for Diagonals {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.parse() {
            Ok(count) => Ok(Self::First(count)),
            Err(_) => names::look_up("number of diagonals", &[("all", Self::All)], name),
        }
    }
}

/// What a mark of a drawing stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// A queen.
    Queen,
    /// A square where no queen may stand.
    Blocked,
    /// An empty square.
    Empty,
}

/// `queen`, `blocked` or `empty`.
impl FromStr for Meaning {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let table = [("queen", Self::Queen), ("blocked", Self::Blocked), ("empty", Self::Empty)];
        names::look_up("meaning", &table, name)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Options {
    pub purpose: Purpose,
    pub format: Option<InputFormat>,
    pub base: Option<Base>,
    pub size: Option<usize>,
    pub diagonals: Option<Diagonals>,
    pub marks: Vec<(char, Meaning)>,
    pub header: Option<bool>,
    pub is_transposed: bool,
    /// That of the instance which the text answers, if it has one, and the queens that it skips.
    pub short_numbering: Option<Arc<(Numbering, Vec<Square>)>>,
}

impl Options {
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            format: None,
            base: None,
            size: None,
            diagonals: None,
            marks: Vec::new(),
            header: None,
            is_transposed: false,
            short_numbering: None,
        }
    }

    /// Adds a queen that is written as `name`. `None` is a place before the first row or column.
    pub fn add_queen(
        &self,
        board: &mut Instance,
        square: Option<Square>,
        name: &dyn fmt::Display,
        line: usize,
    ) -> Result<(), ReadError> {
        let was_empty = square.and_then(|square| board.add_queen(square).ok());
        let fault = match (was_empty, self.purpose) {
            (Some(true), _) | (Some(false), Purpose::Verify) => return Ok(()),
            (None, Purpose::Verify) => {
                board.add_queen_off_board(square);
                return Ok(());
            }
            (Some(false), _) => "is listed twice".into(),
            (None, _) => format!("is off a board of size {}", board.size()),
        };
        Err(ReadError::at(line, format!("the queen `{name}` {fault}")))
    }
}

/// A board of a size that the text or an option names, rather than spells out.
pub(super) fn empty_board(size: usize, line: usize) -> Result<Instance, ReadError> {
    Error::check_size(size, MAX_NAMED_SIZE, "a board given by its size")
        .and_then(|()| Instance::new(size))
        .map_err(|error| ReadError::at(line, error))
}

/// A board whose size the text spells out, with a value for each row.
pub(super) fn spelled_board(size: usize, line: usize) -> Result<Instance, ReadError> {
    Instance::new(size).map_err(|error| ReadError::at(line, error))
}

/// Refuses a board with more queens, blocked squares or diagonals than the limit.
pub(super) fn check_count(count: usize, line: usize) -> Result<(), ReadError> {
    if count > MAX_PAIRS {
        let cause =
            format!("a board may list up to {MAX_PAIRS} queens, blocked squares and diagonals");
        return Err(ReadError::at(line, cause));
    }
    Ok(())
}
