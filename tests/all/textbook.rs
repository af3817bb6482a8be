//! The classroom searches: their results, their events and their nodes.

use std::ops::ControlFlow::{Break, Continue};

use crate::common::{all_solutions, for_each_event, found_by, nodes_per_level};
use queenside::textbook::{Event, Profile, Search};
use queenside::{Error, Square};

fn largest(search: Search) -> usize {
    if search == Search::Naive { 5 } else { 9 }
}

fn profile(search: Search, n: usize) -> Vec<u64> {
    let mut profile = Profile::new(n);
    for_each_event(search, n, |event| profile.record(event));
    profile.nodes().to_vec()
}

#[test]
fn every_search_finds_every_solution_once_and_in_order() {
    for &search in Search::ALL {
        for n in 0..=largest(search) {
            let mut found = found_by(search, n);
            if !search.is_lexicographic() {
                found.sort();
            }
            assert_eq!(found.len() as u128, all_solutions(n), "{search}, n = {n}");
            assert!(found.is_sorted_by(|a, b| a < b), "{search}, n = {n}");
            assert!(
                found.iter().all(|solution| queenside::Solution::new(solution.columns()).is_ok())
            );
        }
    }
}

#[test]
fn leetcode_examples_hold_for_every_search() {
    for &search in Search::ALL {
        let four = [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]];
        assert_eq!(search.solve_n_queens(4).unwrap(), four);
        assert_eq!(search.solve_n_queens(1).unwrap(), [["Q"]]);
        assert_eq!(search.solve_n_queens(0).unwrap(), [[""; 0]]);
        assert!(search.solve_n_queens(3).unwrap().is_empty());
    }
    assert!(matches!(queenside::solve_n_queens(15), Err(Error::TooLarge { limit: 14, .. })));
}

#[test]
fn row_by_row_searches_have_knuths_profile() {
    for search in [Search::Scan, Search::Arrays, Search::Clone, Search::Bitmask] {
        for n in 0..=if search == Search::Bitmask { 12 } else { 10 } {
            assert_eq!(profile(search, n), nodes_per_level(n), "{search}, n = {n}");
        }
    }
}

#[test]
fn naive_search_tests_every_choice() {
    assert_eq!([4, 5].map(|n| profile(Search::Naive, n)[n]), [1_820, 53_130]);
}

#[test]
fn naive_search_refuses_with_the_number_of_choices() {
    let sizes = [
        (8, "4,426,165,368"),
        (9, "260,887,834,350"),
        (10, "17,310,309,456,440"),
        (64, "about 7.5e141"),
    ];
    for (n, expected) in sizes {
        let Err(Error::TooManyChoices { choices, .. }) = Search::Naive.run(n, |_| Break(())) else {
            panic!("n = {n}")
        };
        assert_eq!(choices, expected);
    }
}

#[test]
fn events_replay_to_the_board_that_is_reported() {
    for &search in Search::ALL {
        let (mut queens, mut tried, mut refusals) = (Vec::<Square>::new(), None, 0);
        for_each_event(search, 5, |event| match event {
            Event::Try(square) => tried = Some(square),
            Event::Place(square) => {
                assert_eq!(tried.take(), Some(square));
                queens.push(square);
            }
            Event::Remove(square) => assert_eq!(queens.pop(), Some(square)),
            Event::Refuse(square, line) => {
                assert!(
                    queens
                        .iter()
                        .any(|&queen| queen != square && queen.line_to(square) == Some(line)),
                    "{search}"
                );
                refusals += 1;
            }
            Event::Solution(solution) => {
                assert_eq!(queens.len(), 5);
                assert!(solution.queens().all(|queen| queens.contains(&queen)));
            }
            Event::Domains(_) | Event::Choose(..) | Event::DeadEnd(..) => {}
            _ => unreachable!(),
        });
        assert!(queens.is_empty());
        let refusing = [Search::Naive, Search::Scan, Search::Arrays, Search::Clone];
        assert_eq!(refusals > 0, refusing.contains(&search));
    }
}

#[test]
fn a_search_stops_at_whichever_event_it_is_told_to() {
    for &search in Search::ALL {
        for last in 1..=50 {
            let mut events = 0;
            let end = search.run(4, |_| {
                events += 1;
                if events == last { Break("enough") } else { Continue(()) }
            });
            assert_eq!((end.unwrap(), events), (Break("enough"), last), "{search}");
        }
    }
}

#[test]
fn masks_and_arrays_agree_on_boards_of_33_and_64() {
    for n in [33, 64] {
        let placements = |search: Search| {
            let mut placed = Vec::new();
            let end = search.run(n, |event| {
                if let Event::Place(square) = event {
                    placed.push(square);
                }
                if placed.len() < 50_000 { Continue(()) } else { Break(()) }
            });
            assert!(
                end.unwrap().is_break() && placed.iter().any(|square| square.column() == n - 1)
            );
            placed
        };
        assert_eq!(placements(Search::Bitmask), placements(Search::Arrays));
    }
}

/// The table of calls in the manual is these counts.
#[test]
fn documented_calls_are_the_measured_ones_and_within_the_bound() {
    let manual = std::fs::read_to_string("../docs/textbook.md").unwrap();
    let manual = manual.replace(',', "");
    for n in [4, 5, 6, 8, 10] {
        let calls = |search| profile(search, n).iter().sum::<u64>();
        let mut tries = 0;
        for_each_event(Search::Arrays, n, |event| {
            tries += u64::from(matches!(event, Event::Try(_)))
        });
        let bound: u64 =
            (0..=n as u64).map(|k| (n as u64 - k + 1..=n as u64).product::<u64>()).sum();
        // Past its limit, by the formula that the smaller sizes confirm.
        let formula = (1..=n as u64).fold(1, |ways, i| ways * ((n * n) as u64 + 2 - i) / i);
        if n <= 6 {
            assert_eq!(calls(Search::Naive), formula);
        }
        let measured = calls(Search::Scan);
        assert!(measured <= bound);
        let row = format!("| {n} | {bound} | {measured} | {tries} | {formula} |");
        assert!(manual.contains(&row), "{row}");
    }
}
