//! Puzzles of a given level.
//!
//! Puzzles are drawn at random until one has the level. On a small board that might never end, so
//! there every puzzle is looked at first.

use std::collections::BTreeSet;

use queenside_core::common::Error;
use queenside_core::common::random::Random;

use super::find_random;
use super::puzzle::{MAX_SIZE, puzzle};
use crate::board::{Board, Instance, Solution, Square, Symmetry};
use crate::complete::Level;
use crate::list::{Lister, solutions};

/// From this size on, draws soon bring every level. A smaller board may lack one.
const SIZE_WITH_EVERY_LEVEL: usize = 10;

/// A partial board with exactly one completion, which needs just the reasoning of this level.
/// Without any one of its queens it would be harder, or have more completions. It is the same for a
/// seed on every platform. `None` if no board of this size has the level.
///
/// ```
/// use queenside::complete::{Completer, Level};
/// use queenside::find::puzzle_of_level;
///
/// let puzzle = puzzle_of_level(8, Level::Medium, 1)?.unwrap();
/// assert_eq!(Completer::for_board(&puzzle).level()?, Some(Level::Medium));
/// assert_eq!(puzzle_of_level(4, Level::Hard, 1)?, None);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
///
/// If `n` is past 100.
pub fn puzzle_of_level(n: usize, level: Level, seed: u64) -> Result<Option<Board>, Error> {
    Source::new(n, level)?.puzzle(seed)
}

/// Where the puzzles of one size and level come from.
pub(super) enum Source {
    Draws {
        n: usize,
        level: Level,
    },
    /// All that there are, where they are too rare to draw. There may be none.
    List(Vec<Board>),
}

impl Source {
    pub fn new(n: usize, level: Level) -> Result<Self, Error> {
        Error::check_size(n, MAX_SIZE, "making a puzzle")?;
        if n >= SIZE_WITH_EVERY_LEVEL {
            return Ok(Self::Draws { n, level });
        }
        let mut hard = BTreeSet::new();
        for (queens, is_minimal) in all_puzzles(n)? {
            // A hard puzzle stays hard without a needless queen, so the minimal ones are enough.
            if level == Level::Hard && !is_minimal || level_of(&board_with(n, &queens))? != level {
                continue;
            }
            if level != Level::Hard {
                return Ok(Self::Draws { n, level });
            }
            hard.extend(Symmetry::ALL.map(|symmetry| -> BTreeSet<_> {
                queens.iter().map(|&queen| symmetry.image(queen, n)).collect()
            }));
        }
        Ok(Self::List(hard.iter().map(|queens| board_with(n, queens)).collect()))
    }

    pub fn puzzle(&self, seed: u64) -> Result<Option<Board>, Error> {
        let mut random = Random::new(seed);
        let (n, level) = match self {
            Self::Draws { n, level } => (*n, *level),
            Self::List(all) => return Ok(all.get(random.below(all.len())).cloned()),
        };
        loop {
            let seed = random.seed();
            let drawn = match level {
                Level::Hard => puzzle(n, seed)?,
                _ => find_random(n, seed)?.map(|all| thinned(&all, level, seed)).transpose()?,
            };
            let drawn = drawn.expect("a size with a puzzle has a solution");
            if level_of(&drawn)? == level {
                return Ok(Some(drawn));
            }
        }
    }
}

/// For a board with several completions it is `Hard` too.
fn level_of(board: &Board) -> Result<Level, Error> {
    Level::at_least(&Instance::try_from(board)?)
}

fn board_with<'a>(n: usize, queens: impl IntoIterator<Item = &'a Square>) -> Board {
    let mut board = Board::new(n);
    for &queen in queens {
        board.place(queen).expect("the queens of a solution are at peace");
    }
    board
}

/// The solution, less each queen in turn that the reasoning of the level can do without.
fn thinned(solution: &Solution, level: Level, seed: u64) -> Result<Board, Error> {
    let mut queens: Vec<_> = solution.queens().collect();
    Random::new(!seed).shuffle(&mut queens);
    let mut puzzle = Board::from(solution);
    for queen in queens {
        puzzle.remove(queen);
        if level_of(&puzzle)? > level {
            puzzle.place(queen).expect("the queens of a solution are at peace");
        }
    }
    Ok(puzzle)
}

/// The queens of every puzzle of a small board, but for turning and mirroring, which change no level.
/// Each comes with whether it is *minimal*: without any one queen it has more completions.
fn all_puzzles(n: usize) -> Result<impl Iterator<Item = (Vec<Square>, bool)>, Error> {
    let all: Vec<_> = solutions(n)?.collect();
    Ok(Lister::new(n).distinct(true).solutions()?.flat_map(move |solution| {
        // A set of rows is a mask of bits.
        let shared_rows = |other: &Solution| -> u32 {
            let is_shared = |&row: &usize| other.columns()[row] == solution.columns()[row];
            (0..n).filter(is_shared).map(|row| 1 << row).sum()
        };
        let rivals: Vec<_> =
            all.iter().filter(|&other| *other != solution).map(shared_rows).collect();
        let is_puzzle = |rows: u32| rivals.iter().all(|shared| rows & !shared != 0);
        let puzzle = |rows: u32| {
            let queens: Vec<_> = solution.queens().filter(|at| rows >> at.row() & 1 == 1).collect();
            let is_minimal = queens.iter().all(|queen| !is_puzzle(rows ^ 1 << queen.row()));
            (queens, is_minimal)
        };
        (0..1 << n).filter(|&rows| is_puzzle(rows)).map(puzzle).collect::<Vec<_>>()
    }))
}
