//! `queenside trace`

use std::path::PathBuf;

use anyhow::{bail, ensure};
use queenside::{Picture, PictureError, Trace};

use super::find::searches::{self, Algorithm, Knobs};
use super::show::target;
use crate::exit::{self, Exit};
use crate::{file, number, options, signals};

const EXAMPLES: &str = "\
Examples:
  queenside trace 6 --output six.html
  queenside trace 8 --algorithm bitmask --output eight.html
  queenside trace 8 --algorithm hill-climbing --sideways 10 --seed 1 --output climb.html
  queenside trace 4 --algorithm forward-checking --output tree.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The size of the board, up to 64; a long search is cut where its page reaches a megabyte
    #[arg(value_name = "N", value_parser = number::whole, allow_negative_numbers = true)]
    n: usize,

    /// The page to write, whose name ends in .html; or .svg or .png for the search tree of a small board
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The classroom search to play; the last four are local
    #[arg(long, default_value = "arrays", ignore_case = true, value_parser = searches::algorithms())]
    algorithm: Algorithm,

    /// The heading of the page, or the name of the picture
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// For a local search: the same seed gives the same steps as in `find` [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    knobs: Knobs,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    signals::exit_at_once()?;
    if let Algorithm::Systematic(_) = args.algorithm {
        args.knobs.refuse_all(&[("--seed", args.seed.is_some())])?;
    }
    if target::is_picture(&args.output) {
        draw_tree(args)?;
    } else {
        write_page(args)?;
    }
    Ok(Exit::Done)
}

fn write_page(args: &Args) -> anyhow::Result<()> {
    ensure!(
        ["html", "htm"].iter().any(|extension| file::has_extension(&args.output, extension)),
        "{}: the name of a page ends in .html, and that of a search tree in .svg or .png",
        args.output.display()
    );
    target::spare_input(&args.output, args.knobs.start_file())?;
    let mut trace = match args.algorithm {
        Algorithm::Systematic(search) => Trace::new(args.n, search)?,
        Algorithm::Local(method) => {
            Trace::local(&args.knobs.solver(args.n, method, options::seed(args.seed))?)?
        }
    };
    if let Some(title) = &args.title {
        trace = trace.title(title);
    }
    file::write(&args.output, trace.to_html())?;
    if !trace.is_complete() {
        exit::say(format_args!("the page keeps the first {} steps of this search", trace.steps()));
    }
    Ok(())
}

fn draw_tree(args: &Args) -> anyhow::Result<()> {
    let search = match args.algorithm {
        Algorithm::Systematic(search) => search,
        Algorithm::Local(method) => bail!(
            "{method} has no search tree; a name that ends in .html plays it, and `find --plot` draws its costs"
        ),
    };
    let mut tree = match Picture::search_tree(args.n, search) {
        Err(large @ PictureError::TreeTooLarge { .. }) => {
            bail!("{large}; take a smaller board, or a name that ends in .html to play the search")
        }
        other => other?,
    };
    if let Some(title) = &args.title {
        tree = tree.title(title);
    }
    target::write_picture(&args.output, &tree)
}
