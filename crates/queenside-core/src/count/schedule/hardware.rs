//! What the join runs on. This is the one place that tells the CPU from a card.

use super::batching::Batching;
use super::memory::{Free, MemoryNeed};
use crate::common::backend::Detected;
use crate::common::stop::Stop;
use crate::common::{Adapter, Backend, Error};
#[cfg(feature = "gpu")]
use crate::count::join::gpu::{self, Card, GpuEvaluator, GpuSampler};
use crate::count::join::{self, CpuEvaluator, CpuSampler, Join, UnitEvaluator, UnitSampler};
use crate::count::plan::Version;

pub enum Hardware {
    Cpu(Detected),
    #[cfg(feature = "gpu")]
    Cards(Vec<Card>),
}

impl Hardware {
    pub fn cpu(backend: Backend) -> Result<Self, Error> {
        Detected::new(backend).map(Self::Cpu)
    }

    /// Opens the cards, and checks each against the CPU unless the count is no longer than that.
    #[cfg(feature = "gpu")]
    pub fn cards(adapters: &[Adapter], join: &Join, stop: Stop<'_>) -> Result<Self, Error> {
        let cards: Vec<_> = adapters.iter().map(Card::open).collect::<Result<_, _>>()?;
        if join.plan.n > 14 {
            cards.iter().try_for_each(|card| gpu::check_against_cpu(join, card, stop))?;
        }
        Ok(Self::Cards(cards))
    }

    #[cfg(not(feature = "gpu"))]
    pub fn cards(_: &[Adapter], _: &Join, _: Stop<'_>) -> Result<Self, Error> {
        Err(Error::BackendUnavailable(Backend::Gpu))
    }

    pub fn backend(&self) -> Backend {
        match self {
            Self::Cpu(backend) => backend.backend(),
            #[cfg(feature = "gpu")]
            Self::Cards(_) => Backend::Gpu,
        }
    }

    /// The name of the CPU, or those of the cards.
    pub fn processor(&self) -> String {
        match self {
            Self::Cpu(_) => {
                let mut system = sysinfo::System::new();
                system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
                let brand = system.cpus().first().map_or("", |cpu| cpu.brand());
                format!("{} {brand}", std::env::consts::ARCH)
            }
            #[cfg(feature = "gpu")]
            Self::Cards(cards) => {
                Vec::from_iter(cards.iter().map(|card| &card.adapter.name[..])).join(" + ")
            }
        }
    }

    /// How a CPU's threads join tables in batches, if they do.
    pub fn batching(&self, join: &Join, threads: usize) -> Option<(Detected, Batching)> {
        match *self {
            // Asking for the free memory takes a while, and is of no use to plan 1.
            Self::Cpu(_) if join.plan.version == Version::Cycles => None,
            Self::Cpu(backend) => Batching::choose(join, backend, threads, Free::now())
                .map(|batching| (backend, batching)),
            #[cfg(feature = "gpu")]
            Self::Cards(_) => None,
        }
    }

    /// How many of the caller's threads it will use for single tables. It is an error if their memory is not there.
    pub fn threads_for(&self, join: &Join, threads: usize) -> Result<usize, Error> {
        match self {
            Self::Cpu(_) => MemoryNeed::of(join).check(threads).map(|()| threads),
            // Two threads keep a card busy in turns, and a third covers their slow moments.
            #[cfg(feature = "gpu")]
            Self::Cards(cards) => Ok(cards.len() * (threads / cards.len()).clamp(1, 3)),
        }
    }

    /// What a whole count would take, within a factor of a few.
    pub fn rough_seconds(&self, n: usize, threads: usize) -> f64 {
        // A guess, in threads of a CPU with AVX2.
        let speed = match self {
            Self::Cpu(backend) if backend.backend() == Backend::Scalar => 0.2 * threads as f64,
            Self::Cpu(_) => threads as f64,
            #[cfg(feature = "gpu")]
            Self::Cards(cards) => {
                cards.iter().map(|card| if card.adapter.is_software { 0.05 } else { 50.0 }).sum()
            }
        };
        join::rough_seconds(n) / speed
    }

    /// A card reaches its speed only on a batch of units, so a timed sample must be this long.
    pub fn least_sample_seconds(&self) -> f64 {
        if self.backend() == Backend::Gpu { 0.03 } else { 0.0 }
    }

    /// An evaluator of single tables. Threads are dealt out to the cards in turn.
    #[cfg_attr(not(feature = "gpu"), expect(unused_variables))]
    pub fn evaluator<'a>(
        &'a self,
        join: &'a Join,
        thread: usize,
    ) -> Result<Box<dyn UnitEvaluator + 'a>, Error> {
        Ok(match self {
            Self::Cpu(backend) => Box::new(CpuEvaluator::new(join, *backend)?),
            #[cfg(feature = "gpu")]
            Self::Cards(cards) => Box::new(GpuEvaluator::new(join, &cards[thread % cards.len()])?),
        })
    }

    #[cfg_attr(not(feature = "gpu"), expect(unused_variables))]
    pub fn sampler<'a>(
        &'a self,
        join: &'a Join,
        thread: usize,
    ) -> Result<Box<dyn UnitSampler + 'a>, Error> {
        Ok(match self {
            Self::Cpu(backend) => Box::new(CpuSampler::new(join, *backend)?),
            #[cfg(feature = "gpu")]
            Self::Cards(cards) => Box::new(GpuSampler::new(join, &cards[thread % cards.len()])?),
        })
    }
}
