//! A record: values that stand together, and the shape of the text round them.

use std::cmp::Reverse;

use queenside_core::common::small_sort;

use super::cell::{self, Cell};
use super::choose::Plan;
use super::shape::{Form, Series};
use crate::format::read::error::quote;
use crate::format::read::lex::Joint;

/// In a shape, one value.
pub const VALUE: char = '#';
/// In a shape, a whole row of values.
pub const ROW: char = '*';

/// The white space and text between two records, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    #[default]
    SameLine,
    NextLine,
    /// A line such as `+---+---+`.
    Rule,
    BlankLine,
    Text,
}

/// What stands between two records. A gap between two boards is greater than any gap within one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    /// How many of the brackets round the earlier record end in it.
    pub closed: u8,
    pub space: Space,
}

impl Gap {
    /// The gap that this one and a later one make together.
    pub fn and(self, later: Self) -> Self {
        Self { closed: self.closed.max(later.closed), space: self.space.max(later.space) }
    }
}

/// A row of values with its label, or else the loose values and words of a line or a bracket.
///
/// | Text | Shape | Cells |
/// |---|---|---|
/// | `Solution 2: [1, 3, 0, 2]` | `solution #:[*` | 1, 3, 0, 2 |
/// | `Row 0: column 1` | `row #:column #` | 0, 1 |
/// | `(0, 1) (1, 3)` | `[#,#][#,#]` | 0, 1, 1, 3 |
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub line: usize,
    /// Since the record before.
    pub gap: Gap,
    /// The record's text with the values erased: words in lower case, and one sign for each kind of sign.
    pub shape: String,
    pub cells: Vec<Cell>,
    /// The *body* is a row, or the last values that stand side by side. It starts at this cell, and at
    /// this byte of the shape.
    pub body_start: (usize, usize),
    /// What stands between the values of the body.
    pub joint: Joint,
    /// The start of its line, or its own start if that is far along the line.
    pub text: Vec<u8>,
    /// The record's words of three digits or more, with a space after each. They may be rows: `15863724`.
    pub digits: Vec<u8>,
    pub form: Form,
    /// Whether the record is one line of a box, such as `+---+`.
    pub is_frame: bool,
    /// For loose values, a hash of the part of the shape that records of one series share.
    pub wording: u64,
}

impl Record {
    /// Makes it empty, and keeps its memory.
    pub fn clear(&mut self) {
        self.shape.clear();
        self.cells.clear();
        self.text.clear();
        self.digits.clear();
        (self.gap, self.body_start, self.joint) = Default::default();
        (self.line, self.form, self.is_frame, self.wording) = Default::default();
    }

    /// The series that it is of, unless it is surely no board.
    #[inline]
    pub fn series(&self) -> Option<Series> {
        let joint = Reverse(if self.form.is_drawn() { self.joint } else { Joint::Space });
        let could_be_board = match self.form {
            // A few values after a board on its line are a remark on it.
            Form::Loose(_) => self.starts_line() || self.repeats(),
            Form::Names => self.cells.iter().all(|cell| cell.mark().is_none()),
            form => form < Form::Damaged,
        };
        could_be_board.then_some(Series { form: self.form, joint, wording: self.wording })
    }

    /// The gap that it makes between two records of another series.
    #[inline]
    pub fn gap_as_text(&self, plan: &Plan) -> Gap {
        let space = match self.starts_line() {
            false => Space::SameLine,
            true if self.is_rule() && plan.choice_of(self).is_none() => Space::Rule,
            true => Space::Text,
        };
        self.gap.and(Gap { closed: 0, space })
    }

    /// Whether it could be a rule, or the names of the columns.
    pub fn is_rule(&self) -> bool {
        matches!(self.form, Form::Ornament | Form::Axis | Form::Names) && !self.has_words()
    }

