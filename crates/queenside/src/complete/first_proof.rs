//! A proof that no solution comes before a given one.
//!
//! An earlier solution would agree with it on some top rows, and have its next queen further left. So
//! it is enough to refute each such *prefix* whose queens are peaceful. Each gets its model and its
//! `Proof`. The script that checks them trusts neither: it lists the prefixes and makes their models
//! again, by itself.

use std::borrow::Cow;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use queenside_core::common::file::replace_file;

use super::completer::Completer;
use super::problem::Decision;
use super::proof::Proof;
use crate::board::{Solution, Square};
use crate::export::{Language, export};

const SCRIPT: &str = include_str!("check_first.sh");

/// A folder for the proof that a solution is the lexicographically first. `sh check.sh` checks it,
/// with VeriPB 3.
///
/// ```
/// use queenside::complete::ProofFolder;
/// use queenside::{Board, Completer};
///
/// # let place = tempfile::tempdir()?;
/// # let path = place.path().join("proof");
/// let folder = ProofFolder::create(&path)?;
/// let empty = Board::new(8);
/// let completer = Completer::for_board(&empty);
/// let first = completer.first()?.unwrap();
/// assert_eq!(folder.write(&completer, &first)?, 5);
/// assert!(path.join("row-1-column-2.pbp").exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct ProofFolder(PathBuf);

impl ProofFolder {
    /// Makes the folder, or takes an empty one.
    ///
    /// # Errors
    ///
    /// If it cannot be made, or holds anything.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        fs::create_dir_all(&path)?;
        if path.read_dir()?.next().is_some() {
            return Err(io::Error::new(ErrorKind::AlreadyExists, "the folder is not empty"));
        }
        Ok(Self(path))
    }

    /// Refutes each prefix that comes before `first`, and returns their number. The completer is one
    /// for the empty board, and gives the options. The script is written last, so a folder that has it
    /// is whole.
    ///
    /// # Errors
    ///
    /// As for [`Proof::write`]. One of the kind `InvalidInput` if the completer is for another board, or
    /// `first` is not the first.
    pub fn write(self, completer: &Completer<'_>, first: &Solution) -> io::Result<usize> {
        let refuse = |why| Err(io::Error::new(ErrorKind::InvalidInput, why));
        completer.check_first().map_err(io::Error::other)?;
        let (empty, mut crew) = completer.start().map_err(io::Error::other)?;
        crew.lineup = crew.lineup.for_short_proofs();
        let n = empty.size();
        if n != first.columns().len() || empty.has_blocks() || empty.queens().next().is_some() {
            return refuse("a proof of the first solution is for the empty board of its size");
        }
        let mut settled = empty.into_owned();
        let mut prefixes = 0;
        for queen in first.queens() {
            crew.set_rows(n, queen.row());
            for earlier in (0..queen.column()).map(|column| Square::new(queen.row(), column)) {
                let rows_apart = |above: Square| earlier.row() - above.row();
                let columns_apart = |above: Square| earlier.column().abs_diff(above.column());
                if settled.queens().any(|at| [0, rows_apart(at)].contains(&columns_apart(at))) {
                    continue;
                }
                let mut prefix = settled.clone();
                prefix.add_queen(earlier).map_err(io::Error::other)?;
                let Decision { answer: Err(reason), search, .. } =
                    Decision::of(&prefix, &crew).map_err(io::Error::other)?
                else {
                    return refuse("an earlier solution exists");
                };
                let instance = Cow::Owned(prefix);
                self.save(earlier, &Proof { instance, reason, search, stop: crew.stop })?;
                prefixes += 1;
            }
            settled.add_queen(queen).map_err(io::Error::other)?;
        }
        let columns: Vec<_> = first.columns().iter().map(u32::to_string).collect();
        replace_file(self.0.join("solution.txt"), columns.join(" ") + "\n")?;
        replace_file(self.0.join("check.sh"), SCRIPT)?;
        Ok(prefixes)
    }

    fn save(&self, last: Square, proof: &Proof<'_>) -> io::Result<()> {
        let path = self.0.join(format!("row-{}-column-{}", last.row(), last.column()));
        let model = export(&proof.instance, Language::Opb).map_err(io::Error::other)?;
        fs::write(path.with_extension("opb"), model.to_string())?;
        proof.write(fs::File::create(path.with_extension("pbp"))?)
    }
}
