//! A lock for file systems that have none, such as Lustre when it is mounted without `flock`.
//!
//! Whoever makes the hidden file `.FILE.lease` holds it, and writes its name and a rising number there at
//! every *beat*. A process that finds the file watches it. If it changes, the holder is alive. If it stays
//! the same for many beats, the holder was killed, and the lease is taken over. No two clocks are compared.
//!
//! # What must hold
//!
//! A holder that was only slow can lose its lease. So it looks for its own name there before every write,
//! and never writes again once it has found another's.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub const BEAT: Duration = Duration::from_secs(1);
/// A holder is taken for dead after so many beats of silence.
const SILENT_BEATS: usize = 15;

pub struct Lease {
    holder: Holder,
    /// The thread that beats, which ends when the sender is dropped.
    heart: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Clone)]
struct Holder {
    path: PathBuf,
    /// No other process has the same.
    name: String,
}

impl Lease {
    /// `None` if a process that is alive has it.
    pub fn take(checkpoint: &Path, beat: Duration) -> io::Result<Option<Self>> {
        let mut file_name = OsString::from(".");
        file_name.push(checkpoint.file_name().unwrap_or_default());
        file_name.push(".lease");
        let path = checkpoint.with_file_name(file_name);
        // Each `RandomState` has a seed of its own from the system.
        let holder = Holder { path, name: format!("{:016x}", RandomState::new().hash_one(0)) };
        let mut has_waited = false;
        while let Err(error) = File::create_new(&holder.path) {
            if error.kind() != ErrorKind::AlreadyExists {
                return Err(error);
            }
            // If it is back after we have removed it, another process has been waiting too, and was quicker.
            if has_waited || changes(&holder.path, beat) {
                return Ok(None);
            }
            has_waited = true;
            let _ = fs::remove_file(&holder.path);
        }
        holder.write(0)?;
        let (stop, stopped) = mpsc::channel();
        let beating = holder.clone();
        let thread = thread::Builder::new().spawn(move || {
            for number in 1.. {
                if stopped.recv_timeout(beat) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
                // A beat that fails is only silence, which costs the lease at worst.
                if beating.is_named() {
                    let _ = beating.write(number);
                }
            }
        })?;
        Ok(Some(Self { holder, heart: Some((stop, thread)) }))
    }

    pub fn is_held(&self) -> bool {
        self.holder.is_named()
    }

    fn stop_beating(&mut self) {
        if let Some((stop, thread)) = self.heart.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.stop_beating();
        if self.is_held() {
            // One that stays only makes the next process wait.
            let _ = fs::remove_file(&self.holder.path);
        }
    }
}

impl Holder {
    fn is_named(&self) -> bool {
        fs::read(&self.path).is_ok_and(|text| text.starts_with(self.name.as_bytes()))
    }

    /// The text keeps its start and its length, so a reader finds the name there at all times.
    fn write(&self, number: u64) -> io::Result<()> {
        let mut file = File::options().write(true).open(&self.path)?;
        file.write_all(format!("{} {number:020}\n", self.name).as_bytes())?;
        file.sync_data()
    }
}

/// Whether someone writes to the file, before it is gone or has been silent for too long.
fn changes(path: &Path, beat: Duration) -> bool {
    let Ok(at_first) = fs::read(path) else { return false };
    for _ in 0..SILENT_BEATS {
        thread::sleep(beat);
        match fs::read(path) {
            Ok(now) if now == at_first => {}
            now => return now.is_ok(),
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lease_is_refused_while_its_holder_lives_and_free_once_that_has_ended() {
        let folder = tempfile::tempdir().unwrap();
        let checkpoint = folder.path().join("q");
        let first = Lease::take(&checkpoint, Duration::from_millis(1)).unwrap().unwrap();
        // The second waits at most 15 of its own beats, which are long enough for the busiest machine.
        assert!(Lease::take(&checkpoint, BEAT).unwrap().is_none() && first.is_held());
        drop(first);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_silent_holder_loses_its_lease_and_leaves_the_next_ones_alone() {
        let folder = tempfile::tempdir().unwrap();
        let take =
            || Lease::take(&folder.path().join("q"), Duration::from_millis(1)).unwrap().unwrap();
        let mut silent = take();
        silent.stop_beating();
        let next = take();
        assert!(!silent.is_held());
        drop(silent);
        assert!(next.is_held());
    }
}
