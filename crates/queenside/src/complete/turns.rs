//! The methods take turns, each turn twice as long as the last, until one of them decides.
//!
//! No method is best on all boards, and none can tell how long it will take. Taking turns costs at
//! most a constant factor over the best. Turns are measured in *work*, an estimate of nanoseconds
//! from counts of steps. No clock is read, so every run takes the same course.

use queenside_core::common::Error;
use queenside_core::common::random::Random;

use super::cover::Cover;
use super::crew::Crew;
use super::finding::{Evidence, Finding};
use super::matching::{self, Matched};
use super::methods::{Lineup, PROBE_WORK, STEP_WORK, Scene, Situation, Team, by_local_search};
use super::open::Open;
use super::reason::WeightedLine;
use super::relaxation::{Relaxation, Relaxed};
use super::tight;

const FIRST_TURN_WORK: u64 = 400_000;
/// With fewer open rows than this the whole cover is small, and the tight lines get none of their own.
const MIN_ROWS_FOR_TIGHT_COVER: usize = 64;
/// Once the tight lines have been filled they cannot refute, and their turns are this much shorter.
const SOLVED_TIGHT_DIVISOR: u64 = 16;

/// A search that can pause between turns. Each call must be given the same scene.
pub(super) struct Turns {
    lineup: Lineup,
    random: Random,
    /// The length of the next turn.
    length: u64,
    is_first: bool,
    on_board: Team,
    /// The team on the cover of the tight lines, if there are any.
    tight: Option<Team>,
    /// The team on the whole cover, once a turn is long enough to list it, unless it is too large.
    whole: Option<Team>,
    is_too_open: bool,
}

impl Turns {
    pub fn new(open: &Open, lineup: Lineup) -> Self {
        Self {
            lineup,
            random: Random::new(0),
            // Each turn of local search starts with a pass over all open rows.
            length: FIRST_TURN_WORK + 100 * open.rows.len() as u64,
            is_first: true,
            on_board: Team::on_board(lineup),
            tight: None,
            whole: None,
            is_too_open: false,
        }
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn shorten_to(&mut self, longest: u64) {
        self.length = self.length.min(longest);
    }

    /// Goes on until the board is decided.
    pub fn decide(mut self, scene: Scene<'_>) -> Result<Finding, Error> {
        loop {
            if let Some(finding) = self.take_turn(scene)? {
                return Ok(finding);
            }
        }
    }

    /// For a caller that will search the whole tree anyway: goes on only while the exact search is
    /// too slow to be left to it. On a board too open for that search, it gives up after a while.
    pub fn screen(mut self, scene: Scene<'_>) -> Result<Option<Finding>, Error> {
        const PATIENCE: u64 = 1 << 28;
        loop {
            let finding = self.take_turn(scene)?;
            let is_done = match &self.whole {
                Some(whole) => whole.situation() == Situation::Good,
                None => self.length > PATIENCE,
            };
            if finding.is_some() || is_done {
                return Ok(finding);
            }
        }
    }

    /// Gives each team one turn, the cheapest to start first.
    pub fn take_turn(&mut self, scene: Scene<'_>) -> Result<Option<Finding>, Error> {
        for team in [Self::work_on_board, Self::fill_tight, Self::fill_whole] {
            if let Some(finding) = team(self, scene)? {
                return Ok(Some(finding));
            }
            scene.crew.stop.check()?;
        }
        self.is_first = false;
        self.length = self.length.saturating_mul(2);
        Ok(None)
    }

    fn work_on_board(&mut self, scene: Scene<'_>) -> Result<Option<Finding>, Error> {
        let situation = self.whole.as_ref().map_or(Situation::Unlisted, Team::situation);
        self.on_board.take_turn(self.length, Some(situation), scene, &mut self.random)
    }

    /// Works on the tight lines alone. If that fills them, local search tries to fill the rest.
    fn fill_tight(&mut self, scene: Scene<'_>) -> Result<Option<Finding>, Error> {
        let (open, stop) = (scene.open, &scene.crew.stop);
        if self.is_first && open.rows.len() >= MIN_ROWS_FOR_TIGHT_COVER {
            let lines = tight::tight_lines(open, stop)?;
            if !lines.is_empty() {
                let cover = Cover::of_lines(open, lines, stop)?;
                self.tight = Some(Team::on_cover(cover, false, self.lineup));
            }
        }
        let Some(tight) = &mut self.tight else { return Ok(None) };
        let mut length = self.length;
        if tight.has_found_solution() && self.whole.is_some() {
            length /= SOLVED_TIGHT_DIVISOR;
        }
        match tight.take_turn(length, None, scene, &mut self.random)? {
            Some(Finding { evidence: Evidence::Completion(first), .. }) => {
                let queens =
                    open.search_locally(&first, length / STEP_WORK, &mut self.random, stop)?;
                Ok(queens.map(by_local_search))
            }
            refuted_or_undecided => Ok(refuted_or_undecided),
        }
    }

    fn fill_whole(&mut self, scene: Scene<'_>) -> Result<Option<Finding>, Error> {
        let rows = scene.open.rows.len() as u64;
        let listing_work = 4 * PROBE_WORK * rows * rows;
        if self.whole.is_none() && !self.is_too_open && self.length >= listing_work {
            match Cover::whole(scene.open, &scene.crew.stop) {
                Err(Error::TooOpen) => self.is_too_open = true,
                cover => self.whole = Some(Team::on_cover(cover?, true, self.lineup)),
            }
        }
        let Some(whole) = &mut self.whole else { return Ok(None) };
        whole.take_turn(self.length, None, scene, &mut self.random)
    }
}

/// A short look for a matching that fails, on a board that is known to be impossible.
pub(super) fn quick_matching(
    open: &Open,
    crew: &Crew<'_>,
) -> Result<Option<Vec<WeightedLine>>, Error> {
    let probes = (1 << 22) + 4 * (open.n + open.blocked_squares()) as u64;
    Ok(match matching::match_lines(open, probes, &crew.stop)? {
        Matched::Refuted(lines) => Some(lines),
        _ => None,
    })
}

/// The same for a certificate of the relaxation, where the search was the quicker to refute.
pub(super) fn quick_relaxation(
    open: &Open,
    crew: &Crew<'_>,
) -> Result<Option<Vec<WeightedLine>>, Error> {
    const MAX_ROWS: usize = 256;
    const WORK: u64 = 5_000_000;
    const SETTLED: f64 = 0.1;
    if open.rows.len() > MAX_ROWS {
        return Ok(None);
    }
    let cover = Cover::whole(open, &crew.stop)?;
    Ok(match Relaxation::new(&cover)?.solve(&cover, WORK, SETTLED, open.n, &crew.stop)? {
        Relaxed::Refuted(lines) => Some(lines),
        _ => None,
    })
}
