//! One sample: a random number whose mean is exactly the number of solutions.
//!
//! Let Z(m) be the number of ways to place m peaceful queens, so that Z(0) = 1 and Z(n) is the answer.
//! A board of m + 1 queens is made in m + 1 ways from a board of m queens and a free square. So
//!
//! ```text
//! Z(m + 1) / Z(m)  =  (the mean number of free squares on boards of m queens) / (m + 1).
//! ```
//!
//! A sample measures that mean on a random walk for m = 0, 1, 2 and so on, and multiplies the ratios.
//!
//! # What must hold
//!
//! The next walk starts from one of the free squares that this walk has counted, *each equally
//! likely*. That makes the product's mean exact, however short the walks are; a short walk only makes
//! samples differ more. `docs/sampling.md` has the proof.

use queenside_core::common::Error;
use queenside_core::common::random::Random;
use queenside_core::common::stop::Stop;

use crate::board::sliding::SlidingBoard;

/// The size below which queens can wedge each other in, and then a rare product is far above the others.
/// A run that meets none gives an interval that is too low. So there a sample is the mean of several.
const SMALL: usize = 20;

/// The logarithm to base 10 of one sample. It is minus infinity for the value 0, which a walk
/// that meets no free square gives.
///
/// Logarithms are `libm`'s, since the last bits of `f64::log10` differ between platforms.
pub fn log10_of_sample(n: usize, seed: u64, stop: Stop<'_>) -> Result<f64, Error> {
    let random = &mut Random::new(seed);
    if n >= SMALL {
        return log10_of_product(n, random, stop);
    }
    let products = SMALL - n;
    let mut sum = 0.0;
    for _ in 0..products {
        sum += libm::exp10(log10_of_product(n, random, stop)?);
    }
    Ok(libm::log10(sum / products as f64))
}

/// One product of the ratios, from the empty board to a full one.
fn log10_of_product(n: usize, random: &mut Random, stop: Stop<'_>) -> Result<f64, Error> {
    let mut board = SlidingBoard::empty(n);
    let mut log10 = 0.0;
    for queens in 1..=n {
        stop.check()?;
        let Some(mean_free_squares) = add_queen(&mut board, effort(n), random) else {
            return Ok(f64::NEG_INFINITY);
        };
        log10 += libm::log10(mean_free_squares / queens as f64);
    }
    Ok(log10)
}

/// The pairs of slides that are tried before the last queen is added. With this many, a sample's
/// standard deviation is at most about 0.7 times its mean: little enough for a handful of samples
/// to give a sound interval.
fn effort(n: usize) -> usize {
    2000 + 100 * n
}

/// Walks, adds a queen, and returns the mean number of free squares that it met, unless that is 0.
fn add_queen(board: &mut SlidingBoard, effort: usize, random: &mut Random) -> Option<f64> {
    let open = board.open_rows();
    // A count of the free squares is worth its cost once a good part of the open lines have changed.
    let pairs_per_round = 2 * open + 2;
    // With more open rows there are more free squares, whose number varies less.
    let rounds = (effort / open / pairs_per_round).max(1);

    let mut chosen = board.clone();
    let mut total = 0;
    for _ in 0..rounds {
        board.slide(pairs_per_round, random);
        let free = board.free_squares();
        total += free;
        // Reservoir sampling: in the end each board is chosen in proportion to its free squares.
        if free > 0 && random.below(total) < free {
            chosen.clone_from(board);
        }
    }
    if total == 0 {
        return None;
    }
    *board = chosen;
    while !board.try_add(random) {}
    Some(total as f64 / rounds as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mean_is_exact_even_with_the_shortest_walks() {
        let n = 7;
        let random = &mut Random::new(1);
        let mut sample = || -> Option<f64> {
            let mut board = SlidingBoard::empty(n);
            // Three rounds for the last queen, and one for each of the others.
            (1..=n).map(|queens| Some(add_queen(&mut board, 12, random)? / queens as f64)).product()
        };
        let mean = (0..100_000).filter_map(|_| sample()).sum::<f64>() / 100_000.0;
        assert!((mean - 40.0).abs() < 1.0, "{mean}");
    }
}
