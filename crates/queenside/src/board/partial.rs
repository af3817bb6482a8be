//! A board that is filled one queen at a time, and on which no two queens ever attack each other.

use super::{Line, Solution, Square};

/// The assignment's board: any number of queens, none attacking another.
///
/// It prints as a grid, and [`attack_view`](Self::attack_view) marks the attacked squares too.
///
/// ```
/// use queenside::{Board, Square};
///
/// let mut board = Board::new(4);
/// assert!(board.place(Square::new(0, 1)).is_ok());
///
/// let mut copy = board.clone();
/// assert!(copy.place(Square::new(1, 2)).is_err());
/// assert!(copy.place(Square::new(1, 3)).is_ok());
/// assert_eq!((board.queens().count(), copy.queens().count()), (1, 2));
/// ```
///
/// Backtracking needs no copies. It places a queen, searches the rows below, and removes her again:
///
/// ```
/// use queenside::{Board, Square};
///
/// fn count(board: &mut Board, row: usize) -> usize {
///     if row == board.size() {
///         return 1;
///     }
///     let mut found = 0;
///     for column in 0..board.size() {
///         let square = Square::new(row, column);
///         if !board.is_attacked(square) {
///             board.place(square).expect("the square is safe");
///             found += count(board, row + 1);
///             board.remove(square);
///         }
///     }
///     found
/// }
///
/// assert_eq!(count(&mut Board::new(8), 0), 92);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: usize,
    /// Top row first, so that equal boards compare equal.
    queens: Vec<Square>,
}

/// Why a queen was not placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// The square is not on the board.
    #[error("the square is off the board")]
    OffBoard,
    /// A queen attacks the square, or stands on it.
    #[error("the queen on {by} attacks the square along its {along}")]
    #[non_exhaustive]
    Attacked {
        /// The topmost such queen.
        by: Square,
        /// The line that it shares with the square.
        along: Line,
    },
}

impl Board {
    /// An empty board of `size` rows and columns.
    pub const fn new(size: usize) -> Self {
        Self { size, queens: Vec::new() }
    }

    /// The number of rows, and of columns.
    pub const fn size(&self) -> usize {
        self.size
    }

    /// The squares that hold a queen, top row first.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        self.queens.iter().copied()
    }

    /// Places a queen, in time linear in the number of queens.
    ///
    /// # Errors
    ///
    /// The board stays as it was if the square is off it or attacked.
    pub fn place(&mut self, square: Square) -> Result<(), PlaceError> {
        if !self.has(square) {
            return Err(PlaceError::OffBoard);
        }
        if let Some((by, along)) = self.attacker(square) {
            return Err(PlaceError::Attacked { by, along });
        }
        let above = self.queens.partition_point(|&queen| queen < square);
        self.queens.insert(above, square);
        Ok(())
    }

    /// Takes the queen off a square, and says whether there was one.
    pub fn remove(&mut self, square: Square) -> bool {
        let Ok(index) = self.queens.binary_search(&square) else { return false };
        self.queens.remove(index);
        true
    }

    /// Whether a queen attacks the square or stands on it, in time linear in the number of queens.
    /// No queen attacks a square off the board.
    pub fn is_attacked(&self, square: Square) -> bool {
        self.has(square) && self.attacker(square).is_some()
    }

    /// The board as a solution, if every row has its queen.
    pub fn to_solution(&self) -> Option<Solution> {
        (self.queens.len() == self.size).then(|| Solution::found(self.queens().map(Square::column)))
    }

    fn has(&self, square: Square) -> bool {
        square.row() < self.size && square.column() < self.size
    }

    fn attacker(&self, square: Square) -> Option<(Square, Line)> {
        self.queens().find_map(|queen| Some((queen, queen.line_to(square)?)))
    }
}

impl From<&Solution> for Board {
    fn from(solution: &Solution) -> Self {
        Self { size: solution.size(), queens: solution.queens().collect() }
    }
}
