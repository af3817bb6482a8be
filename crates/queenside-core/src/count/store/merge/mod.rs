//! The total of a count from its checkpoints.
//!
//! Files of the same shard are put together (`known`). Then finished shards are chosen that have
//! every unit exactly once (`cover`). A `recheck` computes some of the stored sums again.

mod cover;
mod exact_cover;
mod known;
mod outlook;
mod recheck;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cover::Coverage;
use known::{KnownShard, disagreement, names};
pub use outlook::Outlook;
pub use recheck::{Recheck, WrongPiece};

use super::checkpoint;
use super::record::ShardRecord;
use super::work::{Work, WorkLog};
use crate::common::Error;
use crate::count::join::Join;
use crate::count::plan::{MAX_SIZE, Plan, Shard, ShardUnits, Version};
use crate::count::run::CountRun;
use crate::count::schedule::Hardware;
use crate::count::search::Symmetric;

/// The checkpoints of one count, put together. They can come in any order and more than once.
/// `Counter::count_shard` has an example.
#[derive(Debug)]
pub struct Merge {
    files: Vec<MergedFile>,
    /// What is known of each shard of one plan, in order.
    known: Vec<KnownShard>,
    total: Option<u128>,
    missing: Vec<Shard>,
    unfinished: Vec<Shard>,
}

/// One of the files of a [`Merge`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergedFile {
    /// The file's path, as it was given.
    pub path: PathBuf,
    /// 1/1 for a count that was not split.
    pub shard: Shard,
    /// The SHA-256 on its last line, in hexadecimal.
    pub checksum: String,
    /// The version of the plan that numbers its units.
    pub plan: u32,
    /// The names of the backends that did its work.
    pub backends: Vec<String>,
    /// The builds and machines that did its work, and their times.
    pub work: Vec<Work>,
    /// How many units of work its shard has.
    pub units: u64,
    /// How many of those are done.
    pub units_done: u64,
}

