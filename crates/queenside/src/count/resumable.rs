//! A count by the join, or a shard of one, from wherever its checkpoint has come.

use std::sync::Mutex;

use super::checkpoint::Checkpoint;
use super::engine::Engine;
use super::ledger::Ledger;
use super::run::Run;
use super::shard::Part;
use crate::Error;

/// The part's sum. However it ends, all that was done is saved.
pub(super) fn sum(
    engine: &Engine<'_>,
    part: Part,
    file: Option<&Checkpoint>,
    run: Run<'_>,
) -> Result<u128, Error> {
    let before = file.map_or_else(|| Ok(Ledger::new(part)), |file| file.resume(part))?;
    let open: Vec<_> = (0..before.pieces.len()).filter(|&i| !before.left(i).is_empty()).collect();
    let stretches: Vec<_> = open.iter().map(|&piece| (part, before.left(piece))).collect();
    let done_before = before.units_done();

    let mut ledger = before;
    ledger.backends.insert(engine.hardware.backend().to_string());
    let ledger = Mutex::new(ledger);
    let locked = || ledger.lock().expect("adding cannot panic");
    let end =
        engine.sum(&stretches, engine.join.cost(part, 0..part.len()), run, &|stretch, more| {
            locked().pieces[open[stretch]].add(more);
            file.map_or(Ok(()), |file| file.save_if_due(|| locked().clone()))
        });
    let ledger = locked();
    if let Some(file) = file.filter(|_| ledger.units_done() > done_before) {
        file.save(&ledger)?;
    }
    end?;
    ledger.sum().ok_or(Error::CheckFailed("some units were left out"))
}
