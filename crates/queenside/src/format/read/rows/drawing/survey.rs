//! Whether a sample is of drawings, and of which kind.

use super::Layout;
use super::shape::{self, Dress};
use crate::format::read::options::{InputFormat, Options, Purpose};
use crate::format::read::rows::cell::Cell;
use crate::format::read::rows::marks::{self, Marks};
use crate::format::read::rows::row::Row;
use crate::format::read::rows::sample::{Sample, commonest, mostly, tally};

/// How sure it is that a sample is of drawings.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// A few rows, which count only if the sample is nothing else.
    Slight,
    /// Most of a board, at least.
    Strong,
}

/// The rows of the commonest length show the size, the marks, and which lines only stand between boards.
pub fn survey(sample: &Sample, options: &Options) -> Option<(Layout, Evidence)> {
    let dress = Dress::of(&sample.rows);
    let mut rows = sample.rows.clone();
    rows.iter_mut().for_each(|row| dress.undress(row));
    let (rows, others): (Vec<Row>, Vec<Row>) = rows
        .into_iter()
        .filter(|row| !shape::is_coordinates(&row.cells))
        .partition(shape::could_be_row);

    let row_len = row_len(&rows)?;
    let rows: Vec<&Row> = rows.iter().filter(|row| row.cells.len() == row_len).collect();
    let (rule_like, mixed): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| shape::is_rule_like(row));
    let flat_width = flat_width(&mixed, rows.len(), options).filter(|_| fills(&rows, sample));
    let width = flat_width.unwrap_or(row_len);

    let mut spacing: Vec<Cell> = rule_like.iter().map(|row| row.cells[0]).collect();
    spacing.sort_unstable();
    spacing.dedup();
    spacing.retain(|&mark| match flat_width {
        Some(_) => !is_in(mark, &mixed),
        None => options.header != Some(false) && is_spacing(mark, &rows, &mixed, width),
    });
    let is_spacing = |row: &Row| shape::is_rule_like(row) && spacing.contains(&row.cells[0]);
    let rows: Vec<&Row> = rows.into_iter().filter(|row| !is_spacing(row)).collect();

    let counts = tally(rows.iter().flat_map(|row| &row.cells).map(|&cell| (cell, 1)));
    let board_rows = rows.len() * row_len / width;
    let could_be_lists = counts.keys().all(|cell| cell.fits_a_list());
    let is_strong = if flat_width.is_some() {
        true
    } else if could_be_lists {
        is_matrix(&rows, &others, width, sample.is_cut)
    } else {
        let is_most_of_board =
            2 * board_rows >= width.max(4) || sample.is_cut && fills(&rows, sample);
        width >= 2 && is_most_of_board && !are_separators(&rows, &others)
    };
    // `Q5` is a numbered queen in a drawing, but by itself it is the square in file q.
    let is_queen = |cell: Cell| {
        !cell.is_number() && marks::is_usual_queen(cell) && (width > 1 || cell.square().is_none())
    };
    let has_queen = counts.keys().copied().any(is_queen);
    let is_named = options.format == Some(InputFormat::Drawing);
    // A board of size 1 without a queen is one blocked square, or one box.
    let is_blocked = counts.keys().all(|cell| matches!(cell.mark(), Some('X' | 'x' | '#')));
    let is_one_box = matches!(rows[..], [row] if width == 1 && row.bars > 0)
        && (is_blocked || counts.keys().all(|cell| cell.is_blank()));
    let is_one_square = is_blocked && sample.cells() == 1 || is_one_box;
    let evidence = match is_strong {
        true => Evidence::Strong,
        false if has_queen || is_named || is_one_square => Evidence::Slight,
        false => return None,
    };
    let marks = Marks::new(&counts, board_rows, options);
    Some((Layout { width, is_flat: flat_width.is_some(), dress, spacing, marks }, evidence))
}

/// The commonest length of the rows that are surely no rules and no stray symbols of a sentence.
fn row_len(rows: &[Row]) -> Option<usize> {
    let is_long = |row: &Row| row.cells.len() >= 4 || row.cells.len() >= 2 && row.is_bare();
    let is_mixed = |row: &Row| is_long(row) && !shape::is_rule_like(row);
    let starts_with_queen = |row: &Row| {
        row.is_bare() && marks::is_usual_queen(row.cells[0]) && !row.cells[0].is_number()
    };
    let is_boxed =
        |row: &Row| row.is_bare() && row.bars > 0 && !row.cells.contains(&Cell::of_char('-'));
    // From the surest kind of row to the least sure.
    let kinds: [&dyn Fn(&Row) -> bool; 5] =
        [&is_mixed, &starts_with_queen, &is_boxed, &is_long, &Row::is_bare];
    kinds.into_iter().find_map(|is_of_kind| {
        commonest(rows.iter().filter(|row| is_of_kind(row)).map(|row| row.cells.len()))
    })
}

