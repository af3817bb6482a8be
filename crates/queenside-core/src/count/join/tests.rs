//! The join against plain twins, and with its large-board ways forced on for small boards.

use super::geometry::{ColumnSets, Shape};
use super::limits::{CpuLimits, Way};
use super::plain::{lines, plain_count};
use super::*;
use crate::common::backend::Detected;
use crate::common::bits;
use crate::count::pairs::{ByParity, Colour};
use crate::count::plan::{Plan, Version};
use crate::count::run::CountRun;
use crate::count::search::backtrack;

/// By another method, which the tests of the library compare with the published values.
pub(super) fn known_total(n: usize) -> u128 {
    backtrack::count(n, CountRun::new(1, Stop::default())).unwrap()
}

pub(super) fn all_units(join: &Join) -> Vec<Unit> {
    join.plan.units(0..join.plan.len()).collect()
}

pub(super) fn values_on_cpu(join: &Join, backend: Detected, units: &[Unit]) -> Vec<u128> {
    CpuEvaluator::new(join, backend).unwrap().values(units, Stop::default()).unwrap()
}

#[test]
fn each_unit_sums_the_terms_that_the_plan_gives_it() {
    for n in 0..=12 {
        let join = Join::new(n, Version::Cycles);
        let plain = |unit: &Unit| {
            let ByParity { even: evens, odd: odds } = join.plan.column_halves(unit.group);
            let lower = join.plan.groups[unit.group].lower;
            let rows = lines(unit.white_rows.even, unit.white_rows.odd);
            let others =
                |lines: &[usize]| Vec::from_iter((0..n).filter(|line| !lines.contains(line)));
            let term = |(e, o): (usize, usize)| {
                let columns = lines(evens[e], odds[o]);
                let product = plain_count(&rows, &columns, Colour::White)
                    * plain_count(&others(&rows), &others(&columns), Colour::Black);
                u128::from(product) * if e < lower.even && o < lower.odd { 2 } else { 1 }
            };
            let cells = (0..evens.len()).flat_map(|e| (0..odds.len()).map(move |o| (e, o)));
            u128::from(unit.weight) * cells.map(term).sum::<u128>()
        };
        let units = all_units(&join);
        let expected: Vec<_> = units.iter().map(plain).collect();
        assert_eq!(values_on_cpu(&join, Detected::all()[0], &units), expected, "n = {n}");
    }
}

fn dense(even: usize, odd: usize) -> Option<Way> {
    Some(Way::Dense(ByParity { even, odd }))
}

#[test]
fn the_ways_of_large_boards_give_the_totals_of_small_ones() {
    let forced: [fn(CpuLimits) -> CpuLimits; 14] = [
        |limits| CpuLimits { forced_way: dense(0, 0), ..limits },
        |limits| CpuLimits { forced_way: dense(0, 1), dense_list_len: 9, ..limits },
        |limits| CpuLimits { forced_way: dense(1, 2), catalogue_len: 0, ..limits },
        |limits| CpuLimits { forced_way: dense(2, 1), strip_len: 2, ..limits },
        |limits| CpuLimits { forced_way: dense(0, 0), dense_count: 2, ..limits },
        |limits| CpuLimits { forced_way: dense(1, 0), dense_sum: 2, ..limits },
        |limits| CpuLimits { strip_len: 3, ..limits },
        |limits| CpuLimits { strip_len: 2, catalogue_len: 0, ..limits },
        |limits| CpuLimits { list_len: 7, ..limits },
        |limits| CpuLimits { list_len: 40, catalogue_len: 0, ..limits },
        |limits| CpuLimits { leaf_slices: 0, leaf_probes: 0, ..limits },
        |limits| CpuLimits { leaf_slices: 1, leaf_probes: 6, scratch_len: 0, ..limits },
        |limits| CpuLimits { first_bit: 22, leaf_slices: 1, leaf_probes: 20, ..limits },
        |limits| CpuLimits {
            first_bit: 36,
            leaf_slices: 1,
            leaf_probes: 9,
            catalogue_len: 0,
            ..limits
        },
    ];
    for n in 0..=13 {
        let total = known_total(n);
        for limits in forced
            .map(|force| force(CpuLimits { forced_way: Some(Way::Sparse), ..CpuLimits::new(n) }))
        {
            let join = Join::with_limits(Plan::new(n, Version::Cycles), limits);
            for backend in Detected::all() {
                let sums = values_on_cpu(&join, backend, &all_units(&join));
                assert_eq!(sums.iter().sum::<u128>(), total, "n = {n}, {backend:?}, {limits:?}");
            }
        }
    }
}

