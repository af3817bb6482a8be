//! The values that words stand for on a board.

use std::fmt;

use queenside_core::common::Error;

use crate::board::MAX_SIZE;
use crate::format::read::lex::{self, is_digits};

/// A whole number, a mark such as `Q`, a chess square such as `b4`, or one of the constants below.
///
/// It takes four bytes, so that a list of a billion columns becomes a board in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

/// The usual marks of a blocked square.
pub const BLOCKED: [char; 3] = ['X', 'x', '#'];

// Numbers lie below the marks, each of which is `MARKS` plus its character.
const MARKS: u32 = 0xff00_0000;
const SQUARES: u32 = MARKS + 0x20_0000;
const CONSTANTS: u32 = 0xffff_ff00;

impl Cell {
    /// Nothing between two separators.
    pub const BLANK: Self = Self(CONSTANTS);
    pub const TRUE: Self = Self(CONSTANTS + 1);
    pub const FALSE: Self = Self(CONSTANTS + 2);
    /// `None`, `null` or `NaN`. This constant and the later ones stand where a number should.
    pub const MISSING: Self = Self(CONSTANTS + 3);
    pub const MINUS_ONE: Self = Self(CONSTANTS + 4);
    /// Any other number that no column has, such as 1.5 or -3.
    pub const ODD_NUMBER: Self = Self(CONSTANTS + 5);
    /// Digits with one other character, such as `4x` or `2l1`.
    pub const SLIP: Self = Self(CONSTANTS + 6);
    /// The `...` with which a long list is cut short.
    pub const ELLIPSIS: Self = Self(CONSTANTS + 7);

    /// One too large becomes a number that is off every board.
    #[inline]
    pub fn of_number(number: u64) -> Self {
        Self(number.min(u64::from(MARKS - 1)) as u32)
    }

    /// A digit is a number, and any other character a mark.
    #[inline]
    pub const fn of_char(c: char) -> Self {
        Self(if c.is_ascii_digit() { c as u32 - '0' as u32 } else { MARKS + c as u32 })
    }

    #[inline]
    pub fn number(self) -> Option<u32> {
        (self.0 < MARKS).then_some(self.0)
    }

    #[inline]
    pub fn mark(self) -> Option<char> {
        char::from_u32(self.0.checked_sub(MARKS)?)
    }

    /// The file from 0, and the rank as written.
    #[inline]
    pub fn square(self) -> Option<(u32, u32)> {
        let code = self.0.checked_sub(SQUARES).filter(|_| self.0 < CONSTANTS)?;
        Some((code >> 16, code & 0xffff))
    }

    /// Whether it is a number, or what a program prints in place of one.
    #[inline]
    pub fn is_numeric(self) -> bool {
        self.0 < MARKS || self >= Self::MISSING
    }

    /// Whether it could be meant for a column up to `largest`, although it may be a bad one.
    pub fn is_at_most(self, largest: usize) -> bool {
        self.number().map_or(self.is_numeric() && self != Self::ODD_NUMBER, |number| {
            number as usize <= largest
        })
    }

    /// Whether it says, in a list of columns, that a row has no queen.
    #[inline]
    pub fn is_empty_row(self) -> bool {
        const MARKS: [Cell; 3] = [Cell::of_char('.'), Cell::of_char('?'), Cell::of_char('_')];
        matches!(self, Self::BLANK | Self::MISSING | Self::MINUS_ONE) | MARKS.contains(&self)
    }

    #[inline]
    pub fn fits_a_list(self) -> bool {
        self.is_numeric() | self.is_empty_row()
    }

    /// Whether it is a queen in any drawing. Some programs number their queens: `Q3`.
    #[inline]
    pub fn is_queen(self) -> bool {
        self == Self::TRUE
            || matches!(self.mark(), Some('Q' | 'q' | '♕' | '♛' | '👑'))
            || self.square().is_some_and(|(file, _)| file == u32::from(b'q' - b'a'))
    }

    /// Whether it is a blocked square, unless a drawing shows otherwise.
    pub fn is_blocked(self) -> bool {
        self.mark().is_some_and(|mark| BLOCKED.contains(&mark))
    }

    /// Whether it could name a row or a column, along the edge of a board.
    pub fn is_coordinate(self) -> bool {
        let is_letter = self.mark().is_some_and(char::is_alphabetic);
        self.number().is_some() || is_letter && !self.is_queen() && !self.is_blocked()
    }

    /// How far it is after `other`, among numbers, letters, or the squares of one file.
    pub fn minus(self, other: Self) -> i64 {
        i64::from(self.0) - i64::from(other.0)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self, self.mark(), self.square()) {
            (Self(number @ ..MARKS), ..) => write!(f, "`{number}`"),
            (_, Some(mark), _) => write!(f, "`{}`", mark.escape_debug()),
            (_, _, Some((file, rank))) => write!(f, "`{}{rank}`", char::from(b'a' + file as u8)),
            (Self::BLANK, ..) => f.write_str("a blank"),
            (Self::TRUE, ..) => f.write_str("`true`"),
            (Self::FALSE, ..) => f.write_str("`false`"),
            (Self::MISSING, ..) => f.write_str("a missing value"),
            (Self::MINUS_ONE, ..) => f.write_str("`-1`"),
            _ => f.write_str("a value that is no whole number from 0"),
        }
    }
}

