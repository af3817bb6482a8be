//! Random instances, by the three models of Gent, Jefferson and Nightingale, "Complexity of n-Queens
//! Completion" (2017).
//!
//! Each model adds one thing after another at random: a queen, a blocked square, or an excluded
//! diagonal. It passes over any that would leave an open row or column with too few free squares.
//! An *attempt* that gets stuck before it has placed enough is thrown away, and another begins.

mod attempt;
mod room;

use std::fmt;

use queenside_core::common::Error;
use queenside_core::common::random::Random;

use crate::board::{Instance, Line, Square};
use attempt::Drawn;

const MAX_SIZE_WITH_QUEENS: usize = 1_000_000;
/// The other models, and any that keeps squares free, look at every square.
const MAX_SIZE: usize = 2000;
/// No further attempt at a board begins after this many steps, which take a few tenths of a second.
const MAX_STEPS: u64 = 20_000_000;

/// What a random instance has, and how much of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RandomModel {
    /// So many given queens, each on a square that no earlier one attacks.
    Queens(usize),
    /// So many blocked squares.
    Blocks(usize),
    /// So many excluded diagonals, of both directions.
    Diagonals(usize),
    /// Excluded diagonals, until no further one leaves enough free squares. The published files are
    /// such lists, of which an instance takes the first few.
    AllDiagonals,
}

/// The options of random instances.
///
/// ```
/// use queenside::{Generator, RandomModel};
///
/// for board in Generator::new(20, RandomModel::Queens(10)).boards(7)?.take(3) {
///     let board = board?;
///     assert_eq!(board.instance().queens().count(), 10);
///     assert!(board.to_string().starts_with("letting n = 20\nletting init = [["));
/// }
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Generator {
    n: usize,
    model: RandomModel,
    min_free: usize,
}

impl Generator {
    /// A generator of boards of size `n`.
    pub fn new(n: usize, model: RandomModel) -> Self {
        Self { n, model, min_free: 0 }
    }

    /// Keeps at least this many free squares in each row and column that has no queen.
    pub fn min_free(self, min_free: usize) -> Self {
        Self { min_free, ..self }
    }

