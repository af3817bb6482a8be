//! Summing W x B over all Co, for each Ce.
//!
//! White has its lanes on Ce and its probes on Co, and black the other way round. So one table is
//! transposed on the way, in tiles of 8 x 8.

use std::array::from_fn;

use bytemuck::must_cast;
use wide::{i16x8, i32x4};

use super::colour::Counts;
use super::kernel::{LANES, Slice};
use crate::Error;

const TILE: usize = 8;

/// Counts below this give products below 2^26, so that 32 of them fit in an `i32`. The largest
/// count that has been reported for n = 24 is 982.
const COUNT_LIMIT: u16 = 1 << 13;
/// A group adds eight products to each 32-bit sum.
const GROUPS_PER_FLUSH: usize = 4;

/// For each white lane, the sum of its products with all black lanes.
pub(super) fn sums_by_white_lane(white: Counts<'_>, black: Counts<'_>) -> Result<Vec<u64>, Error> {
    let all_bits = white
        .slices
        .iter()
        .chain(black.slices)
        .fold([0; LANES], |all, slice| from_fn(|i| all[i] | slice.0[i]));
    if all_bits.iter().any(|&bits| bits >= COUNT_LIMIT) {
        return Err(Error::CheckFailed("a count of pairs is too large for its lane"));
    }
    let black_groups: Vec<_> = black.groups().collect();
    let mut sums = Vec::with_capacity(white.lanes.len().next_multiple_of(TILE));
    for (lanes, white_slices) in white.groups() {
        for (tile, even_columns) in lanes.chunks(TILE).enumerate() {
            let mut wide_sums = [0; TILE];
            for groups in black_groups.chunks(GROUPS_PER_FLUSH) {
                let narrow_sums = sum_tile_row(white_slices, tile, padded(even_columns), groups);
                for (wide, narrow) in wide_sums.iter_mut().zip(narrow_sums) {
                    *wide += narrow.to_array().into_iter().map(|sum| sum as u64).sum::<u64>();
                }
            }
            sums.extend(wide_sums);
        }
    }
    sums.truncate(white.lanes.len());
    Ok(sums)
}

/// A lane that is not in use holds zeros, so any column set will do for it.
#[inline(always)]
fn padded(column_sets: &[usize]) -> [usize; TILE] {
    column_sets
        .try_into()
        .unwrap_or_else(|_| from_fn(|lane| column_sets.get(lane).copied().unwrap_or(0)))
}

#[inline(always)]
fn eight_lanes(slice: &Slice, tile: usize) -> i16x8 {
    must_cast(slice.0.as_chunks::<TILE>().0[tile])
}

/// The hot loop: eight white lanes against all lanes of some black groups.
fn sum_tile_row(
    white: &[Slice],
    white_tile: usize,
    even_columns: [usize; TILE],
    black: &[(&[usize], &[Slice])],
) -> [i32x4; TILE] {
    let mut sums = [i32x4::ZERO; TILE];
    for &(lanes, black_slices) in black {
        let black_slices: [_; TILE] = from_fn(|lane| &black_slices[even_columns[lane]]);
        for (black_tile, odd_columns) in lanes.chunks(TILE).map(padded).enumerate() {
            let white_lanes = i16x8::transpose(from_fn(|lane| {
                eight_lanes(&white[odd_columns[lane]], white_tile)
            }));
            for lane in 0..TILE {
                sums[lane] += white_lanes[lane].dot(eight_lanes(black_slices[lane], black_tile));
            }
        }
    }
    sums
}
