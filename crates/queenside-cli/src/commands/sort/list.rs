//! One typed line: `3 1 2`, `3,1,2`, `3; 1; 2` or `[3, 1, 2]`. Where a comma or a space could also
//! be part of a number, there is no guess.

use super::read::Fault;
use crate::number::is_digits;

pub const WAYS_OUT: &str =
    "for a decimal comma pass --decimal-comma; write thousands without separators";

pub fn items(line: &str, decimal_comma: bool) -> Result<Vec<&str>, Fault<'_>> {
    let brackets = [('[', ']'), ('(', ')'), ('{', '}')];
    let inside =
        brackets.into_iter().find_map(|(open, close)| line.strip_prefix(open)?.strip_suffix(close));
    // A comma at the edge of a word can only be a separator.
    let words =
        inside.unwrap_or(line).split([' ', '\t', ';']).map(|word| word.trim().trim_matches(','));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();

    let spaced_thousands =
        |pair: &[&str]| is_padded_group(pair[1].split(['.', ',']).next().unwrap_or_default());
    if inside.is_none()
        && !line.contains([';', '\t'])
        && !line.contains(", ")
        && words.windows(2).any(spaced_thousands)
    {
        return Err(Fault::new(
            line,
            "could be a list or one grouped number; put a list in brackets, or drop the spaces",
        ));
    }
    if decimal_comma {
        return Ok(words);
    }
    // In `[1,5]` the brackets say that it is a list, and the comma is its only separator.
    let commas_separate = inside.is_some() && words.len() == 1;
    let ambiguous = |word: &&&str| {
        word.split(',').skip(1).any(is_padded_group)
            || !commas_separate && could_be_one_number(word)
    };
    if let Some(word) = words.iter().find(ambiguous) {
        return Err(Fault::new(
            word,
            &format!(
                "could be one number or several; in a list put a space after each comma; {WAYS_OUT}"
            ),
        ));
    }
    Ok(words.into_iter().flat_map(|word| word.split(',')).filter(|item| !item.is_empty()).collect())
}

/// Like the `050` of `1 050`: nobody writes an item of a list that way.
fn is_padded_group(text: &str) -> bool {
    text.len() == 3 && text.starts_with('0') && is_digits(text)
}

/// Whether its commas could be a decimal comma, as in `1,5` and `1.234,5`, or mark thousands, as in
/// `1,234.5`.
pub fn could_be_one_number(word: &str) -> bool {
    let unsigned = word.trim_matches('"').trim_start_matches(['+', '-', '\u{2212}']);
    let mantissa = unsigned.split(['e', 'E']).next().unwrap_or_default();
    let written_with = |point, thousands| {
        let (integer, fraction) = mantissa.split_once(point).unwrap_or((mantissa, "0"));
        let in_thousands = |(first, rest): (&str, &str)| {
            is_digits(first)
                && first.len() <= 3
                && rest.split(thousands).all(|group| group.len() == 3 && is_digits(group))
        };
        is_digits(fraction)
            && integer.split_once(thousands).map_or(is_digits(integer), in_thousands)
    };
    mantissa.contains(',')
        && word.matches(',').count() == mantissa.matches(',').count()
        && (written_with(',', '.') || written_with('.', ','))
}
