//! The searches of a cover. Given enough work, each finds a solution or shows that there is none.

use std::sync::Arc;

use queenside_core::common::Error;

use super::relaxing::by_interior_point;
use super::{Method, Scene, Turn};
use crate::complete::branching::Brancher;
use crate::complete::cover::Cover;
use crate::complete::crew::MAX_TASKS;
use crate::complete::exact::{Exact, Searched};
use crate::complete::finding::{Evidence, Replay};
use crate::complete::guided::{End, Run};
use crate::complete::learning::Learner;
use crate::complete::relaxation::Relaxation;

/// The exact search starts again, with the lines that have proved hard on top, after a turn that got
/// through less than this part of its tree. So little is then lost.
const WORTH_KEEPING: f64 = 1e-2;

fn evidence(searched: Searched, replay: impl FnOnce() -> Replay) -> Option<Evidence> {
    match searched {
        Searched::Found(queens) => Some(Evidence::Completion(queens)),
        Searched::Exhausted => Some(Evidence::Exhausted(replay())),
        Searched::Unfinished => None,
    }
}

pub(super) struct ExactSearch {
    cover: Arc<Cover>,
    search: Option<Exact>,
}

impl ExactSearch {
    pub fn start(cover: Arc<Cover>) -> Box<dyn Method> {
        Box::new(Self { cover, search: None })
    }
}

impl Method for ExactSearch {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Option<Evidence>, Error> {
        let search = match &mut self.search {
            _ if turn.signs.is_solved => return Ok(None),
            Some(search) => search,
            none => none.insert(Exact::new(&self.cover)?),
        };
        let before = search.unexplored();
        let searched = search.find(turn.work, turn.scene.crew)?;
        turn.signs.is_solved = matches!(searched, Searched::Found(_));
        if let Searched::Unfinished = searched {
            let explored = before - search.unexplored();
            turn.signs.explored = Some(explored);
            if explored < WORTH_KEEPING {
                search.restart();
            }
        }
        let replay = || Replay::Exact(self.cover.clone(), Box::new(search.any_walk().clone()));
        Ok(evidence(searched, replay))
    }
}

pub(super) struct LearningSearch {
    cover: Arc<Cover>,
    search: Option<Learner>,
}

impl LearningSearch {
    pub fn start(cover: Arc<Cover>) -> Box<dyn Method> {
        Box::new(Self { cover, search: None })
    }
}

impl Method for LearningSearch {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Option<Evidence>, Error> {
        let search = match &mut self.search {
            _ if turn.signs.is_solved => return Ok(None),
            Some(search) => search,
            // It starts early, since only it can tell that it deserves a larger share.
            None if turn.work <= Learner::start_work(&self.cover) / 8 => return Ok(None),
            none => none.insert(Learner::new(&self.cover)?),
        };
        let searched = search.find(turn.work, turn.scene.crew)?;
        turn.signs.is_solved = matches!(searched, Searched::Found(_));
        turn.signs.is_trouble_local = search.is_trouble_local();
        Ok(evidence(searched, || Replay::Learning(self.cover.clone())))
    }
}

pub(super) struct GuidedSearch {
    cover: Arc<Cover>,
    /// The runs so far, and the work that is saved up for the next.
    runs: u64,
    savings: u64,
}

impl GuidedSearch {
    pub fn start(cover: Arc<Cover>) -> Box<dyn Method> {
        Box::new(Self { cover, runs: 0, savings: 0 })
    }
}

impl Method for GuidedSearch {
    /// Makes the runs that the work and the savings pay for. Their lengths are 1, 2, 1, 4, 1, 2,
    /// 1, 8, ... descents, which spends alike on each length, since the best is not known.
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Option<Evidence>, Error> {
        let cover = &self.cover;
        let shares = &*match &mut turn.signs.relaxation {
            Some(shares) => shares,
            none => none.insert(Relaxation::new(cover)?),
        };
        let descent = Run::descent_work(cover);
        let work_of = |run: u64| descent.saturating_mul(1 << run.trailing_zeros());
        // Each run under way has a copy of the squares.
        let most_at_once = ((1 << 25) / cover.squares.len().max(1)).clamp(1, MAX_TASKS);
        self.savings = self.savings.saturating_add(turn.work);
        loop {
            let mut runs = Vec::new();
            while runs.len() < most_at_once && self.savings >= work_of(self.runs + 1) {
                self.runs += 1;
                self.savings -= work_of(self.runs);
                runs.push(self.runs);
            }
            if runs.is_empty() {
                return Ok(None);
            }
            let evidence =
                turn.scene.crew.first_result(&mut runs, |&mut number, stop, nodes| {
                    let mut run = Run::new(cover, number, work_of(number), stop)?;
                    let end = run.search(shares);
                    *nodes = run.nodes;
                    Ok(match end? {
                        End::Found(queens) => Some(Evidence::Completion(queens)),
                        End::Refuted => {
                            let replay = Replay::Guided(cover.clone(), number, shares.clone());
                            Some(Evidence::Exhausted(replay))
                        }
                        End::OutOfWork => None,
                    })
                })?;
            if evidence.is_some() {
                return Ok(evidence);
            }
        }
    }
}

pub(super) struct CountBranching {
    cover: Arc<Cover>,
    search: Option<Brancher>,
}

impl CountBranching {
    pub fn start(cover: Arc<Cover>) -> Box<dyn Method> {
        Box::new(Self { cover, search: None })
    }
}

impl Method for CountBranching {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Option<Evidence>, Error> {
        let Scene { instance, forced, open, crew } = turn.scene;
        let search = match &mut self.search {
            Some(search) => search,
            None if turn.work <= Brancher::start_work(&self.cover) => return Ok(None),
            none => none.insert(Brancher::new(&self.cover, instance, forced)?),
        };
        let searched = search.find(turn.work, crew)?;
        // It can outrun the relaxation, whose certificate is the better reason: a person can check it.
        if let Searched::Exhausted = searched
            && turn.signs.awaits_interior
            && let Some(lines) = by_interior_point(&self.cover, open.n, &crew.stop)?
        {
            return Ok(Some(Evidence::Certificate(lines)));
        }
        turn.signs.is_tight |= search.is_root_cut_at_region;
        Ok(evidence(searched, || Replay::Branching(search.layout().clone())))
    }
}
