//! Tells text from a *near match*: a record that no decoder takes, but that could be a damaged board.
//! Skipping one might pass a file that has a wrong board in it, so it is an error.

use crate::format::read::error::{Needs, ReadError, damaged};
use crate::format::read::lex::Joint;
use crate::format::read::options::{InputFormat, Purpose, ReadOptions};
use crate::format::read::printed::cell::{self, Cell};
use crate::format::read::printed::choose::{Choice, Plan};
use crate::format::read::printed::decode::Decoder;
use crate::format::read::printed::record::{Record, Space, VALUE};
use crate::format::read::printed::shape::Form;
use crate::format::read::printed::wording;
use crate::format::read::{fen, reports};

/// The fewest numbers that make a text look like a board.
const BOARD_LIKE: usize = 3;

/// A record that no decoder takes, and what stands round it.
pub struct Stray<'a> {
    pub record: &'a Record,
    /// The last line of text above it.
    pub title: &'a Record,
    /// The records next to it above and below, if they are parts of boards.
    pub beside: [Option<&'a Record>; 2],
    /// The board above it ends too early.
    pub has_broken_off: bool,
    /// The size of the largest board above it.
    pub largest: usize,
    pub plan: &'a Plan,
    pub options: &'a ReadOptions,
}

impl Stray<'_> {
    pub fn check(&self) -> Result<(), ReadError> {
        let record = self.record;
        self.check_by_itself()?;
        // A drawing that breaks off at a line without a real word has a slip in that row.
        let is_slip = self.has_broken_off
            && record.gap.space == Space::NextLine
            && record.words().all(|word| word.len() <= 2);
        if is_slip { Err(damaged(record.line, &record.quoted())) } else { Ok(()) }
    }

    fn check_by_itself(&self) -> Result<(), ReadError> {
        let Self { record, plan, options, .. } = self;
        let is_near = match record.form {
            Form::Comment | Form::Axis => false,
            Form::Names => self.has_label_of_board(),
            Form::Damaged => true,
            _ if record.says_none() => return self.check_none(),
            _ if self.has_label_of_board() || self.goes_on_with_board() => true,
            _ if reports::denies_solution(&String::from_utf8_lossy(&record.text)) => {
                return self.check_none_in_words();
            }
            _ if self.could_be_row_of_partial_board() => true,
            _ if self.could_be_given() => {
                let cause = format!(
                    "{} names a square, but is no part of the board to complete",
                    record.quoted()
                );
                return wording::check_denial(record).and(Err(ReadError::at(record.line, cause)));
            }
            // Under a named format, other shapes are text.
            _ if options.format.is_some() => false,
            _ => {
                has_values_of_board(record, plan.size)
                    || self.is_short_list()
                    || self.is_like_bare_board()
                    || self.has_most_of_digit_string()
                    || self.has_part_of_flat_board()
            }
        };
        if is_near { Err(damaged(record.line, &record.quoted())) } else { Ok(()) }
    }

    /// Among boards, "there is none" is right only in a run over sizes that has just come to n = 2 or 3.
    fn check_none(&self) -> Result<(), ReadError> {
        let record = self.record;
        let Some(format) = self.plan.wanted().next().map(|first| first.decoder.format()) else {
            return Ok(());
        };
        let mentioned = record.cells.iter().rev().nth(1).or(self.title.cells.last());
        let is_announced =
            matches!(mentioned.and_then(|cell| cell.number()), Some(2 | 3)) || self.largest == 1;
        // A function that prints drawings returns `None`, which may then be printed too.
        let is_result = record.body() == [Cell::MISSING] && format == InputFormat::Drawing;
        let is_bare = !record.has_words() && record.starts_line() && self.options.format.is_none();
        if is_announced && self.largest < 4 && self.options.size.is_none() {
            Ok(())
        } else if self.has_label_of_board() {
            Err(self.wrong_none())
        } else if is_bare && !is_result {
            Err(self.wrong_none().settled_by(Needs::Format(format)))
        } else {
            Ok(())
        }
    }

    /// Below boards, "there is no solution" must speak of n = 2 or 3. Above them, it may be a general note.
    fn check_none_in_words(&self) -> Result<(), ReadError> {
        let Self { record, title, largest, .. } = *self;
        let Some(first) = self.plan.wanted().next() else { return Ok(()) };
        let has_title = record.cells.is_empty() && self.beside[0].is_none();
        let mentioned = if has_title { &title.cells } else { &record.cells };
        let sizes = || mentioned.iter().filter_map(|cell| cell.number());
        let could_be_true =
            sizes().any(|n| n == 2 || n == 3) || largest < 4 && sizes().all(|n| n < 2);
        if could_be_true || largest == 0 || self.options.format.is_some() {
            return Ok(());
        }
        Err(self.wrong_none().settled_by(Needs::Format(first.decoder.format())))
    }

    fn wrong_none(&self) -> ReadError {
        let said = self.record.quoted();
        let cause = format!("{said} stands among boards, but only n = 2 and 3 have no solution");
        ReadError::at(self.record.line, cause)
    }

    /// Beside lists, whether it is the start of one under another label: `Partial solution: [2, 0]`.
    fn is_short_list(&self) -> bool {
        let (record, n) = (self.record, self.plan.size.unwrap_or(0));
        let body = record.body();
        let are_columns =
            body.iter().all(|cell| cell.is_at_most(n)) && cell::kinds(body.iter()) == body.len();
        let is_like_its_labels = |choice: &Choice| {
            let shares = |word: &str| choice.labels.iter().any(|label| label.contains(word));
            choice.knows(record.label()) || record.words().filter(|word| word.len() > 3).any(shares)
        };
        let mut lists = self.plan.wanted().filter(|choice| choice.decoder.is_plain_lists());
        record.is_list()
            && (record.starts_line()
                || record.label() == "[" && self.plan.format_under("[").is_some())
            && body.len() > 1
            && are_columns
            && lists.any(|choice| body.len() == BOARD_LIKE || is_like_its_labels(choice))
    }

    /// Whether it starts as the boards do: with `Solution #:`, with `#:`, or with a bracket of values.
    fn has_label_of_board(&self) -> bool {
        let record = self.record;
        self.plan.wanted().flat_map(|choice| &choice.labels).any(|label| {
            let stem = label.trim_end_matches('[');
            let Some(rest) = record.shape.strip_prefix(stem) else { return false };
            // A heading's board stands below it, and has no such label of its own.
            let is_heading = ["", "[#]"].contains(&rest)
                && self.beside[1].is_some_and(|below| !below.shape.starts_with(stem));
            let opens_list = label.ends_with('[')
                && ["[#,", "[# ", "[#]", "[[#"].iter().any(|start| rest.starts_with(start));
            // A menu numbers its lines too.
            let has_own_words = !stem.contains(char::is_alphabetic)
                && record.has_words()
                && record.cells.len() < BOARD_LIKE;
            let is_label = label.contains(VALUE) || label.contains(char::is_alphabetic);
            let has_many_values =
                is_label && record.shape.starts_with(label) && record.cells.len() > BOARD_LIKE;
            record.starts_line()
                && !is_heading
                && (opens_list || has_many_values || stem.ends_with([':', '>']) && !has_own_words)
        })
    }

    /// Whether it is next to a row and has a queen, or is next to a line such as `Row 3: column 1` and
    /// starts as that does.
    fn goes_on_with_board(&self) -> bool {
        let record = self.record;
        let next_to_it =
            self.beside.iter().flatten().filter(|other| other.line.abs_diff(record.line) == 1);
        next_to_it.into_iter().any(|other| match other.form {
            Form::Loose(_) if !other.repeats() => {
                let lead = other.shape.split_inclusive(VALUE).next().unwrap_or_default();
                lead.len() > 1 && record.shape.starts_with(lead)
            }
            form => {
                form.is_drawn()
                    && record.is_row()
                    && record.cells.iter().any(|cell| cell.is_queen())
            }
        })
    }

    /// Where boards have no label, whether it is one with a slip in it: `1 3 ?? 2`, `3x`, `x x x x`.
    fn is_like_bare_board(&self) -> bool {
        let (record, n) = (self.record, self.plan.size.unwrap_or(0));
        let small = |cells: &[Cell]| cells.iter().filter(|cell| cell.is_at_most(n)).count();
        let Some(format) = self.plan.format_under("") else { return false };
        let starts_with_two_values =
            ["# #", "#,#", "#|#", "#-#", "#>#"].iter().any(|start| record.shape.starts_with(start));
        if !record.starts_line() || cell::are_counting(&record.cells) {
            false
        } else if format == InputFormat::Squares {
            record.cells.iter().any(|cell| cell.square().is_some())
                && record.cells.len() >= record.words().count()
        } else if record.is_row() {
            let is_spaced = record.joint != Joint::Touch && record.label().is_empty();
            let could_be_list = cell::trim(&record.cells).len() == n || small(&record.cells) > 1;
            is_spaced && record.form == Form::Ornament && could_be_list
        } else if starts_with_two_values {
            let are_columns =
                small(&record.cells[..2]) == 2 && !record.cells.contains(&Cell::ODD_NUMBER);
            are_columns || self.plan.digit_width.is_some()
        } else {
            !record.has_words() && record.cells.contains(&Cell::SLIP)
        }
    }

    /// Where boards are strings of digits, whether it has one with a slip in it: `24l3`.
    fn has_most_of_digit_string(&self) -> bool {
        let is_most = |word: &[u8], width: usize| {
            let others = word.iter().filter(|byte| !byte.is_ascii_digit()).count();
            others == 1 && word.len() >= width && !word.contains(&b'.')
        };
        let mut words = self.record.text.split(u8::is_ascii_whitespace);
        self.plan.digit_width.is_some_and(|width| words.any(|word| is_most(word, width)))
    }

    /// Where each row is a whole drawing, whether it is a long piece of one. No count of rows would miss it.
    fn has_part_of_flat_board(&self) -> bool {
        let is_flat = |choice: &Choice| matches!(&choice.decoder, Decoder::Drawing(drawing) if drawing.is_flat);
        let cells = cell::trim(&self.record.cells);
        self.plan.wanted().any(is_flat)
            && self.record.form == Form::Ornament
            && Some(cells.len()) > self.plan.size
            && cell::kinds(cells.iter()) > 1
    }

    /// Whether it has marks, and no real word. Without it, the other rows could make a smaller
    /// board, which no verdict would fail.
    fn could_be_row_of_partial_board(&self) -> bool {
        let record = self.record;

        let has_marks = record.has_words() && record.words().all(|word| ["q", "x"].contains(&word));
        // `#####` is a rule.
        let is_drawn = record.form.is_drawn()
            && record.cells.iter().any(|cell| {
                cell.is_numeric()
                    || cell.is_blocked()
                        && (record.joint != Joint::Touch || cell.mark() != Some('#'))
            });
        self.options.purpose == Purpose::Complete
            && !record.names_a_size()
            && (has_marks || is_drawn)
    }

    /// Whether it is a pair or a square beside a board that is to be completed, and so could belong to it.
    fn could_be_given(&self) -> bool {
        let record = self.record;
        let is_pair = record.body().len() == 2 && !record.is_row();
        let is_square = record.has_square()
            && (record.words().count() <= 1 || wording::is_about_queens(record));
        let is_half_a_pair =
            record.lone_value().is_some() && self.plan.format_under("") == Some(InputFormat::Pairs);
        // A number by itself above the pairs is their count.
        let is_count =
            self.beside[0].is_none() && record.text.trim_ascii().iter().all(u8::is_ascii_digit);
        self.options.purpose == Purpose::Complete
            && (is_pair || is_square || is_half_a_pair && !is_count)
    }
}

/// Whether a record has many small numbers and few words, whatever has become of its shape, or is FEN.
fn has_values_of_board(record: &Record, size: Option<usize>) -> bool {
    let (n, words) = (size.unwrap_or(0), record.words().count());
    let small: Vec<&Cell> =
        record.cells.iter().filter(|cell| cell.is_at_most(n.max(record.cells.len() + 1))).collect();
    // Counts and times have small numbers too, but seldom different ones.
    let could_be_columns = cell::kinds(small.iter().copied()) >= BOARD_LIKE || words <= 1;
    let is_dense = small.len() >= BOARD_LIKE.max(n / 2) && small.len() > 2 * words;
    is_dense && could_be_columns && !cell::are_counting(&record.cells)
        || record.text.contains(&b'/')
            && fen::find(&String::from_utf8_lossy(&record.text)).is_some()
}
