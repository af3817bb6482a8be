//! One solution, for boards far too large to list: by formula, at random by the local search of
//! `complete`, a `uniform` one, or the `first` in lexicographic order.
//! A `puzzle` is a random one with queens taken off, and a `graded` one has a given level.
//!
//! What must hold: a size and a seed give the same board on every platform, and in every release.

mod first;
mod graded;
mod puzzle;
pub(crate) mod puzzles;
mod uniform;

pub use first::find_first;
pub use graded::puzzle_of_level;
pub use puzzle::puzzle;
pub use puzzles::puzzles_of_level;
pub use uniform::find_uniform;

use queenside_core::common::random::Random;
use queenside_core::common::stop::Stop;
use queenside_core::common::{Error, error};

use crate::board::{MAX_SIZE, Solution, has_solution};
use crate::complete::{LocalSearch, TakenDiagonals};

/// Even n = 6, the hardest, succeeds in one attempt of a few.
const RANDOM_ATTEMPTS: usize = 1000;

/// A solution by formula, in linear time. `None` for n = 2 and 3, which have none.
///
/// ```
/// assert_eq!(queenside::find(6)?.unwrap().columns(), [1, 3, 5, 0, 2, 4]);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
///
/// If `n` is past 1,000,000,000, or four bytes a row are not to be had.
pub fn find(n: usize) -> Result<Option<Solution>, Error> {
    let Some(formula) = find_columns(n)? else { return Ok(None) };
    let mut columns = error::filled(n, 0)?;
    columns.iter_mut().zip(formula).for_each(|(place, column)| *place = column);
    Ok(Some(Solution::trusted(columns)))
}

/// The columns of [`find`]'s solution, top row first, in constant memory.
///
/// The construction is Hoffman, Loessi and Moore's (1969): two runs of knight's moves.
///
/// # Errors
///
/// If `n` is past 1,000,000,000.
pub fn find_columns(n: usize) -> Result<Option<impl ExactSizeIterator<Item = u32> + Clone>, Error> {
    Error::check_size(n, MAX_SIZE, "finding a solution")?;
    let half = n as u32 / 2;
    let even = 2 * half;
    // The top half takes the odd columns and the bottom half the even ones. Where the even size is
    // 2 modulo 6 the two runs would share diagonals. There the top run is shifted, wrapping round
    // the edge, and the bottom run is the top one turned by half a turn.
    let shifted = move |row: u32| (2 * row + half - 1) % even;
    let column = move |row| match (even % 6 == 2, row < half) {
        // An odd board is the even one within it, whose main diagonal is free, and a corner.
        _ if row == even => row,
        (false, true) => 2 * row + 1,
        (false, false) => 2 * (row - half),
        (true, true) => shifted(row),
        (true, false) => even - 1 - shifted(even - 1 - row),
    };
    Ok(has_solution(n).then(|| (0..n as u32).map(column)))
}

/// A random solution, the same for a seed on every platform. `None` for n = 2 and 3.
///
/// It takes linear time, and under five bytes a row. Any solution can come out, but not all equally often;
/// [`find_uniform`] has that.
///
/// # Errors
///
/// If `n` is past 1,000,000,000, or the memory is not to be had.
pub fn find_random(n: usize, seed: u64) -> Result<Option<Solution>, Error> {
    Error::check_size(n, MAX_SIZE, "finding a solution")?;
    if !has_solution(n) {
        return Ok(None);
    }
    let mut random = Random::new(seed);
    let mut columns = error::filled(n, 0)?;
    random.fill_with_permutation(&mut columns);
    let mut search = LocalSearch::new(columns, TakenDiagonals::new(n)?, |row| row, |_| false);
    let steps = 1000 + 200 * n as u64;
    for _ in 0..RANDOM_ATTEMPTS {
        if search.attempt(steps, &mut random, &Stop::default()) {
            return Ok(Some(Solution::trusted(search.into_columns())));
        }
    }
    // No seed is known to get here, but this way every one ends.
    drop(search);
    find(n)
}
