//! What is done of a shard, piece by piece.

use std::collections::BTreeSet;
use std::ops::Range;

use super::shard::Part;

/// With this many, a file stays under 16 MB.
pub(super) const MAX_PIECES: u64 = 400_000;
/// Up to this size a block of units takes seconds at most.
const LARGEST_IN_BLOCKS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ledger {
    pub part: Part,
    /// How many units each piece has, but for the last.
    pub piece_len: u64,
    pub pieces: Vec<Piece>,
    /// The names of the backends that have added to it.
    pub backends: BTreeSet<String>,
}

/// The first `done` units of a piece add up to `sum`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Piece {
    pub done: u64,
    pub sum: u128,
}

impl Piece {
    pub fn add(&mut self, more: Self) {
        self.done += more.done;
        self.sum += more.sum;
    }
}

impl Ledger {
    pub fn new(part: Part) -> Self {
        let least = if part.n <= LARGEST_IN_BLOCKS { part.block_len() } else { 1 };
        let piece_len = part.len().div_ceil(MAX_PIECES).max(least);
        let pieces = vec![Piece::default(); part.len().div_ceil(piece_len) as usize];
        Self { part, piece_len, pieces, backends: BTreeSet::new() }
    }

    pub fn units(&self, piece: usize) -> Range<u64> {
        let start = piece as u64 * self.piece_len;
        start..self.part.len().min(start + self.piece_len)
    }

    pub fn done(&self, piece: usize) -> Range<u64> {
        self.units(piece).start..self.left(piece).start
    }

    pub fn left(&self, piece: usize) -> Range<u64> {
        let units = self.units(piece);
        units.start + self.pieces[piece].done..units.end
    }

    pub fn units_done(&self) -> u64 {
        self.pieces.iter().map(|piece| piece.done).sum()
    }

    /// The shard's sum, once it is finished.
    pub fn sum(&self) -> Option<u128> {
        (self.units_done() == self.part.len()).then(|| self.pieces.iter().map(|p| p.sum).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shard;

    #[test]
    fn a_shard_with_a_unit_left_has_no_sum() {
        let mut ledger = Ledger::new(Part { n: 5, shard: Shard::WHOLE, plan_len: 13 });
        ledger.pieces = vec![Piece { done: 9, sum: 4 }, Piece { done: 3, sum: 6 }];
        assert_eq!((ledger.left(0), ledger.done(1), ledger.sum()), (9..10, 10..13, None));
        ledger.pieces[0].add(Piece { done: 1, sum: 1 });
        assert_eq!(ledger.sum(), Some(11));
    }
}
