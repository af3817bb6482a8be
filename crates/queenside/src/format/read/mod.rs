//! Reading boards and instances as people save, type and paste them.
//!
//! `sniff` looks at the start of the text to tell its format. That format's reader then takes one
//! board at a time from the `source`, so no file is ever held whole.

mod asp;
mod drawing;
mod fen;
mod keys;
mod numbers;
mod sniff;
mod source;
mod squares;

use std::fmt;
use std::io::{self, Read};

use super::Base;
use crate::{Error, Instance, NotASolution, Square};
use source::Source;

/// An instance file names its size, so a few bytes could ask for gigabytes.
const MAX_INSTANCE_SIZE: usize = 1_000_000;

/// What the boards are read for, which settles what is ambiguous and what is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// A queen off the board is read, and fails the check. No base makes a solution of a list that
    /// does not show its base, so none is asked for.
    Verify,
    /// Every queen must be on the board, at a known place.
    Show,
    /// As for `Show`. Also, squares need a size, 0 never marks an empty row, and a drawing must
    /// have an empty square.
    Complete,
}

/// A family of formats that one reader takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// `grid`, `rows`, `leetcode`, and matrices of 0 and 1.
    Drawing,
    /// `columns` and `jsonl`.
    Numbers,
    /// `b4 d3 a2 c1`.
    Squares,
    /// `1Q2/3Q/Q3/2Q1`.
    Fen,
    /// `n`, `init`, `blocks` and `diags`, in Essence', MiniZinc or JSON.
    Keys,
    /// ASP facts: `num`, `block` and `queen`.
    Asp,
}

/// How many of a file's excluded diagonals hold. The file itself does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagonals {
    /// The first so many.
    First(usize),
    /// The whole list.
    All,
}

/// The option of [`BoardReader`] that would settle an ambiguous text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// [`BoardReader::base`]
    Base,
    /// [`BoardReader::size`]
    Size,
    /// [`BoardReader::diagonals`]
    Diagonals,
}

/// Why a text gives no more boards.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is wrong or ambiguous.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Text {
        /// From 1.
        line: usize,
        /// In words.
        cause: String,
        /// The option that would settle it, if one would.
        needs: Option<Needs>,
    },
}

impl ReadError {
    fn at(line: usize, cause: impl ToString) -> Self {
        Self::Text { line, cause: cause.to_string(), needs: None }
    }

    fn needing(needs: Needs, line: usize, cause: impl ToString) -> Self {
        Self::Text { line, cause: cause.to_string(), needs: Some(needs) }
    }
}

/// A board, and the line that it starts on.
type Next = Result<Option<(usize, Instance)>, ReadError>;

#[derive(Clone, Copy, Debug)]
struct Options {
    purpose: Purpose,
    format: Option<InputFormat>,
    base: Option<Base>,
    size: Option<usize>,
    diagonals: Option<Diagonals>,
}

impl Options {
    /// A board of a size that the text or an option names, rather than spells out.
    fn empty_board(size: usize, line: usize) -> Result<Instance, ReadError> {
        let board = Error::check_size(size, MAX_INSTANCE_SIZE, "a board given by its size")
            .and_then(|()| Instance::new(size));
        board.map_err(|error| ReadError::at(line, error))
    }

    /// Adds a queen that is written as `name`. `None` is a place before the first row or column.
    fn add_queen(
        self,
        board: &mut Instance,
        square: Option<Square>,
        name: &dyn fmt::Display,
        line: usize,
    ) -> Result<(), ReadError> {
        match (square.and_then(|square| board.add_queen(square).ok()), self.purpose) {
            (Some(true), _) | (Some(false), Purpose::Verify) => Ok(()),
            (Some(false), _) => {
                Err(ReadError::at(line, format!("the queen `{name}` is listed twice")))
            }
            (None, Purpose::Verify) => {
                board.stray.get_or_insert(
                    square.map_or(NotASolution::Stray, |queen| NotASolution::OffBoard { queen }),
                );
                Ok(())
            }
            (None, _) => Err(ReadError::at(
                line,
                format!("the queen `{name}` is off a board of size {}", board.size()),
            )),
        }
    }
}

