//! Whether a sample is of lists of columns, and of which kind.

use super::{Layout, blanks, could_be_list};
use crate::format::read::options::{Options, Purpose};
use crate::format::read::rows::cell::{self, Cell};
use crate::format::read::rows::row::Row;
use crate::format::read::rows::sample::{Sample, commonest, mostly};

/// A layout, and how many queens of the sample it explains.
pub fn survey(sample: &Sample, options: &Options) -> Option<(Layout, usize)> {
    let lists = a_list_a_row(sample, options);
    let column = one_number_a_line(sample);
    // Of equals, the later one wins.
    [lists, column].into_iter().flatten().max_by_key(|&(_, queens)| queens)
}

fn a_list_a_row(sample: &Sample, options: &Options) -> Option<(Layout, usize)> {
    let is_long = |row: &Row| match cell::trim(&row.cells).len() {
        // Blank cells may be empty rows.
        ..2 => row.cells.len() >= 4 && row.is_bare() && options.purpose != Purpose::Verify,
        2 | 3 => row.is_bare() || row.is_enclosed,
        _ => true,
    };
    let rows: Vec<&Row> =
        sample.rows.iter().filter(|row| could_be_list(row) && is_long(row)).collect();
    let lists: Vec<Vec<Cell>> = rows.iter().map(|row| blanks::unpadded(&row.cells)).collect();
    // A header is one shorter than the rows that have an index, and so loses a tie.
    let lens = || {
        lists.iter().skip(usize::from(lists.len() == 2 && cell::counts_up(&lists[0]))).map(Vec::len)
    };
    let len = commonest(lens().filter(|&len| len > 3)).or(commonest(lens()))?;
    let usual: Vec<&[Cell]> =
        lists.iter().map(Vec::as_slice).filter(|list| list.len() == len).collect();

    let first_line = rows.iter().zip(&lists).find(|(_, list)| list.len() == len)?.0.line;
    let names_columns = |row: &Row| row.cells[0].is_blank() || row.cells.len() + 1 >= len;
    let has_header = options.header == Some(true)
        || sample.rows.iter().any(|row| row.line + 1 == first_line && names_columns(row));
    let has_index = has_index(&usual, has_header, options)
        || options.header != Some(false) && is_table(&lists[0], &usual, options);
    let width = len - usize::from(has_index);
    let is_wrapped = !has_index
        && rows.iter().all(|row| row.is_bare() && !row.is_enclosed)
        && is_wrapped(&lists, len);
    let layout = Layout { width, has_index, is_joined: is_wrapped };
    let is_pairs = width == 2
        && !is_wrapped
        && (options.size.is_some_and(|size| size != 2)
            || !usual.iter().all(|list| cell::all_within(&list[len - 2..], 2)));
    (!is_pairs).then(|| (layout, lists.iter().map(Vec::len).sum()))
}

/// Whether the top row numbers all columns but the first, and the first column numbers the rows.
fn is_table(top: &[Cell], lists: &[&[Cell]], options: &Options) -> bool {
    let first_column: Vec<Cell> = lists.iter().filter_map(|list| list.first().copied()).collect();
    top.len() >= 4
        && top.len() + 1 == lists[0].len()
        && options.size != Some(lists[0].len())
        && cell::counts_up(top)
        && cell::counts_up(&first_column)
}

/// Whether the first number of each list only counts the lists.
///
/// The first columns of real solutions can count up too, as they do for n = 6. So the lists must
/// also make better boards without it.
pub fn has_index(lists: &[&[Cell]], has_header: bool, options: &Options) -> bool {
    let len = lists[0].len();
    if len < 3 || options.size == Some(len) || !first_column_counts(lists) {
        return false;
    }
    let size_agrees = options.size == Some(len - 1);
    let permutations =
        |skipped: usize| lists.iter().filter(|list| cell::is_permutation(&list[skipped..])).count();
    let makes_better_boards = len > 4 && permutations(1) > permutations(0);
    if let [only] = lists {
        let starts_a_count = cell::counts_up(&only[..1]);
        let is_whole_board = len > 4 && permutations(1) == 1;
        return starts_a_count
            && (has_header && makes_better_boards || size_agrees && is_whole_board);
    }
    let runs_off_the_board = lists.iter().any(|list| !cell::all_within(&list[..1], len));
    let is_of_pairs = len == 3 && lists.len() >= 4;
    size_agrees || runs_off_the_board || is_of_pairs || makes_better_boards
}

/// Whether the first numbers of the lists count up. The count may start again, for another table.
fn first_column_counts(lists: &[&[Cell]]) -> bool {
    let steps = || lists.windows(2).map(|pair| (pair[0][0], pair[1][0]));
    let goes_on = |(before, next): (Cell, Cell)| next.follows(before);
    let starts_again = |(before, next): (Cell, Cell)| cell::counts_up(&[next]) && before > next;
    steps().take(1).all(goes_on) && steps().all(|step| goes_on(step) || starts_again(step))
}

/// Whether the lines are parts of one long list: their numbers are too large for them, and all differ.
fn is_wrapped(lists: &[Vec<Cell>], len: usize) -> bool {
    let mut numbers = lists.concat();
    numbers.sort_unstable();
    lists.len() >= 2
        && len > 3
        && numbers.windows(2).all(|pair| pair[0] != pair[1])
        && !cell::all_within(&numbers, len)
}

fn one_number_a_line(sample: &Sample) -> Option<(Layout, usize)> {
    let rows = || sample.rows.iter().filter(|row| row.is_bare() && could_be_list(row));
    let cells: Vec<Cell> = rows().filter_map(Row::lone_cell).collect();
    let is_one_total =
        matches!(cells[..], [only] if !cell::all_within(&[only], 1)) && sample.wordings.len() > 1;
    let is_alone = mostly(rows().map(|row| row.lone_cell().is_some()));
    // `[0]` is a whole list.
    let are_lists = rows().all(|row| row.is_enclosed) && cell::all_within(&cells, 1);
    let layout = Layout { width: 1, has_index: false, is_joined: !are_lists };
    (is_alone && !is_one_total).then_some((layout, cells.len()))
}
