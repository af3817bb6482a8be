//! Each method by itself against a plain search. In a whole run the quickest method decides, so
//! on boards small enough for a plain search the others would never be tried.

use std::sync::Arc;

use queenside_core::common::random::Random;
use queenside_core::common::stop::Stop;

use super::Completer;
use super::cover::Cover;
use super::crew::Crew;
use super::exact::{Pause, Searched, Walk};
use super::guided::{End, Run};
use super::learning::Learner;
use super::line::BoardLine;
use super::matching::{self, Matched};
use super::open::Open;
use super::reason::{ForcedQueen, Reason, WeightedLine};
use super::relaxation::{self, Relaxation, Stage};
use super::{forced, interior, tight};
use crate::board::{Board, Instance, Line, Square};

/// Seeded boards with blocked rectangles, scattered blocks, excluded diagonals and a given queen,
/// each with whether it can be completed.
pub(super) fn boards(count: usize) -> impl Iterator<Item = (Instance, bool)> {
    let mut random = Random::new(15);
    (0..count).map(move |_| {
        let n = 4 + random.below(7);
        let mut instance = Instance::new(n).unwrap();
        let mut any_square = || Square::new(random.below(n), random.below(n));
        for _ in 0..any_square().row() {
            let (square, size) = (any_square(), any_square());
            match size.row() + size.column() {
                0 => instance.add_queen(square).map(drop).unwrap(),
                1..3 => instance.exclude(Line::Diagonal, square).unwrap(),
                3 => instance.exclude(Line::AntiDiagonal, square).unwrap(),
                _ => {
                    for row in square.row()..n.min(square.row() + size.row()) {
                        for column in square.column()..n.min(square.column() + size.column()) {
                            instance.block(Square::new(row, column)).unwrap();
                        }
                    }
                }
            }
            instance.block(any_square()).unwrap();
        }
        let is_possible = plain_search(&instance, &Board::new(n), 0);
        (instance, is_possible)
    })
}

/// Seeded boards on which shares mostly fit, but only just: random queens in the top rows, a band of
/// excluded diagonals, or few free squares.
pub(super) fn tight_boards(count: usize) -> impl Iterator<Item = (Instance, bool)> {
    let mut random = Random::new(16);
    (0..count).map(move |index| {
        let n = 8 + random.below(5);
        let mut instance = Instance::new(n).unwrap();
        match index % 3 {
            0 => {
                for row in 0..2 + random.below(2) {
                    instance.add_queen(Square::new(row, 2 * row + random.below(n / 3))).unwrap();
                }
            }
            1 => {
                for step in 0..1 + random.below(3) {
                    instance.exclude(Line::Diagonal, Square::new(step, 0)).unwrap();
                    instance.exclude(Line::Diagonal, Square::new(0, step)).unwrap();
                }
            }
            _ => {}
        }
        let blocked_in_ten = if index % 3 == 2 { 4 } else { 1 };
        for at in (0..n * n).filter(|_| random.below(10) < blocked_in_ten) {
            instance.block(Square::new(at / n, at % n)).unwrap();
        }
        let is_possible = plain_search(&instance, &Board::new(n), 0);
        (instance, is_possible)
    })
}

#[test]
fn a_descent_lists_what_the_exact_search_lists() {
    let mut listed = 0;
    for (instance, is_possible) in boards(250).chain(tight_boards(60)) {
        let completer = Completer::new(&instance);
        let all = completer.completions().unwrap().take(40);
        let all = all.collect::<Result<Vec<_>, _>>().unwrap();
        let mut descent = completer.first_completions(40).unwrap();
        assert_eq!(descent.by_ref().collect::<Result<Vec<_>, _>>().unwrap(), all);
        assert_eq!(descent.reason().is_none(), is_possible);
        assert_eq!(completer.first().unwrap().as_ref(), all.first());
        listed += all.len();
    }
    assert!(listed > 1000, "{listed}");
}

fn plain_search(instance: &Instance, board: &Board, row: usize) -> bool {
    row == instance.size()
        || (0..instance.size()).map(|column| Square::new(row, column)).any(|square| {
            let mut board = board.clone();
            !instance.is_blocked(square)
                && instance.queens_in(row).all(|given| given == square)
                && board.place(square).is_ok()
                && plain_search(instance, &board, row + 1)
        })
}

fn by_matching(open: &Open) -> Option<Vec<WeightedLine>> {
    match matching::match_lines(open, u64::MAX, &Stop::default()).unwrap() {
        Matched::Refuted(lines) => Some(lines),
        Matched::All => None,
        Matched::Unfinished => panic!("the probes cannot run out"),
    }
}

