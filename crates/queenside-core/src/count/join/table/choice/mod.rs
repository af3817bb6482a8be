//! Which way of joining a table is the faster: a model of what each would cost.
//!
//! It counts the steps of each way, from the expected lengths of the table's lists. The program in
//! `fit.rs` fits what each step takes. A wrong choice costs time, and never changes a result.

#[cfg(test)]
mod fit;

use super::dense::MAX_PROBE_QUEENS;
use crate::count::join::geometry::{Cells, OpenSquares};
use crate::count::join::limits::Way;
use crate::count::join::placements::packed::MAX_QUEENS;
use crate::count::pairs::{ByParity, Parity};

/// The most queens with which the dense way, with no queen fixed, is always the fastest. Such a table
/// can take less time to fill than the model takes to run.
const FEW_QUEENS: usize = 10;
/// The most queens that are fixed on one side. Fixing more leaves lists too short for the dense kernel.
const MOST_FIXED: usize = 2;

/// What the steps take, in about nanoseconds with AVX2, and how their numbers grow.
#[derive(Clone, Copy, Debug)]
struct Costs {
    /// The sparse way's cost of making one placement.
    listing: f64,
    /// The filter costs this much, times the number of pairs to the power `filter_power`.
    filtering: f64,
    filter_power: f64,
    /// The sparse way's cost of one pair of partners.
    counting: f64,
    /// How fast the sparse way's work falls as a colour gets crowded. More of its pairs then clash
    /// than independent chances would have it.
    crowding_rate: f64,
    /// The dense way's costs for one chunk: with a probe, with a list, and with an entry.
    probing: f64,
    adding: f64,
    filling: f64,
    /// The cost of testing one placement against a fixed queen.
    sifting: f64,
    /// The cost of moving one sum into the table.
    moving: f64,
    /// Starting on a list costs as much as sifting so many placements.
    list_start: f64,
    /// How many times as much as another queen a fixed one attacks, since she is in a middle row.
    fixed_queen_reach: f64,
}

/// The costs on a Zen 3.
const FITTED: Costs = Costs {
    listing: 1.5,
    filtering: 0.53,
    filter_power: 0.72,
    counting: 0.14,
    crowding_rate: 7.5,
    probing: 0.018,
    adding: 0.24,
    filling: 0.02,
    sifting: 0.38,
    moving: 0.8,
    list_start: 20.0,
    fixed_queen_reach: 1.15,
};

/// The way that is likely to be the fastest with vectors of so many lanes.
pub fn fastest_way(cells: &Cells, open: &OpenSquares, lanes: usize) -> Way {
    let queens = cells.queens();
    let none_fixed = Way::Dense(ByParity::default());
    if queens.even + queens.odd <= FEW_QUEENS && is_possible(none_fixed, queens) {
        return none_fixed;
    }
    Expected::new(cells, open).cheapest(&FITTED, lanes).0
}

/// The way to try after a dense one whose counts may have saturated. Fixing one more queen makes
/// the lists shorter, and so the counts smaller.
pub fn with_smaller_counts(way: Way, queens: ByParity<usize>) -> Way {
    match way {
        Way::Dense(fixed) if fixed.even < MOST_FIXED.min(queens.even) => {
            Way::Dense(ByParity { even: fixed.even + 1, ..fixed })
        }
        _ => Way::Sparse,
    }
}

/// What the fastest way costs with AVX2.
pub fn nanoseconds(cells: &Cells, open: &OpenSquares) -> f64 {
    Expected::new(cells, open).cheapest(&FITTED, 8).1
}

/// Whether a table whose sides have so many queens can be joined in this way.
pub fn is_possible(way: Way, queens: ByParity<usize>) -> bool {
    let Way::Dense(fixed) = way else { return true };
    let fits = |side| (fixed[side]..=MAX_QUEENS).contains(&queens[side]);
    fits(Parity::Even) && fits(Parity::Odd) && queens.even - fixed.even <= MAX_PROBE_QUEENS
}

/// What a table's lists are likely to be.
#[derive(Clone, Copy)]
struct Expected {
    queens: ByParity<usize>,
    halves: ByParity<f64>,
    /// The placements on one half.
    list_len: ByParity<f64>,
    /// The columns of a side.
    width: f64,
    /// The share of the pairs that no veto stops.
    unvetoed: f64,
    /// The share of the pairs that are partners.
    partners: f64,
    /// How far the colour's share of all queens is above a half.
    crowding: f64,
}

