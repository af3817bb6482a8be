//! Published values, and what several test files need.

use std::io::Write;
use std::ops::ControlFlow;

use queenside::textbook::{Event, Search};
use queenside::{Backend, Solution};

/// The numbers after the first field, of the lines whose first field is `n`.
fn rows(table: &str, n: usize) -> Vec<Vec<u128>> {
    let lines = table.lines().filter_map(|line| line.strip_prefix(&format!("{n}\t")));
    lines
        .map(|rest| rest.split_whitespace().map(|number| number.parse().unwrap()).collect())
        .collect()
}

pub fn all_solutions(n: usize) -> u128 {
    rows(include_str!("../data/A000170.tsv"), n)[0][0]
}

pub fn distinct_solutions(n: usize) -> u128 {
    if n == 0 { 1 } else { rows(include_str!("../data/A002562.tsv"), n)[0][0] }
}

pub fn first_solution(n: usize) -> Option<Vec<u32>> {
    rows(include_str!("../data/A141843.tsv"), n)[0]
        .iter()
        .map(|&column| (column as u32).checked_sub(1))
        .collect()
}

pub fn nodes_per_level(n: usize) -> Vec<u64> {
    rows(include_str!("../data/knuth_profile.tsv"), n).iter().map(|row| row[1] as u64).collect()
}

/// The backends of this CPU. It names the others past the test harness, which hides `eprintln!`.
pub fn backends() -> Vec<Backend> {
    let (present, absent): (Vec<_>, Vec<_>) =
        Backend::ALL.iter().partition(|backend| backend.is_available());
    let (thread, mut stderr) = (std::thread::current(), std::io::stderr());
    let test = thread.name().unwrap();
    for backend in absent {
        writeln!(stderr, "SKIPPED {backend} in {test}: this CPU lacks it").unwrap();
    }
    present
}

pub fn for_each_event(search: Search, n: usize, mut visit: impl FnMut(Event<'_>)) {
    let end = search.run(n, |event| {
        visit(event);
        ControlFlow::<()>::Continue(())
    });
    assert!(end.unwrap().is_continue());
}

pub fn found_by(search: Search, n: usize) -> Vec<Solution> {
    let mut found = Vec::new();
    for_each_event(search, n, |event| {
        if let Event::Solution(solution) = event {
            found.push(solution.clone());
        }
    });
    found
}