    /// Boards without end, each independent of the others. A seed gives the same ones on every
    /// platform.
    ///
    /// # Errors
    ///
    /// If `n` is past 2,000, or past 1,000,000 for queens without [`min_free`](Self::min_free); or
    /// [`Error::CannotGenerate`] if the board has no room for what is asked. That error is also an
    /// item where there may be room, but attempt after attempt gets stuck.
    pub fn boards(
        &self,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Generated, Error>> + use<>, Error> {
        self.check()?;
        let generator = *self;
        let mut seeds = Random::new(seed);
        // With a generator for each board, a board's draws do not depend on those of the last.
        Ok(std::iter::repeat_with(move || generator.board(&mut seeds.fork())))
    }

    /// How many things are asked for, and what they are called.
    fn wanted(&self) -> (usize, &'static str) {
        match self.model {
            RandomModel::Queens(count) => (count, "queens"),
            RandomModel::Blocks(count) => (count, "blocked squares"),
            RandomModel::Diagonals(count) => (count, "excluded diagonals"),
            RandomModel::AllDiagonals => (0, "excluded diagonals"),
        }
    }

    fn check(&self) -> Result<(), Error> {
        let Self { n, model, min_free } = *self;
        match (model, min_free) {
            (RandomModel::Queens(_), 0) => Error::check_size(n, MAX_SIZE_WITH_QUEENS, "generating"),
            _ => Error::check_size(n, MAX_SIZE, "generating blocks, diagonals or free squares"),
        }?;
        let Some(spare) = n.checked_sub(min_free) else {
            let reason = format!("a row of {n} squares cannot keep {min_free} free");
            return Err(Error::cannot_generate(reason));
        };
        let most = match model {
            RandomModel::Queens(_) if min_free <= 1 => n,
            // Each queen takes a square from every open row.
            RandomModel::Queens(_) => spare,
            RandomModel::Blocks(_) => n * spare,
            // A row's free squares are on as many diagonals of each direction.
            _ => (4 * n).saturating_sub(2 + 2 * min_free),
        };
        let (wanted, things) = self.wanted();
        if wanted > most {
            let keeping = match min_free {
                0 => String::new(),
                _ => format!(" that keeps {min_free} free in each row and column"),
            };
            let reason =
                format!("a board of size {n}{keeping} has room for at most {most} {things}");
            return Err(Error::cannot_generate(reason));
        }
        Ok(())
    }

    fn board(&self, random: &mut Random) -> Result<Generated, Error> {
        let Self { n, model, min_free } = *self;
        let (wanted, things) = self.wanted();
        let mut steps = 0;
        let mut attempts = 0;
        let mut most_placed = 0;
        while steps < MAX_STEPS {
            let (drawn, length) = match model {
                RandomModel::Queens(_) => attempt::queens(n, wanted, min_free, random)?,
                RandomModel::Blocks(_) => attempt::blocks(n, wanted, min_free, random),
                RandomModel::Diagonals(_) => attempt::diagonals(n, wanted, min_free, random),
                RandomModel::AllDiagonals => attempt::diagonals(n, usize::MAX, min_free, random),
            };
            if drawn.len() >= wanted {
                return Generated::new(n, drawn);
            }
            // Even the smallest board takes some steps to set up.
            steps += length + 100;
            attempts += 1;
            most_placed = most_placed.max(drawn.len());
        }
        let reason = format!(
            "the model cannot place {wanted} {things} on a board of size {n}: \
             the best attempt of {attempts} got no further than {most_placed}"
        );
        Err(Error::cannot_generate(reason))
    }
}

/// A random instance. It displays as a `.param` file, in the format of the published ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    instance: Instance,
    drawn: Drawn,
}

impl Generated {
    fn new(n: usize, drawn: Drawn) -> Result<Self, Error> {
        let mut instance = Instance::new(n)?;
        match &drawn {
            Drawn::Queens(queens) => {
                queens.iter().try_for_each(|&queen| instance.add_queen(queen).map(drop))
            }
            Drawn::Blocks(squares) => squares.iter().try_for_each(|&square| instance.block(square)),
            Drawn::Diagonals(lines) => lines.iter().try_for_each(|&(kind, number)| {
                let mut squares = attempt::squares_of(kind, number, n);
                instance.exclude(kind, squares.next().expect("each diagonal has a square"))
            }),
        }?;
        Ok(Self { instance, drawn })
    }

    /// The board, with all of its excluded diagonals.
    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    /// The instance, by value.
    pub fn into_instance(self) -> Instance {
        self.instance
    }
}

impl fmt::Display for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.instance.size();
        let from = |base| move |square: Square| [square.row() + base, square.column() + base];
        // The published files differ in their keywords, and in where they count from.
        match &self.drawn {
            Drawn::Queens(_) => {
                write!(f, "letting n = {n}\nletting init = ")?;
                write_pairs(f, self.instance.queens().map(from(0)))
            }
            Drawn::Blocks(_) => {
                write!(f, "letting n = {n}\nletting blocks = ")?;
                write_pairs(f, self.instance.blocked_squares().map(from(1)))
            }
            Drawn::Diagonals(lines) => {
                write!(f, "n = {n}\nnumdiags = {}\ndiags = ", lines.len())?;
                let pair = |&(kind, number)| [number, usize::from(kind == Line::AntiDiagonal)];
                write_pairs(f, lines.iter().map(pair))
            }
        }
    }
}

fn write_pairs(f: &mut fmt::Formatter<'_>, pairs: impl Iterator<Item = [usize; 2]>) -> fmt::Result {
    f.write_str("[")?;
    for (index, [first, second]) in pairs.enumerate() {
        write!(f, "{}[{first}, {second}]", if index == 0 { "" } else { ", " })?;
    }
    f.write_str("]\n")
}
