//! The temporary files of saves that were cut short.
//!
//! A save writes `.NAME.XXXXXX`, with six random letters and digits, and renames it to `NAME`. A
//! process that is killed in between leaves it behind. A user's own file could have such a name too,
//! so one is removed only if both its name and its content say that it is a spare save.

use std::path::{Path, PathBuf};

use super::text;
use crate::count::store::record::ShardRecord;

const RANDOM_LEN: usize = 6;

/// The files that are named like a temporary file of this checkpoint.
pub fn beside(checkpoint: &Path) -> Vec<PathBuf> {
    let (Some(folder), Some(name)) = (checkpoint.parent(), checkpoint.file_name()) else {
        return Vec::new();
    };
    let start = [b".", name.as_encoded_bytes(), b"."].concat();
    let mut found = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let ending = name.as_encoded_bytes().strip_prefix(&start[..]);
        if ending.is_some_and(looks_random) && entry.file_type().is_ok_and(|kind| kind.is_file()) {
            found.push(entry.path());
        }
    }
    found
}

/// An ending such as `backup` or `261224` is far more likely a person's choice than a random one.
fn looks_random(ending: &[u8]) -> bool {
    let is_all = |test: fn(&u8) -> bool| ending.iter().all(test);
    ending.len() == RANDOM_LEN
        && is_all(u8::is_ascii_alphanumeric)
        && !is_all(u8::is_ascii_lowercase)
        && !is_all(u8::is_ascii_digit)
}

/// Whether the text is a save that was cut off, or a whole one that `saved` has caught up with.
pub fn is_spare(text: &str, saved: &ShardRecord) -> bool {
    let Ok(text::Contents { record, .. }) = text::read(text) else {
        return text::is_cut_off(text);
    };
    (record.units, record.piece_len) == (saved.units, saved.piece_len)
        && record.pieces.iter().zip(&saved.pieces).all(|(its, saved)| its.done <= saved.done)
}
