//! Parts of a count that need no coordination. **Stored results depend on this split.**
//!
//! The plan's units are cut into blocks of 2n, which keeps together most of those that share a
//! table. The blocks are dealt out in turn, so each shard has its share of the cheap and the dear.

use std::fmt;
use std::ops::Range;

use crate::Error;

/// More would only be empty files, on any cluster.
const MAX_SHARDS: usize = 1_000_000;

/// Part I of K of a count, with I from 1. The K parts cost about the same.
///
/// ```
/// let shard = queenside::Shard::new(3, 16)?;
/// assert_eq!(shard.to_string(), "3/16");
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shard {
    parts: usize,
    number: usize,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { parts: 1, number: 1 };

    /// Part `number` of `parts`.
    ///
    /// # Errors
    ///
    /// Unless 1 <= `number` <= `parts` <= 1,000,000.
    pub fn new(number: usize, parts: usize) -> Result<Self, Error> {
        let is_valid = (1..=parts).contains(&number) && parts <= MAX_SHARDS;
        is_valid.then_some(Self { parts, number }).ok_or(Error::NoSuchShard)
    }

    /// I, from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// K.
    pub fn parts(self) -> usize {
        self.parts
    }

    pub(super) fn all(parts: usize) -> impl Iterator<Item = Self> {
        (1..=parts).map(move |number| Self { parts, number })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.parts)
    }
}

/// A shard's units, which it numbers from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub n: usize,
    pub shard: Shard,
    /// How many units the whole plan has.
    pub plan_len: u64,
}

impl Part {
    pub fn block_len(self) -> u64 {
        (2 * self.n as u64).max(1)
    }

    /// The numbers of its blocks in the plan.
    pub fn blocks(self) -> impl Iterator<Item = usize> {
        let blocks = self.plan_len.div_ceil(self.block_len()) as usize;
        (self.shard.number - 1..blocks).step_by(self.shard.parts)
    }

    pub fn len(self) -> u64 {
        let round = self.block_len() * self.shard.parts as u64;
        let in_last_round = (self.plan_len % round).saturating_sub(self.in_plan(0));
        self.plan_len / round * self.block_len() + in_last_round.min(self.block_len())
    }

    pub fn in_plan(self, unit: u64) -> u64 {
        let (len, Shard { parts, number }) = (self.block_len(), self.shard);
        (unit / len * parts as u64 + number as u64 - 1) * len + unit % len
    }

    /// Some of its units as ranges of the plan's.
    pub fn ranges(self, units: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let len = self.block_len();
        (units.start / len..units.end.div_ceil(len)).map(move |block| {
            let (start, end) = (units.start.max(block * len), units.end.min((block + 1) * len));
            self.in_plan(start)..self.in_plan(start) + (end - start)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_have_every_unit_once() {
        for (n, plan_len) in [(0, 1), (3, 0), (3, 5), (3, 6), (3, 7), (5, 120), (5, 123)] {
            for parts in 1..=15 {
                let units_of = |shard| {
                    let part = Part { n, shard, plan_len };
                    let cut = part.len() / 3;
                    part.ranges(0..cut).chain(part.ranges(cut..part.len())).flatten()
                };
                let mut units: Vec<_> = Shard::all(parts).flat_map(units_of).collect();
                units.sort_unstable();
                assert_eq!(units, Vec::from_iter(0..plan_len), "{parts} of n = {n}");
            }
        }
    }

    #[test]
    fn blocks_are_dealt_in_turn() {
        let part = Part { n: 5, shard: Shard::new(2, 4).unwrap(), plan_len: 93 };
        assert_eq!(Vec::from_iter(part.ranges(0..part.len())), [10..20, 50..60, 90..93]);
        assert_eq!(Vec::from_iter(part.blocks()), [1, 5, 9]);
    }
}
