//! The flags of every command that reads boards, and the reading itself.

use std::io::Read;
use std::path::Path;

use anyhow::{anyhow, bail};
use clap::builder::TypedValueParser;
use queenside::{
    Base, BoardReader, Diagonals, InputFormat, Instance, Meaning, Needs, Purpose, ReadError,
};

use crate::input::Stream;
use crate::{exit, number, options};

#[derive(clap::Args, Clone)]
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

    /// Characters that stand for a queen in drawings
    #[arg(long, value_name = "MARKS", value_parser = marks, allow_hyphen_values = true)]
    queen_mark: Vec<String>,

    /// Characters that stand for a blocked square
    #[arg(long, value_name = "MARKS", value_parser = marks, allow_hyphen_values = true)]
    blocked_mark: Vec<String>,

    /// Characters that stand for an empty square
    #[arg(long, value_name = "MARKS", value_parser = marks, allow_hyphen_values = true)]
    empty_mark: Vec<String>,

    /// The first line is a header, whatever it holds
    #[arg(long, conflicts_with = "no_header")]
    header: bool,

    /// The first line is part of a board
    #[arg(long)]
    no_header: bool,

    /// Lists give the row of each column, and pairs give the column first
    #[arg(long)]
    transpose: bool,

    /// Refuse text around the boards, rather than skip it
    #[arg(long)]
    strict: bool,
}

fn marks(text: &str) -> Result<String, &'static str> {
    // An emoji may come with a selector of its form, which is no mark itself.
    let marks = text.replace(['\u{fe0e}', '\u{fe0f}'], "");
    if marks.is_empty() || marks.contains(char::is_whitespace) {
        return Err("a mark is a visible character, such as '*'; a blank cell is always empty");
    }
    Ok(marks)
}

fn input_formats() -> impl TypedValueParser<Value = InputFormat> {
    options::one_of(InputFormat::NAMES.iter().map(|&(name, format)| (name.into(), format)))
}

fn diagonals(text: &str) -> Result<Diagonals, String> {
    if text.eq_ignore_ascii_case("all") {
        Ok(Diagonals::All)
    } else {
        number::whole(text).map(Diagonals::First)
    }
}

impl Reading {
    /// Refuses a character that was given two meanings.
    pub fn check(&self) -> anyhow::Result<()> {
        let conflicts = |&(mark, meaning): &(char, Meaning)| {
            self.marks().any(|other| other.0 == mark && other.1 != meaning)
        };
        match self.marks().find(conflicts) {
            Some((mark, _)) => bail!("the mark {mark:?} was given two meanings"),
            None => Ok(()),
        }
    }

    fn marks(&self) -> impl Iterator<Item = (char, Meaning)> {
        let flags = [
            (&self.queen_mark, Meaning::Queen),
            (&self.blocked_mark, Meaning::Blocked),
            (&self.empty_mark, Meaning::Empty),
        ];
        flags.into_iter().flat_map(|(values, meaning)| {
            values.iter().flat_map(|marks| marks.chars()).map(move |mark| (mark, meaning))
        })
    }

    pub fn reader(&self, input: Box<dyn Read>, purpose: Purpose) -> BoardReader<'static> {
        let mut reader =
            BoardReader::new(input, purpose).strict(self.strict).transpose(self.transpose);
        if let Some(format) = self.input_format {
            reader = reader.format(format);
        }
        if let Some(base) = self.input_base {
            reader = reader.base(base);
        }
        if let Some(size) = self.size {
            reader = reader.size(size);
        }
        if let Some(diagonals) = self.diagonals {
            reader = reader.diagonals(diagonals);
        }
        if self.header || self.no_header {
            reader = reader.header(self.header);
        }
        for (mark, meaning) in self.marks() {
            reader = reader.mark(mark, meaning);
        }
        reader
    }

    pub fn open(&self, path: Option<&Path>, purpose: Purpose) -> anyhow::Result<Boards> {
        self.check()?;
        let Stream { name, reader } = Stream::open(path)?;
        Ok(Boards { name, reader: self.reader(reader, purpose) })
    }

    /// The board of an `--instance` file. The flags about format and layout are for the other boards.
    pub fn instance(&self, path: Option<&Path>) -> anyhow::Result<Option<Instance>> {
        let reading = Self {
            input_format: None,
            header: false,
            no_header: false,
            transpose: false,
            ..self.clone()
        };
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

/// The boards of one file, each with its line. The reader's notes are printed when it is dropped.
pub struct Boards {
    pub name: String,
    reader: BoardReader<'static>,
}

impl Boards {
    pub fn next(&mut self) -> anyhow::Result<Option<(usize, Instance)>> {
        self.reader.next().transpose().map_err(|error| anyhow!(read_error(&self.name, &error)))
    }

    pub fn none_found(&self) -> anyhow::Error {
        anyhow!("{}: there is no board", self.name)
    }
}

impl Drop for Boards {
    fn drop(&mut self) {
        say_notes(&self.name, &self.reader.notes());
    }
}

pub fn say_notes(name: &str, notes: &[String]) {
    notes.iter().for_each(|note| exit::say(format_args!("note: {name}: {note}")));
}

/// The message for a file that cannot be read.
pub fn read_error(name: &str, error: &ReadError) -> String {
    match error {
        ReadError::Text { line, cause, needs, .. } => {
            format!("{name}:{line}: {cause}{}", way_out(*needs))
        }
        other => format!("cannot read {name}: {other}"),
    }
}

/// The end of a message, with the flag that gives what the reader needs.
pub fn way_out(needs: Option<Needs>) -> &'static str {
    match needs {
        Some(Needs::Base) => "; pass --input-base 0 or --input-base 1",
        Some(Needs::Size) => "; pass --size N",
        Some(Needs::Diagonals) => "; pass --diagonals D or --diagonals all",
        Some(Needs::Marks) => "; say which with --queen-mark, --blocked-mark or --empty-mark",
        Some(Needs::Header) => "; if it is one, pass --header",
        _ => "",
    }
}
