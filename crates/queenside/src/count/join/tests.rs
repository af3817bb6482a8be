//! The join against plain twins, and with its large-board ways forced on for small boards.

use sha2::{Digest, Sha256};

use super::cells::Cells;
use super::columns::Columns;
use super::joiner::Joiner;
use super::kernel::{self, Pool, Span};
use super::layout::Layout;
use super::line_set::{LineSet, Rows, halves};
use super::shape::Shape;
use super::table::{COUNT_LIMIT, Table};
use super::*;
use crate::backend::Detected;
use crate::count::run::Stop;
use crate::random::Random;
use crate::{Algorithm, Counter, Error, bits};

/// The ways to put a queen in each of the rows and columns, on squares of one colour.
fn plain_count(rows: &[usize], columns: &[usize], colour: usize) -> u32 {
    // The free columns, and the taken sums and differences of row and column.
    fn search(rows: &[usize], colour: usize, [free, sums, differences]: [u64; 3]) -> u32 {
        let Some((&row, rest)) = rows.split_first() else { return 1 };
        let of_colour = 0x5555_5555 << ((row + colour) % 2);
        let safe = free & of_colour & !(sums >> row) & !(differences >> (31 - row));
        let with = |bit: u64| [free ^ bit, sums | bit << row, differences | bit << (31 - row)];
        bits::members(safe).map(|column| search(rest, colour, with(1 << column))).sum()
    }
    search(rows, colour, [columns.iter().map(|column| 1 << column).sum(), 0, 0])
}

fn lines(even: LineSet, odd: LineSet) -> Vec<usize> {
    (0..32).filter(|line| [even, odd][line % 2].has(line / 2)).collect()
}

/// By another method, which the tests of the library compare with the published values.
pub(super) fn known_total(n: usize) -> u128 {
    Counter::new(n).algorithm(Algorithm::Backtrack).threads(1).count().unwrap()
}

pub(super) fn all_units(join: &Join) -> Vec<Unit> {
    join.plan.units(0..join.plan.len()).collect()
}

pub(super) fn sums_on_cpu(join: &Join, backend: Detected, units: &[Unit]) -> Vec<u128> {
    summer::sums(&mut Worker::new(join, backend).unwrap(), units, Stop::default()).unwrap()
}

/// A random set with its rotations and mirror images, which include all that a rule turns it into.
fn random_family(lines: usize, len: usize, random: &mut Random) -> Vec<LineSet> {
    let all: Vec<_> = LineSet::choose(lines, len).collect();
    let first = all[random.below(all.len())];
    let rotations = std::iter::successors(Some(first), |set| Some(set.rotated(lines))).take(lines);
    let mut family: Vec<_> = rotations.flat_map(|set| [set, set.reversed(lines)]).collect();
    family.sort_unstable();
    family.dedup();
    random.shuffle(&mut family);
    family
}

#[test]
fn sampled_cells_of_large_boards_equal_the_plain_search() {
    let mut largest = 0;
    for n in 23..=32 {
        let (random, [evens, odds]) = (&mut Random::new(n as u64), halves(n));
        let catalogue = Catalogue::new(n, Limits::new(n).catalogue);
        let mut sum = 0;
        for (colour, queens) in [(0, evens / 2), (1, evens / 2), (0, evens / 2 + 1), (1, 5)] {
            let odd_queens = queens - (n % 2) * (1 - colour);
            let mut family = |lines, len| random_family(lines, len, random);
            let sets = [family(evens, queens), family(odds, odd_queens)];
            let rows = Rows { even: family(evens, queens)[0], odd: family(odds, odd_queens)[0] };
            let white_rows = if colour == 0 { rows } else { rows.complement(n) };
            let shape = Shape::of_both(white_rows, n, false)[colour];

            let limits = Limits { strip: 12, ..Limits::new(n) };
            let layout =
                Layout::new(Cells::new(n, [&sets[0], &sets[1]], &copies::rules(n)), limits);
            // The slower backends would take a minute on the largest crowded tables.
            let backends = if n > 27 && queens > evens / 2 { 1 } else { usize::MAX };
            let tables = Detected::all().into_iter().rev().take(backends).map(|backend| {
                let mut joiner = Joiner::new(&catalogue, backend, limits).unwrap();
                let mut table = Table::new(sets[0].len() * sets[1].len()).unwrap();
                table
                    .fill(&layout, shape, &mut joiner, &mut summer::all_tiles, Stop::default())
                    .unwrap();
                table.cells[..sets[0].len() * sets[1].len()].to_vec()
            });
            let tables: Vec<_> = tables.collect();
            assert!(tables.iter().all(|table| table == &tables[0]), "n = {n}");
            let fullest = (0..tables[0].len()).max_by_key(|&cell| tables[0][cell]).unwrap();
            for cell in [fullest, random.below(tables[0].len()), random.below(tables[0].len())] {
                let columns = lines(sets[0][cell % sets[0].len()], sets[1][cell / sets[0].len()]);
                let plain = plain_count(&lines(rows.even, rows.odd), &columns, colour);
                assert_eq!(tables[0][cell], plain, "n = {n}, {rows:?}, {columns:?}");
                (sum, largest) = (sum + plain, largest.max(plain));
            }
        }
        assert!(sum > 0, "n = {n} tested only empty cells");
    }
    assert!(largest > 512, "no byte counter carried twice");
}