impl Expected {
    fn new(cells: &Cells, open: &OpenSquares) -> Self {
        let n = cells.n as f64;
        let width = (n / 2.0).max(2.0);
        // The chance that queens in two rows miss each other. Each has two diagonals into the other's
        // row, which leave the board more often the further apart the rows are. We take all such
        // chances to be independent.
        let peace = |a: usize, b: usize| 1.0 - 2.0 * (1.0 - a.abs_diff(b) as f64 / n) / width;
        let rows = |side| open.rows(side).map(|(row, _)| row);
        let list_len = ByParity::from_fn(|side| {
            let columns = cells.joined[side].iter().fold(0, |columns, half| columns | half.set.0);
            let mut len = 1.0;
            for (above, (row, open)) in open.rows(side).enumerate() {
                let share_open =
                    f64::from((open.0 & columns).count_ones()) / f64::from(columns.count_ones());
                let peace_with_all: f64 =
                    rows(side).take(above).map(|other| peace(row, other)).product();
                len *= (above + 1) as f64 * share_open * peace_with_all;
            }
            len
        });
        let with_odd_side = |row| rows(Parity::Odd).map(|other| peace(row, other)).product::<f64>();
        let queens = cells.queens();
        Self {
            queens,
            halves: cells.joined.each_ref().map(|halves| halves.len() as f64),
            list_len,
            width,
            unvetoed: 1.0 - f64::from(cells.veto_shares.iter().sum::<f32>()),
            partners: rows(Parity::Even).map(with_odd_side).product(),
            crowding: (queens.even + queens.odd) as f64 / n - 0.5,
        }
    }

    /// Every way in which the table can be joined.
    fn ways(self) -> impl Iterator<Item = Way> {
        let dense = (0..=MOST_FIXED)
            .flat_map(|even| (0..=MOST_FIXED).map(move |odd| Way::Dense(ByParity { even, odd })));
        [Way::Sparse].into_iter().chain(dense.filter(move |&way| is_possible(way, self.queens)))
    }

    fn cheapest(self, costs: &Costs, lanes: usize) -> (Way, f64) {
        let priced = self.ways().map(|way| (way, self.cost(way, costs, lanes)));
        priced
            .reduce(|best, next| if next.1 < best.1 { next } else { best })
            .expect("the sparse way is always possible")
    }

    fn cost(self, way: Way, costs: &Costs, lanes: usize) -> f64 {
        match way {
            Way::Sparse => self.sparse_cost(costs),
            Way::Dense(fixed) => self.dense_cost(fixed, costs, lanes),
        }
    }

    fn sparse_cost(self, costs: &Costs) -> f64 {
        let placements = ByParity::from_fn(|side| self.halves[side] * self.list_len[side]);
        let pairs = placements.even * placements.odd * self.unvetoed;
        let for_crowding = (-costs.crowding_rate * self.crowding).exp();
        let joining = costs.filtering * pairs.powf(costs.filter_power)
            + costs.counting * pairs * self.partners;
        costs.listing * (placements.even + placements.odd) + joining * for_crowding
    }

    fn dense_cost(self, fixed: ByParity<usize>, costs: &Costs, lanes: usize) -> f64 {
        // AVX-512 has vectors twice as wide, and probes in two thirds of the time.
        let probing = costs.probing * if lanes > 8 { 2.0 / 3.0 } else { 1.0 };
        let Self { mut queens, mut halves, mut list_len, width, .. } = self;
        // The chance that a fixed queen misses another.
        let peace =
            self.partners.powf(costs.fixed_queen_reach / (queens.even * queens.odd).max(1) as f64);
        let mut joins = 1.0;
        let mut cost = 0.0;
        for side in Parity::BOTH {
            let other = side.other();
            for _ in 0..fixed[side] {
                let own_queens = queens[side] as f64;
                let all_of = |side| halves[side] * (list_len[side] + costs.list_start);
                cost += costs.sifting * joins * (own_queens * all_of(side) + width * all_of(other));
                joins *= width;
                halves[side] *= own_queens / width;
                list_len[side] /= own_queens;
                list_len[other] *= peace.powi(queens[other] as i32);
                queens[side] -= 1;
            }
            if side == Parity::Even {
                cost += costs.moving * joins * halves.even * halves.odd;
            }
        }
        // The last chunk of a list is about half empty, and so is the last vector of a join.
        let chunks = halves.odd * (list_len.odd / 8.0 + 0.45) + 2.0 * lanes as f64;
        let with_all_lists = halves.even * self.unvetoed * (probing * list_len.even + costs.adding);
        cost + joins * chunks * (with_all_lists + costs.filling * width * width)
    }
}
