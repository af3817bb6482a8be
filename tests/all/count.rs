//! Counts against the published values, and the options of a count.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::common::{all_solutions, backends, distinct_solutions};
use queenside::textbook::Search;
use queenside::{Algorithm, Backend, Counter, Error};

const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::Join, Algorithm::Backtrack, Algorithm::Tuned, Algorithm::Textbook(Search::Bitmask)];

#[test]
fn every_backend_gives_a000170() {
    for backend in backends() {
        for n in 0..=17 {
            assert_eq!(
                Counter::new(n).backend(backend).count().unwrap(),
                all_solutions(n),
                "n = {n}, {backend}"
            );
        }
    }
}

#[test]
fn a_count_past_32_bits_is_whole() {
    assert_eq!(queenside::count(19).unwrap(), 4_968_057_848);
}

#[test]
fn distinct_gives_a002562() {
    for n in 0..=18 {
        assert_eq!(
            Counter::new(n).distinct(true).count().unwrap(),
            distinct_solutions(n),
            "n = {n}"
        );
    }
}

#[test]
fn backtracking_gives_a000170() {
    for n in 0..=15 {
        assert_eq!(
            Counter::new(n).algorithm(Algorithm::Backtrack).count().unwrap(),
            all_solutions(n),
            "n = {n}"
        );
    }
}

#[test]
fn algorithm_and_threads_change_no_count() {
    for algorithm in ALGORITHMS {
        for (n, threads) in (0..=11).flat_map(|n| [1, 2, 7].map(|threads| (n, threads))) {
            let counter = Counter::new(n).algorithm(algorithm).threads(threads);
            assert_eq!(counter.count().unwrap(), all_solutions(n), "{counter:?}");
            assert_eq!(
                counter.distinct(true).count().unwrap(),
                distinct_solutions(n),
                "n = {n}, {algorithm:?}"
            );
        }
    }
}

#[test]
fn progress_rises_in_steps_to_one() {
    for algorithm in ALGORITHMS {
        let seen = Mutex::new(Vec::new());
        let counter = Counter::new(13).algorithm(algorithm).distinct(true).threads(3);
        counter
            .on_progress(|progress| seen.lock().unwrap().push(progress.fraction()))
            .count()
            .unwrap();
        let seen = seen.into_inner().unwrap();
        assert!(seen[0] >= 0.0 && seen.is_sorted() && seen.last() == Some(&1.0), "{algorithm:?}");
        assert!(seen.iter().any(|fraction| (0.3..0.7).contains(fraction)), "{algorithm:?}");
    }
}

#[test]
fn a_stopped_count_has_no_total() {
    for (algorithm, threads) in
        ALGORITHMS.into_iter().flat_map(|algorithm| [(algorithm, 1), (algorithm, 3)])
    {
        let stop = AtomicBool::new(false);
        let counter = Counter::new(19).algorithm(algorithm).threads(threads).stop_on(&stop);
        let result = counter.on_progress(|_| stop.store(true, Ordering::Relaxed)).count();
        assert!(matches!(result, Err(Error::Stopped)), "{algorithm:?}: {result:?}");
    }
}

#[test]
fn a_count_past_its_time_limit_has_no_total() {
    for algorithm in ALGORITHMS {
        let counter = |n| Counter::new(n).algorithm(algorithm).threads(1);
        let late = counter(19).time_limit(Duration::from_millis(20)).count();
        assert!(matches!(late, Err(Error::Stopped)), "{algorithm:?}: {late:?}");
        assert_eq!(counter(8).time_limit(Duration::from_secs(600)).count().unwrap(), 92);
    }
}

#[test]
fn a_count_fits_in_a_small_stack() {
    // n = 22 has tables for both the dense kernel and the filter.
    let count = || {
        let folder = tempfile::tempdir().unwrap();
        let counter = Counter::new(22).threads(1).checkpoint(folder.path().join("shard"));
        counter.count_shard(queenside::Shard::new(3000, 1_000_000).unwrap()).unwrap();
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(count).unwrap().join().unwrap();
}

#[test]
fn each_thread_adds_the_same_memory() {
    let [one, two, five] =
        [1, 2, 5].map(|threads| Counter::new(24).threads(threads).memory_needed().unwrap());
    // The two tables alone have 924 x 924 cells of four bytes each.
    assert!(two - one > 2 * 924 * 924 * 4);
    assert_eq!(five - one, 4 * (two - one));
    assert!(matches!(Counter::new(33).memory_needed(), Err(Error::TooLarge { .. })));
}

#[test]
fn algorithms_and_backends_are_read_from_their_names() {
    for algorithm in Algorithm::all() {
        assert_eq!(algorithm.to_string().to_uppercase().parse(), Ok(algorithm));
    }
    for &backend in Backend::ALL.iter().chain(&[Backend::Gpu]) {
        assert_eq!(backend.to_string().parse(), Ok(backend));
    }
    assert_eq!(
        "sse".parse::<Backend>().unwrap_err().to_string(),
        r#"there is no backend "sse"; the choices are scalar, avx2, avx512, neon, gpu"#
    );
}

#[test]
fn bad_options_are_refused_before_any_work() {
    for n in [33, 64, usize::MAX] {
        assert!(matches!(queenside::count(n), Err(Error::TooLarge { limit: 32, .. })));
    }
    for threads in [0, usize::MAX] {
        assert!(matches!(Counter::new(23).threads(threads).count(), Err(Error::Threads { .. })));
    }
    let scalar_only = Counter::new(23).algorithm(Algorithm::Backtrack).backend(Backend::Avx2);
    assert!(matches!(scalar_only.count(), Err(Error::BackendUnused(Backend::Avx2))));
    for &backend in Backend::ALL {
        let refused =
            matches!(Counter::new(23).backend(backend).check(), Err(Error::BackendUnavailable(_)));
        assert_eq!(refused, !backend.is_available());
    }
}
