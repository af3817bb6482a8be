//! The exact search: a depth-first search of a cover that tries, at each node, every free square of
//! one needy line. A node is a dead end if some needy line has none.
//!
//! - A `walk` is one such search that can be paused and split. Its `state` keeps the free squares,
//!   as `lanes` of a vector where they fit and in `lists` otherwise, and learns from its `failures`.
//! - `rounds` shares a tree among many walks, to find a solution or to count them.
//! - `ordered` lists the solutions in lexicographic order.
//!
//! What must hold: each leaf of the tree belongs to exactly one walk.

mod failures;
mod kernel;
mod lanes;
mod lists;
mod ordered;
mod rounds;
mod state;
mod walk;

pub(super) use ordered::Ordered;
pub(super) use rounds::{Exact, Searched};
pub(super) use walk::{Pause, Walk};
