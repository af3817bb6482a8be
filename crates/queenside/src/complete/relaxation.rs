//! The linear relaxation: may each free square hold a *share* of a queen, so that each needy line
//! has exactly one queen in all, and every other line at most one?
//!
//! We solve it by iterative scaling, as Sinkhorn did for matrices. Each line has a *factor*, and a
//! square's share is the product of its four. A *sweep* goes through the four kinds of line, and
//! scales the factors so that each line of that kind has the right sum. One of two things happens:
//!
//! - The factors settle. The shares are then the most even ones that fit (those of greatest
//!   entropy), and a good guess at how likely each square is to have a queen. `guided` uses that.
//! - No shares fit. Then the factors of the starved lines grow for ever, and those of the crowded
//!   lines shrink, each at a steady rate. Those rates, negated, tend to the weights of a
//!   certificate (Farkas's lemma).
//!
//! The *misfit* is how far a sweep has to move the lines' sums, in queens.
//!
//! What must hold: floats only suggest weights. They count as a certificate once they hold in exact
//! integers.

use queenside_core::common::error::{self, Error};
use queenside_core::common::stop::Stop;

use super::cover::{Cover, Crossing};
use super::reason::WeightedLine;
use crate::board::Line;

/// A stage is this many sweeps, and one try at a certificate.
const SWEEPS_PER_STAGE: usize = 4;
/// Factors stay between this and its inverse, so that a product of four cannot overflow.
const MAX_FACTOR: f64 = 1e70;
/// The greatest weight of a certificate, where small numbers do not matter.
const FINE_SCALE: f64 = (1 << 24) as f64;

#[derive(Clone)]
pub(super) struct Relaxation {
    factors: Vec<f64>,
}

pub(super) enum Stage {
    /// No shares fit. These rates of the lines round to a certificate.
    Refuted(Vec<f64>),
    /// How far the last sweep had to move the lines' sums, in queens. It tends to 0 if shares fit.
    Misfit(f64),
}

pub(super) enum Relaxed {
    Refuted(Vec<WeightedLine>),
    Settled,
    Unfinished,
}

impl Relaxation {
    pub fn new(cover: &Cover) -> Result<Self, Error> {
        Ok(Self { factors: error::filled(cover.lines.len(), 1.0)? })
    }

    /// The work of a stage on so many squares.
    pub fn stage_work(cover: &Cover, squares: usize) -> u64 {
        (SWEEPS_PER_STAGE as u64 + 1) * (6 * squares + 8 * cover.lines.len()) as u64
    }

    /// Goes on with the whole of a cover, of a board of size `n`, for about this much work or until
    /// the misfit is below `settled`.
    pub fn solve(
        &mut self,
        cover: &Cover,
        work: u64,
        settled: f64,
        n: usize,
        stop: &Stop<'_>,
    ) -> Result<Relaxed, Error> {
        for _ in 0..work / Self::stage_work(cover, cover.squares.len()).max(1) {
            match self.stage(cover, &cover.squares, stop)? {
                Stage::Refuted(rates) => {
                    let lines = simplest_certificate(cover, &rates, n, stop)?;
                    return Ok(lines.map_or(Relaxed::Settled, Relaxed::Refuted));
                }
                Stage::Misfit(misfit) if misfit < settled => return Ok(Relaxed::Settled),
                Stage::Misfit(_) => {}
            }
        }
        Ok(Relaxed::Unfinished)
    }

    #[inline]
    pub fn share(&self, square: &Crossing) -> f64 {
        let [a, b, c, d] = square.map(|line| self.factors[line as usize]);
        (a * b) * (c * d)
    }

    /// `squares` are those of the cover that are still free. Lines that have none are left out.
    pub fn stage(
        &mut self,
        cover: &Cover,
        squares: &[Crossing],
        stop: &Stop<'_>,
    ) -> Result<Stage, Error> {
        let before = self.factors.clone();
        let mut sums = vec![0.0; cover.lines.len()];
        let mut misfit = 0.0;
        for _ in 0..SWEEPS_PER_STAGE {
            misfit = 0.0;
            for kind in Line::ALL {
                check_if_large(squares, stop)?;
                misfit += self.scale(kind, cover, squares, &mut sums);
            }
        }
        let rates: Vec<_> =
            before.iter().zip(&self.factors).map(|(before, now)| (before / now).ln()).collect();
        stop.check()?;
        Ok(match certificate(cover, squares, &rates, FINE_SCALE, stop)? {
            Some(_) => Stage::Refuted(rates),
            None => Stage::Misfit(misfit),
        })
    }

