//! Holding a card to the CPU before it is trusted with a long count.

use super::{Card, GpuEvaluator};
use crate::common::backend::Detected;
use crate::common::stop::Stop;
use crate::common::{Backend, Error};
use crate::count::join::{CpuEvaluator, Join, UnitEvaluator};
use crate::count::plan::{Plan, Unit, Version};

/// Has both compute the same units: all of a small board, and some of this one, which need the
/// shaders that the count will.
pub fn check_against_cpu(join: &Join, card: &Card, stop: Stop<'_>) -> Result<(), Error> {
    let small = Join::new(13, Version::Cycles);
    let all_of_small: Vec<_> = small.plan.units(0..small.plan.len()).collect();
    for (join, units) in [(&small, all_of_small), (join, quick_units(&join.plan))] {
        let backend = Detected::new(Backend::default())?;
        let on_cpu = CpuEvaluator::new(join, backend)?.values(&units, stop)?;
        if GpuEvaluator::new(join, card)?.values(&units, stop)? != on_cpu {
            return Err(card.failed("it gave a wrong answer in its check against the CPU"));
        }
    }
    Ok(())
}

/// Two units that are quick at any size, and not 0. The first groups have the fewest column sets,
/// but the very first have their rows too close together for any placement.
pub(super) fn quick_units(plan: &Plan) -> Vec<Unit> {
    let balanced = plan.groups.iter().filter(|group| 4 * group.k >= plan.n);
    let units = balanced.take(4).last().map_or(0..0, |group| group.units.clone());
    let middle = units.start.midpoint(units.end);
    plan.units(middle..units.end)
        .chain(plan.units(units.start..middle))
        .filter(|unit| unit.weight > 0)
        .take(2)
        .collect()
}
