//! The 0-1 model as clauses.
//!
//! "At most one" on a short line is a clause for each pair. A long line would have too many pairs,
//! and gets a *ladder*: a further variable for each square, which says "a queen here or earlier".
//! Each is defined both ways, so the squares fix them all, and a count of models is one of completions.

use std::fmt;

use super::zero_one::{Bound, ZeroOne};

const MAX_SQUARES_IN_PAIRS: usize = 32;

pub(super) fn write(f: &mut fmt::Formatter<'_>, model: &ZeroOne) -> fmt::Result {
    // The header has the totals, so the clauses are made twice.
    let mut clauses = 0u64;
    let variables = for_each_clause(model, |_| {
        clauses += 1;
        Ok(())
    })?;
    writeln!(f, "c {}", model.numbering)?;
    writeln!(f, "p cnf {variables} {clauses}")?;
    for_each_clause(model, |clause| {
        clause.iter().try_for_each(|literal| write!(f, "{literal} "))?;
        f.write_str("0\n")
    })?;
    Ok(())
}

/// Returns the number of variables. A negative literal says that its variable is false.
fn for_each_clause(
    model: &ZeroOne,
    mut clause: impl FnMut(&[i64]) -> fmt::Result,
) -> Result<i64, fmt::Error> {
    let mut variables = i64::from(model.variables);
    for constraint in &model.constraints {
        let queens: Vec<_> = constraint.variables.iter().copied().map(i64::from).collect();
        match constraint.bound {
            Bound::AtLeastOne => clause(&queens)?,
            Bound::Zero => queens.iter().try_for_each(|&queen| clause(&[-queen]))?,
            Bound::AtMostOne if queens.len() <= MAX_SQUARES_IN_PAIRS => {
                for (index, &first) in queens.iter().enumerate() {
                    queens[index + 1..].iter().try_for_each(|&other| clause(&[-first, -other]))?;
                }
            }
            Bound::AtMostOne => {
                let mut earlier = queens[0];
                for &queen in &queens[1..] {
                    variables += 1;
                    let so_far = variables;
                    clause(&[-earlier, -queen])?;
                    clause(&[-earlier, so_far])?;
                    clause(&[-queen, so_far])?;
                    clause(&[-so_far, earlier, queen])?;
                    earlier = so_far;
                }
            }
        }
    }
    Ok(variables)
}
