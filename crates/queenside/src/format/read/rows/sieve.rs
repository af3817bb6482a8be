//! Tells the text around boards from a damaged board.
//!
//! A layout takes the rows that are its boards, and sets the others aside. When a line ends, the
//! sieve looks at what was set aside. Text is skipped and counted. What could be a board is an error,
//! since skipping it might pass a file that has a wrong board in it.

use super::cell::{self, Cell};
use super::marks;
use super::row::{Keys, Neighbour, Row};
use super::scan::{Line, Piece, Scanner};
use super::token::Spelling;
use crate::format::read::error::{ReadError, quote};
use crate::format::read::fen;
use crate::format::read::input::{self, Input};
use crate::format::read::options::Options;
use crate::format::read::source::Source;

/// The most rows of one line that are set aside. No text has so many.
const MAX_ROWS_ASIDE: usize = 1 << 16;
/// The fewest numbers, squares or pairs that make a text look like a board.
const BOARD_LIKE: usize = 3;

/// What stands between two rows, from the weakest separator to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    /// A line such as `+---+---+`.
    Rule,
    Blank,
    Text,
}

pub struct Sieve {
    scanner: Scanner,
    /// The rows of this line that are no part of a board.
    aside: Vec<Row>,
    /// This line has a part of a board.
    is_used: bool,
    /// This line has a rule.
    is_ruled: bool,
    /// The caller has said that the first line is no header, and it has not come yet.
    must_use_first_line: bool,
}

impl Sieve {
    pub fn new(spelling: Spelling, options: &Options) -> Self {
        Self {
            scanner: Scanner::new(spelling, options.header == Some(true)),
            aside: Vec::new(),
            is_used: false,
            is_ruled: false,
            must_use_first_line: options.header == Some(false),
        }
    }

    #[inline]
    pub fn next(&mut self, input: &mut Input<'_>) -> Result<Option<Piece>, ReadError> {
        self.scanner.next(&mut input.source)
    }

    pub fn line(&self) -> &Line {
        &self.scanner.line
    }

    pub fn is_in_brackets(&self) -> bool {
        self.scanner.is_in_brackets()
    }

    /// Says that a row of this line is a part of a board.
    #[inline]
    pub fn use_row(&mut self) {
        self.is_used = true;
    }

    /// Says that a row of this line is a board's rule or frame.
    pub fn use_rule(&mut self) {
        self.is_ruled = true;
    }

    /// Hands back the memory of a row that has been used, for the next one.
    #[inline]
    pub fn recycle(&mut self, row: Row) {
        self.scanner.recycle(row);
    }

    pub fn set_aside(&mut self, row: Row) -> Result<(), ReadError> {
        if self.aside.len() == MAX_ROWS_ASIDE {
            return Err(self.damaged());
        }
        if !cell::trim(&row.cells).is_empty() {
            self.aside.push(row);
        }
        Ok(())
    }

    pub fn rows_aside(&self) -> &[Row] {
        &self.aside
    }

    /// Takes the rows that were set aside for a part of a board after all, and their words too.
    pub fn use_line(&mut self) {
        self.aside.clear();
        self.scanner.line.words = 0;
        self.is_used = true;
    }

    /// Whether this line has more than parts of boards.
    #[inline]
    pub fn has_text(&self) -> bool {
        !self.aside.is_empty() || self.line().words > 0 || self.line().is_comment
    }

    /// Whether the text of this line could be a board of about this size.
    pub fn could_be_board(&self, size: usize) -> bool {
        could_be_board(&self.aside, self.line(), size)
    }

    /// Whether the boards of this text are strings of digits.
    pub fn has_digit_strings(&self) -> bool {
        self.scanner.has_digit_strings()
    }

    pub fn damaged(&self) -> ReadError {
        input::damaged(self.line().number, &String::from_utf8_lossy(&self.line().text))
    }

