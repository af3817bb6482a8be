//! Checking a board in linear time, without any solver.

use queenside_core::common::error::{self, Error};

use super::solution::{first_unsafe_queen, line_words, with_rows};
use super::{Instance, Line, NotASolution, Square};
use crate::board::tiles;

/// The most faults of one kind that are named.
const NAMED: usize = 10;

/// Whether a board is a solution, and if not, why.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    faults: Vec<NotASolution>,
    attacking_pairs: u128,
}

impl Verdict {
    /// Whether there is no fault.
    pub fn is_solution(&self) -> bool {
        self.faults.is_empty()
    }

    /// What is wrong: up to ten faults of each kind.
    pub fn faults(&self) -> &[NotASolution] {
        &self.faults
    }

    /// All pairs of queens that share a line, also with other queens between them.
    pub fn attacking_pairs(&self) -> u128 {
        self.attacking_pairs
    }
}

impl Instance {
    /// Checks that the queens are a solution, and keep off the blocked squares.
    ///
    /// ```
    /// use queenside::{Instance, Square};
    ///
    /// let mut board = Instance::new(4)?;
    /// for line in 0..4 {
    ///     board.add_queen(Square::new(line, line))?;
    /// }
    /// assert_eq!(board.verify()?.attacking_pairs(), 6);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the memory is not to be had: under a byte a row for a solution, eight for any other board.
    pub fn verify(&self) -> Result<Verdict, Error> {
        let (n, mut verdict) = (self.size(), Verdict::default());
        if !self.one_queen_a_row().map_or(Ok(false), is_peaceful)? {
            let found = self.queens().count();
            let count = (found != n).then_some(NotASolution::QueenCount { found, wanted: n });
            verdict.faults.extend(self.queen_off_board().or(count));
            self.find_clashes(&mut verdict)?;
        }
        verdict.faults.extend(self.queens_blocked_by(self));
        Ok(verdict)
    }

    /// Like [`verify`](Self::verify), and also that this board solves `given`: it has that size, has
    /// its queens, and keeps off its blocked squares.
    ///
    /// # Errors
    ///
    /// As for `verify`.
    pub fn verify_against(&self, given: &Self) -> Result<Verdict, Error> {
        let mut verdict = self.verify()?;
        if self.size() != given.size() {
            verdict
                .faults
                .insert(0, NotASolution::Size { found: self.size(), wanted: given.size() });
            return Ok(verdict);
        }
        let missing =
            given.queens().filter(|&queen| self.queens_in(queen.row()).all(|own| own != queen));
        verdict
            .faults
            .extend(missing.take(NAMED).map(|queen| NotASolution::MissingGiven { queen }));
        verdict.faults.extend(self.queens_blocked_by(given));
        Ok(verdict)
    }

    fn queens_blocked_by(&self, blocks: &Self) -> impl Iterator<Item = NotASolution> {
        let queens = blocks.has_blocks().then(|| self.queens()).into_iter().flatten();
        queens
            .filter(|&queen| blocks.is_blocked(queen))
            .take(NAMED)
            .map(|queen| NotASolution::Blocked { queen })
    }

    fn find_clashes(&self, verdict: &mut Verdict) -> Result<(), Error> {
        let (n, mut attacked) = (self.size(), Vec::<(Square, usize)>::new());
        let mut queens_on = error::filled(2 * n, 0u32)?;
        for (kind, line) in Line::ALL.into_iter().enumerate() {
            let most = attacked.len() + NAMED;
            queens_on.fill(0);
            for queen in self.queens() {
                let earlier = &mut queens_on[line.through(queen, n)];
                if *earlier > 0 && attacked.len() < most {
                    attacked.push((queen, kind));
                }
                verdict.attacking_pairs += u128::from(*earlier);
                *earlier += 1;
            }
        }
        attacked.sort();
        for (lower, kind) in attacked.into_iter().take(NAMED) {
            let along = Line::ALL[kind];
            let on_line = self
                .queens()
                .take_while(|&queen| queen < lower)
                .filter(|queen| queen.line_to(lower) == Some(along));
            verdict.faults.extend(on_line.last().map(|upper| NotASolution::Clash {
                upper,
                lower,
                along,
            }));
        }
        Ok(())
    }
}

/// Up to this size, all lines of one direction fit in a word. Files of millions of boards have such sizes.
const WORD_SIZE: usize = 32;

/// The queens are peaceful if in each direction they take as many lines as there are queens.
/// `None` is a board too large for this test.
pub(super) fn is_peaceful_in_words(columns: &[u32]) -> Option<bool> {
    let n = columns.len();
    if n > WORD_SIZE {
        return None;
    }
    let mut taken = [0u64; 3];
    for (row, &column) in columns.iter().enumerate() {
        if column as usize >= n {
            return Some(false);
        }
        let queen = 1 << column;
        taken[0] |= queen;
        taken[1] |= queen << row;
        taken[2] |= queen << (n - 1 - row);
    }
    Some(taken.iter().all(|lines| lines.count_ones() as usize == n))
}

fn is_peaceful(columns: &[u32]) -> Result<bool, Error> {
    if let Some(is_peaceful) = is_peaceful_in_words(columns) {
        return Ok(is_peaceful);
    }
    let n = columns.len();
    let (mut taken, mut sorted) = (error::filled(line_words(n), 0)?, Vec::new());
    if n < tiles::MIN_SIZE {
        return Ok(first_unsafe_queen(with_rows(columns, 0), n, &mut taken).is_none());
    }
    let band = n / tiles::ROW_BANDS;
    Ok(columns.chunks(band).enumerate().all(|(number, rows)| {
        tiles::sort_by_band(with_rows(rows, number * band), n, &mut sorted);
        first_unsafe_queen(sorted.iter().copied(), n, &mut taken).is_none()
    }))
}
