//! Counts that visit the solutions one by one.
//!
//! They are far slower than the join and share none of its method, which makes them a check on it.
//! `symmetric` is the exception in speed: it visits only the few solutions that a turn of the board
//! leaves as they are.

pub mod backtrack;
mod subtrees;
pub mod symmetric;

pub use symmetric::{Symmetric, Turn};
