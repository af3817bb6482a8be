//! The real kernels against the CPU, on the first adapter: a card, or else lavapipe.

use super::channel::Channel;
use super::check::quick_units;
use super::frame::Frame;
use super::limits::GpuLimits;
use super::*;
use crate::common::Backend;
use crate::common::backend::Detected;
use crate::common::random::Random;
use crate::common::stop::Stop;
use crate::count::join::geometry::{CELL_LIMIT, ColumnSets};
use crate::count::join::tests::{all_units, known_total, values_on_cpu};
use crate::count::join::{Join, UnitEvaluator, UnitSampler};
use crate::count::plan::{Unit, Version};

fn card() -> Card {
    Card::open(crate::common::adapters().first().expect("these tests need a card or lavapipe"))
        .unwrap()
}

fn limits(n: usize, card: &Card) -> GpuLimits {
    GpuLimits::new(n, &card.device.limits(), card.adapter.is_software)
}

fn sums(join: &Join, card: &Card, limits: GpuLimits, units: &[Unit]) -> Result<Vec<u128>, Error> {
    GpuEvaluator::with_limits(join, card, limits)?.values(units, Stop::default())
}

fn assert_equals_cpu(join: &Join, card: &Card, limits: GpuLimits, units: &[Unit]) -> u128 {
    let expected = values_on_cpu(join, Detected::new(Backend::default()).unwrap(), units);
    assert_eq!(
        sums(join, card, limits, units).unwrap(),
        expected,
        "n = {}, {limits:?}",
        join.plan.n
    );
    expected.iter().sum()
}

/// Two consecutive units from the middle of the last group with this k and at most so many cells.
fn sample(join: &Join, k: usize, cells: usize) -> Vec<Unit> {
    let mut groups =
        join.plan.groups.iter().filter(|group| group.k == k && group.column_sets() <= cells);
    let units = groups.next_back().unwrap().units.clone();
    join.plan.units(units.start.midpoint(units.end)..units.end).take(2).collect()
}

#[test]
fn every_unit_of_a_small_board_equals_the_cpus() {
    let card = card();
    for n in 0..=14 {
        let join = Join::new(n, Version::Cycles);
        assert_eq!(
            assert_equals_cpu(&join, &card, limits(n, &card), &all_units(&join)),
            known_total(n)
        );
    }
}

#[test]
fn sampled_units_of_large_boards_equal_the_cpus() {
    let card = card();
    for (n, cells) in [
        (20, 70_000),
        (21, 220_000),
        (24, 90_000),
        (27, 50_000),
        (28, 15_000),
        (29, 60_000),
        (32, 4000),
    ] {
        let join = Join::new(n, Version::Cycles);
        let mut units = sample(&join, n.div_ceil(4), cells);
        if n % 2 == 0 {
            units.extend(sample(&join, n / 4 + 2, cells / 10));
        }
        assert!(assert_equals_cpu(&join, &card, limits(n, &card), &units) > 0, "n = {n}");
    }
}

#[test]
fn small_limits_change_no_sum() {
    let forced: [fn(GpuLimits) -> GpuLimits; 6] = [
        |limits| GpuLimits { strip_len: 30, ..limits },
        |limits| GpuLimits { placements: 4096, ..limits },
        // Bands of lines; one slot for each colour; a short ring.
        |limits| GpuLimits { cells: 4000, ..limits },
        |limits| GpuLimits { cells: 2 * 126 * 126, ..limits },
        |limits| GpuLimits { slack: 0.05, cells: 6 * 126 * 126, ..limits },
        |limits| GpuLimits { workgroups: 1, rounds: 1, ..limits },
    ];
    let mut card = card();
    card.workgroup_memory = 0;
    for n in [17, 18] {
        let join = Join::new(n, Version::Cycles);
        let units: Vec<_> = [0.2, 0.6]
            .iter()
            .flat_map(|&at| join.plan.units(join.costs.unit_at(at)..join.plan.len()).take(9))
            .collect();
        for force in forced {
            assert!(assert_equals_cpu(&join, &card, force(limits(n, &card)), &units) > 0);
        }
        let refusal =
            sums(&join, &card, GpuLimits { cells: 10, ..limits(n, &card) }, &units).unwrap_err();
        assert!(refusal.to_string().contains("too small"), "{refusal}");
    }
}

