//! Which way of joining a table is the faster: a model of what each would cost.
//!
//! It counts the steps of each way, from the expected lengths of the table's lists. What a step takes
//! is fitted to the times of 300 tables from n = 16 to 28, on which the model's choice takes 1.03
//! times as long as the best. The unit is about a nanosecond with AVX2. A wrong choice costs time,
//! and never changes a result.

use super::dense::MAX_PROBE_QUEENS;
use crate::count::join::geometry::{Cells, OpenSquares};
use crate::count::join::limits::Way;
use crate::count::join::placements::packed::MAX_QUEENS;
use crate::count::pairs::{ByParity, Parity};

/// Up to here the dense way with no queen fixed is always the fastest. Such a table can take less
/// time than the model.
const FEW_QUEENS: usize = 10;
/// On one side. Fixing more leaves lists too short for the dense kernel, on any board that we count.
const MOST_FIXED: usize = 2;

/// For vectors of so many lanes.
pub fn fastest_way(cells: &Cells, open: &OpenSquares, lanes: usize) -> Way {
    let queens = cells.queens();
    let none_fixed = Way::Dense(ByParity::default());
    if queens.even + queens.odd <= FEW_QUEENS && is_possible(none_fixed, queens) {
        return none_fixed;
    }
    Expected::new(cells, open).cheapest(lanes).0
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
    Expected::new(cells, open).cheapest(8).1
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

    fn cheapest(self, lanes: usize) -> (Way, f64) {
        let mut best = (Way::Sparse, self.sparse_cost());
        for even in 0..=MOST_FIXED {
            for odd in 0..=MOST_FIXED {
                let fixed = ByParity { even, odd };
                if is_possible(Way::Dense(fixed), self.queens) {
                    let cost = self.dense_cost(fixed, lanes);
                    if cost < best.1 {
                        best = (Way::Dense(fixed), cost);
                    }
                }
            }
        }
        best
    }

    fn sparse_cost(self) -> f64 {
        const LISTING: f64 = 1.5;
        const FILTERING: f64 = 0.53;
        const COUNTING: f64 = 0.14;
        /// The filter's work grows as this power of the number of pairs.
        const FILTER_POWER: f64 = 0.72;
        let placements = ByParity::from_fn(|side| self.halves[side] * self.list_len[side]);
        let pairs = placements.even * placements.odd * self.unvetoed;
        // On a crowded colour, more pairs clash than independent chances would have it.
        let for_crowding = (-7.5 * self.crowding).exp();
        let joining = FILTERING * pairs.powf(FILTER_POWER) + COUNTING * pairs * self.partners;
        LISTING * (placements.even + placements.odd) + joining * for_crowding
    }

    fn dense_cost(self, fixed: ByParity<usize>, lanes: usize) -> f64 {
        // The first three are for one chunk: with a probe, with a list, and with an entry.
        let probing = if lanes > 8 { 0.012 } else { 0.018 };
        const ADDING: f64 = 0.24;
        const FILLING: f64 = 0.02;
        const SIFTING: f64 = 0.38;
        const MOVING: f64 = 0.8;
        /// Starting on a list costs as much as sifting so many placements.
        const LIST_START: f64 = 20.0;

        let Self { mut queens, mut halves, mut list_len, width, .. } = self;
        // The chance that one queen misses another. A fixed one is in a middle row, and attacks more.
        let peace = self.partners.powf(1.15 / (queens.even * queens.odd).max(1) as f64);
        let mut joins = 1.0;
        let mut cost = 0.0;
        for side in Parity::BOTH {
            let other = side.other();
            for _ in 0..fixed[side] {
                let own_queens = queens[side] as f64;
                let all_of = |side| halves[side] * (list_len[side] + LIST_START);
                cost += SIFTING * joins * (own_queens * all_of(side) + width * all_of(other));
                joins *= width;
                halves[side] *= own_queens / width;
                list_len[side] /= own_queens;
                list_len[other] *= peace.powi(queens[other] as i32);
                queens[side] -= 1;
            }
            if side == Parity::Even {
                cost += MOVING * joins * halves.even * halves.odd;
            }
        }
        // The last chunk of a list is about half empty, and so is the last vector of a join.
        let chunks = halves.odd * (list_len.odd / 8.0 + 0.45) + 2.0 * lanes as f64;
        let with_all_lists = halves.even * self.unvetoed * (probing * list_len.even + ADDING);
        cost + joins * chunks * (with_all_lists + FILLING * width * width)
    }
}
