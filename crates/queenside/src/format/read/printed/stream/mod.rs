//! Stage 6, *stream*: takes a text through the other stages, one window of records at a time.
//!
//! A record of a chosen series goes to its decoder, a near match is an error, and the rest is text.
//! `near` and `lone` tell the last two apart. `rivals` then holds the boards of different series against
//! each other.

mod lone;
mod near;
mod rivals;

use super::cell::Cell;
use super::choose::{self, Choice, Plan};
use super::decode::{Decoded, Decoder};
use super::group::Grouper;
use super::record::{Gap, Record, Space};
use super::shape::{Form, digits};
use super::{CARRIED_RECORDS, FIRST_WINDOW_RECORDS, LATER_WINDOW_RECORDS, WINDOW_CELLS, wording};
use crate::format::Base;
use crate::format::read::error::{Needs, ReadError};
use crate::format::read::input::{Input, Next};
use crate::format::read::options::{InputFormat, Purpose, ReadOptions};
use lone::LoneNumbers;
use near::Stray;
use rivals::Found;

#[derive(Default)]
pub struct Stream {
    grouper: Grouper,
    plan: Plan,
    /// The choice that took the last record, unless text has come since.
    current: Option<usize>,
    /// What stands between that record and here.
    gap: Gap,
    /// The last line of text.
    title: Record,
    lone_numbers: LoneNumbers,
    /// What the current decoder has just given.
    decoded: Vec<Decoded>,
    /// The boards of this window.
    found: Vec<Found>,
    ready: std::vec::IntoIter<Found>,
    boards: usize,
    largest: usize,
    has_several_sizes: bool,
    /// The format of the last board that was given out.
    pub format: Option<InputFormat>,
    has_ended: bool,
}

impl Stream {
    pub fn new(options: &ReadOptions, is_from_solver: bool) -> Self {
        let mut grouper = Grouper::new(options.marks.iter().map(|entry| entry.0).collect());
        grouper.awaits_header = options.header == Some(true);
        grouper.may_skip_rows = options.format.is_some();
        grouper.has_solver_comments = is_from_solver;
        Self { grouper, ..Self::default() }
    }

    /// A stream for the lines that the reader of another notation has skipped. Their brackets need not close.
    pub fn beside_boards(options: &ReadOptions) -> Self {
        let mut stream = Self::new(options, true);
        stream.plan.is_beside_boards = true;
        stream
    }

    /// The stream can go on after the error of one board. Any other error is its last item.
    #[inline]
    pub fn next(&mut self, input: &mut Input<'_>) -> Next {
        while self.ready.len() == 0 && !self.has_ended {
            self.read_window(input);
        }
        let Some(found) = self.ready.next() else { return Ok(None) };
        self.format = found.format();
        found.board.map(Some)
    }

    pub fn base(&self) -> Option<Base> {
        self.plan.wanted().find_map(|choice| choice.decoder.base())
    }

    pub fn in_words(&self, options: &ReadOptions) -> Option<String> {
        let each = self.plan.wanted().map(|choice| choice.decoder.in_words(options));
        each.reduce(|first, next| format!("{first}; and as {next}"))
    }

