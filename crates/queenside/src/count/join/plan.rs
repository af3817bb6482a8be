//! The numbered units of a count. **Stored results depend on every choice in this file**: any
//! change to which terms a unit sums, or to their order, needs a new `VERSION` beside this one.
//!
//! A unit is one set R of white rows, with the column sets C that rank no higher than R. Its value
//! is its weight times the sum of W(R, C) x B(~R, ~C), where a C that ranks lower counts twice: it
//! stands for the transposed term too. `docs/counting.md` has the proof.
//!
//! Units come by k, then by *group* (the rank of R), then by *orbit* (the rotations of one R), so
//! that a unit and the next mostly share a table.

use std::ops::Range;

use super::line_set::{LineSet, Rows, halves};

pub(in crate::count) const VERSION: u32 = 1;

pub(in crate::count) struct Plan {
    pub n: usize,
    pub(super) groups: Vec<Group>,
    orbits: Vec<Orbit>,
    /// For each k, the even and the odd halves of a white set, lowest rank first.
    sets: Vec<[Vec<LineSet>; 2]>,
}

/// The units that have the same column sets.
pub(super) struct Group {
    pub units: Range<u64>,
    /// The number of queens on even rows and even columns.
    pub k: usize,
    /// How many of the even and the odd halves it uses.
    pub used: [usize; 2],
    /// How many of those rank lower than the rows.
    pub lower: [usize; 2],
}

struct Orbit {
    start: Rows,
    first_unit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::count) struct Unit {
    pub(super) white_rows: Rows,
    /// How many row sets it stands for.
    pub(super) weight: u8,
    pub(super) group: usize,
}

impl Plan {
    pub fn new(n: usize) -> Self {
        let [evens, odds] = halves(n);
        let mut plan = Self { n, groups: Vec::new(), orbits: Vec::new(), sets: Vec::new() };
        // On an even board a flip swaps the colours, so white may be the one with more queens.
        let least_k = if evens == odds { evens.div_ceil(2) } else { 1 };
        plan.sets.resize(least_k, Default::default());
        (least_k..=evens).for_each(|k| plan.add_groups(k));
        plan
    }

    fn add_groups(&mut self, k: usize) {
        let (n, [evens, odds]) = (self.n, halves(self.n));
        let mut ranked: Vec<_> = LineSet::choose(evens, k).map(|set| (rank(set, n), set)).collect();
        ranked.sort_unstable();
        let even_sets: Vec<_> = ranked.iter().map(|&(_, set)| set).collect();
        let odd_sets =
            if evens == odds { even_sets.clone() } else { LineSet::choose(odds, k - 1).collect() };
        let mut lower = 0;
        for class in ranked.chunk_by(|a, b| a.0 == b.0) {
            // The odd halves of an odd board have no rank.
            let both = |len| [len, if evens == odds { len } else { odd_sets.len() }];
            let (first, used) = (self.len(), both(lower + class.len()));
            let mut next = first;
            for &odd in &odd_sets[..used[1]] {
                let start = Rows { even: class[0].1, odd };
                if starts_orbit(start, n) {
                    self.orbits.push(Orbit { start, first_unit: next as u32 });
                    next += unlike_rotations(start, n).count() as u64;
                }
            }
            self.groups.push(Group { units: first..next, k, used, lower: both(lower) });
            lower += class.len();
        }
        self.sets.push([even_sets, odd_sets]);
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.orbits[..]) as u64
    }

    /// The number of units.
    pub fn len(&self) -> u64 {
        self.groups.last().map_or(0, |group| group.units.end)
    }

    pub fn units(&self, numbers: Range<u64>) -> impl Iterator<Item = Unit> {
        let starts_later = |orbit: &Orbit| u64::from(orbit.first_unit) > numbers.start;
        let orbits = &self.orbits[self.orbits.partition_point(|orbit| !starts_later(orbit)) - 1..];
        let units_of = move |orbit: &Orbit| {
            let group = self.group_of(orbit.first_unit.into());
            unlike_rotations(orbit.start, self.n).map(move |white_rows| Unit {
                white_rows,
                weight: weight(white_rows, self.n),
                group,
            })
        };
        let skipped = numbers.start - u64::from(orbits[0].first_unit);
        orbits.iter().flat_map(units_of).skip(skipped as usize).take(numbers.count())
    }

    pub(super) fn group_of(&self, unit: u64) -> usize {
        self.groups.partition_point(|group| group.units.end <= unit)
    }

    /// The even and the odd halves of a group's white column sets.
    pub(super) fn columns(&self, group: usize) -> [&[LineSet]; 2] {
        let Group { k, used, .. } = self.groups[group];
        [0, 1].map(|parity| &self.sets[k][parity][..used[parity]])
    }
}

/// The least set of the same size that rotating, reversing and, on an even board, complementing
/// turn an even half into.
fn rank(set: LineSet, n: usize) -> LineSet {
    let [lines, _] = halves(n);
    let other = Some(set.complement(lines)).filter(|_| 4 * set.len() == n).unwrap_or(set);
    let rotations =
        |set| std::iter::successors(Some(set), |set: &LineSet| Some(set.rotated(lines)));
    let flips = [set, set.reversed(lines), other, other.reversed(lines)];
    flips.into_iter().flat_map(|set| rotations(set).take(lines)).min().unwrap_or(set)
}

/// The row sets that the board's flips show to have the same sum as `rows`, which may be one of them.
fn images(rows: Rows, n: usize) -> impl Iterator<Item = Rows> {
    let other = rows.complement(n);
    let flips = if n.is_multiple_of(2) { 3 } else { 1 };
    [rows.reversed(n), other, other.reversed(n)].into_iter().take(flips)
}

/// How many different sets `rows` and its images are.
fn weight(rows: Rows, n: usize) -> u8 {
    let unmoved = images(rows, n).filter(|&image| image == rows).count();
    ((1 + images(rows, n).count()) / (1 + unmoved)) as u8
}

/// Whether no rotation of it or of an image has the same even half and a lesser odd one.
fn starts_orbit(start: Rows, n: usize) -> bool {
    let is_lesser = |rows: Rows| rows.even == start.even && rows.odd < start.odd;
    ![start].into_iter().chain(images(start, n)).any(|rows| rows.rotations(n).any(is_lesser))
}

/// The rotations of `start`, but for those that are an image of an earlier one.
fn unlike_rotations(start: Rows, n: usize) -> impl Iterator<Item = Rows> {
    let has_images = images(start, n).any(|image| start.rotations(n).any(|r| r == image));
    let is_repeat = move |step: usize, rows: Rows| {
        images(rows, n).any(|image| start.rotations(n).take(step).any(|earlier| earlier == image))
    };
    let steps = start.rotations(n).enumerate();
    steps.filter(move |&(step, rows)| !(has_images && is_repeat(step, rows))).map(|(_, rows)| rows)
}
