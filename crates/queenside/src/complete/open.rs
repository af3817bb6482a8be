//! What is left of an instance: its open rows and columns, and the free squares where they cross.

use super::{Diagonals, LocalSearch};
use crate::board::EMPTY_ROW;
use crate::random::Random;
use crate::{Error, Instance, Line, Solution, Square};

/// `Error::TooOpen` quotes both.
const MAX_ROWS: usize = 1 << 14;
const MAX_SQUARES: usize = 16_000_000;

pub(super) struct Open<'a> {
    instance: &'a Instance,
    given: &'a [u32],
    pub rows: Vec<u32>,
    columns: Vec<u32>,
    diagonals: Diagonals,
}

/// The free squares, row by row and left to right.
pub(super) struct FreeSquares {
    /// The number of open rows. Those are lines 0 onwards, and the open columns the lines after them.
    pub rows: usize,
    /// For each square its row's line, its column's, and a line for each of its diagonals.
    pub lines: Vec<[u32; 4]>,
    /// The column on the board of each open one.
    pub columns: Vec<u32>,
}

impl<'a> Open<'a> {
    /// `None` if the given queens, or a whole excluded row or column, rule out any completion.
    pub fn new(instance: &'a Instance) -> Result<Option<Self>, Error> {
        let Some(given) = instance.at_most_one_queen_a_row() else { return Ok(None) };
        let n = instance.size();
        let (mut diagonals, mut is_taken) = (Diagonals::new(n)?, vec![false; n]);
        for (kind, number) in instance.excluded_lines() {
            if matches!(kind, Line::Row | Line::Column) {
                return Ok(None);
            }
            diagonals.exclude(kind, number);
        }
        for queen in instance.queens() {
            let is_attacked = std::mem::replace(&mut is_taken[queen.column()], true)
                || !diagonals.are_free(queen);
            if is_attacked || instance.is_blocked_by_itself(queen) {
                return Ok(None);
            }
            diagonals.toggle(queen);
        }
        let rows = (0..n as u32).filter(|&row| given[row as usize] == EMPTY_ROW).collect();
        let columns = (0..n as u32).filter(|&column| !is_taken[column as usize]).collect();
        Ok(Some(Self { instance, given, rows, columns, diagonals }))
    }

    pub fn local_search(
        &self,
        random: &mut Random,
    ) -> LocalSearch<impl Fn(usize) -> usize + use<'_>, impl Fn(Square) -> bool + use<'_>> {
        let (row_of, is_blocked) = (
            |row: usize| self.rows[row] as usize,
            |square| self.instance.is_blocked_by_itself(square),
        );
        let mut columns = self.columns.clone();
        random.shuffle(&mut columns);
        LocalSearch::new(columns, self.diagonals.clone(), row_of, is_blocked)
    }

    fn free_square(&self, row: u32, column: u32) -> Option<Square> {
        let square = Square::new(row as usize, column as usize);
        (self.diagonals.are_free(square) && !self.instance.is_blocked_by_itself(square))
            .then_some(square)
    }

    /// Whether an open row or column has no free square.
    pub fn has_dead_line(&self, is_stopped: &dyn Fn() -> bool) -> Result<bool, Error> {
        for (&row, &column) in self.rows.iter().zip(&self.columns) {
            if self.columns.iter().all(|&column| self.free_square(row, column).is_none())
                || self.rows.iter().all(|&row| self.free_square(row, column).is_none())
            {
                return Ok(true);
            }
            if is_stopped() {
                return Err(Error::Stopped);
            }
        }
        Ok(false)
    }

    pub fn free_squares(&self, is_stopped: &dyn Fn() -> bool) -> Result<FreeSquares, Error> {
        let (n, rows) = (self.instance.size(), self.rows.len());
        if rows > MAX_ROWS {
            return Err(Error::TooOpen);
        }
        let mut lines = Vec::new();
        for (row_line, &row) in self.rows.iter().enumerate() {
            for (place, &column) in self.columns.iter().enumerate() {
                let Some(square) = self.free_square(row, column) else { continue };
                let [diagonal, anti_diagonal] = [Line::Diagonal, Line::AntiDiagonal]
                    .map(|line| 2 * rows + line.through(square, n));
                lines.push(
                    [row_line, rows + place, diagonal, 2 * n + anti_diagonal]
                        .map(|line| line as u32),
                );
            }
            if lines.len() > MAX_SQUARES {
                return Err(Error::TooOpen);
            }
            if is_stopped() {
                return Err(Error::Stopped);
            }
        }
        Ok(FreeSquares { rows, lines, columns: self.columns.clone() })
    }

    /// The whole board with these columns in the open rows, if it passes a check that no solver has a part in.
    pub fn solution(&self, open_columns: &[u32]) -> Result<Solution, Error> {
        let mut columns = self.given.to_vec();
        self.rows
            .iter()
            .zip(open_columns)
            .for_each(|(&row, &column)| columns[row as usize] = column);
        let is_allowed = |solution: &Solution| {
            !self.instance.has_blocks()
                || !solution.queens().any(|queen| self.instance.is_blocked(queen))
        };
        Solution::new(columns)
            .ok()
            .filter(is_allowed)
            .ok_or(Error::CheckFailed("a completion is not a solution"))
    }
}
