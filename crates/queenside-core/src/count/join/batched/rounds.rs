//! Which tables are filled together, and which are multiplied when.
//!
//! The strands go through their shifts side by side. A shift moves the top row to the bottom. If that is
//! a row of the lead half, one colour's lead side changes, and it needs a new batch. Otherwise only some
//! tail sides change, and their tables join the batch that the colour has:
//!
//! ```text
//! shift     0     1     2     3     4     5     6
//! white   |  a batch              |  a batch        ...
//! black   |  a batch  |  a batch              |     ...
//! round   |           |           |           |
//! ```
//!
//! A *round* is the shifts for which both batches stay the same. It fills the batch that is new, and then
//! multiplies the tables of its units.

use crate::common::small_sort;
use crate::count::join::geometry::Shape;
use crate::count::pairs::{ByColour, Colour, Parity};
use crate::count::plan::Unit;

/// The parity of the columns on each colour's lead side.
pub const LEAD_SIDES: ByColour<Parity> = ByColour { white: Parity::Even, black: Parity::Odd };

/// The rows of a batch's tables. They are moved such that the lead side starts at row 32, which leaves
/// the tail sides room above it.
#[derive(Clone, Default)]
pub struct BatchRows {
    pub lead: u64,
    pub tails: Vec<u64>,
}

pub struct Round {
    /// For each colour, the number of its batch.
    pub batches: ByColour<usize>,
    /// By their index, in the order of their shifts. A unit whose value must be 0 has no tables.
    pub units: Vec<(usize, Option<ByColour<usize>>)>,
}

#[derive(Default)]
pub struct Rounds {
    pub batches: ByColour<Vec<BatchRows>>,
    pub rounds: Vec<Round>,
}

impl Rounds {
    /// The units must be of one group of plan 2, and no more than `most_tables` may have the same shifts.
    pub fn new(n: usize, units: &[Unit], most_tables: usize) -> Self {
        let mut by_shifts = Vec::from_iter(0..units.len());
        small_sort::sort_by_key(&mut by_shifts, |&index| units[index].shifts);
        let mut all = Self::default();
        for together in by_shifts.chunk_by(|&a, &b| units[a].shifts == units[b].shifts) {
            let rows = Vec::from_iter(together.iter().map(|&index| rows_of(units[index], n)));
            for colour in Colour::BOTH {
                let of_colour = Vec::from_iter(rows.iter().flatten().map(|both| both[colour]));
                make_room(&mut all.batches[colour], &of_colour, most_tables);
            }
            let batches = all.batches.each_ref().map(|batches| batches.len().saturating_sub(1));
            if all.rounds.last().is_none_or(|round| round.batches != batches) {
                all.rounds.push(Round { batches, units: Vec::new() });
            }
            for (&index, rows) in together.iter().zip(rows) {
                let tables = rows.map(|both| {
                    ByColour::from_fn(|colour| {
                        all.batches[colour][batches[colour]].table(both[colour].1)
                    })
                });
                all.rounds.last_mut().expect("there is one").units.push((index, tables));
            }
        }
        all
    }
}

impl BatchRows {
    /// The number of the table with this tail side, which is added if it is new.
    fn table(&mut self, tail: u64) -> usize {
        self.tails.iter().position(|&known| known == tail).unwrap_or_else(|| {
            self.tails.push(tail);
            self.tails.len() - 1
        })
    }
}

/// Starts a new batch, unless the last one can take the tables of one shift, whose lead sides are equal.
fn make_room(batches: &mut Vec<BatchRows>, tables: &[(u64, u64)], most_tables: usize) {
    let Some(&(lead, _)) = tables.first() else { return };
    let takes_them = |batch: &BatchRows| {
        let new = tables.iter().filter(|(_, tail)| !batch.tails.contains(tail)).count();
        batch.lead == lead && batch.tails.len() + new <= most_tables
    };
    if !batches.last().is_some_and(takes_them) {
        batches.push(BatchRows { lead, tails: Vec::new() });
    }
}

/// The rows of the lead side and the tail side of both tables, or `None` if the unit's value must be 0.
fn rows_of(unit: Unit, n: usize) -> Option<ByColour<(u64, u64)>> {
    let mut shapes = Shape::for_unit(unit, n, Shape::NONE_HELD)?;
    // On an even board each shift moves the lead half to the rows of the other parity. Swapping the sides
    // keeps the value, and gives it the same columns again.
    if n.is_multiple_of(2) && unit.shifts % 2 == 1 {
        shapes = shapes.map(Shape::with_sides_swapped);
    }
    Some(ByColour::from_fn(|colour| {
        let lead = shapes[colour].sides[LEAD_SIDES[colour]];
        let tail = shapes[colour].sides[LEAD_SIDES[colour].other()];
        let moved = |rows: u32| u64::from(rows) << (32 - lead.trailing_zeros());
        (moved(lead), moved(tail))
    }))
}
