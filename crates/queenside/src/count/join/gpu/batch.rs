//! Consecutive units that go to the card together, and where their tables are.
//!
//! Each colour has a ring of slots. A unit uses the table that was filled last, if it has the right
//! shape, and else the next slot. That table can be from the batch before.

use super::super::plan::Unit;
use super::super::shape::Shape;
use super::limits::MAX_UNITS;

#[derive(Clone, Copy)]
pub(super) struct Table {
    pub shape: Shape,
    pub slot: usize,
}

pub(super) struct Batch {
    /// For each unit, the slots of its white and its black table; none if its value must be 0.
    pub units: Vec<Option<[usize; 2]>>,
    /// For each colour, the tables to fill.
    pub new: [Vec<Table>; 2],
    /// For each colour, the table filled last.
    pub last: [Option<Table>; 2],
}

impl Batch {
    /// As many of the units as fit in `slots` slots for each colour, and at least one.
    pub fn new(n: usize, units: &[Unit], slots: usize, last: [Option<Table>; 2]) -> Self {
        let mut batch = Self { units: Vec::new(), new: Default::default(), last };
        let mut in_use = [0; 2];
        for unit in units.iter().take(MAX_UNITS) {
            let last = batch.last;
            let at_hand = |colour: usize, shape| last[colour].filter(|table| table.shape == shape);
            let Some(shapes) = Shape::for_unit(unit.white_rows, n, |colour, shape| {
                at_hand(colour, shape).is_some()
            }) else {
                batch.units.push(None);
                continue;
            };
            let is_new = [0, 1].map(|colour| at_hand(colour, shapes[colour]).is_none());
            in_use = [0, 1].map(|colour| (in_use[colour] + usize::from(is_new[colour])).max(1));
            if in_use.iter().any(|&in_use| in_use > slots) {
                break;
            }
            for colour in (0..2).filter(|&colour| is_new[colour]) {
                let step = last[colour].map_or(0, |table| (table.slot + 1) % slots);
                let table = Table { shape: shapes[colour], slot: colour * slots + step };
                batch.new[colour].push(table);
                batch.last[colour] = Some(table);
            }
            batch
                .units
                .push(Some(batch.last.map(|table| table.expect("it is new or at hand").slot)));
        }
        batch
    }
}
