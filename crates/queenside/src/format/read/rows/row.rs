//! A run of cells, and what the scanner saw around it.

use super::cell::{self, Cell};
use crate::format::read::error::{ReadError, quote};

/// What stands next to a row on its line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Neighbour {
    /// The edge of the line, a bracket, or another row.
    #[default]
    Nothing,
    /// `:`, `=` or an arrow, which set a label off.
    Colon,
    Word,
}

/// Whether a row's cells came with keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keys {
    #[default]
    None,
    /// An entry of a dict, such as `3: 5`. The key is the first cell.
    Numbered,
    /// The values of a record, such as `{"row": 3, "column": 5}`.
    Named,
}

/// Cells that stand together: a list of columns, a row of a drawing, a pair, or just some numbers in
/// a sentence.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Where it starts.
    pub line: usize,
    pub cells: Vec<Cell>,
    pub before: Neighbour,
    pub after: Neighbour,
    pub keys: Keys,
    /// How many brackets are open round it.
    pub depth: u8,
    /// It is in brackets or quotes.
    pub is_enclosed: bool,
    /// Some cells touch, as in `.Q..`.
    pub is_packed: bool,
    /// How many bars stand between and round its cells.
    pub bars: u32,
    /// Whether it has a cell before its first bar, and one after its last.
    pub outside_bars: [bool; 2],
    /// How its first `Cell::ODD_NUMBER` was written.
    pub odd_number: Option<Box<str>>,
}

impl Row {
    /// No text stands next to it.
    pub fn is_bare(&self) -> bool {
        self.before == Neighbour::Nothing && self.after == Neighbour::Nothing
    }

    /// Its one cell, where a spreadsheet may have added blanks.
    pub fn lone_cell(&self) -> Option<Cell> {
        match cell::trim(&self.cells) {
            &[only] => Some(only),
            _ => None,
        }
    }

    /// The error for a cell that does not belong in it.
    pub fn refuse(&self, cell: Cell, expected: &str) -> ReadError {
        let cause = match (cell, &self.odd_number) {
            (Cell::ELLIPSIS, _) => CUT_SHORT.into(),
            (Cell::ODD_NUMBER, Some(text)) => {
                format!(
                    "expected {expected}, but found {}, which is no whole number from 0",
                    quote(text)
                )
            }
            _ => format!("expected {expected}, but found {cell}"),
        };
        ReadError::at(self.line, cause)
    }
}

pub const CUT_SHORT: &str = "the program that printed this left a part out, and wrote `...` for it; print it whole, as with `tolist()` or `to_csv()`";
