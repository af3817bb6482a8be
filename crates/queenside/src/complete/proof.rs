//! A proof of "impossible" that another program can check.
//!
//! A search keeps no record, so that it is as quick as can be. For a proof, the one search that ran
//! to its end is run again, on one thread, and writes each step to a `log`.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use queenside_core::common::file;
use queenside_core::common::stop::Stop;

use super::finding::Replay;
use super::log::Log;
use super::reason::Reason;
use crate::board::Instance;
use crate::export::ZeroOne;

/// A proof that a board has no completion, from
/// [`Completer::find_with_proof`](crate::complete::Completer::find_with_proof). The checker VeriPB 3 holds it
/// against the board's [`Opb`](crate::export::Language::Opb) model. Its steps are made as they are written.
pub struct Proof<'a> {
    pub(super) instance: Cow<'a, Instance>,
    pub(super) reason: Reason,
    /// Unless the reason is enough.
    pub(super) search: Option<Replay>,
    pub(super) stop: Stop<'a>,
}

impl Proof<'_> {
    /// Writes the proof, through a buffer of its own. That of a search takes up to about 100 bytes
    /// for each node.
    ///
    /// # Errors
    ///
    /// If the write fails. The search's time limit and stop flag still hold: an error of the kind
    /// `Other` then has [`Error::Stopped`](crate::Error::Stopped) inside.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let model = ZeroOne::until(&self.instance, &self.stop).map_err(io::Error::other)?;
        let mut log = Log::start(&mut out, &model)?;
        let steps = match &self.search {
            Some(search) => search.prove(&mut log, &self.stop),
            None => log.sum(0, self.reason.lines()),
        };
        if let Err(error) = steps.and_then(|()| log.finish()) {
            return Err(log.failure.unwrap_or_else(|| io::Error::other(error)));
        }
        out.flush()
    }

    /// Writes it to a file. A full disk or a crash leaves the old file as it was.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write). An old file is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        file::replace_file_by(path.as_ref(), |out| self.write(out))
    }
}

impl fmt::Debug for Proof<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof").field("reason", &self.reason).finish_non_exhaustive()
    }
}
