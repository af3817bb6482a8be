//! A board as it is given: nothing about its queens has been checked.

use std::collections::{BTreeSet, HashSet};

use queenside_core::common::error::{self, Error};

use super::{Board, Line, NotASolution, Solution, Square};

pub(crate) const MAX_SIZE: usize = 1_000_000_000;
pub(crate) const EMPTY_ROW: u32 = u32::MAX;

/// Any queens on a board, attacking or not, and any blocked squares and excluded diagonals.
///
/// It is what [`BoardReader`](crate::format::BoardReader) reads, [`verify`](Self::verify) checks and
/// [`complete`](crate::complete()) completes.
///
/// ```
/// use queenside::{Instance, Line, Square};
///
/// let mut instance = Instance::new(8)?;
/// instance.add_queen(Square::new(4, 1))?;
/// instance.block(Square::new(0, 0))?;
/// instance.exclude(Line::Diagonal, Square::new(0, 3))?;
/// assert!(instance.is_blocked(Square::new(2, 5)));
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// The leftmost queen of each row, or `EMPTY_ROW`.
    columns: Vec<u32>,
    /// The queens further right.
    more_queens: BTreeSet<Square>,
    blocked: BTreeSet<Square>,
    /// The excluded lines, as numbered by `Line::through`.
    /// It is boxed, like the next field, so that the millions of plain boards in a file are cheap to move.
    excluded: Option<Box<ExcludedLines>>,
    /// The fault of the first queen that is off the board, since only a verdict needs that queen.
    off_board: Option<Box<NotASolution>>,
}

type ExcludedLines = HashSet<(Line, usize)>;

impl Instance {
    /// An empty board, which takes four bytes a row.
    ///
    /// # Errors
    ///
    /// If `size` is past 1,000,000,000, or the memory is not to be had.
    pub fn new(size: usize) -> Result<Self, Error> {
        Error::check_size(size, MAX_SIZE, "a board")?;
        Ok(Self::from_columns(error::filled(size, EMPTY_ROW)?))
    }

    /// Each column is on the board, or `EMPTY_ROW`.
    pub(crate) fn from_columns(columns: Vec<u32>) -> Self {
        Self {
            columns,
            more_queens: BTreeSet::new(),
            blocked: BTreeSet::new(),
            excluded: None,
            off_board: None,
        }
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.columns.len()
    }

    /// Puts a queen on a square, attacked or not, and says whether it was empty.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn add_queen(&mut self, square: Square) -> Result<bool, Error> {
        self.check_on_board(square)?;
        let (leftmost, new) = (&mut self.columns[square.row()], square.column() as u32);
        let other = std::mem::replace(leftmost, new.min(*leftmost)).max(new);
        Ok(other == EMPTY_ROW
            || other != *leftmost
                && self.more_queens.insert(Square::new(square.row(), other as usize)))
    }

    /// Takes off every queen for which `keep` is false.
    pub(crate) fn retain_queens(&mut self, mut keep: impl FnMut(Square) -> bool) {
        let kept: Vec<_> = self.queens().filter(|&queen| keep(queen)).collect();
        self.columns.fill(EMPTY_ROW);
        self.more_queens.clear();
        for queen in kept {
            self.add_queen(queen).expect("it was on the board before");
        }
    }

    /// Adds the queens, blocked squares and excluded lines of a board of the same size.
    pub(crate) fn overlay(&mut self, other: &Self) {
        for queen in other.queens() {
            self.add_queen(queen).expect("the boards are of one size");
        }
        self.blocked.extend(&other.blocked);
        for line in other.excluded_lines() {
            self.excluded.get_or_insert_default().insert(line);
        }
    }

    /// Forbids a square.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        self.check_on_board(square)?;
        self.blocked.insert(square);
        Ok(())
    }

    /// Forbids the whole line of that kind through a square.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn exclude(&mut self, line: Line, through: Square) -> Result<(), Error> {
        self.check_on_board(through)?;
        let number = line.through(through, self.size());
        self.excluded.get_or_insert_default().insert((line, number));
        Ok(())
    }

    /// The squares that hold a queen, in reading order.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        (0..self.size()).flat_map(|row| self.queens_in(row))
    }

    /// The squares that were blocked one by one, in reading order.
    pub fn blocked_squares(&self) -> impl ExactSizeIterator<Item = Square> {
        self.blocked.iter().copied()
    }

    /// Whether a square is blocked, on an excluded line, or off the board.
    pub fn is_blocked(&self, square: Square) -> bool {
        let is_excluded = |line: Line| {
            let number = line.through(square, self.size());
            self.excluded.as_ref().is_some_and(|lines| lines.contains(&(line, number)))
        };
        self.check_on_board(square).is_err()
            || self.blocked.contains(&square)
            || Line::ALL.into_iter().any(is_excluded)
    }

    /// The queens as a solution, if they are one. Blocked squares play no part.
    pub fn to_solution(&self) -> Option<Solution> {
        Solution::new(self.one_queen_a_row()?).ok()
    }

    /// Adds a queen that makes the board wrong by standing off it. `None` is a place before the first
    /// row or column.
    #[cfg(feature = "text")]
    pub(crate) fn add_queen_off_board(&mut self, square: Option<Square>) {
        let fault = square.map_or(NotASolution::Stray, |queen| NotASolution::OffBoard { queen });
        self.off_board.get_or_insert_with(|| Box::new(fault));
    }

    pub(crate) fn queen_off_board(&self) -> Option<NotASolution> {
        self.off_board.as_deref().copied()
    }

    pub(crate) fn queens_in(&self, row: usize) -> impl Iterator<Item = Square> {
        let leftmost = Some(self.columns[row]).filter(|&column| column != EMPTY_ROW);
        let more = self.more_queens.range(Square::new(row, 0)..Square::new(row + 1, 0));
        leftmost.map(|column| Square::new(row, column as usize)).into_iter().chain(more.copied())
    }

    pub(crate) fn is_blocked_by_itself(&self, square: Square) -> bool {
        self.blocked.contains(&square)
    }

    pub(crate) fn excluded_lines(&self) -> impl Iterator<Item = (Line, usize)> {
        self.excluded.iter().flat_map(|lines| lines.iter().copied())
    }

    pub(crate) fn has_blocks(&self) -> bool {
        !self.blocked.is_empty() || self.excluded.is_some()
    }

    /// The column of each row, which may be `EMPTY_ROW`, unless a row has two queens.
    pub(crate) fn at_most_one_queen_a_row(&self) -> Option<&[u32]> {
        (self.more_queens.is_empty() && self.off_board.is_none()).then_some(&self.columns)
    }

    pub(crate) fn one_queen_a_row(&self) -> Option<&[u32]> {
        self.at_most_one_queen_a_row().filter(|columns| !columns.contains(&EMPTY_ROW))
    }

    fn check_on_board(&self, square: Square) -> Result<(), Error> {
        if square.row().max(square.column()) < self.size() { Ok(()) } else { Err(Error::OffBoard) }
    }
}

impl From<&Solution> for Instance {
    fn from(solution: &Solution) -> Self {
        Self::from_columns(solution.columns().to_vec())
    }
}

impl TryFrom<&Board> for Instance {
    type Error = Error;

    /// Fails as [`Instance::new`] does.
    fn try_from(board: &Board) -> Result<Self, Error> {
        let mut instance = Self::new(board.size())?;
        board.queens().try_for_each(|queen| instance.add_queen(queen).map(drop))?;
        Ok(instance)
    }
}
