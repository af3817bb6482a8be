//! One unit of the sum: the terms of one Re and a block of Ro.

use std::sync::{Arc, OnceLock};

use super::class::Class;
use super::colour::Colour;
use super::dot;
use super::kernel::Kernel;
use super::line_set::LineSet;
use super::probes::Probes;
use super::weights::Weights;
use crate::Error;
use crate::backend::Detected;
use crate::count::run::Run;

/// One Ro, and its probes once a unit has needed them.
pub(super) struct OddRows {
    rows: LineSet,
    white: OnceLock<Probes>,
    black: OnceLock<Probes>,
}

impl OddRows {
    pub fn new(rows: LineSet) -> Self {
        Self { rows, white: OnceLock::new(), black: OnceLock::new() }
    }
}

pub(super) struct Unit {
    pub n: usize,
    pub weights: Weights,
    pub odd_rows: Arc<[OddRows]>,
}

impl Unit {
    /// The weighted sum of the unit's terms, in thirds.
    pub fn thirds(&self, backend: Detected, run: Run<'_>) -> Result<u128, Error> {
        let [ee, eo, oe, oo] = Class::all(self.n);
        let (evens, odds, weights) = (ee.height, oo.height, self.weights);
        let (even_rows, even_columns, odd_columns) =
            (weights.even_rows(), weights.even_columns(), weights.odd_lines());
        let others = |sets: &[LineSet], lines| {
            sets.iter().map(|set| set.complement(lines)).collect::<Vec<_>>()
        };
        let mut white = Colour::new(even_rows, (ee, &even_columns), (oo, &odd_columns));
        let mut black = Colour::new(
            even_rows.complement(evens),
            (eo, &others(&odd_columns, odds)),
            (oe, &others(&even_columns, evens)),
        );
        let mut kernel = Kernel::new(backend);

        // By white lane: the weight for 0, 1 and 2 ties among Ro and Co.
        let by_ties = |&set: &usize| {
            [0, 1, 2].map(|ties| u128::from(weights.thirds(even_columns[set], ties)))
        };
        let lane_weights: Vec<_> = white.counts().lanes.iter().map(by_ties).collect();
        let black_lanes = black.counts().lanes.iter().copied().enumerate();
        let tied_lanes: Vec<_> =
            black_lanes.filter(|&(_, set)| weights.ties(odd_columns[set])).collect();

        // Each Re starts at another Ro, so that threads build a new block's probes side by side.
        let (before, after) = self.odd_rows.split_at(even_rows.index() % self.odd_rows.len());
        let mut thirds = 0;
        for odd in after.iter().chain(before).filter(|odd| weights.keeps_odd(odd.rows)) {
            run.check_stop()?;
            white.join(odd.white.get_or_init(|| Probes::new(oo, odd.rows)), &mut kernel);
            black.join(
                odd.black.get_or_init(|| Probes::new(oe, odd.rows.complement(odds))),
                &mut kernel,
            );
            let (white, black, ties) =
                (white.counts(), black.counts(), usize::from(weights.ties(odd.rows)));
            for (lane, all) in dot::sums_by_white_lane(white, black)?.into_iter().enumerate() {
                let term = |&(black_lane, set)| {
                    white.get(lane, set) * black.get(black_lane, white.lanes[lane])
                };
                let tied: u64 = tied_lanes.iter().map(term).sum();
                thirds += u128::from(all - tied) * lane_weights[lane][ties]
                    + u128::from(tied) * lane_weights[lane][ties + 1];
            }
        }
        Ok(thirds)
    }
}
