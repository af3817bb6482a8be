//! Tells a text's notation from its start, and reads it in that notation.
//!
//! Notations with a grammar show themselves by a keyword or a pattern, and are asked first. All else
//! is printed boards, which are read by their shape.

use super::error::{ReadError, quote};
use super::input::{Input, LONGEST_SILENCE, Next};
use super::instance::{asp, keys};
use super::options::{InputFormat, Purpose, ReadOptions};
use super::source::{Source, line_of};
use super::{fen, printed, reports, sat};
use crate::format::Base;

/// The first sample, in bytes. It grows only while it has no board.
const FIRST_SAMPLE: usize = 1 << 16;
/// Skipped lines are checked for boards at the end, or when there are so many.
const MAX_SKIPPED_LINES: usize = 1 << 12;

pub(super) enum Notation {
    Keys,
    Asp(asp::AspReader),
    Sat,
    Fen(fen::FenReader),
    Printed(Box<printed::Stream>),
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\r', '\n'])
        .filter(|line| !line.is_empty() && !reports::is_comment(line.trim_start()))
}

impl Notation {
    pub fn of(input: &mut Input<'_>) -> Result<Self, ReadError> {
        let Input { source, options, .. } = input;
        let mut len = FIRST_SAMPLE;
        loop {
            let (text, is_cut) = source.sample(len);
            if options.purpose == Purpose::Verify && options.format.is_none() {
                refuse_source(text)?;
            }
            let is_from_solver =
                lines(text).take(2).filter(|line| line.starts_with("c ") || *line == "c").count()
                    == 2
                    || lines(text)
                        .any(|line| line.starts_with("s ") && reports::status(line).is_some());
            let printed = |options: &ReadOptions| {
                Self::Printed(printed::Stream::new(options, is_from_solver).into())
            };
            let has_board = |options: &ReadOptions| {
                let mut trial = Input::new(
                    Source::of_text(text),
                    ReadOptions { header: None, ..options.clone() },
                );
                !matches!(printed(&trial.options).next(&mut trial), Ok(None))
            };
            match options.format.or_else(|| grammar_of(text, options, has_board)) {
                Some(InputFormat::Keys) => return Ok(Self::Keys),
                Some(InputFormat::Asp) => return Ok(Self::Asp(asp::AspReader::default())),
                Some(InputFormat::Sat) => return Ok(Self::Sat),
                Some(InputFormat::Fen) => return Ok(Self::Fen(fen::FenReader::default())),
                None if is_cut && len < LONGEST_SILENCE && !has_board(options) => len *= 4,
                _ => return Ok(printed(options)),
            }
        }
    }

    #[inline]
    pub fn next(&mut self, input: &mut Input<'_>) -> Next {
        let (next, format) = match self {
            Self::Printed(stream) => return stream.next(input),
            Self::Keys => (keys::read(input)?, InputFormat::Keys),
            Self::Asp(reader) => (reader.next(input)?, InputFormat::Asp),
            Self::Sat => (sat::next(input)?, InputFormat::Sat),
            Self::Fen(reader) => (reader.next(input)?, InputFormat::Fen),
        };
        input.last_size = next.as_ref().map(|(_, board)| board.size()).or(input.last_size);
        if !input.skipped.is_empty() && (next.is_none() || input.skipped.len() > MAX_SKIPPED_LINES)
        {
            input.check_skipped(format)?;
        }
        Ok(next)
    }

    /// Whether the last board has as many rows as it has queens or numbers, and no other sign of its size.
    #[inline]
    pub fn has_size_of_its_list(&self) -> bool {
        match self {
            Self::Printed(stream) => stream.format != Some(InputFormat::Drawing),
            other => matches!(other, Self::Asp(_)),
        }
    }

    /// The number of the left column, if the text gives columns by number.
    pub fn base(&self) -> Option<Base> {
        match self {
            Self::Printed(stream) => stream.base(),
            Self::Asp(reader) => Some(reader.base()),
            Self::Keys | Self::Sat | Self::Fen(_) => None,
        }
    }

    /// How the text is being read.
    pub fn in_words(&self, options: &ReadOptions) -> Option<String> {
        Some(match self {
            Self::Keys => "an instance of keys and values".into(),
            Self::Asp(reader) => reader.in_words(),
            Self::Sat => "SAT models, with a variable for each square in reading order".into(),
            Self::Fen(_) => "FEN, a board a line".into(),
            Self::Printed(stream) => return stream.in_words(options),
        })
    }
}

/// A program that was handed in for its output may have boards in its comments and constants.
fn refuse_source(text: &str) -> Result<(), ReadError> {
    // The report of a crash quotes source too.
    let first = lines(text).find(|line| reports::is_source(line) || line.starts_with("Traceback"));
    let Some(source) = first.filter(|line| reports::is_source(line)) else { return Ok(()) };
    let cause = format!("{} is a program's source, and not its output", quote(source));
    Err(ReadError::at(line_of(text, source), cause))
}

/// The notation of a sample, if that has a grammar. `has_board` says whether it has a printed board.
fn grammar_of(
    text: &str,
    options: &mut ReadOptions,
    has_board: impl Fn(&ReadOptions) -> bool,
) -> Option<InputFormat> {
    if keys::has_constraints(text)
        && keys::has_constraints(&lines(text).collect::<Vec<_>>().join("\n"))
    {
        return Some(InputFormat::Keys);
    } else if asp::has_facts(text) {
        return Some(InputFormat::Asp);
    } else if sat::has_model(text) {
        return Some(InputFormat::Sat);
    } else if lines(text).any(|line| line.contains('/') && fen::find(line).is_some()) {
        return Some(InputFormat::Fen);
    }
    // `n = 8` is a whole instance, or a line above the boards.
    let (size, has_other_keys) = keys::size(text).filter(|_| options.purpose != Purpose::Verify)?;
    let is_complete = options.purpose == Purpose::Complete;
    // The board below must not contradict it.
    let sized =
        ReadOptions { size: options.size.or(is_complete.then_some(size)), ..options.clone() };
    // Another key could be a constraint, and is refused by name.
    if is_complete && has_other_keys || !has_board(&sized) {
        return Some(InputFormat::Keys);
    }
    *options = sized;
    None
}
