//! A list as a program prints it: after a label, in any brackets, wrapped over lines.
//!
//! ```text
//! sorted = array([0.12, 0.17,       [1] 0.12 0.17       0    0.12
//!                 0.21])            [3] 0.21            1    0.17
//!                                                       dtype: float64
//! ```

use super::decimal::Number;
use super::fault::Remark;
use super::list;
use crate::number::is_digits;

const OPEN: [char; 3] = ['[', '(', '{'];
const CLOSE: [char; 3] = [']', ')', '}'];

pub struct Printed<'a> {
    pub items: Vec<&'a str>,
    /// The lines of text above the list, and below it.
    pub above: Vec<&'a str>,
    pub below: Vec<&'a str>,
    /// It has brackets, a label or a language's own marks, and so is no table of several columns.
    pub is_surely_one_list: bool,
}

pub fn read<'a>(lines: &[&'a str], decimal_comma: bool) -> Result<Printed<'a>, Remark<'a>> {
    let start = lines
        .iter()
        .position(|line| after_label(line, decimal_comma).is_some())
        .unwrap_or(lines.len());
    let (above, lines) = lines.split_at(start);
    let mut printed = Printed {
        items: Vec::new(),
        above: above.to_vec(),
        below: Vec::new(),
        is_surely_one_list: false,
    };
    // MATLAB names the value on a line of its own.
    printed.is_surely_one_list = printed.above.pop_if(|line| is_matlab_heading(line)).is_some();
    printed.is_surely_one_list |= printed.above.pop_if(|line| line.ends_with('=')).is_some();

    let mut brackets = Brackets::default();
    let mut items_by_line = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        let numbers = after_label(line, decimal_comma);
        let is_labelled = numbers.is_some_and(|numbers| numbers.len() < line.len());
        let is_after_list = brackets.depth == 0 && index > 0;
        if is_after_list && (line.contains("dtype: ") || is_matlab_heading(line)) {
            printed.is_surely_one_list = true;
        } else if is_after_list && numbers.is_none() {
            printed.below.push(line);
        } else if is_after_list && (is_labelled || brackets.has_closed) {
            return Err(Remark::new(line, "starts a second list; keep only one in the file"));
        } else if let Some(&text) = printed.below.first() {
            return Err(Remark::new(text, "is not a number"));
        } else {
            let numbers = numbers.filter(|_| index == 0).unwrap_or(line);
            let after_index =
                without_r_index(numbers, printed.items.len() + 1).filter(|_| brackets.depth == 0);
            printed.is_surely_one_list |= is_labelled || after_index.is_some();
            let before = printed.items.len();
            brackets.split(after_index.unwrap_or(numbers), decimal_comma, &mut printed.items)?;
            items_by_line.push(printed.items.len() - before);
        }
    }
    if let Some(last) = lines.last().filter(|_| brackets.depth > 0) {
        return Err(Remark::new(last, "ends the text, but a bracket is still open"));
    }
    printed.is_surely_one_list |= brackets.has_closed;
    let has_dtype = lines.last().is_some_and(|line| line.contains("dtype: "));
    if items_by_line.iter().all(|&items| items == 2)
        && (has_dtype || !brackets.has_closed && counts_lines(&printed.items))
    {
        printed.items = printed.items.into_iter().skip(1).step_by(2).collect();
    }
    Ok(printed)
}

