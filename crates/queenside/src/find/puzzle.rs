//! Partial boards with exactly one completion.

use queenside_core::common::Error;
use queenside_core::common::random::Random;

use crate::board::{Board, Instance};
use crate::complete;
use crate::complete::Outcome;
use crate::find::find_random;

pub(super) const MAX_SIZE: usize = 100;

/// A partial board with exactly one completion, and more once any of its queens is taken off. It
/// is the same for a seed on every platform. `None` for n = 2 and 3.
///
/// ```
/// use queenside::{Completer, Instance};
///
/// let puzzle = queenside::puzzle(8, 1)?.unwrap();
/// assert_eq!(Completer::new(&Instance::try_from(&puzzle)?).count()?, 1);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
///
/// If `n` is past 100.
pub fn puzzle(n: usize, seed: u64) -> Result<Option<Board>, Error> {
    Error::check_size(n, MAX_SIZE, "making a puzzle")?;
    let Some(solution) = find_random(n, seed)? else { return Ok(None) };
    let mut undecided: Vec<_> = solution.queens().collect();
    Random::new(!seed).shuffle(&mut undecided);

    // A queen is needed if the others have a completion without it. Taking more queens off only
    // adds completions, so it stays needed, and one pass is enough.
    let mut puzzle = Board::new(n);
    while let Some(queen) = undecided.pop() {
        let mut others = Instance::try_from(&puzzle)?;
        undecided.iter().try_for_each(|&other| others.add_queen(other).map(drop))?;
        others.block(queen)?;
        if complete(&others)? != Outcome::Impossible {
            puzzle.place(queen).expect("the queens of a solution are at peace");
        }
    }
    Ok(Some(puzzle))
}
