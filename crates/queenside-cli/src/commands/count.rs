//! `queenside count`

use std::io::{self, Write};

use anyhow::bail;
use queenside::{Algorithm, Counter, Error};

use crate::exit::{self, Exit};
use crate::number::{self, Sizes};
use crate::options::{self, Machine};
use crate::progress::Bar;
use crate::signals::Caught;

const EXAMPLES: &str = "\
Examples:
  queenside count 18
  queenside count 4..12 --distinct --json
  queenside count 16 --algorithm backtrack    a second opinion, by another method";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The size of the board, up to 23; or A..B for a table of sizes, both ends included
    #[arg(value_name = "N", value_parser = number::sizes, allow_negative_numbers = true)]
    sizes: Sizes,

    /// Count symmetry classes instead of solutions
    #[arg(long)]
    distinct: bool,

    /// Print a line of JSON for each size, with the count as a string
    #[arg(long)]
    json: bool,

    /// The method; `join` is by far the fastest
    #[arg(long, default_value = "join", ignore_case = true, value_parser = options::algorithms())]
    algorithm: Algorithm,

    #[command(flatten)]
    machine: Machine,

    /// The card for the backend `gpu`
    #[arg(long, hide = true)]
    device: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let backend = args.machine.backend()?;
    if args.device.is_some() {
        bail!("--device chooses a card for the backend `gpu`, which this build does not have");
    }
    let caught = Caught::listen()?;
    let counter = |n| {
        let counter = Counter::new(n).algorithm(args.algorithm).distinct(args.distinct);
        let counter = counter.threads(args.machine.threads()).stop_on(&caught.stop);
        backend.into_iter().fold(counter, Counter::backend)
    };
    counter(*args.sizes.range.end()).check()?;

    for n in args.sizes.range.clone() {
        let bar = Bar::new(format!("n = {n}"));
        let result = counter(n).on_progress(move |progress| bar.set(progress.fraction())).count();
        if let Err(stopped @ Error::Stopped) = result {
            exit::say(format_args!("n = {n}: {stopped}"));
            return Ok(caught.exit());
        }
        writeln!(io::stdout(), "{}", line(args, n, result?))?;
    }
    Ok(Exit::Done)
}

fn line(args: &Args, n: usize, count: u128) -> String {
    if args.json {
        let distinct = if args.distinct { r#","distinct":true"# } else { "" };
        format!(r#"{{"n":{n},"solutions":"{count}"{distinct}}}"#)
    } else if args.sizes.is_range {
        format!("{n}\t{count}")
    } else {
        count.to_string()
    }
}
