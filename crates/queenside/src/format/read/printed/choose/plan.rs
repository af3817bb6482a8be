//! What has been chosen for a text: its decoders, and which records each of them takes.
//!
//! A decoder takes the records of its series. It also takes those that a slip has moved out of that
//! series: a short list under a board's label, or a row of a drawing that has lost its queen.

use crate::format::read::lex::Joint;
use crate::format::read::options::{InputFormat, ReadOptions};
use crate::format::read::printed::cell::{self, Cell};
use crate::format::read::printed::commonest;
use crate::format::read::printed::decode::Decoder;
use crate::format::read::printed::record::{Record, Space};
use crate::format::read::printed::shape::{Form, Series};

/// No drawing has more kinds of mark, and no program more labels that are worth knowing.
const MOST_KEPT: usize = 32;

#[derive(Default)]
pub struct Plan {
    pub choices: Vec<Choice>,
    /// The size that was asked for, or else that of most boards of the first choice.
    pub size: Option<usize>,
    /// The text stands between the boards of another notation.
    pub is_beside_boards: bool,
    /// Rows such as `0 1 2 3` number the columns, and are no boards.
    pub has_axes: bool,
    /// The length of the strings of digits that are rows.
    pub digit_width: Option<usize>,
}

pub struct Choice {
    pub decoder: Decoder,
    /// Where a format is named, the series of other formats are text.
    pub is_wanted: bool,
    pub series: Vec<Series>,
    pub look: Option<Look>,
    pub labels: Vec<String>,
}

/// What the rows of one drawing have in common.
#[derive(Clone)]
pub struct Look {
    joint: Joint,
    width: usize,
    marks: Vec<Cell>,
}

impl Plan {
    /// The index of the choice that takes a record.
    #[inline]
    pub fn choice_of(&self, record: &Record) -> Option<usize> {
        let series = record.series()?;
        let n = self.size.unwrap_or(0);
        let choices = || self.choices.iter();
        (choices().position(|choice| choice.series.contains(&series)))
            .or_else(|| choices().position(|choice| choice.is_like(record)))
            .or_else(|| choices().position(|choice| choice.has_label_of(record, n)))
    }

    pub fn wanted(&self) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(|choice| choice.is_wanted)
    }

    /// The format of the boards that have had this label.
    pub fn format_under(&self, label: &str) -> Option<InputFormat> {
        self.wanted().find(|choice| choice.knows(label)).map(|choice| choice.decoder.format())
    }

    pub fn learn_labels(&mut self, window: &[Record]) {
        // The label of a line that names one queen is not that of a board.
        let is_whole =
            |record: &&Record| record.is_row() || record.repeats() || !record.has_words();
        let is_first_of_its_like = |(index, record): &(usize, &Record)| {
            let above = &window[index.saturating_sub(1)];
            *index == 0 || above.form != record.form || above.shape != record.shape
        };
        let new = window.iter().enumerate().filter(is_first_of_its_like).map(|(_, record)| record);
        for record in new.filter(|record| !record.is_frame).filter(is_whole) {
            let Some(index) = self.choice_of(record) else { continue };
            let (choice, label) = (&mut self.choices[index], record.label());
            // Before a row of a drawing, words without a number or a bracket are a prompt.
            let is_label = choice.decoder.format() != InputFormat::Drawing
                || label.len() > 2 && record.has_words() && label.contains(['#', '[']);
            if is_label && !choice.knows(label) && choice.labels.len() < MOST_KEPT {
                choice.labels.push(label.into());
            }
        }
    }
}

impl Choice {
    pub fn new(
        decoder: Decoder,
        series: Series,
        look: Option<Look>,
        options: &ReadOptions,
    ) -> Self {
        let is_wanted = options.format.is_none_or(|format| format == decoder.format());
        Self { decoder, is_wanted, series: vec![series], look, labels: Vec::new() }
    }

    pub fn knows(&self, label: &str) -> bool {
        // Byte by byte, since most labels are empty, and `memcmp` is slow on those.
        self.labels.iter().any(|known| known.bytes().eq(label.bytes()))
    }

    /// Whether a record of another series is a row of its drawings, or a line of its wrapped lists.
    pub fn is_like(&self, record: &Record) -> bool {
        let is_wrapped = matches!(&self.decoder, Decoder::Lists(lists) if lists.is_wrapped);
        let goes_on = || record.label().is_empty() && record.gap.space == Space::NextLine;
        let has_numbers = || record.body().iter().any(|cell| cell.is_numeric());
        is_wrapped && (record.is_row() || goes_on()) && record.is_list() && has_numbers()
            || self.look.as_ref().is_some_and(|look| look.fits(record))
    }

    /// Whether a record is one more of its boards, however short. The others have size `n`.
    fn has_label_of(&self, record: &Record, n: usize) -> bool {
        let (label, body) = (record.label(), cell::trim(record.body()));

        if record.form.is_sure_row()
            || record.is_frame
            || !self.knows(label)
            || !record.ends_with_body()
        {
            return false;
        }
        let lists = match &self.decoder {
            Decoder::Lists(lists) if lists.joined_over.is_none() && record.is_list() => lists,
            Decoder::Queens(queens) if queens.are_squares => return record.has_square(),
            _ => return false,
        };
        let is_size_and_total =
            body.len() > 1 && body[0].number() == Some(n as u32) && !body[1].is_at_most(n);
        match (record.form, body) {
            (_, [] | [Cell::MISSING | Cell::MINUS_ONE]) => false,
            // The header of a table lacks the index.
            (Form::Axis, _) if lists.has_index => body.len() > n,
            (Form::Ornament, _) => body.len().abs_diff(n) <= 1 && record.joint != Joint::Touch,
            (_, [_]) => !label.is_empty(),
            _ if body.len() >= n || !label.is_empty() => true,
            // `8 92` and `92 0.01` are figures about the boards.
            _ => !is_size_and_total && !body.contains(&Cell::ODD_NUMBER),
        }
    }
}

impl Look {
    pub fn of(rows: &[&Record]) -> Option<Self> {
        rows[0].form.is_drawn().then(|| {
            let mut marks = Vec::new();
            for cell in rows.iter().flat_map(|row| &row.cells) {
                if !marks.contains(cell) && marks.len() < MOST_KEPT {
                    marks.push(*cell);
                }
            }
            let width = commonest(rows.iter().map(|row| row.cells.len())).unwrap_or(0);
            Self { joint: rows[0].joint, width, marks }
        })
    }

    pub fn fits(&self, record: &Record) -> bool {
        let cells = &record.cells;
        if record.joint != self.joint
            || cells.len() != self.width && (record.is_frame || record.has_words())
        {
            return false;
        }
        let is_known = |cell: &&Cell| self.marks.contains(cell);
        let known = cells.iter().filter(is_known).count();
        // Nobody draws a rule with these.
        let is_square = |cell: &Cell| cell.mark() == Some('.') || cell.is_blocked();
        match (record.form, cells.len().abs_diff(self.width)) {
            (Form::Loose(_), 0) => cells.iter().all(is_square),
            (Form::Sparse, ..=1) => cell::filler(cells).iter().any(|filler| is_known(&filler)),
            (Form::Ornament, 0) if known > 0 || cells.iter().skip(1).all(is_square) => true,
            (Form::Ornament, ..=1) => 2 * known >= cells.len(),
            // A rule has one mark.
            (Form::Ornament, _) => {
                known == cells.len() && cell::kinds(cell::trim(cells).iter()) > 1
            }
            _ => false,
        }
    }
}
