//! Why a text cannot be read, and what would settle it.

use std::io;

/// The most characters of a user's text that a message quotes.
const QUOTED_CHARS: usize = 40;

/// The option of [`BoardReader`](crate::BoardReader) that would settle an ambiguous text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// [`base`](crate::BoardReader::base)
    Base,
    /// [`size`](crate::BoardReader::size)
    Size,
    /// [`diagonals`](crate::BoardReader::diagonals)
    Diagonals,
    /// [`mark`](crate::BoardReader::mark)
    Marks,
    /// [`header`](crate::BoardReader::header)
    Header,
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
    pub(super) fn at(line: usize, cause: impl ToString) -> Self {
        Self::Text { line, cause: cause.to_string(), needs: None }
    }

    pub(super) fn needing(needs: Needs, line: usize, cause: impl ToString) -> Self {
        Self::Text { line, cause: cause.to_string(), needs: Some(needs) }
    }
}

/// The start of a user's text in backticks. Control characters are escaped, so that they do nothing
/// to a terminal.
pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::from("`");
    let mut chars = text.trim().chars();
    for c in chars.by_ref().take(QUOTED_CHARS) {
        match c {
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted + if chars.next().is_some() { "...`" } else { "`" }
}
