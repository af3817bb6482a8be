//! What the reader of every notation works on.

use super::error::{ReadError, quote};
use super::notes::Notes;
use super::options::Options;
use super::source::Source;
use crate::Instance;

/// A board and the line that it starts on, unless the text has ended.
pub(super) type Next = Result<Option<(usize, Instance)>, ReadError>;

pub(super) struct Input<'a> {
    pub source: Source<'a>,
    pub options: Options,
    pub notes: Notes,
}

impl<'a> Input<'a> {
    /// For a trial reading of the start of a text. What it notes is thrown away.
    pub fn trial(sample: &'a str, options: &Options) -> Self {
        let source = Source::of_text(sample);
        Self { source, options: options.clone(), notes: Notes::default() }
    }

    /// Skips the rest of the line as text, unless `could_be_board` says that this might lose one.
    pub fn skip_text(&mut self, could_be_board: impl Fn(&str) -> bool) -> Result<(), ReadError> {
        let text = self.source.rest_of_line();
        if could_be_board(&text) {
            return Err(damaged(self.source.line, &text));
        }
        self.notes.skip_line(self.source.line, text.as_bytes())?;
        self.source.skip_line();
        Ok(())
    }
}

pub(super) fn damaged(line: usize, text: &str) -> ReadError {
    let cause = "could be a damaged board, or one in another format, so it is not skipped";
    ReadError::at(line, format!("{} {cause}", quote(text)))
}