    /// Whether it is the row of dashes below the header of a table, with a dash or more for each name.
    pub fn underlines(&self, header: &Self) -> bool {
        let dashes = cell::trim(&self.cells);
        if self.form != Form::Ornament || dashes.iter().any(|cell| cell.mark() != Some('-')) {
            return false;
        }
        match header.form {
            Form::Names => true,
            Form::Text => header.words().count() == dashes.len() && !header.shape.ends_with(':'),
            _ => false,
        }
    }

    pub fn is_row(&self) -> bool {
        self.shape.ends_with(ROW)
    }

    /// Whether its loose values come in several groups of one shape, such as pairs.
    pub fn repeats(&self) -> bool {
        matches!(self.form, Form::Loose(unit) if self.cells.len() > unit)
    }

    pub fn starts_line(&self) -> bool {
        self.gap.space > Space::SameLine
    }

    pub fn body(&self) -> &[Cell] {
        self.cells.get(self.body_start.0..).unwrap_or_default()
    }

    /// The shape from the start of the body on.
    pub fn body_shape(&self) -> &str {
        &self.shape[self.body_start.1..]
    }

    /// How often a number stands among its cells.
    pub fn count(&self, number: u32) -> usize {
        self.cells.iter().filter(|cell| cell.number() == Some(number)).count()
    }

    /// Whether it is a row of names that are out of order: `c a d b` or `r2 r0 r3 r1`. In `c2 c0 c3 c1`
    /// they could be the squares of one file.
    pub fn has_shuffled_names(&self) -> bool {
        let cells = cell::trim(&self.cells);
        let is_name = |cell: &Cell| match cell.square() {
            Some((file, _)) => file as usize >= cells.len(),
            None => cell.mark().is_some_and(char::is_alphabetic),
        };
        if cells.len() < 4 || !cells.iter().all(is_name) || cells.is_sorted() {
            return false;
        }
        let mut in_order = cells.to_vec();
        small_sort::sort(&mut in_order);
        cell::are_counting(&in_order)
    }

    /// Whether its last value is a chess square.
    pub fn has_square(&self) -> bool {
        self.cells.last().is_some_and(|last| last.square().is_some()) || self.form == Form::Squares
    }

    /// The shape of what stands before the body, with one bracket for any number of them.
    #[inline]
    pub fn label(&self) -> &str {
        let label = &self.shape[..self.body_start.1];
        let bare = label.trim_end_matches('[');
        &label[..label.len().min(bare.len() + 1)]
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.shape.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
    }

    #[inline]
    pub fn has_words(&self) -> bool {
        self.shape.bytes().any(|byte| byte >= b'a' && byte != b'|')
    }

    /// Whether it is one run of values in brackets or none, with or without a label.
    pub fn ends_with_body(&self) -> bool {
        let body = self.body_shape().trim_end_matches([']', ',', '.', ' ', '|']);
        body.ends_with([VALUE, ROW]) && body.matches(VALUE).count() <= self.body().len()
    }

    /// Whether it ends with one run of what a list of columns can hold.
    pub fn is_list(&self) -> bool {
        !self.repeats()
            && self.ends_with_body()
            && self.body().iter().all(|cell| cell.fits_a_list())
    }

    /// Whether it says, with a value, that there is no board: `-1`, `NIL`, `[]`.
    pub fn says_none(&self) -> bool {
        let is_empty_list = self.body() == [Cell::BLANK] && self.label().ends_with('[');
        self.ends_with_body()
            && (is_empty_list || matches!(self.body(), [Cell::MINUS_ONE | Cell::MISSING]))
    }

    /// The record's value, if it has one and nothing else.
    pub fn lone_value(&self) -> Option<Cell> {
        match *cell::trim(&self.cells) {
            [only] if self.label().is_empty() && self.ends_with_body() => Some(only),
            _ => None,
        }
    }

    /// Whether it has two values that are a size, such as `8 x 8`, and no other.
    pub fn names_a_size(&self) -> bool {
        self.shape.contains("#x #") && matches!(self.cells[..], [rows, columns] if rows == columns)
    }

    /// The start of the record's text, for a message.
    pub fn quoted(&self) -> String {
        quote(&String::from_utf8_lossy(&self.text))
    }
}
