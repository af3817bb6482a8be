//! What a method hands back when it has decided a board: its name, and its *evidence*.
//!
//! A completion or a certificate is only a claim until `problem` has checked it. A search that has
//! run to its end leaves nothing to check, so its evidence is a *replay*: enough to run it again
//! while writing a proof.

use std::fmt;
use std::sync::Arc;

use queenside_core::common::Error;
use queenside_core::common::stop::Stop;

use super::branching::{self, Layout};
use super::cover::Cover;
use super::exact::Walk;
use super::guided::{End, Run};
use super::learning::Learner;
use super::log::Log;
use super::reason::WeightedLine;
use super::relaxation::Relaxation;
use crate::board::Square;

pub(super) struct Finding {
    pub method: CompletionMethod,
    pub evidence: Evidence,
}

impl Finding {
    pub fn new(method: CompletionMethod, evidence: Evidence) -> Self {
        let method = match (&evidence, method) {
            // With no row left open, the forced queens have done it all.
            (Evidence::Completion(queens), _) if queens.is_empty() => CompletionMethod::Propagation,
            // Those weights are the relaxation's.
            (Evidence::Certificate(_), CompletionMethod::CountBranching) => {
                CompletionMethod::Relaxation
            }
            _ => method,
        };
        Self { method, evidence }
    }
}

pub(super) enum Evidence {
    /// A queen for each open row.
    Completion(Vec<Square>),
    /// From a matching or the relaxation. It has not been checked yet.
    Certificate(Vec<WeightedLine>),
    /// One of the searches has run out of squares to try.
    Exhausted(Replay),
}

/// What it takes to run an exhausted search of a cover again.
pub(super) enum Replay {
    /// A walk that has learnt which lines are hard.
    Exact(Arc<Cover>, Box<Walk>),
    /// It takes the same course every time.
    Learning(Arc<Cover>),
    /// The run with this seed, from these shares.
    Guided(Arc<Cover>, u64, Relaxation),
    /// It makes the same tree every time. The checker has followed it once already.
    Branching(Arc<Layout>),
}

impl Replay {
    /// Writes the steps after which the checker sees that the cover has no solution.
    pub fn prove(&self, log: &mut Log<'_>, stop: &Stop<'_>) -> Result<(), Error> {
        let is_refuted = match self {
            Self::Exact(cover, walk) => {
                let mut walk = Walk::clone(walk);
                walk.start_below(&[]);
                walk.prove(cover, &[], 0, log, stop)?
            }
            Self::Learning(cover) => Learner::new(cover)?.prove(log, stop)?,
            Self::Guided(cover, seed, shares) => {
                let mut run = Run::new(cover, *seed, u64::MAX, stop)?;
                run.log = Some(log);
                matches!(run.search(shares)?, End::Refuted)
            }
            Self::Branching(layout) => branching::prove(layout, log, stop)?,
        };
        if !is_refuted {
            return Err(Error::CheckFailed("a search ended otherwise when run again"));
        }
        Ok(())
    }
}

/// The method that decided a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CompletionMethod {
    /// The given and the forced queens clash, leave a line without a free square, or fill the board.
    Propagation,
    /// Queens were swapped at random until they fitted.
    LocalSearch,
    /// Some rows or columns have too few lines to share.
    Matching,
    /// Not even fractions of queens fit.
    Relaxation,
    /// A depth-first search, which tries every free square of the hardest line.
    ExactSearch,
    /// A search that learns a clause from each dead end.
    LearningSearch,
    /// A search that goes where the relaxation points.
    GuidedSearch,
    /// A search that branches on how many queens a region holds.
    CountBranching,
    /// For the first completion alone: the other methods refute the boards before it, row by row.
    Descent,
    /// For a count alone: the two colours of squares are counted apart, and multiplied.
    Join,
}

impl CompletionMethod {
    /// Its name in JSON, such as `exact-search`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Propagation => "propagation",
            Self::LocalSearch => "local-search",
            Self::Matching => "matching",
            Self::Relaxation => "relaxation",
            Self::ExactSearch => "exact-search",
            Self::LearningSearch => "learning-search",
            Self::GuidedSearch => "guided-search",
            Self::CountBranching => "count-branching",
            Self::Descent => "descent",
            Self::Join => "join",
        }
    }
}

impl fmt::Display for CompletionMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
