//! `queenside trace`

use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::TypedValueParser;
use queenside::Trace;
use queenside::textbook::Search;

use crate::exit::{self, Exit};
use crate::{file, number, options, signals};

const EXAMPLES: &str = "\
Examples:
  queenside trace 6 --output six.html
  queenside trace 8 --algorithm bitmask --output eight.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The size of the board, up to 64; a long search is cut after 300,000 steps
    #[arg(value_name = "N", value_parser = number::whole, allow_negative_numbers = true)]
    n: usize,

    /// The page to write: a name that ends in .html
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The classroom search to play
    #[arg(long, default_value = "arrays", ignore_case = true, value_parser = searches())]
    algorithm: Search,

    /// The heading of the page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

fn searches() -> impl TypedValueParser<Value = Search> {
    options::one_of(Search::ALL.iter().map(|&search| (search.name().into(), search)))
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    signals::exit_at_once()?;
    ensure!(
        ["html", "htm"].iter().any(|extension| file::has_extension(&args.output, extension)),
        "{}: the name of a page ends in .html",
        args.output.display()
    );
    let trace = args.title.iter().fold(Trace::new(args.n, args.algorithm)?, Trace::title);
    file::write(&args.output, trace.to_html())?;
    if !trace.is_complete() {
        exit::say(format_args!("the page keeps the first {} steps of this search", trace.steps()));
    }
    Ok(Exit::Done)
}
