//! The rows of the start of a text, from which its layout is told.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::row::Row;
use super::scan::{Piece, Scanner};
use super::token::Spelling;
use crate::format::read::options::Options;
use crate::format::read::source::Source;

pub struct Sample {
    pub rows: Vec<Row>,
    /// The wording of each line that has rows, by the line's number.
    pub wordings: BTreeMap<usize, u64>,
    /// The start of each line that has a letter, by the line's number.
    pub texts: BTreeMap<usize, String>,
    /// The text goes on.
    pub is_cut: bool,
}

impl Sample {
    /// It ends at the first error, which the real reading will meet in its turn.
    pub fn new(text: &str, is_cut: bool, spelling: &Spelling, options: &Options) -> Self {
        let mut source = Source::of_text(text);
        let mut scanner = Scanner::new(spelling.clone(), options.header == Some(true));
        let mut sample =
            Self { rows: Vec::new(), wordings: BTreeMap::new(), texts: BTreeMap::new(), is_cut };
        while let Ok(Some(piece)) = scanner.next(&mut source) {
            match piece {
                Piece::Row(row) => sample.rows.push(row),
                Piece::LineEnd => {
                    sample.wordings.insert(scanner.line.number, scanner.line.wording);
                    let text = String::from_utf8_lossy(scanner.line.text.as_ref());
                    if text.contains(char::is_alphabetic) {
                        sample.texts.insert(scanner.line.number, text.into_owned());
                    }
                }
                Piece::Close => {}
            }
        }
        sample.rows.extend(Some(scanner.unfinished_row()).filter(|row| !row.cells.is_empty()));
        // The cut may have shortened the last row. It counts only where it is most of the sample.
        let cells = sample.cells();
        sample.rows.pop_if(|last| is_cut && 2 * last.cells.len() < cells);
        sample
    }

    pub fn cells(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).sum()
    }
}

/// How much weight each value has.
pub fn tally<T: Ord>(weighted: impl IntoIterator<Item = (T, usize)>) -> BTreeMap<T, usize> {
    let mut weights = BTreeMap::new();
    for (value, weight) in weighted {
        *weights.entry(value).or_default() += weight;
    }
    weights
}

/// The value that comes most often. Of equals, it is the one that comes first.
pub fn commonest<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let values: Vec<T> = values.into_iter().collect();
    let counts = tally(values.iter().map(|&value| (value, 1)));
    values.into_iter().min_by_key(|value| Reverse(counts[value]))
}

/// Whether more than half of them are true.
pub fn mostly(answers: impl IntoIterator<Item = bool>) -> bool {
    answers.into_iter().map(|answer| if answer { 1 } else { -1 }).sum::<isize>() > 0
}
