//! `queenside completions`

use std::io::{self, Write};

use clap::CommandFactory;

use crate::exit::Exit;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(queenside completions bash)")]
pub struct Args {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    // Into memory first, since `generate` panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "queenside", &mut script);
    let mut out = io::stdout();
    out.write_all(&script)?;
    out.flush()?;
    Ok(Exit::Done)
}
