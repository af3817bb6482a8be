//! The batched join against its twins: the join of single tables, and a plain search.

use super::lines::LineFiller;
use super::rounds::{LEAD_SIDES, Rounds};
use super::tables::Batch;
use super::*;
use crate::common::backend::Detected;
use crate::common::random::Random;
use crate::common::stop::Stop;
use crate::common::{bits, threads};
use crate::count::join::plain::plain_count;
use crate::count::join::tests::{all_units, known_total, values_on_cpu};
use crate::count::join::{Join, UnitEvaluator};
use crate::count::pairs::Colour;
use crate::count::plan::{Unit, Version, strand_len};

fn fastest_backend() -> Detected {
    *Detected::all().last().unwrap()
}

fn values(join: &Join, backend: Detected, limits: BatchLimits, units: &[Unit]) -> Vec<u128> {
    let team = Team::new(backend, limits, 1);
    BatchEvaluator::new(join, &team).unwrap().values(units, Stop::default()).unwrap()
}

/// Whole strands from the middle of a group.
fn strands_of(join: &Join, group: usize, strands: usize) -> Vec<Unit> {
    let all = &join.plan.groups[group].units;
    let len = strand_len(join.plan.n) as u64;
    let first = all.start.midpoint(all.end) / len * len;
    join.plan.units(first..all.end.min(first + strands as u64 * len)).collect()
}

#[test]
fn every_unit_of_a_small_board_has_its_twins_value_under_any_limits() {
    let forced: [fn(BatchLimits) -> BatchLimits; 5] = [
        |limits| limits,
        |limits| BatchLimits { lines: 2, strands: 3, ..limits },
        |limits| BatchLimits { lines: 1, strands: 1, ..limits },
        |limits| BatchLimits { risky_bits: 0xff, ..limits },
        |limits| BatchLimits { cell: 3, ..limits },
    ];
    for n in 0..=14 {
        let join = Join::new(n, Version::Strands);
        let units = all_units(&join);
        let expected = values_on_cpu(&join, fastest_backend(), &units);
        assert_eq!(expected.iter().sum::<u128>(), known_total(n));
        for limits in forced.map(|force| force(BatchLimits::new(n))) {
            for backend in Detected::all() {
                assert_eq!(
                    values(&join, backend, limits, &units),
                    expected,
                    "n = {n}, {backend:?}, {limits:?}"
                );
            }
        }
    }
}

#[test]
fn units_of_large_boards_have_their_twins_values() {
    // Even the least group of a larger odd board takes many seconds.
    let sizes = (17..=26).chain([28, 30, 32]);
    for (n, backend) in sizes.zip(Detected::all().into_iter().cycle()) {
        let join = Join::new(n, Version::Strands);
        // An early group has few column sets. On an odd board it still has every odd half.
        let k = n.div_ceil(4) + usize::from(n < 24) * (n % 2);
        let group = join.plan.groups.iter().position(|group| group.k == k).unwrap()
            + if n < 24 { 3 } else { 1 };
        let mut units = strands_of(&join, group, 2);
        if n > 22 {
            units.retain(|unit| (1..=2).contains(&unit.shifts));
        }
        let expected = values_on_cpu(&join, fastest_backend(), &units);
        assert!(expected.iter().any(|&value| value > 0), "n = {n}");
        let limits = BatchLimits::new(n).with_strands(2);
        assert_eq!(values(&join, backend, limits, &units), expected, "n = {n}, {backend:?}");
    }
}

#[test]
fn bodies_that_outgrow_their_room_are_taken_in_portions() {
    let join = Join::new(24, Version::Strands);
    let number = join.plan.groups.iter().rposition(|group| group.k == 7).unwrap();
    let group = GroupLayout::new(&join.plan, number).unwrap();
    let rows = &Rounds::new(24, &strands_of(&join, number, 4), 8).batches.white[0];
    let batch = Batch::new(24, rows, &group.layouts.white, 1);
    let width = group.layouts.white.widths.last().unwrap();
    let with_room_for = |bodies| {
        let mut cells = vec![0; width.cells_of_a_pattern() * batch.stride()];
        let mut filler =
            LineFiller::new(fastest_backend(), BatchLimits { bodies, ..BatchLimits::new(24) });
        let pattern = width.patterns.last_chunk::<1>().unwrap();
        let end = batch.fill_patterns(&mut filler, width, pattern, &mut cells, Stop::default());
        end.map(|_| (cells, filler.bytes()))
    };
    let (cells, bytes) = with_room_for(1 << 24).unwrap();
    let (in_portions, fewer_bytes) = with_room_for(bytes / 48).unwrap();
    assert!(cells == in_portions && cells.iter().any(|&count| count > 0));
    assert!(fewer_bytes < bytes, "no list was too long");
    assert!(matches!(with_room_for(100), Err(crate::common::Error::OutOfMemory)));
}

