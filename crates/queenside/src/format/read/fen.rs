//! The board field of Forsyth-Edwards notation, a line each. The fields after it are skipped.

use super::source::Source;
use super::{Next, ReadError};
use crate::board::{EMPTY_ROW, MAX_SIZE};
use crate::{Error, Instance, Square};

pub(super) fn next(source: &mut Source<'_>) -> Next {
    source.skip_to_board();
    if source.peek().is_none() {
        return Ok(None);
    }
    source.eat('"');
    let (line, mut columns, mut more_queens, mut first_width) =
        (source.line, Vec::new(), Vec::new(), None);
    loop {
        let (mut width, mut leftmost) = (0, EMPTY_ROW);
        loop {
            width += source.number().unwrap_or(0) as usize;
            Error::check_size(width, MAX_SIZE, "a board").map_err(|error| source.error(error))?;
            if source.take_if(|c| c == 'Q' || c == 'q').is_none() {
                break;
            }
            match leftmost {
                EMPTY_ROW => leftmost = width as u32,
                _ => more_queens.push(Square::new(columns.len(), width)),
            }
            width += 1;
        }
        if width == 0 || !source.peek().is_none_or(|c| c.is_whitespace() || "/\"".contains(c)) {
            return Err(source.expected("`Q` or a number of empty squares"));
        }
        let n = *first_width.get_or_insert(width);
        if width != n {
            return Err(source.error(format!(
                "row {} has {width} squares, but the rows above have {n}",
                columns.len()
            )));
        }
        columns.try_reserve(1).map_err(|_| source.error(Error::OutOfMemory))?;
        columns.push(leftmost);
        if !source.eat('/') {
            break;
        }
    }
    if let Some(n) = first_width.filter(|&n| n != columns.len()) {
        return Err(ReadError::at(
            line,
            format!("the board has {n} columns, but {} rows", columns.len()),
        ));
    }
    source.skip_while(|c| c != '\n' && c != '/');
    if source.peek() == Some('/') {
        return Err(source.error("a second board stands on the line; give each a line of its own"));
    }
    let mut board = Instance::from_columns(columns);
    more_queens
        .into_iter()
        .try_for_each(|queen| board.add_queen(queen).map(drop))
        .expect("every row has the board's width");
    Ok(Some((line, board)))
}
