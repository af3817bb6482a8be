//! Running the join on a machine: who takes which units, whether they fit, and how long they take.
//!
//! | File | Answers |
//! |---|---|
//! | `hardware` | What does the work: a backend of the CPU, or some cards? |
//! | `cards` | Which cards did the user name, or Slurm allot? |
//! | `driver` | Why was none found? |
//! | `choice` | With none named, is a card faster than the CPU? |
//! | `batching` | Does a CPU join many tables at once, and how many? |
//! | `memory` | Will it fit? |
//! | `scheduler`, `queue` | Which thread takes which units? |
//! | `estimate` | How long would all of them take? |
//!
//! Nothing here changes a unit's value, and nothing here knows of files.

mod batching;
pub mod cards;
pub mod choice;
mod driver;
pub mod estimate;
mod hardware;
mod memory;
mod queue;
mod scheduler;

pub use estimate::Estimate;
pub use hardware::Hardware;
pub use memory::{MemoryNeed, bytes_to_ask_for};
pub use scheduler::{Scheduler, Subtotal, UnitRange};
