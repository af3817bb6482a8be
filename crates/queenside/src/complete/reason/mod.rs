//! Why a board has no completion.
//!
//! A `Reason` that holds a certificate, or `cases`, exists only once `check` has passed it. Nothing
//! in this folder imports a solver.

mod cases;
mod check;
mod from_one;
pub(super) mod regions;
mod steps;
pub(super) mod words;

pub use cases::{Cases, OpenLine};
pub(super) use from_one::FromOne;
pub(super) use steps::Walk;
pub use steps::{Step, StepKind};

use queenside_core::common::{Error, small_sort};

use crate::board::{Instance, Line, NotASolution, Square};

/// Why a board has no completion. It prints as a sentence, such as "rows 0 to 19 have free squares
/// in only 19 columns"; `{:#}` adds the cases or weights that it leaves out, on further lines.
///
/// It is a fault of the given queens, an argument [by cases](Self::cases), an exhaustive search, or
/// a count that a person can check:
///
/// 1. The [`forced_queens`](Self::forced_queens) are placed. A square is now *free* if it is
///    neither blocked nor in line with a queen.
/// 2. Some [`lines`](Self::lines) have a weight. Only rows and columns that still need a queen have
///    a negative one.
/// 3. On each free square, the weights of its four lines add up to 0 or more.
/// 4. The weights of all lines add up to less than 0.
///
/// By 3, the queens of a completion would weigh 0 or more together. But they would stand once on
/// each negative line and at most once on every other, so by 4 they would weigh less than 0.
///
/// ```
/// use queenside::{Completer, Instance, Square};
///
/// let mut instance = Instance::new(40)?;
/// for row in 0..20 {
///     (19..40).try_for_each(|column| instance.block(Square::new(row, column)))?;
/// }
/// let report = Completer::new(&instance).find_with_report()?;
/// let reason = report.reason().unwrap();
/// assert_eq!(reason.to_string(), "rows 0 to 19 have free squares in only 19 columns");
/// assert_eq!(reason.lines().iter().map(|line| line.weight()).sum::<i64>(), -1);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason(Ground);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Ground {
    Given(NotASolution),
    Count {
        forced: Vec<ForcedQueen>,
        lines: Vec<WeightedLine>,
    },
    /// If the cases are a single dead end, that is a count too, and `lines` has the dead line.
    Cases {
        cases: Cases,
        lines: Vec<WeightedLine>,
    },
    Search,
}

/// A queen on the only free square of its row, or of its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ForcedQueen {
    pub square: Square,
    pub only_one_in: Line,
}

/// A line of the board, and its weight in a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeightedLine {
    kind: Line,
    first_square: Square,
    weight: i64,
}

impl WeightedLine {
    pub(super) fn new(kind: Line, first_square: Square, weight: i64) -> Self {
        Self { kind, first_square, weight }
    }

    /// Which way it runs.
    pub fn kind(self) -> Line {
        self.kind
    }

    /// Its top square, or a row's leftmost.
    pub fn first_square(self) -> Square {
        self.first_square
    }

    /// Negative for a line that needs a queen, positive for one that has room for only one.
    pub fn weight(self) -> i64 {
        self.weight
    }

    /// What people call it by: its row, its column, row - column, or row + column.
    fn label(self) -> i64 {
        let row = self.first_square.row() as i64;
        let column = self.first_square.column() as i64;
        match self.kind {
            Line::Row => row,
            Line::Column => column,
            Line::Diagonal => row - column,
            Line::AntiDiagonal => row + column,
        }
    }
}

impl Reason {
    pub(super) const SEARCH: Self = Self(Ground::Search);

    /// A fault of the given queens that no further queen can mend, if they have one.
    pub(super) fn of_given_queens(instance: &Instance) -> Result<Option<Self>, Error> {
        let verdict = instance.verify()?;
        let mut faults = verdict.faults().iter();
        let fault = faults.find(|fault| !matches!(fault, NotASolution::QueenCount { .. }));
        Ok(fault.map(|&fault| Self(Ground::Given(fault))))
    }

    /// The reason that a certificate gives, if it passes the check.
    pub(super) fn checked(
        instance: &Instance,
        forced: &[ForcedQueen],
        mut lines: Vec<WeightedLine>,
    ) -> Result<Self, Error> {
        if !check::is_proof(instance, forced, &lines)? {
            return Err(Error::CheckFailed("a counting argument does not hold"));
        }
        small_sort::sort_by_key(&mut lines, |line| (line.kind as usize, line.label()));
        Ok(Self(Ground::Count { forced: forced.to_vec(), lines }))
    }

    /// The queens that are placed before the count or the cases. In this order, each stands on the only free
    /// square of its row or of its column.
    pub fn forced_queens(&self) -> impl ExactSizeIterator<Item = Square> {
        let forced = match &self.0 {
            Ground::Count { forced, .. } => &forced[..],
            Ground::Cases { cases, .. } => &cases.forced[..],
            _ => &[],
        };
        forced.iter().map(|queen| queen.square)
    }

    /// The lines whose weight is not 0: rows, columns, diagonals, and then anti-diagonals. There
    /// are none if the given queens are at fault, or it took several cases or a search.
    pub fn lines(&self) -> &[WeightedLine] {
        match &self.0 {
            Ground::Count { lines, .. } | Ground::Cases { lines, .. } => lines,
            _ => &[],
        }
    }
}
