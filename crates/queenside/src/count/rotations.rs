//! Counting the solutions that a turn leaves as they are (OEIS A032522 and A033148).
//!
//! Such a solution is made of whole orbits, so the search gives the top empty row a queen together
//! with all its images. That halves or quarters the depth, and costs little beside a full count.

use super::MAX_SIZE;
use super::run::{self, Run};
use crate::{Error, Square, Symmetry, bits};

/// How many solutions the turns of a board leave as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symmetric {
    n: usize,
    pub half_turn: u128,
    pub quarter_turn: u128,
}

impl Symmetric {
    pub fn count(n: usize, run: Run<'_>) -> Result<Self, Error> {
        Ok(Self {
            n,
            half_turn: count(n, Turn::Half, run)?,
            quarter_turn: count(n, Turn::Quarter, run)?,
        })
    }

    /// Burnside's lemma: the number of classes is the mean, over the eight symmetries, of the
    /// solutions that each leaves as they are. From n = 2 on, no flip leaves any.
    pub fn eight_times_distinct(self, all: u128) -> u128 {
        all + self.half_turn + 2 * self.quarter_turn + if self.n < 2 { 4 } else { 0 }
    }
}

#[derive(Clone, Copy)]
enum Turn {
    Half,
    Quarter,
}

/// The lines that some queens stand on.
#[derive(Clone, Copy, Default)]
struct Lines {
    rows: u64,
    columns: u64,
    diagonals: u64,
    anti_diagonals: u64,
}

impl Lines {
    fn through(square: Square, n: usize) -> Self {
        const { assert!(2 * MAX_SIZE <= u64::BITS as usize) };
        let (row, column) = (square.row(), square.column());
        Self {
            rows: 1 << row,
            columns: 1 << column,
            diagonals: 1 << (n + column - row),
            anti_diagonals: 1 << (row + column),
        }
    }

    /// Both sets of queens together, unless they share a line.
    fn join(self, other: Self) -> Option<Self> {
        let shared = self.rows & other.rows
            | self.columns & other.columns
            | self.diagonals & other.diagonals
            | self.anti_diagonals & other.anti_diagonals;
        (shared == 0).then_some(Self {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
            diagonals: self.diagonals | other.diagonals,
            anti_diagonals: self.anti_diagonals | other.anti_diagonals,
        })
    }
}

struct Search<'a> {
    n: usize,
    /// For each square, row by row: the lines of its orbit, unless the orbit attacks itself.
    orbits: Vec<Option<Lines>>,
    run: Run<'a>,
}

fn count(n: usize, turn: Turn, run: Run<'_>) -> Result<u128, Error> {
    let orbits = (0..n * n).map(|at| orbit(Square::new(at / n, at % n), turn, n)).collect();
    let search = Search { n, orbits, run };
    // The middle row of an odd board is its own image, which leaves its queen only the centre.
    let start =
        if n % 2 == 1 { Lines::through(Square::new(n / 2, n / 2), n) } else { Lines::default() };
    let one_orbit_more = |nodes: Vec<Lines>| -> Vec<Lines> {
        nodes
            .into_iter()
            .flat_map(|node| search.children(node).chain(search.is_full(node).then_some(node)))
            .collect()
    };
    let units = one_orbit_more(one_orbit_more(vec![start]));
    run.sum(run::equal_shares(units), |node| search.completions(node))
}

fn orbit(square: Square, turn: Turn, n: usize) -> Option<Lines> {
    let turns: &[Symmetry] = match turn {
        Turn::Half => &[Symmetry::HalfTurn],
        Turn::Quarter => &[Symmetry::QuarterTurn, Symmetry::HalfTurn, Symmetry::ThreeQuarterTurn],
    };
    turns.iter().try_fold(Lines::through(square, n), |lines, turn| {
        lines.join(Lines::through(turn.image(square, n), n))
    })
}

impl Search<'_> {
    fn is_full(&self, node: Lines) -> bool {
        node.rows == bits::below(self.n)
    }

    fn children(&self, node: Lines) -> impl Iterator<Item = Lines> {
        let row = node.rows.trailing_ones() as usize;
        let attacked = node.columns | node.diagonals >> (self.n - row) | node.anti_diagonals >> row;
        bits::members(bits::below(self.n) & !attacked)
            .filter_map(move |column| node.join(self.orbits[row * self.n + column]?))
    }

    fn completions(&self, node: Lines) -> Result<u128, Error> {
        self.run.check_stop()?;
        if self.is_full(node) {
            Ok(1)
        } else {
            self.children(node).map(|child| self.completions(child)).sum()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(turn: Turn, sizes: std::ops::RangeInclusive<usize>) -> Vec<u128> {
        sizes.map(|n| count(n, turn, Run::new(2, None, Default::default())).unwrap()).collect()
    }

    #[test]
    fn half_turn_counts_are_a032522() {
        let published = [
            1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184,
            144620,
        ];
        assert_eq!(counts(Turn::Half, 1..=20), published);
    }

    #[test]
    fn quarter_turn_counts_are_a033148() {
        let published =
            [1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0];
        assert_eq!(counts(Turn::Quarter, 0..=23), published);
    }
}
