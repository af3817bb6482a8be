//! A ledger on disk: locked against other processes, and replaced in one step.

mod text;

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;

use super::ledger::Ledger;
use super::shard::{Part, Shard};
use crate::Error;

const MAX_BYTES: u64 = 16_000_000;
const LOCK_ENDING: &str = ".lock";

/// A file that this process alone may write.
pub(super) struct Checkpoint {
    /// As the user named it.
    name: PathBuf,
    /// With links followed, so that all of its names take one lock.
    path: PathBuf,
    /// A file of its own, since replacing the checkpoint would drop a lock on that.
    _lock: File,
    every: Duration,
    saved: Mutex<Instant>,
}

impl Checkpoint {
    pub fn lock(name: &Path, every: Duration) -> Result<Self, Error> {
        let path = fs::canonicalize(name).unwrap_or_else(|_| name.into());
        if path.file_name().is_none() || path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(fault(name, "it is not a plain file"));
        }
        let mut lock_path = path.clone().into_os_string();
        lock_path.push(LOCK_ENDING);
        let lock = File::options().create(true).append(true).open(lock_path);
        let lock = lock.map_err(|error| fault(name, format!("cannot write beside it: {error}")))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => fault(name, "another process is using it"),
            TryLockError::Error(error) => fault(name, format!("cannot lock it: {error}")),
        })?;
        Ok(Self { name: name.into(), path, _lock: lock, every, saved: Mutex::new(Instant::now()) })
    }

    /// What the file holds, or else a new ledger, saved at once to show that it can be.
    pub fn resume(&self, part: Part) -> Result<Ledger, Error> {
        if self.path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            let ledger = Ledger::new(part);
            return self.save(&ledger).map(|()| ledger);
        }
        let (ledger, _) = read(&self.name)?;
        if (ledger.part.n, ledger.part.shard) != (part.n, part.shard) {
            let (theirs, ours) = (job(ledger.part), job(part));
            return Err(fault(&self.name, format!("it is from another job: {theirs}, not {ours}")));
        }
        check_plan(&self.name, &ledger, part.plan_len)?;
        Ok(ledger)
    }

    pub fn save(&self, ledger: &Ledger) -> Result<(), Error> {
        let write = || -> io::Result<()> {
            let mut file = AtomicWriteFile::open(&self.path)?;
            file.write_all(text::write(ledger).as_bytes())?;
            file.commit()
        };
        write().map_err(|error| {
            fault(&self.name, format!("cannot save: {error}; any earlier save is intact"))
        })
    }

    /// Saves if it is time to and no other thread is at it.
    pub fn save_if_due(&self, ledger: impl FnOnce() -> Ledger) -> Result<(), Error> {
        if let Ok(mut saved) = self.saved.try_lock()
            && saved.elapsed() >= self.every
        {
            self.save(&ledger())?;
            *saved = Instant::now();
        }
        Ok(())
    }
}

pub(super) fn is_lock(path: &Path) -> bool {
    path.to_string_lossy().ends_with(LOCK_ENDING)
        && path.metadata().is_ok_and(|file| file.len() == 0)
}

fn job(part: Part) -> String {
    match part.shard {
        Shard::WHOLE => format!("n = {}", part.n),
        shard => format!("shard {shard} of n = {}", part.n),
    }
}

/// A file's ledger and checksum. It needs no lock, since a file is whole at all times.
pub(super) fn read(path: &Path) -> Result<(Ledger, String), Error> {
    let mut text = Vec::new();
    let read = File::open(path).and_then(|file| {
        // Twice the limit, for UTF-16. A longer file is cut short, and fails its checksum.
        encoding_rs_io::DecodeReaderBytes::new(file.take(2 * MAX_BYTES)).read_to_end(&mut text)
    });
    read.map_err(|error| fault(path, format!("cannot read it: {error}")))?;
    text::read(&String::from_utf8_lossy(&text)).map_err(|reason| fault(path, reason))
}

pub(super) fn check_plan(path: &Path, ledger: &Ledger, plan_len: u64) -> Result<(), Error> {
    match ledger.part.plan_len {
        stored if stored == plan_len => Ok(()),
        stored => {
            Err(fault(path, format!("it speaks of {stored} units, but its plan has {plan_len}")))
        }
    }
}

fn fault(path: &Path, reason: impl Into<String>) -> Error {
    Error::Checkpoint { path: path.into(), reason: reason.into() }
}
