//! The two ways to solve the linear relaxation of a cover. Each stops for good once shares fit.

use std::sync::Arc;

use queenside_core::common::Error;
use queenside_core::common::stop::Stop;

use super::{Method, Scene, Turn};
use crate::complete::cover::Cover;
use crate::complete::finding::Evidence;
use crate::complete::interior;
use crate::complete::reason::WeightedLine;
use crate::complete::relaxation::{self, Relaxation, Relaxed};

/// Scaling counts as done at a misfit of this many queens.
const SETTLED: f64 = 0.02;

pub(super) struct Scaling {
    cover: Arc<Cover>,
    is_settled: bool,
}

impl Scaling {
    pub fn start(cover: Arc<Cover>) -> Box<dyn Method> {
        Box::new(Self { cover, is_settled: false })
    }
}

impl Method for Scaling {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Option<Evidence>, Error> {
        let Scene { open, crew, .. } = turn.scene;
        if self.is_settled {
            return Ok(None);
        }
        let shares = match &mut turn.signs.relaxation {
            Some(shares) => shares,
            none => none.insert(Relaxation::new(&self.cover)?),
        };
        match shares.solve(&self.cover, turn.work, SETTLED, open.n, &crew.stop)? {
            Relaxed::Refuted(lines) => return Ok(Some(Evidence::Certificate(lines))),
            Relaxed::Settled => self.is_settled = true,
            Relaxed::Unfinished => {}
        }
        Ok(None)
    }
}

/// It cannot pause, so it runs once, in the first turn that is long enough.
pub(super) struct InteriorPoint {
    cover: Arc<Cover>,
}

impl InteriorPoint {
    pub fn start(cover: Arc<Cover>) -> Box<dyn Method> {
        Box::new(Self { cover })
    }
}

impl Method for InteriorPoint {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Option<Evidence>, Error> {
        let Scene { open, crew, .. } = turn.scene;
        if !turn.signs.awaits_interior || turn.work <= interior::work(&self.cover) {
            return Ok(None);
        }
        turn.signs.awaits_interior = false;
        Ok(by_interior_point(&self.cover, open.n, &crew.stop)?.map(Evidence::Certificate))
    }
}

/// A certificate for this cover of a board of size `n`, if it has one.
pub(super) fn by_interior_point(
    cover: &Cover,
    n: usize,
    stop: &Stop<'_>,
) -> Result<Option<Vec<WeightedLine>>, Error> {
    let Some(weights) = interior::refute(cover, stop)? else { return Ok(None) };
    relaxation::simplest_certificate(cover, &weights, n, stop)
}
