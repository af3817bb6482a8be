//! From a text to its lists of numbers.
//!
//! A list starts at a label, a bracket or after text, and goes on over the lines of bare numbers below it.
//! Whatever stands in a list is one of its numbers, and an error if it is none.

mod advice;
mod line;

use std::io::Read;

use queenside_core::common::quote;

use super::Options;
use super::decimal::{MAX_LEN, NotANumber, Number};
use super::entry::{Entries, Entry};
use crate::format::lex::without_digits;
use crate::format::{ReadError, decoded, line_of, offset};
use line::NumberRun;

/// Words about a part of the text.
pub struct Remark<'a> {
    pub place: &'a str,
    pub words: String,
}

impl<'a> Remark<'a> {
    pub fn new(place: &'a str, words: &str) -> Self {
        Self { place, words: words.into() }
    }

    /// The line of the part, and the words with that part in front.
    pub fn within(&self, text: &str) -> (usize, String) {
        (line_of(text, self.place), format!("{} {}", quote(self.place), self.words))
    }

    pub fn to_error(&self, text: &str) -> ReadError {
        let (line, cause) = self.within(text);
        ReadError::at(line, cause)
    }
}

/// Reads to the end, but refuses at once what no list can hold, since a device may never end.
pub fn whole_text(input: impl Read) -> Result<String, ReadError> {
    const BLOCK: u64 = 1 << 20;
    let (mut input, mut bytes) = (decoded(input), Vec::new());
    let mut word_start = 0;
    while let start = bytes.len()
        && input.by_ref().take(BLOCK).read_to_end(&mut bytes)? > 0
    {
        let last_separator = bytes[start..].iter().rposition(|byte| b"\n\r\t ,;".contains(byte));
        word_start = last_separator.map_or(word_start, |at| start + at + 1);
        let bad_byte =
            memchr::memmem::find(&bytes[start.saturating_sub(2)..], "\u{fffd}".as_bytes());
        let (at, words) = match bad_byte {
            Some(at) => (
                start.saturating_sub(2) + at,
                "is not UTF-8; save the file in that encoding".into(),
            ),
            None if bytes.len() - word_start > MAX_LEN => (word_start, NotANumber::TooLong.cause()),
            None => continue,
        };
        let text = String::from_utf8_lossy(&bytes);
        let line_start = text[..at].rfind(['\r', '\n']).map_or(0, |line_break| line_break + 1);
        return Err(Remark { place: first_line(&text[line_start..]), words }.to_error(&text));
    }
    Ok(String::from_utf8(bytes).expect("the decoder gives UTF-8"))
}

/// Leaves out the lines that start and end with a digit, which are nearly all of a long list.
pub fn lines_with_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    let lines = ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end]);
    lines.filter(|line| {
        !matches!(
            line.as_bytes(),
            [] | [b'-' | b'0'..=b'9'] | [b'-' | b'0'..=b'9', .., b'0'..=b'9']
        )
    })
}

#[inline]
fn first_line(text: &str) -> &str {
    &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

#[inline]
fn trimmed(line: &str) -> &str {
    match line.as_bytes() {
        [b'!'..=b'~', .., b'0'..=b'9'] => line,
        // Spreadsheets end a row with the separators of its empty cells.
        _ => {
            line.trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';').trim_start()
        }
    }
}

#[derive(Default)]
pub struct List<'a> {
    /// The text before it on its line, or else the line of text above it.
    pub label: &'a str,
    /// The list's first line.
    pub place: &'a str,
    pub entries: Vec<Entry>,
    /// The first of its items that is no number.
    pub fault: Option<Remark<'a>>,
    pub is_bracketed: bool,
    /// Whether the list has a label or a language's own marks, and so is no table of several columns.
    is_surely_one_list: bool,
    pub lines: usize,
    /// The lines that have several numbers, each with the number of entries above it.
    pub wide_lines: Vec<(&'a str, usize)>,
    /// The number of entries above its last blank line.
    pub last_paragraph: usize,
}

/// A text, as its lists and the lines that are no part of one.
pub struct Page<'a> {
    pub texts: Entries<'a>,
    options: Options,
    /// The text is a program's output, which does not group its digits.
    is_output: bool,
    pub header: Option<&'a str>,
    pub lists: Vec<List<'a>>,
    pub skipped: Vec<&'a str>,
    pub notes: Vec<(usize, String)>,
    /// A line of bare numbers would go on with the last list.
    is_open: bool,
    /// The text of the line above, or MATLAB's name for the value below.
    heading: Option<&'a str>,
}

