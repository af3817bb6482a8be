//! The parity-class join: the value of a unit, without visiting a single solution.
//!
//! # The idea
//!
//! Sort the squares into four *classes*, by the parity of their row and of their column.
//!
//! ```text
//!               even column   odd column
//!    even row       EE            EO          EE and OO are the white squares,
//!     odd row       OE            OO          EO and OE the black ones.
//! ```
//!
//! Queens on different colours never share a diagonal. So once we fix the rows R and the columns C
//! of the white queens, and leave the rest to black, the colours are independent. The solutions
//! with that R and C number W x B: the ways to place white, times the ways to place black.
//!
//! The two classes of one colour never share a row or a column. So W is the number of pairs, of a
//! placement in EE and one in OO, that share no diagonal. Finding such pairs in two lists is the
//! *join*, and it takes nearly all of the time.
//!
//! # One unit's way
//!
//! A unit is one R, and stands for many C (see `plan`). We find W for all of them at once.
//!
//! ```text
//!  unit: white's rows R, and so black's                               plan/
//!    |
//!    |  for each colour, unless the unit before left the same table   cpu.rs
//!    v
//!  its shape, and the cells that need joining                         geometry/
//!    v
//!  the placements of its even side, and those of its odd side         placements/
//!    |
//!    +-- many partners: fix queens ---> dense kernel --+              table/dense/
//!    +-- few: filter, tile by tile ---> sparse leaf ---+              table/filter.rs, sparse/
//!    v------------------------------------------------'
//!  its table, once the other cells are copied                         table/
//!    v
//!  value = weight x the weighted sum of white cell x black cell       table/dot.rs
//! ```
//!
//! `gpu/` takes the same way on a graphics card, and shares only `geometry/`. `open_board` takes it
//! for a board with given queens or blocked squares, which has no plan.
//!
//! On a large board it is faster to fill the tables of many units at once, which `batched/` does.
//!
//! # Terms
//!
//! | Term | Is |
//! |---|---|
//! | side | One of a colour's two classes, named by its columns: the *even side* or the *odd side* |
//! | placement | A queen in each row of a side, none attacking another |
//! | half | The even columns of a column set, or its odd ones. A placement takes up one half |
//! | partners | Two placements, one of each side, that share no diagonal |
//! | table | For one colour, a *cell* for each column set, with the number of pairs of partners on it |
//! | table line | The cells with one odd half. They are neighbours in memory, one for each even half |
//! | place | Where a half comes in the table: the number of its table line, or of its cell in each |
//! | shape | A colour's rows, moved up to start at row 0. Equal shapes have equal tables |
//! | copy | A cell that equals another by a symmetry, and so is not joined |
//! | veto | A made-up diagonal that both halves of a copy have, so that the join finds no pairs there |
//! | strip, tile | Some halves of one parity; the cells of an even strip and an odd strip |
//! | tag | A number that a placement carries. The tags of two partners add up to their cell in the tile |
//! | fixed queen | One whose square is chosen first, so that the other side can drop what attacks her |
//! | slice | A few hundred placements, transposed so that a vector has one bit for each |
//! | probe | A placement of the other side, which is tested against a whole slice at once |
//!
//! # What must hold
//!
//! A unit's value depends on the unit alone: not on the backend, the limits, or the units before.
//! Overflow is either impossible or an error. `docs/counting-implementation.md` has the bounds.
//!
//! The split by colour is the idea of ColorSplit (SergeyChere/colorsplit-nqueens) and of
//! peterallenwebb/pnqueens. `docs/counting.md` has the proofs.

mod batched;
mod cost;
mod cpu;
mod geometry;
#[cfg(feature = "gpu")]
pub mod gpu;
mod limits;
mod open_board;
mod placements;
#[cfg(test)]
mod plain;
mod shared;
mod sizes;
mod table;
#[cfg(test)]
mod tests;

pub use batched::{BatchEvaluator, BatchLimits, BatchSampler, Team};
pub use cost::{CostLine, rough_seconds};
pub use cpu::{CpuEvaluator, CpuSampler};
pub use open_board::{OpenBoard, TaskEvaluator};
pub use shared::Join;

use std::ops::Range;

use super::plan::Unit;
use crate::common::Error;
use crate::common::random::Random;
use crate::common::stop::Stop;

/// Is given some units that are finished: the index of each, and its value. An error ends the work.
pub type OnValues<'a> = dyn FnMut(&[(usize, u128)]) -> Result<(), Error> + 'a;

/// Computes the values of units, for one thread or a team of them. Neighbouring units share work, so it
/// is fastest on units in the plan's order.
pub trait UnitEvaluator {
    /// Gives `on_values` the value of each unit. Those of one cycle or strand come in their order.
    fn evaluate(
        &mut self,
        units: &[Unit],
        stop: Stop<'_>,
        on_values: &mut OnValues<'_>,
    ) -> Result<(), Error>;

    /// The value of each unit.
    #[cfg(any(test, feature = "gpu"))]
    fn values(&mut self, units: &[Unit], stop: Stop<'_>) -> Result<Vec<u128>, Error> {
        let mut values = vec![None; units.len()];
        self.evaluate(units, stop, &mut |finished| {
            finished.iter().for_each(|&(index, value)| values[index] = Some(value));
            Ok(())
        })?;
        Ok(values.into_iter().map(|value| value.expect("each unit gets its value")).collect())
    }
}

/// Times units for an estimate, by doing a part of their work.
///
/// A large table takes seconds, so a sampler joins one random part of each and scales its time up.
/// That leaves wrong numbers in its tables. So it owns its evaluator, and gives out only seconds.
pub trait UnitSampler {
    /// The seconds that one thread would take for the units with these numbers, in a long count.
    fn seconds(
        &mut self,
        numbers: Range<u64>,
        random: &mut Random,
        stop: Stop<'_>,
    ) -> Result<f64, Error>;
}
