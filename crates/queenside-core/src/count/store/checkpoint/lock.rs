//! Keeping a second process from writing a checkpoint.
//!
//! The lock is the system's, on the empty `FILE.lock`. It cannot be on the file itself, which every save
//! replaces by another. Where the file system has no locks, a [`Lease`] stands in.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use super::lease::{self, Lease};

pub const ENDING: &str = ".lock";

pub enum Lock {
    OfTheSystem {
        _file: File,
    },
    Leased(Lease),
    /// No file can be made beside the checkpoint, for this reason. A finished one is of use all the same.
    CannotWrite(io::Error),
}

/// Another process has the lock.
pub struct InUse;

impl Lock {
    pub fn take(checkpoint: &Path) -> Result<Self, InUse> {
        // Windows cannot lock a file that is open only for appending.
        let file =
            File::options().write(true).create(true).truncate(false).open(path_of(checkpoint));
        let file = match file {
            Ok(file) => file,
            Err(error) => return Ok(Self::CannotWrite(error)),
        };
        match file.try_lock() {
            Ok(()) => Ok(Self::OfTheSystem { _file: file }),
            Err(TryLockError::WouldBlock) => Err(InUse),
            // Lustre without `flock` answers ENOSYS or EINVAL, and NFS without its lock service ENOLCK.
            Err(TryLockError::Error(_)) => match Lease::take(checkpoint, lease::BEAT) {
                Ok(lease) => lease.map(Self::Leased).ok_or(InUse),
                Err(error) => Ok(Self::CannotWrite(error)),
            },
        }
    }

    /// Why the checkpoint may not be written now, if it may not.
    pub fn objection(&self) -> Option<String> {
        match self {
            Self::OfTheSystem { .. } => None,
            Self::Leased(lease) => {
                (!lease.is_held()).then(|| "another process has taken it over".into())
            }
            Self::CannotWrite(error) => Some(format!("cannot write beside it: {error}")),
        }
    }
}

pub fn path_of(checkpoint: &Path) -> std::path::PathBuf {
    checkpoint.with_added_extension(&ENDING[1..])
}

pub fn is_lock(path: &Path) -> bool {
    path.to_string_lossy().ends_with(ENDING) && path.metadata().is_ok_and(|file| file.len() == 0)
}
