//! The filter's leaf: every pair of two lists, where few are partners.
//!
//! The `kernel` finds the partners, and has the tile's counters add each pair of them to its cell.

mod kernel;

pub use kernel::SparseKernel;
