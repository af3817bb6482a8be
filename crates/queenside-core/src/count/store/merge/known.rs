//! All that some files know of one shard. It can have several, as when a job was started twice.

use std::path::{Path, PathBuf};

use crate::common::Error;
use crate::count::plan::Shard;
use crate::count::store::record::ShardRecord;

#[derive(Debug)]
pub struct KnownShard {
    pub record: ShardRecord,
    pub paths: Vec<PathBuf>,
}

impl KnownShard {
    pub fn shard(&self) -> Shard {
        self.record.units.shard
    }

    /// Takes each piece from the file that has come further with it. `other` must have the same pieces.
    pub fn add(&mut self, other: ShardRecord, path: &Path) -> Result<(), Error> {
        for (number, (ours, theirs)) in (1..).zip(self.record.pieces.iter_mut().zip(other.pieces)) {
            let (behind, ahead) =
                if ours.done <= theirs.done { (*ours, theirs) } else { (theirs, *ours) };
            // No unit's value is negative, so more units cannot have a smaller sum.
            if behind.sum > ahead.sum || (behind.done == ahead.done && behind.sum != ahead.sum) {
                return Err(disagreement(format!(
                    "{} and {} have different sums for piece {number} of shard {}",
                    names(&self.paths),
                    path.display(),
                    other.units.shard
                )));
            }
            *ours = ahead;
        }
        other.work.iter().for_each(|work| self.record.work.add_overlapping(work.clone()));
        if !self.paths.iter().any(|known| known == path) {
            self.paths.push(path.into());
        }
        Ok(())
    }
}

pub fn names<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
    let names: Vec<_> = paths.into_iter().map(|path| path.to_string_lossy()).collect();
    names.join(", ")
}

pub fn disagreement(reason: String) -> Error {
    Error::FilesDisagree { reason }
}
