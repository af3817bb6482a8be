//! The batched join: many tables at once. It is the faster way on large boards.
//!
//! # The idea
//!
//! Neighbouring strands of plan 2 have the same lead half, and other halves that differ in a few rows. So
//! their tables of one colour have one side in common, the *lead side*, and much of the other, the *tail
//! side*. Such tables are a *batch*. We place the queens that they have in common once, and count the last
//! two or three for each table:
//!
//! ```text
//!             lead side        tail side, from the middle rows outwards
//! table 1   L L L L L L L    13  15  11  17 |  9  19   7
//! table 2   L L L L L L L    13  15  11  17 |  9  19  21
//! table 3   L L L L L L L    13  15  11  17 |  9   7  21
//!           `------------- a body --------'   `- a tail -'
//! ```
//!
//! Bodies with the same columns are kept in one list, in whatever order their queens took those. A list is
//! transposed once, and then one AND and one popcount test 512 pairs of a body and a tail. No work is ever
//! done for a single pair.
//!
//! # One block's way
//!
//! ```text
//!  a block of strands                                                      evaluator.rs
//!    v
//!  its rounds, each with a batch for each colour                           rounds.rs
//!    |  for each new batch: its tree of shared rows                        branching.rs, tree.rs
//!    |    for each few lines, on any thread of the team                    layout.rs, tables.rs, lines.rs
//!    |      for each pass of the tree, and each set of columns             pass.rs, ladder.rs
//!    |        the list of bodies, from those with one queen fewer          bodies.rs
//!    |        its slices                                                   slices.rs
//!    |        the tails that fit, added to their cells                     tails.rs, sums.rs
//!    v
//!  for each unit of the round, the products of its two tables              products.rs
//! ```
//!
//! # Terms
//!
//! These add to those of `join`, but a *line*, a *slice* and a *tail half* are particular to this folder.
//!
//! | Term | Is |
//! |---|---|
//! | body | A peaceful placement of the whole lead side, and of the tail side's first rows |
//! | tail | A peaceful placement of the tail side's last two or three rows |
//! | lead half, tail half | The columns that the lead side takes up, and those of the tail side |
//! | pattern | A lead half, apart from where it stands on the board and which way round |
//! | line | The cells of one pattern in one frame, in all tables of the batch. See `layout` |
//! | depth | How many queens of the tail side a body has |
//! | slot | A table's place among the counts that a cell has |
//! | octet | Eight neighbouring slots |
//!
//! # What must hold
//!
//! A unit has the same value here as in `cpu`, which is this join's twin. They share no kernel, and no rule
//! for which cells are equal. Counts saturate and never wrap, and one that may have saturated is made again
//! in another way.

mod bodies;
mod branching;
mod evaluator;
mod group;
mod ladder;
mod layout;
mod limits;
mod lines;
mod pass;
mod products;
mod rounds;
mod sampler;
mod slices;
mod sums;
mod tables;
mod tails;
mod team;
#[cfg(test)]
mod tests;
mod tree;

pub use evaluator::BatchEvaluator;
pub use group::GroupLayout;
pub use limits::BatchLimits;
pub use sampler::BatchSampler;
pub use team::Team;
