//! Reasons by cases, hints and levels, held to a plain model of their rules.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use queenside::complete::{Cases, Hint, Level, OpenLine, StepKind};
use queenside::find::{puzzle_of_level, puzzles_of_level};
use queenside::{Completer, Error, Instance, Line, Reason, Square};

fn board(n: usize, queens: &[(usize, usize)]) -> Instance {
    let mut board = Instance::new(n).unwrap();
    queens.iter().for_each(|&queen| _ = board.add_queen(queen.into()).unwrap());
    board
}

fn with(board: &Instance, queens: &[Square]) -> Instance {
    let mut board = board.clone();
    queens.iter().for_each(|&queen| _ = board.add_queen(queen).unwrap());
    board
}

fn count(board: &Instance) -> u128 {
    Completer::new(board).count().unwrap()
}

fn reason(board: &Instance) -> Option<Reason> {
    Completer::new(board).find_with_report().unwrap().reason().cloned()
}

fn hints(board: &Instance) -> Vec<Hint> {
    Completer::new(board).hints().unwrap().collect::<Result<_, _>>().unwrap()
}

/// The free squares of a row or column. `None` if it has a queen.
fn free(board: &Instance, kind: Line, index: usize) -> Option<Vec<Square>> {
    let queens: Vec<_> = board.queens().collect();
    let at = |place| Square::from(if kind == Line::Row { (index, place) } else { (place, index) });
    let squares: Vec<_> = (0..board.size()).map(at).collect();
    let is_free = |&square: &Square| {
        queens.iter().all(|queen| queen.line_to(square).is_none()) && !board.is_blocked(square)
    };
    let is_open = !squares.iter().any(|square| queens.contains(square));
    is_open.then(|| squares.into_iter().filter(is_free).collect())
}

fn free_in(board: &Instance, line: OpenLine) -> Vec<Square> {
    free(board, line.kind(), line.index()).expect("the line is open")
}

fn open_lines(board: &Instance) -> impl Iterator<Item = Vec<Square>> {
    let lines = (0..board.size()).flat_map(|index| [(Line::Row, index), (Line::Column, index)]);
    lines.filter_map(|(kind, index)| free(board, kind, index))
}

/// Follows the rules in the documentation of `Cases`.
fn assert_refutes(cases: &Cases, board: &Instance) {
    let mut board = board.clone();
    for (square, line) in cases.forced() {
        assert_eq!(free_in(&board, line), [square]);
        board = with(&board, &[square]);
    }
    let squares: Vec<_> = cases.cases().map(|(square, _)| square).collect();
    assert_eq!(free_in(&board, cases.line()), squares);
    cases.cases().for_each(|(square, rest)| assert_refutes(rest, &with(&board, &[square])));
}

/// The board with all forced queens. `None` at a dead end.
fn after_forced_queens(board: &Instance) -> Option<Instance> {
    match open_lines(board).min_by_key(Vec::len).as_deref() {
        Some([]) => None,
        Some(only @ [_]) => after_forced_queens(&with(board, only)),
        _ => Some(board.clone()),
    }
}

/// Follows the definitions of `Level`, for a board with one completion.
fn plain_level(board: &Instance) -> Level {
    let mut board = after_forced_queens(board).unwrap();
    if board.to_solution().is_some() {
        return Level::Easy;
    }
    let fails = |&square: &Square| after_forced_queens(&with(&board, &[square])).is_none();
    let Some(square) = open_lines(&board).flatten().find(fails) else { return Level::Hard };
    board.block(square).unwrap();
    plain_level(&board).max(Level::Medium)
}

#[test]
fn every_dead_board_of_up_to_three_queens_at_size_8_has_a_short_reason() {
    let mut boards = vec![Vec::new()];
    let (mut dead, mut most_dead_ends) = ([0; 3], [0; 3]);
    for queens in 0..3 {
        let squares = (0..64).map(|index| Square::new(index / 8, index % 8));
        let longer = |board: &Vec<Square>| -> Vec<_> {
            let fits =
                |&new: &Square| board.iter().all(|&old| old < new && old.line_to(new).is_none());
            squares.clone().filter(fits).map(|new| [&board[..], &[new]].concat()).collect()
        };
        boards = boards.iter().flat_map(longer).collect();
        for squares in &boards {
            let board = with(&board(8, &[]), squares);
            let Some(reason) = reason(&board) else { continue };
            dead[queens] += 1;
            let words = format!("{reason:#}");
            assert!(!words.contains("weigh") && !words.contains("exhaustive"), "{words}");
            match reason.cases() {
                Some(cases) => {
                    assert_refutes(cases, &board);
                    most_dead_ends[queens] = cases.dead_ends().max(most_dead_ends[queens]);
                }
                None => {
                    assert!(words.contains("have free squares") && !words.contains('\n'), "{words}")
                }
            }
        }
    }
    // The boards that are alive are the parts of the 92 solutions.
    let parts = queenside::solutions(8).unwrap().flat_map(|solution| {
        let rows = (0..256u32).filter(|rows| rows.count_ones() == 3);
        let part =
            |rows: u32| solution.queens().filter(|queen| rows >> queen.row() & 1 == 1).collect();
        rows.map(part).collect::<Vec<Vec<_>>>()
    });
    assert_eq!(dead[2], boards.len() - parts.collect::<BTreeSet<_>>().len());
    assert_eq!(most_dead_ends, [0, 7, 4]);
}