    /// Skips the text of the line that has just ended, and says what gap the line makes.
    #[inline]
    pub fn end_line(&mut self, input: &mut Input<'_>) -> Result<Gap, ReadError> {
        let is_used = std::mem::take(&mut self.is_used);
        let is_ruled = std::mem::take(&mut self.is_ruled);
        self.must_use_first_line &= !is_used;
        if self.has_text() {
            self.skip_text(is_used, input)?;
            return Ok(if is_used { Gap::None } else { Gap::Text });
        }
        Ok(match (is_used, is_ruled || self.line().has_colon) {
            (true, _) => Gap::None,
            (false, true) => Gap::Rule,
            (false, false) => Gap::Blank,
        })
    }

    fn skip_text(&mut self, is_label: bool, input: &mut Input<'_>) -> Result<(), ReadError> {
        self.aside.clear();
        let Line { number, text, is_comment, .. } = self.line();
        if is_label {
            return input.notes.skip_label(*number, text);
        }
        if self.must_use_first_line && !is_comment {
            let text = quote(&String::from_utf8_lossy(text));
            let cause = format!("{text} is no part of a board, and was said to be no header");
            return Err(ReadError::at(*number, cause));
        }
        input.notes.skip_line(*number, text)
    }
}

/// Whether a line of a text in another notation could be a board.
pub fn line_could_be_board(text: &str) -> bool {
    let mut source = Source::of_text(text);
    let mut scanner = Scanner::default();
    let mut rows = Vec::new();
    while let Ok(Some(piece)) = scanner.next(&mut source) {
        if let Piece::Row(row) = piece {
            rows.push(row);
        }
    }
    rows.push(scanner.unfinished_row());
    could_be_board(&rows, &scanner.line, 0)
}

/// A `size` of 0 is an unknown one.
fn could_be_board(rows: &[Row], line: &Line, size: usize) -> bool {
    !line.is_comment
        && (could_be_list(rows, line.words, size)
            || could_be_pairs(rows)
            || could_be_squares(rows)
            || rows.iter().any(could_be_drawn)
            || fen::find(&String::from_utf8_lossy(&line.text)).is_some())
}

/// Many small numbers with few words between them. A total or a time is one large number.
fn could_be_list(rows: &[Row], words: usize, size: usize) -> bool {
    let numbers = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_number()).count();
    let largest = size.max(numbers + 1);
    let small_in = |row: &Row| -> Vec<u32> {
        let numbers = row.cells.iter().filter_map(|cell| cell.number());
        numbers.filter(|&number| number as usize <= largest).collect()
    };
    let enough = BOARD_LIKE.max(size / 2);
    let mut small: Vec<u32> = rows.iter().flat_map(small_in).collect();
    small.sort_unstable();
    small.dedup();
    // A record of statistics has many small numbers too, but seldom all different.
    let is_list = |row: &Row| match row.keys {
        Keys::Named => row.cells.len() >= size.max(4) && cell::is_permutation(&row.cells),
        _ => small_in(row).len() >= enough,
    };
    rows.iter().any(is_list) || small.len() >= enough && small.len() > 2 * words
}

fn could_be_pairs(rows: &[Row]) -> bool {
    let is_pair = |row: &&Row| matches!(row.cells[..], [a, b] if a.is_number() && b.is_number());
    rows.iter().filter(is_pair).count() >= BOARD_LIKE
}

/// The `q1, q2, q3` of a header have the form of squares too, but all of one file.
fn could_be_squares(rows: &[Row]) -> bool {
    let cells = rows.iter().flat_map(|row| &row.cells);
    let files: Vec<u32> = cells.filter_map(|cell| Some(cell.square()?.0)).collect();
    files.len() >= BOARD_LIKE && files.iter().any(|&file| file != files[0])
}

/// A queen's mark with several others.
fn could_be_drawn(row: &Row) -> bool {
    let is_queen = |cell: &Cell| !cell.is_number() && marks::is_usual_queen(*cell);
    let is_empty = |cell: &&Cell| !cell.is_number() && marks::is_usual_empty(**cell);
    row.before != Neighbour::Word
        && row.cells.iter().any(is_queen)
        && row.cells.iter().filter(is_empty).count() >= BOARD_LIKE
}
