//! What is wrong with a text of numbers, or worth a note, and the advice that fits it.

use super::decimal::{NotANumber, Number};
use crate::number::is_digits;

/// Words about a part of the text.
pub struct Remark<'a> {
    pub place: &'a str,
    pub words: String,
}

impl<'a> Remark<'a> {
    pub fn new(place: &'a str, words: &str) -> Self {
        Self { place, words: words.into() }
    }
}

/// Why a line or an item is no number. `could_be_header` says that it is the first line.
#[cold]
pub fn explain<'a>(
    text: &'a str,
    error: &NotANumber,
    decimal_comma: bool,
    could_be_header: bool,
) -> Remark<'a> {
    let is_number =
        |item: &str| [false, true].into_iter().any(|comma| Number::parse(item, comma).is_ok());
    let tip = if *error != NotANumber::Malformed {
        None
    } else if ["...", "…"].contains(&text) {
        Some(
            "the program that printed this left a part out; print the list whole, as with `tolist()`",
        )
    } else if decimal_comma && text.contains('.') {
        Some("with --decimal-comma a point could mark thousands, so write numbers without one")
    } else if let Some(advice) = advice_on_commas(text).filter(|_| !decimal_comma) {
        Some(advice)
    } else if text.split([' ', '\t', ',', ';']).any(is_number) && !text.starts_with(['#', '%']) {
        Some(
            "write one number a line, without separators of thousands, or else one list on a single line",
        )
    } else if could_be_header && !text.starts_with(|c: char| c.is_ascii_digit()) {
        Some("if this line is a header, pass --header; only one line can be")
    } else {
        None
    };
    let words = match tip {
        Some(tip) => format!("{}; {tip}", error.cause()),
        None => error.cause(),
    };
    Remark { place: text, words }
}

/// What to do if the commas of a word could be a decimal comma, as in `1,5` and `1.234,5`, or mark
/// thousands, as in `1,234.5`. The likelier reading comes first.
pub fn advice_on_commas(word: &str) -> Option<&'static str> {
    let unsigned = word.trim_matches('"').trim_start_matches(['+', '-', '\u{2212}']);
    let mantissa = unsigned.split(['e', 'E']).next().unwrap_or_default();
    if !mantissa.contains(',') || word.matches(',').count() != mantissa.matches(',').count() {
        return None;
    }
    let is_written_with = |point, thousands| {
        let (integer, fraction) = mantissa.split_once(point).unwrap_or((mantissa, "0"));
        is_digits(fraction) && (is_digits(integer) || is_grouped(integer, thousands))
    };
    let has_thousands = is_written_with('.', ',') && !mantissa.starts_with('0');
    match (has_thousands, is_written_with(',', '.')) {
        (true, true) => Some(
            "write thousands without separators; only if this is a decimal comma, pass --decimal-comma",
        ),
        (true, false) => Some("write thousands without separators"),
        (false, true) if mantissa.contains('.') => {
            Some("write thousands without separators, and pass --decimal-comma")
        }
        (false, true) => Some("for a decimal comma pass --decimal-comma"),
        (false, false) => None,
    }
}

/// Whether these are digits in groups of three, as in `12,480`.
pub fn is_grouped(integer: &str, separator: char) -> bool {
    integer.split_once(separator).is_some_and(|(first, rest)| {
        is_digits(first)
            && first.len() <= 3
            && rest.split(separator).all(|group| group.len() == 3 && is_digits(group))
    })
}
