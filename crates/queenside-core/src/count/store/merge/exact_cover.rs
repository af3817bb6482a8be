//! Finding shards that have every block exactly once: an *exact cover*.
//!
//! Taking whatever fits is not enough. Of 1/6, 3/6, 5/6, 6/6, 3/4 and 2/2, taking 6/6 or 3/4 leads
//! nowhere, though the others are a cover. So we search, as in Knuth's Algorithm X:
//!
//! 1. A shard is *free* while it overlaps none that is taken. If a block is in one free shard only,
//!    take that. If it is in none, go back.
//! 2. The blocks that remain fall into *regions* that no free shard connects. Each is a problem of
//!    its own, so a dead end in one never makes us try another again.
//! 3. In each region, try each free shard that has its first block.
//!
//! With two splits, or with splits that nest, that takes time linear in the blocks for each split.
//! In general the problem is hard, so the search has a limit.

use std::collections::BTreeMap;

use crate::common::Error;
use crate::count::plan::Shard;

/// The search may look at each block this often for each split...
const VISITS_PER_BLOCK: usize = 64;
/// ...and this many times besides, which takes about a second.
const SPARE_VISITS: usize = 100_000_000;
/// The most choices that depend on each other. It keeps the recursion within a thread's stack.
const MAX_DEPTH: usize = 500;
const TOO_TANGLED: Error = Error::Options(
    "the files split the count in too many ways to find which fit together; merge fewer splits",
);

/// Some of `shards` that cover the first `blocks` exactly, or `None` if there are no such. Where
/// there is a choice, it tries earlier shards first. No shard may be given twice.
pub fn find(shards: &[Shard], blocks: usize) -> Result<Option<Vec<Shard>>, Error> {
    let mut search = CoverSearch::new(shards, blocks);
    let is_found = search.cover(&Vec::from_iter(0..blocks), 0)?;
    Ok(is_found.then(|| search.taken.iter().map(|&index| shards[index]).collect()))
}

/// Shards are named by their index in `shards`.
struct CoverSearch<'a> {
    shards: &'a [Shard],
    blocks: usize,
    /// For each split, the shard that has each remainder of a block's number, if it is given.
    splits: Vec<Vec<Option<usize>>>,
    taken: Vec<usize>,
    is_covered: Vec<bool>,
    /// For each shard, how many of its blocks are covered. It is free if none is.
    overlaps: Vec<usize>,
    /// For each block and each shard, the last call of `regions` that has reached it.
    block_seen: Vec<usize>,
    shard_seen: Vec<usize>,
    calls: usize,
    visits_left: usize,
}

impl<'a> CoverSearch<'a> {
    fn new(shards: &'a [Shard], blocks: usize) -> Self {
        let mut splits = BTreeMap::new();
        for (index, shard) in shards.iter().enumerate() {
            let split = splits.entry(shard.parts()).or_insert_with(|| vec![None; shard.parts()]);
            split[shard.number() - 1] = Some(index);
        }
        Self {
            shards,
            blocks,
            visits_left: SPARE_VISITS + VISITS_PER_BLOCK * blocks * splits.len(),
            splits: splits.into_values().collect(),
            taken: Vec::new(),
            is_covered: vec![false; blocks],
            overlaps: vec![0; shards.len()],
            block_seen: vec![0; blocks],
            shard_seen: vec![0; shards.len()],
            calls: 0,
        }
    }

