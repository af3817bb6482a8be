//! The assignment's grid: `| Q |` cells, and a rule of 4n + 1 dashes around every row.

use std::fmt;
use std::io::{self, Write};

use super::{Run, repeat};
use crate::{Board, Solution, Square};

const DASHES: Run<4> = [*b"----"; _];
const EMPTY: Run<4> = [*b"|   "; _];

pub(super) fn write(out: &mut impl Write, columns: &[u32]) -> io::Result<()> {
    let n = columns.len();
    for &column in columns {
        repeat(out, &DASHES, n)?;
        out.write_all(b"-\n")?;
        repeat(out, &EMPTY, column as usize)?;
        out.write_all(b"| Q ")?;
        repeat(out, &EMPTY, n - 1 - column as usize)?;
        out.write_all(b"|\n")?;
    }
    repeat(out, &DASHES, n)?;
    out.write_all(b"-\n")
}

/// The same grid square by square, for any board, with no line break at its end.
fn draw(f: &mut fmt::Formatter<'_>, board: &Board, attacked: char) -> fmt::Result {
    let n = board.size();
    let rule = |f: &mut fmt::Formatter<'_>| (0..n).try_for_each(|_| f.write_str("----"));
    for row in 0..n {
        rule(f)?;
        f.write_str("-\n")?;
        for square in (0..n).map(|column| Square::new(row, column)) {
            let mark = match board.attacker(square) {
                Some((queen, _)) if queen == square => 'Q',
                Some(_) => attacked,
                None => ' ',
            };
            write!(f, "| {mark} ")?;
        }
        f.write_str("|\n")?;
    }
    rule(f)?;
    f.write_str("-")
}

impl Board {
    /// The grid with a `+` on every square that a queen reaches.
    ///
    /// ```
    /// use queenside::{Board, Square};
    ///
    /// let mut board = Board::new(4);
    /// board.place(Square::new(0, 1))?;
    /// assert_eq!(board.attack_view().to_string(), "\
    /// -----------------
    /// | + | Q | + | + |
    /// -----------------
    /// | + | + | + |   |
    /// -----------------
    /// |   | + |   | + |
    /// -----------------
    /// |   | + |   |   |
    /// -----------------");
    /// # Ok::<(), queenside::PlaceError>(())
    /// ```
    pub fn attack_view(&self) -> impl fmt::Display {
        fmt::from_fn(|f| draw(f, self, '+'))
    }
}

/// The grid, with queens only.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, self, ' ')
    }
}

/// The grid, with queens only.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Board::from(self).fmt(f)
    }
}