/// Makes room for more cells. It grows by only a quarter, since a board can take most of the memory that there is.
#[inline]
pub fn reserve(cells: &mut Vec<Cell>, more: usize) -> Result<(), Error> {
    let len = cells.len();
    if cells.capacity() - len >= more {
        return Ok(());
    }
    Error::check_size(len + more, MAX_SIZE, "a board")?;
    let room = (len / 4 + more + 16).min(MAX_SIZE - len);
    cells.try_reserve_exact(room).map_err(|_| Error::OutOfMemory)
}

/// Without the blanks at both ends.
#[inline]
pub fn trim(cells: &[Cell]) -> &[Cell] {
    let end = cells.iter().rposition(|&cell| cell != Cell::BLANK).map_or(0, |last| last + 1);
    &cells[cells[..end].iter().take_while(|&&cell| cell == Cell::BLANK).count()..end]
}

/// Whether these go up or down in steps of one, as the names of columns do.
#[inline]
pub fn are_counting(cells: &[Cell]) -> bool {
    let steps_by = |step| cells.windows(2).all(|pair| pair[1].minus(pair[0]) == step);
    cells.len() >= 2 && cells[0] < Cell::BLANK && (steps_by(1) || steps_by(-1))
}

/// The *filler* of a row: the cell that fills half of it or more, if one does.
pub fn filler(cells: &[Cell]) -> Option<Cell> {
    // One of the first few is that cell in any row of a drawing, whatever its margin.
    let fills_half =
        |wanted: &Cell| 2 * cells.iter().filter(|&cell| cell == wanted).count() >= cells.len();
    cells.iter().take(4).copied().find(fills_half)
}

/// How many different cells these are. It stops counting at five.
#[inline]
pub fn kinds<'a>(cells: impl Iterator<Item = &'a Cell>) -> usize {
    let (mut seen, mut count) = ([Cell::BLANK; 5], 0);
    for &cell in cells {
        if !seen[..count].contains(&cell) {
            seen[count] = cell;
            count += 1;
        }
        if count == seen.len() {
            break;
        }
    }
    count
}

/// What a word is to a board.
#[derive(Debug, PartialEq)]
pub enum Value<'a> {
    /// `7`, `7.0`, `None`, `b4`, `Q`.
    One(Cell),
    /// A cell for each character: `.Q..`, `0Q00`.
    Marks,
    /// Numbers with dashes or a slash between them: `1-3`, `1/3`, `1-3-0-2`.
    Joined(Vec<Cell>, char),
    /// Squares that run together: `B1D2F3A4`.
    Squares(Vec<Cell>),
    /// A word with a number: `queen_3`, `#3`, `3rd`.
    Numbered(&'a str, Cell),
    /// Any other word.
    Text,
}

impl<'a> Value<'a> {
    /// `named` are the characters that the caller has named as marks.
    pub fn of(word: &'a str, named: &[char]) -> Self {
        if let Some(cell) = number(word).or_else(|| constant(word)).or_else(|| square(word)) {
            return Self::One(cell);
        }
        let (name, digits) =
            word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let place = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
        let is_ordinal = ["#", "№"].contains(&name) && !digits.is_empty();
        if let Some(place) = place.filter(|place| is_digits(place)) {
            Self::Numbered("", whole(place))
        } else if let Some(joined) = joined(word).or_else(|| squares(word)) {
            joined
        } else if !is_ordinal && is_drawn(word, named) {
            Self::Marks
        } else if is_ordinal
            || word.starts_with(lex::is_letter) && name.len() > 1 && is_digits(digits)
        {
            Self::Numbered(name, whole(digits))
        } else if is_slip(word) {
            Self::One(Cell::SLIP)
        } else {
            Self::Text
        }
    }
}

/// The cells of a word of marks. A selector of the emoji form of a symbol is none.
pub fn marks(word: &str) -> impl Iterator<Item = Cell> {
    word.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')).map(Cell::of_char)
}

pub fn whole(digits: &str) -> Cell {
    Cell::of_number(digits.parse().unwrap_or(u64::MAX))
}

/// A number, which may have a sign, a point, an exponent or R's `L`.
fn number(word: &str) -> Option<Cell> {
    if is_digits(word) {
        return Some(whole(word));
    }
    let unsigned = word.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(word);
    if ["inf", "infinity"].iter().any(|name| name.eq_ignore_ascii_case(unsigned)) {
        return Some(Cell::ODD_NUMBER);
    }
    // `.1` and `..1.` are rows of a drawing.
    let is_fraction = unsigned.starts_with('.') && unsigned.contains(|c| matches!(c, '2'..='9'));
    if !unsigned.starts_with(|c: char| c.is_ascii_digit()) && !is_fraction {
        return None;
    }
    let value: f64 = unsigned.strip_suffix('L').unwrap_or(unsigned).parse().ok()?;
    Some(match word.starts_with(['-', '\u{2212}']) && value != 0.0 {
        true if value == 1.0 => Cell::MINUS_ONE,
        false if value.fract() == 0.0 => Cell::of_number(value as u64),
        _ => Cell::ODD_NUMBER,
    })
}

