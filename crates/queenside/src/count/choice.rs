//! The fastest hardware for a count, where the caller has named none.

use super::engine::Engine;
use super::hardware::Hardware;
use super::join::Join;
use super::run::Run;
use super::{Shard, adapter, estimate};
use crate::{Backend, Error};

/// The CPU would be done with a shorter count before a card had been opened and timed.
const LEAST_SECONDS: f64 = 10.0;
const RACE_SECONDS: f64 = 0.3;

/// A real card if there is one and it wins a short race, and else the CPU.
pub(super) fn fastest(join: &Join, shard: Shard, run: Run<'_>) -> Result<Hardware, Error> {
    let cpu = Hardware::cpu(Backend::default())?;
    let cpu_seconds = Engine { join, hardware: &cpu, threads: run.threads }.rough_seconds();
    if cpu_seconds / (shard.parts() as f64) < LEAST_SECONDS {
        return Ok(cpu);
    }
    let real = adapter::choose(&[]).ok().filter(|chosen| chosen.iter().all(|one| !one.is_software));
    let cards = real.and_then(|chosen| Hardware::cards(&chosen, join, run.stop).ok());
    Ok(match cards {
        Some(cards) => winner(cpu, cards, join, run),
        None => cpu,
    })
}

/// One that fails has lost.
pub(super) fn winner(first: Hardware, second: Hardware, join: &Join, run: Run<'_>) -> Hardware {
    let seconds = |hardware| {
        let engine = Engine::new(join, hardware, run.threads).ok()?;
        Some(estimate::estimate(&engine, Shard::WHOLE, RACE_SECONDS, run).ok()?.time())
    };
    match (seconds(&first), seconds(&second)) {
        (Some(one), Some(two)) if one <= two => first,
        (_, None) => first,
        _ => second,
    }
}