/// The rows of a board differ, so rows that are all alike only stand between the other rows.
fn are_separators(rows: &[&Row], others: &[Row]) -> bool {
    let are_alike = rows.iter().all(|row| row.cells == rows[0].cells)
        || rows.iter().all(|row| shape::is_rule_like(row));
    let could_be_board = |row: &Row| {
        let values = row.cells.iter().filter(|cell| !cell.is_letter()).count();
        values >= 2 && (row.is_bare() || row.is_enclosed || row.cells.len() >= 4)
    };
    are_alike && others.iter().any(could_be_board)
}

/// Whether these rows hold most cells of the sample.
fn fills(rows: &[&Row], sample: &Sample) -> bool {
    2 * rows.iter().map(|row| row.cells.len()).sum::<usize>() > sample.cells()
}

/// The size of the boards, if each row is a whole one: n² squares with about n queens.
/// `rows` are those of `all_rows` that have more than one kind of mark.
fn flat_width(rows: &[&Row], all_rows: usize, options: &Options) -> Option<usize> {
    let len = rows.first()?.cells.len();
    let width = len.isqrt();
    if width < 4 || width * width != len || options.size == Some(len) {
        return None;
    }
    // Empty rows aside, a row of a larger drawing has one queen.
    let has_many_queens = |row: &&Row| {
        let counts = tally(row.cells.iter().map(|&cell| (cell, 1)));
        let queens = len - counts.values().max().unwrap_or(&0);
        counts.len() == 2 && 2 * queens > width && queens <= 2 * width
    };
    // An instance has any number of blocked squares in a row.
    let could_be_instance = options.purpose != Purpose::Verify && all_rows == len;
    let is_list = |row: &&Row| {
        row.cells.iter().all(|cell| cell.fits_a_list())
            && row.cells.iter().any(|cell| !cell.is_number())
    };
    let is_flat = options.size == Some(width) || mostly(rows.iter().map(has_many_queens));
    (is_flat && !could_be_instance && !rows.iter().any(is_list)).then_some(width)
}

/// Whether the rows that are all `mark` stand between boards, rather than in them.
fn is_spacing(mark: Cell, rows: &[&Row], mixed: &[&Row], width: usize) -> bool {
    let is_all_mark = |row: &Row| shape::is_rule_like(row) && row.cells[0] == mark;
    let is_other_rule =
        |row: &Row| !is_all_mark(row) && shape::is_rule_like(row) && !is_in(row.cells[0], mixed);
    // A run is the rows in turn that are all `mark`, or that are not. These are their lengths.
    let mut own_runs = Vec::new();
    let mut other_runs = Vec::new();
    for run in rows.chunk_by(|a, b| is_all_mark(a) == is_all_mark(b)) {
        let lens = if is_all_mark(run[0]) { &mut own_runs } else { &mut other_runs };
        lens.push(run.iter().filter(|row| !is_other_rule(row)).count());
    }
    let are_whole_boards = |lens: &[usize]| lens.iter().all(|len| len.is_multiple_of(width));
    let other_rows: usize = other_runs.iter().sum();
    // Nobody draws a rule with these.
    let is_surely_square =
        mark.is_number() || mark.is_letter() || mark == Cell::FALSE || mark == Cell::of_char('.');
    let is_one_empty_board = own_runs.len() == 1 && are_whole_boards(&own_runs);
    if is_surely_square || other_rows < width || is_one_empty_board {
        return false;
    }
    // The sample may end within a board.
    let whole_runs = &other_runs[..other_runs.len() - usize::from(other_runs.len() > 2)];
    let is_needless = !rows.len().is_multiple_of(width) || mixed.len() >= width;
    are_whole_boards(whole_runs) || !is_in(mark, mixed) && is_needless
}

fn is_in(mark: Cell, rows: &[&Row]) -> bool {
    rows.iter().any(|row| row.cells.contains(&mark))
}

/// Rows of `0`, `1` and `.` can also be lists of columns. They are a matrix where about n rows of n
/// stand together, with few other lists among them.
fn is_matrix(rows: &[&Row], others: &[Row], width: usize, is_cut: bool) -> bool {
    let has_number =
        |row: &&Row| row.cells.iter().any(|cell| cell.number().is_some_and(|number| number > 0));
    let is_blank = rows.iter().all(|row| row.cells.iter().all(|cell| !cell.is_number()));
    let lists = others.iter().filter(|row| row.cells.len() == width).count();
    let has_one_queen = |row: &&Row| {
        let queens = row.cells.iter().filter_map(|cell| cell.number()).filter(|&number| number > 0);
        queens.count() == 1
    };
    let is_long_enough = if rows.iter().any(has_number) {
        let is_cut_short = (is_cut || 2 * rows.len() >= width)
            && rows.len() >= 2
            && mostly(rows.iter().map(has_one_queen));
        rows.len() >= width || is_cut_short
    } else {
        rows.len().is_multiple_of(width) || is_cut && rows.len() >= 2
    };
    (width >= 3 || width == 2 && is_blank) && is_long_enough && rows.len() >= 2 * lists
}
