//! From a text to its header and its numbers.

use super::decimal::{NotANumber, Number};
use super::list;

#[derive(Clone, Copy)]
pub struct Rules {
    pub decimal_comma: bool,
    /// Whether the first line is a header; `None` lets the line itself decide.
    pub header: Option<bool>,
    /// Only values in [0, 1) are allowed.
    pub unit_range: bool,
}

/// What is wrong, and the part of the text that it is about.
pub struct Fault<'a> {
    pub place: &'a str,
    pub cause: String,
}

impl<'a> Fault<'a> {
    pub fn new(place: &'a str, cause: &str) -> Self {
        Self { place, cause: cause.into() }
    }
}

/// Hands over each number in turn, and returns the header if there is one.
pub fn numbers<'a>(
    text: &'a str,
    rules: Rules,
    mut take: impl FnMut(Number<'a>),
) -> Result<Option<&'a str>, Fault<'a>> {
    let lines = crate::input::lines(text).map(trimmed);
    // A spreadsheet of one column writes an empty row as a pair of quotes.
    let mut lines = lines.filter(|line| !["", "\"\""].contains(line));
    let mut start: Vec<_> = lines.by_ref().take(3).collect();
    let has_header = rules
        .header
        .unwrap_or_else(|| matches!(start[..], [first, second, ..] if is_header(first, second)));
    let header = (has_header && !start.is_empty()).then(|| start.remove(0));

    // Under a header with several fields, one line is a row of a table.
    if let [only] = start[..]
        && !header.is_some_and(|header| header.contains([',', ';', '\t']))
        && Number::parse(only, rules.decimal_comma).is_err()
    {
        start = list::items(only, rules.decimal_comma)?;
    }
    for item in start.into_iter().chain(lines) {
        take(number(item, rules)?);
    }
    Ok(header)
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
fn number(text: &str, rules: Rules) -> Result<Number<'_>, Fault<'_>> {
    let number =
        Number::parse(text, rules.decimal_comma).map_err(|error| explain(text, &error, rules))?;
    if rules.unit_range && !number.is_in_unit_range() {
        return Err(Fault::new(
            text,
            "is not in [0, 1), as the textbook sort needs; `--algorithm tuned` takes any number",
        ));
    }
    Ok(number)
}

#[cold]
fn explain<'a>(text: &'a str, error: &NotANumber, rules: Rules) -> Fault<'a> {
    let is_number =
        |item: &str| [false, true].into_iter().any(|comma| Number::parse(item, comma).is_ok());
    let tip = if *error != NotANumber::Malformed {
        None
    } else if rules.decimal_comma && text.contains('.') {
        Some("with --decimal-comma a point could mark thousands, so write numbers without one")
    } else if !rules.decimal_comma && list::could_be_one_number(text) {
        Some(list::WAYS_OUT)
    } else if text.split([' ', '\t', ',', ';']).any(is_number) && !text.starts_with(['#', '%']) {
        Some(
            "write one number a line, without separators of thousands, or else one list on a single line",
        )
    } else {
        (!text.starts_with(|c: char| c.is_ascii_digit()) && rules.header != Some(true))
            .then_some("if the first line is a header, pass --header; only one line can be")
    };
    Fault {
        place: text,
        cause: tip.into_iter().fold(error.cause(), |cause, tip| format!("{cause}; {tip}")),
    }
}
