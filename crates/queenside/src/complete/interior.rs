//! The linear relaxation once more, by an interior-point method, for the boards that miss by a hair.
//!
//! Scaling is quick to refute a board that lacks room for a whole queen, but crawls on one that
//! lacks a hundredth. This method takes a dozen or two steps whatever the margin. Each step costs
//! the cube of the number of lines, so it suits boards of up to a few hundred open rows.
//!
//! ```text
//! primal   the most value in shares x >= 0       each line has      sum of its x + room = 1
//! dual     the least sum of prices y >= 0        each square has    sum of its y - excess = value
//! ```
//!
//! A square's *value* is its number of needy lines, so shares fit exactly if the best total is the
//! number of all needy lines. If prices add up to less, taking 1 from the price of each needy line
//! leaves the weights of a certificate.
//!
//! Both problems are solved when each x times its excess, and each room times its y, is 0. The sum
//! of those products is the *gap*. A step is Newton's, towards products that are all equal and a
//! little smaller, with the predictor and corrector of Mehrotra (1992).
//!
//! Floats only suggest weights, as in `relaxation`. Rounding errors can cost a certificate, but
//! never make a false one.

use queenside_core::common::error::{self, Error};
use queenside_core::common::stop::Stop;

use super::cover::Cover;

/// The matrix then takes 32 MB.
const MAX_LINES: usize = 2000;
const MAX_STEPS: usize = 40;
const USUAL_STEPS: u64 = 12;
/// Below this gap, no certificate is left that rounding would spare.
const LEAST_GAP: f64 = 1e-6;
/// How much of the way to the nearest zero a step goes.
const STEP_SHARE: f64 = 0.99;

/// About the work of `refute`, which is endless on a cover that is too large.
pub(super) fn work(cover: &Cover) -> u64 {
    let lines = cover.lines.len() as u64;
    if lines > MAX_LINES as u64 {
        return u64::MAX;
    }
    USUAL_STEPS * (lines.pow(3) / 30 + 100 * cover.squares.len() as u64)
}

/// Weights for the cover's lines, if no shares fit. They are yet to be rounded.
pub(super) fn refute(cover: &Cover, stop: &Stop<'_>) -> Result<Option<Vec<f64>>, Error> {
    let mut point = Point::inside(cover);
    let mut matrix = Matrix::new(cover.lines.len())?;
    for _ in 0..MAX_STEPS {
        let gap = point.gap();
        let prices = &point.dual[cover.squares.len()..];
        let margin = cover.needy as f64 - prices.iter().sum::<f64>();
        // The best margin is at most the gap away. A wide one allows smaller whole weights.
        if margin > 10.0 * gap {
            let weight = |(line, price)| price - f64::from(line < cover.needy);
            return Ok(Some(prices.iter().enumerate().map(weight).collect()));
        }
        if gap < LEAST_GAP {
            break;
        }
        point = point.next(cover, &mut matrix, stop)?;
    }
    Ok(None)
}

/// Values for both problems, or a change to them. Each vector has an entry for each square and then
/// one for each line, so that the two entries with one index make a product of the gap.
struct Point {
    /// The shares, and then the rooms.
    primal: Vec<f64>,
    /// The excesses, and then the prices.
    dual: Vec<f64>,
}

impl Point {
    /// A start that meets all equations with positive numbers. Each step keeps both properties.
    fn inside(cover: &Cover) -> Self {
        let lengths = line_sums(cover, |_| 1.0);
        let share = 0.5 / lengths.iter().copied().fold(1.0, f64::max);
        let mut primal = vec![share; cover.squares.len()];
        primal.extend(lengths.iter().map(|length| 1.0 - share * length));
        let mut dual = Vec::new();
        for square in &cover.squares {
            let value = square.iter().filter(|&&line| (line as usize) < cover.needy).count();
            dual.push(4.0 - value as f64);
        }
        dual.resize(primal.len(), 1.0);
        Self { primal, dual }
    }

    fn gap(&self) -> f64 {
        dot(&self.primal, &self.dual)
    }

    fn next(&self, cover: &Cover, matrix: &mut Matrix, stop: &Stop<'_>) -> Result<Self, Error> {
        let len = self.primal.len();
        let ratios: Vec<_> = (0..len).map(|at| self.primal[at] / self.dual[at]).collect();
        matrix.fill(cover, &ratios);
        matrix.factor(stop)?;
        // The predictor aims at products of 0. The further it gets, the lower the corrector aims.
        // The corrector also makes up for the product of the two changes, which Newton leaves out.
        let predictor = self.change(cover, matrix, &ratios, |_| 0.0);
        let shrinkage = self.moved(&predictor).gap() / self.gap();
        let aim = shrinkage * shrinkage * shrinkage * self.gap() / len as f64;
        let aim = |at: usize| aim - predictor.primal[at] * predictor.dual[at];
        Ok(self.moved(&self.change(cover, matrix, &ratios, aim)))
    }

