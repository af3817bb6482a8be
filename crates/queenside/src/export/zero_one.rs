//! An instance as constraints on variables that are 0 or 1, one for each numbered square.
//!
//! A square is *ruled out* if it is blocked, or another square's given queen attacks it. Its
//! variable is 0. Of the other squares, each row and column has at least one queen, and each line at
//! most one. So a given queen needs no constraint of its own: it is all that is left of its row.
//!
//! A proof is only as good as the model that it is about, so this shares no code with the solvers.

use std::collections::BTreeMap;

use queenside_core::common::error::{self, Error};
use queenside_core::common::stop::Stop;

use crate::board::Numbering;
use crate::board::{Instance, Line, Square};

/// The empty board of this size is 1.3 GB of DIMACS.
const MAX_ROWS: usize = 2000;
const SQUARES_PER_STOP_CHECK: usize = 1 << 16;

/// How many of a constraint's variables are 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bound {
    AtLeastOne,
    AtMostOne,
    Zero,
}

pub(crate) struct Constraint {
    pub bound: Bound,
    /// The line that the squares are on, as `Line::through` numbers it.
    pub line: (Line, usize),
    /// Empty only for a row or column that needs a queen and has no square for one.
    pub variables: Vec<u32>,
}

pub(crate) struct ZeroOne {
    pub numbering: Numbering,
    /// At least 1, since some solvers refuse a model with none.
    pub variables: u32,
    pub constraints: Vec<Constraint>,
}

impl ZeroOne {
    /// Refuses an instance that has no such model, without building anything.
    pub fn check(instance: &Instance) -> Result<Numbering, Error> {
        check_queens(instance)?;
        let numbering = Numbering::new(instance);
        let rows = numbering.rows.len().max(numbering.columns.len());
        Error::check_size(rows, MAX_ROWS, "a model with a variable for each square")?;
        Ok(numbering)
    }

    pub fn new(instance: &Instance) -> Result<Self, Error> {
        Self::until(instance, &Stop::default())
    }

    /// The largest models take a second to make.
    pub fn until(instance: &Instance, stop: &Stop<'_>) -> Result<Self, Error> {
        let numbering = Self::check(instance)?;
        let given = Given::new(instance)?;
        let n = instance.size();

        // The variables on each line, by kind and number, and those that are ruled out on each row.
        let mut lines = Line::ALL.map(|_| BTreeMap::<usize, Vec<u32>>::new());
        let mut ruled_out = BTreeMap::<usize, Vec<u32>>::new();
        // A given queen that is ruled out leaves its row without a square, numbered or not.
        let lost_rows = instance.queens().filter(|&queen| given.rules_out(queen)).map(Square::row);
        for row in numbering.rows.iter().copied().chain(lost_rows) {
            lines[Line::Row as usize].insert(row, Vec::new());
        }
        for &column in &numbering.columns {
            lines[Line::Column as usize].insert(column, Vec::new());
        }
        for variable in 1..=numbering.squares() {
            if variable.is_multiple_of(SQUARES_PER_STOP_CHECK) {
                stop.check()?;
            }
            let square = numbering.square(variable);
            if given.rules_out(square) {
                ruled_out.entry(square.row()).or_default().push(variable as u32);
                continue;
            }
            for kind in Line::ALL {
                let line = lines[kind as usize].entry(kind.through(square, n)).or_default();
                line.push(variable as u32);
            }
        }
        if numbering.squares() == 0 {
            ruled_out.insert(0, vec![1]);
        }

        let mut constraints = Vec::new();
        let mut add = |bound, line, variables| {
            constraints.push(Constraint { bound, line, variables });
        };
        for (kind, of_kind) in Line::ALL.into_iter().zip(lines) {
            for (number, variables) in of_kind {
                if matches!(kind, Line::Row | Line::Column) {
                    add(Bound::AtLeastOne, (kind, number), variables.clone());
                }
                if !variables.is_empty() {
                    add(Bound::AtMostOne, (kind, number), variables);
                }
            }
        }
        for (row, variables) in ruled_out {
            add(Bound::Zero, (Line::Row, row), variables);
        }
        Ok(Self { variables: numbering.squares().max(1) as u32, numbering, constraints })
    }
}

/// No model has a place for a queen that a file put off the board.
pub(super) fn check_queens(instance: &Instance) -> Result<(), Error> {
    if instance.queen_off_board().is_some() { Err(Error::OffBoard) } else { Ok(()) }
}

/// The instance, with the number of given queens on each line.
struct Given<'a> {
    instance: &'a Instance,
    /// 2n entries for each kind of line.
    queens_on: Vec<u32>,
}

impl<'a> Given<'a> {
    fn new(instance: &'a Instance) -> Result<Self, Error> {
        let mut given = Self { instance, queens_on: error::zeroed(8 * instance.size())? };
        for queen in instance.queens() {
            for line in given.lines_through(queen) {
                given.queens_on[line] += 1;
            }
        }
        Ok(given)
    }

    fn lines_through(&self, square: Square) -> [usize; 4] {
        let n = self.instance.size();
        Line::ALL.map(|kind| 2 * n * kind as usize + kind.through(square, n))
    }

    fn rules_out(&self, square: Square) -> bool {
        let own = u32::from(self.instance.queens_in(square.row()).any(|queen| queen == square));
        self.lines_through(square).iter().any(|&line| self.queens_on[line] > own)
            || self.instance.is_blocked(square)
    }
}
