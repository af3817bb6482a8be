//! What every local search has at hand: its random numbers, its count of steps, and its observer.

use std::ops::ControlFlow;

use queenside_core::common::random::Random;

use super::step::{Action, Step};

pub(super) struct Walk<'a> {
    pub random: Random,
    pub steps: u64,
    pub restarts: u64,
    pub max_steps: u64,
    /// The observer, which answers `Break` to stop the search.
    pub observe: &'a mut dyn FnMut(Step<'_>) -> ControlFlow<()>,
}

impl Walk<'_> {
    pub fn has_steps_left(&self) -> bool {
        self.steps < self.max_steps
    }

    /// Counts a step, and tells the observer of it.
    pub fn report(&mut self, step: Step<'_>) -> ControlFlow<()> {
        match step.action {
            Action::Start => {}
            Action::Restart => self.restarts += 1,
            Action::Move { .. } | Action::Reject { .. } | Action::Breed => self.steps += 1,
        }
        (self.observe)(Step { number: self.steps, ..step })
    }
}
