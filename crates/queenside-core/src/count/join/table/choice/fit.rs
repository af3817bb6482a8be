//! The program that fits the [`Costs`] to this machine:
//!
//! ```sh
//! cargo test --release --package queenside-core --lib fit_the_costs -- --ignored --nocapture
//! ```
//!
//! It times random tables in each way that could be the fastest, with AVX2 where the CPU has that. Then
//! it changes one cost at a time for as long as the predictions come closer to those times. It prints
//! both sets of costs, each with its *regret*: the time of the ways that it chooses, over that of
//! the fastest ways. New costs are worth taking only if their regret is clearly lower.

use web_time::Instant;

use super::{Costs, Expected, FEW_QUEENS, FITTED};
use crate::common::Backend;
use crate::common::backend::Detected;
use crate::common::random::Random;
use crate::common::stop::Stop;
use crate::count::join::geometry::{ColumnSets, OpenSquares, Shape, Tiling};
use crate::count::join::limits::{CpuLimits, Way};
use crate::count::join::shared::Join;
use crate::count::join::table::{Table, TableFiller};
use crate::count::pairs::Colour;
use crate::count::plan::Version;
use crate::simd;

const TABLES_PER_SIZE: usize = 12;
/// A way is not timed if the present costs put it at more than this many times the cheapest.
const HOPELESS: f64 = 8.0;

struct TimedTable {
    expected: Expected,
    nanoseconds: Vec<(Way, f64)>,
}

#[test]
#[ignore = "a tool that times this machine, for some minutes"]
fn fit_the_costs() {
    let backend = Detected::new(Backend::Avx2).or(Detected::new(Backend::default())).unwrap();
    let lanes = simd::lanes(backend);
    let tables: Vec<_> = (16..=26).flat_map(|n| time_tables(n, backend)).collect();
    let fitted = fit(&tables, lanes);
    assert!(error(&fitted, &tables, lanes) <= error(&FITTED, &tables, lanes));
    println!("{} tables on {}", tables.len(), backend.backend());
    for (name, costs) in [("present", FITTED), ("fitted", fitted)] {
        let factor = error(&costs, &tables, lanes).sqrt().exp();
        let regret = regret(&costs, &tables, lanes);
        println!("{name}: off by a factor of {factor:.2}, regret {regret:.3}, {costs:#.3?}");
    }
}

/// Tables of random units, of those that the model is asked about.
fn time_tables(n: usize, backend: Detected) -> Vec<TimedTable> {
    let join = Join::new(n, Version::Strands);
    let random = &mut Random::new(n as u64);
    let mut table = Table::new(ColumnSets::most_cells(n)).unwrap();
    table.touch_every_page();
    let mut timed = Vec::new();
    while timed.len() < TABLES_PER_SIZE {
        let number = random.below(join.plan.len() as usize) as u64;
        let unit = join.plan.units(number..number + 1).next().unwrap();
        let Some(shapes) = Shape::for_unit(unit, n, Shape::NONE_HELD) else { continue };
        let colour = Colour::BOTH[random.below(2)];
        let shape = shapes[colour];
        let cells = ColumnSets::new(&join.plan, unit.group).cells(colour);
        let open = OpenSquares::new(n, shape, |row, side| join.catalogue.free_columns(row, side));
        let expected = Expected::new(&cells, &open);
        if expected.queens.even + expected.queens.odd <= FEW_QUEENS {
            continue;
        }
        let tiling = Tiling::new(cells, join.limits);
        let mut time = |way| {
            let limits = CpuLimits { forced_way: Some(way), ..join.limits };
            let mut filler = TableFiller::new(&join.catalogue, backend, limits).unwrap();
            let mut rehearse = || {
                let started = Instant::now();
                let skipped =
                    table.rehearse_fill(&tiling, shape, &mut filler, random, Stop::default());
                started.elapsed().as_secs_f64() + skipped.unwrap()
            };
            // The first rehearsal pays for page faults and for the catalogue.
            rehearse();
            1e9 * (rehearse() + rehearse()) / 2.0
        };
        let lanes = simd::lanes(backend);
        let least = expected.cheapest(&FITTED, lanes).1;
        let ways =
            expected.ways().filter(|&way| expected.cost(way, &FITTED, lanes) < HOPELESS * least);
        timed
            .push(TimedTable { expected, nanoseconds: ways.map(|way| (way, time(way))).collect() });
    }
    timed
}

/// Coordinate descent on the logarithms of the costs, in ever smaller steps.
fn fit(tables: &[TimedTable], lanes: usize) -> Costs {
    let mut best = FITTED;
    for step in [1.5, 1.2, 1.05, 1.01] {
        loop {
            let neighbours = (0..each_cost(&mut best).len()).flat_map(|index| {
                [step, 1.0 / step].map(|factor| {
                    let mut costs = best;
                    *each_cost(&mut costs)[index] *= factor;
                    (costs, error(&costs, tables, lanes))
                })
            });
            let (costs, least) = neighbours.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            if least > 0.9999 * error(&best, tables, lanes) {
                break;
            }
            best = costs;
        }
    }
    best
}

fn each_cost(costs: &mut Costs) -> [&mut f64; 12] {
    [
        &mut costs.listing,
        &mut costs.filtering,
        &mut costs.filter_power,
        &mut costs.counting,
        &mut costs.crowding_rate,
        &mut costs.probing,
        &mut costs.adding,
        &mut costs.filling,
        &mut costs.sifting,
        &mut costs.moving,
        &mut costs.list_start,
        &mut costs.fixed_queen_reach,
    ]
}

/// The mean square of the logarithm of each prediction over its time.
fn error(costs: &Costs, tables: &[TimedTable], lanes: usize) -> f64 {
    let mut squares = Vec::new();
    for table in tables {
        for &(way, nanoseconds) in &table.nanoseconds {
            squares.push((table.expected.cost(way, costs, lanes) / nanoseconds).ln().powi(2));
        }
    }
    squares.iter().sum::<f64>() / squares.len() as f64
}

/// The geometric mean, over the tables.
fn regret(costs: &Costs, tables: &[TimedTable], lanes: usize) -> f64 {
    let of_table = |table: &TimedTable| {
        let time_of_least = |key: &dyn Fn(&(Way, f64)) -> f64| {
            table.nanoseconds.iter().min_by(|a, b| key(a).total_cmp(&key(b))).unwrap().1
        };
        let chosen = time_of_least(&|&(way, _)| table.expected.cost(way, costs, lanes));
        (chosen / time_of_least(&|&(_, time)| time)).ln()
    };
    (tables.iter().map(of_table).sum::<f64>() / tables.len() as f64).exp()
}
