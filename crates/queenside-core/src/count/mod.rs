//! Counting solutions without listing them.
//!
//! [`Setup`] holds the options, and hands the work to one of these folders. Each imports only
//! from those above it in this table.
//!
//! | Folder | Answers |
//! |---|---|
//! | `plan` | Which terms make up the total, and how are they numbered? Stored files depend on this |
//! | `search` | What do the counts that visit every solution find? They are the second opinion |
//! | `join` | What is the value of one numbered unit? |
//! | `schedule` | Which thread or card takes which units, is there the memory, and how long will it take? |
//! | `store` | What is done so far, on disk, and what do many such files add up to? |
//!
//! To learn how the fast count works, start at the top of `join/mod.rs`.
//!
//! `completions` runs the join on a board with given queens or blocked squares.

mod completions;
mod join;
mod pairs;
mod plan;
mod progress;
mod run;
mod schedule;
mod search;
mod setup;
mod store;

pub use completions::count_completions;
pub use join::{OpenBoard, rough_seconds};
pub use plan::Shard;
pub use progress::{Progress, Report, Reporter};
pub use run::CountRun;
pub use schedule::Estimate;
pub use search::{Turn, backtrack};
pub use setup::Setup;
pub use store::{BUILD, Merge, MergedFile, Outlook, Recheck, Runs, Work, WrongPiece};