#[test]
fn cases_are_told_in_indented_lines() {
    let reason = reason(&board(8, &[(0, 6), (4, 1)])).unwrap();
    let sentence = "row 3 has 3 free squares, and each leads to a dead end (5 dead ends in all)";
    assert_eq!(reason.to_string(), sentence);
    let cases = "
  case 1, a queen on (3, 4): row 1 has 2 free squares
    case 1.1, a queen on (1, 0): row 6 must take (6, 2), and then column 3 has no free square
    case 1.2, a queen on (1, 3): row 5 must take (5, 5), row 6 must take (6, 2), and then row 7 has no free square
  case 2, a queen on (3, 5): row 5 must take (5, 4), row 1 must take (1, 2), and then row 6 has no free square
  case 3, a queen on (3, 7): column 4 must take (5, 4), and then row 7 has 2 free squares
    case 3.1, a queen on (7, 0): column 5 has no free square
    case 3.2, a queen on (7, 5): column 0 has no free square
  (a square is (row, column), from 0; a row or column must take its only free square)";
    assert_eq!(format!("{reason:#}"), format!("{sentence}{cases}"));
}

#[test]
fn each_step_is_true_of_its_own_board() {
    let given = board(8, &[(0, 6), (4, 1)]);
    let steps = reason(&given).unwrap().steps();
    for step in &steps {
        let (queens, line) = (step.queens(), step.line().unwrap());
        let before = || with(&given, &queens[..queens.len() - 1]);
        match step.kind() {
            StepKind::Forced => assert_eq!(free_in(&before(), line), step.squares()),
            StepKind::Try => {
                assert!(free_in(&before(), line).contains(step.tried().last().unwrap()))
            }
            StepKind::Conclusion => assert!(queens.is_empty()),
            _ => assert_eq!(free_in(&with(&given, queens), line), step.squares()),
        }
        assert_eq!(step.tried().len(), step.case().split_terminator('.').count());
    }
    let dead_ends = steps.iter().filter(|step| step.kind() == StepKind::DeadEnd);
    assert!(dead_ends.map(|step| step.case()).eq(["1.1", "1.2", "2", "3.1", "3.2"]));
    assert_eq!(steps[1].sentence(), "Case 1: try a queen on row 3, column 4.");
    assert_eq!(steps.last().unwrap().kind(), StepKind::Conclusion);
}

#[test]
fn a_large_board_with_few_open_rows_has_cases_too() {
    // The top three rows are confined to three columns, and no queen attacks that corner.
    let corner = || (0..9).map(|index| Square::new(index / 3, index % 3));
    let solution = queenside::find_random(300, 1).unwrap().unwrap();
    let is_clear = |queen: &Square| corner().all(|square| square.line_to(*queen).is_none());
    let queens: Vec<_> = solution.queens().skip(100).filter(is_clear).collect();
    let mut board = with(&board(300, &[]), &queens);
    for (row, column) in (0..3).flat_map(|row| (3..300).map(move |column| (row, column))) {
        board.block(Square::new(row, column)).unwrap();
    }
    let reason = reason(&board).unwrap();
    assert_refutes(reason.cases().unwrap(), &board);
    assert_eq!(reason.cases().unwrap().dead_ends(), 3);
}

#[test]
fn hints_lead_from_a_puzzle_of_each_level_to_its_solution() {
    let mut followed = 0;
    for (n, &level) in [5, 6, 8, 9, 10, 12]
        .into_iter()
        .flat_map(|n| Level::ALL.iter().map(move |level| (n, level)))
    {
        for puzzle in puzzles_of_level(n, level, 7).take(4) {
            let puzzle = Instance::try_from(&puzzle.unwrap()).unwrap();
            assert_eq!((count(&puzzle), plain_level(&puzzle)), (1, level));
            assert_eq!(Completer::new(&puzzle).level().unwrap(), Some(level));
            let (mut board, mut needed) = (puzzle.clone(), Level::Easy);
            for hint in hints(&puzzle) {
                assert_eq!(Completer::new(&board).hint().unwrap(), hint);
                match &hint {
                    Hint::Forced { square, line, .. } => {
                        assert_eq!(free_in(&board, *line), [*square])
                    }
                    Hint::RuleOut { square, line, left, reason, .. } => {
                        assert_eq!(free_in(&board, *line).len(), left + 1);
                        assert!(free_in(&board, *line).contains(square));
                        let cases = reason.cases().unwrap();
                        assert_refutes(cases, &with(&board, &[*square]));
                        needed = needed.max(if cases.dead_ends() == 1 {
                            Level::Medium
                        } else {
                            Level::Hard
                        });
                    }
                    Hint::Solved { solution, .. } => {
                        assert_eq!(board.to_solution().as_ref(), Some(solution))
                    }
                    other => panic!("{other}"),
                }
                hint.apply(&mut board).unwrap();
            }
            assert!(board.verify_against(&puzzle).unwrap().is_solution());
            assert_eq!(needed, level);
            followed += 1;
        }
    }
    assert!(followed >= 56, "{followed}");
}

