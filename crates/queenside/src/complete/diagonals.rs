//! Which diagonals of a board are taken, at a bit each.

use crate::error::{self, Error};
use crate::{Line, Square};

#[derive(Clone)]
pub(crate) struct Diagonals {
    n: usize,
    /// The 2n diagonals, then the 2n anti-diagonals.
    taken: Vec<u64>,
}

impl Diagonals {
    pub fn new(n: usize) -> Result<Self, Error> {
        Ok(Self { n, taken: error::filled((4 * n).div_ceil(64), 0)? })
    }

    #[inline(always)]
    fn through(&self, square: Square) -> [usize; 2] {
        [
            Line::Diagonal.through(square, self.n),
            2 * self.n + Line::AntiDiagonal.through(square, self.n),
        ]
    }

    #[inline(always)]
    pub fn are_free(&self, square: Square) -> bool {
        let [a, b] = self.through(square).map(|line| self.taken[line / 64] >> (line % 64));
        (a | b) & 1 == 0
    }

    /// Takes the two diagonals of a new queen, or frees those of one that leaves.
    #[inline(always)]
    pub fn toggle(&mut self, square: Square) {
        self.toggle_if(true, square);
    }

    #[inline(always)]
    pub fn toggle_if(&mut self, condition: bool, square: Square) {
        for line in self.through(square) {
            self.taken[line / 64] ^= u64::from(condition) << (line % 64);
        }
    }

    /// Takes a diagonal for good, as numbered by `Line::through`.
    pub fn exclude(&mut self, kind: Line, number: usize) {
        let line = if kind == Line::Diagonal { number } else { 2 * self.n + number };
        self.taken[line / 64] |= 1 << (line % 64);
    }
}
