//! Strings of digits that are rows, and no numbers: `15863724`, `0100`.
//!
//! One such word could be a year or a time, so the words of one length decide it together.

use super::{Form, classify};
use crate::format::read::lex::Joint;
use crate::format::read::printed::cell::{self, Cell};
use crate::format::read::printed::choose::Plan;
use crate::format::read::printed::commonest;
use crate::format::read::printed::record::{Gap, ROW, Record};

fn words(record: &Record) -> impl Iterator<Item = &[u8]> + Clone {
    // A number with a unit after it is a measure.
    let is_measure = record.cells.len() <= 2 && record.shape.ends_with(' ');
    let digits = if is_measure { &[][..] } else { &record.digits };
    digits.split(|&byte| byte == b' ').filter(|word| !word.is_empty())
}

/// Whether a word has only zeros and ones, or else the columns of a board, with one slip at most.
fn is_like_row(word: &[u8]) -> bool {
    let digits = word.iter().fold(0u16, |digits, digit| digits | 1 << (digit - b'0'));
    let (largest, different) = (digits.ilog2() as usize, digits.count_ones() as usize);
    largest <= 1 || word.len() >= 4 && largest <= word.len() && different + 1 >= word.len()
}

/// The length of the words that are rows, if any are.
fn width(window: &[Record], plan: &Plan) -> Option<usize> {
    let is_even = |record: &&Record| {
        !record.is_row() || words(record).map(<[u8]>::len).is_sorted_by(|a, b| a == b)
    };
    let all = || window.iter().filter(is_even).flat_map(words);
    let width = commonest(all().filter(|word| is_like_row(word)).map(<[u8]>::len))?;
    // Beside larger boards, such words are their ordinals.
    if plan.size.is_some_and(|n| n > width + 1) {
        return None;
    }
    let (rows, others): (Vec<_>, Vec<_>) =
        all().filter(|word| word.len() == width).partition(|word| is_like_row(word));
    let lone = || window.iter().filter(|record| record.lone_value().is_some());
    let has_other_rows = !plan.choices.is_empty()
        || window.iter().any(|record| record.form.is_sure_row() && record.digits.is_empty());
    let is_enough = match rows.iter().all(|word| word.iter().all(|&digit| digit <= b'1')) {
        true => 2 * rows.len() > width,
        false => {
            !has_other_rows
                || rows.len() > 2
                || lone().any(|record| record.digits.len() == width + 1)
        }
    };
    // A list of one number a line has a few such words among many others.
    (is_enough && rows.len() >= others.len() && 4 * rows.len() >= lone().count()).then_some(width)
}

/// Replaces each record that has such words by a row for each word. Under the label of one of them, any
/// word of that length or more is a row too.
pub fn spell(window: &mut Vec<Record>, plan: &mut Plan) {
    if window.iter().all(|record| record.digits.is_empty()) {
        return;
    }
    plan.digit_width = plan.digit_width.or_else(|| width(window, plan));
    let Some(width) = plan.digit_width else { return };
    let has_row =
        |record: &Record| words(record).any(|word| word.len() == width && is_like_row(word));
    // `Steps: 1000` is no row, but a prompt can run into the first of several.
    let is_round = |index: usize| {
        let is_above_row =
            window.get(index + 1).is_some_and(|below| !below.has_words() && has_row(below));
        window[index].has_words() && window[index].digits.ends_with(b"000 ") && !is_above_row
    };
    let with_rows = (0..window.len()).filter(|&index| has_row(&window[index]) && !is_round(index));
    let labels: std::collections::HashSet<String> =
        with_rows.map(|index| window[index].label().into()).collect();
    for record in std::mem::take(window) {
        let is_row = |word: &&[u8]| {
            labels.contains(record.label()) && (word.len() >= width || record.is_row())
        };
        let rows: Vec<&[u8]> = words(&record).filter(is_row).collect();
        // An index may stand before one such word. Any other value among them is a board too.
        let values = record.body().len();
        let last_row = rows.last().map(|word| cell::whole(&String::from_utf8_lossy(word)));
        let ends_otherwise = record.cells.last() != last_row.as_ref();
        if rows.is_empty() {
            window.push(record);
        } else if rows.len() < values && (values > 2 || ends_otherwise) {
            window.push(Record { form: Form::Damaged, ..record });
        } else {
            window.extend(
                rows.iter().enumerate().map(|(index, word)| row(&record, word, index == 0)),
            );
        }
    }
}

fn row(record: &Record, word: &[u8], is_first: bool) -> Record {
    let label = if is_first { &record.shape[..record.body_start.1] } else { "" };
    let mut row = Record {
        line: record.line,
        gap: if is_first { record.gap } else { Gap::default() },
        shape: format!("{label}{ROW}"),
        cells: word.iter().map(|&digit| Cell::of_char(digit.into())).collect(),
        body_start: (0, label.len()),
        joint: Joint::Touch,
        text: record.text.clone(),
        ..Record::default()
    };
    classify(&mut row);
    row
}
