//! The methods in the order of their turns, and the share of a turn that each gets.
//!
//! The exact search is by far the quickest for each node, and the only one that can tell how far it
//! has come. So the better its pace, the less the others get.
//!
//! Shares decide how soon an answer comes, and which completion it is, but never the verdict. They
//! are tuned with `benches/compare/methods.py` of the command, which switches off each row in turn.

use std::sync::Arc;

use super::on_board::{LocalSearching, Matching};
use super::relaxing::{InteriorPoint, Scaling};
use super::searching::{CountBranching, ExactSearch, GuidedSearch, LearningSearch};
use super::{Method, Signs};
use crate::complete::cover::Cover;
use crate::complete::finding::CompletionMethod as Reported;
use Start::{OnAnyCover, OnBoard, OnWholeCover};

/// The share that is as long as the turn. A turn's shares add up to more than that.
const WHOLE: u64 = 256;

/// The columns of shares are in the order of `Situation`.
#[rustfmt::skip]
static TABLE: [Row; 8] = [
    // The columns of shares: unlisted, good, slow, hopeless, local trouble, tight.
    row("local",     Reported::LocalSearch,    OnBoard(LocalSearching::start),      [256,    1,    8,   64,    8,   16]),
    row("matching",  Reported::Matching,       OnBoard(Matching::start),            [512,  512,  512,  512,  512,  512]),
    row("exact",     Reported::ExactSearch,    OnAnyCover(ExactSearch::start),      [  0,  256,  256,  128,  192,   64]),
    row("scaling",   Reported::Relaxation,     OnAnyCover(Scaling::start),          [  0,    8,   64,  512,   64,   64]),
    row("interior",  Reported::Relaxation,     OnAnyCover(InteriorPoint::start),    [  0,   32,   64,  512,   32,   64]),
    row("learning",  Reported::LearningSearch, OnAnyCover(LearningSearch::start),   [  0,    0,   16,   64, 2048,    8]),
    row("guided",    Reported::GuidedSearch,   OnAnyCover(GuidedSearch::start),     [  0,    8,   64,  512,   16,  256]),
    row("branching", Reported::CountBranching, OnWholeCover(CountBranching::start), [  0,    2,   16,  256,   16,  512]),
];

/// What the signs say of a board.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::complete) enum Situation {
    /// Its free squares have not been listed.
    Unlisted,
    /// The exact search should end within a few more turns.
    Good,
    /// The exact search gets on, but has far to go.
    Slow,
    /// The exact search has no end in sight.
    Hopeless,
    /// Dead ends rest on a small part of the board, which is where learning wins.
    LocalTrouble,
    /// The number of queens in some region is nearly fixed, which is where branching on counts wins.
    /// The pace of the exact search then flatters it.
    Tight,
}

impl Situation {
    pub(super) fn of(signs: &Signs) -> Self {
        match signs.explored {
            _ if signs.is_solved => Self::Hopeless,
            _ if signs.is_trouble_local => Self::LocalTrouble,
            _ if signs.expects_tight => Self::Tight,
            // At this pace the exact search is a few turns from its end, even on a tight board.
            Some(0.05..) => Self::Good,
            _ if signs.is_tight => Self::Tight,
            Some(1e-2..) => Self::Good,
            Some(1e-4..) | None => Self::Slow,
            Some(_) => Self::Hopeless,
        }
    }
}

/// What a method works on, and how it is made. That is cheap: it sets itself up in its turns.
#[derive(Clone, Copy)]
#[expect(clippy::enum_variant_names, reason = "they are read without the type's name")]
pub(super) enum Start {
    OnBoard(fn() -> Box<dyn Method>),
    OnAnyCover(fn(Arc<Cover>) -> Box<dyn Method>),
    OnWholeCover(fn(Arc<Cover>) -> Box<dyn Method>),
}

pub(super) struct Row {
    name: &'static str,
    pub reported_as: Reported,
    pub start: Start,
    shares: [u16; 6],
}

const fn row(name: &'static str, reported_as: Reported, start: Start, shares: [u16; 6]) -> Row {
    Row { name, reported_as, start, shares }
}

impl Row {
    /// Its work in a turn of this length.
    pub fn share(&self, situation: Situation, length: u64) -> u64 {
        (length / WHOLE).saturating_mul(self.shares[situation as usize].into())
    }
}

/// The rows of the table that take part. By default all do.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::complete) struct Lineup {
    /// A bit for each row that is switched off.
    off: u32,
    /// Whether the board is taken as tight before there is a sign of it.
    pub(super) expects_tight: bool,
}

impl Lineup {
    /// `None` if no row has that name.
    pub fn without(self, name: &str) -> Option<Self> {
        let index = TABLE.iter().position(|row| row.name == name)?;
        Some(Self { off: self.off | 1 << index, ..self })
    }

    /// For the prefixes of a descent, which are tight, and need only be refuted.
    pub fn for_prefixes(self) -> Self {
        Self { expects_tight: true, ..self.without_all(&["interior", "guided"]) }
    }

    /// For proofs of such prefixes. Those of the other searches are a thousand times as long.
    pub fn for_short_proofs(self) -> Self {
        self.for_prefixes().without_all(&["exact", "learning"])
    }

    fn without_all(self, names: &[&str]) -> Self {
        names.iter().fold(self, |lineup, name| lineup.without(name).expect("the table has it"))
    }

    pub(super) fn has(self, name: &str) -> bool {
        self.rows().any(|row| row.name == name)
    }

    pub(super) fn rows(self) -> impl Iterator<Item = &'static Row> {
        (0..).zip(&TABLE).filter(move |(index, _)| self.off >> index & 1 == 0).map(|(_, row)| row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exact_search_near_its_end_keeps_its_share_on_a_board_that_only_looks_tight() {
        let tight =
            |explored| Signs { is_tight: true, explored: Some(explored), ..Signs::default() };
        assert!(Situation::of(&tight(0.1)) == Situation::Good);
        assert!(Situation::of(&tight(0.02)) == Situation::Tight);
        assert!(Situation::of(&Signs { expects_tight: true, ..tight(0.1) }) == Situation::Tight);
    }
}