fn by_relaxation(cover: &Cover, n: usize) -> Option<Vec<WeightedLine>> {
    let mut relaxation = Relaxation::new(cover).unwrap();
    (0..60).find_map(|_| match relaxation.stage(cover, &cover.squares, &Stop::default()).unwrap() {
        Stage::Refuted(rates) => Some(
            relaxation::simplest_certificate(cover, &rates, n, &Stop::default()).unwrap().unwrap(),
        ),
        Stage::Misfit(_) => None,
    })
}

fn by_interior(cover: &Cover, n: usize) -> Option<Vec<WeightedLine>> {
    let weights = interior::refute(cover, &Stop::default()).unwrap()?;
    Some(relaxation::simplest_certificate(cover, &weights, n, &Stop::default()).unwrap().unwrap())
}

/// In many short turns.
fn by_learning(cover: &Arc<Cover>) -> Option<Vec<Square>> {
    let crew = Crew::new(1, Stop::default(), Default::default()).unwrap();
    let mut learner = Learner::new(cover).unwrap();
    loop {
        match learner.find(3000, &crew).unwrap() {
            Searched::Found(queens) => return Some(queens),
            Searched::Exhausted => return None,
            Searched::Unfinished => {}
        }
    }
}

/// These take hundreds of conflicts, so that it also restarts and forgets.
#[test]
fn learning_agrees_with_the_exact_search_on_boards_that_may_go_either_way() {
    let mut random = Random::new(3);
    let mut verdicts = [0; 2];
    for n in (12..30).flat_map(|n| [n; 25]) {
        let mut instance = Instance::new(n).unwrap();
        for at in (0..n * n).filter(|_| random.below(n) >= 7) {
            instance.block(Square::new(at / n, at % n)).unwrap();
        }
        let open = Open::new(&instance).unwrap().unwrap();
        let cover = Arc::new(Cover::whole(&open, &Stop::default()).unwrap());
        let is_possible = Walk::new(&cover).unwrap().advance(&mut { u64::MAX }) == Pause::Found;
        let found = by_learning(&cover).map(|queens| open.solution(queens, &instance).unwrap());
        assert_eq!(found.is_some(), is_possible);
        verdicts[usize::from(is_possible)] += 1;
    }
    assert!(verdicts.iter().all(|&boards| boards > 50), "{verdicts:?}");
}

#[test]
fn a_matching_fails_exactly_where_some_lines_have_too_few_partners() {
    let mut refuted = 0;
    for (instance, is_possible) in boards(1500) {
        let Some(open) = Open::new(&instance).unwrap() else { continue };
        // Hall's condition, on every set of open rows and every set of open columns.
        let lines: Vec<_> = open.lines().collect();
        let lacks_partners = lines.chunks(open.rows.len().max(1)).any(|side| {
            Line::ALL.into_iter().any(|kind| {
                let partners = side.iter().map(|&line| {
                    let squares = open.across(line).iter().map(|&place| line.square_at(place));
                    let free = squares.filter(|&square| open.is_free(square));
                    free.fold(0u32, |set, square| set | 1 << kind.through(square, open.n))
                });
                let partners: Vec<_> = partners.collect();
                (0..1u64 << side.len()).any(|set| {
                    let met = queenside_core::common::bits::members(set)
                        .fold(0, |met, line| met | partners[line]);
                    met.count_ones() < set.count_ones()
                })
            })
        });
        let certificate = by_matching(&open);
        assert_eq!(certificate.is_some(), lacks_partners);
        if let Some(lines) = certificate {
            assert!(!is_possible && Reason::checked(&instance, &[], lines).is_ok());
            refuted += 1;
        }
    }
    assert!(refuted > 50, "{refuted}");
}

