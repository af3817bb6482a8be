//! What is done of a shard, piece by piece.
//!
//! Each piece is done in order, so two numbers say all about it: how many of its units are done, and
//! their sum. Keeping the pieces' sums apart lets a recheck compute any one of them again.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::count::plan::ShardUnits;
use crate::count::schedule::{Subtotal, UnitRange};

/// With this many, a file stays under 16 MB.
pub const MAX_PIECES: u64 = 400_000;
/// Up to this size a block of units takes seconds at most, and a piece is one block. Past it, a
/// piece is as short as [`MAX_PIECES`] allows.
const LARGEST_IN_BLOCKS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardRecord {
    pub units: ShardUnits,
    /// How many units each piece has, but for the last.
    pub piece_len: u64,
    /// For each piece, the subtotal of its first units.
    pub pieces: Vec<Subtotal>,
    /// The names of the backends that have added to it.
    pub backends: BTreeSet<String>,
}

impl ShardRecord {
    /// With nothing done.
    pub fn new(units: ShardUnits) -> Self {
        let least = if units.n <= LARGEST_IN_BLOCKS { units.block_len() } else { 1 };
        let piece_len = units.len().div_ceil(MAX_PIECES).max(least);
        let pieces = vec![Subtotal::default(); units.len().div_ceil(piece_len) as usize];
        Self { units, piece_len, pieces, backends: BTreeSet::new() }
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
    use crate::Shard;

    #[test]
    fn a_shard_with_a_unit_left_has_no_sum() {
        let mut record = ShardRecord::new(ShardUnits { n: 5, shard: Shard::WHOLE, plan_len: 13 });
        record.pieces = vec![Subtotal { done: 9, sum: 4 }, Subtotal { done: 3, sum: 6 }];
        assert_eq!(record.left(0).units, 9..10);
        assert_eq!(record.done(1).units, 10..13);
        assert_eq!(record.sum(), None);
        record.pieces[0].add(Subtotal { done: 1, sum: 1 });
        assert_eq!(record.sum(), Some(11));
    }
}
