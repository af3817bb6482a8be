//! The filter's kernel: sorting a list's placements by whether they have one diagonal.
//!
//! Both functions write to the pool that they read, after the list. Only the bits below the
//! diagonal's will be read again, so the `high` field is left behind once those are narrow. They read
//! whole vectors, so every list needs `MAX_LANES` of room after it.
//!
//! Each vector of placements is parted, with one kind in its first lanes and the other in its last.
//! It is then stored at both ends of the room, and each end moves inward past its own kind:
//!
//! ```text
//! | first kind --> |   gap   | <-- second kind |
//! ```

use crate::common::backend::Detected;
use crate::count::join::placements::{FIRST_HIGH_BIT, NARROW_BITS, Pool, Span};
use crate::simd::{self, Job, MAX_LANES, Simd};

/// The room that both functions need is longer than the list by less than this.
pub const SPARE_ROOM: usize = 2 * MAX_LANES;

/// Writes the placements that lack this bit, from `to` on.
pub fn sift(backend: Detected, pool: &mut Pool, from: Span, bit: usize, to: usize) -> Span {
    let [without, _] = run::<false>(backend, pool, from, bit, to);
    without
}

/// Writes the placements that have this bit from `to` on, and those that lack it after them. It
/// returns both lists, in that order.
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

/// With `BOTH`, the first kind has the bit. Without, it lacks it, and the second kind is not stored.
struct Sift<'a, const BOTH: bool, const WIDE: bool> {
    pool: &'a mut Pool,
    from: Span,
    bit: usize,
    to: usize,
}

impl<const BOTH: bool, const WIDE: bool> Job for Sift<'_, BOTH, WIDE> {
    type Output = [Span; 2];

    #[inline(always)]
    #[allow(unsafe_code)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> [Span; 2] {
        let padded = Span { len: self.from.len.next_multiple_of(LANES), ..self.from };
        let room = Span { at: self.to, len: padded.len + LANES };
        let [(low, to_low), (high, to_high), (tags, to_tags)] = self.pool.split(padded, room);
        let (field, bit_in_field) = match self.bit {
            bit @ ..32 => (low, bit),
            bit @ ..FIRST_HIGH_BIT => (tags, bit - 32),
            bit => (high, bit - FIRST_HIGH_BIT),
        };
        let diagonal = simd.splat(1 << bit_in_field);
        let all_lanes = simd.first_lanes(LANES);
        // The padding of the last vector joins the first kind. It comes last there, so shortening that
        // list drops it.
        let whole_len = self.from.len / LANES * LANES;
        let padding = all_lanes ^ simd.first_lanes(self.from.len % LANES);

        // Where the next vector is stored for each kind.
        let mut front = 0;
        let mut back = padded.len;
        for (places, padding) in [(0..whole_len, 0), (whole_len..padded.len, padding)] {
            for at in (0..places.len() / LANES).map(|vector| places.start + vector * LANES) {
                // SAFETY: `at` is a vector or more before the end of `padded`, the length of each field.
                let (field, mut words) = unsafe {
                    let load = |field| simd.load_unchecked(field, at);
                    (load(field), [load(low), load(high), load(tags)])
                };
                let with = simd.nonzero(simd.and(field, diagonal));
                let first_kind = padding | if BOTH { with } else { with ^ all_lanes };
                if BOTH {
                    simd.part(first_kind, &mut words);
                } else {
                    let pick = simd.pick(first_kind);
                    for word in &mut words {
                        *word = simd.pack(pick, *word);
                    }
                }
                for &end in &[front, back][..if BOTH { 2 } else { 1 }] {
                    // SAFETY: the ends start `padded.len` apart, and come one vector nearer with each
                    // vector of the list. So they stay within 0..=padded.len, and the room is a
                    // vector longer.
                    unsafe {
                        simd.store_unchecked(to_low, end, words[0]);
                        if WIDE {
                            simd.store_unchecked(to_high, end, words[1]);
                        }
                        simd.store_unchecked(to_tags, end, words[2]);
                    }
                }
                let of_first_kind = first_kind.count_ones() as usize;
                front += of_first_kind;
                back = back + of_first_kind - LANES;
            }
        }
        let first = Span { at: self.to, len: front - (padded.len - self.from.len) };
        [first, Span { at: self.to + back + LANES, len: padded.len - back }]
    }
}