    /// Covers these blocks, if it can. If not, the caller must give back what has been taken.
    fn cover(&mut self, blocks: &[usize], depth: usize) -> Result<bool, Error> {
        let visits = blocks.len() * self.splits.len();
        self.visits_left = self.visits_left.checked_sub(visits).ok_or(TOO_TANGLED)?;
        if depth > MAX_DEPTH {
            return Err(TOO_TANGLED);
        }
        if !self.take_forced(blocks.to_vec()) {
            return Ok(false);
        }
        for region in self.regions(blocks) {
            if !self.cover_region(&region, depth)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn cover_region(&mut self, region: &[usize], depth: usize) -> Result<bool, Error> {
        let taken_before = self.taken.len();
        let mut choices: Vec<_> = self.free_shards_with(region[0]).collect();
        choices.sort_unstable();
        for shard in choices {
            self.take(shard, &mut Vec::new());
            if self.cover(region, depth + 1)? {
                return Ok(true);
            }
            self.give_back_to(taken_before);
        }
        Ok(false)
    }

    /// Takes every shard that is the only way to cover a block. False if some block has no way.
    fn take_forced(&mut self, mut to_check: Vec<usize>) -> bool {
        while let Some(block) = to_check.pop() {
            if self.is_covered[block] {
                continue;
            }
            let mut free = self.free_shards_with(block);
            let first_two = (free.next(), free.next());
            drop(free);
            match first_two {
                (None, _) => return false,
                (Some(only), None) => self.take(only, &mut to_check),
                (Some(_), Some(_)) => {}
            }
        }
        true
    }

    /// The blocks of the shards that this rules out have lost a way, and are added to `to_check`.
    fn take(&mut self, shard: usize, to_check: &mut Vec<usize>) {
        self.taken.push(shard);
        for block in self.shards[shard].blocks(self.blocks) {
            self.is_covered[block] = true;
            for other in shards_with(&self.splits, block) {
                self.overlaps[other] += 1;
                if self.overlaps[other] == 1 {
                    to_check.extend(self.shards[other].blocks(self.blocks));
                }
            }
        }
    }

    fn give_back_to(&mut self, len: usize) {
        for shard in self.taken.drain(len..) {
            for block in self.shards[shard].blocks(self.blocks) {
                self.is_covered[block] = false;
                for other in shards_with(&self.splits, block) {
                    self.overlaps[other] -= 1;
                }
            }
        }
    }

    fn free_shards_with(&self, block: usize) -> impl Iterator<Item = usize> {
        shards_with(&self.splits, block).filter(|&shard| self.overlaps[shard] == 0)
    }

    /// The regions of those blocks that are not covered, each found by a breadth-first search.
    fn regions(&mut self, blocks: &[usize]) -> Vec<Vec<usize>> {
        self.calls += 1;
        let call = self.calls;
        let is_new = |seen: &mut usize| std::mem::replace(seen, call) != call;
        let mut regions = Vec::new();
        for &start in blocks {
            if self.is_covered[start] || !is_new(&mut self.block_seen[start]) {
                continue;
            }
            let mut region = vec![start];
            let mut next = 0;
            while let Some(&block) = region.get(next) {
                next += 1;
                for shard in shards_with(&self.splits, block) {
                    if self.overlaps[shard] == 0 && is_new(&mut self.shard_seen[shard]) {
                        let its_blocks = self.shards[shard].blocks(self.blocks);
                        region.extend(
                            its_blocks.filter(|&other| is_new(&mut self.block_seen[other])),
                        );
                    }
                }
            }
            regions.push(region);
        }
        regions
    }
}

fn shards_with(splits: &[Vec<Option<usize>>], block: usize) -> impl Iterator<Item = usize> {
    splits.iter().filter_map(move |split| split[block % split.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dead_end_in_the_last_region_does_not_retry_the_others() {
        // Each of 5,000 regions has two covers, but in the last, halves meet thirds.
        let regions = 5000;
        let in_last = |shard: &Shard| shard.number().is_multiple_of(regions);
        let mut shards: Vec<_> =
            [2, 3].iter().flat_map(|times| Shard::all(times * regions)).collect();
        assert!(find(&shards, 1_000_000).unwrap().is_some());
        shards.retain(|shard| !in_last(shard) || shard.number() != regions);
        assert_eq!(find(&shards, 1_000_000).unwrap(), None);
    }
}