    fn read_window(&mut self, input: &mut Input<'_>) {
        let records = if self.boards == 0 { FIRST_WINDOW_RECORDS } else { LATER_WINDOW_RECORDS };
        let goes_on = self.grouper.fill(&mut input.source, records, WINDOW_CELLS);
        let goes_on = if self.plan.is_beside_boards { goes_on.or(Ok(false)) } else { goes_on };
        let is_cut = matches!(goes_on, Ok(true));
        let mut window = std::mem::take(&mut self.grouper.records);
        window.truncate(self.grouper.finished);
        digits::spell(&mut window, &mut self.plan);

        // A series that starts near the end of a window is chosen for with the next one.
        let carried = if is_cut && window.len() >= records { CARRIED_RECORDS } else { 0 };
        let end = window.len() - carried;
        choose::extend(&mut self.plan, &window, end, is_cut, &input.options);
        let taken = (0..end).try_for_each(|index| self.take(&mut window, index, input));
        (0..carried).for_each(|index| window.swap(index, end + index));
        (self.grouper.records, self.grouper.finished) = (window, carried);
        let ending = taken.and(goes_on).and_then(|goes_on| match goes_on {
            true => input.check_silence(self.boards > 0 || self.current.is_some()),
            false => self.end_text(&input.options),
        });
        self.has_ended = !is_cut || ending.is_err();

        let remarks = self.plan.wanted().flat_map(|choice| choice.decoder.remarks(&input.options));
        remarks.for_each(|remark| input.notes.remark(remark));
        if let Err(refusal) = rivals::settle(&mut self.found, !self.has_ended, input) {
            (self.found, self.has_ended) = (vec![Found::error(refusal)], true);
        }
        // The last board may have its caption in the next window.
        let mut later = Vec::with_capacity(self.found.len());
        later.extend(self.found.pop_if(|_| !self.has_ended && self.plan.choices.len() > 1));
        self.found.extend(ending.err().map(Found::error));
        self.ready = std::mem::replace(&mut self.found, later).into_iter();
    }

    fn end_text(&mut self, options: &ReadOptions) -> Result<(), ReadError> {
        self.end_series(options);
        if self.has_several_sizes {
            Ok(())
        } else {
            self.lone_numbers.check(self.boards, self.largest)
        }
    }

    fn wanted_choice_of(&self, record: &Record) -> Option<usize> {
        self.plan.choice_of(record).filter(|&index| self.plan.choices[index].is_wanted)
    }

    #[inline]
    fn take(
        &mut self,
        window: &mut [Record],
        index: usize,
        input: &mut Input<'_>,
    ) -> Result<(), ReadError> {
        if self.boards == 0 && input.options.header.is_none() {
            self.check_order_of_names(&window[index])?;
        }
        let Some(choice) = self.wanted_choice_of(&window[index]) else {
            return self.skip(window, index, input);
        };
        let is_only_given = window.len() == 1 && input.options.purpose == Purpose::Complete;
        if self.boards == 0 && self.current.is_none() && !is_only_given {
            check_for_header(&window[index], &self.plan.choices[choice].decoder, input)?;
        }
        let record = &mut window[index];
        if self.current != Some(choice) {
            self.end_series(&input.options);
        }
        let decoder = &mut self.plan.choices[choice].decoder;
        if input.options.purpose != Purpose::Verify {
            wording::check_board(record, &self.title, decoder.format(), &input.options)?;
        }
        // The words of a line that names one queen are a part of the board.
        let is_sentence = !record.is_row() && !record.repeats() && !decoder.is_plain_lists();
        if record.label().contains(|c: char| c.is_alphabetic() || c == '#') && !is_sentence {
            input.notes.skip_label(record.line, &record.text)?;
        }
        let gap = std::mem::take(&mut self.gap).and(record.gap);
        decoder.take(record, gap, &input.options, &mut self.decoded);
        self.current = Some(choice);
        self.collect();
        Ok(())
    }

    /// Above lists, a header whose names are out of order says that their columns are too.
    fn check_order_of_names(&self, record: &Record) -> Result<(), ReadError> {
        let has_lists = || self.plan.wanted().any(|choice| choice.decoder.is_plain_lists());
        if record.has_shuffled_names() && has_lists() {
            let cause = "lists are read from the left, and this could be a header whose names are out of order";
            return Err(ReadError::needing(Needs::Header, record.line, cause));
        }
        Ok(())
    }

