//! A bit for each diagonal of a colour, so that a placement is one word, and two placements are
//! partners if the AND of their words is 0.
//!
//! A diagonal is *contested* if both sides have a square on it, and the *busier* the more pairs of
//! such squares it has. The filter splits on the highest contested bit first, so the busiest
//! diagonal gets that one:
//!
//! ```text
//! bit 63                        contested - 1                     0
//! | only one side can reach it  | busiest      ...     least busy |
//! ```
//!
//! Vetoes (see `cells`) are sorted in among the real diagonals.

use super::copies::MAX_VETOES;
use super::open::OpenSquares;
use crate::common::bits;
use crate::count::pairs::{ByParity, Parity};
use crate::count::plan::{LineSet, line_counts};

/// A colour has at most 32 diagonals in each direction.
const PER_DIRECTION: usize = 32;
pub const DIAGONALS: usize = 2 * PER_DIRECTION;

/// For each column that a side has in one row, the bits of that square's two diagonals.
pub type RowSquares = [u64; LineSet::MAX_LINES];
/// For each set of vetoes, their bits.
pub type VetoBits = [u64; 1 << MAX_VETOES];

pub struct DiagonalBits {
    /// The size of the board.
    n: usize,
    /// By the number of the diagonal, and then of the veto. It is 0 if no square is on it.
    bits: [u64; DIAGONALS + MAX_VETOES],
    /// The two sides can share only the bits below this one.
    pub contested: usize,
}

/// The numbers of a square's two diagonals. `column` counts only the columns of this parity.
///
/// The sums r + c of one colour all have the same parity, so halving them loses nothing. The same
/// goes for the differences.
#[inline(always)]
pub fn diagonals_through(row: usize, column: usize, parity: Parity) -> [usize; 2] {
    let column = parity.line(column);
    [(row + column) / 2, PER_DIRECTION + (PER_DIRECTION + column - row) / 2]
}

impl DiagonalBits {
    /// `veto_shares` are the shares of all pairs that each veto stops. The bits below `first_bit`
    /// stay unused.
    pub fn new(open: &OpenSquares, veto_shares: &[f32], first_bit: usize) -> Self {
        let n = open.n;
        let widths = line_counts(n);
        // For each diagonal, how many open squares each side has on it.
        let mut squares = [ByParity::<u8>::default(); DIAGONALS];
        for parity in Parity::BOTH {
            for (row, columns) in open.rows(parity) {
                for column in bits::members(columns.0.into()) {
                    for diagonal in diagonals_through(row, column, parity) {
                        squares[diagonal][parity] += 1;
                    }
                }
            }
        }

        // A queen is on a given square of her row one time in `width`. That gives about the share
        // of all pairs of placements that clash on a diagonal.
        let column_pairs = (widths.even * widths.odd).max(1) as f32;
        let mut by_share = Vec::with_capacity(DIAGONALS + MAX_VETOES);
        for (diagonal, &ByParity { even, odd }) in squares.iter().enumerate() {
            if even > 0 || odd > 0 {
                by_share.push((f32::from(even) * f32::from(odd) / column_pairs, diagonal));
            }
        }
        // A veto's halves lack an edge column, so most of the pairs that it stops clash anyway. At half
        // its share, the filter takes 7% fewer steps on the commonest tables of n = 24.
        by_share.extend(veto_shares.iter().map(|share| share / 2.0).zip(DIAGONALS..));
        // There are at most 63 diagonals and one veto for even n, and 62 and two for odd n.
        assert!(first_bit + by_share.len() <= u64::BITS as usize);
        // The bits of positive floats sort as the floats do. Subtracting 1 wraps a share of zero
        // round, which puts the uncontested diagonals last.
        by_share.sort_unstable_by_key(|&(share, _)| share.to_bits().wrapping_sub(1));

        let mut bits = [0; _];
        for (bit, &(_, diagonal)) in (first_bit..).zip(&by_share) {
            bits[diagonal] = 1 << bit;
        }
        let contested = first_bit + by_share.partition_point(|&(share, _)| share > 0.0);
        Self { n, bits, contested }
    }

    /// How many columns this side has.
    pub fn width(&self, side: Parity) -> usize {
        line_counts(self.n)[side]
    }

    pub fn squares(&self, row: usize, side: Parity) -> RowSquares {
        let mut squares = [0; _];
        for (column, square) in squares[..self.width(side)].iter_mut().enumerate() {
            let [sum, difference] = diagonals_through(row, column, side);
            *square = self.bits[sum] | self.bits[difference];
        }
        squares
    }

    pub fn vetoes(&self) -> VetoBits {
        let bit = |veto| self.bits[DIAGONALS + veto];
        std::array::from_fn(|set| bits::members(set as u64).map(bit).sum())
    }

    /// The position of each diagonal's bit, and then of each veto's, in the order that the shaders
    /// use: the contested bits are reversed, so that the busiest is bit 0.
    #[cfg(feature = "gpu")]
    pub fn busiest_first(&self) -> [u32; DIAGONALS + MAX_VETOES] {
        let contested = self.contested as u32;
        self.bits.map(|bit| match bit.trailing_zeros() {
            position if position < contested => contested - 1 - position,
            // A diagonal with no bit comes out as 0, and is never looked up.
            position => position % u64::BITS,
        })
    }
}
