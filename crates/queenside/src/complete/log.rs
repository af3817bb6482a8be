//! The steps of a proof, in the format of the checker VeriPB (version 3).
//!
//! A proof starts from the constraints of the instance's 0-1 model, which are numbered from 1. Each
//! step derives one more, and the last is a contradiction. There are three kinds of step:
//!
//! - A *clause* says that not all of some literals fail. The checker supposes that they do, sets
//!   every variable that a single constraint then forces, and must come to a conflict (the rule
//!   `rup`, for reverse unit propagation). So forced queens and dead lines need no steps.
//! - A *sum* adds up constraints, each times a positive number (the rule `pol`). That is how a
//!   certificate's weights are used.
//! - A *definition* gives a meaning to a new variable, by two constraints (the rule `red`). The
//!   checker confirms that a value of that variable can always be found to meet each.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, Write};
use std::ops::Not;

use queenside_core::common::Error;

use super::reason::WeightedLine;
use super::reason::regions::LineName;
use crate::board::Square;
use crate::export::{Bound, ZeroOne};

/// A variable, or its opposite.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    variable: usize,
    is_true: bool,
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_true: !self.is_true, ..self }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", if self.is_true { "" } else { "~" }, self.variable)
    }
}

pub(super) struct Log<'a> {
    out: &'a mut dyn Write,
    /// A failed write ends the search as a stop does. This is the true cause.
    pub failure: Option<io::Error>,
    model: &'a ZeroOne,
    /// The number of the constraint that states each bound of a line.
    numbers: HashMap<(Bound, LineName), usize>,
    last_number: usize,
    last_variable: usize,
    /// The depth in the search, and the number, of each derived constraint that is still of use.
    /// The deepest are last.
    in_use: Vec<(usize, usize)>,
}

impl<'a> Log<'a> {
    pub fn start(out: &'a mut dyn Write, model: &'a ZeroOne) -> io::Result<Self> {
        let last_number = model.constraints.len();
        writeln!(out, "pseudo-Boolean proof version 3.0\nf {last_number} ;")?;
        let keys = model.constraints.iter().map(|constraint| (constraint.bound, constraint.line));
        let numbers = keys.zip(1..).collect();
        let last_variable = model.variables as usize;
        Ok(Self {
            out,
            failure: None,
            model,
            numbers,
            last_number,
            last_variable,
            in_use: Vec::new(),
        })
    }

    /// The size of the board.
    pub fn n(&self) -> usize {
        self.model.numbering.n
    }

    pub fn queen_on(&self, square: Square) -> Result<Literal, Error> {
        let variable = self.model.numbering.variable(square);
        let variable = variable.ok_or(Error::CheckFailed("a free square has no variable"))?;
        Ok(Literal { variable, is_true: true })
    }

    /// Each literal is a square, and whether it has a queen.
    pub fn clause(&mut self, literals: impl Iterator<Item = (Square, bool)>) -> Result<(), Error> {
        let literal = |(square, is_true)| Ok(Literal { is_true, ..self.queen_on(square)? });
        let literals = literals.map(literal).collect::<Result<Vec<_>, Error>>()?;
        self.any_of(literals.into_iter())
    }

    fn any_of(&mut self, mut literals: impl Iterator<Item = Literal>) -> Result<(), Error> {
        write!(self, "rup")?;
        literals.try_for_each(|literal| write!(self, " 1 {literal}"))?;
        self.last_number += 1;
        writeln!(self, " >= 1 ;")
    }

    /// Says that no completion has all of these queens, as a search has found at this depth.
    pub fn refuted(
        &mut self,
        depth: usize,
        queens: impl Iterator<Item = Square>,
    ) -> Result<(), Error> {
        let queens = queens.map(|queen| self.queen_on(queen)).collect::<Result<Vec<_>, _>>()?;
        self.not_all(depth, &queens)
    }

    /// Says that not all of these literals hold, as a search has found at this depth. What it
    /// derived further down has then done its job, and is deleted to keep the checker quick.
    pub fn not_all(&mut self, depth: usize, literals: &[Literal]) -> Result<(), Error> {
        self.any_of(literals.iter().map(|&literal| !literal))?;
        if self.in_use.last().is_some_and(|&(own, _)| own > depth) {
            write!(self, "del id")?;
            while let Some((_, number)) = self.in_use.pop_if(|(own, _)| *own > depth) {
                write!(self, " {number}")?;
            }
            writeln!(self, " ;")?;
        }
        self.in_use.push((depth, self.last_number));
        Ok(())
    }

