//! Rough sizes and costs. They steer tiles, samples and the progress bar, and never a result.

use super::plan::{Group, Plan};
use super::shape::Shape;

/// What a whole count takes on one thread with AVX2, within a factor of two or so.
pub(in crate::count) fn rough_seconds(n: usize) -> f64 {
    // An odd board has half the symmetries to spare rows with.
    10.0 * 6.05f64.powi(n as i32 - 20) * if n % 2 == 1 { 2.0 } else { 1.0 }
}

/// The mean cost of a group's units, beside those of other groups. The constants are fitted to
/// timings from n = 20 to 29.
pub(super) fn of_unit(plan: &Plan, group: &Group) -> f64 {
    const SAMPLE: usize = 16;
    let step = group.units.clone().count().div_ceil(SAMPLE).max(1);
    let sample: Vec<_> =
        group.units.clone().step_by(step).flat_map(|unit| plan.units(unit..unit + 1)).collect();
    let is_joined = |rows| Shape::for_unit(rows, plan.n, |_, _| false).is_some();
    let joined = sample.iter().filter(|unit| is_joined(unit.white_rows)).count();
    let share_joined = (joined as f64 + 0.1) / sample.len().max(1) as f64;
    // The colour with more queens has the longer lists.
    let imbalance = group.k as f64 - (plan.n + 2 * (plan.n % 2)) as f64 / 4.0;
    let cells = (group.used[0] * group.used[1]) as f64;
    share_joined * cells.powf(0.85) * (0.28 * imbalance.abs().min(4.0).powi(2)).exp()
}

/// About how many peaceful placements `queens` rows and as many columns of a class have.
pub(super) fn typical_list(lines: usize, queens: usize) -> f64 {
    // As if each pair of queens were at peace independently.
    let peace = 1.0 - 1.45 / lines.max(3) as f64;
    (1..=queens).map(|queen| queen as f64 * peace.powi(queen as i32 - 1)).product()
}

/// About the most placements that the rows of a class have, on all column sets.
pub(super) fn longest_list(lines: usize) -> f64 {
    (0..=lines)
        .map(|queens| subsets(lines, queens) * typical_list(lines, queens))
        .fold(0.0, f64::max)
}

pub(super) fn subsets(lines: usize, len: usize) -> f64 {
    (0..len).map(|i| lines.saturating_sub(i) as f64 / (i + 1) as f64).product()
}
