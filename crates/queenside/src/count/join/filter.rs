//! Finding the peaceful pairs of two long lists without trying most pairs.
//!
//! No pair is at peace if both have a queen on the busiest diagonal. So of the four ways to have it
//! or not, one is dropped, and the other three make two smaller problems with one diagonal fewer:
//!
//! ```text
//!                     shorter list
//!                   without    with
//! longer  without |     first        |
//! list       with | second | dropped |
//! ```
//!
//! Each step drops up to a quarter of the pairs. Short lists go to the kernel.

use super::kernel::{self, Counters, Pool, Slicer, Span};
use super::limits::Limits;
use crate::Error;
use crate::backend::Detected;
use crate::count::run::Stop;
use crate::simd::{self, MAX_LANES};

pub(super) struct Filter {
    backend: Detected,
    leaf: [usize; 2],
    slicer: Slicer,
    pub pool: Pool,
    pub counters: Counters,
}

impl Filter {
    pub fn new(backend: Detected, limits: Limits, pool: Pool) -> Result<Self, Error> {
        let leaf = [limits.leaf[0] * 32 * simd::lanes(backend), limits.leaf[1]];
        Ok(Self { backend, leaf, slicer: Slicer::new(), pool, counters: Counters::new()? })
    }

    /// Counts each pair from `a` and `b` that shares none of the low `bits` bits; none may share a
    /// higher one. The pool is free from `top` on.
    pub fn join(
        &mut self,
        [a, b]: [Span; 2],
        bits: usize,
        top: usize,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let (short, long) = if a.len <= b.len { (a, b) } else { (b, a) };
        if short.len == 0 {
            return Ok(());
        }
        if bits == 0 || short.len <= self.leaf[0] && long.len <= self.leaf[1] {
            self.slicer.join(self.backend, &self.pool, [short, long], bits, &mut self.counters);
            return stop.check();
        }
        // Halving needs no room, and is the way on when the pool has none for two new lists.
        if top + long.len + short.len + 3 * MAX_LANES > self.pool.len() {
            let mut halves = long.chunks(long.len.div_ceil(2));
            return halves.try_for_each(|half| self.join([short, half], bits, top, stop));
        }
        let top = top + MAX_LANES;
        let bit = bits - 1;
        let without = kernel::sift(self.backend, &mut self.pool, long, bit, false, top);
        self.join([short, without], bit, without.end(), stop)?;
        let with = kernel::sift(self.backend, &mut self.pool, long, bit, true, top);
        if with.len == 0 {
            return Ok(());
        }
        let others =
            kernel::sift(self.backend, &mut self.pool, short, bit, false, with.end() + MAX_LANES);
        self.join([others, with], bit, others.end(), stop)
    }
}
