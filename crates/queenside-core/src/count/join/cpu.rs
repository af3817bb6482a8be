//! Units on one thread of the CPU.
//!
//! The evaluator holds one table for each colour. The next unit of a cycle often has the same shape
//! for one colour, and then only the other table is filled anew. Tables are laid out for their
//! group's column sets, so none outlasts its group.

use std::hint::black_box;
use std::ops::Range;

use web_time::Instant;

use super::geometry::{ColumnSets, Shape, Tiling};
use super::shared::Join;
use super::table::{self, Table, TableFiller};
use super::{OnValues, UnitEvaluator, UnitSampler};
use crate::common::Error;
use crate::common::backend::Detected;
use crate::common::random::Random;
use crate::common::stop::Stop;
use crate::count::pairs::{ByColour, Colour, Parity};
use crate::count::plan::Unit;

pub struct CpuEvaluator<'a> {
    join: &'a Join,
    backend: Detected,
    filler: TableFiller<'a>,
    tables: ByColour<Table>,
    /// The layout of the group that the tables now belong to.
    group: Option<GroupGeometry>,
}

/// What is the same for all units of a group.
struct GroupGeometry {
    number: usize,
    columns: ColumnSets,
    tilings: ByColour<Tiling>,
}

impl<'a> CpuEvaluator<'a> {
    pub fn new(join: &'a Join, backend: Detected) -> Result<Self, Error> {
        let filler = TableFiller::new(&join.catalogue, backend, join.limits)?;
        let most_cells = ColumnSets::most_cells(join.plan.n);
        let tables = ByColour { white: Table::new(most_cells)?, black: Table::new(most_cells)? };
        Ok(Self { join, backend, filler, tables, group: None })
    }

    /// About the most memory that one writes to.
    pub fn bytes(join: &Join) -> u64 {
        let most_cells = ColumnSets::most_cells(join.plan.n);
        let tables = 2 * most_cells * size_of::<u32>();
        let filler = TableFiller::bytes(join.plan.n, join.limits, most_cells);
        let tilings = Tiling::bytes_for_both_colours(join.plan.n, join.limits);
        (tables + filler + tilings) as u64
    }

    /// About the most that one allocates and never writes to. It costs only address space.
    pub fn untouched_bytes(join: &Join) -> u64 {
        TableFiller::untouched_bytes(join.limits, ColumnSets::most_cells(join.plan.n)) as u64
    }

    pub(super) fn value(&mut self, unit: Unit, stop: Stop<'_>) -> Result<u128, Error> {
        stop.check()?;
        let held = if self.is_in_group_of(unit) {
            self.tables.each_ref().map(Table::shape)
        } else {
            Shape::NONE_HELD
        };
        let Some(shapes) = Shape::for_unit(unit, self.join.plan.n, held) else { return Ok(0) };
        self.enter_group_of(unit);
        let group = self.group.as_ref().expect("it was just entered");
        for colour in Colour::BOTH {
            let table = &mut self.tables[colour];
            if table.shape() != Some(shapes[colour]) {
                table.fill(&group.tilings[colour], shapes[colour], &mut self.filler, stop)?;
            }
        }
        let sum = table::weighted_dot(&self.tables, &group.columns, self.backend);
        Ok(u128::from(unit.weight) * sum)
    }

    fn is_in_group_of(&self, unit: Unit) -> bool {
        self.group.as_ref().is_some_and(|group| group.number == unit.group)
    }

    fn enter_group_of(&mut self, unit: Unit) {
        if self.is_in_group_of(unit) {
            return;
        }
        // The old tilings go first, so that there is never memory for two sets of them.
        self.group = None;
        self.tables.white.forget();
        self.tables.black.forget();
        let columns = ColumnSets::new(&self.join.plan, unit.group);
        let tilings =
            ByColour::from_fn(|colour| Tiling::new(columns.cells(colour), self.join.limits));
        self.group = Some(GroupGeometry { number: unit.group, columns, tilings });
    }
}

