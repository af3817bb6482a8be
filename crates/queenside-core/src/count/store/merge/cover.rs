//! The total of the finished shards, or else which shards it lacks.
//!
//! The files may split the count in several ways: 1/2 has the same units as 1/4 and 3/4 together.
//! There is a total if some finished shards have every unit exactly once. Work that was done twice
//! is a check for free, so we also compare each shard with the finer ones that make it up, and the
//! totals that favouring each split leads to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::exact_cover;
use super::known::{KnownShard, disagreement, names};
use crate::common::{Error, small_sort};
use crate::count::plan::Shard;

#[derive(Debug, PartialEq)]
pub enum Coverage {
    Total(u128),
    /// With these shards of the finest split there would be a total. None of them is finished.
    Lacks(Vec<Shard>),
}

/// `blocks` is the number of blocks in the plan.
pub fn coverage(known: &[KnownShard], blocks: usize) -> Result<Coverage, Error> {
    let finished = FinishedShards::new(known)?;
    let splits: BTreeSet<_> = known.iter().map(|known| known.shard().parts()).collect();
    finished.check_against_finer(&splits)?;

    let covers = finished.covers(&splits, blocks)?;
    if let Some(first) = covers.first() {
        for other in &covers[1..] {
            finished.check_equal(first, other)?;
        }
        return Ok(Coverage::Total(finished.sum(first)));
    }
    Ok(Coverage::Lacks(finished.gaps(&splits, blocks)))
}

struct FinishedShards<'a>(BTreeMap<Shard, Finished<'a>>);

#[derive(Clone, Copy)]
struct Finished<'a> {
    sum: u128,
    paths: &'a [PathBuf],
}

impl<'a> FinishedShards<'a> {
    fn new(known: &'a [KnownShard]) -> Result<Self, Error> {
        let mut all = BTreeMap::new();
        for known in known {
            let Some(sum) = known.record.sum() else { continue };
            // A shard is known twice if its files have pieces of different lengths.
            let this = Finished { sum, paths: &known.paths };
            check_equal_sums(&[*all.entry(known.shard()).or_insert(this)], &[this])?;
        }
        Ok(Self(all))
    }

    fn has(&self, shard: &Shard) -> bool {
        self.0.contains_key(shard)
    }

    fn sum(&self, shards: &[Shard]) -> u128 {
        shards.iter().map(|shard| self.0[shard].sum).sum()
    }

    /// Holds the totals of two lists of shards against each other. Both must have the same units.
    fn check_equal(&self, a: &[Shard], b: &[Shard]) -> Result<(), Error> {
        let [a, b] = [a, b].map(|list| Vec::from_iter(list.iter().map(|shard| self.0[shard])));
        check_equal_sums(&a, &b)
    }

    fn check_against_finer(&self, splits: &BTreeSet<usize>) -> Result<(), Error> {
        for &coarse in self.0.keys() {
            for &parts in splits {
                let Some(finer) = coarse.split_into(parts) else { continue };
                let if_all_finished = finer.map(|fine| self.has(&fine).then_some(fine));
                if let Some(finer) = if_all_finished.collect::<Option<Vec<_>>>() {
                    self.check_equal(&[coarse], &finer)?;
                }
            }
        }
        Ok(())
    }

    /// The shards of one split first, and then the others from coarse to fine.
    fn favouring(&self, parts: usize) -> Vec<Shard> {
        let mut shards: Vec<_> = self.0.keys().copied().collect();
        small_sort::sort_by_key(&mut shards, |shard| shard.parts() != parts);
        shards
    }

    /// An exact cover that favours each split, or none if there is no cover.
    fn covers(&self, splits: &BTreeSet<usize>, blocks: usize) -> Result<Vec<Vec<Shard>>, Error> {
        let mut covers = Vec::new();
        let mut gave_up = None;
        for &parts in splits {
            // Shards past the last block have no units, and are not needed.
            let whole_split: Vec<_> = Shard::all(parts).take(blocks).collect();
            if whole_split.iter().all(|shard| self.has(shard)) {
                covers.push(whole_split);
            } else if gave_up.is_none() {
                match exact_cover::find(&self.favouring(parts), blocks) {
                    Ok(Some(cover)) => covers.push(cover),
                    Ok(None) => return Ok(Vec::new()),
                    Err(error) => gave_up = Some(error),
                }
            }
        }
        match gave_up {
            Some(error) if covers.is_empty() => Err(error),
            _ => Ok(covers),
        }
    }

