//! The placements on even rows, bit-sliced so that one AND tests 512 of them.
//!
//! A *group* is a stack of slices in which each lane keeps to one column set, so that its counts
//! add up lane by lane. A group costs as much as its longest lane, so lanes are sorted by length,
//! and long lists are cut over several lanes.
//!
//! ```text
//!            group 0      group 1
//! lanes      a a b b c    d e a f .      list a takes three lanes
//! layer 0    # # # # #    # # # # .
//! layer 1    # # # # #    # # . . .      #  up to 16 placements
//! layer 2    # # # # #
//! ```

use std::cmp::Reverse;

use super::class::{Class, Placement};
use super::kernel::{LANES, Layer, Slice};
use super::line_set::LineSet;

const LANE_BITS: usize = u16::BITS as usize;

/// What a list costs in each layer, and a group's counts in the dot product, in probes. Measured.
const LIST_COST: f64 = 5.0;
const GROUP_COST: f64 = 10.0;

/// The placements of a class on one row set and some column sets.
pub(super) struct Sliced {
    pub groups: Vec<Vec<Layer>>,
    /// For each lane in use, the index of its column set.
    pub lanes: Vec<usize>,
}

impl Sliced {
    /// `probes_per_list` is an estimate, and affects only the speed.
    pub fn new(class: Class, rows: LineSet, column_sets: &[LineSet], probes_per_list: f64) -> Self {
        let placements = class.placements(rows);
        let lists: Vec<_> = column_sets.iter().map(|&set| placements.on(set)).collect();
        let lanes = cheapest_lanes(&lists, probes_per_list);
        let group = |lanes: &[Lane<'_>]| {
            (0..depth(lanes)).map(|level| layer(class, rows, lanes, level)).collect()
        };
        Self {
            groups: lanes.chunks(LANES).map(group).collect(),
            lanes: lanes.iter().map(|lane| lane.list).collect(),
        }
    }
}

/// A list of placements, or a piece of one.
struct Lane<'a> {
    list: usize,
    placements: &'a [Placement],
}

fn depth(group: &[Lane<'_>]) -> usize {
    group[0].placements.len().div_ceil(LANE_BITS)
}

/// Cuts the lists to `depth` layers, longest pieces first.
fn cut<'a>(lists: &[&'a [Placement]], depth: usize) -> Vec<Lane<'a>> {
    let mut lanes = Vec::new();
    for (list, whole) in lists.iter().enumerate() {
        lanes.extend(whole.chunks(depth * LANE_BITS).map(|placements| Lane { list, placements }));
    }
    lanes.sort_by_key(|lane| Reverse(lane.placements.len()));
    lanes
}

/// Tries a dozen depths, from uncut downwards.
fn cheapest_lanes<'a>(lists: &[&'a [Placement]], probes_per_list: f64) -> Vec<Lane<'a>> {
    let group_cost =
        |group: &[Lane<'_>]| depth(group) as f64 * (probes_per_list + LIST_COST) + GROUP_COST;
    let uncut = lists.iter().map(|list| list.len().div_ceil(LANE_BITS)).max();
    let depths =
        std::iter::successors(uncut, |&depth| Some(depth * 7 / 8)).take_while(|&depth| depth > 0);
    let layouts = depths.take(12).map(|depth| cut(lists, depth));
    layouts
        .min_by_key(|lanes| lanes.chunks(LANES).map(group_cost).sum::<f64>() as u64)
        .unwrap_or_default()
}

fn layer(class: Class, rows: LineSet, group: &[Lane<'_>], level: usize) -> Layer {
    let pieces = || {
        group
            .iter()
            .map(|lane| lane.placements.chunks(LANE_BITS).nth(level).unwrap_or_default())
            .enumerate()
    };
    let mut present = Slice::EMPTY;
    pieces().for_each(|(lane, piece)| present.0[lane] = crate::bits::below(piece.len()) as u16);
    let mut sparing = [present; _];
    for (queen, row) in rows.members().enumerate() {
        for (lane, piece) in pieces() {
            for (bit, placement) in piece.iter().enumerate() {
                for diagonal in class.diagonals(row, placement.column(queen)) {
                    sparing[diagonal].0[lane] &= !(1 << bit);
                }
            }
        }
    }
    Layer { present, sparing }
}
