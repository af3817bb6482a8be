//! The order of units in plan 2, in which neighbours can be joined in batches.
//!
//! A *strand* is a start and its first cyclic shifts. Every start of a group has the group's rank as its
//! even half, which we call the *lead half*. Its other half is any that the group uses, and those come in
//! ascending order. So neighbouring strands differ in a few rows only, shift after shift.
//!
//! ```text
//!            lead half   other half        0 shifts   1 shift   2 shifts  ...
//! strand 0     0011        0011             unit 0     unit 1    unit 2
//! strand 1     0011        0101             unit 8     unit 9    unit 10
//! ```
//!
//! All strands have the same length, so a row set can come more than once, itself or as an image. It
//! counts where it has the fewest shifts, and among those in the first strand. Elsewhere its weight is 0.

use std::ops::Range;

use super::line_set::LineSet;
use super::row_set::RowSet;
use super::symmetry::{other_images, weight};
use super::units::{Plan, Unit};
use super::version::strand_len;

pub fn units(plan: &Plan, numbers: Range<u64>) -> impl Iterator<Item = Unit> {
    let first = plan.groups.partition_point(|group| group.units.end <= numbers.start);
    let groups = (first..plan.groups.len())
        .take_while(move |&group| plan.groups[group].units.start < numbers.end);
    groups.flat_map(move |group| {
        let all = &plan.groups[group].units;
        let within = |number: u64| (number.clamp(all.start, all.end) - all.start) as usize;
        units_of_group(plan, group, within(numbers.start)..within(numbers.end))
    })
}

/// `places` count from the group's first unit.
fn units_of_group(plan: &Plan, group: usize, places: Range<usize>) -> impl Iterator<Item = Unit> {
    let n = plan.n;
    let lead = plan.groups[group].rank;
    let others = plan.odd_halves_ascending(group);
    places.map(move |place| {
        let other = others[place / strand_len(n)];
        let shifts = place % strand_len(n);
        let white_rows =
            (0..shifts).fold(RowSet { even: lead, odd: other }, |rows, _| rows.cycled(n));
        let images = std::iter::once(white_rows).chain(other_images(white_rows, n));
        let counts_at = images.filter_map(|image| first_place_of(image, lead, n)).min();
        let weight = if counts_at == Some((shifts, other)) { weight(white_rows, n) } else { 0 };
        Unit { white_rows, weight, group, shifts }
    })
}

/// The fewest shifts that lead from a start to `rows`, and the other half of that start.
fn first_place_of(rows: RowSet, lead: LineSet, n: usize) -> Option<(usize, LineSet)> {
    let earlier = std::iter::successors(Some(rows), |rows| Some(rows.cycled_back(n)));
    let mut starts = earlier.take(strand_len(n)).enumerate().filter(|(_, rows)| rows.even == lead);
    starts.next().map(|(shifts, start)| (shifts, start.odd))
}