    /// Takes a record that no wanted decoder does.
    fn skip(
        &mut self,
        window: &[Record],
        index: usize,
        input: &mut Input<'_>,
    ) -> Result<(), ReadError> {
        let (record, gap) = (&window[index], window[index].gap_as_text(&self.plan));
        self.gap = self.gap.and(gap);
        if record.is_frame || window[..index].last().is_some_and(|above| record.underlines(above)) {
            return Ok(());
        }
        input.notes.check_crash(record.line, &record.text)?;
        let above = window[..index].last().filter(|_| self.current.is_some());
        let below = window.get(index + 1).filter(|below| self.wanted_choice_of(below).is_some());
        let (is_whole_line, boards_before) = (gap.space == Space::Text, self.found.len());
        if is_whole_line {
            self.end_series(&input.options);
        }
        if self.plan.choice_of(record).is_none() {
            let has_broken_off =
                self.found.get(boards_before).is_some_and(|last| last.board.is_err());
            let Self { title, plan, largest, .. } = self;
            let (beside, options) = ([above, below], &input.options);
            let stray =
                Stray { record, title, beside, has_broken_off, largest: *largest, plan, options };
            self.lone_numbers.add(&stray, self.boards);
            if let Err(error) = stray.check() {
                // The error stands for the board that it may have cut short.
                self.found.truncate(boards_before);
                self.found.push(Found::error(error));
                return Ok(());
            }
        }
        self.skip_text(record, is_whole_line, input)
    }

    fn skip_text(
        &mut self,
        record: &Record,
        is_whole_line: bool,
        input: &mut Input<'_>,
    ) -> Result<(), ReadError> {
        let Input { options, notes, .. } = input;
        let names_queens = |choice: &Choice| matches!(choice.decoder, Decoder::Queens(_));
        if options.purpose == Purpose::Complete && self.plan.wanted().any(names_queens) {
            wording::check_denial(record)?;
        }
        if record.says_none() && !record.has_words() {
            notes.says_none.get_or_insert((record.line, record.quoted()));
        }
        if record.is_rule() || record.cells == [Cell::BLANK] && !record.has_words() {
            return Ok(());
        } else if !is_whole_line {
            return notes.skip_label(record.line, &record.text);
        }
        let is_above_boards = self.boards == 0 && self.found.is_empty();
        if options.header == Some(false) && is_above_boards && record.form != Form::Comment {
            let cause =
                format!("{} is no part of a board, and was said to be no header", record.quoted());
            return Err(ReadError::at(record.line, cause));
        }
        // The label above a fence of Markdown is that of what stands within.
        if !record.text.starts_with(b"```") {
            self.title.clone_from(record);
        }
        notes.skip_line(record.line, &record.text)
    }

    fn end_series(&mut self, options: &ReadOptions) {
        if let Some(current) = self.current {
            self.plan.choices[current].decoder.finish(options, &mut self.decoded);
            self.collect();
        }
        self.current = None;
    }

    #[inline]
    fn collect(&mut self) {
        let series =
            self.current.map(|choice| (choice, self.plan.choices[choice].decoder.format()));
        for board in self.decoded.drain(..) {
            if let Ok((_, board)) = &board {
                if self.boards == 0 {
                    self.lone_numbers.explain_by_first(board);
                }
                self.has_several_sizes |= self.boards > 0 && board.size() != self.largest;
                (self.boards, self.largest) = (self.boards + 1, self.largest.max(board.size()));
            }
            self.found.push(Found { series, board });
        }
    }
}

/// A first list that counts up could be a header, and so could the `0` or n above a column of numbers.
/// To verify, it is read as a board, since that can only fail the file.
fn check_for_header(
    record: &Record,
    decoder: &Decoder,
    input: &mut Input<'_>,
) -> Result<(), ReadError> {
    let Decoder::Lists(lists) = decoder else { return Ok(()) };
    let is_column = lists.joined_over.is_some() && !lists.is_wrapped;
    if input.options.header.is_none() && (record.form == Form::Axis || is_column) {
        let words = format!("line {} could be a header", record.line);
        if input.options.purpose == Purpose::Complete && !is_column {
            return Err(ReadError::needing(Needs::Header, record.line, words));
        }
        input.notes.alternative = Some((words, Needs::Header));
    }
    Ok(())
}