impl UnitEvaluator for CpuEvaluator<'_> {
    fn evaluate(
        &mut self,
        units: &[Unit],
        stop: Stop<'_>,
        on_values: &mut OnValues<'_>,
    ) -> Result<(), Error> {
        (0..)
            .zip(units)
            .try_for_each(|(index, &unit)| on_values(&[(index, self.value(unit, stop)?)]))
    }
}

pub struct CpuSampler<'a> {
    evaluator: CpuEvaluator<'a>,
    /// The shapes whose tables a real count would hold by now. The evaluator's own tables are never
    /// marked as filled.
    would_hold: ByColour<Option<Shape>>,
}

impl<'a> CpuSampler<'a> {
    pub fn new(join: &'a Join, backend: Detected) -> Result<Self, Error> {
        let mut evaluator = CpuEvaluator::new(join, backend)?;
        evaluator.tables.white.touch_every_page();
        evaluator.tables.black.touch_every_page();
        Ok(Self { evaluator, would_hold: Shape::NONE_HELD })
    }

    /// Does, before the clock starts, what a long count would have done before these units.
    fn warm_up(&mut self, before: Option<Unit>, units: &[Unit]) {
        let join = self.evaluator.join;
        let shapes_of = |unit| Shape::for_unit(unit, join.plan.n, Shape::NONE_HELD);
        let all = || before.iter().chain(units).copied();
        for shapes in all().filter_map(shapes_of) {
            for rows in [shapes.white.sides, shapes.black.sides] {
                // Looking a page up makes it.
                for side in Parity::BOTH {
                    join.catalogue.find(rows[side], side, self.evaluator.backend);
                }
            }
        }
        if let Some(first_with_tables) = all().find(|&unit| shapes_of(unit).is_some()) {
            self.evaluator.enter_group_of(first_with_tables);
        }
        self.would_hold =
            before.and_then(shapes_of).map_or(Shape::NONE_HELD, |both| both.map(Some));
    }

    /// Does the work of [`CpuEvaluator::value`] with a sample of each table. It returns the seconds
    /// that the rest would have added.
    fn rehearse(&mut self, unit: Unit, random: &mut Random, stop: Stop<'_>) -> Result<f64, Error> {
        stop.check()?;
        let evaluator = &mut self.evaluator;
        if !evaluator.is_in_group_of(unit) {
            self.would_hold = Shape::NONE_HELD;
        }
        let Some(shapes) = Shape::for_unit(unit, evaluator.join.plan.n, self.would_hold) else {
            return Ok(0.0);
        };
        evaluator.enter_group_of(unit);
        let CpuEvaluator { backend, filler, tables, group, .. } = evaluator;
        let group = group.as_ref().expect("it was just entered");
        let mut skipped_seconds = 0.0;
        for colour in Colour::BOTH {
            if self.would_hold[colour] != Some(shapes[colour]) {
                let tiling = &group.tilings[colour];
                skipped_seconds +=
                    tables[colour].rehearse_fill(tiling, shapes[colour], filler, random, stop)?;
            }
        }
        self.would_hold = shapes.map(Some);
        black_box(table::weighted_dot(tables, &group.columns, *backend));
        Ok(skipped_seconds)
    }
}

impl UnitSampler for CpuSampler<'_> {
    fn seconds(
        &mut self,
        numbers: Range<u64>,
        random: &mut Random,
        stop: Stop<'_>,
    ) -> Result<f64, Error> {
        let (before, units) = self.evaluator.join.with_unit_before(numbers);
        self.warm_up(before, &units);
        let started = Instant::now();
        let mut skipped_seconds = 0.0;
        for unit in units {
            skipped_seconds += self.rehearse(unit, random, stop)?;
        }
        Ok(started.elapsed().as_secs_f64() + skipped_seconds)
    }
}
