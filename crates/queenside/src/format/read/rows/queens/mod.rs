//! Boards that name their queens one by one: as pairs, entries of a dict, chess squares or sentences.
//!
//! Nothing in a queen says that it is the last, so a board ends with its bracket, its line or its
//! paragraph.

mod board;
mod damage;
mod order;
pub mod survey;

use super::cell::{self, Cell};
use super::row::{Keys, Neighbour, Row};
use super::scan::Piece;
use super::sieve::{Gap, Sieve};
use crate::Base;
use crate::format::read::error::ReadError;
use crate::format::read::input::{Input, Next};
use crate::format::read::options::{self, Options, Purpose};
use board::Queen;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    /// The rows of two numbers with so many brackets round them, and such keys.
    Pairs { depth: u8, keys: Keys, has_index: bool },
    /// `is_labelled` says that one square after a label counts: `Queen 1: b4`.
    Squares { is_labelled: bool },
    /// The last two numbers of the lines with this wording.
    Sentences { wording: u64 },
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    style: Style,
    is_a_board_a_line: bool,
    /// Blank lines stand between all queens, and so end no board.
    is_double_spaced: bool,
    /// The text's own words say so.
    pub is_column_first: bool,
}

/// Lisp prints a pair as `(0 . 1)`.
const PAIR_DOT: Cell = Cell::of_char('.');

fn is_pair(row: &Row, has_index: bool) -> bool {
    let cells = cell::trim(&row.cells);
    let is_numbers = |cells: &[Cell]| cells.iter().all(|cell| cell.is_number());
    match *cells {
        [first, PAIR_DOT, second] => !has_index && row.is_enclosed && is_numbers(&[first, second]),
        _ => cells.len() == 2 + usize::from(has_index) && is_numbers(cells),
    }
}

/// Squares, perhaps after the number of their board.
fn is_squares(row: &Row) -> bool {
    let cells = cell::trim(&row.cells);
    let squares = if cells.len() > 2 && cells[0].is_number() { &cells[1..] } else { cells };
    let is_square = |cell: &Cell| cell.square().is_some_and(|(_, rank)| rank > 0);
    !squares.is_empty() && squares.iter().all(is_square) && row.after != Neighbour::Colon
}

/// The last two numbers of a line that has two or three. The 3 of a name such as `q3` is one.
fn sentence(rows: &[Row]) -> Option<Queen> {
    let cells = rows.iter().flat_map(|row| &row.cells);
    let number = |cell: &Cell| cell.number().or(cell.square().map(|(_, rank)| rank));
    match cells.filter_map(number).take(4).collect::<Vec<_>>()[..] {
        [row, column] | [_, row, column] => Some((row, column)),
        _ => None,
    }
}

pub struct Reader {
    layout: Layout,
    sieve: Sieve,
    base: Option<Base>,
    queens: Vec<Queen>,
    first_line: usize,
}

impl Reader {
    pub fn new(layout: Layout, sieve: Sieve, options: &Options) -> Self {
        Self { layout, sieve, base: options.base, queens: Vec::new(), first_line: 0 }
    }

    pub fn in_words(&self, options: &Options) -> String {
        let order = if options.is_transposed { "column and row" } else { "row and column" };
        let first = u8::from(self.base == Some(Base::One));
        match self.layout.style {
            Style::Squares { .. } => "chess squares, with rank 1 at the bottom".into(),
            Style::Pairs { .. } => format!("pairs of {order}, from {first}"),
            Style::Sentences { .. } => {
                format!("a queen a line, whose last two numbers are its {order}, from {first}")
            }
        }
    }

