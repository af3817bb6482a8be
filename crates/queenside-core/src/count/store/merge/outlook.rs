//! How much of an unfinished count is done, and how long the rest will take.

use std::time::Duration;

use super::known::KnownShard;
use crate::count::join::Join;
use crate::count::plan::Shard;

/// How far the files of a [`Merge`](super::Merge) have come. Both figures rest on a rough model of what
/// each unit costs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The share of the work that is done, from 0 to 1. Work that several files have counts once.
    pub share_done: f64,
    /// What the rest would take in runs like those so far, one after another. It is `None` if no file has
    /// recorded a time.
    pub time_left: Option<Duration>,
}

pub fn outlook(known: &[KnownShard], join: &Join) -> Outlook {
    let whole = join.plan.shard(Shard::WHOLE);
    // Shards of different splits can have the same blocks. Each block counts as far as one of them has come.
    let mut done_of_blocks = vec![0.0f64; whole.plan_blocks()];
    let mut timed_cost = 0.0;
    let mut seconds = 0.0;
    for KnownShard { record, .. } in known {
        let mut costs = Vec::new();
        for piece in (0..record.pieces.len()).filter(|&piece| record.pieces[piece].done > 0) {
            for units in record.units.plan_ranges(record.done(piece).units) {
                costs.push((
                    (units.start / whole.block_len()) as usize,
                    join.costs.of_units(whole, units),
                ));
            }
        }
        let sum = |costs: &[(usize, f64)]| costs.iter().map(|(_, cost)| cost).sum::<f64>();
        for of_block in costs.chunk_by(|a, b| a.0 == b.0) {
            let done = &mut done_of_blocks[of_block[0].0];
            *done = done.max(sum(of_block));
        }
        // A file that was begun in format 1 has the time of only some of its units.
        for runs in record.work.iter().filter_map(|work| work.runs.as_ref()) {
            timed_cost += sum(&costs) * runs.units as f64 / record.units_done().max(1) as f64;
            seconds += runs.time.as_secs_f64();
        }
    }
    let whole_cost = join.costs.of_shard(whole);
    let share_done = (done_of_blocks.iter().sum::<f64>() / whole_cost).min(1.0);
    let time_left =
        Duration::try_from_secs_f64(seconds / timed_cost * whole_cost * (1.0 - share_done));
    Outlook { share_done, time_left: time_left.ok() }
}
