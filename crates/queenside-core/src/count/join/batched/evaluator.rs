//! Units by the batched join: it fills the batches of one round after another, and multiplies their tables.

use std::collections::BTreeSet;

use super::group::GroupLayout;
use super::limits::BatchLimits;
use super::lines::LineFiller;
use super::products::{Filled, Products};
use super::rounds::{Round, Rounds};
use super::tables::{self, Batch, Storage};
use super::team::Team;
use crate::common::Error;
use crate::common::stop::Stop;
use crate::count::join::{CpuEvaluator, Join, OnValues, UnitEvaluator};
use crate::count::pairs::{ByColour, Colour};
use crate::count::plan::Unit;

/// Finds the values of units a batch at a time. They must be of plan 2.
pub struct BatchEvaluator<'a> {
    join: &'a Join,
    team: &'a Team,
    storage: ByColour<Storage>,
    /// The layout of the last units' group, if batches could do it.
    group: Option<GroupLayout>,
    /// The evaluator for the rare unit that batches cannot do, made on first use.
    one_by_one: Option<CpuEvaluator<'a>>,
}

/// A batch whose tables are in the storage.
struct Held {
    number: usize,
    batch: Batch,
    overflowed_slots: BTreeSet<usize>,
}

impl<'a> BatchEvaluator<'a> {
    pub fn new(join: &'a Join, team: &'a Team) -> Result<Self, Error> {
        let numbers = Self::stored_numbers(join, team.limits);
        let storage =
            ByColour { white: Storage::new(numbers.white)?, black: Storage::new(numbers.black)? };
        Ok(Self { join, team, storage, group: None, one_by_one: None })
    }

    /// About the most memory that one takes.
    pub fn bytes(join: &Join, limits: BatchLimits) -> u64 {
        let numbers = Self::stored_numbers(join, limits);
        (numbers.white + numbers.black) * size_of::<u16>() as u64
            + GroupLayout::most_bytes(join.plan.n)
    }

    /// About the most that each thread of its team takes.
    pub fn bytes_of_a_thread(join: &Join, limits: BatchLimits) -> u64 {
        LineFiller::most_bytes(join.plan.n, limits)
    }

    fn stored_numbers(join: &Join, limits: BatchLimits) -> ByColour<u64> {
        join.most_batched_cells().map(|cells| cells as u64 * tables::stride(limits.tables()) as u64)
    }

    /// The units must be [`joined_together`].
    fn evaluate_in_rounds(
        &mut self,
        group: &GroupLayout,
        units: &[Unit],
        stop: Stop<'_>,
        on_values: &mut OnValues<'_>,
    ) -> Result<(), Error> {
        let n = self.join.plan.n;
        let team = self.team;
        let Rounds { batches, rounds } = Rounds::new(n, units, team.limits.tables());
        if batches.white.is_empty() {
            return on_values(&Vec::from_iter((0..units.len()).map(|index| (index, 0))));
        }
        let fill = |storage: &mut ByColour<Storage>,
                    colour: Colour,
                    number: usize|
         -> Result<Held, Error> {
            let layout = &group.layouts[colour];
            let batch = Batch::new(n, &batches[colour][number], layout, team.limits.lines);
            let overflowed_slots = tables::fill(&batch, layout, &mut storage[colour], team, stop)?;
            Ok(Held { number, batch, overflowed_slots })
        };
        let white = fill(&mut self.storage, Colour::White, 0)?;
        let black = fill(&mut self.storage, Colour::Black, 0)?;
        let mut held = ByColour { white, black };
        for round in &rounds {
            for colour in Colour::BOTH {
                if held[colour].number != round.batches[colour] {
                    held[colour] = fill(&mut self.storage, colour, round.batches[colour])?;
                }
            }
            on_values(&self.values_of_round(round, units, group, &held, stop)?)?;
        }
        Ok(())
    }

