//! A bit for each diagonal of a colour, in the order in which the filter splits on them.
//!
//! ```text
//! bit 63                        contested - 1                     0
//! | only one side can reach it  | busiest      ...     least busy |
//! ```

use super::copies::MAX_PARTIAL_RULES;
use super::line_set::{LineSet, halves};
use super::shape::Shape;
use crate::bits;

/// A colour has at most 32 diagonals in each direction.
const PER_DIRECTION: usize = 32;
pub(super) const DIAGONALS: usize = 2 * PER_DIRECTION;

pub(super) struct Diagonals {
    /// The diagonals' bits, and then the vetoes'. One that no square is on has none.
    bits: [u64; DIAGONALS + MAX_PARTIAL_RULES],
    /// How many of the low bits both sides can have.
    pub contested: usize,
}

impl Diagonals {
    /// `vetoes` gives the share of the pairs that each stops.
    pub fn new(n: usize, shape: Shape, vetoes: &[f32], first_bit: usize) -> Self {
        let mut squares = [[0u8; 2]; DIAGONALS];
        for (parity, rows) in shape.0.into_iter().enumerate() {
            for row in bits::members(rows.into()) {
                let lines = (0..halves(n)[parity]).flat_map(|column| through(row, column, parity));
                lines.for_each(|diagonal| squares[diagonal][parity] += 1);
            }
        }
        let pairs = halves(n).iter().product::<usize>().max(1) as f32;
        let reached = (0..DIAGONALS).filter(|&diagonal| squares[diagonal] != [0, 0]);
        let clashes =
            |line: usize| f32::from(squares[line][0]) * f32::from(squares[line][1]) / pairs;
        let mut order: Vec<_> = reached.map(|line| (clashes(line), line)).collect();
        order.extend(vetoes.iter().copied().zip(DIAGONALS..));
        // At most 63 diagonals and a veto for even n, and 62 and two for odd n.
        assert!(first_bit + order.len() <= u64::BITS as usize);
        // The bits of positive floats sort as they do, and taking one off sends zero to the end.
        order.sort_unstable_by_key(|&(clashes, _)| clashes.to_bits().wrapping_sub(1));
        let mut bits = [0; _];
        order.iter().enumerate().for_each(|(bit, &(_, line))| bits[line] = 1 << (first_bit + bit));
        Self { bits, contested: first_bit + order.partition_point(|&(clashes, _)| clashes > 0.0) }
    }

    /// The two bits of each square of a row, in the columns of this parity.
    pub fn squares(&self, row: usize, parity: usize, width: usize) -> Squares {
        let mut squares = [0; _];
        for (column, square) in squares.iter_mut().enumerate().take(width) {
            *square = through(row, column, parity).map(|line| self.bits[line]).iter().sum();
        }
        squares
    }

    /// The number of each diagonal's bit, and then of each veto's, with the busiest as bit 0.
    #[cfg(feature = "gpu")]
    pub fn busiest_first(&self) -> [u32; DIAGONALS + MAX_PARTIAL_RULES] {
        let contested = self.contested as u32;
        let number = |bit: u32| if bit < contested { contested - 1 - bit } else { bit % u64::BITS };
        self.bits.map(|bit| number(bit.trailing_zeros()))
    }

    /// The bits of each set of vetoes.
    pub fn vetoes(&self) -> [u64; 1 << MAX_PARTIAL_RULES] {
        let bit = |veto| self.bits[DIAGONALS + veto];
        std::array::from_fn(|set| bits::members(set as u64).map(bit).sum())
    }
}

pub(super) type Squares = [u64; LineSet::MAX_LINES];

/// The sums r + c of one colour all have the same parity, so halving them loses nothing.
#[inline(always)]
pub(super) fn through(row: usize, column: usize, parity: usize) -> [usize; 2] {
    let column = 2 * column + parity;
    [(row + column) / 2, PER_DIRECTION + (PER_DIRECTION + column - row) / 2]
}
