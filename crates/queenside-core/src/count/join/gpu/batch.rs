//! Consecutive units that go to the card together, and where their tables are.
//!
//! The card's buffer of cells is cut into *slots*, each with room for one table. The first half of
//! the slots are white's, and the rest black's. A unit uses its colour's latest table if that has
//! the right shape, even one from the batch before. Otherwise it takes the next slot, in a ring.
//!
//! # What must hold
//!
//! All tables of a batch are filled before any is multiplied, so a batch ends before its ring comes
//! round to a slot that one of its units needs.

use super::limits::MAX_UNITS;
use crate::count::join::geometry::Shape;
use crate::count::pairs::{ByColour, Colour};
use crate::count::plan::Unit;

#[derive(Clone, Copy)]
pub struct TableSlot {
    pub shape: Shape,
    pub slot: usize,
}

/// The table that each colour has filled last.
pub type LatestTables = ByColour<Option<TableSlot>>;

pub struct Batch {
    /// For each unit, the slots of its tables. It has none if its value must be 0.
    pub units: Vec<Option<ByColour<usize>>>,
    /// The tables to fill.
    pub new: ByColour<Vec<TableSlot>>,
    pub latest: LatestTables,
}

impl Batch {
    /// As many of the units as fit in `slots` slots for each colour, and at least one.
    pub fn new(n: usize, units: &[Unit], slots: usize, latest: LatestTables) -> Self {
        let mut batch = Self { units: Vec::new(), new: ByColour::default(), latest };
        let mut in_use = ByColour::<usize>::default();
        for &unit in units.iter().take(MAX_UNITS) {
            let held = batch.latest.map(|table| table.map(|table| table.shape));
            let Some(shapes) = Shape::for_unit(unit, n, held) else {
                batch.units.push(None);
                continue;
            };
            let is_new = ByColour::from_fn(|colour| held[colour] != Some(shapes[colour]));
            for colour in Colour::BOTH {
                // A table from the batch before takes up a slot too.
                in_use[colour] = (in_use[colour] + usize::from(is_new[colour])).max(1);
            }
            if in_use.white > slots || in_use.black > slots {
                break;
            }
            for colour in Colour::BOTH {
                if is_new[colour] {
                    batch.add_table(colour, shapes[colour], slots);
                }
            }
            let tables = batch.latest.map(|table| table.expect("it is new or was held"));
            batch.units.push(Some(tables.map(|table| table.slot)));
        }
        batch
    }

    fn add_table(&mut self, colour: Colour, shape: Shape, slots: usize) {
        let ring_start = if colour == Colour::White { 0 } else { slots };
        let in_ring = self.latest[colour].map_or(0, |table| (table.slot + 1) % slots);
        let table = TableSlot { shape, slot: ring_start + in_ring };
        self.new[colour].push(table);
        self.latest[colour] = Some(table);
    }
}