#[test]
fn each_unit_sums_the_terms_that_the_plan_gives_it() {
    for n in 0..=12 {
        let join = Join::new(n);
        let plain = |unit: &Unit| {
            let ([evens, odds], lower) =
                (join.plan.columns(unit.group), join.plan.groups[unit.group].lower);
            let rows = lines(unit.white_rows.even, unit.white_rows.odd);
            let others =
                |lines: &[usize]| Vec::from_iter((0..n).filter(|line| !lines.contains(line)));
            let term = |(e, o): (usize, usize)| {
                let columns = lines(evens[e], odds[o]);
                let product = plain_count(&rows, &columns, 0)
                    * plain_count(&others(&rows), &others(&columns), 1);
                u128::from(product) * if e < lower[0] && o < lower[1] { 2 } else { 1 }
            };
            let cells = (0..evens.len()).flat_map(|e| (0..odds.len()).map(move |o| (e, o)));
            u128::from(unit.weight) * cells.map(term).sum::<u128>()
        };
        let units = all_units(&join);
        let expected: Vec<_> = units.iter().map(plain).collect();
        assert_eq!(sums_on_cpu(&join, Detected::all()[0], &units), expected, "n = {n}");
    }
}

#[test]
fn the_ways_of_large_boards_give_the_totals_of_small_ones() {
    let forced: [fn(Limits) -> Limits; 10] = [
        |limits| Limits { dense_queens: 99, ..limits },
        |limits| Limits { dense_queens: 99, dense_count: 2, ..limits },
        |limits| Limits { strip: 3, ..limits },
        |limits| Limits { strip: 2, catalogue: 0, ..limits },
        |limits| Limits { list: 7, ..limits },
        |limits| Limits { list: 40, catalogue: 0, ..limits },
        |limits| Limits { leaf: [0, 0], ..limits },
        |limits| Limits { leaf: [1, 6], scratch: 0, ..limits },
        |limits| Limits { first_bit: 22, leaf: [1, 20], ..limits },
        |limits| Limits { first_bit: 36, leaf: [1, 9], catalogue: 0, ..limits },
    ];
    for n in 0..=13 {
        let total = known_total(n);
        for limits in forced.map(|force| force(Limits { dense_queens: 0, ..Limits::new(n) })) {
            let join = Join::with_limits(n, limits);
            for backend in Detected::all() {
                let sums = sums_on_cpu(&join, backend, &all_units(&join));
                assert_eq!(sums.iter().sum::<u128>(), total, "n = {n}, {backend:?}, {limits:?}");
            }
        }
    }
}

#[test]
fn long_lists_are_joined_in_turns_and_halved_when_the_pool_is_full() {
    let n = 22;
    let tight = Limits { list: 1500, scratch: 0, catalogue: 0, leaf: [1, 100], ..Limits::new(n) };
    let [roomy, tight] = [Join::new(n), Join::with_limits(n, tight)];
    let units: Vec<_> = [0.3, 0.7]
        .iter()
        .flat_map(|&at| roomy.plan.units(roomy.unit_at(at)..roomy.plan.len()).take(2))
        .collect();
    let backend = *Detected::all().last().unwrap();
    let expected = sums_on_cpu(&roomy, backend, &units);
    assert!(!expected.contains(&0));
    assert_eq!(sums_on_cpu(&tight, backend, &units), expected);
}

#[test]
fn dense_tables_equal_sparse_ones() {
    for n in [17, 20, 21, 24, 25] {
        let [sparse, dense] = [0, 12]
            .map(|dense_queens| Join::with_limits(n, Limits { dense_queens, ..Limits::new(n) }));
        let groups = sparse.plan.groups.chunk_by(|a, b| a.k == b.k);
        // The first groups of each k have few column sets, which keeps the test quick.
        let middles = groups
            .map(|groups| &groups[2.min(groups.len() - 1)].units)
            .map(|units| units.start.midpoint(units.end));
        let units: Vec<_> =
            middles.flat_map(|unit| sparse.plan.units(unit..sparse.plan.len()).take(3)).collect();
        let expected = sums_on_cpu(&sparse, *Detected::all().last().unwrap(), &units);
        assert!(expected.iter().any(|&sum| sum > 0));
        for backend in Detected::all() {
            assert_eq!(sums_on_cpu(&dense, backend, &units), expected, "n = {n}, {backend:?}");
        }
    }
}

