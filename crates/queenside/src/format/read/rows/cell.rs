//! One value of a printed row.

use std::fmt;

/// A whole number, a mark such as `Q`, a chess square such as `b4`, or one of the constants below.
///
/// It takes four bytes, so that a list of a billion columns becomes a board in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

// Numbers lie below the marks, each of which is `MARKS` plus its character.
const MARKS: u32 = 0xff00_0000;
const SQUARES: u32 = MARKS + 0x20_0000;
const CONSTANTS: u32 = 0xffff_ff00;

impl Cell {
    /// Nothing between two commas or bars.
    pub const BLANK: Self = Self(CONSTANTS);
    /// Nothing between two tabs: a blank cell of a sheet, or only alignment.
    pub const TAB_BLANK: Self = Self(CONSTANTS + 1);
    /// `None`, `null`, `NaN` or -1.
    pub const MISSING: Self = Self(CONSTANTS + 2);
    pub const TRUE: Self = Self(CONSTANTS + 3);
    pub const FALSE: Self = Self(CONSTANTS + 4);
    /// A number that no column has, such as 1.5 or -3.
    pub const ODD_NUMBER: Self = Self(CONSTANTS + 5);
    /// The `...` with which a long list is cut short.
    pub const ELLIPSIS: Self = Self(CONSTANTS + 6);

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

    /// The file counts from 0.
    pub fn of_square(file: u8, rank: u16) -> Self {
        Self(SQUARES + (u32::from(file) << 16) + u32::from(rank))
    }

    #[inline]
    pub fn number(self) -> Option<u32> {
        (self.0 < MARKS).then_some(self.0)
    }

    #[inline]
    pub fn is_number(self) -> bool {
        self.0 < MARKS
    }

    #[inline]
    pub fn mark(self) -> Option<char> {
        char::from_u32(self.0.checked_sub(MARKS)?)
    }

    /// The file from 0, and the rank as written.
    pub fn square(self) -> Option<(u32, u32)> {
        let code = self.0.checked_sub(SQUARES).filter(|_| self.0 < CONSTANTS)?;
        Some((code >> 16, code & 0xffff))
    }

    #[inline]
    pub fn is_blank(self) -> bool {
        self == Self::BLANK || self == Self::TAB_BLANK
    }

    pub fn is_letter(self) -> bool {
        self.mark().is_some_and(char::is_alphabetic)
    }

    /// Whether it says, in a list of columns, that a row has no queen.
    #[inline]
    pub fn is_empty_row(self) -> bool {
        self == Self::MISSING || matches!(self.mark(), Some('.' | '?' | '_'))
    }

    /// Whether it can stand in a list of columns.
    #[inline]
    pub fn fits_a_list(self) -> bool {
        self.is_number() || self.is_empty_row() || self.is_blank()
    }

    /// Whether it is the number or letter after `other`.
    pub fn follows(self, other: Self) -> bool {
        (self.is_number() || self.is_letter()) && self.0.wrapping_sub(other.0) == 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.number() {
            write!(f, "`{number}`")
        } else if let Some(mark) = self.mark() {
            write!(f, "`{}`", mark.escape_debug())
        } else if let Some((file, rank)) = self.square() {
            write!(f, "`{}{rank}`", char::from(b'a' + file as u8))
        } else {
            f.write_str(match *self {
                Self::MISSING => "a missing value",
                Self::TRUE => "`true`",
                Self::FALSE => "`false`",
                Self::ODD_NUMBER => "a fraction or a negative number",
                Self::ELLIPSIS => "`...`",
                _ => "a blank",
            })
        }
    }
}

/// It does not stop at the first other cell, so that the compiler can test many at once.
#[inline]
pub fn are_numbers(cells: &[Cell]) -> bool {
    cells.iter().fold(true, |so_far, cell| so_far & cell.is_number())
}

/// Whether these are 0, 1, 2, ... or 1, 2, 3, ..., as in the header of a table.
pub fn counts_up(cells: &[Cell]) -> bool {
    cells.first().and_then(|first| first.number()).is_some_and(|first| first <= 1)
        && cells.windows(2).all(|pair| pair[1].follows(pair[0]))
}

/// Whether these are the numbers from 0 or from 1, each once.
pub fn is_permutation(cells: &[Cell]) -> bool {
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    counts_up(&sorted)
}

/// Whether every number among these could be a column of a board of this size.
pub fn all_within(cells: &[Cell], size: usize) -> bool {
    cells.iter().filter_map(|cell| cell.number()).all(|number| number as usize <= size)
}

/// Without the blanks at the end.
pub fn trim_end(cells: &[Cell]) -> &[Cell] {
    &cells[..cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1)]
}

/// Without the blanks at both ends.
pub fn trim(cells: &[Cell]) -> &[Cell] {
    let cells = trim_end(cells);
    &cells[cells.iter().take_while(|cell| cell.is_blank()).count()..]
}
