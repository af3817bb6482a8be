//! A reason by cases, as a tree.

use std::fmt;

use queenside_core::common::Error;

use super::{ForcedQueen, Ground, Reason, WeightedLine, check};
use crate::board::{Instance, Line, Square};

/// A row or a column that needs a queen. It prints as "row 4".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpenLine {
    kind: Line,
    index: usize,
}

impl OpenLine {
    /// The row, or else the column, of a square.
    pub(crate) fn through(kind: Line, square: Square) -> Self {
        match kind {
            Line::Row => Self { kind, index: square.row() },
            _ => Self { kind: Line::Column, index: square.column() },
        }
    }

    /// [`Line::Row`] or [`Line::Column`].
    pub fn kind(self) -> Line {
        self.kind
    }

    /// The number of the row or column, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The square of this row in a column, or of this column in a row.
    pub(crate) fn square_at(self, place: usize) -> Square {
        match self.kind {
            Line::Row => Square::new(self.index, place),
            _ => Square::new(place, self.index),
        }
    }
}

impl fmt::Display for OpenLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.index)
    }
}

/// Why a board has no completion, as a person would argue it:
///
/// 1. The [`forced`](Self::forced) queens are placed, each on the only free square of its line.
/// 2. One more [`line`](Self::line) needs a queen. Each of its free squares is one of the
///    [`cases`](Self::cases), with the reason why there is no completion with a queen there.
///
/// A line with no free square has no cases. That is a *dead end*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cases {
    pub(in crate::complete) forced: Vec<ForcedQueen>,
    pub(in crate::complete) line: OpenLine,
    pub(in crate::complete) cases: Vec<(Square, Cases)>,
}

impl Cases {
    /// The queens that are placed first, in order, each with the line that has no other free square.
    pub fn forced(&self) -> impl ExactSizeIterator<Item = (Square, OpenLine)> {
        let with_line = |queen: &ForcedQueen| OpenLine::through(queen.only_one_in, queen.square);
        self.forced.iter().map(move |queen| (queen.square, with_line(queen)))
    }

    /// The row or column that is looked at once the forced queens stand.
    pub fn line(&self) -> OpenLine {
        self.line
    }

    /// Each free square of that line, from the top or the left, and what follows from a queen there.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = (Square, &Self)> {
        self.cases.iter().map(|(square, rest)| (*square, rest))
    }

    /// How many times the argument comes to a line with no free square.
    pub fn dead_ends(&self) -> usize {
        self.cases().map(|(_, rest)| rest.dead_ends()).sum::<usize>().max(1)
    }

    /// How many times a reader has to find the free squares of a line.
    pub(crate) fn lines_to_look_at(&self) -> usize {
        let in_cases: usize = self.cases().map(|(_, rest)| rest.lines_to_look_at()).sum();
        self.forced.len() + 1 + in_cases
    }

    /// The cases with their names: "2.1" is the first case within the case whose name is "2".
    /// The whole argument has the empty name.
    pub(crate) fn named_cases(&self, own: &str) -> impl Iterator<Item = (String, Square, &Self)> {
        let dot = if own.is_empty() { "" } else { "." };
        let numbered = (1..).zip(self.cases());
        numbered.map(move |(number, (square, rest))| (format!("{own}{dot}{number}"), square, rest))
    }
}

impl Reason {
    /// The argument by cases, if the reason is one. Forced queens that lead to a single dead end are
    /// the shortest such argument.
    ///
    /// ```
    /// use queenside::{Board, Completer, Square};
    ///
    /// let mut board = Board::new(4);
    /// board.place(Square::new(0, 0)).unwrap();
    /// let report = Completer::for_board(&board).find_with_report()?;
    /// let cases = report.reason().unwrap().cases().unwrap();
    /// assert_eq!((cases.line().to_string(), cases.dead_ends()), ("row 2".into(), 2));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn cases(&self) -> Option<&Cases> {
        match &self.0 {
            Ground::Cases { cases, .. } => Some(cases),
            _ => None,
        }
    }

    /// The reason that these cases give, if they pass the check.
    pub(in crate::complete) fn by_cases(instance: &Instance, cases: Cases) -> Result<Self, Error> {
        if !check::is_proof_by_cases(instance, &cases)? {
            return Err(Error::CheckFailed("an argument by cases does not hold"));
        }
        let dead_line = WeightedLine::new(cases.line.kind, cases.line.square_at(0), -1);
        let lines = if cases.cases.is_empty() { vec![dead_line] } else { Vec::new() };
        Ok(Self(Ground::Cases { cases, lines }))
    }

    /// The same reason. A count of just one line says that the line has no free square, and so
    /// becomes a dead end.
    pub(in crate::complete) fn with_dead_end_as_case(self) -> Self {
        match self.0 {
            Ground::Count { forced, lines } if lines.len() == 1 => {
                let line = OpenLine::through(lines[0].kind, lines[0].first_square);
                Self(Ground::Cases { cases: Cases { forced, line, cases: Vec::new() }, lines })
            }
            other => Self(other),
        }
    }
}
