//! `queenside show`

use std::path::PathBuf;

use queenside::{Format, Purpose};

use crate::boards::Reading;
use crate::exit::Exit;
use crate::options::Output;
use crate::signals;

const EXAMPLES: &str = "\
Examples:
  echo 'b4 d3 a2 c1' | queenside show --format jsonl
  echo '1 . . .' | queenside show --input-base 0 --attacks";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Boards in any format [default: standard input, which is also `-`]
    file: Option<PathBuf>,

    /// Mark every square that a queen reaches with `+`, in the formats `grid` and `rows`
    #[arg(long)]
    attacks: bool,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    signals::exit_at_once()?;
    let mut boards = args.reading.open(args.file.as_deref(), Purpose::Show)?;
    let mut writer = args.output.writer(Format::Grid).attacks(args.attacks);
    let mut next = Some(boards.next()?.ok_or_else(|| boards.none_found())?);
    while let Some((_, board)) = next {
        writer.write_instance(&board)?;
        drop(board);
        next = boards.next()?;
    }
    writer.finish().map(drop)?;
    Ok(Exit::Done)
}
