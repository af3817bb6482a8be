//! The filter's leaf: every pair of two short lists, where few are partners.
//!
//! `kernel` finds the partners, and `counters` adds each pair of them to its cell.

mod counters;
mod kernel;

pub use counters::Counters;
pub use kernel::SparseKernel;
