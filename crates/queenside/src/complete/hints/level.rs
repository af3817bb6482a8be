//! How hard a puzzle is, by the reasoning that finishes it.

use std::fmt;
use std::str::FromStr;

use queenside_core::common::Error;
use queenside_core::common::names::{self, UnknownName};

use super::{MAX_SIZE, TOO_LARGE};
use crate::board::Instance;
use crate::complete::cases::{Ending, Layout, Position};
use crate::complete::completer::Completer;
use crate::complete::open::Open;
use crate::complete::problem;

/// The reasoning that a puzzle needs. It does not depend on the order in which steps are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Forced queens alone finish it.
    Easy,
    /// Some squares must also be ruled out, each by trying a queen there and following the forced
    /// queens to one dead end.
    Medium,
    /// That is not enough: some square can be ruled out only by several cases.
    Hard,
}

impl Level {
    /// Every level, the easiest first.
    pub const ALL: &'static [Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// The level of a board that reasoning finishes, which shows that it has just one completion.
    /// Any other board is `Hard`, though it may have several completions, or none.
    pub(crate) fn at_least(instance: &Instance) -> Result<Self, Error> {
        let Some(open) = Open::new(instance)? else { return Ok(Self::Hard) };
        let layout = Layout::new(&open).ok_or(TOO_LARGE)?;
        Ok(Self::of(Position::new(&open, &layout)))
    }

    fn of(mut position: Position<'_>) -> Self {
        let mut level = Self::Easy;
        loop {
            match position.place_forced_queens() {
                Ending::Solved => return level,
                Ending::DeadEnd => return Self::Hard,
                Ending::Stuck => level = Self::Medium,
            }
            let mut failing = position.free_squares();
            failing.retain(|&square| position.fails_at_once(square));
            if failing.is_empty() {
                return Self::Hard;
            }
            failing.into_iter().for_each(|square| position.cross_out(square));
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::choose("level", Self::ALL.iter().copied(), name)
    }
}

impl Completer<'_> {
    /// The level of the board as a puzzle. `None` unless it has exactly one completion.
    ///
    /// # Errors
    ///
    /// As for [`hint`](Self::hint).
    pub fn level(&self) -> Result<Option<Level>, Error> {
        if self.size() > MAX_SIZE {
            return Err(TOO_LARGE);
        }
        let (instance, crew) = self.start()?;
        let level = Level::at_least(&instance)?;
        if level < Level::Hard {
            return Ok(Some(level));
        }
        let Ok(completion) = problem::decide(&instance, &crew)? else { return Ok(None) };
        // Any other completion lacks one of this one's queens.
        for queen in completion.queens() {
            let mut without = Instance::clone(&instance);
            without.block(queen)?;
            if problem::decide(&without, &crew)?.is_ok() {
                return Ok(None);
            }
        }
        Ok(Some(Level::Hard))
    }
}
