//! Completion against filtering the full list.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queenside::{Completer, Error, Instance, Line, Outcome, Solution, Square, complete};

fn all(instance: &Instance) -> Vec<Solution> {
    let mut found = Vec::new();
    let end = Completer::new(instance).for_each(|solution| {
        found.push(solution.clone());
        Continue::<()>(())
    });
    assert!(end.unwrap().is_continue());
    found
}

/// The board of a solution with only the rows that `keep` passes.
fn part_of(solution: &Solution, keep: impl Fn(usize) -> bool) -> Instance {
    let mut instance = Instance::new(solution.size()).unwrap();
    solution
        .queens()
        .filter(|queen| keep(queen.row()))
        .for_each(|queen| assert!(instance.add_queen(queen).unwrap()));
    instance
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::with_cases(3000) })]

    #[test]
    fn completions_are_the_filtered_list(n in 1..=9usize, edits in vec((0..40u8, 0..72usize, 0..72usize), 0..16)) {
        let (mut instance, mut expected) = (Instance::new(n).unwrap(), queenside::solutions(n).unwrap().collect::<Vec<_>>());
        for (kind, row, column) in edits {
            let (row, column) = (row % n, column % n);
            let square = Square::new(row, column);
            let has = |solution: &Solution, hit: &dyn Fn(usize, usize) -> bool| solution.queens().any(|queen| hit(queen.row(), queen.column()));
            match kind {
                0..4 => instance.add_queen(square).map(|_| expected.retain(|s| has(s, &|r, c| (r, c) == (row, column)))),
                4..7 => instance.exclude(Line::Diagonal, square).map(|()| expected.retain(|s| !has(s, &|r, c| r + column == row + c))),
                7..10 => instance.exclude(Line::AntiDiagonal, square).map(|()| expected.retain(|s| !has(s, &|r, c| r + c == row + column))),
                _ => instance.block(square).map(|()| expected.retain(|s| !has(s, &|r, c| (r, c) == (row, column)))),
            }.unwrap();
        }
        prop_assert_eq!(&all(&instance), &expected);
        prop_assert_eq!(Completer::new(&instance).count().unwrap(), expected.len() as u128);
        match complete(&instance).unwrap() {
            Outcome::Found(solution) => prop_assert!(expected.contains(&solution)),
            other => prop_assert!(other == Outcome::Impossible && expected.is_empty()),
        }
        for solution in queenside::solutions(n).unwrap().take(12) {
            prop_assert_eq!(Instance::from(&solution).verify_against(&instance).unwrap().is_solution(), expected.contains(&solution));
        }
    }
}

#[test]
fn an_empty_board_has_the_whole_list_in_order() {
    // At n = 12 there are too many to sort at once.
    for n in [0, 1, 2, 3, 8, 12] {
        assert!(queenside::solutions(n).unwrap().eq(all(&Instance::new(n).unwrap())), "n = {n}");
    }
    let first = Completer::new(&Instance::new(16).unwrap())
        .for_each(|solution| Break(solution.clone()))
        .unwrap();
    assert_eq!(first.break_value(), queenside::solutions(16).unwrap().next());
}

#[test]
fn an_excluded_row_or_column_is_impossible() {
    for line in [Line::Row, Line::Column] {
        let mut instance = Instance::new(100).unwrap();
        instance.exclude(line, Square::new(3, 5)).unwrap();
        assert_eq!(complete(&instance).unwrap(), Outcome::Impossible);
    }
}

#[test]
fn large_boards_are_completed_however_much_is_given() {
    let solution = queenside::find_random(20_000, 1).unwrap().unwrap();
    for open_one_in in [1, 2, 20, 200, 2000, 30_000] {
        let instance = part_of(&solution, |row| row % open_one_in != open_one_in - 1);
        let Outcome::Found(found) = complete(&instance).unwrap() else {
            panic!("one row in {open_one_in} open")
        };
        assert!(Instance::from(&found).verify_against(&instance).unwrap().is_solution());
    }
}

#[test]
fn boards_with_many_open_rows_and_few_free_squares_are_counted() {
    // Past the 128 rows that lanes take.
    let solution = queenside::find_random(150, 1).unwrap().unwrap();
    let mut instance = Instance::new(150).unwrap();
    let mirrored = solution.transformed(queenside::Symmetry::MirrorColumns);
    let is_kept = |square: Square| {
        [&solution, &mirrored]
            .iter()
            .any(|kept| kept.columns()[square.row()] as usize == square.column())
    };
    (0..150 * 150)
        .map(|at| Square::new(at / 150, at % 150))
        .filter(|&square| !is_kept(square))
        .for_each(|square| instance.block(square).unwrap());
    let found = all(&instance);
    assert!(found.contains(&solution) && found.contains(&mirrored) && found.is_sorted());
    assert_eq!(Completer::new(&instance).count().unwrap(), found.len() as u128);
}

#[test]
fn a_huge_board_is_refuted_by_a_dead_row_and_otherwise_left_unknown() {
    let n = 20_000;
    let mut instance = Instance::new(n).unwrap();
    assert!(matches!(Completer::new(&instance).count(), Err(Error::TooOpen)));
    // Two rows with only the same column left: impossible, but past the exact search's limit.
    (1..n)
        .flat_map(|column| [0, 1].map(|row| Square::new(row, column)))
        .for_each(|square| instance.block(square).unwrap());
    assert_eq!(
        Completer::new(&instance).time_limit(Duration::from_millis(200)).find().unwrap(),
        Outcome::Stopped
    );
    instance.block(Square::new(1, 0)).unwrap();
    assert_eq!(
        (complete(&instance).unwrap(), Completer::new(&instance).count().unwrap()),
        (Outcome::Impossible, 0)
    );
}

#[test]
fn a_stopped_search_gives_no_count() {
    let (instance, stop) = (Instance::new(30).unwrap(), AtomicBool::new(true));
    for completer in [
        Completer::new(&instance).stop_on(&stop),
        Completer::new(&instance).time_limit(Duration::from_millis(20)),
    ] {
        assert!(matches!(completer.count(), Err(Error::Stopped)));
        assert!(matches!(completer.for_each(|_| Continue::<()>(())), Err(Error::Stopped)));
    }
    assert!(matches!(complete(&Instance::new(1_000_001).unwrap()), Err(Error::TooLarge { .. })));
}
