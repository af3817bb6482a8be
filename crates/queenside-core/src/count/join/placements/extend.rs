//! The search's kernel: one more queen for each of a batch of partial placements.

use super::pool::{Pool, Span};
use crate::common::backend::Detected;
use crate::common::bits;
use crate::count::join::geometry::RowSquares;
use crate::count::plan::LineSet;
use crate::simd::{self, Job, Simd};

/// Gives each partial placement in `from` each of a row's `squares` in the `open` columns that it does not attack, and
/// writes the results from `to` on. The third field of each is its set of columns.
///
/// It reads and writes whole vectors, so both lists need `MAX_LANES` of room after them.
pub fn extend(
    backend: Detected,
    pool: &mut Pool,
    from: Span,
    squares: &RowSquares,
    open: LineSet,
    to: usize,
) -> Span {
    Span { at: to, len: simd::run(backend, Extend { pool, from, squares, open, to }) }
}

struct Extend<'a> {
    pool: &'a mut Pool,
    from: Span,
    squares: &'a RowSquares,
    open: LineSet,
    to: usize,
}

impl Job for Extend<'_> {
    type Output = usize;

    #[inline(always)]
    #[allow(unsafe_code)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> usize {
        let padded = Span { len: self.from.len.next_multiple_of(LANES), ..self.from };
        let real_lanes_at_end = LANES - (padded.len - self.from.len);
        let room = Span { at: self.to, len: padded.len * self.open.len() };
        let [(low, to_low), (high, to_high), (columns, to_columns)] = self.pool.split(padded, room);
        let mut len = 0;
        for column in bits::members(self.open.0.into()) {
            let square = self.squares[column];
            let new_low = simd.splat(square as u32);
            let new_high = simd.splat((square >> 32) as u32);
            let new_column = simd.splat(1 << column);
            // The lanes of the latest vector that leave the square free.
            let mut free = 0;
            for at in (0..padded.len / LANES).map(|vector| vector * LANES) {
                // SAFETY: `at` is a vector or more before the end of `padded`, the length of each field.
                let (low, high, columns) = unsafe {
                    let load = |field| simd.load_unchecked(field, at);
                    (load(low), load(high), load(columns))
                };
                let on_diagonals = simd.or(simd.and(low, new_low), simd.and(high, new_high));
                let attacks = simd.or(on_diagonals, simd.and(columns, new_column));
                free = simd.nonzero(attacks) ^ simd.first_lanes(LANES);
                let pick = simd.pick(free);
                let low = simd.or(simd.pack(pick, low), new_low);
                let high = simd.or(simd.pack(pick, high), new_high);
                let columns = simd.or(simd.pack(pick, columns), new_column);
                // SAFETY: the room has a vector for each turn of this loop, and a turn adds at most that.
                unsafe {
                    simd.store_unchecked(to_low, len, low);
                    simd.store_unchecked(to_high, len, high);
                    simd.store_unchecked(to_columns, len, columns);
                }
                len += free.count_ones() as usize;
            }
            // The padding's lanes were written last, so shortening the list drops them.
            len -= (free >> real_lanes_at_end).count_ones() as usize;
        }
        len
    }
}