#[test]
fn strands_that_have_come_unequally_far_give_the_same_values_on_a_team() {
    let join = Join::new(18, Version::Strands);
    let mut random = Random::new(1);
    let mut units = Vec::new();
    for strand in all_units(&join).chunks(18).skip(300).take(100) {
        units.extend(&strand[random.below(18)..]);
    }
    let team = Team::new(fastest_backend(), BatchLimits::new(18), 3);
    let on_team =
        || BatchEvaluator::new(&join, &team).unwrap().values(&units, Stop::default()).unwrap();
    let values = threads::pool(3).unwrap().install(on_team);
    assert_eq!(values, values_on_cpu(&join, fastest_backend(), &units));
}

/// The largest groups are too slow to do whole, and only they have the long lists and the widest frames.
#[test]
fn sampled_cells_of_the_largest_groups_equal_the_plain_search() {
    let mut random = Random::new(2);
    for (n, k) in [(23, 6), (24, 7), (27, 6), (28, 7), (29, 8), (30, 8)] {
        let join = Join::new(n, Version::Strands);
        let number = join.plan.groups.iter().rposition(|group| group.k == k).unwrap() - 1;
        let group = GroupLayout::new(&join.plan, number).unwrap();
        let rounds = Rounds::new(n, &strands_of(&join, number, 3), 6);
        for colour in Colour::BOTH {
            let layout = &group.layouts[colour];
            let rows = &rounds.batches[colour][random.below(rounds.batches[colour].len())];
            let batch = Batch::new(n, rows, layout, 1);
            let width = &layout.widths[layout.widths.len() - 1 - random.below(3)];
            let pattern = width.patterns[random.below(width.patterns.len())];
            let mut cells = vec![0; width.cells_of_a_pattern() * batch.stride()];
            let mut filler = LineFiller::new(fastest_backend(), BatchLimits::new(n));
            batch
                .fill_patterns(&mut filler, width, &[pattern], &mut cells, Stop::default())
                .unwrap();

            let frames = width.frames.iter();
            let columns = frames
                .flat_map(|frame| frame.tail_halves.iter().map(|&tail| (frame.overhang, tail)));
            let columns = Vec::from_iter(columns);
            for _ in 0..3 {
                let cell = random.below(columns.len());
                let table = random.below(rows.tails.len());
                let (overhang, tail) = columns[cell];
                let lead = u64::from(pattern.on_board(LEAD_SIDES.white)) << (2 * overhang);
                let expected = plain_cell(
                    rows.lead | rows.tails[table],
                    lead | u64::from(tail.on_board(LEAD_SIDES.black)),
                );
                let count = cells[cell * batch.stride() + batch.tree.slots[table]];
                assert_eq!(u32::from(count), expected, "n = {n}, {colour:?}");
            }
        }
    }
}

/// The placements on white squares, of rows and columns that may stand anywhere.
fn plain_cell(rows: u64, columns: u64) -> u32 {
    let from_zero = |lines: u64| Vec::from_iter(bits::members(lines >> lines.trailing_zeros()));
    let colour = Colour::BOTH[(rows.trailing_zeros() + columns.trailing_zeros()) as usize % 2];
    plain_count(&from_zero(rows), &from_zero(columns), colour)
}

#[test]
fn a_stopped_evaluator_gives_right_values_afterwards() {
    let join = Join::new(20, Version::Strands);
    let units = strands_of(&join, 8, 8);
    let team = Team::new(fastest_backend(), BatchLimits::new(20), 1);
    let mut evaluator = BatchEvaluator::new(&join, &team).unwrap();
    for microseconds in [0, 300, 3000] {
        let stop = Stop::new(None, Some(std::time::Duration::from_micros(microseconds)));
        let _ = evaluator.values(&units, stop);
    }
    let values = evaluator.values(&units, Stop::default()).unwrap();
    assert_eq!(values, values_on_cpu(&join, fastest_backend(), &units));
}
