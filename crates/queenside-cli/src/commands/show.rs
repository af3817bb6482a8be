//! `queenside show`

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use queenside::{Format, Instance, Picture, PictureError, Purpose};

use crate::boards::Reading;
use crate::exit::Exit;
use crate::options::Output;
use crate::{file, signals};

const EXAMPLES: &str = "\
Examples:
  echo 'b4 d3 a2 c1' | queenside show --format jsonl
  echo '1 . . .' | queenside show --input-base 0 --attacks
  queenside list 8 --distinct | queenside show --output twelve.svg
  queenside find 1e6 --random | queenside show --output million.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Boards in any format [default: standard input, which is also `-`]
    file: Option<PathBuf>,

    /// Mark every square that a queen reaches with `+`, in pictures and the formats `grid` and `rows`
    #[arg(long)]
    attacks: bool,

    /// Draw the boards into this file, whose name ends in .svg or .png
    #[arg(short = 'o', long = "output", value_name = "FILE", conflicts_with = "format")]
    picture: Option<PathBuf>,

    /// Mark this file's given queens and blocked squares in the picture
    #[arg(long, value_name = "FILE", requires = "picture")]
    instance: Option<PathBuf>,

    /// What viewers and screen readers call the picture [default: the name of the input file]
    #[arg(long, value_name = "TEXT", requires = "picture")]
    title: Option<String>,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    signals::exit_at_once()?;
    match &args.picture {
        Some(path) => draw(args, path)?,
        None => print(args)?,
    }
    Ok(Exit::Done)
}

fn print(args: &Args) -> anyhow::Result<()> {
    let mut boards = args.reading.open(args.file.as_deref(), Purpose::Show)?;
    let mut writer = args.output.writer(Format::Grid).attacks(args.attacks);
    let mut next = Some(boards.next()?.ok_or_else(|| boards.none_found())?);
    while let Some((_, board)) = next {
        writer.write_instance(&board)?;
        drop(board);
        next = boards.next()?;
    }
    Ok(writer.finish().map(drop)?)
}

fn draw(args: &Args, path: &Path) -> anyhow::Result<()> {
    let is_svg = file::has_extension(path, "svg");
    ensure!(
        is_svg || file::has_extension(path, "png"),
        "{}: the name of a picture ends in .svg or .png; for text, redirect the output with `>`",
        path.display()
    );
    let given = args.reading.instance(args.instance.as_deref())?;
    let picture = read_picture(args, given.as_ref().map(Instance::size))?;
    let picture = given.into_iter().fold(picture, Picture::given);
    let name = args.file.as_deref().filter(|&file| file != "-").and_then(Path::file_name);
    let title = args.title.clone().or(name.map(|name| name.display().to_string()));
    let picture = title.into_iter().fold(picture, Picture::title);
    let picture = picture.attacks(args.attacks).base(args.output.base);
    file::write(path, if is_svg { picture.to_svg()?.into_bytes() } else { picture.to_png()? })
}

/// Stops reading at the first board too many, since a list may never end.
fn read_picture(args: &Args, given_size: Option<usize>) -> anyhow::Result<Picture> {
    let mut reading = args.reading;
    reading.size = reading.size.or(given_size);
    let (mut boards, mut read) = (reading.open(args.file.as_deref(), Purpose::Show)?, Ok(()));
    let picture = Picture::new(iter::from_fn(|| {
        boards.next().map_err(|error| read = Err(error)).ok()?.map(|(_, board)| board)
    }));
    read?;
    match picture {
        Err(PictureError::NoBoard) => Err(boards.none_found()),
        Err(full @ PictureError::TooManyBoards { .. }) => {
            bail!("{}: {full}; `queenside list --limit K` gives fewer", boards.name)
        }
        other => Ok(other?),
    }
}
