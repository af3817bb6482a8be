//! What is left of an instance: its open rows and columns, and the free squares where they cross.
//!
//! The squares are not listed, so this takes memory linear in n and works at any size.

use queenside_core::common::error::{self, Error};
use queenside_core::common::random::Random;
use queenside_core::common::stop::Stop;

use super::blocked::Blocked;
use super::line::BoardLine;
use super::local::LocalSearch;
use super::taken::TakenDiagonals;
use crate::board::{EMPTY_ROW, Instance, Line, Solution, Square};

pub(super) struct Open {
    pub n: usize,
    /// The open rows, in order.
    pub rows: Vec<u32>,
    /// The open columns, in order. There are as many as rows.
    pub columns: Vec<u32>,
    /// For each row of the board its queen's column, or `EMPTY_ROW`.
    queens: Vec<u32>,
    column_has_queen: Vec<bool>,
    diagonals: TakenDiagonals,
    blocked: Blocked,
}

impl Open {
    /// `None` if the given queens are at fault, or a whole row or column is excluded.
    pub fn new(instance: &Instance) -> Result<Option<Self>, Error> {
        let n = instance.size();
        if instance.at_most_one_queen_a_row().is_none() {
            return Ok(None);
        }
        let mut open = Self {
            n,
            rows: error::filled(n, 0)?,
            columns: error::filled(n, 0)?,
            queens: error::filled(n, EMPTY_ROW)?,
            column_has_queen: error::filled(n, false)?,
            diagonals: TakenDiagonals::new(n)?,
            blocked: Blocked::new(instance)?,
        };
        for (kind, number) in instance.excluded_lines() {
            if matches!(kind, Line::Row | Line::Column) {
                return Ok(None);
            }
            open.diagonals.insert(kind, number);
        }
        for queen in instance.queens() {
            if !open.is_free(queen) {
                return Ok(None);
            }
            open.place(queen);
        }
        for number in 0..n {
            open.rows[number] = number as u32;
            open.columns[number] = number as u32;
        }
        open.drop_filled_lines();
        Ok(Some(open))
    }

    /// Puts a queen on a free square. Its row and column stay listed until `drop_filled_lines`.
    pub fn place(&mut self, queen: Square) {
        self.queens[queen.row()] = queen.column() as u32;
        self.column_has_queen[queen.column()] = true;
        self.diagonals.toggle(queen);
    }

    pub fn drop_filled_lines(&mut self) {
        self.rows.retain(|&row| self.queens[row as usize] == EMPTY_ROW);
        self.columns.retain(|&column| !self.column_has_queen[column as usize]);
    }

    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        self.queens[square.row()] == EMPTY_ROW
            && !self.column_has_queen[square.column()]
            && self.diagonals.spare(square)
            && !self.blocked.contains(square)
    }

    /// Whether a line has a queen or is excluded.
    pub fn is_taken(&self, line: BoardLine) -> bool {
        let number = line.number as usize;
        match line.kind {
            Line::Row => self.queens[number] != EMPTY_ROW,
            Line::Column => self.column_has_queen[number],
            kind => self.diagonals.contains(kind, number),
        }
    }

    pub fn blocked_squares(&self) -> usize {
        self.blocked.len()
    }

    /// The open rows, and then the open columns.
    pub fn lines(&self) -> impl Iterator<Item = BoardLine> {
        let rows = self.rows.iter().map(|&number| BoardLine { kind: Line::Row, number });
        let columns = self.columns.iter().map(|&number| BoardLine { kind: Line::Column, number });
        rows.chain(columns)
    }

    /// The open columns for a row, and the open rows for a column.
    pub fn across(&self, line: BoardLine) -> &[u32] {
        if line.kind == Line::Row { &self.columns } else { &self.rows }
    }

    /// A step that goes round all places in `across` and spreads its first few visits evenly. To
    /// go from one end would mean a long wait on each line of a board whose one side is taken.
    pub fn spreading_step(&self) -> usize {
        let len = self.rows.len();
        let are_coprime = |mut a: usize, mut b: usize| {
            while b > 0 {
                (a, b) = (b, a % b);
            }
            a == 1
        };
        // 0.618 is the golden section, whose multiples are the most evenly spread.
        (len * 618 / 1000..len).find(|&step| are_coprime(len, step)).unwrap_or(0)
    }

    /// Tries to extend `first`, peaceful queens on free squares, to a queen for each open row.
    pub fn search_locally(
        &self,
        first: &[Square],
        steps: u64,
        random: &mut Random,
        stop: &Stop<'_>,
    ) -> Result<Option<Vec<Square>>, Error> {
        let mut diagonals = self.diagonals.clone();
        first.iter().for_each(|&queen| diagonals.toggle(queen));
        let rows = without(&self.rows, first.iter().map(|queen| queen.row()))?;
        let mut columns = without(&self.columns, first.iter().map(|queen| queen.column()))?;
        random.shuffle(&mut columns);

        let row_of = |index: usize| rows[index] as usize;
        let is_blocked = |square| self.blocked.contains(square);
        let mut search = LocalSearch::new(columns, diagonals, row_of, is_blocked);
        if !search.attempt(steps, random, stop) {
            return Ok(None);
        }
        let mut queens = Vec::new();
        queens.try_reserve_exact(self.rows.len()).map_err(|_| Error::OutOfMemory)?;
        queens.extend(first);
        for (index, column) in search.into_columns().into_iter().enumerate() {
            queens.push(Square::new(row_of(index), column as usize));
        }
        Ok(Some(queens))
    }

    /// The whole board with these queens added, if it passes a check that no solver has a part in.
    pub fn solution(
        &self,
        added: impl IntoIterator<Item = Square>,
        instance: &Instance,
    ) -> Result<Solution, Error> {
        let mut columns = error::filled(self.n, EMPTY_ROW)?;
        columns.copy_from_slice(&self.queens);
        for queen in added {
            columns[queen.row()] = queen.column() as u32;
        }
        let keeps_given = |solution: &Solution| {
            let given = instance.at_most_one_queen_a_row().unwrap_or_default();
            let mut pairs = given.iter().zip(solution.columns());
            pairs.all(|(given, found)| *given == EMPTY_ROW || given == found)
        };
        let is_allowed = |solution: &Solution| {
            !instance.has_blocks() || !solution.queens().any(|queen| instance.is_blocked(queen))
        };
        Solution::new(columns)
            .ok()
            .filter(|solution| keeps_given(solution) && is_allowed(solution))
            .ok_or(Error::CheckFailed("a completion is not a solution"))
    }
}

/// The ordered `numbers`, less some.
pub(super) fn without(
    numbers: &[u32],
    less: impl Iterator<Item = usize>,
) -> Result<Vec<u32>, Error> {
    let mut less: Vec<_> = less.collect();
    less.sort_unstable();
    let mut kept = Vec::new();
    kept.try_reserve_exact(numbers.len()).map_err(|_| Error::OutOfMemory)?;
    kept.extend(numbers.iter().filter(|&&number| less.binary_search(&(number as usize)).is_err()));
    Ok(kept)
}
