//! Refusing a count that cannot fit, before it starts.

use sysinfo::System;

use crate::Error;

/// A count that needs less does not ask the system.
const SURELY_FITS: u64 = 1 << 27;

#[derive(Clone, Copy, Debug)]
pub(super) struct Memory {
    pub shared: u64,
    pub per_thread: u64,
}

impl Memory {
    pub fn on(self, threads: usize) -> u64 {
        self.shared + self.per_thread * threads as u64
    }

    pub fn check(self, threads: usize) -> Result<(), Error> {
        if self.on(threads) <= SURELY_FITS {
            return Ok(());
        }
        available().map_or(Ok(()), |available| self.check_within(threads, available))
    }

    fn check_within(self, threads: usize, available: u64) -> Result<(), Error> {
        let needed = self.on(threads);
        let threads_that_fit = (available.saturating_sub(self.shared) / self.per_thread) as usize;
        if needed <= available {
            Ok(())
        } else {
            Err(Error::TooLittleMemory { needed, available, threads_that_fit })
        }
    }
}

/// What the system has left, within the limit of a container or a batch job. `None` if it does not say.
fn available() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    let slurm = std::env::var("SLURM_MEM_PER_NODE").ok().and_then(|mb| mb.parse::<u64>().ok());
    let limits =
        [Some(system.available_memory()), container, slurm.map(|mb| mb.saturating_mul(1 << 20))];
    limits.into_iter().flatten().filter(|&bytes| bytes > 0).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_says_how_many_threads_would_fit() {
        let memory = Memory { shared: 100, per_thread: 300 };
        assert!(memory.check_within(3, 1000).is_ok());
        let refusal = memory.check_within(4, 1299);
        assert!(matches!(
            refusal,
            Err(Error::TooLittleMemory { needed: 1300, threads_that_fit: 3, .. })
        ));
    }
}
