//! Running the join on a machine: who takes which units, whether they fit, and how long they take.
//!
//! | File | Answers |
//! |---|---|
//! | `hardware` | What does the work: a backend of the CPU, or some cards? |
//! | `cards` | Which cards did the user name, or Slurm allot? |
//! | `choice` | With none named, is a card faster than the CPU? |
//! | `memory` | Will it fit? |
//! | `scheduler` | Which thread takes which units? |
//! | `estimate` | How long would all of them take? |
//!
//! Nothing here changes a unit's value, and nothing here knows of files.

pub mod cards;
pub mod choice;
pub mod estimate;
mod hardware;
mod memory;
mod scheduler;

pub use estimate::Estimate;
pub use hardware::Hardware;
pub use memory::MemoryNeed;
pub use scheduler::{Scheduler, Subtotal, UnitRange};
