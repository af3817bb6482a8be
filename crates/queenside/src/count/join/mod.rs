//! The parity-class join: counting without visiting a single solution.
//!
//! Class the squares by the parity of their row and column. Queens on different colours never
//! share a diagonal, and two classes of one colour never share a row or column.
//!
//! ```text
//!              even columns   odd columns
//!             Ce      ~Ce     Co      ~Co
//! even   Re | EE    |       |       |       |     EE and OO are white,
//! rows  ~Re |       |       |       | EO    |     EO and OE are black
//! odd    Ro |       |       | OO    |       |
//! rows  ~Ro |       | OE    |       |       |
//! ```
//!
//! So once the rows (Re, Ro) and columns (Ce, Co) of the white queens are fixed, the two colours
//! are independent, and the number of solutions is the sum over those four sets of W x B:
//!
//! - W, the pairs of an EE and an OO placement that share no diagonal;
//! - B, the same for EO and OE.
//!
//! The placements on even rows are bit-sliced (`sliced`), those on odd rows probe them (`probes`,
//! `kernel`), and the two `colour`s' tables meet in a `dot` product. `weights` says which terms the
//! symmetries leave to be summed, and `plan` cuts them into `unit`s.
//!
//! The split by colour is the idea of ColorSplit (SergeyChere/colorsplit-nqueens) and of
//! peterallenwebb/pnqueens.

mod class;
mod colour;
mod dot;
mod kernel;
mod line_set;
mod plan;
mod probes;
mod sliced;
#[cfg(test)]
mod tests;
mod unit;
mod weights;

use super::divide_exactly;
use super::run::{self, Run};
use crate::Error;
use crate::backend::Detected;
use plan::Plan;

pub(super) fn count(n: usize, backend: Detected, run: Run<'_>) -> Result<u128, Error> {
    count_by(&Plan::new(n, plan::BLOCK_BYTES), backend, run)
}

fn count_by(plan: &Plan, backend: Detected, run: Run<'_>) -> Result<u128, Error> {
    // The weights pair each row set with its complement, and the empty board's is its own.
    if plan.n == 0 {
        return run.sum(run::equal_shares(vec![()]), |()| Ok(1));
    }
    divide_exactly(run.sum(plan.units(), |unit| unit.thirds(backend, run))?, 3)
}
