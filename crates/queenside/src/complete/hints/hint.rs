//! One step towards a completion, with its reason, and both in words.

use std::fmt;

use queenside_core::common::Error;

use crate::board::{Instance, Solution, Square};
use crate::complete::reason::words::{self, listed, pair};
use crate::complete::reason::{FromOne, OpenLine, Reason, Step, StepKind, Walk};

/// The next step on a board, from [`Completer::hint`](crate::Completer::hint).
///
/// It prints as a sentence; `{:#}` adds the whole of its reason, on indented lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// A queen must go on the only free square of a line.
    #[non_exhaustive]
    Forced {
        /// Where it goes.
        square: Square,
        /// The line that has no other free square.
        line: OpenLine,
    },
    /// A free square leads to a dead end, and can be crossed out.
    #[non_exhaustive]
    RuleOut {
        /// The square.
        square: Square,
        /// The line that is being narrowed down.
        line: OpenLine,
        /// How many free squares the line has without this one.
        left: usize,
        /// Why the board has no completion once a queen is on the square.
        reason: Reason,
    },
    /// Several completions remain, and they differ in a line. Here is a square that works.
    #[non_exhaustive]
    Choice {
        /// A square that one of them has.
        square: Square,
        /// The line, which has the fewest free squares of all.
        line: OpenLine,
    },
    /// The board has no completion, but has one without some of its queens.
    #[non_exhaustive]
    TakeBack {
        /// One queen if that is enough. Otherwise several, none of which could stay.
        queens: Vec<Square>,
        /// Why the board has no completion with them.
        reason: Reason,
    },
    /// The board has no completion, whichever queens are taken back.
    #[non_exhaustive]
    Impossible {
        /// Why the board as it stands has none.
        reason: Reason,
    },
    /// There is nothing left to do.
    #[non_exhaustive]
    Solved {
        /// The board.
        solution: Solution,
    },
}

impl Hint {
    /// The name of its kind in JSON, such as `rule-out`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Forced { .. } => "forced",
            Self::RuleOut { .. } => "rule-out",
            Self::Choice { .. } => "choice",
            Self::TakeBack { .. } => "take-back",
            Self::Impossible { .. } => "impossible",
            Self::Solved { .. } => "solved",
        }
    }

    /// The square to take or to cross out, or the queens to take back.
    pub fn squares(&self) -> &[Square] {
        match self {
            Self::Forced { square, .. }
            | Self::RuleOut { square, .. }
            | Self::Choice { square, .. } => std::slice::from_ref(square),
            Self::TakeBack { queens, .. } => queens,
            Self::Impossible { .. } | Self::Solved { .. } => &[],
        }
    }

    /// The row or column in question, if there is one.
    pub fn line(&self) -> Option<OpenLine> {
        match self {
            Self::Forced { line, .. } | Self::RuleOut { line, .. } | Self::Choice { line, .. } => {
                Some(*line)
            }
            _ => None,
        }
    }

    /// Why there is no completion: with a queen on a square that is ruled out, or else as the board is.
    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Self::RuleOut { reason, .. }
            | Self::TakeBack { reason, .. }
            | Self::Impossible { reason } => Some(reason),
            _ => None,
        }
    }

    /// Takes the step: places the queen, blocks the square that is ruled out, or takes queens off.
    ///
    /// # Errors
    ///
    /// If a square to take or to block is off this board.
    pub fn apply(&self, board: &mut Instance) -> Result<(), Error> {
        match self {
            Self::Forced { square, .. } | Self::Choice { square, .. } => {
                board.add_queen(*square)?;
            }
            Self::RuleOut { square, .. } => board.block(*square)?,
            Self::TakeBack { queens, .. } => board.retain_queens(|queen| !queens.contains(&queen)),
            Self::Impossible { .. } | Self::Solved { .. } => {}
        }
        Ok(())
    }

    /// The same hint with rows and columns that count from 1, to print for readers who count so.
    /// Its squares are no longer those of the board, so it is not to be [applied](Self::apply).
    #[must_use]
    pub fn counted_from_one(&self) -> Self {
        let mut hint = self.clone();
        if let Self::Forced { square, line }
        | Self::RuleOut { square, line, .. }
        | Self::Choice { square, line } = &mut hint
        {
            (*square, *line) = (square.counted_from_one(), line.counted_from_one());
        }
        if let Self::RuleOut { reason, .. }
        | Self::TakeBack { reason, .. }
        | Self::Impossible { reason } = &mut hint
        {
            *reason = reason.counted_from_one();
        }
        if let Self::TakeBack { queens, .. } = &mut hint {
            *queens = queens.counted_from_one();
        }
        hint
    }

    /// The hint's reasoning step by step, on the board that it was given for. The last step is the
    /// hint itself, as a [conclusion](StepKind::Conclusion).
    pub fn steps(&self) -> Vec<Step> {
        let mut walk = Walk::default();
        if let Self::RuleOut { square, line, .. } = self {
            walk.try_queen(*square, *line);
        }
        if let Some(reason) = self.reason() {
            match reason.cases() {
                Some(cases) => walk.cases(cases),
                None => walk.reason(reason),
            }
        }
        walk.clear_board();
        walk.say(StepKind::Conclusion, self.line(), self.squares(), &self.to_string());
        walk.steps
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forced { square, line } => {
                write!(f, "place a queen on {square}: it is the only free square of {line}")
            }
            Self::RuleOut { square, line, left, .. } => write!(
                f,
                "cross out {square}: a queen there leads to a dead end, \
                 so {line} has {left} free square{} left",
                if *left == 1 { "" } else { "s" }
            ),
            Self::Choice { square, line } => write!(
                f,
                "place a queen on {square}: several squares of {line} lead to a solution, \
                 and this is one"
            ),
            Self::TakeBack { queens, .. } => match &queens[..] {
                [queen] => write!(
                    f,
                    "take back the queen on {queen}: the board can be finished without it, \
                     but not with it"
                ),
                _ => write!(
                    f,
                    "take back the queens on (row, column) {}: the board can be finished \
                     without them, but not with any of them",
                    listed(queens.iter().copied().map(pair).collect(), usize::MAX)
                ),
            },
            Self::Impossible { .. } => {
                write!(f, "the board cannot be finished, and taking queens back does not help")
            }
            Self::Solved { .. } => write!(f, "the board is solved"),
        }?;
        let Some(reason) = self.reason().filter(|_| f.alternate()) else { return Ok(()) };
        let opening = match self {
            Self::RuleOut { square, .. } => format!("with a queen on {}", pair(*square)),
            _ => "as the board stands".into(),
        };
        write!(f, "\n  {opening}: {}", words::consequences(reason, "    "))
    }
}
