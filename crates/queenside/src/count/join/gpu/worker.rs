//! One host thread's part: it sends units to a card in batches.

use super::super::columns::Columns;
use super::super::diagonals::Diagonals;
use super::super::plan::Unit;
use super::super::shape::Shape;
use super::super::summer::{self, Summer, Tiles};
use super::super::{self as join, Join};
use super::batch::{Batch, Table};
use super::card::{Card, Kernel};
use super::frame::Frame;
use super::lane::Lane;
use super::limits::Limits;
use super::step::{Records, Steps};
use super::{THREADS, fault};
use crate::backend::Detected;
use crate::count::run::Stop;
use crate::random::Random;
use crate::{Backend, Error};

/// The cells that an invocation multiplies.
pub(super) const CELLS_EACH: usize = 16;

pub(in crate::count) struct Worker<'a> {
    join: &'a Join,
    limits: Limits,
    pub(super) lane: Lane<'a>,
    /// The group whose tables are on the card, and the last of each colour.
    at_hand: (usize, [Option<Table>; 2]),
    /// Whether each tile must be finished before the next starts.
    is_timed: bool,
}

type Each<'a> = dyn FnMut(u128) -> Result<(), Error> + 'a;

impl<'a> Worker<'a> {
    pub fn new(join: &'a Join, card: &'a Card) -> Result<Self, Error> {
        Self::with_limits(
            join,
            card,
            Limits::new(join.plan.n, &card.device.limits(), card.adapter.is_software),
        )
    }

    pub(super) fn with_limits(
        join: &'a Join,
        card: &'a Card,
        limits: Limits,
    ) -> Result<Self, Error> {
        let lane = card.guarded(|| Ok(Lane::new(card, limits)))?;
        Ok(Self { join, limits, lane, at_hand: (0, [None; 2]), is_timed: false })
    }

    fn sum_over(
        &mut self,
        units: &[Unit],
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
        each: &mut Each<'_>,
    ) -> Result<(), Error> {
        let mut groups = units.chunk_by(|a, b| a.group == b.group);
        groups.try_for_each(|units| self.sum_group(units, tiles, stop, each))
    }

    fn sum_group(
        &mut self,
        mut units: &[Unit],
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
        each: &mut Each<'_>,
    ) -> Result<(), Error> {
        let (n, group) = (self.join.plan.n, units[0].group);
        let columns = Columns::new(&self.join.plan, group);
        let [width, lines] = columns.len();
        let band_len = (self.limits.cells / 2 / width).min(lines);
        if band_len == 0 {
            return Err(fault("the card's buffers are too small for a board of this size"));
        }
        let bands = (0..lines).step_by(band_len).map(|first| first..lines.min(first + band_len));
        let frames: Vec<_> = bands.map(|band| Frame::new(n, &columns, band)).collect();
        let slots = self.limits.cells / 2 / frames[0].len();
        let mut limits = self.limits;
        while !units.is_empty() {
            stop.check()?;
            let (held, last) = std::mem::take(&mut self.at_hand);
            let batch = Batch::new(
                n,
                units,
                slots,
                if held == group && frames.len() == 1 { last } else { [None; 2] },
            );
            let card = self.lane.card;
            let Some(sums) =
                card.guarded(|| self.sum_batch(&batch, &frames, limits, tiles, stop))?
            else {
                limits.slack *= 1.5;
                continue;
            };
            self.at_hand = (group, batch.last);
            let (done, mut sums) = (units.split_off(..batch.units.len()), sums.into_iter());
            for (unit, tables) in done.into_iter().flatten().zip(&batch.units) {
                each(tables.and_then(|_| sums.next()).unwrap_or(0) * u128::from(unit.weight))?;
            }
        }
        Ok(())
    }

