//! The plan: which terms add up to the total, and how they are numbered.
//!
//! **This folder is frozen.** A checkpoint stores sums by the numbers of their units, so a change
//! to which terms a unit has, or to the order of units, would make stored files give wrong totals.
//! Such a change needs a new [`Version`] beside these two. A test holds a hash of each. How a
//! unit's value is computed is no part of the plan, and is free to change.
//!
//! # The idea
//!
//! Let R and C be the rows and the columns of the queens that stand on white squares. The number of
//! solutions with those R and C is a *term*, T(R, C), and the total is the sum of all terms. The
//! board's symmetries make most terms equal to others, so the plan keeps about an eighth of them:
//!
//! - Transposing the board shows T(R, C) = T(C, R). So we give each set a *rank*, keep only the C
//!   that rank no higher than R, and count those that rank lower twice.
//! - Flipping the board shows that up to four row sets, the *images* of R, have the same sum. We
//!   keep one of them, and multiply by their number: its *weight*.
//!
//! `docs/counting.md` proves both.
//!
//! # Terms
//!
//! | Term | Is |
//! |---|---|
//! | half | The even members of a set of rows or columns, or its odd ones: a [`LineSet`] |
//! | k | The number of queens on an even row and an even column, which is the size of R's even half |
//! | unit | One R that is kept. Its *value* is its weight times the sum of its terms |
//! | group | The units with the same k and rank. They sum over the same column sets |
//! | cycle, strand | Units of a group whose R are cyclic shifts of each other. Neighbours can share a table |
//! | shard | Part I of K of the units, which one process counts by itself |
//!
//! Units are numbered by k, and then by group. Within a group, plan 1 has them in `cycles` and plan 2
//! in `strands`.
//!
//! # What must hold
//!
//! Every possible R is an image of exactly one unit's, so the weights add up to n choose ⌊n/2⌋.

mod cycles;
mod line_set;
mod row_set;
mod shard;
mod strands;
mod symmetry;
#[cfg(test)]
mod tests;
mod units;
mod version;

pub use line_set::{LineSet, line_counts};
pub use row_set::RowSet;
pub use shard::{Shard, ShardUnits};
pub use symmetry::rank;
pub use units::{Group, Plan, Unit};
pub use version::{STRANDS_IN_A_BLOCK, Version, strand_len};

/// The largest board. Its rows of one parity fit in 16 bits, and its diagonals of one colour in 64.
pub const MAX_SIZE: usize = 32;