#[test]
fn a_dense_count_stops_at_its_bytes_limit() {
    // With no queens on the sliced side, all pairs are at peace.
    let classes = [&[0, 2][..], &[]].map(|rows| kernel::Class::new(rows, 4));
    for backend in Detected::all() {
        let mut dense = kernel::Dense::new(backend).unwrap();
        for (probes, sliced, most) in [(127, 2, 254), (51, 5, 255), (32, 8, 255), (64, 8, 255)] {
            let mut cells = [0; kernel::BLOCK];
            dense.start(classes, 1);
            dense.add_probes(0, 0, &vec![[0x20, 0, 0, 0]; probes]);
            dense.add_line(0, 0, &[[0; 4]; kernel::CHUNK], sliced, &mut cells);
            assert_eq!((dense.finish(&mut cells), cells[0]), (most, most.into()));
        }
    }
}

#[test]
fn rows_that_the_variance_bound_drops_have_no_placement() {
    let mut dropped = 0;
    for n in 1..=10 {
        let subsets = |len| (0..1u32 << n).filter(move |set| set.count_ones() == len);
        let list = |set: u32| Vec::from_iter(bits::members(set.into()));
        for rows in (1..1u32 << n).filter(|&rows| !Shape([rows, 0]).may_have_placements(n)) {
            for columns in subsets(rows.count_ones()) {
                assert_eq!(
                    [0, 1].map(|colour| plain_count(&list(rows), &list(columns), colour)),
                    [0, 0]
                );
            }
            dropped += 1;
        }
    }
    assert!(dropped > 100);
}

#[test]
fn the_weights_add_up_to_all_row_sets_and_the_tables_fit() {
    for n in 0..=24 {
        let (plan, [_, odds]) = (Plan::new(n), halves(n));
        let weights: u64 = plan.units(0..plan.len()).map(|unit| u64::from(unit.weight)).sum();
        assert_eq!(weights, cost::subsets(n, odds).round() as u64, "n = {n}");
        let cells = (0..plan.groups.len())
            .map(|group| Columns::new(&plan, group).len().iter().product::<usize>());
        assert!(cells.max().unwrap() <= Columns::most_cells(n), "n = {n}");
    }
}

#[test]
fn a_unit_is_the_same_wherever_the_walk_starts() {
    for n in [11, 12] {
        let join = Join::new(n);
        let one_by_one = (0..join.plan.len()).flat_map(|unit| join.plan.units(unit..unit + 1));
        assert_eq!(Vec::from_iter(one_by_one), all_units(&join));
    }
}

/// If this fails, stored checkpoints would give wrong totals. Add a version; do not change the hash.
#[test]
fn version_1_of_the_plan_never_changes() {
    let mut hash = Sha256::new();
    for n in 0..=32 {
        let plan = Plan::new(n);
        hash.update(format!("{n} {}\n", plan.len()));
        for number in (0..plan.len()).step_by(1 + plan.len() as usize / 300) {
            let Unit { white_rows: Rows { even, odd }, weight, group } =
                plan.units(number..number + 1).next().unwrap();
            let (lower, columns) = (plan.groups[group].lower, plan.columns(group));
            let sums = [0, 1].map(|parity| {
                [&columns[parity][..lower[parity]], columns[parity]]
                    .map(|sets| sets.iter().map(|set| set.index().pow(2) as u64).sum::<u64>())
            });
            hash.update(format!("{} {} {weight} {sums:?}\n", even.0, odd.0));
        }
    }
    let start = u64::from_be_bytes(hash.finalize()[..8].try_into().unwrap());
    assert_eq!((PLAN_VERSION, start), (1, 3_911_096_437_606_013_585));
}

#[test]
fn a_cell_past_the_limit_is_an_error() {
    let layout = Layout::new(Cells::new(0, [&[LineSet(0)]; 2], &[]), Limits::new(0));
    let backend = *Detected::all().last().unwrap();
    // Empty placements are all at peace, and all in cell 0.
    let stored = |lens: [usize; 2]| {
        let mut filter =
            filter::Filter::new(backend, Limits::new(0), Pool::new(8192).unwrap()).unwrap();
        filter.join(lens.map(|len| Span { at: 0, len }), 0, 0, Stop::default()).unwrap();
        let mut cells = [0];
        table::store(&filter.counters, &layout, layout.tile(0), &mut cells).map(|()| cells[0])
    };
    assert_eq!(stored([4095, 4097]).unwrap(), COUNT_LIMIT - 1);
    assert!(matches!(stored([4096, 4096]), Err(Error::CheckFailed(_))));
}

#[test]
fn the_dot_product_holds_the_largest_counts() {
    // The widest lines of an even board and of an odd one, with their largest weights.
    for (width, weight) in [(12870, 2), (6600, 4)] {
        let cells = vec![COUNT_LIMIT - 1; 3 * width];
        let expected = u128::from(COUNT_LIMIT - 1).pow(2) * 3 * width as u128 * u128::from(weight);
        for backend in Detected::all() {
            assert_eq!(kernel::dot(backend, &cells, &cells, &vec![weight; width]), expected);
        }
    }
}

#[test]
fn one_thread_needs_under_2_gb_up_to_n_29() {
    for n in [28, 29] {
        let Memory { shared, per_thread } = Join::new(n).memory();
        assert!(shared + per_thread < 2_000_000_000);
    }
}
