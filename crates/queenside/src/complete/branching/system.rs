//! The relaxation of one node, as a system of equations.
//!
//! There is an *equation* for each line that has a free square, and for each count: the shares on it,
//! plus or minus its *slack* if it has only one bound, make its *target*. Each equation has a
//! *potential*, and a square's share is e to the sum of the potentials on it. The potentials that
//! solve the system give the most even shares that fit: those of greatest entropy.
//!
//! ```text
//! equations    rows | columns | diagonals | counts | anti-diagonals
//!              \________________ dense ___________/
//! ```
//!
//! No two anti-diagonals share a square. So Newton's method eliminates them first, one by one, and
//! factors a matrix only for the *dense* equations.

use std::ops::Range;

use queenside_core::common::backend::Detected;

use super::layout::Layout;
use super::matrix::{self, Cholesky, Matrix, dot, exp};
use super::node::{Need, Node, Relation};
use crate::board::Line;

/// Added to the matrix's diagonal, since the equations are not independent.
const DAMPING: f32 = 1e-4;

/// Memory that one system after another uses.
#[derive(Default)]
pub(super) struct Factors {
    pub dense: Cholesky,
    /// For each anti-diagonal, the share that it has in common with each dense equation.
    pub crossings: Matrix,
}

pub(super) struct System {
    /// For each free square of the node, the equations of its four lines.
    pub squares: Vec<[u16; 4]>,
    /// For each count, 1 or 0 for each free square.
    pub regions: Vec<Vec<f32>>,
    /// The equations of each kind of line, and those of the counts.
    pub of_kind: [Range<usize>; 4],
    pub of_counts: Range<usize>,
    /// For each equation of a line, its index in the layout.
    pub lines: Vec<usize>,
    pub relations: Vec<Relation>,
    pub targets: Vec<f32>,
    pub potentials: Vec<f32>,
    pub shares: Vec<f32>,
    pub slacks: Vec<f32>,
    /// For each equation, the sum of its shares, as of the last `factor`.
    sums: Vec<f32>,
    pub backend: Detected,
}

impl System {
    /// `lengths` has the number of free squares on each line of the layout.
    pub fn new(node: &Node, lengths: &[u16], layout: &Layout) -> Self {
        let (mut lines, mut relations) = (Vec::new(), Vec::new());
        let (mut targets, mut potentials) = (Vec::new(), Vec::new());
        let mut equation_of = vec![0; layout.lines.len()];
        let mut of_counts = 0..0;
        let mut unseen = layout.lines.iter().enumerate().peekable();
        let of_kind = Line::ALL.map(|kind| {
            if kind == Line::AntiDiagonal {
                of_counts = lines.len()..lines.len() + node.counts.len();
                for count in &node.counts {
                    lines.push(usize::MAX);
                    relations.push(count.relation);
                    targets.push((count.bound - count.placed) as f32);
                    potentials.push(count.potential);
                }
            }
            let start = lines.len();
            while let Some((line, _)) = unseen.next_if(|(_, line)| line.kind == kind) {
                if lengths[line] > 0 {
                    equation_of[line] = lines.len() as u16;
                    lines.push(line);
                    let is_needy = node.needs[line] == Need::ExactlyOne;
                    relations.push(if is_needy { Relation::Exactly } else { Relation::AtMost });
                    targets.push(1.0);
                    potentials.push(node.potentials[line]);
                }
            }
            start..lines.len()
        });
        let equations = |&square: &u16| layout.lines_through(square).map(|line| equation_of[line]);
        let regions = node.counts.iter().map(|count| {
            node.free.iter().map(|&square| f32::from(count.region[usize::from(square)])).collect()
        });
        Self {
            squares: node.free.iter().map(equations).collect(),
            regions: regions.collect(),
            of_kind,
            of_counts,
            shares: vec![0.0; node.free.len()],
            slacks: vec![0.0; lines.len()],
            sums: vec![0.0; lines.len()],
            lines,
            relations,
            targets,
            potentials,
            backend: layout.backend,
        }
    }

    /// Leaves the potentials in the node, as a start for its next system and its children's.
    pub fn save_to(&self, node: &mut Node) {
        for equation in self.of_kind.iter().cloned().flatten() {
            node.potentials[self.lines[equation]] = self.potentials[equation];
        }
        for (count, equation) in node.counts.iter_mut().zip(self.of_counts.clone()) {
            count.potential = self.potentials[equation];
        }
    }

    /// The number of dense equations.
    #[inline(always)]
    pub fn dense(&self) -> usize {
        self.of_counts.end
    }

    /// For each square, the sum of these values of the equations on it.
    #[inline(always)]
    pub fn spread(&self, values: &[f32], sums: &mut [f32]) {
        for (sum, square) in sums.iter_mut().zip(&self.squares) {
            let value = |kind: usize| values[usize::from(square[kind])];
            *sum = (value(0) + value(1)) + (value(2) + value(3));
        }
        for (region, value) in self.regions.iter().zip(&values[self.of_counts.clone()]) {
            for (sum, is_in) in sums.iter_mut().zip(region) {
                *sum += value * is_in;
            }
        }
    }

    /// Works out the shares and the slacks from the potentials.
    #[inline(always)]
    pub fn evaluate(&mut self) {
        let mut shares = std::mem::take(&mut self.shares);
        self.spread(&self.potentials, &mut shares);
        for share in &mut shares {
            *share = exp(*share);
        }
        self.shares = shares;
        for ((slack, potential), &relation) in
            self.slacks.iter_mut().zip(&self.potentials).zip(&self.relations)
        {
            *slack = sign(relation).abs() * exp(sign(relation) * potential);
        }
    }