    /// The index and the value of each unit of a round whose tables are filled.
    fn values_of_round(
        &mut self,
        round: &Round,
        units: &[Unit],
        group: &GroupLayout,
        held: &ByColour<Held>,
        stop: Stop<'_>,
    ) -> Result<Vec<(usize, u128)>, Error> {
        let slots_of = |tables: ByColour<usize>| {
            ByColour::from_fn(|colour| held[colour].batch.tree.slots[tables[colour]])
        };
        let slots =
            Vec::from_iter(round.units.iter().filter_map(|&(_, tables)| tables.map(slots_of)));
        let mut sums = self.multiply(group, held, &slots, stop)?.into_iter().zip(slots);
        let has_overflowed = |slots: ByColour<usize>| {
            Colour::BOTH
                .iter()
                .any(|&colour| held[colour].overflowed_slots.contains(&slots[colour]))
        };
        let mut values = Vec::new();
        for &(index, tables) in &round.units {
            let value = match tables.and_then(|_| sums.next()) {
                None => 0,
                Some((_, slots)) if has_overflowed(slots) => {
                    self.one_by_one()?.value(units[index], stop)?
                }
                Some((sum, _)) => u128::from(units[index].weight) * sum,
            };
            values.push((index, value));
        }
        Ok(values)
    }

    /// The weighted sum of the products for each pair of slots.
    fn multiply(
        &self,
        group: &GroupLayout,
        held: &ByColour<Held>,
        slots: &[ByColour<usize>],
        stop: Stop<'_>,
    ) -> Result<Vec<u128>, Error> {
        let tables = ByColour::from_fn(|colour| Filled {
            layout: &group.layouts[colour],
            numbers: self.storage[colour].numbers(),
            stride: held[colour].batch.stride(),
            cell_bits: usize::MAX,
        });
        let products = Products::new(&group.columns, tables, slots);
        let backend = self.team.backend;
        let of_ranks = self.team.share(group.even_places.iter().collect(), |places| {
            stop.check().map(|()| products.sums(places, backend))
        })?;
        Ok((0..slots.len()).map(|unit| of_ranks.iter().map(|sums| sums[unit]).sum()).collect())
    }

    fn one_by_one(&mut self) -> Result<&mut CpuEvaluator<'a>, Error> {
        let new = || CpuEvaluator::new(self.join, self.team.backend);
        let evaluator = self.one_by_one.take().map_or_else(new, Ok)?;
        Ok(self.one_by_one.insert(evaluator))
    }
}

impl UnitEvaluator for BatchEvaluator<'_> {
    fn evaluate(
        &mut self,
        units: &[Unit],
        stop: Stop<'_>,
        on_values: &mut OnValues<'_>,
    ) -> Result<(), Error> {
        let mut first = 0;
        for some in joined_together(units, self.team.limits.strands) {
            let on_values = &mut |values: &[(usize, u128)]| {
                on_values(&Vec::from_iter(
                    values.iter().map(|&(index, value)| (first + index, value)),
                ))
            };
            // The old layout goes first, so that there is never memory for two.
            let still_fits = self.group.take().filter(|group| group.number == some[0].group);
            let group = still_fits.or_else(|| GroupLayout::new(&self.join.plan, some[0].group));
            match &group {
                Some(group) => self.evaluate_in_rounds(group, some, stop, on_values)?,
                None => self.one_by_one()?.evaluate(some, stop, on_values)?,
            }
            self.group = group;
            first += some.len();
        }
        Ok(())
    }
}

/// Cuts units into those that are joined together: at most so many strands, all of one group.
pub fn joined_together(mut units: &[Unit], most_strands: usize) -> impl Iterator<Item = &[Unit]> {
    std::iter::from_fn(move || {
        let group = units.first()?.group;
        let strands = units.chunk_by(|a, b| a.group == b.group && a.shifts < b.shifts);
        let taken = strands.take(most_strands).take_while(|strand| strand[0].group == group);
        units.split_off(..taken.map(<[_]>::len).sum())
    })
}
