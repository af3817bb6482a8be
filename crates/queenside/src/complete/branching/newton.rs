//! The examination of one node: Newton's method on its `system`, until the shares settle or weights
//! refute it. Weights that strike out many squares on the way are used at once.
//!
//! What must hold: the course depends only on the node. So a proof can take it again.

use queenside_core::common::Error;
use queenside_core::common::stop::Stop;

use super::choice;
use super::costs::Costs;
use super::layout::Layout;
use super::matrix::{Matrix, dot, exp, vectorized};
use super::node::{Cut, Node};
use super::system::{Factors, System, sign};
use crate::complete::reason::regions::Weights;

/// The shares have settled once a whole step would gain less than half of this much entropy.
const SETTLED: f32 = 0.01;
/// A node is split after this many steps, settled or not.
const MAX_STEPS: usize = 30;
/// Before the shares settle, a smaller system is worth making if it loses one square in this many.
const SQUARES_PER_STRIKE: usize = 10;
/// No share grows by more than e to this power in the first try at a step's length.
const MAX_GROWTH: f32 = 8.0;
/// A step is long enough once the slope along it has fallen to this part of what it was.
const FLAT_ENOUGH: f32 = 0.15;
const MAX_TRIES: usize = 8;

pub(super) enum End {
    Refuted,
    /// The node's queens are a completion.
    Filled,
    /// `promise` estimates the logarithm of the node's number of completions.
    Open {
        cut: Cut,
        promise: f32,
    },
}

/// What a step has come to.
enum Step {
    Unsettled,
    Settled,
    /// These refute the node, or strike out enough to start again.
    Weighed(Costs),
}

pub(super) struct Examiner<'a> {
    layout: &'a Layout,
    stop: &'a Stop<'a>,
    factors: Factors,
    /// Scratch space for the choice of a cut.
    candidates: Matrix,
    /// Of all nodes so far.
    pub work: u64,
}

/// About the work of one step on a system of this size.
pub(super) fn step_work(dense: usize, squares: usize) -> u64 {
    let (dense, squares) = (dense as u64, squares as u64);
    2000 + dense.pow(3) / 150 + squares * (40 + dense / 8)
}

impl<'a> Examiner<'a> {
    pub fn new(layout: &'a Layout, stop: &'a Stop<'a>) -> Self {
        Self { layout, stop, factors: Factors::default(), candidates: Matrix::default(), work: 0 }
    }

    /// Also returns the weights that it has used, in order. The node is left as they have made it.
    pub fn examine(&mut self, node: &mut Node) -> Result<(Vec<Weights>, End), Error> {
        let layout = self.layout;
        let mut used = Vec::new();
        let mut steps = 0;
        loop {
            let Some(lengths) = node.place_forced(layout) else { return Ok((used, End::Refuted)) };
            if node.free.is_empty() {
                return Ok((used, End::Filled));
            }
            let mut system = System::new(node, &lengths, layout);
            let costs = self.settle(&mut system, &mut steps)?;
            system.save_to(node);
            let Some(costs) = costs else { return Ok((used, self.choose(node, &system))) };
            used.push(costs.on_board(&system, layout));
            if costs.refutes() {
                return Ok((used, End::Refuted));
            }
            costs.apply_to(node, &system);
        }
    }

    /// Makes steps until the shares settle, or there are weights to use.
    fn settle(&mut self, system: &mut System, steps: &mut usize) -> Result<Option<Costs>, Error> {
        let mut is_first = true;
        loop {
            self.stop.check()?;
            self.work += step_work(system.dense(), system.squares.len());
            *steps += 1;
            let (factors, steps) = (&mut self.factors, *steps);
            let end = vectorized(
                self.layout.backend,
                #[inline(always)]
                || step(system, factors, is_first, steps),
            );
            match end {
                Step::Unsettled => is_first = false,
                Step::Settled => return Ok(None),
                Step::Weighed(costs) => return Ok(Some(costs)),
            }
        }
    }

    fn choose(&mut self, node: &Node, system: &System) -> End {
        let entropy = choice::entropy(system);
        let cut = node.cut_again().unwrap_or_else(|| {
            self.work += 3 * step_work(system.dense(), system.squares.len());
            choice::best_cut(
                node,
                system,
                &self.factors,
                entropy,
                self.layout,
                &mut self.candidates,
            )
        });
        End::Open { cut, promise: choice::promise(system, entropy) }
    }
}

/// `is_first` is for the first step on this system, and `steps` counts those of the whole node.
#[inline(always)]
fn step(system: &mut System, factors: &mut Factors, is_first: bool, steps: usize) -> Step {
    if is_first {
        system.evaluate();
    }
    system.sweep();
    system.factor(factors);
    let misfits = system.misfits();
    let change = system.solve(factors, &misfits);
    let gain = dot(&change, &misfits);
    let is_settled = gain < SETTLED || steps >= MAX_STEPS;
    if !is_settled {
        // Where no shares fit, the potentials run off for ever, and the direction shows that first.
        let costs = Costs::new(system, &change);
        if costs.refutes() {
            return Step::Weighed(costs);
        }
        let length = step_length(system, &change, gain);
        for (potential, change) in system.potentials.iter_mut().zip(&change) {
            *potential += length * change;
        }
        system.evaluate();
    } else if is_first && steps > 1 {
        // The last weights have hardly moved the shares, so new ones would say little more.
        return Step::Settled;
    }
    let costs = Costs::new(system, &system.potentials);
    let worthwhile = if is_settled { 0 } else { system.squares.len() / SQUARES_PER_STRIKE };
    if costs.refutes() || costs.consequences(system) > worthwhile {
        Step::Weighed(costs)
    } else if is_settled {
        Step::Settled
    } else {
        Step::Unsettled
    }
}

/// How much of the change to make: doubles, and then bisects, towards the length at which the misfits
/// no longer lean along it. They lean by `gain` at the start.
#[inline(always)]
fn step_length(system: &System, change: &[f32], gain: f32) -> f32 {
    let mut of_squares = vec![0.0; system.shares.len()];
    system.spread(change, &mut of_squares);
    let mut of_slacks = change.to_vec();
    for (change, &relation) in of_slacks.iter_mut().zip(&system.relations) {
        *change *= sign(relation);
    }
    let wanted = dot(change, &system.targets);
    let mut scratch = vec![0.0; of_squares.len().max(of_slacks.len())];

    let steepest = of_squares.iter().fold(MAX_GROWTH, |most, &change| change.max(most));
    let mut length = MAX_GROWTH / steepest;
    let (mut too_short, mut too_long) = (0.0, None);
    for _ in 0..MAX_TRIES {
        let mut slope = -wanted;
        for (changes, values) in [(&of_squares, &system.shares), (&of_slacks, &system.slacks)] {
            for (grown, change) in scratch.iter_mut().zip(changes) {
                *grown = change * exp(length * change);
            }
            slope += dot(&scratch[..values.len()], values);
        }
        if slope.abs() < FLAT_ENOUGH * gain {
            return length;
        }
        if slope < 0.0 {
            too_short = length;
        } else {
            too_long = Some(length);
        }
        length = too_long.map_or(2.0 * length, |too_long| (too_short + too_long) / 2.0);
    }
    too_short
}
