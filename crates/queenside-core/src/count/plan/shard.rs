//! Splitting a count into shards, which need no coordination.
//!
//! The plan's units are cut into *blocks*, which keep together most units that share
//! work. The blocks are dealt out to the shards in turn, like cards, so that each shard gets cheap
//! and costly units alike.
//!
//! ```text
//! block    0    1    2    3    4    5    6   ...
//! shard   1/3  2/3  3/3  1/3  2/3  3/3  1/3  ...
//! ```

use std::fmt;
use std::ops::Range;

use super::version::Version;
use crate::common::Error;

/// More would only be empty files, on any cluster.
const MAX_SHARDS: usize = 1_000_000;

/// Part I of K of a count, with I from 1. The K parts cost about the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shard {
    parts: usize,
    number: usize,
}

impl Shard {
    /// Part 1 of 1: a count that is not split.
    pub const WHOLE: Self = Self { parts: 1, number: 1 };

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

    /// All shards of a split into `parts`.
    pub(crate) fn all(parts: usize) -> impl Iterator<Item = Self> {
        (1..=parts).map(move |number| Self { parts, number })
    }

    /// The shard's blocks, among the plan's first `blocks`.
    pub(crate) fn blocks(self, blocks: usize) -> impl Iterator<Item = usize> {
        (self.number - 1..blocks).step_by(self.parts)
    }

    /// The shards of a split into `parts` that make up this one, if that split is a multiple of its.
    pub(crate) fn split_into(self, parts: usize) -> Option<impl Iterator<Item = Self>> {
        let numbers = (self.number..=parts).step_by(self.parts);
        parts.is_multiple_of(self.parts).then(|| numbers.map(move |number| Self { parts, number }))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.parts)
    }
}

/// The units of one shard. It has its own numbers for them, from 0 and without gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShardUnits {
    pub n: usize,
    pub version: Version,
    pub shard: Shard,
    /// How many units the whole plan has.
    pub plan_len: u64,
}

impl ShardUnits {
    pub fn block_len(self) -> u64 {
        self.version.block_len(self.n)
    }

    /// How many blocks the whole plan has. The last can be short.
    pub fn plan_blocks(self) -> usize {
        self.plan_len.div_ceil(self.block_len()) as usize
    }

    pub fn len(self) -> u64 {
        // In one round of dealing, each shard gets one block.
        let round_len = self.block_len() * self.shard.parts as u64;
        let in_whole_rounds = self.plan_len / round_len * self.block_len();
        let left_at_its_turn = (self.plan_len % round_len).saturating_sub(self.number_in_plan(0));
        in_whole_rounds + left_at_its_turn.min(self.block_len())
    }

    /// Some of its units, by the plan's numbers: a range for each block that they touch.
    pub fn plan_ranges(self, units: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let block_len = self.block_len();
        (units.start / block_len..units.end.div_ceil(block_len)).map(move |own_block| {
            let start = units.start.max(own_block * block_len);
            let end = units.end.min((own_block + 1) * block_len);
            let first = self.number_in_plan(start);
            first..first + (end - start)
        })
    }

    fn number_in_plan(self, unit: u64) -> u64 {
        let round = unit / self.block_len();
        let block = round * self.shard.parts as u64 + (self.shard.number as u64 - 1);
        block * self.block_len() + unit % self.block_len()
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
                    let own = ShardUnits { n, version: Version::Cycles, shard, plan_len };
                    let cut = own.len() / 3;
                    own.plan_ranges(0..cut).chain(own.plan_ranges(cut..own.len())).flatten()
                };
                let mut units: Vec<_> = Shard::all(parts).flat_map(units_of).collect();
                units.sort_unstable();
                assert_eq!(units, Vec::from_iter(0..plan_len), "{parts} of n = {n}");
            }
        }
    }

    #[test]
    fn blocks_are_dealt_in_turn() {
        let own = ShardUnits {
            n: 5,
            version: Version::Cycles,
            shard: Shard::new(2, 4).unwrap(),
            plan_len: 93,
        };
        assert_eq!(Vec::from_iter(own.plan_ranges(0..own.len())), [10..20, 50..60, 90..93]);
        assert_eq!(Vec::from_iter(own.shard.blocks(own.plan_blocks())), [1, 5, 9]);
    }
}
