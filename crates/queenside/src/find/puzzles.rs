//! Puzzles for a handout, no two alike.

use std::collections::HashSet;

use queenside_core::common::Error;

use crate::board::Board;
use crate::classroom::seeds;
use crate::complete::Level;
use crate::find::graded::Source;
use crate::find::puzzle;

/// After so many repeats in a row, a small board is taken to have no other puzzle to give.
const MAX_REPEATS: usize = 1000;

/// Different [puzzles](puzzle()), the first of which is `puzzle(n, seed)`.
///
/// The series ends where 1,000 draws in a row bring no new one, as they soon do on a small board.
/// It is empty for n = 2 and 3. If `n` is past 100, every item is an error.
///
/// ```
/// let handout: Vec<_> = queenside::textbook::puzzles(8, 1).take(6).collect::<Result<_, _>>()?;
/// assert_eq!(handout.len(), 6);
/// assert_eq!(queenside::textbook::puzzles(4, 1).count(), 8);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn puzzles(n: usize, seed: u64) -> impl Iterator<Item = Result<Board, Error>> {
    different(seed, move |seed| puzzle(n, seed))
}

/// Different [puzzles of one level](super::puzzle_of_level), the first of which is that of this seed.
///
/// The series ends as that of [`puzzles`] does, and is empty if no board
/// of this size has the level.
pub fn puzzles_of_level(
    n: usize,
    level: Level,
    seed: u64,
) -> impl Iterator<Item = Result<Board, Error>> {
    let mut source = None;
    different(seed, move |seed| match &source {
        Some(source) => Source::puzzle(source, seed),
        None => source.insert(Source::new(n, level)?).puzzle(seed),
    })
}

fn different(
    seed: u64,
    mut draw: impl FnMut(u64) -> Result<Option<Board>, Error>,
) -> impl Iterator<Item = Result<Board, Error>> {
    let mut seeds = seeds::series(seed);
    let mut seen = HashSet::new();
    std::iter::from_fn(move || {
        for seed in seeds.by_ref().take(MAX_REPEATS) {
            match draw(seed).transpose()? {
                Ok(board) if !seen.insert(board.clone()) => continue,
                new_or_error => return Some(new_or_error),
            }
        }
        None
    })
}
