//! The versions of the plan. They have the same row sets up to images, in different orders.

use super::line_set::line_counts;
use crate::common::Error;

/// How many strands make a block of plan 2. More would be joined a little faster, but would make
/// shards coarser.
pub const STRANDS_IN_A_BLOCK: usize = 64;

/// A numbering of the units. Every checkpoint names the one that it follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// See `cycles`.
    Cycles = 1,
    /// See `strands`.
    Strands = 2,
}

impl Version {
    #[cfg(test)]
    pub const ALL: [Self; 2] = [Self::Cycles, Self::Strands];

    /// The plan of a new count. It depends on nothing but the size, so that shards from any machines
    /// fit together. A small board gains nothing from batches, and would have too few blocks in plan 2.
    pub fn for_size(n: usize) -> Self {
        if n < 22 { Self::Cycles } else { Self::Strands }
    }

    pub fn from_number(number: u32) -> Result<Self, Error> {
        match number {
            1 => Ok(Self::Cycles),
            2 => Ok(Self::Strands),
            _ => Err(Error::Options("the plan must be 1 or 2")),
        }
    }

    pub fn number(self) -> u32 {
        self as u32
    }

    /// How many consecutive units always go to the same shard.
    pub fn block_len(self, n: usize) -> u64 {
        match self {
            Self::Cycles => (2 * n as u64).max(1),
            Self::Strands => (STRANDS_IN_A_BLOCK * strand_len(n)) as u64,
        }
    }
}

/// The units in a strand of plan 2: as many as there are shifts before the lead half is back.
pub fn strand_len(n: usize) -> usize {
    if n.is_multiple_of(2) { n.max(1) } else { line_counts(n).even }
}
