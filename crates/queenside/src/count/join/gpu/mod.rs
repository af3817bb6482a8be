//! The join on a graphics card, through wgpu. `docs/gpu.md` has the design.
//!
//! The host only numbers each table's diagonals. The card finds the placements, sorts, joins and
//! multiplies, and sends back a sum for each unit.

mod batch;
mod card;
mod frame;
mod lane;
mod limits;
mod step;
#[cfg(test)]
mod tests;
mod worker;

pub(in crate::count) use card::{Card, adapters};
pub(in crate::count) use worker::{Worker, check_against_cpu};

use crate::Error;

/// The invocations of a workgroup.
const THREADS: usize = 256;

fn fault(reason: impl Into<String>) -> Error {
    Error::Gpu { reason: reason.into() }
}
