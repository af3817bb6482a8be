//! The numbered units of one board, and the groups that they fall into.

use std::ops::Range;

use super::cycles::Cycles;
use super::line_set::{LineSet, line_counts};
use super::row_set::RowSet;
use super::shard::{Shard, ShardUnits};
use super::version::{Version, strand_len};
use super::{strands, symmetry};
use crate::common::small_sort;
use crate::count::pairs::ByParity;

pub struct Plan {
    pub n: usize,
    pub version: Version,
    pub groups: Vec<Group>,
    /// Plan 2 has none.
    cycles: Cycles,
    /// For each k, the even and the odd halves that a white set can have, lowest rank first.
    halves: Vec<ByParity<Vec<LineSet>>>,
    /// For each k, the places of those odd halves, in ascending order of the halves.
    ascending: Vec<Vec<usize>>,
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
    /// The least half that has the rank of its rows.
    pub rank: LineSet,
    /// How many halves rank no higher than the rows.
    pub used: ByParity<usize>,
    /// How many rank lower.
    pub lower: ByParity<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// R.
    pub white_rows: RowSet,
    /// How many row sets it stands for. With a weight of 0, it only fills its strand up.
    pub weight: u8,
    /// The place of the unit's group in [`Plan::groups`].
    pub group: usize,
    /// How many cyclic shifts R is from the start of its cycle or strand.
    pub shifts: usize,
}

impl Group {
    pub fn column_sets(&self) -> usize {
        self.used.even * self.used.odd
    }
}

impl Plan {
    pub fn new(n: usize, version: Version) -> Self {
        let even_lines = line_counts(n).even;
        // Flipping an even board swaps the colours, so we may take white as the one with more
        // queens. An odd board has one even row more than odd columns, so k is never 0.
        let least_k = if n.is_multiple_of(2) { even_lines.div_ceil(2) } else { 1 };
        let halves = vec![ByParity::default(); least_k];
        let ascending = vec![Vec::new(); least_k];
        let mut plan =
            Self { n, version, groups: Vec::new(), cycles: Cycles::default(), halves, ascending };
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
            let (rank, _) = same_rank[0];
            let first = self.len();
            let len = match self.version {
                Version::Cycles => self.cycles.add_group(n, first, rank, &odd[..used.odd]),
                Version::Strands => (used.odd * strand_len(n)) as u64,
            };
            self.groups.push(Group { units: first..first + len, k, rank, used, lower });
            ranked_lower += same_rank.len();
        }
        let mut places = Vec::from_iter(0..odd.len());
        small_sort::sort_by_key(&mut places, |&place| odd[place]);
        self.ascending.push(places);
        self.halves.push(ByParity { even, odd });
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> u64 {
        self.cycles.bytes()
    }

    /// The number of units.
    pub fn len(&self) -> u64 {
        self.groups.last().map_or(0, |group| group.units.end)
    }

    pub fn shard(&self, shard: Shard) -> ShardUnits {
        ShardUnits { n: self.n, version: self.version, shard, plan_len: self.len() }
    }

    /// The units with these numbers.
    pub fn units(&self, numbers: Range<u64>) -> Box<dyn Iterator<Item = Unit> + '_> {
        match self.version {
            Version::Cycles => Box::new(self.cycles.units(self.n, &self.groups, numbers)),
            Version::Strands => Box::new(strands::units(self, numbers)),
        }
    }

    /// The odd halves that a group uses, in ascending order.
    pub(super) fn odd_halves_ascending(&self, group: usize) -> Vec<LineSet> {
        let used = self.column_halves(group).odd;
        self.ascending[self.groups[group].k]
            .iter()
            .filter_map(|&place| used.get(place))
            .copied()
            .collect()
    }

    /// The even and the odd halves of a group's white column sets, lowest rank first.
    pub fn column_halves(&self, group: usize) -> ByParity<&[LineSet]> {
        let Group { k, used, .. } = self.groups[group];
        ByParity::from_fn(|parity| &self.halves[k][parity][..used[parity]])
    }
}
