//! The order of units in plan 1.
//!
//! A *family* is all cyclic shifts of a row set and of its images. Its *cycle* is the shifts of one
//! member, the *start*, without those that are an image of an earlier one. A group's units are its
//! cycles, in the order of their starts' odd halves.
//!
//! There are 150 million units at n = 32, too many to keep. So we keep the start of each cycle, and
//! make its units when they are asked for.

use std::ops::Range;

use super::line_set::LineSet;
use super::row_set::RowSet;
use super::symmetry::{other_images, weight};
use super::units::{Group, Unit};

#[derive(Default)]
pub struct Cycles(Vec<Cycle>);

struct Cycle {
    start: RowSet,
    first_unit: u32,
}

impl Cycles {
    /// Adds the cycles of the next group, whose first unit has the number `first`, and returns how many
    /// units they have. Each row set of the group has a shift, or an image with a shift, whose even half
    /// is `even`.
    pub fn add_group(
        &mut self,
        n: usize,
        first: u64,
        even: LineSet,
        odd_halves: &[LineSet],
    ) -> u64 {
        let mut len = 0;
        for &odd in odd_halves {
            let start = RowSet { even, odd };
            if is_start(start, n) {
                self.0.push(Cycle { start, first_unit: (first + len) as u32 });
                len += row_sets(start, n).count() as u64;
            }
        }
        len
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }

    pub fn units(
        &self,
        n: usize,
        groups: &[Group],
        numbers: Range<u64>,
    ) -> impl Iterator<Item = Unit> {
        let has_begun = |cycle: &Cycle| u64::from(cycle.first_unit) <= numbers.start;
        let cycles = &self.0[self.0.partition_point(has_begun) - 1..];
        let skipped = numbers.start - u64::from(cycles[0].first_unit);
        let units = cycles.iter().flat_map(move |cycle| {
            let group = groups.partition_point(|group| group.units.end <= cycle.first_unit.into());
            row_sets(cycle.start, n).map(move |(shifts, white_rows)| Unit {
                white_rows,
                weight: weight(white_rows, n),
                group,
                shifts,
            })
        });
        units.skip(skipped as usize).take(numbers.count())
    }
}

/// Whether `start` is the member that we keep of its family. Its even half must be its rank. Of the
/// members with that even half, we keep the one with the least odd half.
fn is_start(start: RowSet, n: usize) -> bool {
    let mut relatives =
        std::iter::once(start).chain(other_images(start, n)).flat_map(|rows| rows.cyclic_shifts(n));
    !relatives.any(|rows| rows.even == start.even && rows.odd < start.odd)
}

/// The row sets of a cycle's units, each with its number of shifts. An image of an earlier one is left
/// out, since that one's weight counts it already.
fn row_sets(start: RowSet, n: usize) -> impl Iterator<Item = (usize, RowSet)> {
    let has_an_image_in_first = move |len: usize, rows: RowSet| {
        other_images(rows, n)
            .any(|image| start.cyclic_shifts(n).take(len).any(|shift| shift == image))
    };
    // Most cycles hold no image of `start`, and so none of any shift. They are spared the search.
    let holds_images = has_an_image_in_first(usize::MAX, start);
    let shifts = start.cyclic_shifts(n).enumerate();
    shifts.filter(move |&(shifts, rows)| !(holds_images && has_an_image_in_first(shifts, rows)))
}
