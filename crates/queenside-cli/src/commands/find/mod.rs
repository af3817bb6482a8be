//! `queenside find` and `queenside puzzle`

mod first;

use queenside::{Format, Instance};

use crate::exit::{self, Exit};
use crate::options::{self, Output, Threads};
use crate::{number, signals};

const EXAMPLES: &str = "\
Examples:
  queenside find 1000
  queenside find 12 --random --seed 7 --format grid
  queenside find 20 --first";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The size of the board, up to 1,000,000,000
    #[arg(value_name = "N", value_parser = number::whole, allow_negative_numbers = true)]
    n: usize,

    /// A random solution instead of the one by formula
    #[arg(long, conflicts_with = "first")]
    random: bool,

    /// The same seed gives the same board on every platform [default: a new one each time]
    #[arg(long, value_name = "S", requires = "random")]
    seed: Option<u64>,

    /// The lexicographically first solution; it takes long from about n = 36
    #[arg(long)]
    first: bool,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  queenside puzzle 8 --seed 7")]
pub struct PuzzleArgs {
    /// The size of the board, up to 100
    #[arg(value_name = "N", value_parser = number::whole, allow_negative_numbers = true)]
    n: usize,

    /// The same seed gives the same puzzle on every platform [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    signals::exit_at_once()?;
    let (n, mut writer) = (args.n, args.output.checked_writer(Format::Columns, args.n)?);
    let written = if args.random {
        queenside::find_random(n, options::seed(args.seed))?.map(|solution| writer.write(&solution))
    } else if args.first {
        first::find(n, args.threads.count())?.map(|solution| writer.write(&solution))
    } else {
        queenside::find_columns(n)?.map(|columns| writer.write_columns(columns))
    };
    let Some(written) = written else { return Ok(no_solution(n)) };
    written?;
    writer.finish().map(drop)?;
    Ok(Exit::Done)
}

pub fn run_puzzle(args: &PuzzleArgs) -> anyhow::Result<Exit> {
    signals::exit_at_once()?;
    let mut writer = args.output.checked_writer(Format::Rows, args.n)?;
    let Some(puzzle) = queenside::puzzle(args.n, options::seed(args.seed))? else {
        return Ok(no_solution(args.n));
    };
    writer.write_instance(&Instance::try_from(&puzzle)?)?;
    writer.finish().map(drop)?;
    Ok(Exit::Done)
}

fn no_solution(n: usize) -> Exit {
    exit::say(format_args!("n = {n} has no solution"));
    Exit::No
}