    /// A sum for each unit that has tables, or `None` if a list has overflowed its room.
    fn sum_batch(
        &mut self,
        batch: &Batch,
        frames: &[Frame],
        limits: Limits,
        tiles: &mut Tiles<'_>,
        stop: Stop<'_>,
    ) -> Result<Option<Vec<u128>>, Error> {
        let units = batch.units.iter().flatten().count();
        if units == 0 {
            return Ok(Some(Vec::new()));
        }
        for frame in frames {
            let mut inputs = frame.inputs.clone();
            let records =
                [0, 1].map(|colour| add_records(&batch.new[colour], frame, colour, &mut inputs));
            let dot = frame.dot(inputs.len());
            inputs.extend(
                batch.units.iter().flatten().flatten().map(|slot| (slot * frame.len()) as u32),
            );
            let runs =
                batch.new.iter().flat_map(|tables| tables.chunk_by(|a, b| a.slot + 1 == b.slot));
            let cells =
                |run: &[Table]| run[0].slot * frame.len()..(run[0].slot + run.len()) * frame.len();
            self.lane.load(&inputs, runs.map(cells))?;

            for (colour, tables) in records.iter().enumerate().filter(|(_, tables)| tables.len > 0)
            {
                let steps = Steps::new(&frame.cells[colour], frame.halves[colour], limits)?;
                self.wait_if_timed()?;
                tiles(steps.tiles(), &mut |tile| {
                    steps.fill(tile, tables, &mut self.lane, stop)?;
                    self.wait_if_timed()
                })?;
            }
            let workgroups = [frame.len().div_ceil(THREADS * CELLS_EACH), 1, units];
            self.lane.run(&dot, 0, &[(Kernel::Multiply, workgroups)])?;
        }
        self.lane.sums(units)
    }

    fn wait_if_timed(&mut self) -> Result<(), Error> {
        if self.is_timed { self.lane.wait() } else { Ok(()) }
    }
}

fn add_records(tables: &[Table], frame: &Frame, colour: usize, inputs: &mut Vec<u32>) -> Records {
    let cells = &frame.cells[colour];
    let mut records = Records { first: inputs.len(), len: tables.len(), contested: 0 };
    for &Table { shape, slot } in tables {
        let diagonals = Diagonals::new(cells.n, shape, &cells.vetoes, 0);
        inputs.push((slot * frame.len()) as u32);
        inputs.extend(shape.0);
        inputs.extend(diagonals.busiest_first());
        records.contested = records.contested.max(diagonals.contested);
    }
    records
}

impl Summer for Worker<'_> {
    fn sum_each(
        &mut self,
        units: &[Unit],
        stop: Stop<'_>,
        each: &mut Each<'_>,
    ) -> Result<(), Error> {
        self.sum_over(units, &mut summer::all_tiles, stop, each)
    }

    fn time(
        &mut self,
        before: Option<Unit>,
        units: &[Unit],
        random: &mut Random,
        stop: Stop<'_>,
    ) -> Result<f64, Error> {
        let shapes = before
            .and_then(|unit| Shape::for_unit(unit.white_rows, self.join.plan.n, |_, _| false));
        let table = |colour: usize| shapes.map(|shapes| Table { shape: shapes[colour], slot: 0 });
        self.at_hand = (before.map_or(0, |unit| unit.group), [0, 1].map(table));
        self.is_timed = true;
        summer::time_by_tiles(random, |tiles| self.sum_over(units, tiles, stop, &mut |_| Ok(())))
    }
}

/// Has the card and the CPU sum the same units: all of a small board, and some of this one, which
/// need the kernels that the count will.
pub(in crate::count) fn check_against_cpu(
    join: &Join,
    card: &Card,
    stop: Stop<'_>,
) -> Result<(), Error> {
    let small = Join::new(13);
    for (join, units) in
        [(&small, small.plan.units(0..small.plan.len()).collect()), (join, join.narrow_units())]
    {
        let sums = |summer: &mut dyn Summer| summer::sums(summer, &units, stop);
        let on_cpu = sums(&mut join::Worker::new(join, Detected::new(Backend::default())?)?)?;
        if sums(&mut Worker::new(join, card)?)? != on_cpu {
            return Err(card.failed("it gave a wrong answer in its check against the CPU"));
        }
    }
    Ok(())
}
