//! The parts of the join against plain twins, at sizes whose totals take too long for a test.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::class::Class;
use super::colour::{Colour, Counts};
use super::kernel::{Join, Kernel, LANES, Layer, Layout, List, Slice};
use super::line_set::LineSet;
use super::probes::Probes;
use super::*;
use crate::{Board, Square};

/// The ways to add a queen to each of `rows`, on unused `columns` of the parity that the row asks for.
fn plain_pairs(board: &Board, rows: &[(usize, &[usize])]) -> u64 {
    let Some((&(row, columns), rest)) = rows.split_first() else { return 1 };
    let with_queen = |&column| {
        let mut board = board.clone();
        board.place(Square::new(row, column)).map_or(0, |()| plain_pairs(&board, rest))
    };
    columns.iter().map(with_queen).sum()
}

/// One cell of W (colour 0) or of B (colour 1). The picks choose its four sets.
fn check_cell(n: usize, colour: usize, queens: usize, picks: [usize; 4]) {
    let [ee, eo, oe, oo] = Class::all(n);
    let (sliced, probed) = [(ee, oo), (eo, oe)][colour];
    let probe_queens = queens - (n % 2) * (1 - colour);
    let pick = |lines, len, pick: usize| {
        let sets: Vec<_> = LineSet::choose(lines, len).collect();
        // Its neighbours too, so that lanes and lists have company.
        sets.iter()
            .copied()
            .cycle()
            .skip(pick % sets.len())
            .take(sets.len().min(40))
            .collect::<Vec<_>>()
    };
    let (rows, columns) =
        (pick(sliced.height, queens, picks[0])[0], pick(sliced.width, queens, picks[1]));
    let (probe_rows, probe_columns) = (
        pick(probed.height, probe_queens, picks[2])[0],
        pick(probed.width, probe_queens, picks[3]),
    );

    let lines =
        |set: LineSet, parity| set.members().map(|line| 2 * line + parity).collect::<Vec<_>>();
    let (of_even_rows, of_odd_rows) =
        (lines(columns[0], colour), lines(probe_columns[0], 1 - colour));
    let even_rows = lines(rows, 0).into_iter().map(|row| (row, &of_even_rows[..]));
    let mut all_rows: Vec<_> = even_rows
        .chain(lines(probe_rows, 1).into_iter().map(|row| (row, &of_odd_rows[..])))
        .collect();
    all_rows.sort();
    let expected = plain_pairs(&Board::new(n), &all_rows);

    let probes = Probes::new(probed, probe_rows);
    let mut colour = Colour::new(rows, (sliced, &columns), (probed, &probe_columns));
    for backend in Detected::all() {
        colour.join(&probes, &mut Kernel::new(backend));
        let counts = colour.counts();
        let lanes = (0..counts.lanes.len()).filter(|&lane| counts.lanes[lane] == 0);
        assert_eq!(lanes.map(|lane| counts.get(lane, 0)).sum::<u64>(), expected, "{backend:?}");
    }
}

fn table<'a>(
    lanes: &'a [usize],
    probe_sets: usize,
    slices: &'a mut Vec<Slice>,
    value: impl Fn(usize) -> u16,
) -> Counts<'a> {
    slices.resize(lanes.len().div_ceil(LANES) * probe_sets, Slice::EMPTY);
    for (lane, set) in (0..lanes.len()).flat_map(|lane| (0..probe_sets).map(move |set| (lane, set)))
    {
        slices[lane / LANES * probe_sets + set].0[lane % LANES] = value(lane * probe_sets + set);
    }
    Counts { lanes, probe_sets, slices }
}

fn check_dot(
    white_lanes: &[usize],
    black_lanes: &[usize],
    value: impl Fn(usize) -> u16,
) -> Result<(), Error> {
    let (mut white, mut black) = (Vec::new(), Vec::new());
    let white = table(white_lanes, 7, &mut white, &value);
    let black = table(black_lanes, 9, &mut black, |cell| value(cell + 1));
    let plain = |lane| {
        (0..black_lanes.len())
            .map(|other| white.get(lane, black_lanes[other]) * black.get(other, white_lanes[lane]))
            .sum()
    };
    assert_eq!(
        dot::sums_by_white_lane(white, black)?,
        (0..white_lanes.len()).map(plain).collect::<Vec<u64>>()
    );
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::with_cases(60) })]

    #[test]
    fn cells_of_large_boards_equal_plain_backtracking(n in 20..=23usize, colour in 0..2usize, queens in 1..=8usize, picks: [usize; 4]) {
        check_cell(n, colour, queens, picks);
    }

    #[test]
    fn dot_product_equals_the_plain_sum(white in vec(0..9usize, 0..70), black in vec(0..7usize, 0..300), values in vec(0..8192u16, 101)) {
        check_dot(&white, &black, |cell| values[cell % values.len()]).unwrap();
    }
}

#[test]
fn the_largest_counts_fit_and_larger_ones_are_an_error() {
    assert!(check_dot(&[0; 9], &[0; 1000], |_| 8191).is_ok());
    for too_large in [8192, u16::MAX] {
        let result =
            check_dot(&[0; 9], &[0; 1000], |cell| if cell == 5000 { too_large } else { 1 });
        assert!(matches!(result, Err(Error::CheckFailed(_))));
    }
}

/// Real lists match too rarely to fill the kernel's counters, and probes of nine queens or more
/// next to never. So here every placement spares every diagonal.
#[test]
fn kernel_counts_every_match_and_saturates_instead_of_wrapping() {
    let class = Class::all(23)[0];
    let present = Slice(std::array::from_fn(|lane| crate::bits::below(lane % 17) as u16));
    let layers = [Layer { present, sparing: [present; _] }];
    for backend in Detected::all() {
        for (queens, probes) in (0..=12).flat_map(|queens| {
            [1, 2, 3, 4, 123, 124, 125, 126, 5000].map(|probes| (queens, probes))
        }) {
            let layout = Layout::new(class, LineSet(crate::bits::below(queens) as u16));
            let (mut entries, mut counts) = (Vec::new(), [Slice::EMPTY]);
            layout.encode(&vec![Default::default(); probes], &mut entries);
            let lists = [List { entries: &entries, counts_at: 0 }];
            Kernel::new(backend).run(Join {
                layers: &layers,
                layout: &layout,
                lists: &lists,
                counts: &mut counts,
            });
            let expected = Slice(std::array::from_fn(|lane| {
                (lane % 17 * probes).try_into().unwrap_or(u16::MAX)
            }));
            assert_eq!(counts, [expected], "{backend:?}, {probes} probes of {queens} queens");
        }
    }
}

#[test]
fn small_blocks_give_the_same_total() {
    let backend = Detected::new(Default::default()).unwrap();
    for (n, total) in [(12, 14_200), (13, 73_712)] {
        let (whole, cut) = (Plan::new(n, usize::MAX), Plan::new(n, 500));
        assert!(cut.units().count() > 3 * whole.units().count());
        assert!((cut.units().map(|(_, share)| share).sum::<f64>() - 1.0).abs() < 1e-9);
        assert_eq!(count_by(&cut, backend, Run::new(3, None, None)).unwrap(), total);
    }
}
