//! What is done of a shard, piece by piece.
//!
//! Each piece is done in order, so two numbers say all about it: how many of its units are done, and
//! their sum. Keeping the pieces' sums apart lets a recheck compute any one of them again.

use std::ops::Range;

use super::work::WorkLog;
use crate::count::plan::{ShardUnits, Version, strand_len};
use crate::count::schedule::{Subtotal, UnitRange};

/// The most pieces of plan 1, which keeps its files under 16 MB.
const MAX_PIECES: u64 = 400_000;
/// Up to this size a block of plan 1 takes seconds at most, and a piece is one block. Past it, a
/// piece is as short as [`MAX_PIECES`] allows.
const LARGEST_IN_BLOCKS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardRecord {
    pub units: ShardUnits,
    /// How many units each piece has, but for the last.
    pub piece_len: u64,
    /// For each piece, the subtotal of its first units.
    pub pieces: Vec<Subtotal>,
    pub work: WorkLog,
}

impl ShardRecord {
    /// A record with nothing done.
    pub fn new(units: ShardUnits) -> Self {
        let piece_len = match units.version {
            Version::Cycles if units.n <= LARGEST_IN_BLOCKS => units.block_len(),
            Version::Cycles => units.len().div_ceil(MAX_PIECES).max(1),
            // A batch takes its strands side by side, so each must have a subtotal of its own.
            Version::Strands => strand_len(units.n) as u64,
        };
        let pieces = vec![Subtotal::default(); units.len().div_ceil(piece_len) as usize];
        Self { units, piece_len, pieces, work: WorkLog::default() }
    }

    /// All units of a piece, by the shard's own numbers.
    pub fn units_of(&self, piece: usize) -> Range<u64> {
        let start = piece as u64 * self.piece_len;
        start..self.units.len().min(start + self.piece_len)
    }

    pub fn done(&self, piece: usize) -> UnitRange {
        let start = self.units_of(piece).start;
        UnitRange { shard: self.units, units: start..start + self.pieces[piece].done }
    }

    pub fn left(&self, piece: usize) -> UnitRange {
        let Range { start, end } = self.units_of(piece);
        UnitRange { shard: self.units, units: start + self.pieces[piece].done..end }
    }

    pub fn units_done(&self) -> u64 {
        self.pieces.iter().map(|piece| piece.done).sum()
    }

    /// The shard's sum, once it is finished.
    pub fn sum(&self) -> Option<u128> {
        let is_finished = self.units_done() == self.units.len();
        is_finished.then(|| self.pieces.iter().map(|piece| piece.sum).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::Shard;

    #[test]
    fn a_shard_with_a_unit_left_has_no_sum() {
        let mut record = ShardRecord::new(ShardUnits {
            n: 5,
            version: Version::Cycles,
            shard: Shard::WHOLE,
            plan_len: 13,
        });
        record.pieces = vec![Subtotal { done: 9, sum: 4 }, Subtotal { done: 3, sum: 6 }];
        assert_eq!(record.left(0).units, 9..10);
        assert_eq!(record.done(1).units, 10..13);
        assert_eq!(record.sum(), None);
        record.pieces[0].add(Subtotal { done: 1, sum: 1 });
        assert_eq!(record.sum(), Some(11));
    }
}
