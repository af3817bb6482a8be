//! An instance as a model for a general solver.
//!
//! SAT and pseudo-Boolean solvers get the same `zero_one` model, with a variable for each square by
//! the `numbering`. ASP and MiniZinc can state the rules themselves, and get the instance as data.
//! In each language, the model's solutions and the board's completions match one to one.

mod asp;
mod dimacs;
mod minizinc;
mod opb;
mod zero_one;

use std::fmt;
use std::str::FromStr;

use queenside_core::common::names::{self, UnknownName};
use queenside_core::common::{Error, small_sort};

use crate::board::{Instance, Line};
pub(crate) use zero_one::{Bound, ZeroOne};

const MAX_SIZE: usize = 1_000_000;

/// The input language of a kind of solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// Clauses, for SAT solvers such as CaDiCaL.
    Dimacs,
    /// Linear inequalities on 0 and 1, for pseudo-Boolean solvers and the proof checker VeriPB.
    Opb,
    /// [`Opb`](Self::Opb) with the header that the competition has had since 2024. RoundingSat needs
    /// that header to log a proof, and clasp 3.3 refuses it.
    Opb24,
    /// An answer set program, for clingo.
    Asp,
    /// A constraint model, for MiniZinc.
    Minizinc,
}

impl Language {
    /// Every language.
    pub const ALL: &'static [Self] =
        &[Self::Dimacs, Self::Opb, Self::Opb24, Self::Asp, Self::Minizinc];

    /// The language's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dimacs => "dimacs",
            Self::Opb => "opb",
            Self::Opb24 => "opb24",
            Self::Asp => "asp",
            Self::Minizinc => "minizinc",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a language's name, in any letter case.
impl FromStr for Language {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::choose("language", Self::ALL.iter().copied(), name)
    }
}

/// The model that [`export()`] gives. It displays as the file for the solver, piece by piece, so
/// `write!` needs no memory for the text.
pub struct Export<'a>(Model<'a>);

enum Model<'a> {
    Dimacs(ZeroOne),
    Opb(ZeroOne, opb::Header),
    Asp(&'a Instance),
    Minizinc(&'a Instance),
}

/// A model whose solutions are the instance's completions, one to one.
///
/// ```
/// use queenside::{Instance, Language};
///
/// let instance = Instance::new(4)?;
/// let text = queenside::export(&instance, Language::Dimacs)?.to_string();
/// assert!(text.contains("p cnf 16 84\n1 2 3 4 0\n"));
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
///
/// If the size is past 1,000,000, or a queen is off the board. `Dimacs` and `Opb` have a variable
/// for each square, and take up to 2,000 rows. Past n = 256 they leave out the rows of given
/// queens, if at most a quarter of the rows are open.
pub fn export(instance: &Instance, language: Language) -> Result<Export<'_>, Error> {
    Error::check_size(instance.size(), MAX_SIZE, "exporting")?;
    zero_one::check_queens(instance)?;
    Ok(Export(match language {
        Language::Dimacs => Model::Dimacs(ZeroOne::new(instance)?),
        Language::Opb => Model::Opb(ZeroOne::new(instance)?, opb::Header::Classic),
        Language::Opb24 => Model::Opb(ZeroOne::new(instance)?, opb::Header::Of2024),
        Language::Asp => Model::Asp(instance),
        Language::Minizinc => Model::Minizinc(instance),
    }))
}

impl fmt::Display for Export<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Model::Dimacs(model) => dimacs::write(f, model),
            Model::Opb(model, header) => opb::write(f, model, *header),
            Model::Asp(instance) => asp::write(f, instance),
            Model::Minizinc(instance) => minizinc::write(f, instance),
        }
    }
}

impl fmt::Debug for Export<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export").finish_non_exhaustive()
    }
}

/// The excluded lines of one kind, in order, as ASP and MiniZinc name them: by their row, column,
/// row - column or row + column, with rows and columns from 1.
fn excluded_from_one(instance: &Instance, kind: Line) -> Vec<i64> {
    let offset = match kind {
        Line::Row | Line::Column => 1,
        Line::Diagonal => 1 - instance.size() as i64,
        Line::AntiDiagonal => 2,
    };
    let lines = instance.excluded_lines().filter(|&(own, _)| own == kind);
    let mut names: Vec<_> = lines.map(|(_, number)| number as i64 + offset).collect();
    small_sort::sort(&mut names);
    names
}
