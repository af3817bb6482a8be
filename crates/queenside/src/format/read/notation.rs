//! Tells a text's notation from its start, and reads it in that notation.
//!
//! Notations with a grammar show themselves by a keyword or a pattern, and are asked first. All else
//! is rows of cells, whose layout is found by weighing the evidence.

use super::error::{ReadError, quote};
use super::input::{Input, Next};
use super::instance::{asp, keys};
use super::options::{InputFormat, Options, Purpose};
use super::rows::{self, Survey};
use super::{fen, sat};

/// The first sample, in bytes. It grows only while it leaves the notation open.
const FIRST_SAMPLE: usize = 1 << 16;
const LARGEST_SAMPLE: usize = 1 << 24;

pub(super) enum Reader {
    Keys,
    Asp(asp::Reader),
    Sat,
    Fen,
    Rows(rows::Reader),
}

enum Notation {
    Keys,
    Asp,
    Sat,
    Fen,
    Rows(Box<Survey>),
}

/// What the start of a text has shown.
pub(super) enum Start {
    Boards(Reader),
    /// White space and comments.
    Nothing,
    /// Text without a board, and the error for those who need one.
    Text(ReadError),
}

pub(super) fn start(input: &mut Input<'_>) -> Result<Start, ReadError> {
    let mut len = FIRST_SAMPLE;
    let notation = loop {
        let (text, is_cut) = input.source.sample(len);
        let notation = tell(text, is_cut, &mut input.options);
        let is_open = match &notation {
            Some(Notation::Rows(survey)) => survey.is_tentative,
            other => other.is_none(),
        };
        if !(is_open && is_cut && len < LARGEST_SAMPLE) {
            break notation;
        }
        len *= 4;
    };
    Ok(Start::Boards(match notation {
        Some(Notation::Keys) => Reader::Keys,
        Some(Notation::Asp) => Reader::Asp(asp::Reader::default()),
        Some(Notation::Sat) => Reader::Sat,
        Some(Notation::Fen) => Reader::Fen,
        Some(Notation::Rows(survey)) => Reader::Rows(rows::Reader::new(*survey, input)),
        None => return without_board(input, len),
    }))
}

fn tell(text: &str, is_cut: bool, options: &mut Options) -> Option<Notation> {
    let by_rows = |options: &Options| {
        Survey::new(text, is_cut, options).map(|survey| Notation::Rows(survey.into()))
    };
    match options.format {
        Some(InputFormat::Keys) => return Some(Notation::Keys),
        Some(InputFormat::Asp) => return Some(Notation::Asp),
        Some(InputFormat::Sat) => return Some(Notation::Sat),
        Some(InputFormat::Fen) => return Some(Notation::Fen),
        Some(_) => return by_rows(options),
        None => {}
    }
    let lines = || text.split(['\r', '\n']).filter(|line| !rows::is_comment(line.trim_start()));
    if keys::has_constraints(text) && keys::has_constraints(&lines().collect::<Vec<_>>().join("\n"))
    {
        return Some(Notation::Keys);
    }
    if asp::has_facts(text) {
        return Some(Notation::Asp);
    }
    if sat::has_model(text) {
        return Some(Notation::Sat);
    }
    if lines().any(|line| line.contains('/') && fen::find(line).is_some()) {
        return Some(Notation::Fen);
    }
    // `n = 8` is a whole instance, or a line above the boards.
    let Some((size, has_other_keys)) = keys::size(text) else { return by_rows(options) };
    if options.purpose == Purpose::Complete {
        // Another key could be a constraint, and is refused by name.
        if has_other_keys {
            return Some(Notation::Keys);
        }
        // The board below must not contradict it.
        if let Some(rows) =
            by_rows(&Options { size: options.size.or(Some(size)), ..options.clone() })
            && keys::read(&mut Input::trial(text, options)).is_err()
        {
            options.size.get_or_insert(size);
            return Some(rows);
        }
    }
    let is_instance = !is_cut && keys::read(&mut Input::trial(text, options)).is_ok();
    if is_instance {
        Some(Notation::Keys)
    } else {
        by_rows(options).or((options.purpose != Purpose::Verify).then_some(Notation::Keys))
    }
}

/// Says why the first `len` bytes have no board.
fn without_board(input: &mut Input<'_>, len: usize) -> Result<Start, ReadError> {
    let (text, is_cut) = input.source.sample(len);
    let text = text.replace("\r\n", "\n");
    let is_text = |line: &str| {
        line.contains(|c: char| !c.is_whitespace() && !"[],;\"".contains(c))
            && !rows::is_comment(line.trim_start())
    };
    let lines = || (1..).zip(text.split(['\r', '\n'])).filter(|(_, line)| is_text(line));
    if let Some((number, _)) = lines().find(|(_, line)| line.contains('\0')) {
        return Err(ReadError::at(number, "this is not text; save the file as UTF-8"));
    }
    let unknown = |(number, line)| {
        ReadError::at(number, format!("{} fits no board or instance format", quote(line)))
    };
    if let Some(damaged) = lines().find(|(_, line)| rows::line_could_be_board(line)) {
        return Err(unknown(damaged));
    }
    let says_no =
        |line: &str| ["UNSATISFIABLE", "INFEASIBLE"].iter().any(|word| line.contains(word));
    if let Some((number, _)) = lines().find(|(_, line)| says_no(line)) {
        let cause = "the solver says that there is no solution, and gives no board";
        return Ok(Start::Text(ReadError::at(number, cause)));
    }
    match lines().next() {
        _ if is_cut => Err(ReadError::at(1, format!("the first {} MB have no board", len >> 20))),
        Some(first) => Ok(Start::Text(unknown(first))),
        None => Ok(Start::Nothing),
    }
}

impl Reader {
    #[inline]
    pub fn next(&mut self, input: &mut Input<'_>) -> Next {
        match self {
            Self::Keys => keys::read(input),
            Self::Asp(reader) => reader.next(input),
            Self::Sat => sat::next(input),
            Self::Fen => fen::next(input, rows::line_could_be_board),
            Self::Rows(reader) => reader.next(input),
        }
    }

    /// How the text is being read.
    pub fn in_words(&self, options: &Options) -> String {
        match self {
            Self::Keys => "an instance of keys and values".into(),
            Self::Asp(reader) => reader.in_words(),
            Self::Sat => "SAT models, with a variable for each square in reading order".into(),
            Self::Fen => "FEN, a board a line".into(),
            Self::Rows(reader) => reader.in_words(options),
        }
    }
}
