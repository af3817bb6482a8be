//! The moves of the textbook's bucket sort.

use anyhow::ensure;
use queenside_sort::Deque;
use queenside_sort::textbook::{self, Place};
use serde_json::{Value, json};

use crate::fields::Fields;
use crate::input::Input;
use crate::numbers::decimal::Number;
use crate::numbers::entry::Entries;
use crate::numbers::read::{self, Rules};

/// The page draws a bucket for each, and their worst order takes n² + n moves.
const MAX_NUMBERS: usize = 200;

/// A move is the index of a number, the place that it leaves, and the place at whose back it arrives.
pub fn moves(fields: &Fields) -> anyhow::Result<Value> {
    let text = fields.text("numbers").unwrap_or_default();
    let input = Input { name: "numbers".into(), text: text.into() };
    let entries = Entries { text: &input.text, reverse: false };
    let decimal_comma = fields.is_set("decimal-comma");
    let rules = Rules { decimal_comma, header: None, unit_range: true, is_output: false };
    let numbers = read::numbers(&input, entries, rules)?;
    let count = numbers.entries.len();
    ensure!(count > 0, "give some numbers from 0 to below 1, such as 0.78, 0.17, 0.39");
    ensure!(
        count <= MAX_NUMBERS,
        "the page plays up to {MAX_NUMBERS} numbers, and these are {count}; the command `queenside sort` takes more"
    );

    let texts: Vec<&str> = numbers.entries.iter().map(|&entry| entries.text(entry)).collect();
    let key = |&index: &usize| {
        let number = Number::parse(texts[index], decimal_comma).expect("it has been read once");
        // The float nearest to a number just below 1 is 1 itself.
        number.nearest.min(1f64.next_down())
    };
    let mut moves = Vec::new();
    let mut deque: Deque<usize> = (0..count).collect();
    textbook::watch_bucket_sort(&mut deque, key, |index, from, to| {
        moves.push(json!([index, place(from), place(to)]));
    })?;
    let notes: Vec<String> = numbers.notes(&input).collect();
    Ok(json!({ "numbers": texts, "moves": moves, "notes": notes }))
}

fn place(place: Place) -> Value {
    match place {
        Place::Bucket(number) => json!(number),
        Place::Temporary => json!("temporary"),
        _ => json!("given"),
    }
}