    pub fn next(&mut self, input: &mut Input<'_>) -> Next {
        while let Some(piece) = self.sieve.next(input)? {
            let mut next_queens = Vec::new();
            let line = self.sieve.line().number;
            let ends_board = match piece {
                Piece::Row(row) => {
                    next_queens = self.queens_in(row)?;
                    false
                }
                // Each queen may be a record with a list in it.
                Piece::Close => self.queens.len() >= 2,
                Piece::LineEnd => {
                    next_queens.extend(self.sentence());
                    self.end_line(input)?
                }
            };
            let starts_again =
                next_queens.first().is_some_and(|&queen| self.starts_again(queen, &input.options));
            let board =
                if ends_board || starts_again { self.take_board(&input.options)? } else { None };
            if self.queens.is_empty() {
                self.first_line = line;
            }
            options::check_count(self.queens.len() + next_queens.len(), line)?;
            self.queens.extend(next_queens);
            if board.is_some() {
                return Ok(board);
            }
        }
        self.take_board(&input.options)
    }

    fn queens_in(&mut self, row: Row) -> Result<Vec<Queen>, ReadError> {
        let cells = cell::trim(&row.cells);
        let queens: Vec<Queen> = match self.layout.style {
            Style::Pairs { depth, keys, has_index }
                if (row.depth, row.keys) == (depth, keys) && is_pair(&row, has_index) =>
            {
                let mut numbers =
                    cells.iter().skip(usize::from(has_index)).filter_map(|cell| cell.number());
                numbers.next().zip(numbers.next()).into_iter().collect()
            }
            Style::Squares { is_labelled }
                if is_squares(&row) && (is_labelled || row.is_bare() || cells.len() > 1) =>
            {
                cells.iter().filter_map(|cell| cell.square()).collect()
            }
            _ => return self.sieve.set_aside(row).map(|()| Vec::new()),
        };
        if queens.len() > 1 && !self.layout.is_a_board_a_line {
            return Err(ReadError::at(
                row.line,
                "line has several squares, but the other lines have one each",
            ));
        }
        self.sieve.use_row();
        Ok(queens)
    }

    fn sentence(&mut self) -> Option<Queen> {
        let wording = self.sieve.line().wording;
        let queen = sentence(self.sieve.rows_aside())
            .filter(|_| self.layout.style == Style::Sentences { wording })?;
        self.sieve.use_line();
        Some(queen)
    }

    /// Says whether the board ends with the line.
    fn end_line(&mut self, input: &mut Input<'_>) -> Result<bool, ReadError> {
        if self.sieve.has_text() && damage::is_damaged(self) {
            return Err(self.sieve.damaged());
        }
        let gap = self.sieve.end_line(input)?;
        let is_parted = gap > Gap::None && !(gap == Gap::Blank && self.layout.is_double_spaced);
        // `complete` takes one board, which may be in paragraphs.
        let is_parted =
            is_parted && (gap == Gap::Text || input.options.purpose != Purpose::Complete);
        Ok(!self.sieve.is_in_brackets() && (self.layout.is_a_board_a_line || is_parted))
    }

    /// Whether a queen starts another board, after rows that have counted up.
    fn starts_again(&self, queen: Queen, options: &Options) -> bool {
        options.purpose == Purpose::Verify
            && !self.layout.is_a_board_a_line
            && !self.sieve.is_in_brackets()
            && self.queens.len() >= 4
            && self.queens[0].0 == queen.0
            && self.queens.windows(2).all(|pair| pair[1].0 == pair[0].0 + 1)
    }

    fn take_board(&mut self, options: &Options) -> Next {
        let queens = std::mem::take(&mut self.queens);
        if queens.is_empty() {
            return Ok(None);
        }
        let line = self.first_line;
        let board = match self.layout.style {
            Style::Squares { .. } => board::of_squares(&queens, line, options),
            Style::Pairs { keys, .. } => {
                board::of_pairs(&queens, line, keys == Keys::Numbered, &mut self.base, options)
            }
            Style::Sentences { .. } => {
                board::of_pairs(&queens, line, true, &mut self.base, options)
            }
        };
        Ok(Some((line, board?)))
    }
}
