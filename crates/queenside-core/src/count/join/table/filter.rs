//! Finding the partners in two long lists without trying most pairs.
//!
//! Two placements are no partners if both have a queen on the busiest diagonal. So we split each
//! list by that diagonal. Of the four kinds of pair one is dropped, and the other three make two
//! smaller problems, with one diagonal fewer to look at:
//!
//! ```text
//!                     shorter list
//!                   without    with
//! longer  without |     first        |
//! list       with | second | dropped |
//! ```
//!
//! Each step drops up to a quarter of the pairs. The recursion ends in a *leaf*, which tests every
//! pair that is left: once both lists are short, or no diagonal is left, however long they are.
//!
//! # What must hold
//!
//! Every pair is dropped or reaches exactly one leaf, and no dropped pair are partners.
//!
//! A leaf kernel gets two lists in the [`Pool`], of any length and in either order of the sides, and
//! a number `bits`. For each pair that shares none of the low `bits` diagonals, it adds 1 to the cell
//! `(tag + tag) >> SLOT_BITS` of the [`Counters`]. It may take it that no pair shares a higher
//! diagonal. There are three traps:
//!
//! - The low bits of a `tags` word are diagonals, and must be masked out of the sum.
//! - If `bits` is `NARROW_BITS` or less, the `high` words are leftovers.
//! - So is whatever follows a list in the pool.
//!
//! The test `the_filter_equals_a_double_loop` sets all three.

use super::counters::Counters;
use super::effort::Effort;
use super::sift::{SPARE_ROOM, sift, split};
use super::sparse::SparseKernel;
use crate::common::Error;
use crate::common::backend::Detected;
use crate::count::join::geometry::{Tile, Tiling};
use crate::count::join::limits::CpuLimits;
use crate::count::join::placements::{Pool, Span};
use crate::simd::MAX_LANES;

pub struct Filter {
    backend: Detected,
    /// The most placements in the shorter list of a leaf.
    leaf_short: usize,
    /// The most in its longer list.
    leaf_long: usize,
    leaf: SparseKernel,
    counters: Counters,
}

impl Filter {
    pub fn new(backend: Detected, limits: CpuLimits) -> Result<Self, Error> {
        let leaf = SparseKernel::new(backend)?;
        Ok(Self {
            backend,
            leaf_short: limits.leaf_slices * leaf.slice_len(),
            leaf_long: limits.leaf_probes,
            leaf,
            counters: Counters::new()?,
        })
    }

    /// Counts each pair, of a placement from `a` and one from `b`, that shares none of the low
    /// `bits` bits. No pair may share a higher one. The pool is free from `free` on.
    pub fn join(
        &mut self,
        pool: &mut Pool,
        [a, b]: [Span; 2],
        bits: usize,
        free: usize,
        effort: &mut Effort<'_>,
    ) -> Result<(), Error> {
        let (short, long) = if a.len <= b.len { (a, b) } else { (b, a) };
        if short.len == 0 {
            return Ok(());
        }
        if bits == 0 || (short.len <= self.leaf_short && long.len <= self.leaf_long) {
            self.leaf.join(pool, [short, long], bits, &mut self.counters);
            return effort.stop.check();
        }
        // Where the pool has no room for the new lists, we cut the longer in half, which needs none.
        if free + long.len + short.len + 2 * (MAX_LANES + SPARE_ROOM) > pool.len() {
            let first = Span { len: long.len.div_ceil(2), ..long };
            let parts = [first, Span { at: first.end(), len: long.len / 2 }];
            return effort.for_branches(parts.iter().map(|part| part.len), |branch, effort| {
                self.join(pool, [short, parts[branch]], bits, free, effort)
            });
        }
        let bit = bits - 1;
        // Sifting reads whole vectors, so a new list starts a vector after the end of the last.
        let free = free + MAX_LANES;
        let [long_with, long_without] = split(self.backend, pool, long, bit, free);
        effort.for_branches([long_without.len, long_with.len].into_iter(), |branch, effort| {
            if branch == 0 {
                return self.join(pool, [short, long_without], bit, long_without.end(), effort);
            }
            if long_with.len == 0 {
                return Ok(());
            }
            let free = long_with.end() + MAX_LANES;
            let short_without = sift(self.backend, pool, short, bit, free);
            self.join(pool, [short_without, long_with], bit, short_without.end(), effort)
        })
    }

    /// Adds what has been counted for a tile to its cells of `table`, and starts again from zero.
    pub fn move_counts(
        &mut self,
        tiling: &Tiling,
        tile: Tile<'_>,
        table: &mut [u32],
    ) -> Result<(), Error> {
        self.counters.move_to_table(tiling, tile, table)
    }
}
