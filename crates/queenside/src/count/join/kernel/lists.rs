//! Passes over a whole list.
//!
//! `sift` and `extend` write to a later place of the same pool. They read and write whole vectors,
//! so both lists need `MAX_LANES` of room after them.

use super::pool::{FIRST_HIGH_BIT, Pool, Span};
use super::slicer::LOW_BITS;
use crate::backend::Detected;
use crate::simd::{self, Job, Simd};

/// Copies the placements that have a bit, or those that lack it. The high field is left behind once
/// it cannot be read again.
pub fn sift(
    backend: Detected,
    pool: &mut Pool,
    from: Span,
    bit: usize,
    with: bool,
    to: usize,
) -> Span {
    let len = if bit > LOW_BITS {
        simd::run(backend, Sift::<true> { pool, from, bit, with, to })
    } else {
        simd::run(backend, Sift::<false> { pool, from, bit, with, to })
    };
    Span { at: to, len }
}

struct Sift<'a, const HIGH: bool> {
    pool: &'a mut Pool,
    from: Span,
    bit: usize,
    with: bool,
    to: usize,
}

impl<const HIGH: bool> Job for Sift<'_, HIGH> {
    type Output = usize;

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> usize {
        let whole = Span { len: self.from.len.next_multiple_of(LANES), ..self.from };
        let [(low, to_low), (high, to_high), (tags, to_tags)] =
            self.pool.split(whole, Span { at: self.to, ..whole });
        let (keys, bit) = match self.bit {
            bit @ ..32 => (low, bit),
            bit @ ..FIRST_HIGH_BIT => (tags, bit - 32),
            bit => (high, bit - FIRST_HIGH_BIT),
        };
        let bit = simd.splat(1 << bit);
        let flip = if self.with { 0 } else { simd.first_lanes(LANES) };
        let (mut len, mut kept) = (0, 0);
        for at in (0..whole.len / LANES).map(|vector| vector * LANES) {
            kept = simd.nonzero(simd.and(simd.load(keys, at), bit)) ^ flip;
            let pick = simd.pick(kept);
            simd.store(to_low, len, simd.pack(pick, simd.load(low, at)));
            if HIGH {
                simd.store(to_high, len, simd.pack(pick, simd.load(high, at)));
            }
            simd.store(to_tags, len, simd.pack(pick, simd.load(tags, at)));
            len += kept.count_ones() as usize;
        }
        // What the last vector held past the list's end was packed last.
        len - (kept >> (LANES - (whole.len - self.from.len))).count_ones() as usize
    }
}

/// Gives each partial placement, whose tag is its column set, each square of a row that it spares.
pub fn extend(backend: Detected, pool: &mut Pool, from: Span, squares: &[u64], to: usize) -> Span {
    Span { at: to, len: simd::run(backend, Extend { pool, from, squares, to }) }
}

struct Extend<'a> {
    pool: &'a mut Pool,
    from: Span,
    squares: &'a [u64],
    to: usize,
}

impl Job for Extend<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> usize {
        let whole = Span { len: self.from.len.next_multiple_of(LANES), ..self.from };
        let room = Span { at: self.to, len: whole.len * self.squares.len() };
        let [(low, to_low), (high, to_high), (tags, to_tags)] = self.pool.split(whole, room);
        let mut len = 0;
        for (column, &square) in self.squares.iter().enumerate() {
            let (new_low, new_high) =
                (simd.splat(square as u32), simd.splat((square >> 32) as u32));
            let new_tag = simd.splat(1 << column);
            let mut free = 0;
            for at in (0..whole.len / LANES).map(|vector| vector * LANES) {
                let (low, high, tag) =
                    (simd.load(low, at), simd.load(high, at), simd.load(tags, at));
                let diagonals = simd.or(simd.and(low, new_low), simd.and(high, new_high));
                let taken = simd.or(diagonals, simd.and(tag, new_tag));
                free = simd.nonzero(taken) ^ simd.first_lanes(LANES);
                let pick = simd.pick(free);
                simd.store(to_low, len, simd.or(simd.pack(pick, low), new_low));
                simd.store(to_high, len, simd.or(simd.pack(pick, high), new_high));
                simd.store(to_tags, len, simd.or(simd.pack(pick, tag), new_tag));
                len += free.count_ones() as usize;
            }
            len -= (free >> (LANES - (whole.len - self.from.len))).count_ones() as usize;
        }
        len
    }
}

/// The sum of the products of two tables' cells, each times the weight for its place in the line.
/// The sum for each line must fit in 64 bits, and each cell of `a` times its weight in 32.
pub fn dot(backend: Detected, a: &[u32], b: &[u32], weights: &[u32]) -> u128 {
    simd::run(backend, Dot { a, b, weights })
}

struct Dot<'a> {
    a: &'a [u32],
    b: &'a [u32],
    weights: &'a [u32],
}

impl Job for Dot<'_> {
    type Output = u128;

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, _: S) -> u128 {
        let (width, mut sum) = (self.weights.len(), 0);
        for (a, b) in self.a.chunks_exact(width).zip(self.b.chunks_exact(width)) {
            let mut line = 0;
            for ((&a, &b), &weight) in a.iter().zip(b).zip(self.weights) {
                line += u64::from(a * weight) * u64::from(b);
            }
            sum += u128::from(line);
        }
        sum
    }
}
