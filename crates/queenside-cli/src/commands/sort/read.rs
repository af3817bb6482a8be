//! From a text to its header and its numbers.
//!
//! The crate `queenside-web` compiles this file and those that it uses, so they print nothing.

use super::decimal::Number;
use super::entry::{Entries, Entry};
use super::fault::{self, Remark};
use super::{list, printed};
use crate::input::Input;

#[derive(Clone, Copy)]
pub struct Rules {
    pub decimal_comma: bool,
    /// Whether the first line is a header; `None` lets the line itself decide.
    pub header: Option<bool>,
    /// Only values in [0, 1) are allowed.
    pub unit_range: bool,
    /// The text is a program's output, which is checked and not printed again. So it may have any text
    /// round its numbers, and any number of them on a line.
    pub is_output: bool,
}

#[derive(Default)]
pub struct Numbers<'a> {
    pub header: Option<&'a str>,
    /// In the order of the text.
    pub entries: Vec<Entry>,
    notes: Vec<Remark<'a>>,
}

pub fn numbers<'a>(
    input: &Input,
    entries: Entries<'a>,
    rules: Rules,
) -> anyhow::Result<Numbers<'a>> {
    let read = match typed(entries, rules) {
        Ok(numbers) => Ok(numbers),
        Err(fault) => as_printed(entries, rules).unwrap_or(Err(fault)),
    };
    read.map_err(|fault| anyhow::anyhow!(input.about(fault.place, &fault.words)))
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    // A spreadsheet of one column writes an empty row as a pair of quotes.
    crate::input::lines(text).map(trimmed).filter(|line| !["", "\"\""].contains(line))
}

/// One number a line, or one list on a single line.
fn typed(entries: Entries<'_>, rules: Rules) -> Result<Numbers<'_>, Remark<'_>> {
    let mut lines = filled_lines(entries.text);
    let mut start: Vec<_> = lines.by_ref().take(3).collect();
    let has_header = rules
        .header
        .unwrap_or_else(|| matches!(start[..], [first, second, ..] if is_header(first, second)));
    let mut numbers = Numbers::default();
    if has_header && !start.is_empty() {
        numbers.set_header(start.remove(0), rules);
    }
    let first_line = start.first().copied().filter(|_| !has_header);

    // Under a header with several fields, one line is a row of a table.
    if let [only] = start[..]
        && !numbers.header.is_some_and(|header| header.contains([',', ';', '\t']))
        && Number::parse(only, rules.decimal_comma).is_err()
    {
        start = list::items(only, rules.decimal_comma)?;
        if list::could_be_one_number(only) {
            let words = "was read as a list; if it is one number, write it without spaces";
            numbers.notes.push(Remark::new(only, words));
        }
    }
    for item in start.into_iter().chain(lines) {
        let is_first_line = || first_line.is_some_and(|line| std::ptr::eq(line, item));
        numbers.entries.push(entries.entry(number(item, rules, is_first_line)?));
    }
    Ok(numbers)
}

/// A list as a program prints it, unless the text does not look like one.
fn as_printed(entries: Entries<'_>, rules: Rules) -> Option<Result<Numbers<'_>, Remark<'_>>> {
    let mut lines: Vec<&str> = filled_lines(entries.text).collect();
    let mut numbers = Numbers::default();
    if rules.header == Some(true) && !lines.is_empty() {
        numbers.set_header(lines.remove(0), rules);
    }
    let mut printed = match printed::read(&lines, rules.decimal_comma) {
        Ok(printed) => printed,
        Err(fault) => {
            let has_brackets = lines.iter().take(3).any(|line| line.contains(['[', '(', '{']));
            return (has_brackets || rules.is_output).then_some(Err(fault));
        }
    };
    if !(printed.is_surely_one_list || rules.is_output && !printed.items.is_empty()) {
        return None;
    }
    if rules.header.is_none() && !rules.is_output && !printed.above.is_empty() {
        numbers.set_header(printed.above.remove(0), rules);
    }
    let text = [printed.above, printed.below].concat();
    match text.first() {
        Some(first) if !rules.is_output => {
            return Some(Err(Remark::new(first, "is no part of the list")));
        }
        Some(first) => {
            let words = format!("is the first of {} lines of text that were skipped", text.len());
            numbers.notes.push(Remark::new(
                first,
                if text.len() == 1 { "was skipped as text" } else { &words },
            ));
        }
        None => {}
    }
    let read =
        printed.items.into_iter().map(|item| Ok(entries.entry(number(item, rules, || false)?)));
    Some(read.collect::<Result<_, _>>().map(|entries| Numbers { entries, ..numbers }))
}

impl<'a> Numbers<'a> {
    /// How the text was read, where its writer may not expect it.
    pub fn notes(&self, input: &Input) -> impl Iterator<Item = String> {
        self.notes.iter().map(|note| input.about(note.place, &note.words))
    }

    fn set_header(&mut self, line: &'a str, rules: Rules) {
        self.header = Some(line);
        if rules.header.is_none() {
            self.notes.push(Remark::new(
                line,
                "was taken as a header; --header and --no-header say whether it is one",
            ));
        }
    }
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

fn is_header(first: &str, second: &str) -> bool {
    // A first item, since `inf, 1, 2` starts with a letter too.
    let is_word = |line: &str| {
        let line = line.trim_start_matches('"');
        let spells_a_number = |item: &str| item.trim().trim_matches('"').parse::<f64>().is_ok();
        line.starts_with(char::is_alphabetic)
            && !line.split([' ', ',', ';']).filter(|item| !item.is_empty()).all(spells_a_number)
    };
    is_word(first) && !is_word(second)
}

#[inline]
fn number(
    text: &str,
    rules: Rules,
    is_first_line: impl Fn() -> bool,
) -> Result<Number<'_>, Remark<'_>> {
    let number = Number::parse(text, rules.decimal_comma)
        .map_err(|error| fault::explain(text, &error, rules.decimal_comma, is_first_line()))?;
    if rules.unit_range && !number.is_in_unit_range() {
        let words =
            "is not in [0, 1), as the textbook sort needs; `--algorithm tuned` takes any number";
        return Err(Remark::new(text, words));
    }
    Ok(number)
}
