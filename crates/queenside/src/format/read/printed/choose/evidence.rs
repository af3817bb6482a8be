//! Whether a series is boards at all.
//!
//! - A *sure* series, such as rows of marks or of small numbers, is boards whatever its values.
//! - A *weak* one, such as `Step #: # conflicts`, is boards if most of what it makes are solutions, or have
//!   the size of the other boards. In a text without other boards, the likeliest weak series is taken.

use std::collections::HashSet;

use super::members::Members;
use super::score::Trial;
use crate::format::read::options::{InputFormat, Purpose, ReadOptions};
use crate::format::read::printed::cell::{self, Cell};
use crate::format::read::printed::record::Record;
use crate::format::read::printed::shape::Form;
use crate::format::read::printed::{CARRIED_RECORDS, wording};

/// Whether a series is boards by its shape alone.
pub fn is_sure(members: &Members<'_>) -> bool {
    members.own().any(|record| match record.form {
        Form::Marks | Form::Numbers | Form::Sparse | Form::Axis => true,
        // `i7 x64` and `c1 c3 c5` are names.
        Form::Squares => {
            let files: HashSet<_> =
                record.cells.iter().filter_map(|cell| Some(cell.square()?.0)).collect();
            record.cells.len() >= 3 && files.len() > 1
        }
        Form::Loose(unit) if record.cells.len() >= 3 * unit => {
            !record.body_shape().contains(char::is_alphabetic) || wording::is_about_queens(record)
        }
        _ => false,
    })
}

/// Whether most of what a weak series makes are solutions, or could be wrong boards of size `n`.
pub fn is_like_boards(trial: &Trial, members: &Members<'_>, n: Option<usize>) -> bool {
    let first = members.records[0];
    let is_about_queens = wording::is_about_queens(first);
    let could_be_wrong_board = match (first.form, trial.choice.decoder.format()) {
        // Rows of marks that make a square are a drawing, and so are several that differ.
        (Form::Ornament, InputFormat::Drawing) => {
            let differ =
                |two: &[&Record]| two[0].cells != two[1].cells && two[0].line + 1 == two[1].line;
            let is_square = !trial.boards.is_empty()
                || trial.errors > 0
                    && members.records.windows(2).filter(|two| differ(two)).count() > 1;
            return first.cells.len() > 2 && is_square;
        }
        // So are lines of two marks, or of two numbers that are too small for a table of results.
        (Form::Loose(2), InputFormat::Numbers | InputFormat::Drawing)
            if !first.has_words() && members.records.len() > 1 =>
        {
            return true;
        }
        (Form::Figures, _) if trial.sizes().any(|size| Some(size) == n) => return true,
        (Form::Names | Form::Ornament, _) => false,
        (Form::Loose(1), InputFormat::Numbers) => is_about_queens || !first.has_words(),
        // Pairs number their rows from the top, and a table of results for n = 4, 5, 6 does not.
        (Form::Loose(unit), InputFormat::Pairs) => {
            is_about_queens || first.cells[unit - 2] <= Cell::of_number(1)
        }
        _ => true,
    };
    let has_size = |size: usize| {
        size > 2 && n.is_some_and(|n| size.abs_diff(n) <= usize::from(is_about_queens))
    };
    let alike = trial
        .boards
        .iter()
        .filter(|&&(size, is_solution)| is_solution || could_be_wrong_board && has_size(size));
    2 * alike.count() > trial.boards.len()
}

/// Whether a weak series is worth a verdict, in a text that has nothing better.
pub fn is_plausible(
    trial: &Trial,
    members: &Members<'_>,
    window: &[Record],
    options: &ReadOptions,
) -> bool {
    let first = members.records[0];
    let is_everything =
        window.iter().all(|record| record.series() == first.series() || record.is_rule());
    let is_named =
        wording::is_about_queens(first) || trial.choice.decoder.format() == InputFormat::Squares;
    let is_listed =
        first.body().len() > 1 && first.ends_with_body() && first.label().ends_with([':', '[']);
    let is_pair = trial.choice.decoder.format() == InputFormat::Pairs;
    if !trial.choice.is_wanted || members.own().all(Record::says_none) {
        false
    } else if first.form == Form::Ornament {
        let is_list = trial.choice.decoder.format() == InputFormat::Numbers;
        let is_readable = trial.errors == 0 || first.cells.len() > 2 && is_list;
        let is_one_queen = matches!(*cell::trim(&first.cells), [only] if only.is_queen());
        is_one_queen || is_everything && is_readable && !first.is_frame
    } else if first.form == Form::Names {
        is_everything
    } else if trial.sizes().any(|size| size > 1) || first.is_row() {
        first.is_row() || !first.has_words() || is_named || is_listed
    } else if options.purpose != Purpose::Verify
        && (first.form != Form::Loose(1) || first.has_square())
    {
        // A partial board may have one queen.
        !first.has_words() || is_named || is_listed
    } else {
        // One stray `(0)`, or a total, is no solution for n = 1.
        let mentions_one =
            window.iter().any(|record| record.has_words() && record.cells == [Cell::of_number(1)]);
        let is_alone = is_everything && !is_pair || first.label() == "[" && mentions_one;
        let is_corner =
            first.body().iter().all(|cell| cell.number().is_none_or(|number| number <= 1));
        match options.size {
            Some(size) => is_corner && (size == 1 || first.has_square()),
            None => is_corner && is_alone && !first.has_words(),
        }
    }
}

/// Whether records could be the start of a board that is too long for one window: they run to its end,
/// and their columns nearly all differ, and do not only count.
pub fn is_start_of_long_board(members: &Members<'_>) -> bool {
    let records = &members.records;
    let could_be_board = records.len() >= CARRIED_RECORDS
        && members.reaches_end
        && !members.gaps.is_empty()
        && !records[0].form.is_drawn()
        && (!records[1].has_words() || wording::is_about_queens(records[1]));
    if !could_be_board {
        return false;
    }
    // Of loose values, such as a pair, the last one is the column.
    let columns = records.iter().flat_map(|record| {
        &record.cells[if record.is_row() { 0 } else { record.cells.len() - 1 }..]
    });
    let columns: Vec<Cell> = columns.copied().filter(|cell| cell.number().is_some()).collect();
    let different = HashSet::<&Cell>::from_iter(&columns).len();
    !cell::are_counting(&columns) && 100 * different > 99 * columns.len()
}
