//! `queenside complete`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use queenside::{Completer, Error, Format, Outcome, Reason};

use crate::boards::Reading;
use crate::exit::{self, Exit};
use crate::number;
use crate::options::{Output, Threads, Writer};
use crate::progress::Spinner;
use crate::signals;

const EXAMPLES: &str = "\
Examples:
  echo 'b4 d5' | queenside complete --size 8 --all --format grid
  echo '. 0 . . . .' | queenside complete --count
  queenside puzzle 30 | queenside complete --time-limit 10";

/// The weights of a reason are printed if there are no more than this. Nobody would check more.
const MAX_PRINTED_WEIGHTS: usize = 400;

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
    let spinner = Spinner::new("completing", "nodes");
    let mut completer =
        Completer::new(&instance).threads(args.threads.count()).add_nodes_to(spinner.done());
    if let Some(limit) = args.time_limit {
        completer = completer.time_limit(limit.saturating_sub(start.elapsed()));
    }
    let writer = || args.output.checked_writer(Format::Columns, instance.size());
    let reason = if args.count {
        print_count(completer, &spinner)
    } else if args.all {
        print_all(completer, writer()?, &spinner)
    } else {
        print_one(completer, writer()?, &spinner)
    };
    spinner.clear();
    match reason {
        Ok(None) => Ok(Exit::Done),
        Ok(Some(reason)) if reason.lines().len() <= MAX_PRINTED_WEIGHTS => {
            exit::say(format_args!("impossible: {reason:#}"));
            Ok(Exit::No)
        }
        Ok(Some(reason)) => {
            exit::say(format_args!("impossible: {reason}"));
            Ok(Exit::No)
        }
        Err(error) if matches!(error.downcast_ref(), Some(Error::Stopped)) => {
            exit::say(format_args!("unknown: the time limit came first"));
            Ok(Exit::Undecided)
        }
        Err(error) => Err(error),
    }
}

/// Each `print_` function returns the reason why there is no completion, if there is none.
type Printed = anyhow::Result<Option<Reason>>;

fn print_count(completer: Completer<'_>, spinner: &Spinner) -> Printed {
    let report = completer.count_with_report()?;
    spinner.clear();
    writeln!(io::stdout(), "{}", report.answer())?;
    Ok(report.reason().cloned())
}

fn print_one(completer: Completer<'_>, mut writer: Writer, spinner: &Spinner) -> Printed {
    let report = completer.find_with_report()?;
    spinner.clear();
    match report.answer() {
        Outcome::Found(solution) => {
            writer.write(solution)?;
            writer.finish().map(drop)?;
            Ok(None)
        }
        Outcome::Impossible => Ok(report.reason().cloned()),
        _ => Err(Error::Stopped.into()),
    }
}

fn print_all(completer: Completer<'_>, mut writer: Writer, spinner: &Spinner) -> Printed {
    let is_on_terminal = io::stdout().is_terminal();
    let mut completions = completer.completions()?;
    let mut has_found = false;
    let end = loop {
        let solution = match completions.next() {
            Some(Ok(solution)) => solution,
            Some(Err(error)) => break Err(error),
            None => break Ok(()),
        };
        has_found = true;
        let must_flush = is_on_terminal || completions.size_hint().0 == 0;
        let print = || {
            writer.write(&solution)?;
            if must_flush { writer.flush() } else { Ok(()) }
        };
        if is_on_terminal { spinner.aside(print) } else { spinner.hold(print) }?;
    };
    spinner.clear();
    // Also after a stop, so that a JSON array is closed; but `[]` would claim that there is none.
    if has_found || end.is_ok() {
        writer.finish().map(drop)?;
    }
    end?;
    Ok(completions.reason().cloned())
}