enum State {
    Start,
    Drawing(drawing::Reader),
    Numbers(numbers::Reader),
    Squares,
    Fen,
    Ended,
}

/// Streams the boards of a text in any of the seven board formats or six instance formats, told
/// apart by their content. The text is UTF-8, or whatever a byte order mark says.
///
/// Each item is a board with the line that it starts on. An error is the last item. A text
/// without a board gives no item.
///
/// ```
/// use queenside::{BoardReader, Purpose};
///
/// let text = "2 4 1 3\n1 2 3 4\n";
/// let mut verdicts = Vec::new();
/// for item in BoardReader::new(text.as_bytes(), Purpose::Verify) {
///     let (line, board) = item?;
///     verdicts.push((line, board.verify()?.is_solution()));
/// }
/// assert_eq!(verdicts, [(1, true), (2, false)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a reader reads only when it is iterated"]
pub struct BoardReader<'a> {
    source: Source<'a>,
    options: Options,
    state: State,
}

impl<'a> BoardReader<'a> {
    /// A reader that has read nothing yet. It buffers by itself.
    pub fn new(input: impl Read + 'a, purpose: Purpose) -> Self {
        let options = Options { purpose, format: None, base: None, size: None, diagonals: None };
        Self { source: Source::new(input), options, state: State::Start }
    }

    /// Reads this format, whatever the text looks like.
    pub fn format(mut self, format: InputFormat) -> Self {
        self.options.format = Some(format);
        self
    }

    /// The number of the left column in lists of numbers. Instance files have their own bases.
    pub fn base(mut self, base: Base) -> Self {
        self.options.base = Some(base);
        self
    }

    /// The size of boards that do not show theirs. Unless the purpose is to verify, a board of
    /// another size is an error.
    pub fn size(mut self, size: usize) -> Self {
        self.options.size = Some(size);
        self
    }

    /// How many of a file's excluded diagonals hold.
    pub fn diagonals(mut self, diagonals: Diagonals) -> Self {
        self.options.diagonals = Some(diagonals);
        self
    }

    fn read(&mut self) -> Next {
        let (source, options) = (&mut self.source, self.options);
        match &mut self.state {
            State::Drawing(reader) => reader.next(source, options),
            State::Numbers(reader) => reader.next(source, options),
            State::Squares => squares::next(source, options),
            State::Fen => fen::next(source),
            State::Ended => Ok(None),
            State::Start => {
                self.state = State::Ended;
                self.state = match sniff::format(source, options.format)? {
                    None => return Ok(None),
                    Some(InputFormat::Keys) => return keys::read(source, options),
                    Some(InputFormat::Asp) => return asp::read(source, options),
                    Some(InputFormat::Drawing) => State::Drawing(drawing::Reader::default()),
                    Some(InputFormat::Numbers) => {
                        State::Numbers(numbers::Reader::new(options.base))
                    }
                    Some(InputFormat::Squares) => State::Squares,
                    Some(InputFormat::Fen) => State::Fen,
                };
                self.read()
            }
        }
    }

    fn read_and_check(&mut self) -> Next {
        let next = self.read();
        // A failed read looks like the end of the text, and so outranks what was made of that.
        self.source.take_error()?;
        if let (Ok(Some((line, board))), Some(size)) = (&next, self.options.size)
            && board.size() != size
            && self.options.purpose != Purpose::Verify
        {
            return Err(ReadError::at(
                *line,
                format!("the board's size is {}, not {size}", board.size()),
            ));
        }
        next
    }
}

impl Iterator for BoardReader<'_> {
    type Item = Result<(usize, Instance), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.read_and_check().transpose();
        if !matches!(item, Some(Ok(_))) {
            self.state = State::Ended;
        }
        item
    }
}

impl fmt::Debug for BoardReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader")
            .field("line", &self.source.line)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
