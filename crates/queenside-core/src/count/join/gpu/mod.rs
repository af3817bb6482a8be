//! The join on a graphics card, through wgpu. It computes the same values as the CPU.
//!
//! The *host*, which is the CPU, only numbers each table's diagonals. The card finds the placements,
//! sorts them, joins them and multiplies the tables, and sends back one sum for each unit.
//!
//! ```text
//!  units of one group
//!    v
//!  a batch: some units, and a slot on the card for each new table        batch.rs
//!    |  for each frame, which is nearly always the whole table           frame.rs
//!    |    for each colour and tile, steps of several tables each:        step.rs
//!    |      count, scan, scatter, summarise: the two sorted lists        shaders/lists.wgsl
//!    |      join: each pair of partners adds 1 to its cell               shaders/join.wgsl
//!    |    multiply: each unit's two tables                               shaders/dot.wgsl
//!    v
//!  the sums, and the proof that all of the work was done                 channel.rs
//! ```
//!
//! # Terms
//!
//! These add to those of `join`.
//!
//! | Term | Is |
//! |---|---|
//! | invocation | One thread of a shader |
//! | workgroup | [`THREADS`] invocations, which share a little fast memory |
//! | dispatch | One start of one shader, on a grid of workgroups |
//! | channel | One host thread's buffers on a card |
//! | inputs | The buffer of words that the host sends with a batch. Shaders are given offsets into it |
//!
//! # What must hold
//!
//! A card can fail without a word, so nothing that it says is believed without proof. Every
//! invocation leaves a mark at its end, and the host counts the marks. Every call into wgpu runs
//! inside `Card::guarded`. Before a long count, the card must pass [`check_against_cpu`].

mod batch;
mod card;
mod channel;
mod check;
mod evaluator;
mod frame;
mod limits;
mod step;
#[cfg(test)]
mod tests;

pub use card::Card;
pub use check::check_against_cpu;
pub use evaluator::{GpuEvaluator, GpuSampler};

use crate::common::Error;

/// The invocations of a workgroup, as in `shaders/common.wgsl`.
const THREADS: usize = 256;
/// The steps of the loop that computes an invocation's mark. See `finish` in `shaders/common.wgsl`.
const MARK_STEPS: usize = 3;

fn fault(reason: impl Into<String>) -> Error {
    Error::Gpu { reason: reason.into() }
}

fn buffers_too_small() -> Error {
    fault("the card's buffers are too small for a board of this size")
}
