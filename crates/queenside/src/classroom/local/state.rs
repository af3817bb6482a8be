//! One queen in each row, with the number of queens on every line. From those numbers, the cost of
//! any move follows in constant time.

use std::fmt;

use queenside_core::common::random::Random;
use queenside_core::common::{Error, error};

use crate::board::{Instance, Solution, Square};

/// A table of costs has n² numbers, which past this size nobody reads.
const MAX_SIZE_OF_TABLE: usize = 1000;

/// A board with one queen in each row, attacked or not.
///
/// ```
/// use queenside::{Square, textbook::local::State};
///
/// let state = State::new(&[4, 5, 6, 3, 4, 5, 6, 5])?;
/// assert_eq!(state.cost(), 17);
/// assert_eq!(state.cost_after(Square::new(1, 0)), Some(12));
/// assert_eq!(state.best_moves().len(), 8);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    n: usize,
    columns: Vec<u32>,
    /// The queens on each of the n columns, then the 2n diagonals, then the 2n anti-diagonals.
    queens_on: Vec<u32>,
    cost: u64,
}

impl State {
    /// The state with these columns, top row first.
    ///
    /// # Errors
    ///
    /// If a column is off the board, or the memory is not to be had.
    pub fn new(columns: &[u32]) -> Result<Self, Error> {
        if columns.iter().any(|&column| column as usize >= columns.len()) {
            return Err(Error::OffBoard);
        }
        let mut state = Self::empty(columns.len())?;
        columns.iter().for_each(|&column| state.push(column as usize));
        Ok(state)
    }

    /// The number of rows, columns and queens.
    pub fn size(&self) -> usize {
        self.n
    }

    /// The column of each row's queen, top row first.
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// The number of pairs of queens on one line, even with another queen between them.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// What the cost would be if the queen of this square's row moved there. `None` off the board.
    pub fn cost_after(&self, to: Square) -> Option<u64> {
        (to.row() < self.n && to.column() < self.n).then(|| self.cost_with(to))
    }

    /// The squares to which a move leads to the lowest cost, in reading order. That may be above
    /// the present cost, as staying put is no move.
    pub fn best_moves(&self) -> Vec<Square> {
        let mut best = Vec::new();
        let mut lowest = u64::MAX;
        for row in 0..self.n {
            for column in (0..self.n).filter(|&column| column != self.queen(row).column()) {
                let square = Square::new(row, column);
                let cost = self.cost_with(square);
                if cost < lowest {
                    lowest = cost;
                    best.clear();
                }
                if cost == lowest {
                    best.push(square);
                }
            }
        }
        best
    }

    /// The board as a boxed grid, with the cost of a move on every square that has no queen.
    ///
    /// # Errors
    ///
    /// If the size is past 1,000.
    pub fn cost_view(&self) -> Result<impl fmt::Display, Error> {
        Error::check_size(self.n, MAX_SIZE_OF_TABLE, "a table of costs")?;
        let text = |square: Square| match self.queen(square.row()) == square {
            true => "Q".to_owned(),
            false => self.cost_with(square).to_string(),
        };
        let row = move |row| (0..self.n).map(move |column| text(Square::new(row, column)));
        let width = (0..self.n).flat_map(row).map(|text| text.len()).max().unwrap_or(0);
        let rule = "-".repeat((width + 3) * self.n + 1);
        Ok(fmt::from_fn(move |out| {
            for squares in (0..self.n).map(row) {
                writeln!(out, "{rule}")?;
                for square in squares {
                    write!(out, "| {square:>width$} ")?;
                }
                writeln!(out, "|")?;
            }
            writeln!(out, "{rule}")
        }))
    }

    /// The state as a solution, if it is one. This checks the queens anew, and trusts no count.
    pub fn to_solution(&self) -> Option<Solution> {
        Solution::new(self.columns()).ok()
    }

    /// A board whose rows are yet to be filled by [`push`](Self::push).
    pub(super) fn empty(n: usize) -> Result<Self, Error> {
        let mut columns = error::filled(n, 0)?;
        columns.clear();
        Ok(Self { n, columns, queens_on: error::filled(n.saturating_mul(5), 0)?, cost: 0 })
    }

    /// Takes every queen off.
    pub(super) fn clear(&mut self) {
        self.columns.clear();
        self.queens_on.fill(0);
        self.cost = 0;
    }

    /// Puts a queen into the first row that has none.
    pub(super) fn push(&mut self, column: usize) {
        self.add(Square::new(self.columns.len(), column));
        self.columns.push(column as u32);
    }

    /// Puts each row's queen on a random square.
    pub(super) fn scatter(&mut self, random: &mut Random) {
        self.clear();
        for _ in 0..self.n {
            self.push(random.below(self.n));
        }
    }

    /// Any of the n (n - 1) moves, by the square that it goes to. The size is at least 2.
    pub(super) fn random_move(&self, random: &mut Random) -> Square {
        let from = self.queen(random.below(self.n));
        Square::new(from.row(), (from.column() + 1 + random.below(self.n - 1)) % self.n)
    }

    /// Moves the queen of this square's row there, and returns where it was.
    pub(super) fn move_to(&mut self, to: Square) -> Square {
        let from = self.queen(to.row());
        for line in self.lines(from) {
            self.queens_on[line] -= 1;
            self.cost -= u64::from(self.queens_on[line]);
        }
        self.add(to);
        self.columns[to.row()] = to.column() as u32;
        from
    }

    pub(super) fn queen(&self, row: usize) -> Square {
        Square::new(row, self.columns[row] as usize)
    }

    /// How many queens of other rows attack a square.
    #[inline]
    pub(super) fn conflicts(&self, square: Square) -> u64 {
        let on_lines: u32 = self.lines(square).iter().map(|&line| self.queens_on[line]).sum();
        // A queen on the square itself is on all three of its lines.
        let has_queen = self.columns.get(square.row()) == Some(&(square.column() as u32));
        u64::from(on_lines - if has_queen { 3 } else { 0 })
    }

    /// [`cost_after`](Self::cost_after), for a square that is known to be on the board.
    #[inline]
    pub(super) fn cost_with(&self, to: Square) -> u64 {
        self.cost - self.conflicts(self.queen(to.row())) + self.conflicts(to)
    }

    fn add(&mut self, queen: Square) {
        for line in self.lines(queen) {
            // It makes a pair with each queen that is already there.
            self.cost += u64::from(self.queens_on[line]);
            self.queens_on[line] += 1;
        }
    }

    #[inline]
    fn lines(&self, square: Square) -> [usize; 3] {
        let (row, column) = (square.row(), square.column());
        [column, 2 * self.n + row - column, 3 * self.n + row + column]
    }
}

impl TryFrom<&Instance> for State {
    type Error = Error;

    /// Fails unless the board has one queen in each row, and no blocked square.
    fn try_from(board: &Instance) -> Result<Self, Error> {
        if board.has_blocks() {
            return Err(Error::Options("a state of a local search has no blocked squares"));
        }
        let wrong = Error::Options("a state of a local search has exactly one queen in each row");
        Self::new(board.one_queen_a_row().ok_or(wrong)?)
    }
}

impl From<&State> for Instance {
    fn from(state: &State) -> Self {
        Self::from_columns(state.columns.clone())
    }
}
