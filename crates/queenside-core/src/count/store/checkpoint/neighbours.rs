//! The plan of the shards that stand beside a new one.
//!
//! Shards of different plans cannot be added up. So a shard that is started in a folder follows the plan of
//! those that are there already, as when a count was begun by an earlier release.

use std::path::{Path, PathBuf};

use super::{read_start, text};
use crate::count::plan::{Shard, Version};

/// The plan of a shard of size `n` in the folder of `path`, and its file. One of the same split goes before others.
pub fn plan_beside(path: &Path, n: usize, shard: Shard) -> Option<(Version, PathBuf)> {
    let mut of_another_split = None;
    for entry in path.parent()?.read_dir().ok()?.flatten() {
        let path = entry.path();
        // A hidden file can be a save that was cut off. Opening anything but a plain file could wait for ever.
        if entry.file_name().as_encoded_bytes().starts_with(b".") || !path.is_file() {
            continue;
        }
        match read_start(&path).ok().and_then(|start| text::units_by_header(&start)) {
            Some(units) if units.n != n || units.shard == Shard::WHOLE => {}
            Some(units) if units.shard.parts() == shard.parts() => {
                return Some((units.version, path));
            }
            Some(units) => of_another_split = Some((units.version, path)),
            None => {}
        }
    }
    of_another_split
}
