//! `queenside info`

use std::io::{self, Write};

use queenside::Backend;

use crate::exit::Exit;

pub fn run() -> anyhow::Result<Exit> {
    let available = Backend::ALL.iter().filter(|backend| backend.is_available());
    let names: Vec<_> = available.map(Backend::to_string).collect();
    let mut out = io::stdout().lock();
    writeln!(out, "version: {}", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "backends: {}", names.join(" "))?;
    writeln!(out, "default backend: {}", Backend::default())?;
    writeln!(out, "threads: {}", queenside::available_threads())?;
    Ok(Exit::Done)
}
