//! The squares that a table's queens may take.

use super::shape::Shape;
use crate::common::bits;
use crate::count::pairs::Parity;
use crate::count::plan::{LineSet, MAX_SIZE, line_counts};

/// For each row of a shape, the open columns of its side.
#[derive(Clone, Copy)]
pub struct OpenSquares {
    pub n: usize,
    pub shape: Shape,
    columns: [LineSet; MAX_SIZE],
}

impl OpenSquares {
    /// `open` gives the columns that a row has on a side. Any past the board's edge are ignored.
    pub fn new(n: usize, shape: Shape, open: impl Fn(usize, Parity) -> LineSet) -> Self {
        let mut columns = [LineSet(0); _];
        for side in Parity::BOTH {
            let on_board = bits::below(line_counts(n)[side]) as u16;
            for row in bits::members(shape.sides[side].into()) {
                columns[row] = LineSet(open(row, side).0 & on_board);
            }
        }
        Self { n, shape, columns }
    }

    /// Each row of a side, and its open columns.
    pub fn rows(&self, side: Parity) -> impl Iterator<Item = (usize, LineSet)> {
        bits::members(self.shape.sides[side].into()).map(|row| (row, self.columns[row]))
    }

    /// What is left if one queen of this side, which must have some, is in this column. She is the one
    /// who attacks the most.
    pub fn with_queen_fixed(mut self, side: Parity, column: usize) -> Self {
        let rows_of = |side| bits::members(self.shape.sides[side].into());
        let (_, own_row) = nearest_to(rows_of(side), || rows_of(side.other()));
        self.columns[own_row].0 &= 1 << column;
        for row in rows_of(side.other()) {
            let distance = row.abs_diff(own_row);
            let own_column = side.line(column);
            let attacked = [own_column.checked_sub(distance), Some(own_column + distance)];
            for attacked in attacked.into_iter().flatten() {
                self.columns[row].0 &= !1u16.unbounded_shl(attacked as u32 / 2);
            }
        }
        self
    }
}

/// The position among `rows` of the one that is nearest to the `others`, and that row. The nearer two
/// rows are, the fewer of the diagonals between them leave the board, and so the more attacks there are.
pub fn nearest_to<I: Iterator<Item = usize>>(
    rows: impl Iterator<Item = usize>,
    others: impl Fn() -> I,
) -> (usize, usize) {
    let distance = |row: usize| others().map(|other| other.abs_diff(row)).sum::<usize>();
    rows.enumerate().min_by_key(|&(_, row)| distance(row)).expect("the side has a queen")
}
