//! Turns queens that are named one by one into a board.

use crate::format::read::error::{Needs, ReadError};
use crate::format::read::options::{self, Options, Purpose};
use crate::{Base, Instance, Square};

/// Two coordinates as they were written: a row and a column, or a file from 0 and a rank.
pub type Queen = (u32, u32);

pub fn of_squares(queens: &[Queen], line: usize, options: &Options) -> Result<Instance, ReadError> {
    let mut board =
        empty_board(queens, line, options, "squares do not show the size of a partial board")?;
    for &(file, rank) in queens {
        let row = board.size().checked_sub(rank as usize);
        let square = row.map(|row| Square::new(row, file as usize));
        let name = format_args!("{}{rank}", char::from(b'a' + file as u8));
        options
            .add_queen(&mut board, square, &name, line)
            .map_err(|error| blame_size(error, options))?;
    }
    Ok(board)
}

/// `base` is that of the whole text, once a board has shown it. Where `has_keys`, the rows are keys or
/// ordinals, which may have a base of their own.
pub fn of_pairs(
    queens: &[Queen],
    line: usize,
    has_keys: bool,
    base: &mut Option<Base>,
    options: &Options,
) -> Result<Instance, ReadError> {
    let no_size = "pairs are read as queens (blocked squares go in a drawing, or in `blocks = [[row, column], ...]`), and do not show the size of the board";
    let mut board = empty_board(queens, line, options, no_size)?;
    let n = board.size();
    let rows = || queens.iter().map(|queen| queen.0);
    let columns = || queens.iter().map(|queen| queen.1);
    let shown = match has_keys {
        true => base_shown(columns(), n).or(base_shown(rows(), n)),
        false => base_shown(rows().chain(columns()), n).or(base_shown(rows(), n)),
    };
    *base = base.or(shown);
    if base.is_none()
        && options.purpose != Purpose::Verify
        && !rows().chain(columns()).any(|number| number == 0)
    {
        let cause = format!("no pair holds 0 or {n}, so they could count from 0 or from 1");
        return Err(ReadError::needing(Needs::Base, line, cause));
    }
    let row_base = base_shown(rows(), n).filter(|_| has_keys).or(*base);
    let from = |number: u32, base: Option<Base>| {
        (number as usize).checked_sub(usize::from(base == Some(Base::One)))
    };
    for &(row, column) in queens {
        let square =
            from(row, row_base).zip(from(column, *base)).map(|(row, column)| {
                match options.is_transposed {
                    false => Square::new(row, column),
                    true => Square::new(column, row),
                }
            });
        let name = format_args!("({row}, {column})");
        options
            .add_queen(&mut board, square, &name, line)
            .map_err(|error| blame_size(error, options))?;
    }
    Ok(board)
}

fn base_shown(numbers: impl Iterator<Item = u32> + Clone, n: usize) -> Option<Base> {
    let holds = |wanted: usize| numbers.clone().any(|number| number as usize == wanted);
    match (holds(0), holds(n)) {
        (true, false) => Some(Base::Zero),
        (false, true) => Some(Base::One),
        _ => None,
    }
}

/// Without a size, the queens are taken for a full board.
fn empty_board(
    queens: &[Queen],
    line: usize,
    options: &Options,
    no_size: &str,
) -> Result<Instance, ReadError> {
    match options.size {
        Some(size) => options::empty_board(size, line),
        None if options.purpose == Purpose::Complete => {
            Err(ReadError::needing(Needs::Size, line, no_size))
        }
        None => options::spelled_board(queens.len(), line),
    }
}

/// A queen is off the board more likely because the board is partial than because it is wrong.
fn blame_size(error: ReadError, options: &Options) -> ReadError {
    match error {
        ReadError::Text { line, cause, .. } if options.size.is_none() => {
            ReadError::needing(Needs::Size, line, cause)
        }
        other => other,
    }
}
