//! The reader that users hold.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use super::error::{Needs, ReadError};
use super::input::{Input, Next};
use super::notation::{self, Start};
use super::notes::Notes;
use super::options::{Diagonals, InputFormat, Meaning, Options, Purpose};
use super::source::Source;
use crate::export::Numbering;
use crate::{Base, Instance};

/// Streams the boards of a text: drawings, lists of columns, pairs, chess squares, FEN, solvers'
/// output and instance files, told apart by their content. The text is UTF-8, or whatever a byte order
/// mark says.
///
/// Each item is a board with the line that it starts on. An error is the last item. A text of nothing
/// but white space and comments gives no item.
///
/// Text around the boards is skipped, and the [`notes`](Self::notes) say so. A line that could be a
/// damaged board is an error.
///
/// ```
/// use queenside::{BoardReader, Purpose};
///
/// let text = "2 4 1 3\n1 2 3 4\nFound 2 boards\n";
/// let mut reader = BoardReader::new(text.as_bytes(), Purpose::Verify);
/// let mut verdicts = Vec::new();
/// for item in &mut reader {
///     let (line, board) = item?;
///     verdicts.push((line, board.verify()?.is_solution()));
/// }
/// assert_eq!(verdicts, [(1, true), (2, false)]);
/// assert_eq!(reader.notes(), ["skipped 1 line of text; the first is line 3: `Found 2 boards`"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a reader reads only when it is iterated"]
pub struct BoardReader<'a> {
    input: Input<'a>,
    /// There is none before the first item, or for a text without a board.
    reader: Option<notation::Reader>,
    has_ended: bool,
    has_only_text: bool,
}

impl<'a> BoardReader<'a> {
    /// A reader that has read nothing yet. It buffers by itself.
    pub fn new(input: impl Read + 'a, purpose: Purpose) -> Self {
        let input = Input {
            source: Source::new(input),
            options: Options::new(purpose),
            notes: Notes::default(),
        };
        Self { input, reader: None, has_ended: false, has_only_text: false }
    }

    /// Reads this format, whatever the text looks like.
    pub fn format(mut self, format: InputFormat) -> Self {
        self.input.options.format = Some(format);
        self
    }

    /// The number of the left column in lists and pairs. Instance files have their own bases.
    pub fn base(mut self, base: Base) -> Self {
        self.input.options.base = Some(base);
        self
    }

    /// The size of boards that do not show theirs. Unless the purpose is to verify, a board of
    /// another size is an error.
    pub fn size(mut self, size: usize) -> Self {
        self.input.options.size = Some(size);
        self
    }

    /// How many of a file's excluded diagonals hold.
    pub fn diagonals(mut self, diagonals: Diagonals) -> Self {
        self.input.options.diagonals = Some(diagonals);
        self
    }

    /// What a character stands for in drawings. Other marks keep their usual meaning.
    pub fn mark(mut self, mark: char, meaning: Meaning) -> Self {
        self.input.options.marks.push((mark, meaning));
        self
    }

    /// Whether the first line is a header, or must be a part of a board. Otherwise it is skipped if it
    /// cannot be one.
    pub fn header(mut self, has_header: bool) -> Self {
        self.input.options.header = Some(has_header);
        self
    }

    /// Whether any text around the boards is an error.
    pub fn strict(mut self, is_strict: bool) -> Self {
        self.input.notes.is_strict = is_strict;
        self
    }

    /// Whether lists have the row of each column, and pairs have the column first.
    pub fn transpose(mut self, is_transposed: bool) -> Self {
        self.input.options.is_transposed = is_transposed;
        self
    }

    /// What has been skipped or decided so far that a user should know, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        self.input.notes.in_words()
    }

    /// How the text is being read, such as "lists of columns from 0". `None` before the first item.
    pub fn reading(&self) -> Option<String> {
        self.reader.as_ref().map(|reader| reader.in_words(&self.input.options))
    }

    /// Another way to read the text, in words, and the option that would choose it. It is worth
    /// naming when a board turns out wrong.
    pub fn alternative(&self) -> Option<(&str, Needs)> {
        self.input.notes.alternative.as_ref().map(|(words, needs)| (words.as_str(), *needs))
    }

    /// Says which instance the text answers, so that a SAT model in its short numbering can be read.
    pub(crate) fn answers_to(mut self, instance: &Instance) -> Self {
        let with_queens = |numbering| Arc::new((numbering, instance.queens().collect()));
        self.input.options.short_numbering = Numbering::short(instance).map(with_queens);
        self
    }

    pub(crate) fn given_size(&self) -> Option<usize> {
        self.input.options.size
    }

    /// Whether the error was only that the text has no board, nor anything like one.
    pub(crate) fn has_only_text(&self) -> bool {
        self.has_only_text
    }

    fn read(&mut self) -> Next {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None => match notation::start(&mut self.input)? {
                Start::Boards(reader) => self.reader.insert(reader),
                Start::Nothing => return Ok(None),
                Start::Text(error) => {
                    self.has_only_text = !self.input.notes.is_strict;
                    return Err(error);
                }
            },
        };
        reader.next(&mut self.input)
    }

    fn read_and_check(&mut self) -> Next {
        let next = self.read();
        // A failed read looks like the end of the text, and so outranks what was made of that.
        self.input.source.take_error().inspect_err(|_| self.has_only_text = false)?;
        let options = &self.input.options;
        if let (Ok(Some((line, board))), Some(size)) = (&next, options.size)
            && board.size() != size
            && options.purpose != Purpose::Verify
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
        if self.has_ended {
            return None;
        }
        let item = self.read_and_check().transpose();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

impl fmt::Debug for BoardReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader")
            .field("line", &self.input.source.line)
            .field("options", &self.input.options)
            .finish_non_exhaustive()
    }
}
