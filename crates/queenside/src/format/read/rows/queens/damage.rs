//! Whether a line of text could be a queen with a slip in it, or a board in another notation.

use super::{Reader, Style};
use crate::format::read::rows::cell::{self, Cell};
use crate::format::read::rows::row::{Keys, Neighbour, Row};

/// It is asked at the end of a line that has text.
pub fn is_damaged(reader: &Reader) -> bool {
    let aside = reader.sieve.rows_aside();
    reader.sieve.could_be_board(0)
        || match reader.layout.style {
            Style::Pairs { depth, keys, .. } => {
                aside.iter().any(|row| row.depth == depth && is_like_pair(row, keys, reader))
            }
            Style::Squares { .. } => has_stray_squares(reader),
            Style::Sentences { .. } => false,
        }
}

/// `row` has as many brackets round it as the pairs, and these have `keys`.
fn is_like_pair(row: &Row, keys: Keys, reader: &Reader) -> bool {
    if keys == Keys::Named || row.keys == Keys::Named {
        return row.keys == keys;
    }
    let cells = cell::trim(&row.cells);
    let is_in_board = !reader.queens.is_empty();
    let is_value =
        |cell: &Cell| cell.is_number() || cell.square().is_some() || *cell == Cell::ODD_NUMBER;
    let is_header = !is_in_board && cell::counts_up(cells);
    let is_label = row.after == Neighbour::Colon;
    if !cells.iter().any(is_value) || is_header || is_label {
        return false;
    }
    let is_set_off = cells.len() > 1 && (row.depth > 0 || row.is_bare());
    let is_half_a_pair = is_in_board
        && row.before == Neighbour::Nothing
        && reader.sieve.line().words == 0
        && cell::all_within(cells, reader.queens.len() + 1);
    is_set_off || is_half_a_pair
}

fn has_stray_squares(reader: &Reader) -> bool {
    let (aside, line) = (reader.sieve.rows_aside(), reader.sieve.line());
    let squares_in = |row: &Row| row.cells.iter().filter(|cell| cell.square().is_some()).count();
    if aside.iter().any(|row| cell::trim(&row.cells).len() > 1 && squares_in(row) > 0) {
        return true;
    }
    // A slip makes a word among the squares of a line: `b4 d3 a22x c1`, `b4 d3a2 c1`.
    let is_cut_by_word = (1..4).contains(&reader.queens.len()) && line.words > 0 && !line.has_colon;
    let has_several = aside.iter().map(squares_in).sum::<usize>() > 1;
    reader.layout.is_a_board_a_line && (is_cut_by_word || has_several)
}
