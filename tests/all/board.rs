//! Boards, solutions and symmetries, against the rule of the game written out plainly.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queenside::board::Symmetry;
use queenside::{Board, Line, NotASolution, PlaceError, Solution, Square};

fn attacks((r1, c1): (usize, usize), (r2, c2): (usize, usize)) -> bool {
    r1 == r2 || c1 == c2 || r1 + c2 == r2 + c1 || r1 + c1 == r2 + c2
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn board_takes_exactly_the_safe_queens(n in 0..9usize, squares in vec((0..10usize, 0..10usize), 0..40)) {
        let (mut board, mut placed) = (Board::new(n), Vec::new());
        for square in squares {
            let safe = square.0 < n && square.1 < n && !placed.iter().any(|&queen| attacks(queen, square));
            prop_assert_eq!(board.place(Square::new(square.0, square.1)).is_ok(), safe);
            placed.extend(safe.then_some(square));
        }
        placed.sort();
        prop_assert!(board.queens().map(|queen| (queen.row(), queen.column())).eq(placed.iter().copied()));
        prop_assert_eq!(board.to_solution().is_some(), placed.len() == n);
    }

    #[test]
    fn removing_a_queen_frees_exactly_her_lines(n in 0..7usize, steps in vec((any::<bool>(), (0..7usize, 0..7usize)), 0..60)) {
        let (mut board, mut placed) = (Board::new(n), Vec::new());
        for (is_removal, square) in steps {
            if is_removal {
                prop_assert_eq!(board.remove(square.into()), placed.contains(&square));
                placed.retain(|&queen| queen != square);
            } else {
                let is_on_board = square.0 < n && square.1 < n;
                let is_attacked = is_on_board && placed.iter().any(|&queen| attacks(queen, square));
                prop_assert_eq!(board.is_attacked(square.into()), is_attacked);
                if board.place(square.into()).is_ok() {
                    placed.push(square);
                }
            }
        }
        placed.sort();
        prop_assert_eq!(board.queens().map(Into::into).collect::<Vec<(usize, usize)>>(), placed);
    }
}

#[test]
fn a_solution_is_indexed_by_row() {
    let solution = Solution::new([1, 3, 0, 2]).unwrap();
    assert_eq!((solution[0], solution[3]), (1, 2));
    assert_eq!(solution[1..3], [3, 0]);
}

#[test]
fn lines_and_symmetries_are_read_from_their_names() {
    for line in [Line::Row, Line::Column, Line::Diagonal, Line::AntiDiagonal] {
        assert_eq!(line.to_string().parse(), Ok(line));
    }
    for symmetry in Symmetry::ALL {
        assert_eq!(symmetry.to_string().parse(), Ok(symmetry));
    }
    assert_eq!("Half-Turn".parse(), Ok(Symmetry::HalfTurn));
    assert!("rank".parse::<Line>().unwrap_err().to_string().contains("row, column"));
}

#[test]
fn only_solutions_pass_the_check() {
    // Every list of up to six columns, one column off the board included.
    for n in 0..=6usize {
        for code in 0..(n + 1).pow(n as u32) {
            let columns: Vec<_> =
                (0..n).map(|row| code / (n + 1).pow(row as u32) % (n + 1)).collect();
            let safe = |row: usize| {
                columns[row] < n
                    && (0..row).all(|above| !attacks((above, columns[above]), (row, columns[row])))
            };
            let checked =
                Solution::new(columns.iter().map(|&column| column as u32).collect::<Vec<_>>());
            assert_eq!(checked.is_ok(), (0..n).all(safe), "{columns:?}");
        }
    }
}

#[test]
fn a_fault_names_its_queens_and_their_line() {
    let fault = |columns: &[u32]| Solution::new(columns).unwrap_err().to_string();
    assert_eq!(
        fault(&[0, 1, 2, 3]),
        "the queens on row 0, column 0 and row 1, column 1 are on one diagonal"
    );
    assert_eq!(
        fault(&[0, 0, 0, 0, 0]),
        "the queens on row 0, column 0 and row 1, column 0 are on one column"
    );
    assert_eq!(
        fault(&[1, 3, 2, 0]),
        "the queens on row 1, column 3 and row 2, column 2 are on one anti-diagonal"
    );
    assert!(matches!(Solution::new([u32::MAX]), Err(NotASolution::OffBoard { .. })));

    let mut board = Board::new(usize::MAX);
    board.place(Square::new(2, 0)).unwrap();
    let refusal = board.place(Square::new(2, usize::MAX - 1));
    assert!(
        matches!(refusal, Err(PlaceError::Attacked { by, along: Line::Row, .. }) if by == Square::new(2, 0))
    );
    assert_eq!(board.place(Square::new(usize::MAX, 1)), Err(PlaceError::OffBoard));
}

#[test]
fn each_symmetry_does_what_its_name_says() {
    let solution = Solution::new([0, 2, 4, 1, 3]).unwrap();
    let images = [
        (Symmetry::Identity, [0, 2, 4, 1, 3]),
        (Symmetry::QuarterTurn, [4, 1, 3, 0, 2]),
        (Symmetry::HalfTurn, [1, 3, 0, 2, 4]),
        (Symmetry::ThreeQuarterTurn, [2, 4, 1, 3, 0]),
        (Symmetry::MirrorColumns, [4, 2, 0, 3, 1]),
        (Symmetry::MirrorRows, [3, 1, 4, 2, 0]),
        (Symmetry::Transpose, [0, 3, 1, 4, 2]),
        (Symmetry::AntiTranspose, [2, 0, 3, 1, 4]),
    ];
    assert_eq!(images.map(|(symmetry, _)| symmetry), Symmetry::ALL);
    for (symmetry, columns) in images {
        assert_eq!(solution.transformed(symmetry).columns(), columns, "{symmetry:?}");
    }
}

#[test]
fn canonical_means_least_of_the_eight_images() {
    for solution in (0..=10).flat_map(|n| queenside::solutions(n).unwrap()) {
        let least =
            Symmetry::ALL.map(|symmetry| solution.transformed(symmetry)).into_iter().min().unwrap();
        assert_eq!(solution.is_canonical(), solution == least, "{solution:?}");
        assert_eq!(Board::from(&solution).to_solution(), Some(solution));
    }
}

#[test]
fn verify_passes_a_changed_solution_only_if_no_two_queens_attack() {
    for n in 4..=34 {
        let solution = queenside::find_random(n, 1).unwrap().unwrap();
        for (a, b) in (0..n).flat_map(|a| (a..n).map(move |b| (a, b))) {
            // Two queens trade columns, or one takes the other's.
            for is_trade in [true, false] {
                let mut queens: Vec<_> =
                    solution.queens().map(|queen| (queen.row(), queen.column())).collect();
                let columns = (queens[a].1, queens[b].1);
                queens[a].1 = columns.1;
                queens[b].1 = if is_trade { columns.0 } else { columns.1 };
                let is_peaceful = (0..n).all(|i| (0..i).all(|j| !attacks(queens[i], queens[j])));
                let text = format!("{:?}", Vec::from_iter(queens.iter().map(|queen| queen.1)));
                let reader =
                    queenside::BoardReader::new(text.as_bytes(), queenside::Purpose::Verify);
                let (_, board) =
                    reader.base(queenside::format::Base::Zero).next().unwrap().unwrap();
                assert_eq!(board.verify().unwrap().is_solution(), is_peaceful, "{text}");
            }
        }
    }
}
