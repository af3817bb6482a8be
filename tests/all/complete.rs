//! Completion against filtering the full list.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queenside::complete::CompletionMethod;
use queenside::{
    Board, Completer, Error, Generator, Instance, Line, Outcome, RandomModel, Reason, Solution,
    Square, complete,
};

fn all(instance: &Instance) -> Vec<Solution> {
    Completer::new(instance).completions().unwrap().map(Result::unwrap).collect()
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

fn with_free(n: usize, is_free: impl Fn(usize, usize) -> bool) -> Instance {
    let mut instance = Instance::new(n).unwrap();
    for square in squares(n).filter(|square| !is_free(square.row(), square.column())) {
        instance.block(square).unwrap();
    }
    instance
}

fn squares(n: usize) -> impl Iterator<Item = Square> {
    (0..n * n).map(move |at| Square::new(at / n, at % n))
}

/// A number below 1024 that looks random.
fn scatter(row: usize, column: usize, seed: usize) -> u64 {
    ((row * 64 + column + 4096 * seed) as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54
}

/// The limit only turns a search that would never end into a failure.
fn patient(instance: &Instance) -> Completer<'_> {
    Completer::new(instance).time_limit(Duration::from_secs(120))
}

#[track_caller]
fn reason(instance: &Instance) -> Reason {
    let report = patient(instance).find_with_report().unwrap();
    assert_eq!(*report.answer(), Outcome::Impossible);
    report.reason().unwrap().clone()
}

/// Follows the rules in the documentation of `Reason`, square by square.
fn proves(reason: &Reason, instance: &Instance) -> bool {
    let mut queens: Vec<_> = instance.queens().collect();
    let free = |queens: &[Square]| -> Vec<Square> {
        let is_safe = |square| queens.iter().all(|queen| queen.line_to(square).is_none());
        squares(instance.size()).filter(|&at| !instance.is_blocked(at) && is_safe(at)).collect()
    };
    for queen in reason.forced_queens() {
        let free = free(&queens);
        let has_rival =
            |kind| free.iter().any(|&at| at != queen && at.line_to(queen) == Some(kind));
        if !free.contains(&queen) || has_rival(Line::Row) && has_rival(Line::Column) {
            return false;
        }
        queens.push(queen);
    }
    let lines_through = |square: Square| {
        reason.lines().iter().filter(move |line| {
            line.first_square() == square
                || line.first_square().line_to(square) == Some(line.kind())
        })
    };
    let mut negative = reason.lines().iter().filter(|line| line.weight() < 0);
    negative.all(|line| matches!(line.kind(), Line::Row | Line::Column))
        && queens.iter().all(|&queen| lines_through(queen).all(|line| line.weight() > 0))
        && free(&queens)
            .iter()
            .all(|&at| lines_through(at).map(|line| line.weight()).sum::<i64>() >= 0)
        && reason.lines().iter().map(|line| line.weight()).sum::<i64>() < 0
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
        prop_assert_eq!(Completer::new(&instance).first().unwrap(), expected.first().cloned());
        let report = Completer::new(&instance).find_with_report().unwrap();
        prop_assert_eq!(report.reason().is_some(), expected.is_empty());
        if let Some(reason) = report.reason().filter(|reason| !reason.lines().is_empty()) {
            prop_assert!(proves(reason, &instance), "{:#}", reason);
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
    let empty = Instance::new(16).unwrap();
    let first = Completer::new(&empty).completions().unwrap().next();
    assert_eq!(first.map(Result::unwrap), queenside::solutions(16).unwrap().next());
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
    let mirrored = solution.transformed(queenside::board::Symmetry::MirrorColumns);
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
fn a_board_too_open_to_count_is_still_refuted_by_its_tight_rows() {
    let n = 20_000;
    assert!(matches!(Completer::new(&Instance::new(n).unwrap()).count(), Err(Error::TooOpen)));
    for (rows, columns, words) in [
        (1, 0, "row 0 has no free square"),
        (2, 1, "rows 0 and 1 have free squares in only 1 column"),
        (5, 4, "rows 0 to 4 have free squares in only 4 columns"),
        // Three queens do not fit in three rows and columns, but no count shows that.
        (3, 3, "an exhaustive search found no completion"),
    ] {
        let mut instance = Instance::new(n).unwrap();
        for row in 0..rows {
            (columns..n).for_each(|column| instance.block(Square::new(row, column)).unwrap());
        }
        assert_eq!(reason(&instance).to_string(), words);
        assert_eq!(Completer::new(&instance).count().unwrap(), 0);
    }
}

#[test]
fn patterns_that_leave_too_little_room_are_refuted_by_a_count() {
    let boards = [
        with_free(40, |row, column| row >= 20 || column < 19),
        with_free(40, |row, column| column >= 5 || row < 4),
        with_free(40, |row, column| row >= 20 || column >= 20),
        with_free(32, |row, column| row >= 15 || column >= 15),
        // This one lacks room for only a two-hundredth of a queen.
        with_free(28, |row, column| row >= 13 || column >= 13),
        with_free(30, |row, column| row.abs_diff(column) <= 14),
        with_free(30, |row, column| row.abs_diff(column) >= 8),
        with_free(31, |row, column| (row + column) % 2 == 0),
        with_free(31, |row, column| (row + column) % 2 == 1),
        with_free(40, |row, column| row.min(column).min(39 - row.max(column)) < 9),
    ];
    for instance in &boards {
        let reason = reason(instance);
        assert!(proves(&reason, instance), "{reason:#}");
        let report = Completer::new(instance).count_with_report().unwrap();
        assert!(*report.answer() == 0 && proves(report.reason().unwrap(), instance));
        let mut completions = Completer::new(instance).completions().unwrap();
        assert!(completions.next().is_none() && proves(completions.reason().unwrap(), instance));
    }
}

#[test]
fn a_search_that_only_seems_to_go_well_does_not_hold_up_the_relaxation() {
    let instance = with_free(27, |row, column| row >= 9 || column >= 18);
    let report = Completer::new(&instance).find_with_report().unwrap();
    assert!(proves(report.reason().unwrap(), &instance));
    assert!(report.nodes() < 3_000_000, "{}", report.nodes());
}

#[test]
fn a_large_board_whose_fault_is_in_one_place_is_refuted() {
    let n = 301;
    let is_near_knights_line = |row, column| (column + 2 * (n - row)) % n < 10;
    let instance = with_free(n, |row, column| {
        is_near_knights_line(row, column) && scatter(row, column, 5) < 620
    });
    assert_eq!(patient(&instance).find().unwrap(), Outcome::Impossible);
}

#[test]
fn a_huge_board_with_too_few_diagonals_is_refuted() {
    let n = 50_000;
    let mut instance = Instance::new(n).unwrap();
    for far in n / 2..n {
        instance.exclude(Line::Diagonal, Square::new(0, far)).unwrap();
        instance.exclude(Line::Diagonal, Square::new(far, 0)).unwrap();
    }
    let words = "rows 0 to 49999 have free squares on only 49999 diagonals";
    assert_eq!(reason(&instance).to_string(), words);
}

#[test]
fn a_reason_names_the_forced_queens_that_it_rests_on() {
    let instance = with_free(30, |row, column| match row {
        0 => column == 0,
        1 => column == 1 || column == 5,
        2 => column == 6 || column == 9,
        3 => [3, 7, 8].contains(&column),
        _ => true,
    });
    let reason = reason(&instance);
    assert!(proves(&reason, &instance));
    assert_eq!(
        reason.to_string(),
        "queens are forced in turn on (row, column) (0, 0), (1, 5) and (2, 9), and then row 3 has no free square"
    );
}

#[test]
fn patterns_that_leave_just_enough_room_are_completed() {
    let mut one_square = Instance::new(20_000).unwrap();
    (1..20_000).for_each(|column| one_square.block(Square::new(10_000, column)).unwrap());
    let boards = [
        one_square,
        with_free(400, |row, column| row % 50 != 0 || column % 47 == 0),
        with_free(400, |row, column| column % 50 != 0 || row % 47 == 0),
        with_free(60, |row, column| row.abs_diff(column) <= 30),
        with_free(60, |row, column| row.min(column).min(59 - row.max(column)) < 15),
    ];
    for instance in &boards {
        let Outcome::Found(found) = patient(instance).find().unwrap() else { panic!("none found") };
        assert!(Instance::from(&found).verify_against(instance).unwrap().is_solution());
    }
}

#[test]
fn results_are_the_same_for_any_number_of_threads() {
    let mut most_nodes = 0;
    for seed in 1..=6 {
        let instance = with_free(48, |row, column| scatter(row, column, seed) < 165);
        let nodes = AtomicU64::new(0);
        let on_one = Completer::new(&instance)
            .on_progress(|progress| nodes.store(progress.nodes(), Relaxed))
            .find_with_report()
            .unwrap();
        most_nodes = most_nodes.max(nodes.into_inner());
        for threads in [2, 5] {
            assert_eq!(
                Completer::new(&instance).threads(threads).find_with_report().unwrap(),
                on_one
            );
        }
    }
    assert!(most_nodes > 300_000, "{most_nodes} nodes are too few to need threads");

    let empty = Board::new(12);
    let band = with_free(80, |row, column| row.abs_diff(column) <= 40);
    for threads in [2, 5] {
        let completer = Completer::for_board(&empty).threads(threads);
        assert_eq!(completer.count().unwrap(), 14_200);
        let listed = completer.completions().unwrap().map(Result::unwrap);
        assert!(listed.eq(queenside::solutions(12).unwrap()));
        assert_eq!(
            Completer::new(&band).threads(threads).find().unwrap(),
            complete(&band).unwrap()
        );
    }
    assert!(matches!(Completer::new(&band).threads(0).find(), Err(Error::Threads { .. })));
}

#[test]
fn a_stopped_search_gives_no_count() {
    let (instance, stop) = (Instance::new(30).unwrap(), AtomicBool::new(true));
    for completer in [
        Completer::new(&instance).stop_on(&stop),
        Completer::new(&instance).time_limit(Duration::from_millis(20)),
    ] {
        assert!(matches!(completer.count(), Err(Error::Stopped)));
        assert!(matches!(completer.completions().unwrap().last(), Some(Err(Error::Stopped))));
    }
    assert!(matches!(complete(&Instance::new(1_000_001).unwrap()), Err(Error::TooLarge { .. })));
}

#[test]
fn counts_by_the_join_equal_the_lists_of_the_search_for_all_kinds_of_instance() {
    let models = [
        (14, RandomModel::Queens(1)),
        (13, RandomModel::Blocks(12)),
        (13, RandomModel::Diagonals(2)),
    ];
    for (n, model) in models {
        let mut by_the_join = 0;
        for (threads, board) in (1..5).zip(Generator::new(n, model).boards(1).unwrap()) {
            let instance = board.unwrap().into_instance();
            let completer = Completer::new(&instance).threads(threads);
            let report = completer.count_with_report().unwrap();
            by_the_join += usize::from(report.method() == Some(CompletionMethod::Join));
            assert_eq!(*report.answer(), completer.completions().unwrap().count() as u128);
        }
        assert!(by_the_join > 0, "{model:?}");
    }
}

#[test]
fn the_counts_for_a_queen_on_each_square_of_a_row_add_up_to_all_solutions() {
    for (n, row) in [(14, 0), (15, 6)] {
        let fraction = Mutex::new(None);
        let with_queen_in = |column| {
            let mut instance = Instance::new(n).unwrap();
            instance.add_queen(Square::new(row, column)).unwrap();
            Completer::new(&instance)
                .on_progress(|progress| *fraction.lock().unwrap() = progress.fraction())
                .count()
                .unwrap()
        };
        assert_eq!((0..n).map(with_queen_in).sum::<u128>(), crate::common::all_solutions(n));
        assert!(fraction.into_inner().unwrap().is_some_and(|done| (done - 1.0).abs() < 1e-6));
    }
}

#[test]
fn a_count_by_the_join_that_is_stopped_gives_no_number() {
    let instance = Instance::new(24).unwrap();
    let completer = Completer::new(&instance).threads(2).time_limit(Duration::from_millis(300));
    assert!(matches!(completer.count(), Err(Error::Stopped)));
}
