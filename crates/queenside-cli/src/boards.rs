//! The flags of every command that reads boards, and the reading itself.

use std::path::Path;

use anyhow::{anyhow, bail};
use clap::builder::TypedValueParser;
use queenside::{Base, BoardReader, Diagonals, InputFormat, Instance, Needs, Purpose, ReadError};

use crate::input::Stream;
use crate::{number, options};

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Reading boards")]
pub struct Reading {
    /// The format of the input [default: told from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = input_formats())]
    pub input_format: Option<InputFormat>,

    /// The number of the left column in lists of numbers [default: told from a 0 or an n in them]
    #[arg(long, value_name = "BASE", value_parser = options::bases())]
    input_base: Option<Base>,

    /// The size of the board
    #[arg(long, value_name = "N", value_parser = number::whole, allow_negative_numbers = true)]
    pub size: Option<usize>,

    /// How many of a file's excluded diagonals hold: a number, or `all`
    #[arg(long, value_name = "D", value_parser = diagonals, allow_negative_numbers = true)]
    diagonals: Option<Diagonals>,
}

fn input_formats() -> impl TypedValueParser<Value = InputFormat> {
    use InputFormat::{Asp, Drawing, Fen, Keys, Numbers, Squares};
    let families = [
        (Drawing, "grid rows leetcode"),
        (Numbers, "jsonl columns"),
        (Squares, "squares"),
        (Fen, "fen"),
        (Keys, "param dzn json"),
        (Asp, "asp"),
    ];
    options::one_of(
        families
            .into_iter()
            .flat_map(|(family, names)| names.split(' ').map(move |name| (name.into(), family))),
    )
}

fn diagonals(text: &str) -> Result<Diagonals, String> {
    if text.eq_ignore_ascii_case("all") {
        Ok(Diagonals::All)
    } else {
        number::whole(text).map(Diagonals::First)
    }
}

/// The boards of one file, each with its line.
pub struct Boards {
    pub name: String,
    reader: BoardReader<'static>,
}

impl Reading {
    pub fn open(&self, path: Option<&Path>, purpose: Purpose) -> anyhow::Result<Boards> {
        let Stream { name, reader } = Stream::open(path)?;
        let reader = self
            .input_format
            .into_iter()
            .fold(BoardReader::new(reader, purpose), BoardReader::format);
        let reader = self.input_base.into_iter().fold(reader, BoardReader::base);
        let reader = self.size.into_iter().fold(reader, BoardReader::size);
        Ok(Boards { name, reader: self.diagonals.into_iter().fold(reader, BoardReader::diagonals) })
    }

    /// The board of an `--instance` file. `--input-format` is about the other boards.
    pub fn instance(&self, path: Option<&Path>) -> anyhow::Result<Option<Instance>> {
        let reading = Self { input_format: None, ..*self };
        path.map(|path| reading.only_board(Some(path))).transpose()
    }

    /// The board of a file that must have exactly one.
    pub fn only_board(&self, path: Option<&Path>) -> anyhow::Result<Instance> {
        let mut boards = self.open(path, Purpose::Complete)?;
        let (_, board) = boards.next()?.ok_or_else(|| boards.none_found())?;
        if let Some((line, _)) = boards.next()? {
            bail!("{}:{line}: a second board starts here, but this takes one", boards.name);
        }
        Ok(board)
    }
}

impl Boards {
    pub fn next(&mut self) -> anyhow::Result<Option<(usize, Instance)>> {
        self.reader.next().transpose().map_err(|error| match error {
            ReadError::Text { line, cause, needs, .. } => {
                let way_out = match needs {
                    Some(Needs::Base) => "; pass --input-base 0 or --input-base 1",
                    Some(Needs::Size) => "; pass --size N",
                    Some(Needs::Diagonals) => "; pass --diagonals D or --diagonals all",
                    _ => "",
                };
                anyhow!("{}:{line}: {cause}{way_out}", self.name)
            }
            other => anyhow!("cannot read {}: {other}", self.name),
        })
    }

    pub fn none_found(&self) -> anyhow::Error {
        anyhow!("{}: there is no board", self.name)
    }
}