impl<'a> Page<'a> {
    pub fn of(text: &'a str, options: Options, is_output: bool) -> Result<Self, ReadError> {
        let texts = Entries { text, reverse: options.is_reversed };
        let (lists, skipped, notes) = Default::default();
        let mut page = Self {
            texts,
            options,
            is_output,
            header: None,
            lists,
            skipped,
            notes,
            is_open: false,
            heading: None,
        };
        let mut at = 0;
        while at < text.len() {
            at += page.take_line(&text[at..]).map_err(|fault| fault.to_error(text))?;
        }
        let is_word = |line: &str| line.trim_start_matches('"').starts_with(char::is_alphabetic);
        let below = page.lists.first().map(|list| list.place).or(page
            .skipped
            .get(1)
            .copied()
            .filter(|line| !is_word(line)));
        if let Some(below) = below.filter(|_| !is_output && options.header.is_none()) {
            page.header = page
                .skipped
                .first()
                .copied()
                .filter(|line| is_word(line) && line.as_ptr() < below.as_ptr());
            let words = "was taken as a header; --header and --no-header say whether it is one";
            page.notes.extend(page.header.map(|line| Remark::new(line, words).within(text)));
            page.skipped.drain(..usize::from(page.header.is_some()));
        }
        Ok(page)
    }

    /// Takes the line that `rest` starts with, and says how many bytes that were.
    #[inline]
    fn take_line(&mut self, rest: &'a str) -> Result<usize, Remark<'a>> {
        let whole = first_line(rest);
        let (text, len) = (
            trimmed(whole),
            whole.len() + 1 + usize::from(rest[whole.len()..].starts_with("\r\n")),
        );
        // A spreadsheet of one column writes an empty row as a pair of quotes.
        if text.is_empty() || text == "\"\"" {
            self.lists
                .last_mut()
                .into_iter()
                .for_each(|list| list.last_paragraph = list.entries.len());
        } else if self.options.header == Some(true) && self.header.is_none() {
            self.header = Some(text);
        } else if let Ok(number) = Number::parse(text, self.options.has_decimal_comma) {
            self.go_on(text);
            self.add(Ok(number), text);
        } else if is_dress(text) {
            self.heading = Some(text);
            self.lists
                .last_mut()
                .into_iter()
                .for_each(|list| list.is_surely_one_list |= self.is_open);
            self.is_open &= !text.ends_with('=');
        } else {
            let line = line::read(rest)?;
            self.take_runs(&line, text)?;
            return Ok(line.len);
        }
        Ok(len)
    }

    fn take_runs(&mut self, line: &line::Line<'a>, text: &'a str) -> Result<(), Remark<'a>> {
        let in_column =
            self.is_open && self.lists.last().is_some_and(|list| list.wide_lines.is_empty());
        let len = self.lists.last().filter(|_| self.is_open).map_or(0, |list| list.entries.len());
        if line.index.is_some_and(|index| index != len + 1 && index != len) {
            self.is_open = false;
        }
        let mut has_list = false;
        for run in &line.runs {
            let is_lone = !run.is_bracketed
                && run.items.len() == 1
                && !run.label.is_empty()
                && run.text.matches(',').count() < 2;
            if run.is_bracketed && run.label.is_empty() && self.is_open && in_column {
                return Err(advice::on_bracket(text));
            } else if is_lone && !self.is_element(run, text) {
                continue;
            }
            self.is_open &= run.label.is_empty() && !run.is_bracketed
                || is_lone && len > 0 && ordinal(run.label).is_some_and(|place| place >= len);
            self.go_on(text);
            let items = advice::split(run, self.options.has_decimal_comma, self.is_output)?;
            let list = self.lists.last_mut().expect("one has been opened");
            list.label = if run.label.is_empty() || is_lone && !list.label.is_empty() {
                list.label
            } else {
                run.label
            };
            list.is_bracketed = run.is_bracketed;
            // `Top 10 2024` could be a header.
            let has_label =
                run.label.contains([':', '=']) || !run.label.is_empty() && items.len() > 2;
            list.is_surely_one_list |= run.is_bracketed || line.index.is_some() || has_label;
            list.wide_lines.extend((items.len() > 1).then_some((text, list.entries.len())));
            for item in items {
                self.add(Number::parse(item, self.options.has_decimal_comma), item);
            }
            (self.is_open, has_list) = (!run.is_bracketed, true);
        }
        if has_list && line.rest.contains(char::is_alphanumeric) {
            self.skipped.push(line.rest);
        } else if !has_list {
            // Such as `0.9 x`, in a column of numbers.
            if in_column && text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(':') {
                return Err(advice::on_line(text, false));
            }
            self.skipped.push(text);
            (self.is_open, self.heading) = (false, Some(text));
        }
        Ok(())
    }

