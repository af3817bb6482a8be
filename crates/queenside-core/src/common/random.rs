//! Random numbers that are the same for a seed on every platform.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// The seed with this number in an endless series that starts with `first`.
///
/// It steps by 2^64 over the golden ratio. With a step of 1, the series of the seeds 1 and 2 would
/// be all but the same.
pub fn nth_seed(first: u64, number: u64) -> u64 {
    first.wrapping_add(number.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// A generator of random numbers.
#[derive(Clone)]
pub struct Random(Pcg64Mcg);

impl Random {
    /// The generator of this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A generator with a sequence of its own.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// A seed for something that makes its own generator.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`. The bias is below `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// The numbers from 0 in uniformly random order. A plain shuffle of a long slice waits for
    /// memory at every step, so they are dealt into random piles, each then shuffled in the cache.
    pub fn fill_with_permutation(&mut self, numbers: &mut [u32]) {
        let piles = numbers.len().div_ceil(1 << 16).clamp(1, 1 << 11);
        // A copy of the generator foretells the size of each pile.
        let (mut foretold, mut ends) = (self.clone(), vec![0; piles]);
        (0..numbers.len()).for_each(|_| ends[foretold.below(piles)] += 1);
        (1..piles).for_each(|pile| ends[pile] += ends[pile - 1]);
        let mut starts = ends.clone();
        for number in 0..numbers.len() as u32 {
            let start = &mut starts[self.below(piles)];
            *start -= 1;
            numbers[*start] = number;
        }
        starts
            .into_iter()
            .zip(ends)
            .for_each(|(start, end)| self.shuffle(&mut numbers[start..end]));
    }

    /// Puts the items in uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
