//! The parity-class join: counting without visiting a single solution.
//!
//! Class the squares by the parity of their row and column. Queens on different colours never
//! share a diagonal, and two classes of one colour never share a row or column.
//!
//! ```text
//!              even columns   odd columns
//!             Ce      ~Ce     Co      ~Co
//! even   Re | EE    |       |       |       |     EE and OO are white,
//! rows  ~Re |       |       |       | EO    |     EO and OE are black
//! odd    Ro |       |       | OO    |       |
//! rows  ~Ro |       | OE    |       |       |
//! ```
//!
//! So once the rows (Re, Ro) and columns (Ce, Co) of the white queens are fixed, the two colours
//! are independent, and the number of solutions is the sum over those four sets of W x B:
//!
//! - W, the pairs of an EE and an OO placement that share no diagonal;
//! - B, the same for EO and OE.
//!
//! The `plan` makes a unit of each set of rows. A `worker` fills a `table` for each colour, with a
//! cell for each set of columns, and multiplies the two. To fill one, the placements of its two
//! sides (`catalogue`, `stream`) go through the `filter` to the `kernel`, or straight to it
//! if the table is `dense`. Tables that differ only by a shift have one `shape`, and cells that
//! do are `copies`.
//!
//! The split by colour is the idea of ColorSplit (SergeyChere/colorsplit-nqueens) and of
//! peterallenwebb/pnqueens. `docs/counting.md` has the whole method.

mod catalogue;
mod cells;
mod columns;
mod copies;
mod cost;
mod dense;
mod diagonals;
mod filter;
#[cfg(feature = "gpu")]
pub(super) mod gpu;
mod joiner;
mod kernel;
mod layout;
mod limits;
mod line_set;
mod plan;
mod reader;
mod shape;
mod stream;
mod summer;
mod table;
#[cfg(test)]
mod tests;
mod worker;

use std::ops::Range;

use super::memory::Memory;
use super::shard::{Part, Shard};
use catalogue::Catalogue;
pub(super) use cost::rough_seconds;
use limits::Limits;
use plan::Plan;
pub(super) use plan::{Unit, VERSION as PLAN_VERSION};
pub(super) use summer::Summer;
pub(super) use worker::Worker;

/// What all threads of a count share.
pub(super) struct Join {
    pub plan: Plan,
    limits: Limits,
    catalogue: Catalogue,
    /// For each group: the rough cost of one of its units, and that of all units before it.
    costs: Vec<(f64, f64)>,
}

impl Join {
    pub fn new(n: usize) -> Self {
        Self::with_limits(n, Limits::new(n))
    }

    fn with_limits(n: usize, limits: Limits) -> Self {
        let (plan, mut before) = (Plan::new(n), 0.0);
        let costs = plan.groups.iter().map(|group| {
            let costs = (cost::of_unit(&plan, group), before);
            before += costs.0 * group.units.clone().count() as f64;
            costs
        });
        Self {
            costs: costs.collect(),
            plan,
            limits,
            catalogue: Catalogue::new(n, limits.catalogue),
        }
    }

    pub fn part(&self, shard: Shard) -> Part {
        Part { n: self.plan.n, shard, plan_len: self.plan.len() }
    }

    /// The rough cost of some of a shard's units.
    pub fn cost(&self, part: Part, units: Range<u64>) -> f64 {
        let cost_of =
            |units: Range<u64>| self.cost_before(units.end) - self.cost_before(units.start);
        match part.shard {
            Shard::WHOLE => cost_of(units),
            _ => part.ranges(units).map(cost_of).sum(),
        }
    }

    fn cost_before(&self, unit: u64) -> f64 {
        let group = self.plan.group_of(unit).min(self.costs.len() - 1);
        let (each, before) = self.costs[group];
        before + each * (unit - self.plan.groups[group].units.start) as f64
    }

    /// The unit that has this share of the whole cost before it.
    pub fn unit_at(&self, share: f64) -> u64 {
        let cost = share * self.cost_before(self.plan.len());
        let group = self.costs.partition_point(|&(_, before)| before <= cost) - 1;
        let ((each, before), units) = (self.costs[group], &self.plan.groups[group].units);
        (units.start + ((cost - before) / each) as u64).min(units.end - 1)
    }

    /// A few units that are quick at any size, since they have few column sets, and are not 0.
    #[cfg(feature = "gpu")]
    fn narrow_units(&self) -> Vec<Unit> {
        let balanced = self.plan.groups.iter().filter(|group| 4 * group.k >= self.plan.n);
        let units = balanced.take(4).last().map_or(0..0, |group| group.units.clone());
        let middle = units.start.midpoint(units.end);
        self.plan.units(middle..units.end).take(2).collect()
    }

    pub fn memory(&self) -> Memory {
        let shared = self.catalogue.bytes() + self.plan.bytes();
        Memory { shared, per_thread: Worker::bytes(self) }
    }
}
