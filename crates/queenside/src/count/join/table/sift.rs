//! The filter's kernel: copying those placements of a list that have one diagonal, or that lack it.

use crate::backend::Detected;
use crate::count::join::placements::{FIRST_HIGH_BIT, NARROW_BITS, Pool, Span};
use crate::simd::{self, Job, Simd};

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    With,
    Without,
}

/// Writes the kept placements to the same pool, from `to` on. Only their bits below `bit` will be
/// read again, so the `high` field is left behind once those are narrow.
///
/// It reads and writes whole vectors, so both lists need `MAX_LANES` of room after them.
pub fn sift(
    backend: Detected,
    pool: &mut Pool,
    from: Span,
    bit: usize,
    keep: Keep,
    to: usize,
) -> Span {
    let len = if bit > NARROW_BITS {
        simd::run(backend, Sift::<true> { pool, from, bit, keep, to })
    } else {
        simd::run(backend, Sift::<false> { pool, from, bit, keep, to })
    };
    Span { at: to, len }
}

struct Sift<'a, const WIDE: bool> {
    pool: &'a mut Pool,
    from: Span,
    bit: usize,
    keep: Keep,
    to: usize,
}

impl<const WIDE: bool> Job for Sift<'_, WIDE> {
    type Output = usize;

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> usize {
        let padded = Span { len: self.from.len.next_multiple_of(LANES), ..self.from };
        let [(low, to_low), (high, to_high), (tags, to_tags)] =
            self.pool.split(padded, Span { at: self.to, ..padded });
        let (field, bit_in_field) = match self.bit {
            bit @ ..32 => (low, bit),
            bit @ ..FIRST_HIGH_BIT => (tags, bit - 32),
            bit => (high, bit - FIRST_HIGH_BIT),
        };
        let diagonal = simd.splat(1 << bit_in_field);
        let invert = if self.keep == Keep::With { 0 } else { simd.first_lanes(LANES) };
        let mut len = 0;
        // The lanes of the latest vector that are kept.
        let mut kept = 0;
        for at in (0..padded.len / LANES).map(|vector| vector * LANES) {
            kept = simd.nonzero(simd.and(simd.load(field, at), diagonal)) ^ invert;
            let pick = simd.pick(kept);
            simd.store(to_low, len, simd.pack(pick, simd.load(low, at)));
            if WIDE {
                simd.store(to_high, len, simd.pack(pick, simd.load(high, at)));
            }
            simd.store(to_tags, len, simd.pack(pick, simd.load(tags, at)));
            len += kept.count_ones() as usize;
        }
        // The padding's lanes were written last, so shortening the list drops them.
        let real_lanes_at_end = LANES - (padded.len - self.from.len);
        len - (kept >> real_lanes_at_end).count_ones() as usize
    }
}
