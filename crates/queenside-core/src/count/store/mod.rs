//! Work that outlasts a process: what is done of a shard, its file, and the total of many files.
//!
//! # Terms
//!
//! | Term | Is |
//! |---|---|
//! | piece | Some consecutive units of a shard, whose sum is stored as one number |
//! | record | For one shard, how far each piece has come: a [`ShardRecord`] |
//! | checkpoint | A record in a file |
//! | split | All K shards I/K of one K |
//!
//! A count that is not split is shard 1/1, and one without a checkpoint keeps its record in memory.
//!
//! # What must hold
//!
//! There is a total only if every unit is in it exactly once. A file that a release has written is
//! read by every later one.

mod checkpoint;
mod merge;
mod record;
pub mod resume;
mod work;

pub use checkpoint::Checkpoint;
pub use merge::{Merge, MergedFile, Outlook, Recheck, WrongPiece};
pub use record::ShardRecord;
pub use work::{BUILD, Runs, Work};
