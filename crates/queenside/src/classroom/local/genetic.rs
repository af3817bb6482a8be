//! A genetic search: good states have children, which mix the rows of two parents.
//!
//! ```text
//! population = random states
//! while no member has cost 0:
//!     for each place in the next population:
//!         each of two parents = the best of three random members
//!         child = the rows of one above a random cut, and of the other below it
//!         with probability mutation: make a random move in child
//!     population = the children
//! ```
//!
//! Taking the best of a few is *tournament selection*. Russell and Norvig draw parents in proportion
//! to their peaceful pairs instead, which hardly tells good from bad: 27 against 23 of 28, say.

use std::ops::ControlFlow::{self, Continue};

use queenside_core::common::random::Random;
use queenside_core::common::small_sort;

use super::chance;
use super::knobs::Knobs;
use super::state::State;
use super::step::{Action, Birth, Member, Step};
use super::walk::Walk;

const TOURNAMENT: usize = 3;

/// `best` comes in as one of the first population, and goes out as the best of the last.
pub(super) fn search(best: &mut State, knobs: &Knobs, walk: &mut Walk<'_>) -> ControlFlow<()> {
    let mut population = vec![Member { state: best.clone(), birth: None }; knobs.population];
    for member in &mut population[1..] {
        member.state.scatter(&mut walk.random);
    }
    rank_and_report(&mut population, Action::Start, walk)?;

    let mut children = population.clone();
    while population[0].state.cost() > 0 && walk.has_steps_left() {
        for child in &mut children {
            breed(child, &population, knobs.mutation, &mut walk.random);
        }
        std::mem::swap(&mut population, &mut children);
        rank_and_report(&mut population, Action::Breed, walk)?;
    }
    *best = population.swap_remove(0).state;
    Continue(())
}

fn breed(child: &mut Member, population: &[Member], mutation: f64, random: &mut Random) {
    let parents = [select(population, random), select(population, random)];
    let n = child.state.size();
    let cut = 1 + random.below(n - 1);
    child.state.clear();
    for row in 0..n {
        let parent = if row < cut { parents[0] } else { parents[1] };
        child.state.push(population[parent].state.queen(row).column());
    }
    let mut mutated_row = None;
    if chance::happens(random, mutation) {
        let to = child.state.random_move(random);
        child.state.move_to(to);
        mutated_row = Some(to.row());
    }
    child.birth = Some(Birth { parents, cut, mutated_row });
}

/// The population is ranked, so the best of those drawn is the one that comes first.
fn select(population: &[Member], random: &mut Random) -> usize {
    (0..TOURNAMENT).map(|_| random.below(population.len())).min().expect("some are drawn")
}

fn rank_and_report(
    population: &mut [Member],
    action: Action,
    walk: &mut Walk<'_>,
) -> ControlFlow<()> {
    // A stable sort has only one right result, whichever version of Rust does it.
    small_sort::sort_by_key(population, |member| member.state.cost());
    walk.report(Step { population, ..Step::new(action, &population[0].state) })
}