    /// The change that keeps all equations, and to first order takes each product to its aim.
    fn change(
        &self,
        cover: &Cover,
        matrix: &Matrix,
        ratios: &[f64],
        aim: impl Fn(usize) -> f64,
    ) -> Self {
        let squares = cover.squares.len();
        // What each primal entry would change by if the dual ones stayed.
        let mut primal: Vec<_> =
            (0..ratios.len()).map(|at| aim(at) / self.dual[at] - self.primal[at]).collect();
        // That would overfill some lines. The prices change so as to cancel it.
        let mut prices = line_sums(cover, |square| primal[square]);
        for (price, room) in prices.iter_mut().zip(&primal[squares..]) {
            *price += room;
        }
        matrix.solve(&mut prices);
        let excess = |square: &[u32; 4]| square.iter().map(|&line| prices[line as usize]).sum();
        let mut dual: Vec<f64> = cover.squares.iter().map(excess).collect();
        dual.extend(prices);
        for (at, entry) in primal.iter_mut().enumerate() {
            *entry -= ratios[at] * dual[at];
        }
        Self { primal, dual }
    }

    /// Makes as much of the change as keeps each problem's entries positive.
    fn moved(&self, change: &Self) -> Self {
        let moved = |entries: &[f64], changes: &[f64]| {
            let pairs = || entries.iter().zip(changes);
            let steepest =
                pairs().map(|(entry, change)| -change / entry).fold(STEP_SHARE, f64::max);
            pairs().map(|(entry, change)| entry + change * (STEP_SHARE / steepest)).collect()
        };
        Self { primal: moved(&self.primal, &change.primal), dual: moved(&self.dual, &change.dual) }
    }
}

/// For each line, the sum over its squares.
fn line_sums(cover: &Cover, of_square: impl Fn(usize) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; cover.lines.len()];
    for (index, square) in cover.squares.iter().enumerate() {
        for &line in square {
            sums[line as usize] += of_square(index);
        }
    }
    sums
}

/// The symmetric matrix of a step, with a row for each line. Only its lower triangle is used.
struct Matrix {
    size: usize,
    entries: Vec<f64>,
}

impl Matrix {
    fn new(size: usize) -> Result<Self, Error> {
        Ok(Self { size, entries: error::filled(size * size, 0.0)? })
    }

    /// Entry (a, b) is how much line a empties when the price of line b rises by 1.
    fn fill(&mut self, cover: &Cover, ratios: &[f64]) {
        self.entries.fill(0.0);
        for (square, ratio) in cover.squares.iter().zip(ratios) {
            for &a in square {
                for &b in square {
                    self.entries[a as usize * self.size + b as usize] += ratio;
                }
            }
        }
        for (line, ratio) in ratios[cover.squares.len()..].iter().enumerate() {
            self.entries[line * self.size + line] += ratio;
        }
    }

    /// Replaces the matrix by its Cholesky factor: the triangle L with L times L transposed equal to it.
    fn factor(&mut self, stop: &Stop<'_>) -> Result<(), Error> {
        for index in 0..self.size {
            stop.check()?;
            let (above, rest) = self.entries.split_at_mut(index * self.size);
            let row = &mut rest[..=index];
            for (at, other) in above.chunks(self.size).enumerate() {
                row[at] = (row[at] - dot(&row[..at], &other[..at])) / other[at];
            }
            let pivot = row[index] - dot(&row[..index], &row[..index]);
            // A line that the others determine leaves only noise. A huge pivot keeps its price still.
            row[index] = if pivot > 1e-14 * row[index] { pivot.sqrt() } else { 1e64 };
        }
        Ok(())
    }

    /// Divides a vector by the matrix, which must have been factored.
    fn solve(&self, vector: &mut [f64]) {
        for (at, row) in self.entries.chunks(self.size).enumerate() {
            vector[at] = (vector[at] - dot(&row[..at], &vector[..at])) / row[at];
        }
        for (at, row) in self.entries.chunks(self.size).enumerate().rev() {
            vector[at] /= row[at];
            for before in 0..at {
                vector[before] -= row[before] * vector[at];
            }
        }
    }
}

/// With eight sums side by side, which the compiler turns into vectors.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a_blocks, a_rest) = a.as_chunks::<8>();
    let (b_blocks, b_rest) = b.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}
