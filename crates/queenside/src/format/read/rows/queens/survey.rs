//! Whether a sample names its queens one by one, and in which style.

use super::order::is_column_first;
use super::{Layout, Queen, Style, is_pair, is_squares, sentence};
use crate::format::read::options::Options;
use crate::format::read::rows::cell::{self, Cell};
use crate::format::read::rows::lists;
use crate::format::read::rows::row::{Keys, Row};
use crate::format::read::rows::sample::{Sample, commonest, mostly};

/// With fewer, the lines could be any report.
const MIN_SENTENCES: usize = 4;

/// A layout, and how many queens of the sample it explains.
pub fn pairs(sample: &Sample, options: &Options) -> Option<(Layout, usize)> {
    let triples: Vec<&[Cell]> = sample
        .rows
        .iter()
        .filter(|row| row.is_bare() && is_pair(row, true))
        .map(|row| cell::trim(&row.cells))
        .collect();
    let has_index = triples.len() >= 4 && lists::has_index(&triples, true, options);
    let is_set_off =
        |row: &&Row| row.is_bare() || row.is_enclosed || row.before != super::Neighbour::Word;
    let rows = || sample.rows.iter().filter(|row| is_pair(row, has_index)).filter(is_set_off);
    let (depth, keys) = commonest(rows().map(|row| (row.depth, row.keys)))?;
    let rows: Vec<&Row> = rows().filter(|row| (row.depth, row.keys) == (depth, keys)).collect();

    // Up to 2, these are lists of the columns of boards of size 2.
    let is_past_two = rows.iter().any(|row| !cell::all_within(&row.cells, 2));
    let is_sure = keys != Keys::None || is_past_two || options.size.is_some_and(|size| size != 2);
    let layout = Layout {
        is_column_first: is_column_first(sample, &rows, keys == Keys::Named),
        ..Layout::new(Style::Pairs { depth, keys, has_index }, &rows, 1)
    };
    (is_sure || options.format.is_some()).then_some((layout, rows.len()))
}

pub fn squares(sample: &Sample) -> Option<(Layout, usize)> {
    let rows: Vec<&Row> = sample.rows.iter().filter(|row| is_squares(row)).collect();
    let count = |row: &&Row| row.cells.iter().filter(|cell| cell.square().is_some()).count();
    // A name such as `v2` in a sentence has the form of a square.
    let is_in_sentence = |row: &&Row| count(row) == 1 && !row.is_bare();
    let is_sure = !rows.iter().all(is_in_sentence) || rows.len() >= MIN_SENTENCES;
    let files = || rows.iter().flat_map(|row| &row.cells).filter_map(|cell| Some(cell.square()?.0));
    let is_names =
        files().all(|file| Some(file) == files().next()) && rows.iter().all(is_in_sentence);
    let is_labelled = mostly(rows.iter().map(is_in_sentence));
    let layout = Layout::new(Style::Squares { is_labelled }, &rows, rows.iter().map(count).max()?);
    (is_sure && !is_names).then(|| (layout, rows.iter().map(count).sum()))
}

/// Lines of one wording with two small numbers each: `Row 0: column 1`.
pub fn sentences(sample: &Sample) -> Option<Layout> {
    let lines: Vec<(&[Row], Queen)> = sample
        .rows
        .chunk_by(|a, b| a.line == b.line)
        .filter_map(|rows| Some((rows, sentence(rows)?)))
        .collect();
    let wording_of = |rows: &[Row]| sample.wordings.get(&rows[0].line).copied();
    let wording = commonest(lines.iter().filter_map(|line| wording_of(line.0)))?;
    let lines: Vec<_> =
        lines.into_iter().filter(|line| wording_of(line.0) == Some(wording)).collect();

    let is_small =
        |&(_, (row, column)): &(_, Queen)| sample.is_cut || row.max(column) as usize <= lines.len();
    let rows: Vec<&Row> = lines.iter().map(|line| &line.0[0]).collect();
    let small = lines.iter().filter(|line| is_small(line)).count();
    let is_sure = lines.len() >= MIN_SENTENCES && 4 * small >= 3 * lines.len();
    is_sure.then(|| Layout {
        is_column_first: is_column_first(sample, &rows, true),
        ..Layout::new(Style::Sentences { wording }, &rows, 1)
    })
}

impl Layout {
    /// `most_in_a_row` is the most queens in one of the `rows`.
    fn new(style: Style, rows: &[&Row], most_in_a_row: usize) -> Self {
        let steps = || rows.windows(2).map(|pair| pair[1].line - pair[0].line);
        let is_a_board_a_line = most_in_a_row > 1 || mostly(steps().map(|step| step == 0));
        let is_double_spaced = steps().all(|step| step > 1);
        Self { style, is_a_board_a_line, is_double_spaced, is_column_first: false }
    }
}