/// How languages print truth values and the lack of a value.
fn constant(word: &str) -> Option<Cell> {
    let name = word.strip_prefix("np.").unwrap_or(word).trim_end_matches('_');
    let is_one_of = |names: [&str; 2]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    if is_one_of(["true", "#t"]) {
        Some(Cell::TRUE)
    } else if is_one_of(["false", "#f"]) {
        Some(Cell::FALSE)
    } else {
        lex::is_missing(word).then_some(Cell::MISSING)
    }
}

/// `b4`, `B4` or `Qb4`. Names such as `q0` have the same form, and get the rank 0.
fn square(word: &str) -> Option<Cell> {
    let word = word.trim_start_matches(['♕', '♛']);
    // A full stop may end a list of squares, but `Q1..` is a row.
    let word = word.strip_suffix('.').unwrap_or(word);
    let (file, rank) = match word.as_bytes() {
        [b'Q' | b'q', file, rank @ ..] if file.is_ascii_alphabetic() => (file, rank),
        [file, rank @ ..] if file.is_ascii_alphabetic() => (file, rank),
        _ => return None,
    };
    // So is `Q000`.
    let is_rank = |rank: &&str| is_digits(rank) && (rank.len() == 1 || !rank.starts_with('0'));
    let rank: u16 = str::from_utf8(rank).ok().filter(is_rank)?.parse().ok()?;
    Some(Cell(SQUARES + (u32::from(file.to_ascii_lowercase() - b'a') << 16) + u32::from(rank)))
}

fn squares(word: &str) -> Option<Value<'static>> {
    let starts = word.match_indices(|c: char| !c.is_ascii_digit()).map(|(start, _)| start);
    let ends = starts.clone().skip(1).chain([word.len()]);
    let cells: Vec<Cell> =
        starts.zip(ends).map(|(a, b)| square(&word[a..b])).collect::<Option<_>>()?;
    (cells.len() >= 4 && word.starts_with(char::is_alphabetic)).then_some(Value::Squares(cells))
}

fn joined(word: &str) -> Option<Value<'static>> {
    let joint = if word.contains('/') { '/' } else { '-' };
    let mut cells = Vec::new();
    let mut rest = word.strip_suffix('.').unwrap_or(word);
    // A dash at the start of a number is its sign: `0--1`.
    while let Some(end) = rest.get(1..)?.find(joint) {
        cells.push(number(&rest[..=end])?);
        rest = &rest[end + 2..];
    }
    cells.push(number(rest)?);
    let is_date =
        cells.len() == 3 && (joint == '/' || word.split(joint).any(|part| part.len() == 4));
    (cells.len() >= 2 && !is_date).then_some(Value::Joined(cells, joint))
}

/// `5s` and `5%` are measures. An address is what C prints of a pointer to a column.
fn is_slip(word: &str) -> bool {
    let others = word.chars().filter(|c| !c.is_ascii_digit()).count();
    others == 1 && word.chars().count() > 1 && !is_measure(word) || word.starts_with("0x")
}

/// Such as `0.001s`, `1m0.5s`, `100%` and `10x10`.
fn is_measure(word: &str) -> bool {
    let is_amount = |amount: &str| amount.split('m').all(|part| number(part).is_some());
    let is_size = |(a, b): (&str, &str)| a == b && is_digits(a) && !a.starts_with('0');
    word.split_once(['x', 'X', '×']).is_some_and(is_size)
        || word.strip_suffix(['s', 'm', 'h', '%']).is_some_and(is_amount)
}

/// Whether every character could be a mark of a drawing.
fn is_drawn(word: &str, named: &[char]) -> bool {
    let is_foreign_digit = |c: char| matches!(c, '2'..='9') && !named.contains(&c);
    !word.contains(is_foreign_digit)
        && !word.starts_with("```")
        && !is_measure(word)
        && word.split(|c| !lex::is_letter(c)).all(|letters| are_marks(letters, named))
}

/// Tells the letters of `QOOO` and `EEDE` from those of a word.
fn are_marks(letters: &str, named: &[char]) -> bool {
    if letters.chars().all(|c| "QqXxOo".contains(c) || named.contains(&c)) {
        return true;
    }
    let first = letters.chars().next();
    let mut others = letters.chars().filter(|&c| Some(c) != first);
    let has_two_kinds_at_most = match others.next() {
        None => true,
        Some(second) => letters.chars().count() >= 4 && others.all(|c| c == second),
    };
    // In scripts without capitals, one letter is often a whole word.
    has_two_kinds_at_most && letters.chars().all(|c| c.is_lowercase() || c.is_uppercase())
}
