//! Which diagonals of a board can take no further queen, at a bit each.
//!
//! A diagonal is *taken* if it has a queen or is excluded. One bit is enough since the queens never
//! attack each other: a caller toggles only a square that is spared, or that has its queen.

use queenside_core::common::error::{self, Error};

use crate::board::{Line, Square};

#[derive(Clone)]
pub(crate) struct TakenDiagonals {
    n: usize,
    /// The 2n diagonals, then the 2n anti-diagonals.
    bits: Vec<u64>,
}

impl TakenDiagonals {
    pub fn new(n: usize) -> Result<Self, Error> {
        Ok(Self { n, bits: error::filled((4 * n).div_ceil(64), 0)? })
    }

    /// The bit of a diagonal or anti-diagonal, as numbered by `Line::through`.
    #[inline(always)]
    fn bit_of(&self, kind: Line, number: usize) -> usize {
        if kind == Line::Diagonal { number } else { 2 * self.n + number }
    }

    #[inline(always)]
    fn bits_through(&self, square: Square) -> [usize; 2] {
        [
            self.bit_of(Line::Diagonal, Line::Diagonal.through(square, self.n)),
            self.bit_of(Line::AntiDiagonal, Line::AntiDiagonal.through(square, self.n)),
        ]
    }

    /// Whether neither diagonal through the square is taken.
    #[inline(always)]
    pub fn spare(&self, square: Square) -> bool {
        let [a, b] = self.bits_through(square).map(|bit| self.bits[bit / 64] >> (bit % 64));
        (a | b) & 1 == 0
    }

    /// Takes the two diagonals of a new queen, or frees those of one that leaves.
    #[inline(always)]
    pub fn toggle(&mut self, square: Square) {
        self.toggle_if(true, square);
    }

    /// The same without a branch, for a condition that the processor cannot predict.
    #[inline(always)]
    pub fn toggle_if(&mut self, condition: bool, square: Square) {
        for bit in self.bits_through(square) {
            self.bits[bit / 64] ^= u64::from(condition) << (bit % 64);
        }
    }

    pub fn contains(&self, kind: Line, number: usize) -> bool {
        let bit = self.bit_of(kind, number);
        self.bits[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn insert(&mut self, kind: Line, number: usize) {
        let bit = self.bit_of(kind, number);
        self.bits[bit / 64] |= 1 << (bit % 64);
    }
}