#[test]
fn a_puzzle_has_no_queen_that_its_level_can_do_without() {
    for &level in Level::ALL {
        let puzzle = puzzle_of_level(11, level, 3).unwrap().unwrap();
        for queen in puzzle.queens() {
            let mut fewer = puzzle.clone();
            fewer.remove(queen);
            assert!(Completer::for_board(&fewer).level().unwrap().is_none_or(|new| new > level));
        }
    }
}

#[test]
fn small_boards_lack_some_levels() {
    let sizes = |level| -> Vec<_> {
        (1..=12).filter(|&n| puzzle_of_level(n, level, 1).unwrap().is_none()).collect()
    };
    assert_eq!(sizes(Level::Easy), [2, 3]);
    assert_eq!(sizes(Level::Medium), [1, 2, 3, 4]);
    assert_eq!(sizes(Level::Hard), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert!(puzzles_of_level(9, Level::Hard, 1).all(|puzzle| {
        let puzzle = Instance::try_from(&puzzle.unwrap()).unwrap();
        (count(&puzzle), plain_level(&puzzle)) == (1, Level::Hard)
    }));
    assert_eq!(Completer::new(&board(8, &[])).level().unwrap(), None);
    assert_eq!(Completer::new(&board(4, &[(0, 0)])).level().unwrap(), None);
}

#[test]
fn hints_on_any_board_are_true_and_come_to_an_end() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut kinds = BTreeSet::new();
    for _ in 0..300 {
        let n = random.usize(1..10);
        let mut square = || Square::new(random.usize(..n), random.usize(..n));
        let mut board = with(&board(n, &[]), &[square(), square(), square()][..n % 4]);
        (0..n / 2).for_each(|_| board.block(square()).unwrap());
        for hint in hints(&board) {
            let (before, completions) = (board.clone(), count(&board));
            hint.apply(&mut board).unwrap();
            match &hint {
                Hint::Choice { .. } => assert!((1..completions).contains(&count(&board))),
                Hint::TakeBack { queens, .. } => {
                    assert!(completions == 0 && count(&board) > 0);
                    assert!(queens.iter().all(|&queen| count(&with(&board, &[queen])) == 0));
                }
                Hint::Impossible { .. } => {
                    let mut bare = Instance::new(n).unwrap();
                    before.blocked_squares().for_each(|square| bare.block(square).unwrap());
                    assert_eq!(count(&bare), 0);
                }
                _ => assert!(completions > 0 && count(&board) == completions),
            }
            assert_eq!(hint.steps().last().unwrap().squares(), hint.squares());
            kinds.insert(hint.name());
        }
    }
    assert_eq!(kinds.len(), 6, "{kinds:?}");
}

#[test]
fn only_the_players_own_queens_are_taken_back_and_the_latest_first() {
    let dead = board(8, &[(0, 6), (4, 1)]);
    let hint = |moves: &[(usize, usize)]| {
        let hints = Completer::new(&dead).hints().unwrap();
        hints.moves(moves.iter().map(|&square| square.into())).next().unwrap().unwrap()
    };
    assert_eq!(hints(&dead)[0].squares(), [Square::new(4, 1)]);
    assert_eq!(hint(&[(4, 1), (0, 6)]).squares(), [Square::new(0, 6)]);
    assert_eq!(hint(&[(4, 1), (7, 7)]).squares(), [Square::new(4, 1)]);
    assert!(matches!(hint(&[]), Hint::Impossible { .. }));
}

#[test]
fn hints_stop_when_told_and_refuse_a_large_board() {
    let (empty, stop) = (board(8, &[]), AtomicBool::new(true));
    assert!(matches!(Completer::new(&empty).stop_on(&stop).hint(), Err(Error::Stopped)));
    assert!(matches!(Completer::new(&board(128, &[])).hint(), Ok(Hint::Choice { .. })));
    let refusal = Completer::new(&board(129, &[])).hint().unwrap_err();
    assert_eq!(refusal.to_string(), "explaining a board goes up to n = 128");
}
