//! Stage 3, *shape*: gives each record its form. Records of one form and wording make a *series*.
//!
//! A form says only which decoders are tried on a series. Whatever its values, a row of numbers gets
//! a form that is checked, or one that is checked wherever it has the label or the size of a board.

pub mod digits;

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::cell::{self, Cell};
use super::record::{ROW, Record, VALUE};
use crate::format::read::lex::Joint;

/// In a shape, the file of a chess square. Its rank is a value.
pub const SQUARE: char = '@';
/// The most values that name one queen: `Solution 2, queen 1: (0, 3)`.
const LARGEST_UNIT: usize = 4;
/// With this many groups of one shape, a line is a board or a damaged one.
const SURELY_REPEATED: usize = 3;

/// The surer forms come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// `. Q . .`
    Marks,
    /// `1 3 0 2`
    Numbers,
    /// `0 1 0 0` or `. 1 . .`: few different values, as in a row of a matrix or in a poor list.
    Sparse,
    /// `b4 d3 a2 c1`
    Squares,
    /// `8 92 2057 0.01`: numbers that are too large for their row, or not whole.
    Figures,
    /// `q1 q2 q3 q4` or `a b c d`: most likely a header.
    Names,
    /// `----` or `-*-*-`: marks without `Q`, which are a rule, or else a row of a drawing.
    Ornament,
    /// Values that are no row. They come in *units* of so many: `Row 0: column 1`, `(0, 1) (1, 3)`.
    Loose(usize),
    /// `0 1 2 3`: the edge of a board or a table, or else a poor list.
    Axis,
    /// `(0, 1) (1) (2, 0) (3, 2)`: a board whose shape is broken.
    Damaged,
    Comment,
    #[default]
    Text,
}

impl Form {
    /// Whether its records are boards, or rows of one, whatever stands round them.
    #[inline]
    pub fn is_sure_row(self) -> bool {
        self <= Self::Squares
    }

    /// Whether its records could be rows of a drawing.
    #[inline]
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Marks | Self::Sparse | Self::Ornament)
    }
}

/// What the records of one series have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Series {
    pub form: Form,
    /// Each style of drawing has its own. Rules, whose marks touch, come after the rows between them.
    pub joint: Reverse<Joint>,
    pub wording: u64,
}

#[inline]
pub fn classify(record: &mut Record) {
    if record.form != Form::Text || record.cells.is_empty() {
        return;
    }
    let is_line = |cell: &Cell| matches!(cell.mark(), Some('-' | '+' | '\u{2500}'..='\u{257f}'));
    let is_touching = record.joint == Joint::Touch || record.cells.len() == 1;
    record.is_frame =
        is_touching && record.shape == "*" && cell::trim(&record.cells).iter().all(is_line);
    record.form = match record.is_row() {
        true if record.is_frame => Form::Ornament,
        true => form_of_row(&record.cells),
        false => form_of_loose(record),
    };
    // One `Q` could be a word, unless it stands in brackets.
    if record.form == Form::Marks && record.cells.len() == 1 && !record.label().ends_with('[') {
        record.form = Form::Ornament;
    }
    match record.form {
        Form::Figures | Form::Names => record.wording = hash(record.label()),
        Form::Ornament => record.wording = record.cells.len() as u64,
        _ => {}
    }
}

#[inline]
fn form_of_row(row: &[Cell]) -> Form {
    let cells = cell::trim(row);
    // Squares that count down are queens in one file.
    if cells.len() >= 3
        && cell::are_counting(cells)
        && (cells[0].square().is_none() || cells[0] < cells[1])
    {
        return if cells[0].number().is_some() { Form::Axis } else { Form::Names };
    }
    if cells.iter().all(|cell| cell.fits_a_list()) {
        return form_of_numbers(row);
    }
    let squares = || cells.iter().filter(|cell| cell.square().is_some());
    let is_letter = |cell: &&Cell| cell.mark().is_some_and(char::is_alphabetic);
    match cell::filler(cells).filter(|filler| filler.square().is_none()) {
        // `Q1` and `Q2` among marks are numbered queens.
        None if squares().count() > 1
            && (squares().count() == cells.len() || !squares().all(|square| square.is_queen())) =>
        {
            Form::Squares
        }
        // A title such as `Q U E E N S` has more kinds of letter than any drawing.
        None if cell::kinds(cells.iter().filter(is_letter)) > 4 => Form::Text,
        _ if cells.iter().any(|&cell| cell.is_queen() || cell == Cell::FALSE) => Form::Marks,
        Some(_) if squares().count() > 1 => Form::Squares,
        _ => Form::Ornament,
    }
}

