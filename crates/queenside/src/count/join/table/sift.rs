//! The filter's kernel: sorting a list's placements by whether they have one diagonal.
//!
//! Both functions write to the pool that they read, after the list. Only the bits below the
//! diagonal's will be read again, so the `high` field is left behind once those are narrow. They read
//! and write whole vectors, so every list needs `MAX_LANES` of room after it.

use crate::backend::Detected;
use crate::count::join::placements::{FIRST_HIGH_BIT, NARROW_BITS, Pool, Span};
use crate::simd::{self, Job, MAX_LANES, Simd};

/// Writes the placements that lack this bit, from `to` on.
pub fn sift(backend: Detected, pool: &mut Pool, from: Span, bit: usize, to: usize) -> Span {
    let [without, _] = run::<false>(backend, pool, from, bit, to);
    without
}

/// Writes the placements that have this bit from `to` on, and those that lack it after room for the
/// whole list. It returns those without it, and those with it.
pub fn split(backend: Detected, pool: &mut Pool, from: Span, bit: usize, to: usize) -> [Span; 2] {
    run::<true>(backend, pool, from, bit, to)
}

fn run<const BOTH: bool>(
    backend: Detected,
    pool: &mut Pool,
    from: Span,
    bit: usize,
    to: usize,
) -> [Span; 2] {
    if bit > NARROW_BITS {
        simd::run(backend, Sift::<BOTH, true> { pool, from, bit, to })
    } else {
        simd::run(backend, Sift::<BOTH, false> { pool, from, bit, to })
    }
}

struct Sift<'a, const BOTH: bool, const WIDE: bool> {
    pool: &'a mut Pool,
    from: Span,
    bit: usize,
    to: usize,
}

impl<const BOTH: bool, const WIDE: bool> Job for Sift<'_, BOTH, WIDE> {
    type Output = [Span; 2];

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> [Span; 2] {
        let padded = Span { len: self.from.len.next_multiple_of(LANES), ..self.from };
        let first_without = if BOTH { self.from.len + MAX_LANES } else { 0 };
        let room = Span { at: self.to, len: first_without + padded.len };
        let [(low, to_low), (high, to_high), (tags, to_tags)] = self.pool.split(padded, room);
        let (field, bit_in_field) = match self.bit {
            bit @ ..32 => (low, bit),
            bit @ ..FIRST_HIGH_BIT => (tags, bit - 32),
            bit => (high, bit - FIRST_HIGH_BIT),
        };
        let diagonal = simd.splat(1 << bit_in_field);
        // How many have the diagonal so far, and in which lanes of the latest vector.
        let mut with = 0;
        let mut lanes_with = 0;
        for at in (0..padded.len / LANES).map(|vector| vector * LANES) {
            lanes_with = simd.nonzero(simd.and(simd.load(field, at), diagonal));
            let words = [simd.load(low, at), simd.load(high, at), simd.load(tags, at)];
            let without = (lanes_with ^ simd.first_lanes(LANES), first_without + at - with);
            for &(lanes, to) in &[without, (lanes_with, with)][..if BOTH { 2 } else { 1 }] {
                let pick = simd.pick(lanes);
                simd.store(to_low, to, simd.pack(pick, words[0]));
                if WIDE {
                    simd.store(to_high, to, simd.pack(pick, words[1]));
                }
                simd.store(to_tags, to, simd.pack(pick, words[2]));
            }
            with += lanes_with.count_ones() as usize;
        }
        // The padding's lanes were written last, so shortening the lists drops them.
        let real_lanes_at_end = LANES - (padded.len - self.from.len);
        with -= (lanes_with >> real_lanes_at_end).count_ones() as usize;
        let without = Span { at: self.to + first_without, len: self.from.len - with };
        [without, Span { at: self.to, len: with }]
    }
}
