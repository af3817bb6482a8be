//! One typed line: `3 1 2`, `3,1,2`, `3; 1; 2` or `[3, 1, 2]`. Where a comma or a space could also
//! be part of a number, there is no guess.

use super::fault::{self, Remark};
use crate::number::is_digits;

pub fn items(line: &str, decimal_comma: bool) -> Result<Vec<&str>, Remark<'_>> {
    let brackets = [('[', ']'), ('(', ')'), ('{', '}')];
    let inside =
        brackets.into_iter().find_map(|(open, close)| line.strip_prefix(open)?.strip_suffix(close));
    split(inside.unwrap_or(line), inside.is_some(), decimal_comma)
}

/// The items of a text without brackets or line breaks. `is_enclosed` says that brackets stand round it.
pub fn split(text: &str, is_enclosed: bool, decimal_comma: bool) -> Result<Vec<&str>, Remark<'_>> {
    // A comma at the edge of a word can only be a separator.
    let words = text.split([' ', '\t', ';']).map(|word| word.trim().trim_matches(','));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();

    let has_only_spaces = !is_enclosed && !text.contains([';', '\t']) && !text.contains(", ");
    let is_later_group =
        |word: &&str| is_padded_group(word.split(['.', ',']).next().unwrap_or_default());
    if has_only_spaces && words.iter().skip(1).any(is_later_group) {
        let words =
            "could be a list or one grouped number; put a list in brackets, or drop the spaces";
        return Err(Remark::new(text, words));
    }
    if decimal_comma {
        return Ok(words);
    }
    // In `[1,5]` the brackets say that it is a list, and the comma is its only separator.
    let commas_separate = is_enclosed && words.len() == 1;
    for word in &words {
        let advice = fault::advice_on_commas(word);
        if word.split(',').skip(1).any(is_padded_group) || advice.is_some() && !commas_separate {
            let advice = advice.unwrap_or("write thousands without separators");
            let words = format!(
                "could be one number or several; in a list put a space after each comma; {advice}"
            );
            return Err(Remark::new(word, &words));
        }
    }
    Ok(words.into_iter().flat_map(|word| word.split(',')).filter(|item| !item.is_empty()).collect())
}

/// Like the `050` of `1 050`: nobody writes an item of a list that way.
fn is_padded_group(text: &str) -> bool {
    text.len() == 3 && text.starts_with('0') && is_digits(text)
}

/// Whether a list such as `1 234` could also be one number with its thousands set off.
pub fn could_be_one_number(line: &str) -> bool {
    let unsigned = line.trim_start_matches(['+', '-', '\u{2212}']);
    let (integer, fraction) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, "0"));
    fault::is_grouped(integer, ' ') && is_digits(fraction)
}
