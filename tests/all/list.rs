//! The tuned list against its plain twin, the bit-mask search.

use crate::common::{backends, distinct_solutions, first_solution, found_by};
use queenside::board::Symmetry;
use queenside::textbook::Search;
use queenside::{Backend, Error, Lister, Solution};

#[test]
fn every_backend_and_thread_count_gives_the_plain_list() {
    let backends = backends();
    for n in 0..=14 {
        let plain = found_by(Search::Bitmask, n);
        for (&backend, threads) in backends.iter().flat_map(|backend| [(backend, 1), (backend, 3)])
        {
            let tuned = Lister::new(n).backend(backend).threads(threads).solutions().unwrap();
            assert!(tuned.eq(plain.iter().cloned()), "n = {n}, {backend}, {threads} threads");
        }
    }
}

#[test]
fn distinct_list_is_the_least_of_each_class() {
    let backends = backends();
    for n in 0..=13 {
        let is_least = |solution: &Solution| {
            Symmetry::ALL.iter().all(|&symmetry| *solution <= solution.transformed(symmetry))
        };
        let plain: Vec<_> = found_by(Search::Bitmask, n).into_iter().filter(is_least).collect();
        assert_eq!(plain.len() as u128, distinct_solutions(n));
        for &backend in &backends {
            let tuned =
                Lister::new(n).distinct(true).backend(backend).threads(2).solutions().unwrap();
            assert!(tuned.eq(plain.iter().cloned()), "n = {n}, {backend}");
        }
    }
    assert_eq!(
        Lister::new(15).distinct(true).solutions().unwrap().count() as u128,
        distinct_solutions(15)
    );
}

#[test]
fn first_solutions_are_a141843() {
    for n in 1..=32 {
        let first = Lister::new(n).threads(2).solutions().unwrap().next();
        assert_eq!(first.map(|first| first.columns().to_vec()), first_solution(n), "n = {n}");
    }
}

#[test]
fn a_board_wider_than_32_bits_is_listed() {
    let solutions: Vec<_> = queenside::solutions(33).unwrap().take(2).collect();
    assert!(solutions[0] < solutions[1]);
    for solution in solutions {
        assert_eq!(Solution::new(solution.columns()).unwrap().size(), 33);
    }
}

#[test]
fn a_list_that_starts_by_a_descent_is_that_of_the_tuned_search_alone() {
    for (n, distinct, most) in [(27, false, 3000), (29, true, 300), (33, true, 2)] {
        let lister = Lister::new(n).distinct(distinct);
        let backend = if n > 32 { Backend::Scalar } else { Backend::default() };
        let tuned = lister.clone().backend(backend).solutions().unwrap();
        assert!(lister.solutions().unwrap().take(most).eq(tuned.take(most)), "n = {n}");
    }
}

#[test]
fn size_hint_never_promises_too_much_and_the_end_is_final() {
    let mut solutions = queenside::solutions(9).unwrap();
    let mut hints = Vec::new();
    while solutions.next_ref().is_some() {
        hints.push(solutions.size_hint().0);
    }
    assert!(hints.iter().rev().enumerate().all(|(left, &hint)| hint <= left));
    assert!(hints.iter().any(|&hint| hint > 0));
    assert_eq!((hints.len(), solutions.next()), (352, None));
}

#[test]
fn a_list_can_move_to_another_thread() {
    let solutions = Lister::new(8).threads(2).solutions().unwrap();
    assert_eq!(std::thread::spawn(|| solutions.count()).join().unwrap(), 92);
}

#[test]
fn limits_are_refused_and_no_backend_falls_back() {
    assert!(queenside::solutions(64).is_ok());
    assert!(matches!(queenside::solutions(65), Err(Error::TooLarge { limit: 64, .. })));
    assert!(matches!(Lister::new(8).threads(0).solutions(), Err(Error::Threads { .. })));
    for &backend in Backend::ALL {
        assert_eq!(Lister::new(32).backend(backend).solutions().is_ok(), backend.is_available());
        assert_eq!(
            Lister::new(33).backend(backend).solutions().is_ok(),
            backend == Backend::Scalar
        );
    }
}

#[test]
fn searching_briefly_returns_on_any_board_and_leaves_the_list_as_it_is() {
    assert!(!queenside::solutions(64).unwrap().search_briefly());
    for (n, most) in [(0, 9), (3, 9), (9, 999), (13, 99_999), (33, 2)] {
        let mut paused = queenside::solutions(n).unwrap();
        let list = std::iter::from_fn(|| {
            while !paused.search_briefly() {}
            let is_ready = paused.size_hint().0 > 0;
            paused.next().inspect(|_| assert!(is_ready))
        });
        assert!(list.take(most).eq(queenside::solutions(n).unwrap().take(most)), "n = {n}");
    }
}