impl Merge {
    /// Reads the files. It passes over the empty `.lock` files that stand beside checkpoints.
    ///
    /// # Errors
    ///
    /// If there is no checkpoint, one cannot be read or is damaged, or they disagree; if they have
    /// different plans and neither has a total; or if they mix so many splits that the search for shards that fit together gives up.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let mut files: Vec<MergedFile> = Vec::new();
        let mut plans: BTreeMap<Version, OfOnePlan> = BTreeMap::new();
        for path in paths {
            let path = path.as_ref();
            if checkpoint::is_lock(path) {
                continue;
            }
            let contents = checkpoint::read(path)?;
            let record = contents.record;
            let ShardUnits { n, version, shard, .. } = record.units;
            if let Some(size) = plans.values().map(|plan| plan.all_units.n).find(|&size| size != n)
            {
                let (first, path) = (files[0].path.display(), path.display());
                return Err(disagreement(format!(
                    "{first} is for n = {size}, but {path} for n = {n}"
                )));
            }
            files.push(MergedFile {
                path: path.into(),
                shard,
                checksum: contents.checksum,
                plan: version.number(),
                backends: record.work.backends(),
                work: record.work.iter().cloned().collect(),
                units: record.units.len(),
                units_done: record.units_done(),
            });
            plans.entry(version).or_insert_with(|| OfOnePlan::new(n, version)).add(record, path)?;
        }
        let merges = plans.into_values().map(OfOnePlan::merge).collect::<Result<_, _>>()?;
        Ok(Self { files, ..Self::choose(merges)? })
    }

    /// Of the merges of different plans, one that has a total. Their units cannot be added to each other.
    fn choose(mut merges: Vec<Self>) -> Result<Self, Error> {
        let paths = |merge: &Self| names(merge.known.iter().flat_map(|known| &known.paths));
        if let [first, second] = &merges[..] {
            match (first.total, second.total) {
                (Some(a), Some(b)) if a != b => {
                    let (first, second) = (paths(first), paths(second));
                    return Err(disagreement(format!(
                        "the total is {a} in {first}, but {b} in {second}"
                    )));
                }
                (None, None) => {
                    let (first, second) =
                        (first.known[0].paths[0].display(), second.known[0].paths[0].display());
                    return Err(disagreement(format!(
                        "{first} has plan 1 and {second} plan 2, and shards of different plans cannot be added; \
                         move those of one plan away, and count them again with the other"
                    )));
                }
                _ => merges.retain(|merge| merge.total.is_some()),
            }
        }
        merges.pop().ok_or(Error::Options("there is no checkpoint to merge"))
    }

    /// About how many bytes it takes to open the checkpoints of all `shards` parts of a count.
    ///
    /// # Errors
    ///
    /// If `n` is past 32, or `shards` is not from 1 to 1,000,000.
    pub fn memory_needed(n: usize, shards: usize) -> Result<u64, Error> {
        /// A file's paths, its checksum and its entries in maps.
        const BYTES_PER_FILE: u64 = 2048;
        /// What the search for a cover keeps, if the files of one split are not all there.
        const BYTES_PER_BLOCK: u64 = 64;
        Error::check_size(n, MAX_SIZE, "counting")?;
        // Blocks are dealt out in turn, so no shard has more units than the first.
        let plan = Plan::new(n, Version::for_size(n));
        let first = ShardRecord::new(plan.shard(Shard::new(1, shards)?));
        let files = shards as u64 * (size_of_val(&first.pieces[..]) as u64 + BYTES_PER_FILE);
        Ok(files + first.units.plan_blocks() as u64 * BYTES_PER_BLOCK)
    }

    /// The size of the board.
    pub fn size(&self) -> usize {
        self.known[0].record.units.n
    }

    pub(in crate::count) fn version(&self) -> Version {
        self.known[0].record.units.version
    }

    /// The number of solutions, if every unit of the work is covered.
    pub fn total(&self) -> Option<u128> {
        self.total
    }

    /// The shards that the total lacks and that have no file. If the files split the count in
    /// several ways, these are of the finest.
    pub fn missing(&self) -> &[Shard] {
        &self.missing
    }

    /// The shards that the total lacks and that have a file.
    pub fn unfinished(&self) -> &[Shard] {
        &self.unfinished
    }

    /// The checkpoints, in the order given.
    pub fn files(&self) -> &[MergedFile] {
        &self.files
    }

    /// The builds and machines that did the work, and their times. Copies of a file count once.
    pub fn work(&self) -> Vec<Work> {
        let mut all = WorkLog::default();
        self.known
            .iter()
            .flat_map(|known| known.record.work.iter())
            .for_each(|work| all.add(work.clone()));
        all.iter().cloned().collect()
    }

    /// How much of the count is done, and how long the rest will take.
    pub fn outlook(&self) -> Outlook {
        match self.total {
            Some(_) => Outlook { share_done: 1.0, time_left: Some(Duration::ZERO) },
            None => outlook::outlook(&self.known, &Join::new(self.size(), self.version())),
        }
    }

    /// Computes some stored pieces again. Without `named` hardware, each piece goes
    /// to a backend of the CPU that has not seen it, if there is one.
    pub(in crate::count) fn recheck(
        &self,
        join: &Join,
        named: Option<&Hardware>,
        pieces: usize,
        seed: u64,
        run: CountRun<'_>,
    ) -> Result<Recheck, Error> {
        let mut found = recheck::recompute_some(&self.known, join, named, pieces, seed, run)?;
        if let Some(total) = self.total {
            let symmetric = Symmetric::count(self.size(), run.reporting_to(None))?;
            found.half_turn = Some(symmetric.half_turn);
            found.quarter_turn = Some(symmetric.quarter_turn);
            found.distinct = symmetric.classes(total);
        }
        Ok(found)
    }
}

/// The records that follow one plan, while the files are being read.
struct OfOnePlan {
    all_units: ShardUnits,
    /// Only records with the same shard and the same length of piece can be put together.
    known: BTreeMap<(Shard, u64), KnownShard>,
}

impl OfOnePlan {
    fn new(n: usize, version: Version) -> Self {
        Self { all_units: Plan::new(n, version).shard(Shard::WHOLE), known: BTreeMap::new() }
    }

    fn add(&mut self, record: ShardRecord, path: &Path) -> Result<(), Error> {
        checkpoint::check_plan(path, &record, self.all_units.plan_len)?;
        match self.known.entry((record.units.shard, record.piece_len)) {
            Entry::Vacant(entry) => {
                entry.insert(KnownShard { record, paths: vec![path.into()] });
                Ok(())
            }
            Entry::Occupied(mut entry) => entry.get_mut().add(record, path),
        }
    }

    /// A merge that lacks only its list of files.
    fn merge(self) -> Result<Merge, Error> {
        let known: Vec<_> = self.known.into_values().collect();
        let (total, gaps) = match cover::coverage(&known, self.all_units.plan_blocks())? {
            Coverage::Total(total) => (Some(total), Vec::new()),
            Coverage::Lacks(gaps) => (None, gaps),
        };
        let has_a_file = |gap: &Shard| known.binary_search_by_key(gap, KnownShard::shard).is_ok();
        let (unfinished, missing) = gaps.into_iter().partition(has_a_file);
        Ok(Merge { files: Vec::new(), known, total, missing, unfinished })
    }
}