    /// Gives each line of one kind its right sum, and returns how far the sums moved. `sums` is
    /// scratch space, all 0 before and after.
    fn scale(&mut self, kind: Line, cover: &Cover, squares: &[Crossing], sums: &mut [f64]) -> f64 {
        for square in squares {
            sums[square[kind as usize] as usize] += self.share(square);
        }
        let mut moved = 0.0;
        for (line, (factor, sum)) in self.factors.iter_mut().zip(sums).enumerate() {
            if *sum > 0.0 {
                // A line that needs no queen only ever holds its squares back.
                let most = if line < cover.needy { MAX_FACTOR } else { 1.0 };
                let scaled = (*factor / *sum).clamp(1.0 / MAX_FACTOR, most);
                moved += *sum * (scaled / *factor - 1.0).abs();
                *factor = scaled;
                *sum = 0.0;
            }
        }
        moved
    }
}

/// The certificate with the smallest weights that rates round to, if they refute the whole of this
/// cover, of a board of size `n`.
pub(super) fn simplest_certificate(
    cover: &Cover,
    rates: &[f64],
    n: usize,
    stop: &Stop<'_>,
) -> Result<Option<Vec<WeightedLine>>, Error> {
    simplest_for(cover, &cover.squares, rates, n, stop)
}

/// The same, where only some of the cover's squares are still free.
pub(super) fn simplest_for(
    cover: &Cover,
    squares: &[Crossing],
    rates: &[f64],
    n: usize,
    stop: &Stop<'_>,
) -> Result<Option<Vec<WeightedLine>>, Error> {
    let coarse = (1..=8).chain((4..16).map(|power| 1 << power)).map(f64::from);
    for scale in coarse.chain([FINE_SCALE]) {
        if let Some(weights) = certificate(cover, squares, rates, scale, stop)? {
            let lines = cover.lines.iter().zip(weights).filter(|&(_, weight)| weight != 0);
            return Ok(Some(lines.map(|(line, weight)| line.weighted(weight, n)).collect()));
        }
    }
    Ok(None)
}

/// For before a pass over the squares. A look at the clock would take longer than a pass over few.
fn check_if_large(squares: &[Crossing], stop: &Stop<'_>) -> Result<(), Error> {
    if squares.len() > 1 << 14 { stop.check() } else { Ok(()) }
}

/// Rounds the rates to whole weights of up to `scale`, and mends them. Returns them if every square
/// then weighs 0 or more, and all lines together less than 0.
fn certificate(
    cover: &Cover,
    squares: &[Crossing],
    rates: &[f64],
    scale: f64,
    stop: &Stop<'_>,
) -> Result<Option<Vec<i64>>, Error> {
    // If rows and columns are all needy and as many, adding to all columns what is taken from all
    // rows changes nothing. So measure the columns from the least, which makes many weights 0.
    let is_column = |line: usize| line < cover.needy && cover.lines[line].kind == Line::Column;
    let count = |kind| cover.lines.iter().filter(|line| line.kind == kind).count();
    let can_shift =
        [Line::Row, Line::Column].into_iter().all(|kind| 2 * count(kind) == cover.needy);
    let columns = (0..cover.needy).filter(|&line| can_shift && is_column(line));
    let least_column = columns.map(|line| rates[line]).reduce(f64::min).unwrap_or(0.0);
    let rate = |line: usize| match cover.lines[line].kind {
        // The first mending sets each needy row from the other lines.
        Line::Row if line < cover.needy => 0.0,
        _ if is_column(line) => rates[line] - least_column,
        _ => rates[line].max(0.0),
    };
    let lines = 0..cover.lines.len();
    let greatest = lines.clone().map(|line| rate(line).abs()).fold(f64::MIN_POSITIVE, f64::max);
    let mut weights: Vec<_> =
        lines.map(|line| (rate(line) / greatest * scale).round() as i64).collect();

    // Each line in turn gets the least weight that keeps all its squares at 0 or more.
    let mut lightest = vec![i64::MAX; weights.len()];
    for kind in Line::ALL {
        check_if_large(squares, stop)?;
        for square in squares {
            let weight: i64 = square.iter().map(|&line| weights[line as usize]).sum();
            let lightest = &mut lightest[square[kind as usize] as usize];
            *lightest = weight.min(*lightest);
        }
        for (line, weight) in weights.iter_mut().enumerate() {
            if cover.lines[line].kind == kind {
                *weight = match lightest[line] {
                    i64::MAX => 0,
                    lightest if line < cover.needy => *weight - lightest,
                    lightest => (*weight - lightest).max(0),
                };
            }
        }
    }
    Ok((weights.iter().sum::<i64>() < 0).then_some(weights))
}
