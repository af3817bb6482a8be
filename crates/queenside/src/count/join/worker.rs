//! One CPU thread's part: it sums units, and keeps each table for as long as the next unit shares it.

use super::Join;
use super::columns::Columns;
use super::joiner::Joiner;
use super::layout::Layout;
use super::plan::Unit;
use super::shape::Shape;
use super::summer::{self, Summer, Tiles};
use super::table::Table;
use crate::Error;
use crate::backend::Detected;
use crate::count::run::Stop;
use crate::random::Random;

pub(in crate::count) struct Worker<'a> {
    join: &'a Join,
    backend: Detected,
    joiner: Joiner<'a>,
    /// White's and black's.
    tables: [Table; 2],
    group: Option<Group>,
}

struct Group {
    number: usize,
    columns: Columns,
    layouts: [Layout; 2],
}

impl<'a> Worker<'a> {
    pub fn new(join: &'a Join, backend: Detected) -> Result<Self, Error> {
        let joiner = Joiner::new(&join.catalogue, backend, join.limits)?;
        let table = || Table::new(Columns::most_cells(join.plan.n));
        Ok(Self { join, backend, joiner, tables: [table()?, table()?], group: None })
    }

    /// About the most memory that one takes.
    pub(super) fn bytes(join: &Join) -> u64 {
        let n = join.plan.n;
        let tables = 2 * Columns::most_cells(n) * size_of::<u32>();
        (tables
            + Joiner::bytes(join.limits, Columns::most_cells(n))
            + Layout::most_bytes(n, join.limits)) as u64
    }

    /// The unit's value, if `tiles` takes them all.
    fn sum(&mut self, unit: Unit, tiles: &mut Tiles<'_>, stop: Stop<'_>) -> Result<u128, Error> {
        stop.check()?;
        let Some(shapes) = self.prepare(unit) else { return Ok(0) };
        let Group { columns, layouts, .. } = self.group.as_ref().expect("the unit is prepared");
        for ((table, layout), shape) in self.tables.iter_mut().zip(layouts).zip(shapes) {
            if table.shape != Some(shape) {
                table.fill(layout, shape, &mut self.joiner, tiles, stop)?;
            }
        }
        Ok(u128::from(unit.weight) * self.tables[0].dot(&self.tables[1], columns, self.backend))
    }

    /// Lays out the unit's tables, and returns the shapes for them unless its value must be 0.
    fn prepare(&mut self, unit: Unit) -> Option<[Shape; 2]> {
        let Join { plan, limits, .. } = self.join;
        let is_new_group = self.group.as_ref().is_none_or(|group| group.number != unit.group);
        let is_at_hand =
            |colour: usize, shape| !is_new_group && self.tables[colour].shape == Some(shape);
        let shapes = Shape::for_unit(unit.white_rows, plan.n, is_at_hand)?;
        if is_new_group {
            self.group = None;
            self.tables.iter_mut().for_each(|table| table.shape = None);
            let columns = Columns::new(plan, unit.group);
            let layouts = [0, 1].map(|colour| Layout::new(columns.cells(plan.n, colour), *limits));
            self.group = Some(Group { number: unit.group, columns, layouts });
        }
        Some(shapes)
    }
}

impl Summer for Worker<'_> {
    fn sum_each(
        &mut self,
        units: &[Unit],
        stop: Stop<'_>,
        each: &mut dyn FnMut(u128) -> Result<(), Error>,
    ) -> Result<(), Error> {
        units.iter().try_for_each(|&unit| each(self.sum(unit, &mut summer::all_tiles, stop)?))
    }

    fn time(
        &mut self,
        before: Option<Unit>,
        units: &[Unit],
        random: &mut Random,
        stop: Stop<'_>,
    ) -> Result<f64, Error> {
        // What a long count does only once is done before the clock starts.
        for &unit in units.iter().rev().chain(&before) {
            let shapes = self.prepare(unit);
            shapes
                .iter()
                .flatten()
                .flat_map(|shape| shape.0)
                .for_each(|rows| _ = self.join.catalogue.find(rows));
            for (colour, table) in self.tables.iter_mut().enumerate() {
                table.shape = shapes.filter(|_| Some(unit) == before).map(|shapes| shapes[colour]);
            }
        }
        self.tables.iter_mut().for_each(Table::touch);
        summer::time_by_tiles(random, |tiles| {
            units.iter().try_for_each(|&unit| self.sum(unit, tiles, stop).map(drop))
        })
    }
}
