//! A rough model of what units cost. It steers the progress bar and the estimate's sample, and
//! never changes a result.
//!
//! A *cost* has no unit of measure: only its ratio to other costs of the same board means anything.

use std::ops::Range;

use super::geometry::Shape;
use crate::count::plan::{Group, Plan, Shard, ShardUnits};

/// What a whole count takes on one thread with AVX2, within a factor of two or so.
pub fn rough_seconds(n: usize) -> f64 {
    // Both are fitted to timings.
    const SECONDS_AT_20: f64 = 8.0;
    const GROWTH_PER_ROW: f64 = 5.9;
    // A row set has up to 4 images on an even board but only 2 on an odd one, so an odd board can
    // skip fewer of its row sets.
    let for_parity = if n.is_multiple_of(2) { 1.0 } else { 2.0 };
    SECONDS_AT_20 * GROWTH_PER_ROW.powi(n as i32 - 20) * for_parity
}

/// Takes all units of a group to cost the same.
pub struct CostModel {
    groups: Vec<GroupCost>,
    total: f64,
}

struct GroupCost {
    units: Range<u64>,
    /// The cost of one of its units.
    each: f64,
    /// The cost of all units before its first.
    before: f64,
}

impl CostModel {
    pub fn new(plan: &Plan) -> Self {
        let mut groups = Vec::new();
        let mut total = 0.0;
        for group in &plan.groups {
            let each = mean_cost(plan, group);
            groups.push(GroupCost { units: group.units.clone(), each, before: total });
            total += each * group.units.clone().count() as f64;
        }
        Self { groups, total }
    }

    /// The cost of some of a shard's units, by its own numbers.
    pub fn of_units(&self, shard: ShardUnits, units: Range<u64>) -> f64 {
        match shard.shard {
            Shard::WHOLE => self.of_range(&units),
            _ => shard.plan_ranges(units).map(|range| self.of_range(&range)).sum(),
        }
    }

    pub fn of_shard(&self, shard: ShardUnits) -> f64 {
        self.of_units(shard, 0..shard.len())
    }

    /// The unit that a count is on when this share of the whole cost is behind it.
    pub fn unit_at(&self, share: f64) -> u64 {
        let cost = share * self.total;
        let group = &self.groups[self.groups.partition_point(|group| group.before <= cost) - 1];
        let within_group = ((cost - group.before) / group.each) as u64;
        (group.units.start + within_group).min(group.units.end - 1)
    }

    /// A shard's units, laid end to end by their cost.
    pub fn line_of(&self, shard: ShardUnits) -> CostLine<'_> {
        let mut line = CostLine { model: self, blocks: Vec::new(), total: 0.0 };
        let mut add = |units: Range<u64>| {
            let before = line.total;
            line.total += self.of_range(&units);
            line.blocks.push((before, units));
        };
        match shard.shard {
            Shard::WHOLE => add(0..shard.len()),
            _ => shard.plan_ranges(0..shard.len()).for_each(add),
        }
        line
    }

    /// The cost of consecutive units, by the plan's numbers.
    fn of_range(&self, units: &Range<u64>) -> f64 {
        self.before(units.end) - self.before(units.start)
    }

    /// The cost of the plan's units before this one.
    fn before(&self, unit: u64) -> f64 {
        match self.groups.get(self.groups.partition_point(|group| group.units.end <= unit)) {
            Some(group) => group.before + group.each * (unit - group.units.start) as f64,
            None => self.total,
        }
    }
}

/// The units of a shard, each as long as its cost.
pub struct CostLine<'a> {
    model: &'a CostModel,
    /// Each run of consecutive units, by the plan's numbers, after the cost of the runs before it.
    blocks: Vec<(f64, Range<u64>)>,
    pub total: f64,
}

impl CostLine<'_> {
    /// Up to `len` consecutive units, from the one that is this share along the line; and their cost.
    /// The line must not be empty.
    pub fn units_at(&self, share: f64, len: u64) -> (Range<u64>, f64) {
        let (model, cost) = (self.model, share * self.total);
        let (before, block) =
            &self.blocks[self.blocks.partition_point(|block| block.0 <= cost) - 1];
        let in_plan = (model.before(block.start) + cost - before) / model.total;
        let first = model.unit_at(in_plan).clamp(block.start, block.end - 1);
        let units = first..block.end.min(first + len);
        let cost = model.of_range(&units);
        (units, cost)
    }
}

/// The mean cost of a group's units. The constants are fitted to timings from n = 20 to 29.
fn mean_cost(plan: &Plan, group: &Group) -> f64 {
    // A unit whose rows can have no placement costs nothing, so a sample tells how many are joined.
    // The tenth keeps the cost above zero where the sample has none.
    const SAMPLE_LEN: usize = 16;
    // The step is prime to the length of every strand, so that the sample has units of all shifts.
    let step = (group.units.clone().count().div_ceil(SAMPLE_LEN)..)
        .find(|&step| (2..=16).all(|divisor| step % divisor != 0))
        .expect("there is a greater prime");
    let sample: Vec<_> =
        group.units.clone().step_by(step).flat_map(|unit| plan.units(unit..unit + 1)).collect();
    let joined = sample.iter().filter_map(|&unit| Shape::for_unit(unit, plan.n, Shape::NONE_HELD));
    let share_joined = (joined.count() as f64 + 0.1) / sample.len().max(1) as f64;

    // The more queens one colour has than the other, the longer its lists are.
    let balanced_k = (plan.n + 2 * (plan.n % 2)) as f64 / 4.0;
    let imbalance = (group.k as f64 - balanced_k).abs().min(4.0);
    share_joined * (group.column_sets() as f64).powf(0.85) * (0.28 * imbalance.powi(2)).exp()
}
