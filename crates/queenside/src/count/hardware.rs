//! What the join runs on.

use super::join::{Join, Summer, Worker};
use crate::backend::Detected;
use crate::{Backend, Error};

pub(super) enum Hardware {
    Cpu(Detected),
}

impl Hardware {
    pub fn cpu(backend: Backend) -> Result<Self, Error> {
        Detected::new(backend).map(Self::Cpu)
    }

    pub fn backend(&self) -> Backend {
        match self {
            Self::Cpu(backend) => backend.backend(),
        }
    }

    /// How many threads will work, if their memory is to be had.
    pub fn threads_for(&self, join: &Join, threads: usize) -> Result<usize, Error> {
        match self {
            Self::Cpu(_) => join.memory().check(threads).map(|()| threads),
        }
    }

    /// In threads of a CPU with AVX2.
    pub fn rough_speed(&self, threads: usize) -> f64 {
        match self {
            Self::Cpu(backend) if backend.backend() == Backend::Scalar => 0.2 * threads as f64,
            Self::Cpu(_) => threads as f64,
        }
    }

    /// The fewest consecutive units that are summed about as fast as many.
    pub fn least_span(&self, _seconds_per_unit: f64) -> u64 {
        1
    }

    pub fn summer<'a>(
        &'a self,
        join: &'a Join,
        _thread: usize,
    ) -> Result<Box<dyn Summer + 'a>, Error> {
        match self {
            Self::Cpu(backend) => Ok(Box::new(Worker::new(join, *backend)?)),
        }
    }
}