#[test]
fn the_methods_on_a_cover_agree_with_a_plain_search() {
    let stop = Stop::default();
    let (mut beyond_matchings, mut by_tight_lines) = (0, 0);
    for (instance, is_possible) in boards(3000) {
        let Some(mut open) = Open::new(&instance).unwrap() else { continue };
        let forced = forced::propagate(&mut open, &stop).unwrap();
        if forced.dead_line.is_some() {
            assert!(!is_possible);
            continue;
        }
        let whole = Arc::new(Cover::whole(&open, &stop).unwrap());
        let certificates = [by_relaxation(&whole, open.n), by_interior(&whole, open.n)];
        if certificates[0].is_some() {
            assert!(certificates[1].is_some());
            beyond_matchings += usize::from(by_matching(&open).is_none());
        }
        for lines in certificates.into_iter().flatten() {
            assert!(!is_possible && Reason::checked(&instance, &forced.queens, lines).is_ok());
        }
        let found = by_learning(&whole).map(|queens| open.solution(queens, &instance).unwrap());
        assert_eq!(found.is_some(), is_possible);
        let mut run = Run::new(&whole, 1, u64::MAX, &stop).unwrap();
        match run.search(&Relaxation::new(&whole).unwrap()).unwrap() {
            End::Found(queens) => assert!(open.solution(queens, &instance).is_ok()),
            End::Refuted => assert!(!is_possible),
            End::OutOfWork => panic!("the work cannot run out"),
        }

        let lines = tight::tight_lines(&open, &stop).unwrap();
        let tight = Arc::new(Cover::of_lines(&open, lines, &stop).unwrap());
        for lines in
            [by_relaxation(&tight, open.n), by_interior(&tight, open.n)].into_iter().flatten()
        {
            assert!(Reason::checked(&instance, &forced.queens, lines).is_ok());
        }
        let is_refuted = Walk::new(&tight).unwrap().advance(&mut { u64::MAX }) == Pause::Exhausted;
        assert_eq!(by_learning(&tight).is_none(), is_refuted);
        if is_refuted {
            assert!(!is_possible);
            by_tight_lines += 1;
        }
    }
    assert!(beyond_matchings > 20 && by_tight_lines > 2, "{beyond_matchings}, {by_tight_lines}");
}

#[test]
fn a_damaged_certificate_is_rejected() {
    let stop = Stop::default();
    let mut damaged = 0;
    for (instance, _) in boards(1500) {
        let Some(open) = Open::new(&instance).unwrap() else { continue };
        let n = open.n;
        let cover = Cover::whole(&open, &stop).unwrap();
        for lines in [by_matching(&open), by_relaxation(&cover, n)].into_iter().flatten() {
            let passes = |lines: &[_]| Reason::checked(&instance, &[], lines.to_vec()).is_ok();
            let with = |index: usize, weight| {
                let mut lines = lines.clone();
                lines[index] =
                    WeightedLine::new(lines[index].kind(), lines[index].first_square(), weight);
                lines
            };
            assert!(passes(&lines));
            let total: i64 = lines.iter().map(|line| line.weight()).sum();
            // The total is no longer negative; a line counts twice; the board is another.
            assert!(!passes(&with(0, lines[0].weight() - total)));
            let needy = *lines.iter().find(|line| line.weight() < 0).unwrap();
            assert!(!passes(&[&lines[..], &[needy]].concat()));
            assert!(Reason::checked(&Instance::new(n).unwrap(), &[], lines.clone()).is_err());
            // Each weight is as low as its squares allow, unless it has none.
            for index in (0..lines.len()).filter(|&index| lines[index].weight() > 0) {
                assert!(!passes(&with(index, lines[index].weight() - 1)));
                damaged += 1;
            }
        }
    }
    assert!(damaged > 500, "{damaged}");
}

#[test]
fn no_certificate_passes_on_a_board_that_has_a_completion() {
    let mut random = Random::new(2);
    for (instance, _) in boards(400).filter(|&(_, is_possible)| is_possible) {
        let n = instance.size();
        for _ in 0..200 {
            // A few squares are past the edge.
            let mut any = || {
                let square = Square::new(random.below(n + 1), random.below(n));
                (square, Line::ALL[random.below(4)], [-2, -1, -1, 1, i64::MIN][random.below(5)])
            };
            let forced = (0..any().0.column() % 3).map(|_| any());
            let forced: Vec<_> = forced
                .map(|(square, only_one_in, _)| ForcedQueen { square, only_one_in })
                .collect();
            let lines = (0..any().0.column() % 4).map(|_| any());
            let lines = lines.map(|(square, kind, weight)| WeightedLine::new(kind, square, weight));
            assert!(Reason::checked(&instance, &forced, lines.collect()).is_err());
        }
    }
}

#[test]
fn a_queen_that_is_not_forced_is_rejected() {
    let mut instance = Instance::new(8).unwrap();
    (1..8).for_each(|column| instance.block(Square::new(0, column)).unwrap());
    (2..8).for_each(|column| instance.block(Square::new(1, column)).unwrap());
    let check = |only_one_in| {
        let forced = [ForcedQueen { square: Square::new(0, 0), only_one_in }];
        let dead = BoardLine { kind: Line::Row, number: 1 }.weighted(-1, 8);
        Reason::checked(&instance, &forced, vec![dead]).is_ok()
    };
    assert_eq!(Line::ALL.map(check), [true, false, false, false]);
}