/// The line from where its numbers start, unless it is text. `Sorted: 1 2 3` is a list, and `Count: 3`
/// is text.
fn after_label(line: &str, decimal_comma: bool) -> Option<&str> {
    let is_number =
        |word: &str| word.parse::<f64>().is_ok() || Number::parse(word, decimal_comma).is_ok();
    let first_word = line.split([' ', '\t', ',', ';']).next().unwrap_or_default();
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3)
        || line.contains(['=', ':'])
        || line.contains(OPEN);
    if !line.starts_with(char::is_alphabetic) || is_number(first_word) || !has_word {
        return Some(line);
    }
    let (before_bracket, bracketed) = line.split_at(line.find(OPEN).unwrap_or(line.len()));
    let label_len = match before_bracket.rfind([':', '=']) {
        Some(sign) => sign + 1,
        None if !bracketed.is_empty() => before_bracket.rfind(' ').map_or(0, |space| space + 1),
        None => line.find(|c: char| c.is_ascii_digit() || c == '-')?,
    };
    let rest = line[label_len..].trim_start();
    let words: Vec<&str> =
        rest.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect();
    let inside = bracketed.trim_start_matches(|c: char| OPEN.contains(&c) || " \"'".contains(c));
    let holds_numbers = inside.is_empty()
        || inside.starts_with("np.")
        || inside.starts_with(|c: char| c.is_ascii_digit() || "+-.]".contains(c));
    // `Sorted (8 numbers):` is text.
    let is_bracketed_list = !bracketed.is_empty()
        && holds_numbers
        && !line.ends_with(|c: char| c == ':' || c.is_alphabetic());
    (is_bracketed_list || words.len() >= 2 && words.into_iter().all(is_number)).then_some(rest)
}

fn is_matlab_heading(line: &str) -> bool {
    let number = line.strip_prefix("Columns ").or(line.strip_prefix("Column "));
    number.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// R starts each line with the place of its first item: `[13] 0.5 0.7`.
fn without_r_index(line: &str, place: usize) -> Option<&str> {
    let (index, rest) = line.strip_prefix('[')?.split_once("] ")?;
    (index.parse() == Ok(place)).then_some(rest)
}

/// Whether every other item, from the first, only counts: 0, 1, 2 or `1.`, `2.`, `3.`.
fn counts_lines(items: &[&str]) -> bool {
    let labels = || items.iter().step_by(2).map(|label| label.trim_end_matches(['.', ':']));
    let counts_from = |first: usize| {
        labels().zip(first..).all(|(label, number)| is_digits(label) && label.parse() == Ok(number))
    };
    labels().count() >= 3 && (counts_from(0) || counts_from(1))
}

#[derive(Default)]
struct Brackets {
    depth: usize,
    /// The outermost one has ended.
    has_closed: bool,
}

impl Brackets {
    /// Adds the items of a line.
    fn split<'a>(
        &mut self,
        line: &'a str,
        decimal_comma: bool,
        items: &mut Vec<&'a str>,
    ) -> Result<(), Remark<'a>> {
        for piece in line.split_inclusive(|c| OPEN.contains(&c) || CLOSE.contains(&c)) {
            let before_open = piece.strip_suffix(OPEN);
            let before_close = piece.strip_suffix(CLOSE);
            let text = before_open.map(without_type_name).or(before_close).unwrap_or(piece);
            // Prolog ends an answer with a period.
            if self.has_closed && !piece.trim_matches([' ', ';', '.']).is_empty() {
                return Err(Remark::new(
                    piece.trim(),
                    "stands after the end of the list; keep only one list in the file",
                ));
            }
            if !self.has_closed {
                let words = list::split(text, self.depth > 0, decimal_comma)?;
                let is_value =
                    |word: &&str| !word.starts_with("dtype=") && !word.starts_with("maxlen=");
                items
                    .extend(words.into_iter().filter(is_value).map(|word| word.trim_matches('\'')));
            }
            if before_open.is_some() {
                // The `(7)` among an accountant's numbers is -7, and no list.
                if self.depth == 0 && !items.is_empty() {
                    let words = "opens a bracket after other numbers; write a negative number with `-`, and put a list in one pair of brackets";
                    return Err(Remark::new(line, words));
                }
                self.depth += 1;
            } else if before_close.is_some() {
                let closes_nothing =
                    || Remark::new(piece.trim(), "closes a bracket that is not open");
                self.depth = self.depth.checked_sub(1).ok_or_else(closes_nothing)?;
                self.has_closed = self.depth == 0;
            }
        }
        Ok(())
    }
}

/// Without the `array`, `np.float64` or `#` that stands right before a bracket.
fn without_type_name(text: &str) -> &str {
    let start = text.rfind([' ', '\t', ',']).map_or(0, |separator| separator + 1);
    let is_name = text[start..].starts_with(|c: char| c.is_alphabetic() || "#'".contains(c));
    if is_name { &text[..start] } else { text }
}
