//! Whether a text says that its pairs give the column first: `col,row` above them, or
//! `Column 0: row 1` and `{"col": 0, "row": 1}` in them. Only English words are known.

use crate::format::read::rows::row::Row;
use crate::format::read::rows::sample::Sample;

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Row,
    Column,
    Other,
}

/// `queens` has the row of cells of each queen. `are_worded` says that each names its two numbers.
pub fn is_column_first(sample: &Sample, queens: &[&Row], are_worded: bool) -> bool {
    let Some(first) = queens.first().map(|queen| queen.line) else { return false };
    // A record can take several lines.
    let end = queens.get(1).map_or(usize::MAX, |second| second.line.max(first + 1));
    let own: Vec<Word> = sample.texts.range(first..end).flat_map(|(_, text)| words(text)).collect();
    let title = sample.texts.range(..first).next_back();
    let title: Vec<Word> = title.into_iter().flat_map(|(_, text)| words(text)).collect();

    let order_in = |words: &[Word]| {
        words.windows(2).find_map(|two| match two {
            [Word::Row, Word::Column] => Some(false),
            [Word::Column, Word::Row] => Some(true),
            _ => None,
        })
    };
    // In a title the two must be neighbours, since `one per column, in each row` gives no order.
    let own: Vec<Word> =
        own.into_iter().filter(|&word| !are_worded || word != Word::Other).collect();
    order_in(&own).or_else(|| order_in(&title)).unwrap_or(false)
}

fn words(text: &str) -> impl Iterator<Item = Word> {
    text.split(|c: char| !c.is_alphabetic()).filter_map(|word| match &*word.to_lowercase() {
        "r" | "row" | "rows" | "rowindex" => Some(Word::Row),
        "c" | "col" | "cols" | "column" | "columns" | "colindex" | "columnindex" => {
            Some(Word::Column)
        }
        // These leave the two neighbours, as in `col_index,row_index`.
        "" | "and" | "then" | "queen" | "index" | "idx" | "number" | "no" => None,
        _ => Some(Word::Other),
    })
}
