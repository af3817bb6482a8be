//! What the methods have in common: one trait, and one `table` of their shares of a turn.
//!
//! A *team* is the methods that work on one thing: the open board, or one cover of it. Its members
//! leave *signs* of how they fare, and the signs choose the column of the table.

mod on_board;
mod relaxing;
mod searching;
mod table;

use std::sync::Arc;

use queenside_core::common::Error;
use queenside_core::common::random::Random;

use super::cover::Cover;
use super::crew::Crew;
use super::finding::{Evidence, Finding};
use super::open::Open;
use super::reason::ForcedQueen;
use super::relaxation::Relaxation;
use crate::board::Instance;
pub(super) use on_board::{PROBE_WORK, STEP_WORK, by_local_search};
pub(super) use table::{Lineup, Situation};
use table::{Row, Start};

/// The board that is to be decided, and the threads for it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub instance: &'a Instance,
    /// The queens that were placed on the instance to make `open`.
    pub forced: &'a [ForcedQueen],
    pub open: &'a Open,
    pub crew: &'a Crew<'a>,
}

/// One method's part of a turn.
struct Turn<'a> {
    work: u64,
    scene: Scene<'a>,
    random: &'a mut Random,
    signs: &'a mut Signs,
}

trait Method: Send + Sync {
    /// Goes on from where it paused, for about the turn's work. It takes the same course on every run
    /// and for any number of threads. A completion need fill only the needy lines of its cover.
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Option<Evidence>, Error>;
}

/// What the members of a team tell each other.
#[derive(Default)]
struct Signs {
    /// The part of its tree that the exact search got through in its last turn.
    explored: Option<f64>,
    /// Whether the learning search traces its dead ends to a small part of the board.
    is_trouble_local: bool,
    /// Whether the caller knows the board to be tight.
    expects_tight: bool,
    /// Whether branching on counts has cut the root at a region, and not at a square.
    is_tight: bool,
    /// Whether the cover has a solution, so that there is nothing to refute.
    is_solved: bool,
    /// Whether the interior-point method takes part, and has yet to run.
    awaits_interior: bool,
    /// The shares, as far as scaling has come. Guided runs start from them.
    relaxation: Option<Relaxation>,
}

pub(super) struct Team {
    members: Vec<(&'static Row, Box<dyn Method>)>,
    signs: Signs,
}

impl Team {
    pub fn on_board(lineup: Lineup) -> Self {
        Self::of(lineup, |start| match start {
            Start::OnBoard(start) => Some(start()),
            Start::OnAnyCover(_) | Start::OnWholeCover(_) => None,
        })
    }

    pub fn on_cover(cover: Cover, is_whole: bool, lineup: Lineup) -> Self {
        let cover = Arc::new(cover);
        Self::of(lineup, |start| match start {
            Start::OnBoard(_) => None,
            Start::OnAnyCover(start) => Some(start(cover.clone())),
            Start::OnWholeCover(start) => is_whole.then(|| start(cover.clone())),
        })
    }

    fn of(lineup: Lineup, start: impl Fn(Start) -> Option<Box<dyn Method>>) -> Self {
        let members = lineup.rows().filter_map(|row| Some((row, start(row.start)?)));
        let signs = Signs {
            expects_tight: lineup.expects_tight,
            awaits_interior: lineup.has("interior"),
            ..Signs::default()
        };
        Self { members: members.collect(), signs }
    }

    /// Gives each member its share of a turn of this length. A team without a cover has no signs of
    /// its own, and must be told the `situation`.
    pub fn take_turn(
        &mut self,
        length: u64,
        situation: Option<Situation>,
        scene: Scene<'_>,
        random: &mut Random,
    ) -> Result<Option<Finding>, Error> {
        for (row, method) in &mut self.members {
            let work = row.share(situation.unwrap_or(Situation::of(&self.signs)), length);
            if work == 0 {
                continue;
            }
            let turn = Turn { work, scene, random, signs: &mut self.signs };
            if let Some(evidence) = method.take_turn(turn)? {
                return Ok(Some(Finding::new(row.reported_as, evidence)));
            }
            scene.crew.stop.check()?;
        }
        Ok(None)
    }

    pub fn situation(&self) -> Situation {
        Situation::of(&self.signs)
    }

    pub fn has_found_solution(&self) -> bool {
        self.signs.is_solved
    }
}
