//! SIGINT and SIGTERM end a command with exit code 130 and 143.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::anyhow;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::{self, Exit};

fn for_both<T>(register: impl Fn(i32) -> std::io::Result<T>) -> anyhow::Result<()> {
    let result = [SIGINT, SIGTERM].into_iter().try_for_each(|signal| register(signal).map(drop));
    result.map_err(|error| anyhow!("cannot handle signals: {error}"))
}

/// For a command that has nothing to say or save, and may be blocked in a write.
pub fn exit_at_once() -> anyhow::Result<()> {
    let always = Arc::new(AtomicBool::new(true));
    for_both(|signal| {
        flag::register_conditional_shutdown(
            signal,
            exit::signal_code(signal as u8).into(),
            Arc::clone(&always),
        )
    })
}

/// For a command that stops by itself once it sees the flag.
#[derive(Default)]
pub struct Caught {
    pub stop: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl Caught {
    pub fn listen() -> anyhow::Result<Self> {
        let caught = Self::default();
        // Actions run in this order, so the number is there before the flag is.
        for_both(|signal| {
            flag::register_usize(signal, Arc::clone(&caught.signal), signal as usize)
        })?;
        for_both(|signal| flag::register(signal, Arc::clone(&caught.stop)))?;
        Ok(caught)
    }

    pub fn exit(&self) -> Exit {
        Exit::Signal(self.signal.load(Ordering::SeqCst) as u8)
    }
}
