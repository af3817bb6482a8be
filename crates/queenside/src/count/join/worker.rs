//! One thread's part: it sums units, and keeps each table for as long as the next unit shares it.

use super::catalogue::Catalogue;
use super::columns::Columns;
use super::joiner::Joiner;
use super::layout::Layout;
use super::limits::Limits;
use super::plan::{Plan, Unit};
use super::shape::Shape;
use super::table::{Table, Tiles};
use crate::Error;
use crate::backend::Detected;
use crate::count::run::Stop;

pub(in crate::count) struct Worker<'a> {
    plan: &'a Plan,
    backend: Detected,
    limits: Limits,
    joiner: Joiner<'a>,
    /// The white and the black table of `group`.
    tables: Vec<Table>,
    group: Option<(usize, Columns)>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        catalogue: &'a Catalogue,
        backend: Detected,
        limits: Limits,
    ) -> Result<Self, Error> {
        let joiner = Joiner::new(catalogue, backend, limits)?;
        Ok(Self { plan, backend, limits, joiner, tables: Vec::new(), group: None })
    }

    pub fn sum(&mut self, unit: Unit, stop: Stop<'_>) -> Result<u128, Error> {
        self.sum_over(unit, &mut |count, join| (0..count).try_for_each(join), stop)
    }

    /// The unit's value, if `tiles` takes them all.
    pub(super) fn sum_over(
        &mut self,
        unit: Unit,
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
    ) -> Result<u128, Error> {
        let Some(shapes) = self.prepare(unit)? else { return Ok(0) };
        for (table, shape) in self.tables.iter_mut().zip(shapes) {
            if table.shape != Some(shape) {
                table.fill(shape, &mut self.joiner, tiles, stop)?;
            }
        }
        let (_, columns) = self.group.as_ref().expect("the unit is prepared");
        Ok(u128::from(unit.weight) * self.tables[0].dot(&self.tables[1], columns, self.backend))
    }

    /// Lays out the unit's tables, and returns the shapes for them unless its value must be 0.
    fn prepare(&mut self, unit: Unit) -> Result<Option<[Shape; 2]>, Error> {
        let n = self.plan.n;
        let shapes = Shape::of_both(unit.white_rows, n, false);
        if !shapes.iter().all(|shape| shape.may_have_placements(n)) {
            return Ok(None);
        }
        if self.group.as_ref().is_none_or(|&(group, _)| group != unit.group) {
            self.lay_out(unit.group)?;
        }
        let flipped = Shape::of_both(unit.white_rows, n, n.is_multiple_of(2));
        let is_at_hand =
            self.tables.iter().zip(flipped).any(|(table, new)| table.shape == Some(new));
        Ok(Some(if is_at_hand { flipped } else { shapes }))
    }

    fn lay_out(&mut self, group: usize) -> Result<(), Error> {
        let columns = Columns::new(self.plan, group);
        let mut memory: Vec<_> = self.tables.drain(..).map(Table::into_cells).collect();
        self.group = None;
        for [evens, odds] in &columns.sets {
            let layout = Layout::new(self.plan.n, [evens, odds], self.limits);
            self.tables.push(Table::new(layout, memory.pop().unwrap_or_default())?);
        }
        self.group = Some((group, columns));
        Ok(())
    }
}
