//! What all threads of a count share.

use super::cost::CostModel;
use super::limits::CpuLimits;
use super::placements::Catalogue;
use crate::count::plan::Plan;

/// The join for one size of board. Each thread makes its own evaluator from it.
pub struct Join {
    pub plan: Plan,
    pub costs: CostModel,
    pub(super) limits: CpuLimits,
    pub(super) catalogue: Catalogue,
}

impl Join {
    pub fn new(n: usize) -> Self {
        Self::with_limits(n, CpuLimits::new(n))
    }

    pub(super) fn with_limits(n: usize, limits: CpuLimits) -> Self {
        let plan = Plan::new(n);
        let costs = CostModel::new(&plan);
        Self { plan, costs, limits, catalogue: Catalogue::new(n, limits.catalogue_len) }
    }

    /// About the most memory that it takes, once its catalogue is full.
    pub fn bytes(&self) -> u64 {
        self.catalogue.bytes() + self.plan.bytes()
    }
}
