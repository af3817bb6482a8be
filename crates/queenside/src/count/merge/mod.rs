//! The total of a count from its checkpoints.

mod cover;
mod recheck;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::checkpoint;
use super::join::Join;
use super::ledger::Ledger;
use super::shard::Shard;
use crate::Error;
pub use recheck::{Recheck, WrongPiece};

/// The checkpoints of one count, put together. They can come in any order and more than once.
///
/// ```
/// use queenside::{Counter, Merge, Shard};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let files = ["one", "two"].map(|name| folder.path().join(name));
/// Counter::new(12).checkpoint(&files[0]).count_shard(Shard::new(1, 2)?)?;
/// assert_eq!(Merge::open(&files[..1])?.missing(), [Shard::new(2, 2)?]);
///
/// Counter::new(12).checkpoint(&files[1]).count_shard(Shard::new(2, 2)?)?;
/// let merge = Merge::open(&files)?;
/// assert_eq!(merge.total(), Some(14_200));
/// assert!(Counter::new(12).recheck(&merge, 5, 1)?.passed());
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Debug)]
pub struct Merge {
    files: Vec<MergedFile>,
    stored: Vec<Stored>,
    total: Option<u128>,
    missing: Vec<Shard>,
    unfinished: Vec<Shard>,
}

/// One of the files of a [`Merge`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergedFile {
    /// As it was given.
    pub path: PathBuf,
    /// 1/1 for a count that was not split.
    pub shard: Shard,
    /// The SHA-256 on its last line, in hexadecimal.
    pub checksum: String,
    /// The names of the backends that did its work.
    pub backends: Vec<String>,
    /// How many units of work its shard has.
    pub units: u64,
    /// How many of those are done.
    pub units_done: u64,
}

/// All that some files know of one shard.
#[derive(Debug)]
struct Stored {
    ledger: Ledger,
    paths: Vec<PathBuf>,
}

impl Merge {
    /// Reads the files. It passes over the empty `.lock` files that stand beside checkpoints.
    ///
    /// # Errors
    ///
    /// If there is no checkpoint, one cannot be read or is damaged, or they disagree.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let (mut files, mut stored) = (Vec::<MergedFile>::new(), BTreeMap::<_, Stored>::new());
        let mut plan = None;
        for path in paths {
            let path = path.as_ref();
            if checkpoint::is_lock(path) {
                continue;
            }
            let (ledger, checksum) = checkpoint::read(path)?;
            let part = ledger.part;
            let whole = *plan.get_or_insert_with(|| Join::new(part.n).part(Shard::WHOLE));
            if part.n != whole.n {
                let (first, this) = (files[0].path.display(), path.display());
                return Err(disagreement(format!(
                    "{first} is for n = {}, but {this} for n = {}",
                    whole.n, part.n
                )));
            }
            checkpoint::check_plan(path, &ledger, whole.plan_len)?;
            files.push(MergedFile {
                path: path.into(),
                shard: part.shard,
                checksum,
                backends: ledger.backends.iter().cloned().collect(),
                units: part.len(),
                units_done: ledger.units_done(),
            });
            match stored.get_mut(&(part.shard, ledger.piece_len)) {
                Some(known) => known.add(ledger, path)?,
                None => {
                    _ = stored.insert(
                        (part.shard, ledger.piece_len),
                        Stored { ledger, paths: vec![path.into()] },
                    )
                }
            }
        }
        let whole = plan.ok_or(Error::Options("there is no checkpoint to merge"))?;
        let stored: Vec<_> = stored.into_values().collect();
        let (total, gaps) = cover::total_or_gaps(whole, &stored)?;
        let is_begun = |gap: &Shard| stored.binary_search_by_key(gap, Stored::shard).is_ok();
        let (unfinished, missing) = gaps.into_iter().partition(is_begun);
        Ok(Self { files, stored, total, missing, unfinished })
    }

    /// The size of the board.
    pub fn size(&self) -> usize {
        self.stored[0].ledger.part.n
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
}

impl Stored {
    fn shard(&self) -> Shard {
        self.ledger.part.shard
    }

    /// Takes each piece from the file that has come further with it.
    fn add(&mut self, other: Ledger, path: &Path) -> Result<(), Error> {
        for (number, (ours, theirs)) in (1..).zip(self.ledger.pieces.iter_mut().zip(other.pieces)) {
            let (behind, ahead) =
                if ours.done <= theirs.done { (*ours, theirs) } else { (theirs, *ours) };
            if behind.sum > ahead.sum || behind.done == ahead.done && behind.sum != ahead.sum {
                let (first, shard) = (names([&self.paths]), other.part.shard);
                let this = path.display();
                return Err(disagreement(format!(
                    "{first} and {this} have different sums for piece {number} of shard {shard}"
                )));
            }
            *ours = ahead;
        }
        self.ledger.backends.extend(other.backends);
        if !self.paths.iter().any(|known| known == path) {
            self.paths.push(path.into());
        }
        Ok(())
    }
}

fn names<'a>(lists: impl IntoIterator<Item = &'a Vec<PathBuf>>) -> String {
    let names: Vec<_> = lists.into_iter().flatten().map(|path| path.to_string_lossy()).collect();
    names.join(", ")
}

fn disagreement(reason: String) -> Error {
    Error::FilesDisagree { reason }
}