#[inline]
fn form_of_numbers(row: &[Cell]) -> Form {
    let values = || row.iter().filter(|&&cell| cell != Cell::BLANK);
    // The first number may be an index, and a board that counts from 1 may have lost a row.
    let largest = Cell::of_number(row.len() as u64 + 1);
    let is_figure =
        |cell: &Cell| cell.number().is_some() && *cell > largest || *cell == Cell::ODD_NUMBER;
    let filler = || cell::filler(row).filter(|filler| !is_figure(filler));
    if !values().any(|cell| cell.is_numeric()) {
        Form::Ornament
    } else if cell::kinds(values()) <= 3 && filler().is_some() && !row.contains(&Cell::ODD_NUMBER) {
        Form::Sparse
    } else if cell::trim(row)[1..].iter().fold(false, |so_far, cell| so_far | is_figure(cell)) {
        Form::Figures
    } else {
        Form::Numbers
    }
}

/// Looks at what stands between the values. If that repeats, the record keeps only the values that
/// it repeats for, and the others become its label.
fn form_of_loose(record: &mut Record) -> Form {
    let shape = &record.shape;
    // A long list of one number a line is nearly all such records.
    if shape == "#" {
        return Form::Loose(1);
    }
    // What stands before each value.
    let joints: Vec<&str> = shape.split(VALUE).take(record.cells.len()).collect();
    let Some((unit, span)) = longest_repeat(&joints) else {
        // A prompt can run into the first line of a series, so only the last word before it counts.
        let lead = joints[0].rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        record.wording = hash((lead, &joints[1..], joints.len() == 1 && shape.ends_with(':')));
        return if joints.len() <= LARGEST_UNIT { Form::Loose(joints.len()) } else { Form::Text };
    };
    let own = &joints[span.start + 1..=span.start + unit];
    let mut outside = joints[..span.start].iter().skip(1).chain(&joints[span.end..]);
    let runs_on = joints.get(span.end) == Some(&" ");
    if !span.len().is_multiple_of(unit) || runs_on || outside.any(|joint| own.contains(joint)) {
        return if span.len() >= SURELY_REPEATED * unit { Form::Damaged } else { Form::Text };
    }
    let is_worded = own[0].contains(char::is_alphabetic);
    let label_len = joints[..=span.start].iter().map(|joint| joint.len() + 1).sum::<usize>() - 1;
    record.wording = hash((None::<&str>, &own[..unit - 1], false));
    record.body_start = (0, label_len);
    record.cells.truncate(span.end);
    record.cells.drain(..span.start);
    if unit > 1 {
        return Form::Loose(unit);
    }
    // Values with one thing between them all are a row: `1 -> 3 -> 0 -> 2`.
    record.shape.truncate(label_len - usize::from(record.shape[..label_len].ends_with(SQUARE)));
    record.body_start.1 = record.shape.len();
    record.shape.push(ROW);
    record.wording = 0;
    match form_of_row(&record.cells) {
        Form::Axis if is_worded => Form::Names,
        form => form,
    }
}

/// The longest span of values whose joints repeat, and after how many values they do.
fn longest_repeat(joints: &[&str]) -> Option<(usize, Range<usize>)> {
    let mut longest: Option<(usize, Range<usize>)> = None;
    for unit in 1..=LARGEST_UNIT {
        let mut start = 0;
        // The joint before a span's first value is no part of the span.
        for last in unit + 1..joints.len() {
            if joints[last] != joints[last - unit] {
                start = last - unit;
            }
            let least = longest.as_ref().map_or(4, |(_, span)| span.len() + 1).max(2 * unit);
            if last + 1 - start >= least {
                longest = Some((unit, start..last + 1));
            }
        }
    }
    longest
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
