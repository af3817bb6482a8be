//! Handing out ranges of units in order, a *task* of consecutive ones at a time.

use std::ops::Range;

use super::scheduler::UnitRange;

/// The most units that a thread takes at once. A card needs hundreds of small ones to be busy.
const MAX_SHARE: u64 = 1024;

pub struct TaskQueue<'a> {
    ranges: &'a [UnitRange],
    next: usize,
    units_left: u64,
}

impl<'a> TaskQueue<'a> {
    pub fn new(ranges: &'a [UnitRange]) -> Self {
        Self { ranges, next: 0, units_left: ranges.iter().map(UnitRange::len).sum() }
    }

    /// The indices of the next task's ranges. A task is at most a quarter of a thread's share of
    /// what is left, so tasks shrink towards the end, and all threads finish together.
    pub fn take_share(&mut self, threads: usize) -> Option<Range<usize>> {
        let wanted = (self.units_left / (4 * threads as u64)).clamp(1, MAX_SHARE);
        let left_after = self.units_left.checked_sub(wanted)?;
        Some(self.take_while(|queue| queue.units_left > left_after))
    }

    /// The indices of the ranges in the next block.
    pub fn take_block(&mut self) -> Option<Range<usize>> {
        let next_block = |queue: &Self| {
            queue.ranges.get(queue.next).map(|range| range.units.start / range.shard.block_len())
        };
        let block = next_block(self)?;
        Some(self.take_while(|queue| next_block(queue) == Some(block)))
    }

    fn take_while(&mut self, wants_more: impl Fn(&Self) -> bool) -> Range<usize> {
        let first = self.next;
        while wants_more(self) {
            self.units_left -= self.ranges[self.next].len();
            self.next += 1;
        }
        first..self.next
    }
}
