//! What the caller says about a text.

use std::fmt;
use std::str::FromStr;

use queenside_core::common::{Error, UnknownName, names};

use super::error::ReadError;
use crate::board::{Instance, Square};
use crate::format::Base;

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

    /// One of its [`NAMES`](Self::NAMES).
    pub fn name(self) -> &'static str {
        match self {
            Self::Drawing => "rows",
            Self::Numbers => "columns",
            _ => Self::NAMES.iter().find(|entry| entry.1 == self).expect("each has a name").0,
        }
    }

    /// What its boards are called in a sentence, such as "drawings".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Drawing => "drawings",
            Self::Numbers => "lists",
            Self::Squares | Self::Pairs => self.name(),
            _ => "boards of that format",
        }
    }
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

/// Why characters cannot be the marks of a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadMark {
    /// There is no character, or one is white space.
    #[error("a mark is a visible character, such as '*'; a blank cell is always empty")]
    Invisible,
    /// This character stands for something else already.
    #[error("the mark {0:?} was given two meanings")]
    TwoMeanings(char),
}

/// All that a caller can say about a text of boards. An option that is set to `None` is told from the text.
///
/// ```
/// use queenside::format::{BoardReader, Purpose, ReadOptions};
///
/// let options = ReadOptions::new(Purpose::Verify).size(4).last(true);
/// let text = "Start: 0 0 0 0\nEnd: 1 3 0 2";
/// let (line, board) = BoardReader::with_options(text.as_bytes(), options).next().unwrap()?;
/// assert!(line == 2 && board.to_solution().is_some());
/// # Ok::<(), queenside::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "options do nothing until a reader has them"]
pub struct ReadOptions {
    pub(super) purpose: Purpose,
    pub(super) format: Option<InputFormat>,
    pub(super) base: Option<Base>,
    pub(crate) size: Option<usize>,
    pub(super) diagonals: Option<Diagonals>,
    pub(super) marks: Vec<(char, Meaning)>,
    pub(super) header: Option<bool>,
    pub(super) is_strict: bool,
    pub(crate) is_transposed: bool,
    pub(crate) skip: usize,
    pub(crate) takes_last: bool,
}

impl ReadOptions {
    /// Everything but the purpose is told from the text.
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            format: None,
            base: None,
            size: None,
            diagonals: None,
            marks: Vec::new(),
            header: None,
            is_strict: false,
            is_transposed: false,
            skip: 0,
            takes_last: false,
        }
    }

    /// Reads boards of this format only. Those of any other format are text.
    pub fn format(self, format: impl Into<Option<InputFormat>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// The number of the left column in lists and pairs. Instance files have their own bases.
    pub fn base(self, base: impl Into<Option<Base>>) -> Self {
        Self { base: base.into(), ..self }
    }

    /// The size of boards that do not show theirs. Unless the purpose is to verify, a board of
    /// another size is an error.
    pub fn size(self, size: impl Into<Option<usize>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// How many of a file's excluded diagonals hold.
    pub fn diagonals(self, diagonals: impl Into<Option<Diagonals>>) -> Self {
        Self { diagonals: diagonals.into(), ..self }
    }

    /// What each of these characters stands for in drawings. Other marks keep their usual meaning.
    ///
    /// # Errors
    ///
    /// If there is none, or one is white space or has been given another meaning.
    pub fn marks(mut self, marks: &str, meaning: Meaning) -> Result<Self, BadMark> {
        // An emoji may come with a selector of its form, which is no mark itself.
        let marks = marks.replace(['\u{fe0e}', '\u{fe0f}'], "");
        if marks.is_empty() || marks.contains(char::is_whitespace) {
            return Err(BadMark::Invisible);
        }
        for mark in marks.chars() {
            if self.marks.iter().any(|entry| entry.0 == mark && entry.1 != meaning) {
                return Err(BadMark::TwoMeanings(mark));
            }
            self.marks.push((mark, meaning));
        }
        Ok(self)
    }

    /// Whether the first line is a header, or must be a part of a board.
    pub fn header(self, has_header: impl Into<Option<bool>>) -> Self {
        Self { header: has_header.into(), ..self }
    }

    /// Whether any text around the boards is an error.
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Whether lists have the row of each column, and pairs have the column first.
    pub fn transpose(self, is_transposed: bool) -> Self {
        Self { is_transposed, ..self }
    }

    /// Leaves out so many boards at the start, such as the empty one that a program prints first.
    pub fn skip(self, boards: usize) -> Self {
        Self { skip: boards, ..self }
    }

    /// Whether only the last board is wanted, as of a search that prints its steps.
    pub fn last(self, takes_last: bool) -> Self {
        Self { takes_last, ..self }
    }

    /// The options for the instance that such a text answers. Only its size, base, marks and diagonals carry over.
    pub fn for_instance(&self) -> Self {
        let Self { size, base, diagonals, is_strict, .. } = *self;
        Self {
            size,
            base,
            diagonals,
            is_strict,
            marks: self.marks.clone(),
            ..Self::new(Purpose::Complete)
        }
    }

    /// Adds a queen that is written as `name`, with its backticks. `None` is a place before the first row or column.
    pub(super) fn add_queen(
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
        Err(ReadError::at(line, format!("the queen {name} {fault}")))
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
