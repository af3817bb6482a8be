//! Approximate counts and uniformly random solutions, against published and exact counts.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::common::all_solutions;
use queenside::count::Approximation;
use queenside::{Approximator, Error, Solution, find_uniform};

fn approximate(n: usize, samples: u64, seed: u64) -> Approximation {
    Approximator::new(n).samples(samples).seed(seed).approximate().unwrap()
}

fn holds(found: Approximation, count: f64) -> bool {
    (found.log10_low()..=found.log10_high()).contains(&count.log10())
}

#[test]
fn the_interval_holds_the_published_count_about_19_times_in_20() {
    // Q(28) and Q(29) are those of peterallenwebb/pnqueens.
    let published =
        (8..=27).map(all_solutions).chain([2_564_269_152_506_723_832, 28_898_919_943_828_158_328]);
    let runs = (8..).zip(published).cycle().zip(0..300);
    let held = runs.filter(|&((n, count), seed)| holds(approximate(n, 20, seed), count as f64));
    // An interval that always holds would be too wide.
    let held = held.count();
    assert!((270..298).contains(&held), "{held} of 300");
}

#[test]
fn larger_boards_agree_with_zhang_and_ma() {
    // As quoted from "Counting solutions for the N-queens and Latin-square problems" (2009).
    for (n, count) in [(30, 3.3731e20), (50, 2.456e44), (100, 2.392e117_f64)] {
        let found = approximate(n, 400, 1);
        let reach = found.log10_high() - found.log10();
        assert!(reach < 0.025 && (found.log10() - count.log10()).abs() < 1.5 * reach, "{found}");
    }
}

#[test]
fn the_smallest_boards_are_right_and_never_look_exact() {
    for n in 0..8 {
        let found = approximate(n, 500, 1);
        let count = all_solutions(n) as f64;
        assert!((10f64.powf(found.log10()) - count).abs() <= 0.1 * count, "{n}: {found}");
        assert!(found.to_string().starts_with("about "));
    }
}

#[test]
fn a_seed_gives_the_same_bits_on_any_threads_and_platform() {
    let on = |threads| Approximator::new(20).samples(40).seed(7).threads(threads).approximate();
    let found = on(1).unwrap();
    assert_eq!(found, on(5).unwrap());
    assert_eq!(found.log10(), 10.588549909108236);
    assert_ne!(found, approximate(20, 40, 8));
}

#[test]
fn a_run_to_a_time_limit_is_repeated_by_its_number_of_samples() {
    let run = |limit| Approximator::new(8).seed(3).threads(3).time_limit(limit).approximate();
    assert!(matches!(run(Duration::ZERO), Err(Error::TooFewSamples)));
    // A busy machine may need longer for its first ten samples.
    let found = (5..16).find_map(|power| run(Duration::from_millis(1 << power)).ok()).unwrap();
    assert_eq!(found, approximate(8, found.samples(), 3));
}

#[test]
fn progress_rises_to_one_and_a_stopped_run_has_no_result() {
    let fractions = Mutex::new(Vec::new());
    let record =
        |progress: queenside::count::Progress| fractions.lock().unwrap().push(progress.fraction());
    Approximator::new(10).samples(20).on_progress(record).approximate().unwrap();
    let fractions = fractions.into_inner().unwrap();
    assert!(fractions.is_sorted() && fractions.len() > 20 && fractions.last() == Some(&1.0));

    let stop = AtomicBool::new(false);
    let stopped = Approximator::new(10)
        .samples(1000)
        .stop_on(&stop)
        .on_progress(|progress| stop.store(progress.fraction() > 0.1, Ordering::Relaxed));
    assert!(matches!(stopped.approximate(), Err(Error::Stopped)));
}

#[test]
fn sizes_and_options_out_of_range_are_refused() {
    assert!(matches!(Approximator::new(1001).approximate(), Err(Error::TooLarge { .. })));
    assert!(matches!(Approximator::new(8).samples(9).approximate(), Err(Error::Options(_))));
    assert!(matches!(Approximator::new(8).threads(0).approximate(), Err(Error::Threads { .. })));
    assert!(matches!(find_uniform(1001, 0), Err(Error::TooLarge { .. })));
}

#[test]
fn a_uniform_solution_is_a_solution_at_every_size() {
    for n in (0..=40).chain([1000]) {
        let Some(solution) = find_uniform(n, n as u64).unwrap() else {
            assert!(n == 2 || n == 3);
            continue;
        };
        assert_eq!(solution.columns().len(), n);
        Solution::new(solution.columns().to_vec()).unwrap();
    }
}

#[test]
fn a_seed_gives_the_same_uniform_solution_on_every_platform() {
    let columns = |n| find_uniform(n, 1).unwrap().unwrap().columns().to_vec();
    assert_eq!(columns(8), [1, 7, 5, 0, 2, 4, 6, 3]);
    assert_eq!(columns(17), [7, 3, 6, 11, 15, 10, 5, 16, 14, 0, 2, 9, 13, 8, 4, 1, 12]);
}

#[test]
fn the_first_queen_of_uniform_solutions_follows_the_exact_counts() {
    // The solutions of n = 18 by the column of the top queen. The right half mirrors the left.
    let left_half: [u32; 9] = [
        17_210_372, 22_038_667, 27_585_497, 33_297_967, 39_005_536, 43_698_287, 47_802_996,
        50_523_766, 51_882_224,
    ];
    assert_eq!(2 * u128::from(left_half.iter().sum::<u32>()), all_solutions(18));
    let draws = 2000;
    let mut seen = [0.0; 18];
    for seed in 0..draws {
        seen[find_uniform(18, seed).unwrap().unwrap().columns()[0] as usize] += 1.0;
    }
    let counts = left_half.iter().chain(left_half.iter().rev());
    let expected = counts.map(|&count| f64::from(count) / all_solutions(18) as f64 * draws as f64);
    let chi_square: f64 =
        expected.zip(seen).map(|(expected, seen)| (seen - expected).powi(2) / expected).sum();
    // Chance passes this once in a hundred times, with 17 degrees of freedom.
    assert!(chi_square < 33.4, "{chi_square}");
}