    /// Adds up "at least one queen" for each negative line and "at most one" for each positive one,
    /// by their weights. That cannot hold once only the certificate's free squares are left.
    pub fn sum(&mut self, depth: usize, lines: &[WeightedLine]) -> Result<(), Error> {
        let n = self.n();
        let named = |line: &WeightedLine| {
            ((line.kind(), line.kind().through(line.first_square(), n)), line.weight())
        };
        self.sum_with(depth, lines.iter().map(named), std::iter::empty())
    }

    /// The same, and further constraints by their numbers, each times its weight without the sign.
    pub fn sum_with(
        &mut self,
        depth: usize,
        lines: impl Iterator<Item = (LineName, i64)>,
        others: impl Iterator<Item = (usize, i64)>,
    ) -> Result<(), Error> {
        let numbered = |(line, weight)| {
            let bound = if weight < 0 { Bound::AtLeastOne } else { Bound::AtMostOne };
            // A positive line that has no square in the model is not needed.
            Some((*self.numbers.get(&(bound, line))?, weight))
        };
        let terms = lines.filter_map(numbered).chain(others).filter(|&(_, weight)| weight != 0);
        let terms: Vec<_> = terms.map(|(number, weight)| (number, weight.unsigned_abs())).collect();
        let Some(((first, weight), others)) = terms.split_first() else { return Ok(()) };
        write!(self, "pol {first} {weight} *")?;
        others.iter().try_for_each(|(number, weight)| write!(self, " {number} {weight} * +"))?;
        self.last_number += 1;
        self.in_use.push((depth, self.last_number));
        writeln!(self, " ;")
    }

    /// Defines a variable for "this diagonal has no queen", which from now on counts as one more of
    /// its squares. The diagonal then has exactly one queen, and so may have a negative weight once
    /// that variable is known to be 0.
    pub fn define_vacancy(&mut self, line: LineName) -> Result<(), Error> {
        let number = self.numbers.get(&(Bound::AtMostOne, line));
        let number = number.ok_or(Error::CheckFailed("a free square has no variable"))?;
        let variables = &self.model.constraints[number - 1].variables;
        let queen = |&variable: &u32| Literal { variable: variable as usize, is_true: true };
        let queens: Vec<_> = variables.iter().map(queen).collect();
        let vacant = self.new_variable();
        let at_most = self.define(queens.iter().map(|&queen| !queen), 1, !vacant, queens.len())?;
        let at_least = self.define(queens.iter().copied(), 1, vacant, 1)?;
        self.numbers.insert((Bound::AtMostOne, line), at_most);
        self.numbers.insert((Bound::AtLeastOne, line), at_least);
        Ok(())
    }

    /// Defines a variable for "these squares have more than `most` queens", which must be fewer than
    /// the squares. Also returns the numbers of the bounds that hold if it is 0, and if it is 1.
    pub fn define_more_than(
        &mut self,
        depth: usize,
        most: usize,
        squares: &[Square],
    ) -> Result<(Literal, [usize; 2]), Error> {
        let queens = squares.iter().map(|&square| self.queen_on(square));
        let queens = queens.collect::<Result<Vec<_>, _>>()?;
        let has_more = self.new_variable();
        let empty = queens.len() - most;
        let at_most = self.define(queens.iter().map(|&queen| !queen), empty, has_more, empty)?;
        let at_least = self.define(queens.iter().copied(), most + 1, !has_more, most + 1)?;
        self.in_use.extend([(depth, at_most), (depth, at_least)]);
        Ok((has_more, [at_most, at_least]))
    }

    fn new_variable(&mut self) -> Literal {
        self.last_variable += 1;
        Literal { variable: self.last_variable, is_true: true }
    }

    /// Adds "the literals, and `times` the new one, make at least `least`", and returns its number.
    /// Where that fails, making the new literal true mends it.
    fn define(
        &mut self,
        mut literals: impl Iterator<Item = Literal>,
        times: usize,
        new: Literal,
        least: usize,
    ) -> Result<usize, Error> {
        write!(self, "red")?;
        literals.try_for_each(|literal| write!(self, " 1 {literal}"))?;
        let value = u8::from(new.is_true);
        writeln!(self, " {times} {new} >= {least} : x{} -> {value} ;", new.variable)?;
        self.last_number += 1;
        Ok(self.last_number)
    }

    /// Derives the empty clause, which cannot hold.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.any_of(std::iter::empty())?;
        let contradiction = self.last_number;
        writeln!(self, "output NONE ;\nconclusion UNSAT : {contradiction} ;")?;
        writeln!(self, "end pseudo-Boolean proof ;")
    }

    /// What `write!` calls.
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result<(), Error> {
        self.out.write_fmt(text).map_err(|failure| {
            self.failure = Some(failure);
            Error::Stopped
        })
    }
}
