//! What a thread can do with units, whether it works on the CPU or on a card.

use std::time::Instant;

use super::plan::Unit;
use crate::Error;
use crate::count::run::Stop;
use crate::random::Random;

pub(in crate::count) trait Summer {
    /// Gives `each` the value of each unit, in order.
    fn sum_each(
        &mut self,
        units: &[Unit],
        stop: Stop<'_>,
        each: &mut dyn FnMut(u128) -> Result<(), Error>,
    ) -> Result<(), Error>;

    /// The seconds that the units would take in a long count, after the unit `before`. It joins only
    /// one tile of each table, so the summer is of no use for sums afterwards.
    fn time(
        &mut self,
        before: Option<Unit>,
        units: &[Unit],
        random: &mut Random,
        stop: Stop<'_>,
    ) -> Result<f64, Error>;
}

#[cfg(any(test, feature = "gpu"))]
pub(super) fn sums(
    summer: &mut dyn Summer,
    units: &[Unit],
    stop: Stop<'_>,
) -> Result<Vec<u128>, Error> {
    let mut sums = Vec::new();
    summer.sum_each(units, stop, &mut |sum| {
        sums.push(sum);
        Ok(())
    })?;
    Ok(sums)
}

/// Joins the tile with this number.
pub(super) type JoinTile<'a> = dyn FnMut(usize) -> Result<(), Error> + 'a;

/// Is told how many tiles a table has, and joins some.
pub(super) type Tiles<'a> = dyn FnMut(usize, &mut JoinTile<'_>) -> Result<(), Error> + 'a;

pub(super) fn all_tiles(count: usize, join: &mut JoinTile<'_>) -> Result<(), Error> {
    (0..count).try_for_each(join)
}

/// The seconds that `work` would take with all tiles, from one of each table.
pub(super) fn time_by_tiles(
    random: &mut Random,
    work: impl FnOnce(&mut Tiles<'_>) -> Result<(), Error>,
) -> Result<f64, Error> {
    let (started, mut left_out) = (Instant::now(), 0.0);
    work(&mut |count, join| {
        let started = Instant::now();
        join(random.below(count))?;
        left_out += started.elapsed().as_secs_f64() * (count - 1) as f64;
        Ok(())
    })?;
    Ok(started.elapsed().as_secs_f64() + left_out)
}