fn assert_fails_with(result: Result<Vec<u128>, Error>, cause: &str) {
    assert!(matches!(&result, Err(Error::Gpu { reason }) if reason.contains(cause)), "{result:?}");
}

#[test]
fn a_dispatch_that_did_not_finish_is_an_error() {
    let (card, join) = (card(), Join::new(8, Version::Cycles));
    let mut evaluator = GpuEvaluator::new(&join, &card).unwrap();
    // One more invocation than will leave its mark.
    evaluator.channel.started += 1;
    assert_fails_with(evaluator.values(&all_units(&join), Stop::default()), "did not finish");
}

/// Lavapipe ends an invocation's loops after 65,535 steps. A card may well get it right.
#[test]
fn loops_that_are_cut_short_never_give_a_wrong_sum() {
    let (card, join) = (card(), Join::new(28, Version::Cycles));
    let units = &sample(&join, 9, 4000)[..1];
    let overlong = GpuLimits { workgroups: 1, ..limits(28, &card) };
    match sums(&join, &card, overlong, units) {
        Ok(_) => _ = assert_equals_cpu(&join, &card, overlong, units),
        failed => assert_fails_with(failed, "did not finish"),
    }
}

#[test]
fn a_lost_device_and_a_refused_buffer_are_errors() {
    let (lost, join) = (card(), Join::new(8, Version::Cycles));
    let mut evaluator = GpuEvaluator::new(&join, &lost).unwrap();
    lost.lose();
    assert_fails_with(evaluator.values(&all_units(&join), Stop::default()), "failed");

    let card = card();
    let huge = GpuLimits { cells: usize::MAX / 16, ..limits(8, &card) };
    assert_fails_with(sums(&join, &card, huge, &all_units(&join)), "failed");
}

#[test]
fn the_dot_product_is_exact_up_to_the_limit_and_an_error_past_it() {
    let (card, join) = (card(), Join::new(24, Version::Cycles));
    let columns = ColumnSets::new(
        &join.plan,
        join.plan.groups.iter().rposition(|group| group.k == 6).unwrap(),
    );
    // A band has no copies, so every cell is read as it is written.
    let frame = Frame::new(&columns, 0..900);
    let multiply = |cells: &[u32]| {
        let mut channel = Channel::new(&card, limits(24, &card));
        channel.write_cells(cells);
        channel
            .load(&[&frame.inputs[..], &[0, frame.len() as u32]].concat(), std::iter::empty())?;
        channel.run(&frame.dot_job(frame.inputs.len()), 0, &[frame.dot_dispatch(1)])?;
        channel.sums(1)
    };
    let mut random = Random::new(1);
    let mut cells: Vec<_> =
        (0..2 * frame.len()).map(|_| CELL_LIMIT - 1 - random.below(2000) as u32).collect();
    let width = columns.width();
    let term = |i: usize| {
        let is_lower = i / width < columns.lower_lines;
        let weight =
            if is_lower { &columns.lower_weights } else { &columns.other_weights }[i % width];
        u128::from(weight) * u128::from(cells[i]) * u128::from(cells[frame.len() + i])
    };
    let expected: u128 = (0..frame.len()).map(term).sum();
    assert!(expected > u64::MAX.into());
    assert_eq!(multiply(&cells).unwrap(), Some(vec![expected]));
    cells[77] = CELL_LIMIT;
    assert!(matches!(multiply(&cells), Err(Error::CheckFailed(_))));
}

#[test]
fn the_check_before_a_long_run_has_units_that_are_not_zero() {
    for n in 15..=30 {
        let join = Join::new(n, Version::Cycles);
        let sums = values_on_cpu(
            &join,
            Detected::new(Backend::default()).unwrap(),
            &quick_units(&join.plan),
        );
        assert!(sums.iter().any(|&sum| sum > 0), "n = {n}");
    }
}

#[test]
fn a_sample_in_which_kernels_were_compiled_is_taken_again() {
    let (card, join) = (card(), Join::new(12, Version::Cycles));
    let mut sampler = GpuSampler::new(&join, &card).unwrap();
    // Each taking draws its tiles, so the next number shows whether there were as many.
    let [on_a_new_card, later, later_again] = [(); 3].map(|()| {
        let mut random = Random::new(1);
        sampler.seconds(0..40, &mut random, Stop::default()).unwrap();
        random.below(1 << 30)
    });
    assert!(on_a_new_card != later && later == later_again);
}
