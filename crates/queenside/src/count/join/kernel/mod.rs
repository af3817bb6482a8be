//! The hot loops of the join, and the memory that they work in.

mod counters;
mod dense;
mod lists;
mod pool;
mod slicer;
mod transpose;

pub(super) use counters::{Counters, MAX_CELLS, SLOT_BITS};
pub(super) use dense::{BLOCK, CHUNK, Class, Dense};
pub(super) use lists::{dot, extend, sift};
pub(super) use pool::{Pool, Span, fields_of};
pub(super) use slicer::{LOW_BITS, Slicer};
