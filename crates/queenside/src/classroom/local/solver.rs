//! Setting up a local search, and running it.

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::AtomicBool;

use queenside_core::common::Error;
use queenside_core::common::random::Random;
use queenside_core::common::stop::Stop;

use super::knobs::{KnobError, Knobs, check, check_owner};
use super::method::Method::{self, Annealing, Genetic, HillClimbing, MinConflicts};
use super::run::{Curve, Run};
use super::state::State;
use super::step::Step;
use super::walk::Walk;
use super::{annealing, genetic, hill_climbing, min_conflicts};
use crate::classroom::seeds;

/// Two such populations take 480 MB on the largest board.
const MAX_POPULATION: usize = 10_000;

/// A local search with its seed and its knobs. A knob is checked as it is set: one that the search
/// lacks, or a value out of range, is a [`KnobError`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver<'a> {
    n: usize,
    method: Method,
    seed: u64,
    start: Option<State>,
    knobs: Knobs,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Solver<'a> {
    /// The search with its default knobs, and the seed 0.
    ///
    /// # Errors
    ///
    /// If `n` is past the [method's limit](Method).
    pub fn new(n: usize, method: Method) -> Result<Self, Error> {
        method.check_size(n)?;
        Ok(Self { n, method, seed: 0, start: None, knobs: Knobs::defaults(n, method), stop: None })
    }

    /// The size of the board.
    pub fn size(&self) -> usize {
        self.n
    }

    /// Which search this is.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The same seed gives the same steps on every platform.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Starts from this state, and not from a random or greedy one. The genetic search makes it one
    /// of its first population. A restart does not come back to it.
    pub fn start(self, state: State) -> Result<Self, KnobError> {
        let reason = format!("has size {}, but the search has size {}", state.size(), self.n);
        check("start", state.size() == self.n, &reason)?;
        Ok(Self { start: Some(state), ..self })
    }

    /// Gives up after this many steps, over all restarts. By default hill climbing has no limit,
    /// annealing 100,000 + 100 n², the genetic search 10,000, and min-conflicts 10,000 + 10 n.
    pub fn max_steps(mut self, steps: u64) -> Self {
        self.knobs.max_steps = steps;
        self
    }

    /// For hill climbing: how many moves in a row may leave the cost as it is. 0 by default.
    pub fn sideways(mut self, moves: u64) -> Result<Self, KnobError> {
        check_owner("sideways", &[HillClimbing], self.method)?;
        self.knobs.sideways = moves;
        Ok(self)
    }

    /// How often to start afresh when stuck: by default 0 for hill climbing, and 100 for
    /// min-conflicts.
    pub fn restarts(mut self, restarts: u64) -> Result<Self, KnobError> {
        check_owner("restarts", &[HillClimbing, MinConflicts], self.method)?;
        self.knobs.restarts = restarts;
        Ok(self)
    }

    /// For annealing: the first temperature, above 0. It is 1 by default.
    pub fn temperature(mut self, temperature: f64) -> Result<Self, KnobError> {
        check_owner("temperature", &[Annealing], self.method)?;
        let is_in_range = temperature > 0.0 && temperature.is_finite();
        check("temperature", is_in_range, "must be a finite number above 0")?;
        self.knobs.temperature = temperature;
        Ok(self)
    }

    /// For annealing: each step multiplies the temperature by this, which is above 0 and at most 1.
    /// It is 0.9999 by default.
    pub fn cooling(mut self, factor: f64) -> Result<Self, KnobError> {
        check_owner("cooling", &[Annealing], self.method)?;
        check("cooling", factor > 0.0 && factor <= 1.0, "must be above 0 and at most 1")?;
        self.knobs.cooling = factor;
        Ok(self)
    }

    /// For the genetic search: the states in a generation, from 2 to 10,000. It is 100 by default.
    pub fn population(mut self, members: usize) -> Result<Self, KnobError> {
        check_owner("population", &[Genetic], self.method)?;
        check("population", (2..=MAX_POPULATION).contains(&members), "must be from 2 to 10,000")?;
        self.knobs.population = members;
        Ok(self)
    }

    /// For the genetic search: the probability that a child makes one random move, from 0 to 1. It
    /// is 0.8 by default.
    pub fn mutation(mut self, probability: f64) -> Result<Self, KnobError> {
        check_owner("mutation", &[Genetic], self.method)?;
        check("mutation", (0.0..=1.0).contains(&probability), "must be from 0 to 1")?;
        self.knobs.mutation = probability;
        Ok(self)
    }

    /// A run ends with [`Error::Stopped`] at its next step once `stop` is set.
    pub fn stop_on(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Searches until it has a solution, or gives up.
    ///
    /// # Errors
    ///
    /// If the memory for a state is not to be had, or [`Error::Stopped`].
    pub fn run(&self) -> Result<Run, Error> {
        self.run_with_seed(self.seed)
    }

    /// Independent runs without end, for an [`Experiment`](super::Experiment). The first is
    /// [`run`](Self::run)'s, and the seeds of the others follow from its seed.
    pub fn runs(&self) -> impl Iterator<Item = Result<Run, Error>> {
        seeds::series(self.seed).map(|seed| self.run_with_seed(seed))
    }

    /// [`run`](Self::run), which tells `observe` of its start and of every step, and ends early if
    /// that answers `Break`.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn watch<B>(
        &self,
        mut observe: impl FnMut(Step<'_>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B, Run>, Error> {
        self.watch_with_seed(self.seed, &mut observe)
    }

    fn run_with_seed(&self, seed: u64) -> Result<Run, Error> {
        let Continue(run) = self.watch_with_seed::<Infallible>(seed, &mut |_| Continue(()))?;
        Ok(run)
    }

    fn watch_with_seed<B>(
        &self,
        seed: u64,
        observe: &mut dyn FnMut(Step<'_>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B, Run>, Error> {
        let mut random = Random::new(seed);
        let mut state = self.first_state(&mut random)?;

        let stop = Stop::new(self.stop, None);
        let mut curve = Curve::default();
        let mut observers_answer = None;
        let mut on_step = |step: Step<'_>| {
            if stop.is_due() {
                return Break(());
            }
            curve.record(step.number(), step.state().cost());
            observe(step).map_break(|answer| observers_answer = Some(answer))
        };
        let max_steps = self.knobs.max_steps;
        let mut walk = Walk { random, steps: 0, restarts: 0, max_steps, observe: &mut on_step };
        let search = match self.method {
            HillClimbing => hill_climbing::search,
            Annealing => annealing::search,
            Genetic => genetic::search,
            MinConflicts => min_conflicts::search,
        };
        if search(&mut state, &self.knobs, &mut walk).is_break() {
            return observers_answer.map(Break).ok_or(Error::Stopped);
        }
        let Walk { steps, restarts, .. } = walk;
        let is_out_of_steps = state.cost() > 0 && steps == max_steps;
        Ok(Continue(Run { state, steps, restarts, is_out_of_steps, costs: curve.finish() }))
    }

    fn first_state(&self, random: &mut Random) -> Result<State, Error> {
        if let Some(start) = &self.start {
            return State::new(start.columns());
        }
        let mut state = State::empty(self.n)?;
        match self.method {
            MinConflicts => min_conflicts::place_greedily(&mut state, random),
            _ => state.scatter(random),
        }
        Ok(state)
    }
}