    /// Whether one value after a label is a part of a list: `a[0] = 5` next to `a[1] = 7`, or `Sorted: 5`
    /// above a line of numbers. `Count: 5` is text.
    fn is_element(&self, run: &NumberRun<'a>, line: &'a str) -> bool {
        let text = self.texts.text;
        let below = trimmed(first_line(text[offset(text, line) + line.len()..].trim_start()));
        let is_like = |other: &str| without_digits(other).starts_with(&without_digits(run.label));
        let goes_on = self.is_open && self.lists.last().is_some_and(|list| is_like(list.place));
        match ordinal(run.label) {
            Some(place) if goes_on || place <= 1 && is_like(below) => {
                run.label.ends_with([':', '=', ')'])
            }
            _ => {
                let is_above_number = Number::parse(below, self.options.has_decimal_comma).is_ok();
                is_above_number
                    && run.label.ends_with([':', '='])
                    && super::check::names_a_list(run.label)
            }
        }
    }

    /// Counts a line of the open list, or starts another list there.
    #[inline]
    fn go_on(&mut self, line: &'a str) {
        if !std::mem::replace(&mut self.is_open, true) {
            let label = self.heading.take().unwrap_or_default();
            self.lists.push(List {
                label,
                place: line,
                is_surely_one_list: is_dress(label),
                ..List::default()
            });
        }
        self.lists.last_mut().expect("one is open").lines += 1;
    }

    #[inline]
    fn add(&mut self, number: Result<Number<'a>, NotANumber>, item: &'a str) {
        let list = self.lists.last_mut().expect("one is open");
        let fault = match number {
            Ok(number) if !self.options.is_unit_range || number.is_in_unit_range() => {
                return list.entries.push(self.texts.entry(number));
            }
            _ if list.fault.is_some() => return,
            Ok(_) => Remark::new(
                item,
                "is not in [0, 1), as the textbook sort needs; `--algorithm tuned` takes any number",
            ),
            Err(error) => advice::on_item(item, &error, self.options.has_decimal_comma),
        };
        list.fault = Some(fault);
    }

    /// The numbers of a text that may have nothing but one list.
    pub fn only_list(mut self) -> Result<Vec<Entry>, ReadError> {
        let is_first_line = |line: &str| {
            self.header.is_none()
                && self.texts.text[..offset(self.texts.text, line)].trim().is_empty()
        };
        let stray = self.skipped.first().map(|line| advice::on_line(line, is_first_line(line)));
        let second = self
            .lists
            .get(1)
            .map(|list| Remark::new(list.place, "starts a second list; keep only one in the file"));
        let has_columns = self.header.is_some_and(|header| header.contains([',', ';', '\t']));
        let mut list = self.lists.drain(..).next().unwrap_or_default();
        if list.is_surely_one_list && list.has_index(self.texts) {
            list.drop_index();
        }
        let is_table = !list.is_surely_one_list && (list.lines > 1 || has_columns);
        let table = list
            .wide_lines
            .first()
            .filter(|_| is_table)
            .map(|(line, _)| advice::on_line(line, is_first_line(line)));
        let faults = [table, list.fault, stray, second].into_iter().flatten();
        faults
            .min_by_key(|fault| fault.place.as_ptr())
            .map_or(Ok(list.entries), |fault| Err(fault.to_error(self.texts.text)))
    }
}

impl<'a> List<'a> {
    /// The second half of another list, which starts at `place`.
    pub fn below(place: &'a str, entries: Vec<Entry>) -> Self {
        Self { place, entries, ..Self::default() }
    }

    /// Whether each line has two numbers, of which the first only counts: from 0 or 1, or as pandas prints it.
    pub fn has_index(&self, texts: Entries<'_>) -> bool {
        let firsts = || {
            self.entries
                .iter()
                .step_by(2)
                .map(|&entry| texts.text(entry).trim_end_matches('.').parse::<usize>())
        };
        let counts_from =
            |start: usize| firsts().zip(start..).all(|(first, number)| first == Ok(number));
        let has_pairs = !self.is_bracketed
            && self.wide_lines.len() == self.lines
            && self.entries.len() == 2 * self.lines;
        has_pairs && (self.is_series(texts) || self.lines > 1 && (counts_from(0) || counts_from(1)))
    }

    /// Whether pandas' last line stands below it.
    pub fn is_series(&self, texts: Entries<'_>) -> bool {
        let below = |(line, _): &(&str, usize)| {
            first_line(texts.text[offset(texts.text, line) + line.len()..].trim_start())
        };
        self.wide_lines.last().map(below).is_some_and(|line| line.contains("dtype: "))
    }

    pub fn drop_index(&mut self) {
        self.entries = self.entries.iter().copied().skip(1).step_by(2).collect();
    }
}

/// The last number of a label.
fn ordinal(label: &str) -> Option<usize> {
    label.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

/// Whether a line is what MATLAB or pandas print round a list.
fn is_dress(line: &str) -> bool {
    let column = line.strip_prefix("Columns ").or(line.strip_prefix("Column "));
    column.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        || line.contains("dtype: ")
        || line
            .strip_suffix(" =")
            .is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
}
