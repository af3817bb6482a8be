//! A random solution, with every solution equally likely.
//!
//! A small board is drawn exactly, by rejection. A large one comes from a Markov chain, which is
//! uniform only in the limit of a long walk. `docs/sampling.md` has the argument and the evidence.

use queenside_core::common::Error;
use queenside_core::common::random::Random;

use crate::board::Solution;
use crate::board::sliding::{MAX_SIZE, SlidingBoard};

/// Here one permutation in 1.4 million is a solution, and each further row makes that 2.5 times worse.
const MAX_EXACT_SIZE: usize = 16;

/// The chain tries this many additions for each removal. On a nearly full board about one addition
/// in 12 succeeds, so with 16 the chain stays near the full board, and still often leaves it.
const ADDITIONS_PER_REMOVAL: usize = 16;

/// The chain ends when it has been on a full board at the end of this many steps. By then it has
/// moved each queen hundreds of times.
const VISITS: usize = 2000;

/// A random solution with every solution equally likely, the same for a seed on every platform.
/// `None` for n = 2 and 3.
///
/// That is exact up to n = 16. Past that it rests on a Markov chain, which tends to the uniform
/// distribution, and is run for a length that is chosen by measurement and not by proof.
///
/// ```
/// let solution = queenside::find_uniform(50, 7)?.unwrap();
/// assert_eq!(solution.columns().len(), 50);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
///
/// If `n` is past 1,000.
pub fn find_uniform(n: usize, seed: u64) -> Result<Option<Solution>, Error> {
    Error::check_size(n, MAX_SIZE, "finding a uniformly random solution")?;
    if !crate::board::has_solution(n) {
        return Ok(None);
    }
    let random = &mut Random::new(seed);
    let columns = if n <= MAX_EXACT_SIZE { by_rejection(n, random) } else { by_chain(n, random) };
    Ok(Some(Solution::trusted(columns)))
}

/// Shuffles the columns until they are a solution. A shuffle is given up at its first clash.
fn by_rejection(n: usize, random: &mut Random) -> Vec<u32> {
    let mut columns: Vec<_> = (0..n as u32).collect();
    'shuffle: loop {
        // The columns that the queens so far attack along a diagonal, in the next row.
        let mut diagonals = 0u32;
        let mut anti_diagonals = 0u32;
        for row in 0..n {
            columns.swap(row, row + random.below(n - row));
            let queen = 1 << columns[row];
            if queen & (diagonals | anti_diagonals) != 0 {
                continue 'shuffle;
            }
            diagonals = (diagonals | queen) << 1;
            anti_diagonals = (anti_diagonals | queen) >> 1;
        }
        return columns;
    }
}

/// Walks over all peaceful boards, full or not, by sliding, adding and removing queens. In the long
/// run all boards with the same number of queens are equally likely, and so are all solutions.
///
/// It must end at a fixed *visit* to a full board. The first solution after a fixed number of
/// *steps* would favour those that are easy to reach.
fn by_chain(n: usize, random: &mut Random) -> Vec<u32> {
    let mut board = SlidingBoard::empty(n);
    let mut visits = 0;
    while visits < VISITS {
        board.slide(n, random);
        board.choose_last(random);
        if random.below(ADDITIONS_PER_REMOVAL + 1) == 0 {
            board.remove_last(random);
        } else {
            board.try_add(random);
        }
        visits += usize::from(board.queens() == n);
    }
    board.to_columns()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// Pearson's statistic for draws of whole solutions, in standard deviations above its mean.
    fn chi_square_excess(n: usize, each: usize, draw: fn(usize, &mut Random) -> Vec<u32>) -> f64 {
        let all =
            crate::list::solutions(n).unwrap().map(|solution| (solution.columns().to_vec(), 0.0));
        let mut seen: HashMap<_, f64> = all.collect();
        for seed in 0..(each * seen.len()) as u64 {
            *seen.get_mut(&draw(n, &mut Random::new(seed))).expect("it is a solution") += 1.0;
        }
        let expected = each as f64;
        let statistic: f64 = seen.values().map(|seen| (seen - expected).powi(2) / expected).sum();
        let freedom = (seen.len() - 1) as f64;
        eprintln!("n = {n}: chi-square {statistic:.1} on {freedom} degrees of freedom");
        (statistic - freedom) / (2.0 * freedom).sqrt()
    }

    #[test]
    fn rejection_draws_all_solutions_equally_often() {
        assert!(chi_square_excess(8, 200, by_rejection) < 3.0);
        assert!(chi_square_excess(10, 10, by_rejection) < 3.0);
    }

    #[test]
    fn the_chain_draws_all_solutions_equally_often() {
        assert!(chi_square_excess(8, 50, by_chain) < 3.0);
        assert!(chi_square_excess(10, 5, by_chain) < 3.0);
    }

    #[test]
    fn the_same_test_catches_the_bias_of_local_search() {
        let draw = |n, random: &mut Random| {
            let seed = random.below(1 << 30) as u64;
            crate::find::find_random(n, seed).unwrap().unwrap().columns().to_vec()
        };
        assert!(chi_square_excess(8, 50, draw) > 3.0);
    }
}
