//! The search against a plain one, and the checker against damaged reasons.

use std::collections::HashMap;

use queenside_core::common::random::Random;

use super::{Layout, Position, smallest};
use crate::board::{Instance, Line, Square};
use crate::complete::open::Open;
use crate::complete::reason::{Cases, OpenLine, Reason};
use crate::complete::{Outcome, complete};

/// So many boards with peaceful queens, some blocked squares, and no completion.
fn dead_boards(n: usize, queens: usize, count: usize) -> Vec<Instance> {
    let mut random = Random::new(count as u64);
    let blocked = if queens < 2 { 2 * n } else { n / 2 };
    let boards = std::iter::repeat_with(move || {
        let mut square = || Square::new(random.below(n), random.below(n));
        let mut board = Instance::new(n).unwrap();
        (0..queens).for_each(|_| _ = board.add_queen(square()));
        (0..blocked).for_each(|_| board.block(square()).unwrap());
        board
    });
    let dead = boards.take(100_000).filter(|board| {
        Open::new(board).unwrap().is_some() && complete(board).unwrap() == Outcome::Impossible
    });
    let dead: Vec<_> = dead.take(count).collect();
    assert_eq!(dead.len(), count, "n = {n} with {queens} queens");
    dead
}

fn cases_for(board: &Instance, work: u64) -> Cases {
    let open = Open::new(board).unwrap().unwrap();
    smallest(&Position::new(&open, &Layout::new(&open).unwrap()), work).unwrap()
}

/// The fewest dead ends, and then the fewest lines to look at, over all orders of all lines.
fn plainly_smallest(
    board: &Instance,
    queens: Vec<Square>,
    known: &mut HashMap<Vec<Square>, (usize, usize)>,
) -> (usize, usize) {
    if let Some(&size) = known.get(&queens) {
        return size;
    }
    let n = board.size();
    let mut best = (usize::MAX, 0);
    for (kind, index) in [Line::Row, Line::Column]
        .into_iter()
        .flat_map(|kind| (0..n).map(move |index| (kind, index)))
    {
        let line = OpenLine::through(kind, Square::new(index, index));
        if queens.iter().any(|&queen| OpenLine::through(kind, queen) == line) {
            continue;
        }
        let mut size = (0, 1);
        for square in (0..n).map(|place| line.square_at(place)) {
            if !board.is_blocked(square)
                && queens.iter().all(|queen| queen.line_to(square).is_none())
            {
                let mut more = [&queens[..], &[square]].concat();
                more.sort();
                let (dead_ends, lines) = plainly_smallest(board, more, known);
                size = (size.0 + dead_ends, size.1 + lines);
            }
        }
        best = best.min((size.0.max(1), size.1));
    }
    known.insert(queens, best);
    best
}

#[test]
fn with_enough_work_the_reason_is_the_smallest_of_all() {
    for (n, queens) in [(5, 0), (6, 0), (6, 1), (7, 1), (8, 2), (9, 3)] {
        for board in dead_boards(n, queens, 12) {
            let cases = cases_for(&board, u64::MAX);
            let expected = plainly_smallest(&board, board.queens().collect(), &mut HashMap::new());
            assert_eq!((cases.dead_ends(), cases.lines_to_look_at()), expected, "{board:?}");
        }
    }
}

#[test]
fn a_search_that_runs_out_of_work_still_gives_a_true_reason() {
    for board in dead_boards(10, 3, 20) {
        let sizes = [0, 3_000, 30_000, 300_000, u64::MAX].map(|work| {
            let reason = Reason::by_cases(&board, cases_for(&board, work)).unwrap();
            reason.cases().unwrap().dead_ends()
        });
        assert!(sizes.iter().all(|&size| size >= sizes[4] && size <= sizes[0]), "{sizes:?}");
    }
}

/// Every reason that differs from this one by one fault.
fn damaged(cases: &Cases, n: usize) -> Vec<Cases> {
    let mut all = Vec::new();
    let mut damage = |change: &dyn Fn(&mut Cases)| {
        all.push(cases.clone());
        change(all.last_mut().unwrap());
    };
    let moved = |square: Square, line: OpenLine, by: usize| {
        line.square_at(by + if line.kind() == Line::Row { square.column() } else { square.row() })
    };
    for (index, (square, line)) in cases.forced().enumerate() {
        damage(&|it| _ = it.forced.remove(index));
        damage(&|it| it.forced.insert(index, it.forced[index]));
        damage(&|it| it.forced[index].square = moved(square, line, 1));
        damage(&|it| it.forced[index].only_one_in = Line::Diagonal);
        // A line that has its queen has no free square either, but is no dead end.
        damage(&|it| (it.line, it.cases) = (line, Vec::new()));
    }
    damage(&|it| (it.line, it.cases) = (OpenLine::through(Line::Row, (n, n).into()), Vec::new()));
    for (index, (square, rest)) in cases.cases().enumerate() {
        damage(&|it| _ = it.cases.remove(index));
        damage(&|it| it.cases[index] = it.cases[(index + 1) % it.cases.len()].clone());
        damage(&|it| it.cases[index].0 = moved(square, it.line, 1));
        damage(&|it| it.cases[index].0 = moved(square, it.line, n));
        for worse in damaged(rest, n) {
            damage(&|it| it.cases[index].1 = worse.clone());
        }
    }
    all
}

#[test]
fn a_damaged_reason_is_rejected() {
    let mut rejected = 0;
    for board in dead_boards(8, 2, 30) {
        let cases = cases_for(&board, u64::MAX);
        assert!(Reason::by_cases(&board, cases.clone()).is_ok());
        for worse in damaged(&cases, 8) {
            assert!(Reason::by_cases(&board, worse.clone()).is_err(), "{board:?}\n{worse:?}");
            rejected += 1;
        }
    }
    assert!(rejected > 1000, "{rejected}");
}

#[test]
fn no_reason_passes_on_a_board_that_has_a_completion() {
    let mut tried = 0;
    for board in dead_boards(8, 3, 100) {
        let cases = cases_for(&board, u64::MAX);
        for queen in board.queens() {
            let mut fewer = board.clone();
            fewer.retain_queens(|other| other != queen);
            if complete(&fewer).unwrap() != Outcome::Impossible {
                assert!(Reason::by_cases(&fewer, cases.clone()).is_err(), "{fewer:?}");
                tried += 1;
            }
        }
    }
    assert!(tried > 100, "{tried}");
}
