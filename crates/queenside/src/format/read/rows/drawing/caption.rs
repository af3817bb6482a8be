//! A board that is printed twice: as a drawing, and as a list, pairs or squares next to it.

use crate::Instance;
use crate::format::read::error::ReadError;
use crate::format::read::rows::cell;
use crate::format::read::rows::row::Row;

/// Queens as two coordinates each, sorted, and moved so that the least of each coordinate is 0.
/// That makes the base of no account.
#[derive(PartialEq)]
struct Pattern(Vec<(u32, u32)>);

impl Pattern {
    fn new(queens: impl Iterator<Item = (u32, u32)>) -> Self {
        let mut queens: Vec<_> = queens.collect();
        let top = queens.iter().map(|queen| queen.0).min().unwrap_or(0);
        let left = queens.iter().map(|queen| queen.1).min().unwrap_or(0);
        queens.iter_mut().for_each(|queen| *queen = (queen.0 - top, queen.1 - left));
        queens.sort_unstable();
        Self(queens)
    }
}

/// A line that could be a board of its own, unless it repeats the drawing above or below it.
pub struct Caption {
    pattern: Pattern,
    /// What to say if it does not.
    pub error: ReadError,
}

impl Caption {
    pub fn new(rows: &[Row], error: ReadError) -> Self {
        let cells = || rows.iter().flat_map(|row| &row.cells);
        let squares: Vec<_> = cells().filter_map(|cell| cell.square()).collect();
        let pairs = rows.iter().filter_map(|row| match row.cells[..] {
            [first, second] => first.number().zip(second.number()),
            _ => None,
        });
        let longest = rows.iter().map(|row| cell::trim(&row.cells)).max_by_key(|cells| cells.len());
        let list = longest.unwrap_or_default().iter().filter_map(|cell| cell.number());
        let readings = [squares, pairs.collect(), (0..).zip(list).collect()];
        let queens = readings.into_iter().max_by_key(Vec::len).unwrap_or_default();
        Self { pattern: Pattern::new(queens.into_iter()), error }
    }

    /// It may give the rows or the columns first, and count the rows from the bottom.
    pub fn describes(&self, board: &Instance) -> bool {
        let last = board.size() as u32 - 1;
        let views = [(false, false), (false, true), (true, false), (true, true)];
        views.into_iter().any(|(is_from_bottom, is_column_first)| {
            let queens = board.queens().map(|queen| {
                let (row, column) = (queen.row() as u32, queen.column() as u32);
                let row = if is_from_bottom { last - row } else { row };
                if is_column_first { (column, row) } else { (row, column) }
            });
            self.pattern == Pattern::new(queens)
        })
    }
}
