//! Choosing finished shards that have every unit exactly once.
//!
//! The files may split the count in several ways: 1/2 has the same units as 1/4 and 3/4 together.
//! Wherever two choices have the same units, they must have the same sum.

use std::collections::{BTreeMap, BTreeSet};

use super::{Stored, disagreement, names};
use crate::Error;
use crate::count::shard::{Part, Shard};

type Finished<'a> = BTreeMap<Shard, Choice<'a>>;

/// Some finished shards with no unit in common.
#[derive(Clone, Default)]
struct Choice<'a> {
    shards: Vec<&'a Stored>,
    sum: u128,
}

impl<'a> Choice<'a> {
    fn with(mut self, other: &Self) -> Self {
        self.shards.extend(&other.shards);
        self.sum += other.sum;
        self
    }

    fn must_equal(&self, other: &Self) -> Result<(), Error> {
        if self.sum == other.sum {
            return Ok(());
        }
        let [a, b] =
            [self, other].map(|choice| names(choice.shards.iter().map(|stored| &stored.paths)));
        Err(disagreement(format!(
            "the same work adds up to {} in {a}, but to {} in {b}",
            self.sum, other.sum
        )))
    }
}

/// The total, or else the shards of the finest split that are needed for it.
pub(super) fn total_or_gaps(
    whole: Part,
    all: &[Stored],
) -> Result<(Option<u128>, Vec<Shard>), Error> {
    let mut finished = Finished::new();
    for stored in all {
        let Some(sum) = stored.ledger.sum() else { continue };
        let choice = Choice { shards: vec![stored], sum };
        finished.entry(stored.shard()).or_insert_with(|| choice.clone()).must_equal(&choice)?;
    }
    let splits: BTreeSet<_> = all.iter().map(|stored| stored.shard().parts()).collect();
    check_against_finer(&finished, &splits)?;

    let mut total: Option<Choice<'_>> = None;
    let mut fewest_gaps: Option<Vec<Shard>> = None;
    for &first in &splits {
        let (choice, covered) = choose(whole, &finished, first);
        let is_gap = |&shard: &Shard| Part { shard, ..whole }.blocks().any(|block| !covered[block]);
        let gaps: Vec<_> =
            Shard::all(*splits.last().expect("there is a file")).filter(is_gap).collect();
        if gaps.is_empty() {
            total.get_or_insert_with(|| choice.clone()).must_equal(&choice)?;
        }
        fewest_gaps = fewest_gaps.into_iter().chain([gaps]).min_by_key(Vec::len);
    }
    Ok((total.map(|choice| choice.sum), fewest_gaps.unwrap_or_default()))
}

fn check_against_finer(finished: &Finished<'_>, splits: &BTreeSet<usize>) -> Result<(), Error> {
    for (coarse, choice) in finished {
        for &parts in splits.iter().filter(|parts| parts.is_multiple_of(coarse.parts())) {
            let mut within = Shard::all(parts).skip(coarse.number() - 1).step_by(coarse.parts());
            let add = |sum, fine| Some(Choice::with(sum, finished.get(&fine)?));
            within
                .try_fold(Choice::default(), add)
                .map_or(Ok(()), |fine| choice.must_equal(&fine))?;
        }
    }
    Ok(())
}

/// Takes the shards of one split, and then any others that fit, largest first. It also returns which
/// blocks they cover.
fn choose<'a>(whole: Part, finished: &Finished<'a>, first: usize) -> (Choice<'a>, Vec<bool>) {
    let (mut chosen, mut covered) = (Choice::default(), vec![false; whole.blocks().count()]);
    let (early, late): (Vec<_>, Vec<_>) =
        finished.iter().partition(|(shard, _)| shard.parts() == first);
    for (&shard, choice) in early.into_iter().chain(late) {
        let part = Part { shard, ..whole };
        if part.blocks().all(|block| !covered[block]) {
            part.blocks().for_each(|block| covered[block] = true);
            chosen = chosen.with(choice);
        }
    }
    (chosen, covered)
}
