//! What the join runs on.

use super::Adapter;
#[cfg(feature = "gpu")]
use super::join::gpu::{self, Card};
use super::join::{Join, Summer, Worker};
use super::run::Stop;
use crate::backend::Detected;
use crate::{Backend, Error};

pub(super) enum Hardware {
    Cpu(Detected),
    #[cfg(feature = "gpu")]
    Cards(Vec<Card>),
}

impl Hardware {
    pub fn cpu(backend: Backend) -> Result<Self, Error> {
        Detected::new(backend).map(Self::Cpu)
    }

    /// Opens the cards, and checks each unless the count is no longer than the check.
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

    /// How many threads will work, if their memory is to be had.
    pub fn threads_for(&self, join: &Join, threads: usize) -> Result<usize, Error> {
        match self {
            Self::Cpu(_) => join.memory().check(threads).map(|()| threads),
            // Two keep a card busy in turns, and a third covers their slow moments.
            #[cfg(feature = "gpu")]
            Self::Cards(cards) => Ok(cards.len() * (threads / cards.len()).clamp(1, 3)),
        }
    }

    /// A guess, in threads of a CPU with AVX2.
    pub fn rough_speed(&self, threads: usize) -> f64 {
        match self {
            Self::Cpu(backend) if backend.backend() == Backend::Scalar => 0.2 * threads as f64,
            Self::Cpu(_) => threads as f64,
            #[cfg(feature = "gpu")]
            Self::Cards(cards) => {
                cards.iter().map(|card| if card.adapter.is_software { 0.05 } else { 50.0 }).sum()
            }
        }
    }

    /// The shortest work that is done about as fast as more of it, in seconds.
    pub fn least_seconds(&self) -> f64 {
        if self.backend() == Backend::Gpu { 0.03 } else { 0.0 }
    }

    #[cfg_attr(not(feature = "gpu"), expect(unused_variables))]
    pub fn summer<'a>(
        &'a self,
        join: &'a Join,
        thread: usize,
    ) -> Result<Box<dyn Summer + 'a>, Error> {
        match self {
            Self::Cpu(backend) => Ok(Box::new(Worker::new(join, *backend)?)),
            #[cfg(feature = "gpu")]
            Self::Cards(cards) => {
                Ok(Box::new(gpu::Worker::new(join, &cards[thread % cards.len()])?))
            }
        }
    }
}