#[test]
fn long_lists_are_joined_in_turns_and_halved_when_the_pool_is_full() {
    let n = 22;
    let tight = CpuLimits {
        forced_way: Some(Way::Sparse),
        list_len: 1500,
        scratch_len: 0,
        catalogue_len: 0,
        leaf_slices: 1,
        leaf_probes: 100,
        ..CpuLimits::new(n)
    };
    let [roomy, tight] =
        [Join::new(n, Version::Cycles), Join::with_limits(Plan::new(n, Version::Cycles), tight)];
    let units: Vec<_> = [0.3, 0.7]
        .iter()
        .flat_map(|&at| roomy.plan.units(roomy.costs.unit_at(at)..roomy.plan.len()).take(2))
        .collect();
    let backend = *Detected::all().last().unwrap();
    let expected = values_on_cpu(&roomy, backend, &units);
    assert!(!expected.contains(&0));
    assert_eq!(values_on_cpu(&tight, backend, &units), expected);
}

#[test]
fn dense_tables_equal_sparse_ones() {
    for n in [17, 20, 21, 24, 25] {
        let with = |forced_way| {
            Join::with_limits(
                Plan::new(n, Version::Cycles),
                CpuLimits { forced_way, ..CpuLimits::new(n) },
            )
        };
        let sparse = with(Some(Way::Sparse));
        let groups = sparse.plan.groups.chunk_by(|a, b| a.k == b.k);
        // The first groups of each k have few column sets, which keeps the test quick.
        let middles = groups
            .map(|groups| &groups[2.min(groups.len() - 1)].units)
            .map(|units| units.start.midpoint(units.end));
        let units: Vec<_> =
            middles.flat_map(|unit| sparse.plan.units(unit..sparse.plan.len()).take(3)).collect();
        let expected = values_on_cpu(&sparse, *Detected::all().last().unwrap(), &units);
        assert!(expected.iter().any(|&sum| sum > 0));
        let ways = [None, dense(0, 0), dense(0, 1), dense(1, 1)];
        for (way, backend) in ways.into_iter().zip(Detected::all().into_iter().cycle().skip(n)) {
            let values = values_on_cpu(&with(way), backend, &units);
            assert_eq!(values, expected, "n = {n}, {way:?}, {backend:?}");
        }
    }
}

#[test]
fn rows_that_the_spread_bound_drops_have_no_placement() {
    let mut dropped = 0;
    for n in 1..=10 {
        let subsets = |len| (0..1u32 << n).filter(move |set| set.count_ones() == len);
        let list = |set: u32| Vec::from_iter(bits::members(set.into()));
        let is_dropped = |even| !Shape { sides: ByParity { even, odd: 0 } }.may_have_placements(n);
        for rows in (1..1u32 << n).filter(|&rows| is_dropped(rows)) {
            for columns in subsets(rows.count_ones()) {
                assert_eq!(
                    Colour::BOTH.map(|colour| plain_count(&list(rows), &list(columns), colour)),
                    [0, 0]
                );
            }
            dropped += 1;
        }
    }
    assert!(dropped > 100);
}

#[test]
fn no_table_has_more_cells_than_it_is_given_room_for() {
    for n in 0..=24 {
        let plan = Plan::new(n, Version::Cycles);
        for group in 0..plan.groups.len() {
            let columns = ColumnSets::new(&plan, group);
            assert!(columns.width() * columns.lines() <= ColumnSets::most_cells(n), "n = {n}");
        }
    }
}

#[test]
fn one_thread_needs_under_2_gb_up_to_n_30() {
    for n in [28, 29, 30] {
        let join = Join::new(n, Version::Cycles);
        assert!(join.bytes() + CpuEvaluator::bytes(&join) < 2_000_000_000);
    }
}
