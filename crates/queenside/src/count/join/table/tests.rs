//! Single tables against the plain search.

use super::filter::Filter;
use super::*;
use crate::backend::Detected;
use crate::count::join::geometry::CELL_LIMIT;
use crate::count::join::limits::CpuLimits;
use crate::count::join::placements::{Catalogue, Pool, Span};
use crate::count::join::plain::{lines, plain_count};
use crate::count::pairs::{ByParity, Colour};
use crate::count::plan::{LineSet, RowSet, line_counts};

/// A random half with its cyclic shifts and their mirror images, which include all that a copy
/// rule turns it into.
fn random_family(lines: usize, len: usize, random: &mut Random) -> Vec<LineSet> {
    let all: Vec<_> = LineSet::choose(lines, len).collect();
    let first = all[random.below(all.len())];
    let shifts = std::iter::successors(Some(first), |set| Some(set.cycled(lines))).take(lines);
    let mut family: Vec<_> = shifts.flat_map(|set| [set, set.reversed(lines)]).collect();
    family.sort_unstable();
    family.dedup();
    random.shuffle(&mut family);
    family
}

fn filled(tiling: &Tiling, shape: Shape, mut filler: TableFiller<'_>) -> Vec<u32> {
    let mut table = Table::new(tiling.cells.len()).unwrap();
    table.fill(tiling, shape, &mut filler, Stop::default()).unwrap();
    table.cells[..tiling.cells.len()].to_vec()
}

#[test]
fn sampled_cells_of_large_boards_equal_the_plain_search() {
    let mut largest = 0;
    for n in 23..=32 {
        let random = &mut Random::new(n as u64);
        let widths = line_counts(n);
        let limits = CpuLimits { strip_len: 12, ..CpuLimits::new(n) };
        let catalogue = Catalogue::new(n, limits.catalogue_len);
        let balanced = widths.even / 2;
        let mut sum = 0;
        for (colour, queens) in [
            (Colour::White, balanced),
            (Colour::Black, balanced),
            (Colour::White, balanced + 1),
            (Colour::Black, 5),
        ] {
            let odd_queens = if colour == Colour::White { queens - n % 2 } else { queens };
            let queens_on = ByParity { even: queens, odd: odd_queens };
            let mut families =
                || ByParity::from_fn(|side| random_family(widths[side], queens_on[side], random));
            let sets = families();
            let ByParity { even, odd } = families().map(|family| family[0]);
            let rows = RowSet { even, odd };
            let white_rows = if colour == Colour::White { rows } else { rows.complement(n) };
            let shape = Shape::of_both(white_rows, n)[colour];
            let tiling = Tiling::new(Cells::new(n, sets.each_ref().map(Vec::as_slice)), limits);

            let mut tables = Detected::all().into_iter().rev().map(|backend| {
                filled(&tiling, shape, TableFiller::new(&catalogue, backend, limits).unwrap())
            });
            let table = tables.next().unwrap();
            // The slower backends would take a minute on the largest crowded tables.
            if n <= 27 || queens <= balanced {
                assert!(tables.all(|other| other == table), "n = {n}");
            }
            let fullest = (0..table.len()).max_by_key(|&cell| table[cell]).unwrap();
            for cell in [fullest, random.below(table.len()), random.below(table.len())] {
                let width = sets.even.len();
                let columns = lines(sets.even[cell % width], sets.odd[cell / width]);
                let plain = plain_count(&lines(even, odd), &columns, colour);
                assert_eq!(table[cell], plain, "n = {n}, {rows:?}, {columns:?}");
                sum += plain;
                largest = largest.max(plain);
            }
        }
        assert!(sum > 0, "n = {n} tested only empty cells");
    }
    assert!(largest > 512, "no byte counter carried twice");
}

/// "One table by hand" in `docs/counting.md`.
#[test]
fn the_tables_worked_by_hand_in_the_docs_are_right() {
    const BY_HAND: [&str; 3] = [
        "13 |  0  0  0    13 |  0  1  1",
        "15 |  0  0  0    15 |  0  0  1",
        "35 |  1  0  0    35 |  1  0  0",
    ];
    let n = 6;
    let limits = CpuLimits::new(n);
    let catalogue = Catalogue::new(n, limits.catalogue_len);
    // Rows 0, 4 and 1, 5.
    let shapes = Shape::of_both(RowSet { even: LineSet(0b101), odd: LineSet(0b101) }, n);
    let white: Vec<_> = LineSet::choose(3, 2).collect();
    let black: Vec<_> = white.iter().map(|half| half.complement(3)).collect();
    let tables = [(&white, shapes.white), (&black, shapes.black)].map(|(halves, shape)| {
        let tiling = Tiling::new(Cells::new(n, ByParity::from_fn(|_| &halves[..])), limits);
        filled(&tiling, shape, TableFiller::new(&catalogue, Detected::all()[0], limits).unwrap())
    });
    for (line, odd_half) in ["13", "15", "35"].into_iter().enumerate() {
        let [white, black] = tables.each_ref().map(|table| {
            let cells = table[3 * line..][..3].iter().map(|cell| format!("{cell:3}"));
            format!("{odd_half} |{}", cells.collect::<String>())
        });
        assert_eq!(format!("{white}    {black}"), BY_HAND[line]);
    }
    // The page is no part of the published crate.
    if let Ok(page) = std::fs::read_to_string("../../docs/counting.md") {
        assert!(BY_HAND.iter().all(|line| page.contains(line)));
    }
}

#[test]
fn a_cell_past_the_limit_is_an_error() {
    let limits = CpuLimits::new(0);
    let tiling = Tiling::new(Cells::new(0, ByParity::from_fn(|_| &[LineSet(0)][..])), limits);
    let mut filter = Filter::new(*Detected::all().last().unwrap(), limits).unwrap();
    let mut pool = Pool::new(8192).unwrap();
    // Empty placements are all partners, and all in cell 0.
    let mut count = |lens: [usize; 2]| {
        filter.join(&mut pool, lens.map(|len| Span { at: 0, len }), 0, 0, Stop::default()).unwrap();
        let mut cells = [0];
        filter.move_counts(&tiling, tiling.tile(0), &mut cells).map(|()| cells[0])
    };
    assert!(matches!(count([4096, 4096]), Err(Error::CheckFailed(_))));
    assert_eq!(count([4095, 4097]).unwrap(), CELL_LIMIT - 1);
}

#[test]
fn a_rehearsed_table_never_counts_as_filled() {
    let n = 12;
    let limits = CpuLimits { strip_len: 3, dense_queens: 0, ..CpuLimits::new(n) };
    let halves: Vec<_> = LineSet::choose(6, 3).collect();
    let tiling = Tiling::new(Cells::new(n, ByParity::from_fn(|_| &halves[..])), limits);
    let shape = Shape::of_both(RowSet { even: halves[5], odd: halves[9] }, n).white;
    let catalogue = Catalogue::new(n, limits.catalogue_len);
    let mut filler = TableFiller::new(&catalogue, Detected::all()[0], limits).unwrap();
    let mut table = Table::new(tiling.cells.len()).unwrap();
    table.fill(&tiling, shape, &mut filler, Stop::default()).unwrap();
    assert_eq!(table.shape(), Some(shape));
    table.rehearse_fill(&tiling, shape, &mut filler, &mut Random::new(1), Stop::default()).unwrap();
    assert_eq!(table.shape(), None);
}
