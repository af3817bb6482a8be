//! The fastest hardware for a count, where the caller has named none.
//!
//! A card must win a short race against the CPU. If there is one and it is not taken, the caller is
//! told why, since a count that quietly leaves a card idle can waste days.

use super::hardware::Hardware;
use super::scheduler::Scheduler;
use super::{cards, estimate};
use crate::common::{Backend, Error};
use crate::count::join::Join;
use crate::count::plan::Shard;
use crate::count::run::CountRun;

/// The CPU would be done with a shorter count before a card had been opened and timed.
const LEAST_SECONDS: f64 = 10.0;
const RACE_SECONDS: f64 = 0.3;

pub fn fastest(
    join: &Join,
    shard: Shard,
    run: CountRun<'_>,
    note: &dyn Fn(&str),
) -> Result<Hardware, Error> {
    let cpu = Hardware::cpu(Backend::default())?;
    let cpu_seconds = cpu.rough_seconds(join.plan.n, run.threads) / shard.parts() as f64;
    if cpu_seconds < LEAST_SECONDS || !cards::machine_has_a_card() {
        return Ok(cpu);
    }
    let opened = cards::choose_real().and_then(|real| Hardware::cards(&real, join, run.stop));
    match opened.and_then(|cards| race(cards, &cpu, join, run)) {
        Ok(cards) => Ok(cards),
        Err(Error::Stopped) => Err(Error::Stopped),
        Err(reason) => {
            note(&format!("counting on the CPU, not on a graphics card: {reason}"));
            Ok(cpu)
        }
    }
}

/// The cards if they win, and else why they have not.
fn race(
    cards: Hardware,
    cpu: &Hardware,
    join: &Join,
    run: CountRun<'_>,
) -> Result<Hardware, Error> {
    let seconds = |hardware| -> Result<f64, Error> {
        let scheduler = Scheduler::new(join, hardware, run.threads)?;
        estimate::thread_seconds(&scheduler, Shard::WHOLE, RACE_SECONDS, run)
            .map(|total| total.shared_by(scheduler.threads).time().as_secs_f64())
    };
    let on_cards = seconds(&cards)?;
    match seconds(cpu) {
        Ok(on_cpu) if on_cpu <= on_cards => {
            let reason = format!("in a short race it took {:.1} times as long", on_cards / on_cpu);
            Err(Error::Gpu { reason })
        }
        // The CPU can fail too, as for lack of memory.
        _ => Ok(cards),
    }
}

#[cfg(all(test, feature = "gpu"))]
mod gpu {
    use super::*;
    use crate::common::stop::Stop;
    use crate::count::join::gpu::Card;
    use crate::count::plan::Version;

    fn reason_for_losing(card: Card) -> String {
        let cpu = Hardware::cpu(Backend::default()).unwrap();
        let run = CountRun::new(1, Stop::default());
        race(Hardware::Cards(vec![card]), &cpu, &Join::new(16, Version::Cycles), run)
            .err()
            .unwrap()
            .to_string()
    }

    #[test]
    fn a_card_that_fails_or_is_slow_loses_the_race_with_its_reason() {
        let adapter = &crate::common::adapters()[0];
        let lost = Card::open(adapter).unwrap();
        lost.lose();
        assert!(reason_for_losing(lost).contains("failed"));
        if adapter.is_software {
            assert!(reason_for_losing(Card::open(adapter).unwrap()).contains("times as long"));
        }
    }
}
