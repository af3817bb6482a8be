//! Counting the solutions that a turn of the board leaves as they are (OEIS A032522 and A033148).
//! With the total, they give the number of symmetry classes.
//!
//! A square's *orbit* is the square and those that repeating the turn takes it to. A symmetric
//! solution is made of whole orbits, so the search gives an empty row a queen together with
//! the rest of her orbit. That halves or quarters the depth, and costs little beside a full count.

use super::subtrees;
use crate::common::stop::Stop;
use crate::common::{Error, bits};
use crate::count::plan::MAX_SIZE;
use crate::count::run::CountRun;

/// How many solutions the turns of a board leave as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetric {
    n: usize,
    pub half_turn: u128,
    pub quarter_turn: u128,
}

impl Symmetric {
    pub fn count(n: usize, run: CountRun<'_>) -> Result<Self, Error> {
        Ok(Self {
            n,
            half_turn: count(n, Turn::Half, run)?,
            quarter_turn: count(n, Turn::Quarter, run)?,
        })
    }

    /// The number of symmetry classes, from the number of all solutions. `None` shows that `all`
    /// is wrong modulo 8.
    ///
    /// By Burnside's lemma it is the mean, over the eight symmetries, of the number of solutions
    /// that each leaves as they are.
    pub fn classes(self, all: u128) -> Option<u128> {
        // From n = 2 on, none of the four flips leaves a solution as it is.
        let flips = if self.n < 2 { 4 } else { 0 };
        let sum = all + self.half_turn + 2 * self.quarter_turn + flips;
        sum.is_multiple_of(8).then_some(sum / 8)
    }
}

/// A turn of the board, which leaves some solutions as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// By 180 degrees (OEIS A032522).
    Half,
    /// By 90 degrees (OEIS A033148). These solutions are among those of the half turn.
    Quarter,
}

impl Turn {
    /// Both turns.
    pub const ALL: &'static [Self] = &[Self::Half, Self::Quarter];

    /// The turn's name on the command line and in Python.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Half => "half",
            Self::Quarter => "quarter",
        }
    }

    /// What counting its solutions takes on one thread, within a factor of a few.
    pub(in crate::count) fn rough_seconds(self, n: usize) -> f64 {
        match self {
            Self::Half => 0.02 * 3.2f64.powi(n as i32 - 20),
            Self::Quarter => 0.01,
        }
    }
}

/// The lines that some queens stand on.
#[derive(Clone, Copy, Default)]
struct TakenLines {
    rows: u64,
    columns: u64,
    diagonals: u64,
    anti_diagonals: u64,
}

impl TakenLines {
    fn through(row: usize, column: usize, n: usize) -> Self {
        const { assert!(2 * MAX_SIZE <= u64::BITS as usize) };
        Self {
            rows: 1 << row,
            columns: 1 << column,
            diagonals: 1 << (n + column - row),
            anti_diagonals: 1 << (row + column),
        }
    }

    /// Both sets of queens together, unless they share a line.
    fn with(self, other: Self) -> Option<Self> {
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

struct OrbitSearch<'a> {
    n: usize,
    /// For each square, row by row: the lines of its orbit, unless the orbit attacks itself.
    orbits: Vec<Option<TakenLines>>,
    stop: Stop<'a>,
}

/// How many solutions the turn leaves as they are.
pub fn count(n: usize, turn: Turn, run: CountRun<'_>) -> Result<u128, Error> {
    let orbits = (0..n * n).map(|at| orbit(at / n, at % n, turn, n)).collect();
    let search = OrbitSearch { n, orbits, stop: run.stop };
    // The middle row of an odd board is its own image, which leaves its queen only the centre.
    let start =
        if n % 2 == 1 { TakenLines::through(n / 2, n / 2, n) } else { TakenLines::default() };
    if search.is_full(start) {
        return subtrees::sum(std::iter::once(()), 1, run, |()| Ok(1));
    }
    // The mirror image of a symmetric solution is another. So the first queen stays in the left half,
    // and each solution counts twice.
    let first_row = search.next_row(start);
    let firsts = (0..n / 2).filter_map(|column| start.with(search.orbits[first_row * n + column]?));
    // Three orbits deep there are enough subtrees to share among threads.
    let roots = search.one_orbit_deeper(search.one_orbit_deeper(firsts.collect()));
    subtrees::sum(roots.iter(), roots.len(), run, |&root| Ok(2 * search.completions(root)?))
}

/// The lines of a square's orbit, unless two of its squares share one.
fn orbit(row: usize, column: usize, turn: Turn, n: usize) -> Option<TakenLines> {
    let (from_bottom, from_right) = (n - 1 - row, n - 1 - column);
    let images: &[(usize, usize)] = match turn {
        Turn::Half => &[(from_bottom, from_right)],
        Turn::Quarter => &[(column, from_bottom), (from_bottom, from_right), (from_right, row)],
    };
    images.iter().try_fold(TakenLines::through(row, column, n), |lines, &(row, column)| {
        lines.with(TakenLines::through(row, column, n))
    })
}

impl OrbitSearch<'_> {
    fn is_full(&self, node: TakenLines) -> bool {
        node.rows == bits::below(self.n)
    }

    /// The children of these nodes. A full board has none, and stays.
    fn one_orbit_deeper(&self, nodes: Vec<TakenLines>) -> Vec<TakenLines> {
        let mut deeper = Vec::new();
        for node in nodes {
            if self.is_full(node) {
                deeper.push(node);
            } else {
                deeper.extend(self.children(node));
            }
        }
        deeper
    }

    /// The empty row that is nearest above the middle. Queens there attack the most, which ends branches early.
    fn next_row(&self, node: TakenLines) -> usize {
        (bits::below(self.n / 2) & !node.rows).ilog2() as usize
    }

    /// Each way to add the orbit of a square in the next row.
    fn children(&self, node: TakenLines) -> impl Iterator<Item = TakenLines> {
        let row = self.next_row(node);
        let attacked = node.columns | node.diagonals >> (self.n - row) | node.anti_diagonals >> row;
        bits::members(bits::below(self.n) & !attacked)
            .filter_map(move |column| node.with(self.orbits[row * self.n + column]?))
    }

    fn completions(&self, node: TakenLines) -> Result<u128, Error> {
        self.stop.check()?;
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
        sizes.map(|n| count(n, turn, CountRun::new(2, Stop::default())).unwrap()).collect()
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
