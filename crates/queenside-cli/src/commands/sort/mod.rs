//! `queenside sort`

mod check;
mod decimal;
mod entry;
mod fault;
mod list;
mod order;
mod printed;
mod read;

use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::ValueEnum;
use queenside_sort::{Deque, Stats, textbook};

use crate::exit::{self, Exit};
use crate::input::Input;
use crate::signals;
use decimal::Number;
use entry::{Entries, Entry};
use read::{Numbers, Rules};

const EXAMPLES: &str = "\
Examples:
  queenside sort prices.txt --decimal-comma
  echo '[0.78, 0.17, 0.39]' | queenside sort --algorithm textbook --stats
  queenside sort --check class/*.txt --of input.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A number a line, or one list; `--check` takes many files [default: standard input, which is also `-`]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Sort nothing, but say whether each file is in order
    #[arg(long, conflicts_with_all = ["algorithm", "stats"])]
    check: bool,

    /// Each file must also hold this file's numbers, with none lost or added
    #[arg(long, value_name = "ORIGINAL", requires = "check")]
    of: Option<PathBuf>,

    /// Greatest first; equal numbers still keep their order
    #[arg(long, short)]
    reverse: bool,

    /// Read `1,5` as one and a half
    #[arg(long)]
    decimal_comma: bool,

    /// The first line is a header, whatever it holds
    #[arg(long, conflicts_with = "no_header")]
    header: bool,

    /// The first line is a number like the rest
    #[arg(long)]
    no_header: bool,

    /// Both print the same; `textbook` takes only values in [0, 1)
    #[arg(long, value_enum, default_value_t = Algorithm::Tuned, ignore_case = true)]
    algorithm: Algorithm,

    /// Print how full the buckets were, and the moves made, on standard error
    #[arg(long)]
    stats: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Algorithm {
    Tuned,
    Textbook,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    signals::exit_at_once()?;
    let rules = Rules {
        decimal_comma: args.decimal_comma,
        header: (args.header || args.no_header).then_some(args.header),
        unit_range: args.algorithm == Algorithm::Textbook,
        is_output: args.check,
    };
    if args.check {
        return check::run(&args.files, args.of.as_deref(), rules, args.reverse);
    }
    ensure!(args.files.len() <= 1, "`sort` takes one file; only `--check` takes many");
    let input = Input::read(args.files.first().map(PathBuf::as_path))?;
    let entries = Entries { text: &input.text, reverse: args.reverse };
    let numbers = read::numbers(&input, entries, rules)?;
    numbers.notes(&input).for_each(|note| exit::say(format_args!("note: {note}")));
    let Numbers { header, entries: mut sorted, .. } = numbers;

    let stats = match args.algorithm {
        Algorithm::Textbook => sort_by_textbook(&mut sorted, entries, rules)?,
        Algorithm::Tuned if args.stats => {
            queenside_sort::sort_by_key_with_stats(&mut sorted, |&entry| entry)
        }
        Algorithm::Tuned => {
            queenside_sort::sort(&mut sorted);
            Stats::default()
        }
    };
    order::refine(&mut sorted, entries);

    print(header, &sorted, &input.text)?;
    if args.stats {
        print_stats(sorted.len(), &stats)?;
    }
    Ok(Exit::Done)
}

fn sort_by_textbook(
    sorted: &mut Vec<Entry>,
    entries: Entries<'_>,
    rules: Rules,
) -> anyhow::Result<Stats> {
    let key = |&entry: &Entry| {
        let number =
            Number::parse(entries.text(entry), rules.decimal_comma).expect("it has been read once");
        // The float nearest to a number just below 1 is 1 itself.
        number.nearest.min(1f64.next_down())
    };
    let mut deque = Deque::from(std::mem::take(sorted));
    let stats = textbook::bucket_sort_by_key(&mut deque, key).context("cannot sort")?;
    *sorted = deque.into();
    if entries.reverse {
        sorted.reverse();
    }
    // Equal keys go back into the order of their entries, which reversing and the `min` have upset.
    sorted.chunk_by_mut(|a, b| key(a) == key(b)).for_each(<[_]>::sort_unstable);
    Ok(stats)
}

fn print(header: Option<&str>, sorted: &[Entry], text: &str) -> io::Result<()> {
    let (mut out, text) = (BufWriter::with_capacity(1 << 16, io::stdout().lock()), text.as_bytes());
    header.into_iter().try_for_each(|header| writeln!(out, "{header}"))?;
    for batch in sorted.chunks(64) {
        // The lines lie all over memory. Touching a batch of them first lets their cache misses overlap.
        let spans = || batch.iter().copied().map(entry::span);
        black_box(spans().fold(0, |sum, span| sum ^ text[span.start] ^ text[span.end - 1]));
        for span in spans() {
            out.write_all(&text[span])?;
            out.write_all(b"\n")?;
        }
    }
    out.flush()
}

fn print_stats(numbers: usize, stats: &Stats) -> io::Result<()> {
    let mut out = io::stderr().lock();
    writeln!(out, "values\tbuckets")?;
    for (size, buckets) in stats.bucket_sizes() {
        writeln!(out, "{size}\t{buckets}")?;
    }
    writeln!(out, "numbers\t{numbers}\nmoves\t{}", stats.moves())?;
    match stats.left_to_comparison_sort() {
        0 => Ok(()),
        compared => writeln!(out, "left to a comparison sort\t{compared}"),
    }
}
