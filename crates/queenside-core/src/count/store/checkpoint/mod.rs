//! A shard's record on disk.
//!
//! # What must hold
//!
//! - The file is whole at all times, since each save replaces it in one step. So reading needs no lock.
//! - Only one process writes it: the one that has its `lock`.
//! - A file that is not this job's checkpoint is never written to.

mod lease;
mod leftovers;
mod lock;
mod neighbours;
mod text;

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytes;
use web_time::Instant;

pub use lock::is_lock;
use lock::{InUse, Lock};

use super::record::ShardRecord;
use crate::common::{Error, file};
use crate::count::plan::{Shard, ShardUnits, Version};

/// A whole count of n = 32 has six million pieces.
const MAX_BYTES: u64 = 250_000_000;
/// The first lines are within so many bytes, even as UTF-16.
const START_BYTES: u64 = 1024;

pub struct Checkpoint {
    /// The file as the user named it, for messages.
    name: PathBuf,
    /// With links followed, so that all of its names take one lock and a save leaves the links alone.
    path: PathBuf,
    lock: Lock,
    /// What earlier runs may have left behind.
    leftovers: Vec<PathBuf>,
    every: Duration,
    last_save: Mutex<Instant>,
}

impl Checkpoint {
    /// Locks it against other processes. It will be saved `every` so often.
    pub fn open(name: &Path, every: Duration) -> Result<Self, Error> {
        let path = file::follow_links(name)
            .and_then(std::path::absolute)
            .map_err(|error| fault(name, format!("cannot find it: {error}")))?;
        if !file::is_replaceable(&path) {
            return Err(fault(name, "it is not a plain file"));
        }
        // Listing a folder of many shards is slow, so only a run that is not the first does.
        let has_run_before = lock::path_of(&path).exists() || path.exists();
        let lock = Lock::take(&path).map_err(|InUse| fault(name, "another process is using it"))?;
        let leftovers = if has_run_before && lock.objection().is_none() {
            leftovers::beside(&path)
        } else {
            Vec::new()
        };
        let last_save = Mutex::new(Instant::now());
        Ok(Self { name: name.into(), path, lock, leftovers, every, last_save })
    }

    /// The plan that this shard must follow: that of the file, or for a new file that of the shards beside it.
    /// It is an error if that is not the `wanted` one.
    pub fn plan(
        &self,
        n: usize,
        shard: Shard,
        wanted: Option<Version>,
    ) -> Result<Option<Version>, Error> {
        let found = if !self.is_new() {
            // If the file is damaged or another job's, `load` says so.
            let units = read_start(&self.path).ok().and_then(|start| text::units_by_header(&start));
            units.map(|units| (units.version, "it".into()))
        } else if shard != Shard::WHOLE {
            let beside = neighbours::plan_beside(&self.path, n, shard);
            beside
                .map(|(version, path)| (version, format!("the shard {} beside it", path.display())))
        } else {
            None
        };
        match (found, wanted) {
            (Some((found, whose)), Some(wanted)) if found != wanted => {
                let (found, wanted) = (found.number(), wanted.number());
                Err(fault(
                    &self.name,
                    format!("{whose} has plan {found}, which does not fit with plan {wanted}"),
                ))
            }
            (found, _) => Ok(found.map(|(version, _)| version).or(wanted)),
        }
    }

    /// What the file holds, which must be of these units. With no file, nothing is done yet.
    pub fn load(&self, units: ShardUnits) -> Result<ShardRecord, Error> {
        let is_new = self.is_new();
        let record = if is_new { ShardRecord::new(units) } else { read(&self.name)?.record };
        let stored = record.units;
        if (stored.n, stored.version, stored.shard) != (units.n, units.version, units.shard) {
            let reason = format!("it is from another job: {}, not {}", job(stored), job(units));
            return Err(fault(&self.name, reason));
        }
        check_plan(&self.name, &record, units.plan_len)?;
        // A shard with no units is finished from the start, and its file is still its result.
        if is_new && record.sum().is_some() {
            self.save(&record)?;
        }
        self.remove_leftovers(&record);
        Ok(record)
    }

    fn is_new(&self) -> bool {
        self.path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    pub fn save(&self, record: &ShardRecord) -> Result<(), Error> {
        if let Some(objection) = self.lock.objection() {
            return Err(fault(&self.name, objection));
        }
        file::replace_in_one_step(&self.path, text::write(record).as_bytes()).map_err(|error| {
            fault(&self.name, format!("cannot save: {error}; any earlier save is intact"))
        })
    }

    /// Saves if it is time to and no other thread is at it.
    pub fn save_if_due(&self, record: impl FnOnce() -> ShardRecord) -> Result<(), Error> {
        if let Ok(mut last_save) = self.last_save.try_lock()
            && last_save.elapsed() >= self.every
        {
            self.save(&record())?;
            *last_save = Instant::now();
        }
        Ok(())
    }

    /// Removes those that hold nothing beyond the record that is `saved`.
    pub fn remove_leftovers(&self, saved: &ShardRecord) {
        for leftover in &self.leftovers {
            if read_text(leftover).is_ok_and(|text| leftovers::is_spare(&text, saved)) {
                // One that stays does no harm.
                let _ = std::fs::remove_file(leftover);
            }
        }
    }
}

fn job(units: ShardUnits) -> String {
    match units.shard {
        Shard::WHOLE => format!("n = {}", units.n),
        shard => format!("shard {shard} of n = {}", units.n),
    }
}

pub fn read(path: &Path) -> Result<text::Contents, Error> {
    let text = read_text(path).map_err(|error| fault(path, format!("cannot read it: {error}")))?;
    text::read(&text).map_err(|reason| fault(path, reason))
}

/// All of a checkpoint, or the start of any other file.
fn read_text(path: &Path) -> io::Result<String> {
    // Twice the limit, for UTF-16. A longer file is cut short, and fails its checksum.
    let mut file = DecodeReaderBytes::new(File::open(path)?.take(2 * MAX_BYTES));
    let mut bytes = Vec::new();
    file.by_ref().take(START_BYTES).read_to_end(&mut bytes)?;
    if text::has_title(&String::from_utf8_lossy(&bytes)) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn read_start(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(File::open(path)?.take(START_BYTES)).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether the record agrees with this release on how many units the plan has.
pub fn check_plan(path: &Path, record: &ShardRecord, plan_len: u64) -> Result<(), Error> {
    match record.units.plan_len {
        stored if stored == plan_len => Ok(()),
        stored => {
            Err(fault(path, format!("it speaks of {stored} units, but its plan has {plan_len}")))
        }
    }
}

fn fault(path: &Path, reason: impl Into<String>) -> Error {
    Error::Checkpoint { path: path.into(), reason: reason.into() }
}
