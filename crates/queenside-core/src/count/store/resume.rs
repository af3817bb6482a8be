//! Doing what is left of a shard, and saving it as it goes.

use std::sync::Mutex;

use web_time::Instant;

use super::checkpoint::Checkpoint;
use super::record::ShardRecord;
use super::work::Work;
use crate::common::Error;
use crate::count::run::CountRun;
use crate::count::schedule::Scheduler;

/// The shard's sum. However it ends, all units that were finished are saved.
pub fn finish(
    record: ShardRecord,
    scheduler: &Scheduler<'_>,
    file: Option<&Checkpoint>,
    run: CountRun<'_>,
) -> Result<u128, Error> {
    // A file that cannot be saved should say so now, and not after the first minute of work.
    if let Some(file) = file {
        file.save(&record)?;
    }
    let done_before = record.units_done();
    let open_pieces: Vec<_> =
        (0..record.pieces.len()).filter(|&piece| !record.left(piece).units.is_empty()).collect();
    let ranges: Vec<_> = open_pieces.iter().map(|&piece| record.left(piece)).collect();
    let whole_cost = scheduler.join.costs.of_shard(record.units);

    let started = Instant::now();
    let this_run = file.map(|_| Work::starting(scheduler));
    let record = Mutex::new(record);
    let locked = || record.lock().expect("adding cannot panic");
    // A copy is saved, so that the other threads need not wait for the disk.
    let copy_with_this_run = || {
        let mut copy = locked().clone();
        let units = copy.units_done() - done_before;
        this_run
            .iter()
            .for_each(|work| copy.work.add(work.clone().with_done(units, started.elapsed())));
        copy
    };
    let end = scheduler.sum(&ranges, whole_cost, run, &|subtotals| {
        for &(range, more) in subtotals {
            locked().pieces[open_pieces[range]].add(more);
        }
        file.map_or(Ok(()), |file| file.save_if_due(copy_with_this_run))
    });
    let record = copy_with_this_run();
    if let Some(file) = file
        && record.units_done() > done_before
    {
        file.save(&record)?;
        file.remove_leftovers(&record);
    }
    end?;
    record.sum().ok_or(Error::CheckFailed("some units were left out"))
}
