//! Single tables against the plain search.

use super::filter::Filter;
use super::*;
use crate::common::backend::Detected;
use crate::count::join::geometry::{CELL_LIMIT, Strip};
use crate::count::join::limits::{CpuLimits, Way};
use crate::count::join::placements::{Catalogue, NARROW_BITS, Pool, Span, fields_of};
use crate::count::join::plain::{lines, plain_count};
use crate::count::pairs::{ByParity, Colour};
use crate::count::plan::{LineSet, RowSet, line_counts};

/// A random half with its cyclic shifts and their mirror images, which include all that a copy
/// rule turns it into.
fn random_relatives(lines: usize, len: usize, random: &mut Random) -> Vec<LineSet> {
    let all: Vec<_> = LineSet::choose(lines, len).collect();
    let first = all[random.below(all.len())];
    let shifts = std::iter::successors(Some(first), |set| Some(set.cycled(lines))).take(lines);
    let mut relatives: Vec<_> = shifts.flat_map(|set| [set, set.reversed(lines)]).collect();
    relatives.sort_unstable();
    relatives.dedup();
    random.shuffle(&mut relatives);
    relatives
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
            let mut relatives_of_both = || {
                ByParity::from_fn(|side| random_relatives(widths[side], queens_on[side], random))
            };
            let sets = relatives_of_both();
            let ByParity { even, odd } = relatives_of_both().map(|relatives| relatives[0]);
            let rows = RowSet { even, odd };
            let white_rows = if colour == Colour::White { rows } else { rows.complement(n) };
            let shape = Shape::of_both(white_rows, n)[colour];
            let tiling = Tiling::new(Cells::new(n, sets.each_ref().map(Vec::as_slice)), limits);

            let on = |backend, forced_way| {
                let limits = CpuLimits { forced_way, ..limits };
                filled(&tiling, shape, TableFiller::new(&catalogue, backend, limits).unwrap())
            };
            let fastest = *Detected::all().last().unwrap();
            let table = on(fastest, Some(Way::Sparse));
            // The slower backends would take a minute on the largest crowded tables.
            if n <= 27 || queens <= balanced {
                let dense = Way::Dense(ByParity { even: queens.saturating_sub(6), odd: 1 });
                for backend in Detected::all() {
                    assert!(on(backend, Some(dense)) == table, "n = {n}, {backend:?}");
                    assert!(
                        backend.backend() == fastest.backend()
                            || on(backend, Some(Way::Sparse)) == table
                    );
                }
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
    if !std::path::Path::new("Cargo.toml.orig").exists() {
        let page = std::fs::read_to_string("../../docs/counting.md").unwrap();
        assert!(BY_HAND.iter().all(|line| page.contains(line)));
    }
}

/// The diagonals of a placement, and the position of its half in its strip.
type MadeUp = (u64, usize);

/// Placements with a few diagonals out of `allowed`, which are also written to `span`.
fn made_up_list(
    (pool, span): (&mut Pool, Span),
    strip: &Strip,
    allowed: u64,
    random: &mut fastrand::Rng,
) -> Vec<MadeUp> {
    let [low, high, tags] = pool.fields_mut(span);
    let make = |index: usize| {
        let diagonals = random.u64(..) & random.u64(..) & random.u64(..) & allowed;
        let position = random.usize(..strip.sets.len());
        let tag = strip.labels[strip.sets[position].index()].tag();
        [low[index], high[index], tags[index]] = fields_of(diagonals, tag);
        (diagonals, position)
    };
    (0..span.len).map(make).collect()
}

#[test]
fn the_filter_equals_a_double_loop() {
    let whole_leaves = CpuLimits::new(12);
    let small_leaves = CpuLimits { leaf_slices: 1, leaf_probes: 20, ..whole_leaves };
    let halves: Vec<_> = LineSet::choose(6, 3).collect();
    let tiling = Tiling::new(Cells::new(12, ByParity::from_fn(|_| &halves[..])), whole_leaves);
    let tile = tiling.tile(0);
    let random = &mut fastrand::Rng::with_seed(1);
    for bits in 0..=64 {
        let mut pool = Pool::new(1 << 14).unwrap();
        for field in pool.fields_mut(Span { at: 0, len: 1 << 14 }) {
            field.fill_with(|| random.u32(..));
        }
        let spans = [0, 1000].map(|at| Span { at, len: random.usize(1..700) });
        // Each higher diagonal belongs to one list.
        let low_bits = ((1u128 << bits) - 1) as u64;
        let owners = random.u64(..);
        let evens = made_up_list((&mut pool, spans[0]), tile.even, low_bits | owners, random);
        let odds = made_up_list((&mut pool, spans[1]), tile.odd, low_bits | !owners, random);
        if bits <= NARROW_BITS {
            spans.into_iter().for_each(|span| pool.fields_mut(span)[1].fill(u32::MAX));
        }

        let mut expected = vec![0; tiling.cells.len()];
        for &(diagonals, even) in &evens {
            for &(_, odd) in odds.iter().filter(|other| other.0 & diagonals == 0) {
                let line = usize::from(tile.odd.places[odd]);
                expected[line * tiling.cells.width() + usize::from(tile.even.places[even])] += 1;
            }
        }
        for backend in Detected::all() {
            for limits in [whole_leaves, small_leaves] {
                let mut filter = Filter::new(backend, limits).unwrap();
                filter
                    .join(&mut pool, spans, bits, 2000, &mut Effort::whole(Stop::default()))
                    .unwrap();
                let mut table = vec![0; expected.len()];
                filter.move_counts(&tiling, tile, &mut table).unwrap();
                assert_eq!(table, expected, "{bits} bits");
            }
        }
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
        let spans = lens.map(|len| Span { at: 0, len });
        filter.join(&mut pool, spans, 0, 0, &mut Effort::whole(Stop::default())).unwrap();
        let mut cells = [0];
        filter.move_counts(&tiling, tiling.tile(0), &mut cells).map(|()| cells[0])
    };
    assert!(matches!(count([4096, 4096]), Err(Error::CheckFailed(_))));
    assert_eq!(count([4095, 4097]).unwrap(), CELL_LIMIT - 1);
}

#[test]
fn a_rehearsed_table_never_counts_as_filled() {
    let n = 12;
    let limits = CpuLimits { strip_len: 3, forced_way: Some(Way::Sparse), ..CpuLimits::new(n) };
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
