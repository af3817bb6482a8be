//! How a command ends: its exit code, and its last words on standard error.

use std::io::{self, ErrorKind, Write};

use queenside::Error;

pub enum Exit {
    Done,
    /// The answer is no.
    No,
    Signal(u8),
}

const BAD_USAGE_OR_FAILURE: u8 = 2;

pub fn code(result: anyhow::Result<Exit>) -> u8 {
    match result {
        Ok(Exit::Done) => 0,
        Ok(Exit::No) => 1,
        Ok(Exit::Signal(signal)) => signal_code(signal),
        Err(error) => fail(&error),
    }
}

/// What a shell reports for a program that this signal has ended.
pub fn signal_code(signal: u8) -> u8 {
    128 + signal
}

/// Prints a line on standard error. If that fails too, there is nowhere left to say so.
pub fn say(line: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn fail(error: &anyhow::Error) -> u8 {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return BAD_USAGE_OR_FAILURE;
    }
    // A failed read arrives as text that names its file, so an I/O error is a failed write.
    match error.downcast_ref::<io::Error>() {
        Some(error) if error.kind() == ErrorKind::BrokenPipe => return 0,
        Some(error) => say(format_args!("error: cannot write the output: {error}")),
        None => say(format_args!("error: {error:#}")),
    }
    if let Some(way_out) = error.downcast_ref().and_then(way_out) {
        say(format_args!("  tip: {way_out}"));
    }
    BAD_USAGE_OR_FAILURE
}

/// The library's errors name no flags or commands.
fn way_out(error: &Error) -> Option<&'static str> {
    match error {
        Error::TooManyChoices { .. } => Some("`--algorithm scan` tries one queen a row instead"),
        Error::FormatTooSmall { .. } => Some("`--format columns` holds any size"),
        Error::BackendUnavailable(_) => Some("`queenside info` names the backends of this machine"),
        Error::BackendUnused(_) => Some("leave out `--backend`"),
        _ => None,
    }
}
