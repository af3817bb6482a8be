//! Units on a card, for one host thread: it sends them in batches, and reads their sums.

use std::ops::Range;
use std::time::Instant;

use super::batch::{Batch, LatestTables, TableSlot};
use super::buffers_too_small;
use super::card::Card;
use super::channel::Channel;
use super::frame::Frame;
use super::limits::GpuLimits;
use super::step::{Steps, TableRecords};
use crate::common::Error;
use crate::common::random::Random;
use crate::common::stop::Stop;
use crate::count::join::geometry::{ColumnSets, Shape};
use crate::count::join::{Join, OnValues, UnitEvaluator, UnitSampler};
use crate::count::pairs::{ByColour, Colour};
use crate::count::plan::Unit;

pub struct GpuEvaluator<'a> {
    join: &'a Join,
    limits: GpuLimits,
    pub(super) channel: Channel<'a>,
    /// A group, and those of its tables on the card that the next batch may use.
    held: Option<(usize, LatestTables)>,
}

/// Which tiles of each table are joined.
enum Tiles<'a> {
    All,
    /// One at random, which makes the sums wrong. Only a [`GpuSampler`] asks for it.
    Sample {
        random: &'a mut Random,
        skipped_seconds: &'a mut f64,
    },
}

impl<'a> GpuEvaluator<'a> {
    pub fn new(join: &'a Join, card: &'a Card) -> Result<Self, Error> {
        let limits = GpuLimits::new(join.plan.n, &card.device.limits(), card.adapter.is_software);
        Self::with_limits(join, card, limits)
    }

    pub(super) fn with_limits(
        join: &'a Join,
        card: &'a Card,
        limits: GpuLimits,
    ) -> Result<Self, Error> {
        let channel = card.guarded(|| Ok(Channel::new(card, limits)))?;
        Ok(Self { join, limits, channel, held: None })
    }

    /// The units must be of one group.
    fn run_group(
        &mut self,
        mut units: &[Unit],
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
        on_next_value: &mut dyn FnMut(u128) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let group = units[0].group;
        let frames = self.frames(group)?;
        let slots = self.limits.cells / 2 / frames[0].len();
        let mut limits = self.limits;
        while !units.is_empty() {
            stop.check()?;
            // Nothing is held until this batch has ended well. With bands, each has overwritten
            // the one before, so no table is left whole.
            let latest = match self.held.take() {
                Some((held_group, latest)) if held_group == group && frames.len() == 1 => latest,
                _ => LatestTables::default(),
            };
            let batch = Batch::new(self.join.plan.n, units, slots, latest);
            let card = self.channel.card;
            let sums = card.guarded(|| self.run_batch(&batch, &frames, limits, tiles, stop))?;
            let Some(sums) = sums else {
                limits.slack *= 1.5;
                continue;
            };
            self.held = Some((group, batch.latest));

            let mut sums = sums.into_iter();
            for (unit, tables) in units.iter().zip(&batch.units) {
                let sum = tables.map_or(0, |_| sums.next().expect("each has its sum"));
                on_next_value(u128::from(unit.weight) * sum)?;
            }
            units = &units[batch.units.len()..];
        }
        Ok(())
    }

    fn frames(&self, group: usize) -> Result<Vec<Frame>, Error> {
        let columns = ColumnSets::new(&self.join.plan, group);
        let lines = columns.lines();
        let band_len = (self.limits.cells / 2 / columns.width()).min(lines);
        if band_len == 0 {
            return Err(buffers_too_small());
        }
        let bands = (0..lines).step_by(band_len).map(|first| first..lines.min(first + band_len));
        Ok(bands.map(|band| Frame::new(&columns, band)).collect())
    }

