//! How much of a table's work is done: all of it in a count, and a sample in a *rehearsal*, which
//! only wants to know how long the work takes.
//!
//! Both ways of joining split their work into *branches*, again and again. Where the work is long, a
//! rehearsal takes one branch at random, and divides its time by the chance of taking it. On average
//! that is the time of all the branches. So one table of minutes does not use up an estimate's sample.

use web_time::Instant;

use crate::common::Error;
use crate::common::random::Random;
use crate::common::stop::Stop;

/// Work that is expected to take less is done whole. In a shorter sample, cold caches would count
/// for too much.
const SHORT_SECONDS: f64 = 0.1;

pub struct Effort<'a> {
    pub stop: Stop<'a>,
    /// The generator that chooses branches. Only a rehearsal has one.
    random: Option<Random>,
    /// Roughly what the current branch would take if it were done whole.
    expected_seconds: f64,
    skipped_seconds: f64,
}

impl<'a> Effort<'a> {
    pub fn whole(stop: Stop<'a>) -> Self {
        Self { stop, random: None, expected_seconds: 0.0, skipped_seconds: 0.0 }
    }

    pub fn rehearsal(expected_seconds: f64, random: Random, stop: Stop<'a>) -> Self {
        Self { stop, random: Some(random), expected_seconds, skipped_seconds: 0.0 }
    }

    /// What the branches that were not taken would have added.
    pub fn skipped_seconds(&self) -> f64 {
        self.skipped_seconds
    }

    /// Calls `work` with the number of each branch that is taken. `sizes` are the branches' rough
    /// shares of the work. Some must be above 0, and one of size 0 must have nothing to do.
    #[inline]
    pub fn for_branches(
        &mut self,
        sizes: impl ExactSizeIterator<Item = usize> + Clone,
        mut work: impl FnMut(usize, &mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let is_long = self.expected_seconds > SHORT_SECONDS;
        let Some(random) = self.random.as_mut().filter(|_| is_long) else {
            return (0..sizes.len()).try_for_each(|branch| work(branch, self));
        };
        let (branch, chance) = choose(sizes, random);
        self.expected_seconds *= chance;
        let skipped_before = self.skipped_seconds;
        let started = Instant::now();
        work(branch, self)?;
        let seconds = started.elapsed().as_secs_f64() + self.skipped_seconds - skipped_before;
        self.skipped_seconds += seconds / chance - seconds;
        Ok(())
    }
}

/// A branch, with a chance in proportion to its size; and that chance.
fn choose(sizes: impl Iterator<Item = usize> + Clone, random: &mut Random) -> (usize, f64) {
    let total = sizes.clone().sum();
    let mut place = random.below(total);
    for (branch, size) in sizes.enumerate() {
        if place < size {
            return (branch, size as f64 / total as f64);
        }
        place -= size;
    }
    unreachable!("the place is below the sum of the sizes")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ends of a tree that forks in three, `depth` times, which this effort reaches.
    fn ends_reached(effort: &mut Effort<'_>, depth: usize) -> usize {
        if depth == 0 {
            return 1;
        }
        let mut ends = 0;
        let count = |_, effort: &mut Effort<'_>| {
            ends += ends_reached(effort, depth - 1);
            Ok(())
        };
        effort.for_branches([1; 3].into_iter(), count).unwrap();
        ends
    }

    #[test]
    fn only_a_rehearsal_of_long_work_skips_branches() {
        assert_eq!(ends_reached(&mut Effort::whole(Stop::default()), 4), 81);
        for (times_short, ends) in [(0.5, 81), (2.0, 27), (8.0, 9), (100.0, 1)] {
            let expected_seconds = times_short * SHORT_SECONDS;
            let mut effort = Effort::rehearsal(expected_seconds, Random::new(1), Stop::default());
            assert_eq!(ends_reached(&mut effort, 4), ends);
        }
    }

    #[test]
    fn a_branch_is_chosen_as_often_as_its_chance_says() {
        const TRIES: usize = 20_000;
        let mut random = Random::new(1);
        let mut scaled = [0.0; 4];
        for _ in 0..TRIES {
            let (branch, chance) = choose([1, 0, 6, 3].into_iter(), &mut random);
            scaled[branch] += 1.0 / chance / TRIES as f64;
        }
        assert_eq!(scaled.map(|times| (10.0 * times).round()), [10.0, 0.0, 10.0, 10.0]);
    }
}
