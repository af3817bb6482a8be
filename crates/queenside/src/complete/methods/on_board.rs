//! The methods that need only the open board, and so work at any size.

use queenside_core::common::Error;

use super::{Method, Scene, Turn};
use crate::board::Square;
use crate::complete::finding::{CompletionMethod, Evidence, Finding};
use crate::complete::matching::{self, Matched};

/// The work of a step of local search, and of looking at one square.
pub(in crate::complete) const STEP_WORK: u64 = 10;
pub(in crate::complete) const PROBE_WORK: u64 = 2;
/// The first try of local search has at most this many steps for each open row. A small board is
/// decided sooner by the exact search than by a whole turn of this.
const FIRST_STEPS_PER_ROW: u64 = 100;

pub(super) struct LocalSearching {
    has_tried: bool,
}

impl LocalSearching {
    pub fn start() -> Box<dyn Method> {
        Box::new(Self { has_tried: false })
    }
}

impl Method for LocalSearching {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Option<Evidence>, Error> {
        let Scene { open, crew, .. } = turn.scene;
        let mut steps = turn.work / STEP_WORK;
        if !std::mem::replace(&mut self.has_tried, true) {
            steps = steps.min(FIRST_STEPS_PER_ROW * open.rows.len() as u64);
        }
        Ok(open.search_locally(&[], steps, turn.random, &crew.stop)?.map(Evidence::Completion))
    }
}

pub(in crate::complete) fn by_local_search(queens: Vec<Square>) -> Finding {
    Finding::new(CompletionMethod::LocalSearch, Evidence::Completion(queens))
}

pub(super) struct Matching {
    are_all_matched: bool,
}

impl Matching {
    pub fn start() -> Box<dyn Method> {
        Box::new(Self { are_all_matched: false })
    }
}

impl Method for Matching {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Option<Evidence>, Error> {
        let Scene { open, crew, .. } = turn.scene;
        if !self.are_all_matched {
            match matching::match_lines(open, turn.work / PROBE_WORK, &crew.stop)? {
                Matched::Refuted(lines) => return Ok(Some(Evidence::Certificate(lines))),
                Matched::All => self.are_all_matched = true,
                Matched::Unfinished => {}
            }
        }
        Ok(None)
    }
}
