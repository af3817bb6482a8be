//! What is the same for all batches of a group.

use std::collections::BTreeMap;

use super::layout::Layout;
use super::rounds::LEAD_SIDES;
use crate::count::join::geometry::ColumnSets;
use crate::count::pairs::{ByColour, Colour, Parity};
use crate::count::plan::{self, Plan};

/// A tail has two queens at least, and its bodies one more on its side.
const FEWEST_QUEENS: usize = 3;

pub struct GroupLayout {
    pub number: usize,
    pub columns: ColumnSets,
    pub layouts: ByColour<Layout>,
    /// The places of the even halves, by their rank.
    pub even_places: Vec<Vec<usize>>,
}

impl GroupLayout {
    /// `None` if a side has too few queens for the batched join.
    pub fn new(plan: &Plan, number: usize) -> Option<Self> {
        let columns = ColumnSets::new(plan, number);
        let has_enough = |colour: Colour| {
            Parity::BOTH.iter().all(|&side| columns.halves[colour][side][0].len() >= FEWEST_QUEENS)
        };
        if !Colour::BOTH.into_iter().all(has_enough) {
            return None;
        }
        let layouts = ByColour::from_fn(|colour| {
            Layout::new(
                plan.n,
                columns.halves[colour].each_ref().map(Vec::as_slice),
                LEAD_SIDES[colour],
            )
        });
        let mut by_rank: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (place, &half) in columns.halves.white.even.iter().enumerate() {
            by_rank.entry(plan::rank(half, plan.n)).or_default().push(place);
        }
        Some(Self { number, columns, layouts, even_places: by_rank.into_values().collect() })
    }

    /// About the most memory that one takes, which is nearly all in its ladders.
    pub fn most_bytes(n: usize) -> u64 {
        // As measured on the groups with the most cells: 7 MB at n = 22, and 2.7 times as much for each two rows more.
        const AT_22: f64 = 12e6;
        (AT_22 * 2.7f64.powf((n as f64 - 22.0) / 2.0)) as u64
    }

    /// For each colour, the most cells that a group of this plan stores. The last group of each k has all halves.
    pub fn most_cells(plan: &Plan) -> ByColour<usize> {
        let is_last = |&number: &usize| {
            plan.groups.get(number + 1).is_none_or(|next| next.k != plan.groups[number].k)
        };
        let largest =
            (0..plan.groups.len()).filter(is_last).filter_map(|number| Self::new(plan, number));
        largest.fold(ByColour { white: 1, black: 1 }, |most, group| {
            ByColour::from_fn(|colour| most[colour].max(group.layouts[colour].cells))
        })
    }
}
