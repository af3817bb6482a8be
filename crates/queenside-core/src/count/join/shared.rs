//! What all threads of a count share.

use std::ops::Range;
use std::sync::OnceLock;

use super::batched::GroupLayout;
use super::cost::CostModel;
use super::limits::CpuLimits;
use super::placements::Catalogue;
use crate::count::pairs::ByColour;
use crate::count::plan::{Plan, Unit, Version};

/// The join for one size of board and one plan. Each thread, or team of them, makes its own evaluator from it.
pub struct Join {
    pub plan: Plan,
    pub costs: CostModel,
    pub(super) limits: CpuLimits,
    pub(super) catalogue: Catalogue,
    most_batched_cells: OnceLock<ByColour<usize>>,
}

impl Join {
    pub fn new(n: usize, version: Version) -> Self {
        Self::with_limits(Plan::new(n, version), CpuLimits::new(n))
    }

    pub(super) fn with_limits(plan: Plan, limits: CpuLimits) -> Self {
        let costs = CostModel::new(&plan);
        let catalogue = Catalogue::new(plan.n, limits.catalogue_len);
        Self { plan, costs, limits, catalogue, most_batched_cells: OnceLock::new() }
    }

    /// About the most memory that it takes, once its catalogue is full.
    pub fn bytes(&self) -> u64 {
        self.catalogue.bytes() + self.plan.bytes()
    }

    /// For each colour, the most cells that the batched join stores of a table.
    pub(super) fn most_batched_cells(&self) -> ByColour<usize> {
        *self.most_batched_cells.get_or_init(|| GroupLayout::most_cells(&self.plan))
    }

    /// The unit before those with these numbers, and those.
    pub(super) fn with_unit_before(&self, numbers: Range<u64>) -> (Option<Unit>, Vec<Unit>) {
        let before = self.plan.units(numbers.start.saturating_sub(1)..numbers.start).next();
        (before, self.plan.units(numbers).collect())
    }
}
