//! Finding one solution, and making puzzles.

use std::collections::BTreeSet;

use queenside::{
    Board, Completer, Instance, Solution, Square, find, find_first, find_random, puzzle,
};

#[track_caller]
fn assert_solves(found: Option<Solution>, n: usize) {
    assert_eq!(
        found.map(|found| Solution::new(found.columns()).unwrap().size()),
        (n != 2 && n != 3).then_some(n)
    );
}

#[test]
fn the_formula_solves_every_size() {
    for n in (0..500).chain(100_000..100_012) {
        assert_solves(find(n).unwrap(), n);
    }
    for n in 999_999_994..=1_000_000_000 {
        let columns = queenside::find::find_columns(n).unwrap().unwrap();
        assert!(columns.len() == n && columns.take(1000).all(|column| (column as usize) < n));
    }
}

#[test]
fn random_search_ends_on_a_solution() {
    for (n, seed) in (0..=70).flat_map(|n| (0..30).map(move |seed| (n, seed))) {
        assert_solves(find_random(n, seed).unwrap(), n);
    }
}

#[test]
fn ten_thousand_seeds_give_all_92_boards() {
    assert_eq!(
        (0..10_000).map(|seed| find_random(8, seed).unwrap()).collect::<BTreeSet<_>>().len(),
        92
    );
}

#[test]
fn a_million_random_queens_are_spread_over_the_board() {
    let mut cells = [[0; 10]; 10];
    find_random(1_000_000, 1)
        .unwrap()
        .unwrap()
        .queens()
        .for_each(|queen| cells[queen.row() / 100_000][queen.column() / 100_000] += 1);
    assert!(
        cells.as_flattened().iter().all(|queens| (5_000..=15_000).contains(queens)),
        "{cells:?}"
    );
}

/// These are a promise to those who publish a seed.
#[test]
fn a_seed_always_gives_the_same_board() {
    assert_eq!(find_random(10, 7).unwrap().unwrap().columns(), [5, 7, 4, 1, 3, 9, 6, 8, 2, 0]);
    assert_eq!(find_random(200_000, 7).unwrap().unwrap().columns()[..3], [151641, 158783, 108182]);
    let queens: Vec<_> = puzzle(10, 7)
        .unwrap()
        .unwrap()
        .queens()
        .map(|queen| (queen.row(), queen.column()))
        .collect();
    assert_eq!(queens, [(4, 3), (5, 9), (6, 6)]);
}

#[test]
fn first_solutions_are_a141843() {
    for n in 1..=32 {
        assert_eq!(
            find_first(n).unwrap().map(|first| first.columns().to_vec()),
            crate::common::first_solution(n),
            "n = {n}"
        );
    }
    assert_solves(find_first(0).unwrap(), 0);
}

fn completions(board: &Board, without: Option<Square>) -> u128 {
    let mut instance = Instance::new(board.size()).unwrap();
    board
        .queens()
        .filter(|&queen| Some(queen) != without)
        .for_each(|queen| assert!(instance.add_queen(queen).unwrap()));
    Completer::new(&instance).count().unwrap()
}

#[test]
fn a_puzzle_has_one_completion_and_no_needless_queen() {
    for (n, seed) in
        (4..=30).flat_map(|n| (0..20).map(move |seed| (n, seed))).chain([(0, 0), (1, 0), (100, 0)])
    {
        let puzzle = puzzle(n, seed).unwrap().unwrap();
        assert_eq!(completions(&puzzle, None), 1, "n = {n}, seed {seed}");
        assert!(
            puzzle.queens().all(|queen| completions(&puzzle, Some(queen)) > 1),
            "n = {n}, seed {seed}"
        );
    }
    assert_eq!([2, 3].map(|n| puzzle(n, 0).unwrap()), [None, None]);
}

#[test]
fn a_stopped_search_for_the_first_solution_gives_no_board() {
    let stopped =
        queenside::Completer::new(&Instance::new(64).unwrap()).stop_on(&true.into()).first();
    assert!(matches!(stopped, Err(queenside::Error::Stopped)));
}

/// The searches that branch only on squares come to the same board, in many seconds.
#[test]
fn a_first_solution_past_the_published_table_is_the_same_on_any_number_of_threads() {
    let expected = [
        0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7, 18, 20, 28, 30, 32, 35, 29, 27, 37, 33, 31, 36, 34, 19,
        17, 11, 13, 22, 6, 9, 24, 16, 21, 15, 25, 23, 26,
    ];
    let empty = Board::new(38);
    let [alone, shared] = [1, 3]
        .map(|threads| Completer::for_board(&empty).threads(threads).first_with_report().unwrap());
    assert_eq!(alone.answer().as_ref().unwrap().columns(), expected);
    assert_eq!(alone, shared);
}

#[test]
fn settled_rows_only_grow_and_never_pass_the_filled_ones() {
    let rows = std::sync::Mutex::new(Vec::new());
    let empty = Board::new(34);
    let completer = Completer::for_board(&empty).on_progress(|progress| {
        rows.lock().unwrap().extend(progress.rows_settled().zip(progress.rows_filled()));
    });
    completer.first().unwrap();
    let rows = rows.lock().unwrap();
    assert!(rows.is_sorted_by_key(|&(settled, _)| settled));
    assert!(rows.iter().all(|(settled, filled)| settled <= filled));
    assert!(rows.last().unwrap().0 >= 16);
}

#[test]
fn only_the_first_solution_gets_a_proof() {
    let empty = Board::new(8);
    let write = |solution: &Solution| {
        let folder = tempfile::tempdir().unwrap();
        let proof = queenside::complete::ProofFolder::create(folder.path()).unwrap();
        let written = proof.write(&Completer::for_board(&empty), solution);
        assert_eq!(written.is_ok(), folder.path().join("check.sh").exists());
        written.map_err(|error| error.kind())
    };
    let mut solutions = queenside::solutions(8).unwrap();
    assert!(write(&solutions.next().unwrap()).is_ok());
    assert_eq!(write(&solutions.next().unwrap()), Err(std::io::ErrorKind::InvalidInput));
    assert_eq!(write(&find(9).unwrap().unwrap()), Err(std::io::ErrorKind::InvalidInput));
}
