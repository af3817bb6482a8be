//! The inner part of the crate `queenside`: counting and listing with vectors, and what those stand on.
//!
//! This is no public interface. It changes with that crate, in any release.
//!
//! It knows no type for a board: a solution is a slice of columns, and a square is a row and a column.
//! The vector operations and the shaders are here, so a test of those builds nothing else.

// The layers, from the bottom up. Each imports only from those before it. The test `layers` holds
// the code to this order.

pub mod common;

pub mod simd;

pub mod symmetry;

pub mod tuned_list;

pub mod count;
