//! `queenside complete`

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use queenside::{Completer, Error, Format, Instance, NotASolution, Outcome};

use crate::boards::Reading;
use crate::exit::{self, Exit};
use crate::number;
use crate::options::{Output, Threads};
use crate::signals;

const EXAMPLES: &str = "\
Examples:
  echo 'b4 d5' | queenside complete --size 8 --all --format grid
  echo '. 0 . . . .' | queenside complete --count
  queenside puzzle 30 | queenside complete --time-limit 10";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// One partial or blocked board, or an instance file [default: standard input, which is also `-`]
    file: Option<PathBuf>,

    /// Print every completion, in lexicographic order
    #[arg(long, conflicts_with = "count")]
    all: bool,

    /// Print the number of completions
    #[arg(long)]
    count: bool,

    /// Give up after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = number::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    signals::exit_at_once()?;
    let start = Instant::now();
    let instance = args.reading.only_board(args.file.as_deref())?;
    match instance.blocked_squares().len() {
        0 => {}
        blocked => {
            exit::say(format_args!("read {}", exit::plural(blocked as u128, "blocked square")))
        }
    }
    let time_left = args.time_limit.map(|limit| limit.saturating_sub(start.elapsed()));
    let completer = time_left.into_iter().fold(Completer::new(&instance), Completer::time_limit);
    let found = if args.count { count(completer) } else { print(args, &instance, completer) };
    match found {
        Ok(true) => Ok(Exit::Done),
        Ok(false) => {
            exit::say(format_args!("impossible: {}", reason(&instance)?));
            Ok(Exit::No)
        }
        Err(error) if matches!(error.downcast_ref(), Some(Error::Stopped)) => {
            exit::say(format_args!("unknown: the time limit came first"));
            Ok(Exit::Undecided)
        }
        Err(error) => Err(error),
    }
}

/// Both say whether there is a completion.
fn count(completer: Completer<'_>) -> anyhow::Result<bool> {
    let count = completer.count()?;
    writeln!(io::stdout(), "{count}")?;
    Ok(count > 0)
}

fn print(args: &Args, instance: &Instance, completer: Completer<'_>) -> anyhow::Result<bool> {
    let (mut writer, mut found) =
        (args.output.checked_writer(Format::Columns, instance.size())?, false);
    let mut write = |solution: &_| {
        found = true;
        // The next may be long in coming.
        writer.write(solution).and_then(|()| writer.flush()).map_or_else(Break, Continue)
    };
    let end = match args.all {
        true => completer.for_each(write),
        false => completer.find().and_then(|outcome| match outcome {
            Outcome::Found(solution) => Ok(write(&solution)),
            Outcome::Impossible => Ok(Continue(())),
            _ => Err(Error::Stopped),
        }),
    };
    // Also after a stop, so that a JSON array is closed; but `[]` would claim that there is none.
    if found || args.all && end.is_ok() {
        writer.finish().map(drop)?;
    }
    end?.break_value().map_or(Ok(found), |error| Err(error.into()))
}

fn reason(instance: &Instance) -> anyhow::Result<String> {
    let verdict = instance.verify()?;
    let given =
        verdict.faults().iter().find(|fault| !matches!(fault, NotASolution::QueenCount { .. }));
    Ok(given.map_or("an exhaustive search found no completion".into(), ToString::to_string))
}