    /// Scales each kind of line in turn to its targets. That is cheap, and mends the large errors on
    /// which Newton's method is slow.
    #[inline(always)]
    pub fn sweep(&mut self) {
        let mut factors = self.slacks.clone();
        for kind in 0..4 {
            for (square, share) in self.squares.iter().zip(&self.shares) {
                factors[usize::from(square[kind])] += share;
            }
            for equation in self.of_kind[kind].clone() {
                factors[equation] = 1.0 / factors[equation];
                self.slacks[equation] *= factors[equation];
                self.potentials[equation] += libm::logf(factors[equation]);
            }
            for (square, share) in self.squares.iter().zip(&mut self.shares) {
                *share *= factors[usize::from(square[kind])];
            }
        }
    }

    /// How far each equation is from its target, as of the last `factor`.
    #[inline(always)]
    pub fn misfits(&self) -> Vec<f32> {
        let mut misfits = self.targets.clone();
        for (equation, misfit) in misfits.iter_mut().enumerate() {
            *misfit -= self.sums[equation] + sign(self.relations[equation]) * self.slacks[equation];
        }
        misfits
    }

    /// How much an equation's side grows with its own potential.
    #[inline(always)]
    pub fn stiffness(&self, equation: usize) -> f32 {
        self.sums[equation] + self.slacks[equation] + DAMPING
    }

    /// Factors the matrix whose entry (a, b) is the share that equations a and b have in common.
    #[inline(always)]
    pub fn factor(&mut self, factors: &mut Factors) {
        let dense = self.dense();
        let Factors { dense: cholesky, crossings } = factors;
        cholesky.matrix.reset(dense, dense);
        crossings.reset(self.lines.len() - dense, dense);
        let width = crossings.width();
        let (entries, crossed) = (cholesky.matrix.entries(), crossings.entries());

        self.sums.fill(0.0);
        for (square, &share) in self.squares.iter().zip(&self.shares) {
            let [row, column, diagonal, anti] = square.map(usize::from);
            // Two lines have at most one square in common.
            entries[row * width + column] = share;
            entries[row * width + diagonal] = share;
            entries[column * width + diagonal] = share;
            for line in [row, column, diagonal] {
                crossed[(anti - dense) * width + line] = share;
                self.sums[line] += share;
            }
            self.sums[anti] += share;
        }
        let mut inside = self.shares.clone();
        for (index, count) in self.of_counts.clone().enumerate() {
            for ((inside, share), is_in) in
                inside.iter_mut().zip(&self.shares).zip(&self.regions[index])
            {
                *inside = share * is_in;
            }
            let mut common = vec![0.0; self.lines.len()];
            for (square, share) in self.squares.iter().zip(&inside) {
                for &line in square {
                    common[usize::from(line)] += share;
                }
            }
            for (other, region) in self.of_counts.clone().zip(&self.regions[..=index]) {
                common[other] = dot(&inside, region);
            }
            self.sums[count] = common[count];
            for other in 0..count {
                entries[other * width + count] = common[other];
            }
            for (anti, &share) in common[dense..].iter().enumerate() {
                crossed[anti * width + count] = share;
            }
        }
        for equation in 0..dense {
            entries[equation * width + equation] = self.stiffness(equation);
        }

        self.eliminate_anti_diagonals(&mut cholesky.matrix, crossings);
        cholesky.factor(DAMPING / 10.0, self.backend);
    }

    #[inline(always)]
    fn eliminate_anti_diagonals(&self, matrix: &mut Matrix, crossings: &Matrix) {
        let dense = self.dense();
        for (square, share) in self.squares.iter().zip(&self.shares) {
            let anti = usize::from(square[3]);
            let times = share / self.stiffness(anti);
            for &line in &square[..3] {
                matrix.subtract_above_diagonal(line.into(), times, crossings.row(anti - dense));
            }
        }
        for anti in self.of_kind[3].clone() {
            let crossed = crossings.row(anti - dense);
            for count in self.of_counts.clone() {
                let times = crossed[count] / self.stiffness(anti);
                matrix.subtract_above_diagonal(count, times, crossed);
            }
        }
    }

    /// Eliminates the anti-diagonals from a vector with an entry for each equation. The result is
    /// padded.
    #[inline(always)]
    pub fn reduce(&self, factors: &Factors, vector: &[f32]) -> Vec<f32> {
        let dense = self.dense();
        let mut reduced = vec![0.0; factors.crossings.width()];
        reduced[..dense].copy_from_slice(&vector[..dense]);
        for anti in self.of_kind[3].clone() {
            if vector[anti] != 0.0 {
                let times = vector[anti] / self.stiffness(anti);
                matrix::subtract(&mut reduced, times, factors.crossings.row(anti - dense));
            }
        }
        reduced
    }

    /// The change of the potentials that, to first order, makes up for these misfits.
    #[inline(always)]
    pub fn solve(&self, factors: &Factors, misfits: &[f32]) -> Vec<f32> {
        let dense = self.dense();
        let mut reduced = self.reduce(factors, misfits);
        factors.dense.solve(&mut reduced);
        let mut change = misfits.to_vec();
        change[..dense].copy_from_slice(&reduced[..dense]);
        for anti in self.of_kind[3].clone() {
            let by_others = dot(&reduced, factors.crossings.row(anti - dense));
            change[anti] = (misfits[anti] - by_others) / self.stiffness(anti);
        }
        change
    }
}

/// The sign of an equation's slack.
#[inline(always)]
pub(super) fn sign(relation: Relation) -> f32 {
    f32::from(relation as i8)
}
