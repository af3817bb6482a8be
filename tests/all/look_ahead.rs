//! Forward checking, MRV and dancing links, against trees worked by hand and a plain twin.

use std::ops::ControlFlow::{Break, Continue};

use crate::common::{for_each_event, found_by};
use queenside::textbook::{Event, Profile, Search};
use queenside::{Line, Solution, Square};

const SEARCHES: [Search; 3] = [Search::ForwardChecking, Search::Mrv, Search::Dlx];

/// The tree as text. A node is its queen's row and column, and then in brackets what lies below
/// it: `!` for a solution, or the row or column that has no free square, or its children.
fn tree(search: Search, n: usize) -> String {
    let mut text = String::new();
    for_each_event(search, n, |event| match event {
        Event::Place(square) => text += &format!("{}{}(", square.row(), square.column()),
        Event::Remove(_) => text += ")",
        Event::Solution(_) => text += "!",
        Event::DeadEnd(line, index) => text += &format!("{line} {index}"),
        _ => {}
    });
    text
}

fn free_squares(n: usize, queens: &[Square], line: Line, index: usize) -> Vec<Square> {
    let square =
        |at| if line == Line::Row { Square::new(index, at) } else { Square::new(at, index) };
    (0..n)
        .map(square)
        .filter(|&at| queens.iter().all(|queen| queen.line_to(at).is_none()))
        .collect()
}

/// The same text from the definitions, with no domains and no links.
fn plain_tree(search: Search, n: usize, queens: &[Square]) -> String {
    let rows = (0..n).filter(|&row| queens.iter().all(|queen| queen.row() != row));
    let mut open: Vec<_> = rows.map(|row| (Line::Row, row)).collect();
    if search == Search::Dlx {
        let columns = (0..n).filter(|&column| queens.iter().all(|queen| queen.column() != column));
        open.extend(columns.map(|column| (Line::Column, column)));
    }
    let free = |&(line, index): &(Line, usize)| free_squares(n, queens, line, index);
    let Some(tightest) = open.iter().min_by_key(|line| free(line).len()) else { return "!".into() };
    if free(tightest).is_empty() {
        return format!("{} {}", tightest.0, tightest.1);
    }
    let chosen = if search == Search::ForwardChecking { &open[0] } else { tightest };
    let subtree = |square: Square| {
        let below = plain_tree(search, n, &[queens, &[square]].concat());
        format!("{}{}({below})", square.row(), square.column())
    };
    free(chosen).into_iter().map(subtree).collect()
}

#[test]
fn they_give_the_same_set_as_bitmask() {
    for n in 0..=10 {
        let expected = found_by(Search::Bitmask, n);
        for search in SEARCHES {
            let mut found = found_by(search, n);
            if n == 10 {
                assert_eq!(found.is_sorted(), search.is_lexicographic(), "{search}");
            }
            found.sort();
            assert_eq!(found, expected, "{search}, n = {n}");
        }
    }
}

/// With a queen on (0, 0), rows 1, 2 and 3 keep the columns {2, 3}, {1, 3} and {1, 2}. Then (1, 2)
/// empties row 2; and (1, 3) leaves {1} and {2}, of which (2, 1) empties row 3. With a queen on
/// (0, 1), row 1 keeps only {3}, then row 2 only {0}, then row 3 only {2}. The rest is the mirror
/// image. No row or column ever has fewer free squares than the topmost open row, so all three
/// searches have this tree.
#[test]
fn their_trees_at_four_are_the_one_worked_by_hand() {
    let by_hand = [
        "00(12(row 2)13(21(row 3)))",
        "01(13(20(32(!))))",
        "02(10(23(31(!))))",
        "03(10(22(row 3))11(row 2))",
    ];
    for search in SEARCHES {
        assert_eq!(tree(search, 4), by_hand.concat(), "{search}");
        let mut profile = Profile::new(4);
        for_each_event(search, 4, |event| profile.record(event));
        assert_eq!(profile.nodes(), [1, 4, 6, 4, 2], "{search}");
    }
}

#[test]
fn their_trees_are_those_of_the_definitions() {
    for search in SEARCHES {
        for n in 0..=8 {
            assert_eq!(tree(search, n), plain_tree(search, n, &[]), "{search}, n = {n}");
        }
    }
}

#[test]
fn the_domains_are_the_squares_that_no_queen_attacks() {
    for (search, n) in [(Search::ForwardChecking, 7), (Search::Mrv, 7), (Search::Mrv, 64)] {
        let mut queens = Vec::new();
        let mut checked = 0;
        let _ = search.run(n, |event| {
            match event {
                Event::Place(square) => queens.push(square),
                Event::Remove(_) => queens.truncate(queens.len() - 1),
                Event::Domains(domains) => {
                    assert_eq!(domains.open_rows().count(), n - queens.len());
                    assert_eq!(domains.columns(n).count(), 0);
                    for row in 0..n {
                        let squares = domains.columns(row).map(|column| Square::new(row, column));
                        assert!(squares.eq(free_squares(n, &queens, Line::Row, row)));
                    }
                    checked += 1;
                }
                _ => {}
            }
            if checked == 100 { Break(()) } else { Continue(()) }
        });
        assert_eq!(checked, 100);
    }
}

#[test]
fn the_tightest_line_first_solves_boards_far_past_plain_backtracking() {
    for search in [Search::Mrv, Search::Dlx] {
        let end = search.run(40, |event| match event {
            Event::Solution(solution) => Break(Solution::new(solution.columns())),
            _ => Continue(()),
        });
        assert_eq!(end.unwrap().break_value().unwrap().unwrap().size(), 40);
    }
}

#[test]
fn every_search_is_parsed_from_its_name() {
    for &search in Search::ALL {
        assert_eq!(search.name().to_uppercase().parse(), Ok(search));
    }
    assert!(
        "dfs".parse::<Search>().unwrap_err().to_string().contains("forward-checking, mrv, dlx")
    );
}
