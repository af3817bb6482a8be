//! The free squares as a list, for the methods that go through them many times.
//!
//! This makes the board an exact cover problem: choose squares so that each *needy* line has
//! exactly one, and every other line at most one. In the *whole* cover all open rows and columns
//! are needy. A cover with fewer needy lines asks for less, so if it has no solution, the board has
//! no completion. What must hold is that every free square of a needy line is listed.

use queenside_core::common::error::{self, Error};
use queenside_core::common::stop::Stop;

use super::line::BoardLine;
use super::open::{self, Open};
use crate::board::{Line, Square};

/// `Error::TooOpen` quotes both.
const MAX_ROWS: usize = 1 << 14;
const MAX_SQUARES: usize = 16_000_000;

/// A free square as the indices in `Cover::lines` of its lines, in the order of `Line::ALL`.
pub(super) type Crossing = [u32; 4];

pub(super) struct Cover {
    /// The needy lines, and then the others that have a listed square.
    pub lines: Vec<BoardLine>,
    /// How many lines are needy.
    pub needy: usize,
    pub squares: Vec<Crossing>,
}

impl Cover {
    /// Needy line i is the i-th open row, and the open columns follow. Squares are in reading order.
    pub fn whole(open: &Open, stop: &Stop<'_>) -> Result<Self, Error> {
        if open.rows.len() > MAX_ROWS {
            return Err(Error::TooOpen);
        }
        Self::of_lines(open, open.lines().collect(), stop)
    }

    /// With these open rows and columns as the needy lines.
    pub fn of_lines(open: &Open, needy: Vec<BoardLine>, stop: &Stop<'_>) -> Result<Self, Error> {
        let n = open.n;
        let key = |line: BoardLine| 2 * n * line.kind as usize + line.number as usize;
        let mut builder = Builder::new(8 * n, needy.iter().map(|&line| (key(line), line)))?;
        // A square where two needy lines cross is listed with its row.
        let needy_rows = needy.iter().filter(|line| line.kind == Line::Row);
        let other_rows = open::without(&open.rows, needy_rows.map(|row| row.number as usize))?;
        for line in needy {
            let places = if line.kind == Line::Row { &open.columns } else { &other_rows };
            builder.reserve(places.len())?;
            for square in places.iter().map(|&place| line.square_at(place)) {
                if open.is_free(square) {
                    let lines = Line::ALL.map(|kind| BoardLine::through(kind, square, n));
                    builder.add(lines.map(|line| (key(line), line)));
                }
            }
            if builder.cover.squares.len() > MAX_SQUARES {
                return Err(Error::TooOpen);
            }
            stop.check()?;
        }
        Ok(builder.cover)
    }

    /// The cover that is left when only these squares are free, and the taken lines need no queen.
    pub fn part(&self, squares: &[Crossing], is_taken: &[bool]) -> Result<Self, Error> {
        let keyed = |line: usize| (line, self.lines[line]);
        let needy = (0..self.needy).filter(|&line| !is_taken[line]);
        let mut builder = Builder::new(self.lines.len(), needy.map(keyed))?;
        builder.reserve(squares.len())?;
        for square in squares {
            builder.add(square.map(|line| keyed(line as usize)));
        }
        Ok(builder.cover)
    }

    /// Where the row and the column of a listed square cross.
    pub fn on_board(&self, [row, column, ..]: Crossing) -> Square {
        self.lines[row as usize].square_at(self.lines[column as usize].number)
    }

    /// The same, for a square's index in `squares`.
    pub fn square(&self, index: u32) -> Square {
        self.on_board(self.squares[index as usize])
    }
}

/// Gives each line an index when it is first seen. A *key* is any small number that tells it apart.
struct Builder {
    cover: Cover,
    /// For each key its line's index plus 1, or 0.
    indices: Vec<u32>,
}

impl Builder {
    fn new(keys: usize, needy: impl Iterator<Item = (usize, BoardLine)>) -> Result<Self, Error> {
        let cover = Cover { lines: Vec::new(), needy: 0, squares: Vec::new() };
        let mut builder = Self { cover, indices: error::zeroed(keys)? };
        for line in needy {
            builder.index_of(line);
        }
        builder.cover.needy = builder.cover.lines.len();
        Ok(builder)
    }

    fn reserve(&mut self, squares: usize) -> Result<(), Error> {
        self.cover.squares.try_reserve(squares).map_err(|_| Error::OutOfMemory)?;
        let most_new_lines = (4 * squares).min(self.indices.len() - self.cover.lines.len());
        self.cover.lines.try_reserve(most_new_lines).map_err(|_| Error::OutOfMemory)
    }

    #[inline]
    fn index_of(&mut self, (key, line): (usize, BoardLine)) -> u32 {
        if self.indices[key] == 0 {
            self.cover.lines.push(line);
            self.indices[key] = self.cover.lines.len() as u32;
        }
        self.indices[key] - 1
    }

    #[inline]
    fn add(&mut self, lines: [(usize, BoardLine); 4]) {
        let square = lines.map(|line| self.index_of(line));
        self.cover.squares.push(square);
    }
}

/// For each line of a cover, the indices of its squares, in order.
pub(super) struct Members {
    /// The squares of line i are `squares[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    squares: Vec<u32>,
}

impl Members {
    pub fn new(cover: &Cover) -> Result<Self, Error> {
        // A counting sort. Each start begins at its list's end, and counts down as the list fills.
        let mut starts = error::filled(cover.lines.len() + 1, 0)?;
        for &line in cover.squares.as_flattened() {
            starts[line as usize] += 1;
        }
        for line in 1..starts.len() {
            starts[line] += starts[line - 1];
        }
        let mut squares = error::zeroed(4 * cover.squares.len())?;
        for (index, square) in cover.squares.iter().enumerate().rev() {
            for &line in square {
                starts[line as usize] -= 1;
                squares[starts[line as usize] as usize] = index as u32;
            }
        }
        Ok(Self { starts, squares })
    }

    #[inline]
    pub fn of(&self, line: usize) -> &[u32] {
        &self.squares[self.starts[line] as usize..self.starts[line + 1] as usize]
    }
}
