//! Reading boards from text: the keywords that say how, and what the reader has to say.

use std::io::Read;

use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use queenside::{Base, BoardReader, Diagonals, InputFormat, Meaning, Needs, Purpose, ReadError};

use crate::arguments::{Whole, choose};
use crate::errors::bad_value;
use crate::interrupt;
use crate::values::Board;

/// Keywords that stand for the command's flags for reading.
#[derive(Default)]
pub struct Options(Vec<Setting>);

#[derive(Clone, Copy)]
enum Setting {
    Format(InputFormat),
    Size(usize),
    Base(Base),
    Diagonals(Diagonals),
    Mark(char, Meaning),
    Header(bool),
    Strict(bool),
    Transpose(bool),
}

impl Options {
    /// A keyword that is `None` counts as not given.
    pub fn from_keywords(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut settings = Vec::new();
        for (name, value) in keywords.into_iter().flatten() {
            let name = name.to_string();
            let parse = Setting::parser(&name).ok_or_else(|| {
                PyTypeError::new_err(format!("got an unexpected keyword argument '{name}'"))
            })?;
            if !value.is_none() {
                settings.push(parse(&value)?);
            }
        }
        Ok(Self(settings))
    }

    /// For text that we have made of a board's rows, and that so has nothing to skip.
    pub fn strict() -> Self {
        Self(vec![Setting::Strict(true)])
    }

    pub fn reader<'a>(&self, input: impl Read + 'a, purpose: Purpose) -> BoardReader<'a> {
        let mut reader = BoardReader::new(input, purpose);
        for &setting in &self.0 {
            reader = match setting {
                Setting::Format(format) => reader.format(format),
                Setting::Size(size) => reader.size(size),
                Setting::Base(base) => reader.base(base),
                Setting::Diagonals(diagonals) => reader.diagonals(diagonals),
                Setting::Mark(mark, meaning) => reader.mark(mark, meaning),
                Setting::Header(has_header) => reader.header(has_header),
                Setting::Strict(is_strict) => reader.strict(is_strict),
                Setting::Transpose(is_transposed) => reader.transpose(is_transposed),
            };
        }
        reader
    }
}

type Parser = fn(&Bound<'_, PyAny>) -> PyResult<Setting>;

impl Setting {
    fn parser(keyword: &str) -> Option<Parser> {
        Some(match keyword {
            "format" => |name| {
                choose("format", &name.to_string(), InputFormat::NAMES.iter().copied())
                    .map(Self::Format)
            },
            "size" => |size| Ok(Self::Size(size.extract::<Whole>()?.0)),
            "base" => |base| {
                let bases = [(0, Base::Zero), (1, Base::One)];
                choose("base", &base.extract::<i64>()?.to_string(), bases).map(Self::Base)
            },
            "diagonals" => |how_many| {
                if how_many.eq("all")? {
                    return Ok(Self::Diagonals(Diagonals::All));
                }
                Ok(Self::Diagonals(Diagonals::First(how_many.extract::<Whole>()?.0)))
            },
            "queen_mark" => |mark| Ok(Self::Mark(mark.extract()?, Meaning::Queen)),
            "blocked_mark" => |mark| Ok(Self::Mark(mark.extract()?, Meaning::Blocked)),
            "empty_mark" => |mark| Ok(Self::Mark(mark.extract()?, Meaning::Empty)),
            "header" => |flag| flag.extract().map(Self::Header),
            "strict" => |flag| flag.extract().map(Self::Strict),
            "transpose" => |flag| flag.extract().map(Self::Transpose),
            _ => return None,
        })
    }
}

/// The keywords that would settle a doubt.
pub fn keywords_for(needs: Needs) -> &'static str {
    match needs {
        Needs::Base => "base=...",
        Needs::Size => "size=...",
        Needs::Diagonals => "diagonals=...",
        Needs::Marks => "queen_mark=..., blocked_mark=... or empty_mark=...",
        Needs::Header => "header=...",
        _ => "another keyword",
    }
}

/// The error's words, and `advice` on the keywords that would settle it, if any would.
pub fn explain(error: &ReadError, advice: fn(&str) -> String) -> String {
    match error {
        ReadError::Text { needs: Some(needs), .. } => {
            format!("{error}; {}", advice(keywords_for(*needs)))
        }
        _ => error.to_string(),
    }
}

/// What the command would note on stderr.
pub fn warn(py: Python<'_>, note: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (note, py.get_type::<PyUserWarning>())).map(drop)
}

/// The board of a text that must have exactly one.
pub fn only_board(
    py: Python<'_>,
    text: String,
    purpose: Purpose,
    options: Options,
) -> PyResult<Board> {
    let (board, notes) = interrupt::run_linear(py, text.len(), move || {
        let mut reader = options.reader(text.as_bytes(), purpose);
        let mut next = || {
            let advice = |keywords: &str| format!("use Board.parse(text, {keywords})");
            reader.next().transpose().map_err(|error| bad_value(explain(&error, advice)))
        };
        let (_, board) = next()?.ok_or_else(|| bad_value("the text has no board"))?;
        match next()? {
            Some((line, _)) => Err(bad_value(format!(
                "line {line}: a second board starts here; `read` and `mark` take many"
            ))),
            None => Ok((board, reader.notes())),
        }
    })??;
    notes.iter().try_for_each(|note| warn(py, note))?;
    Ok(board.into())
}
