//! Whether a line of text between lists could be a list, or what is left of one.

use super::Reader;
use crate::format::read::rows::cell::{self, Cell};
use crate::format::read::rows::drawing::is_coordinates;
use crate::format::read::rows::row::{Neighbour, Row};

/// It is asked at the end of a line that has text.
pub fn is_damaged(reader: &Reader) -> bool {
    let (sieve, width) = (&reader.sieve, reader.layout.width);
    let aside = sieve.rows_aside();
    if reader.layout.has_index && aside.iter().any(|row| is_coordinates(&row.cells)) {
        return false;
    }
    if sieve.could_be_board(width) {
        return true;
    }
    // The rest of the text on a line that has a list is that list's label.
    if reader.is_after_list || sieve.line().is_comment {
        return false;
    }
    let is_one_number = sieve.line().words == 0 && aside.len() == 1;
    has_digits_of_board(&sieve.line().text, width)
        || aside.first().is_some_and(|row| starts_like_list(row, width))
        || is_one_number && is_stray_number(&aside[0], reader)
        || sieve.has_digit_strings() && has_most_of_digit_string(&sieve.line().text, width)
}

/// Whether a small board shows in the digits of a line, whatever slip has made words of them:
/// `4 2l1 3`. These are `size` different columns, with no word between two of them.
fn has_digits_of_board(line: &[u8], size: usize) -> bool {
    const WIDEST_SEPARATOR: usize = 4;
    let text = String::from_utf8_lossy(line);
    let chars: Vec<char> = text.chars().collect();
    let digits: Vec<(usize, u32)> =
        chars.iter().enumerate().filter_map(|(at, c)| Some((at, c.to_digit(10)?))).collect();
    let is_separator = |between: &[char]| {
        let is_word = between.iter().filter(|c| c.is_alphabetic()).count() > 2;
        // Times, versions and dates are no boards.
        let is_within_measure = matches!(between, ['.' | ':' | '/']);
        between.len() <= WIDEST_SEPARATOR && !is_word && !is_within_measure
    };
    let is_board = |run: &[(usize, u32)]| {
        let columns: Vec<Cell> = run.iter().map(|digit| Cell::of_number(digit.1.into())).collect();
        let is_one_number = run[size - 1].0 - run[0].0 < size;
        cell::is_permutation(&columns) && !is_one_number && !cell::counts_up(&columns)
    };
    let is_measured = |run: &[(usize, u32)]| run[0].0 > 0 && chars[run[0].0 - 1] == '.';
    size >= 4
        && digits
            .chunk_by(|a, b| is_separator(&chars[a.0 + 1..b.0]))
            .filter(|run| !is_measured(run))
            .any(|run| run.windows(size).any(is_board))
}

/// The `1 3` of `1 3 O 2`.
fn starts_like_list(row: &Row, width: usize) -> bool {
    let are_columns = |start: &[Cell]| {
        start.iter().all(|cell| cell.is_number()) && cell::all_within(start, width)
    };
    row.before == Neighbour::Nothing
        && row.after != Neighbour::Colon
        && !row.is_enclosed
        && cell::trim(&row.cells).get(..2).is_some_and(are_columns)
}

/// A number by itself should be the size, a total, or the number of a board.
fn is_stray_number(row: &Row, reader: &Reader) -> bool {
    let Some(number) = row.lone_cell().and_then(Cell::number).filter(|_| row.is_bare()) else {
        return false;
    };
    let width = reader.layout.width;
    let is_padded = number > 0 && reader.sieve.line().text.starts_with(b"0");
    if !is_padded && (reader.lists..=reader.lists + 1).contains(&(number as usize)) {
        return false;
    }
    // As written, with the zeros at its start.
    let digits: Vec<u8> =
        reader.sieve.line().text.iter().copied().filter(u8::is_ascii_digit).collect();
    let are_columns = digits.iter().all(|digit| usize::from(digit - b'0') <= width);
    let is_lost_column = reader.lists > 0 && (number as usize) < width;
    let has_lost_its_spaces = digits.len() >= 3 && digits.len().abs_diff(width) <= 1;
    let is_half_a_string = reader.sieve.has_digit_strings() && 2 * digits.len() >= width;
    is_lost_column || are_columns && (has_lost_its_spaces || is_half_a_string)
}

/// Whether a word lacks at most two columns of a board, and has at most one slip: `24l3`, `24 3`.
fn has_most_of_digit_string(line: &[u8], width: usize) -> bool {
    let is_column = |c: &char| c.to_digit(10).is_some_and(|digit| digit as usize <= width);
    let is_most = |word: &str| {
        let mut columns: Vec<char> = word.chars().filter(is_column).collect();
        let slips = word.chars().count() - columns.len();
        columns.sort_unstable();
        columns.dedup();
        slips <= 1 && columns.len() >= (width - 2).max(3) && !word.contains('.')
    };
    let text = String::from_utf8_lossy(line);
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_split_by_space = words.windows(2).any(|two| is_most(&two.join(" ")));
    width >= 4 && (words.iter().any(|word| is_most(word)) || is_split_by_space)
}