    /// We look for a cover that may also take unfinished shards of the finest split, as its last
    /// choice. All of those together will always do, so it is only a matter of needing fewer.
    fn gaps(&self, splits: &BTreeSet<usize>, blocks: usize) -> Vec<Shard> {
        let finest = *splits.last().expect("there is a file");
        let unfinished: Vec<_> =
            Shard::all(finest).take(blocks).filter(|shard| !self.has(shard)).collect();
        let mut fewest = unfinished.clone();
        for &parts in splits {
            let choices = [&self.favouring(parts)[..], &unfinished].concat();
            let Ok(Some(mut cover)) = exact_cover::find(&choices, blocks) else { break };
            cover.retain(|shard| !self.has(shard));
            if cover.len() < fewest.len() {
                fewest = cover;
            }
        }
        small_sort::sort(&mut fewest);
        fewest
    }
}

fn check_equal_sums(a: &[Finished<'_>], b: &[Finished<'_>]) -> Result<(), Error> {
    let [sum_a, sum_b] = [a, b].map(|list| list.iter().map(|shard| shard.sum).sum::<u128>());
    if sum_a == sum_b {
        return Ok(());
    }
    let [a, b] = [a, b].map(|list| names(list.iter().flat_map(|shard| shard.paths)));
    Err(disagreement(format!("the same work adds up to {sum_a} in {a}, but to {sum_b} in {b}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::random::Random;
    use crate::count::plan::{ShardUnits, Version};
    use crate::count::schedule::Subtotal;
    use crate::count::store::record::ShardRecord;

    fn bit_for_each_block(shard: Shard, blocks: usize) -> u128 {
        shard.blocks(blocks).map(|block| 1 << block).sum()
    }

    /// Block i is one unit with the value 2^i, so only an exact cover adds up to 2^blocks - 1.
    fn known(shard: Shard, blocks: usize, is_finished: bool) -> KnownShard {
        let mut record = ShardRecord::new(ShardUnits {
            n: 0,
            version: Version::Cycles,
            shard,
            plan_len: blocks as u64,
        });
        if is_finished {
            record.pieces =
                shard.blocks(blocks).map(|block| Subtotal { done: 1, sum: 1 << block }).collect();
        }
        KnownShard { record, paths: Vec::new() }
    }

    /// Tries every subset whose shards do not overlap.
    fn can_cover(left: u128, shards: &[u128]) -> bool {
        let Some((&first, rest)) = shards.split_first() else { return left == 0 };
        can_cover(left, rest) || (first & !left == 0 && can_cover(left ^ first, rest))
    }

    #[test]
    fn there_is_a_total_exactly_where_brute_force_finds_a_cover() {
        let mut random = Random::new(1);
        let mut from_mixed_splits = 0;
        let mut without_total = 0;
        for _ in 0..4000 {
            let blocks = 1 + random.below(30);
            let mut files = Vec::new();
            for _ in 0..2 + random.below(3) {
                for shard in Shard::all([2, 3, 4, 5, 6, 8, 12][random.below(7)]) {
                    if random.below(3) > 0 || files.is_empty() {
                        files.push(known(shard, blocks, random.below(8) > 0));
                    }
                }
            }
            let finished: BTreeSet<_> = files
                .iter()
                .filter(|file| file.record.sum().is_some())
                .map(KnownShard::shard)
                .collect();
            let sets: Vec<_> =
                finished.iter().map(|&shard| bit_for_each_block(shard, blocks)).collect();
            let all = (1 << blocks) - 1;
            let case = format!("{blocks} blocks, {finished:?}");
            match coverage(&files, blocks).unwrap() {
                Coverage::Total(total) => {
                    assert!(total == all && can_cover(all, &sets), "{case}");
                    let is_whole =
                        |parts| Shard::all(parts).take(blocks).all(|one| finished.contains(&one));
                    from_mixed_splits += usize::from(!(2..=12).any(is_whole));
                }
                Coverage::Lacks(gaps) => {
                    assert!(!can_cover(all, &sets), "{case}");
                    assert!(gaps.iter().all(|gap| !finished.contains(gap)), "{case}");
                    files.extend(gaps.iter().map(|&gap| known(gap, blocks, true)));
                    assert_eq!(coverage(&files, blocks).unwrap(), Coverage::Total(all), "{case}");
                    without_total += 1;
                }
            }
        }
        assert!(from_mixed_splits > 200 && without_total > 200);
    }
}
