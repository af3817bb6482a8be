//! Min-conflicts (Minton, Johnston, Philips and Laird): start nearly right, and repair what is
//! left. The *conflicts* of a square are the queens of other rows that attack it.
//!
//! ```text
//! for each row: put its queen on a square with the fewest conflicts
//! while cost(state) > 0:
//!     if n + 50 repairs brought no new lowest cost, and restarts are left: start again
//!     else:
//!         row = that of an attacked queen, at random
//!         move that queen to a square of its row with the fewest conflicts
//! ```
//!
//! Ties are broken at random. The restarts are for small boards, where the repairs can go round in
//! a circle for ever.

use std::ops::ControlFlow::{self, Continue};

use queenside_core::common::random::Random;

use super::chance;
use super::knobs::Knobs;
use super::state::State;
use super::step::{Action, Step};
use super::walk::Walk;
use crate::board::Square;

pub(super) fn search(state: &mut State, knobs: &Knobs, walk: &mut Walk<'_>) -> ControlFlow<()> {
    walk.report(Step::new(Action::Start, state))?;
    let patience = state.size() + 50;
    let mut lowest = state.cost();
    let mut repairs_since_lowest = 0;
    while state.cost() > 0 && walk.has_steps_left() {
        if repairs_since_lowest == patience && walk.restarts < knobs.restarts {
            place_greedily(state, &mut walk.random);
            lowest = state.cost();
            repairs_since_lowest = 0;
            walk.report(Step::new(Action::Restart, state))?;
            continue;
        }
        let row = attacked_row(state, &mut walk.random);
        let to = least_attacked(state, row, &mut walk.random);
        let from = state.move_to(to);
        repairs_since_lowest =
            if state.cost() < lowest { 0 } else { patience.min(repairs_since_lowest + 1) };
        lowest = lowest.min(state.cost());
        walk.report(Step::new(Action::Move { from, to }, state))?;
    }
    Continue(())
}

/// Some queen is attacked, so drawing rows comes to one.
fn attacked_row(state: &State, random: &mut Random) -> usize {
    loop {
        let row = random.below(state.size());
        if state.conflicts(state.queen(row)) > 0 {
            return row;
        }
    }
}

fn least_attacked(state: &State, row: usize, random: &mut Random) -> Square {
    let squares = || (0..state.size()).map(|column| Square::new(row, column));
    let fewest = squares().map(|square| state.conflicts(square)).min();
    let ties: Vec<_> = squares().filter(|&at| Some(state.conflicts(at)) == fewest).collect();
    chance::pick(random, &ties)
}

/// The greedy start. To look at every square would take n² steps. But nearly every row has a square
/// with no conflict, which must be in an empty column, and a few draws among those find one.
pub(super) fn place_greedily(state: &mut State, random: &mut Random) {
    state.clear();
    let mut empty_columns: Vec<_> = (0..state.size()).collect();
    for row in 0..state.size() {
        let column =
            take_free_column(state, row, &mut empty_columns, random).unwrap_or_else(|| {
                let column = least_attacked(state, row, random).column();
                empty_columns.retain(|&empty| empty != column);
                column
            });
        state.push(column);
    }
}

/// Goes through `columns` in random order, and takes out the first where `row` has no conflict.
fn take_free_column(
    state: &State,
    row: usize,
    columns: &mut Vec<usize>,
    random: &mut Random,
) -> Option<usize> {
    for last in (0..columns.len()).rev() {
        columns.swap(last, random.below(last + 1));
        if state.conflicts(Square::new(row, columns[last])) == 0 {
            return Some(columns.swap_remove(last));
        }
    }
    None
}