    /// A sum for each unit that has tables, or `None` if a list has overflowed its room.
    fn run_batch(
        &mut self,
        batch: &Batch,
        frames: &[Frame],
        limits: GpuLimits,
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
    ) -> Result<Option<Vec<u128>>, Error> {
        let units = batch.units.iter().flatten().count();
        if units == 0 {
            return Ok(Some(Vec::new()));
        }
        for frame in frames {
            let first_cell = |slot: usize| slot * frame.len();
            let mut inputs = frame.inputs.clone();
            let records = ByColour::from_fn(|colour| {
                TableRecords::add(&batch.new[colour], &frame.cells[colour], &mut inputs)
            });
            let dot_job = frame.dot_job(inputs.len());
            for slots in batch.units.iter().flatten() {
                inputs.extend([first_cell(slots.white) as u32, first_cell(slots.black) as u32]);
            }
            // Neighbouring slots are cleared by one command.
            let runs = [&batch.new.white, &batch.new.black]
                .into_iter()
                .flat_map(|tables| tables.chunk_by(|a, b| a.slot + 1 == b.slot));
            let to_clear =
                runs.map(|run| first_cell(run[0].slot)..first_cell(run[0].slot + run.len()));
            self.channel.load(&inputs, to_clear)?;

            for colour in Colour::BOTH {
                if !batch.new[colour].is_empty() {
                    let steps =
                        Steps::new(&frame.cells[colour], frame.joined_halves[colour], limits)?;
                    self.fill(&steps, &records[colour], tiles, stop)?;
                }
            }
            self.channel.run(&dot_job, 0, &[frame.dot_dispatch(units)])?;
        }
        self.channel.sums(units)
    }

    fn fill(
        &mut self,
        steps: &Steps,
        tables: &TableRecords,
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let channel = &mut self.channel;
        match tiles {
            Tiles::All => {
                (0..steps.tiles()).try_for_each(|tile| steps.fill(tile, tables, channel, stop))
            }
            Tiles::Sample { random, skipped_seconds } => {
                // The card works behind the host's back, so the clock must wait for it.
                channel.wait()?;
                let started = Instant::now();
                steps.fill(random.below(steps.tiles()), tables, channel, stop)?;
                channel.wait()?;
                **skipped_seconds += started.elapsed().as_secs_f64() * (steps.tiles() - 1) as f64;
                Ok(())
            }
        }
    }
}

fn by_group(units: &[Unit]) -> impl Iterator<Item = &[Unit]> {
    units.chunk_by(|a, b| a.group == b.group)
}

impl UnitEvaluator for GpuEvaluator<'_> {
    fn evaluate(
        &mut self,
        units: &[Unit],
        stop: Stop<'_>,
        on_values: &mut OnValues<'_>,
    ) -> Result<(), Error> {
        let mut indices = 0..;
        let on_next = &mut |value| on_values(&[(indices.next().expect("they have no end"), value)]);
        by_group(units).try_for_each(|units| self.run_group(units, &mut Tiles::All, stop, on_next))
    }
}

/// Times units on a card. It leaves tables partly filled, so its evaluator is private.
pub struct GpuSampler<'a>(GpuEvaluator<'a>);

impl<'a> GpuSampler<'a> {
    pub fn new(join: &'a Join, card: &'a Card) -> Result<Self, Error> {
        GpuEvaluator::new(join, card).map(Self)
    }
}

impl UnitSampler for GpuSampler<'_> {
    fn seconds(
        &mut self,
        numbers: Range<u64>,
        random: &mut Random,
        stop: Stop<'_>,
    ) -> Result<f64, Error> {
        // A kernel is compiled on first use, which can take far longer than a sample. That sample is taken again.
        loop {
            let compiled = self.0.channel.card.compiled();
            let seconds = self.sample(numbers.clone(), random, stop)?;
            if self.0.channel.card.compiled() == compiled {
                return Ok(seconds);
            }
        }
    }
}

impl GpuSampler<'_> {
    fn sample(
        &mut self,
        numbers: Range<u64>,
        random: &mut Random,
        stop: Stop<'_>,
    ) -> Result<f64, Error> {
        let Self(evaluator) = self;
        let (before, units) = evaluator.join.with_unit_before(numbers);
        // A real count would hold the tables of the unit before. Any cells will do for the timing.
        evaluator.held = before.and_then(|unit| {
            let shapes = Shape::for_unit(unit, evaluator.join.plan.n, Shape::NONE_HELD)?;
            Some((unit.group, shapes.map(|shape| Some(TableSlot { shape, slot: 0 }))))
        });
        let started = Instant::now();
        let mut skipped_seconds = 0.0;
        let mut tiles = Tiles::Sample { random, skipped_seconds: &mut skipped_seconds };
        for units in by_group(&units) {
            evaluator.run_group(units, &mut tiles, stop, &mut |_| Ok(()))?;
        }
        Ok(started.elapsed().as_secs_f64() + skipped_seconds)
    }
}
