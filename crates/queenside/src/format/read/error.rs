//! Why a text cannot be read, and what would settle it.

use std::io;

use super::options::InputFormat;
pub(super) use queenside_core::common::quote;

/// The option that would settle an ambiguous text, or explain why one fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// [`base`](crate::format::ReadOptions::base)
    Base,
    /// [`size`](crate::format::ReadOptions::size)
    Size,
    /// [`diagonals`](crate::format::ReadOptions::diagonals)
    Diagonals,
    /// [`marks`](crate::format::ReadOptions::marks)
    Marks,
    /// [`header`](crate::format::ReadOptions::header)
    Header,
    /// [`format`](crate::format::ReadOptions::format), with this one
    Format(InputFormat),
    /// [`skip`](crate::format::ReadOptions::skip), with so many boards
    Skip(usize),
    /// [`last`](crate::format::ReadOptions::last)
    Last,
    /// [`allow_repeats`](crate::marking::Marker::allow_repeats)
    AllowRepeats,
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
        /// The line, counted from 1.
        line: usize,
        /// In words.
        cause: String,
        /// The option that would settle it, if one would.
        needs: Option<Needs>,
    },
}

impl ReadError {
    pub(crate) fn at(line: usize, cause: impl ToString) -> Self {
        Self::Text { line, cause: cause.to_string(), needs: None }
    }

    pub(super) fn needing(needs: Needs, line: usize, cause: impl ToString) -> Self {
        Self::Text { line, cause: cause.to_string(), needs: Some(needs) }
    }

    pub(super) fn settled_by(self, needs: Needs) -> Self {
        match self {
            Self::Text { line, cause, .. } => Self::needing(needs, line, cause),
            other => other,
        }
    }
}

/// The error for a line that could be a board.
pub(super) fn damaged(line: usize, quoted: &str) -> ReadError {
    let cause = "could be a damaged board, or one in another format, so it is not skipped";
    ReadError::at(line, format!("{quoted} {cause}"))
}
