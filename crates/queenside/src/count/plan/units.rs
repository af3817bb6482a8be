//! The numbered units of one board.
//!
//! There are 150 million at n = 32, too many to keep. So the plan keeps the first row set of each
//! cycle, and makes a cycle's units when they are asked for.

use std::ops::Range;

use super::line_set::{LineSet, line_counts};
use super::row_set::RowSet;
use super::shard::{Shard, ShardUnits};
use super::symmetry;
use crate::count::pairs::ByParity;

pub struct Plan {
    pub n: usize,
    pub groups: Vec<Group>,
    cycles: Vec<Cycle>,
    /// For each k, the even and the odd halves that a white set can have, lowest rank first.
    halves: Vec<ByParity<Vec<LineSet>>>,
}

/// The units that sum over the same column sets.
///
/// A column set is any even half with any odd half, from the start of the two ranked lists:
///
/// ```text
///                even halves
///            0     lower   used
///          0 +-------+------+
///    odd     | twice |      |      twice: the set ranks below the unit's rows
/// halves     +-------+      |      once:  it has the same rank
///            |         once |
///       used +--------------+
/// ```
pub struct Group {
    /// The numbers of its units.
    pub units: Range<u64>,
    /// The number of queens on even rows and even columns.
    pub k: usize,
    /// How many halves rank no higher than the rows.
    pub used: ByParity<usize>,
    /// How many rank lower.
    pub lower: ByParity<usize>,
}

struct Cycle {
    start: RowSet,
    first_unit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// R.
    pub white_rows: RowSet,
    /// How many row sets it stands for.
    pub weight: u8,
    /// Its place in [`Plan::groups`].
    pub group: usize,
}

impl Group {
    pub fn column_sets(&self) -> usize {
        self.used.even * self.used.odd
    }
}

impl Plan {
    pub fn new(n: usize) -> Self {
        let even_lines = line_counts(n).even;
        // Flipping an even board swaps the colours, so we may take white as the one with more
        // queens. An odd board has one even row more than odd columns, so k is never 0.
        let least_k = if n.is_multiple_of(2) { even_lines.div_ceil(2) } else { 1 };
        let halves = vec![ByParity::default(); least_k];
        let mut plan = Self { n, groups: Vec::new(), cycles: Vec::new(), halves };
        for k in least_k..=even_lines {
            plan.add_groups(k);
        }
        plan
    }

    fn add_groups(&mut self, k: usize) {
        let n = self.n;
        let lines = line_counts(n);
        let mut ranked: Vec<_> =
            LineSet::choose(lines.even, k).map(|half| (symmetry::rank(half, n), half)).collect();
        ranked.sort_unstable();
        let even: Vec<_> = ranked.iter().map(|&(_, half)| half).collect();
        let is_even_board = n.is_multiple_of(2);
        let odd =
            if is_even_board { even.clone() } else { LineSet::choose(lines.odd, k - 1).collect() };
        // The odd halves of an odd board have no rank, so all of them go with every even half.
        let first_halves =
            |len: usize| ByParity { even: len, odd: if is_even_board { len } else { odd.len() } };

        let mut ranked_lower = 0;
        for same_rank in ranked.chunk_by(|(a, _), (b, _)| a == b) {
            let lower = first_halves(ranked_lower);
            let used = first_halves(ranked_lower + same_rank.len());
            let (_, least_half) = same_rank[0];
            let units = self.add_cycles(least_half, &odd[..used.odd]);
            self.groups.push(Group { units, k, used, lower });
            ranked_lower += same_rank.len();
        }
        self.halves.push(ByParity { even, odd });
    }

    /// Adds the cycles of the next group, and returns the numbers of their units. Each row set of
    /// the group has a shift, or an image with a shift, whose even half is `even`.
    fn add_cycles(&mut self, even: LineSet, odd_halves: &[LineSet]) -> Range<u64> {
        let mut units = self.len()..self.len();
        for &odd in odd_halves {
            let start = RowSet { even, odd };
            if symmetry::starts_cycle(start, self.n) {
                self.cycles.push(Cycle { start, first_unit: units.end as u32 });
                units.end += symmetry::cycle(start, self.n).count() as u64;
            }
        }
        units
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.cycles[..]) as u64
    }

    /// The number of units.
    pub fn len(&self) -> u64 {
        self.groups.last().map_or(0, |group| group.units.end)
    }

    pub fn shard(&self, shard: Shard) -> ShardUnits {
        ShardUnits { n: self.n, shard, plan_len: self.len() }
    }

    /// The units with these numbers.
    pub fn units(&self, numbers: Range<u64>) -> impl Iterator<Item = Unit> {
        let begun = |cycle: &Cycle| u64::from(cycle.first_unit) <= numbers.start;
        let cycles = &self.cycles[self.cycles.partition_point(begun) - 1..];
        let skipped = numbers.start - u64::from(cycles[0].first_unit);
        let units = cycles.iter().flat_map(|cycle| self.units_of(cycle));
        units.skip(skipped as usize).take(numbers.count())
    }

    fn units_of(&self, cycle: &Cycle) -> impl Iterator<Item = Unit> {
        let group = self.groups.partition_point(|group| group.units.end <= cycle.first_unit.into());
        symmetry::cycle(cycle.start, self.n).map(move |white_rows| Unit {
            white_rows,
            weight: symmetry::weight(white_rows, self.n),
            group,
        })
    }

    /// The even and the odd halves of a group's white column sets, lowest rank first.
    pub fn column_halves(&self, group: usize) -> ByParity<&[LineSet]> {
        let Group { k, used, .. } = self.groups[group];
        ByParity::from_fn(|parity| &self.halves[k][parity][..used[parity]])
    }
}
