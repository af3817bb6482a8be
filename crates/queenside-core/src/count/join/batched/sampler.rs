//! Timing the batched join for an estimate.
//!
//! A block of strands takes minutes on a large board. So of the block that some units are in, we fill a few
//! lines of one batch and multiply a few cells of one round, and scale both times up. Costly batches are
//! chosen more often, and count for less in proportion.

use std::hint::black_box;
use std::ops::Range;

use web_time::Instant;

use super::branching::Branching;
use super::evaluator::joined_together;
use super::group::GroupLayout;
use super::limits::BatchLimits;
use super::lines::LineFiller;
use super::products::{Filled, Products};
use super::rounds::Rounds;
use super::tables::{self, Batch, Storage};
use crate::common::Error;
use crate::common::backend::Detected;
use crate::common::random::Random;
use crate::common::stop::Stop;
use crate::count::join::{CpuSampler, Join, UnitSampler};
use crate::count::pairs::{ByColour, Colour};

/// The sampler stores no more cells than this, and lets them stand for all. They are still far more than
/// a cache holds, and than a few lines have.
const MOST_CELLS: usize = 1 << 18;

pub struct BatchSampler<'a> {
    join: &'a Join,
    backend: Detected,
    limits: BatchLimits,
    filler: LineFiller,
    storage: Storage,
    /// How many cells that has room for: a power of two.
    cells: usize,
    /// The sampler for the groups that batches cannot do, made on first use.
    one_by_one: Option<CpuSampler<'a>>,
}

impl<'a> BatchSampler<'a> {
    pub fn new(join: &'a Join, backend: Detected, limits: BatchLimits) -> Result<Self, Error> {
        let limits = limits.for_backend(backend);
        let ByColour { white, black } = join.most_batched_cells();
        let cells = MOST_CELLS.min(white.max(black).next_power_of_two());
        let mut storage = Storage::new((cells * tables::stride(limits.tables())) as u64)?;
        // Page faults must not fall into a timed sample.
        storage.numbers_mut().fill(1);
        Ok(Self {
            join,
            backend,
            limits,
            filler: LineFiller::new(backend, limits),
            storage,
            cells,
            one_by_one: None,
        })
    }

    /// About the most memory that one takes.
    pub fn bytes(join: &Join, limits: BatchLimits) -> u64 {
        let storage = (MOST_CELLS * tables::stride(limits.tables()) * size_of::<u16>()) as u64;
        // It makes few of a layout's ladders.
        storage
            + GroupLayout::most_bytes(join.plan.n) / 4
            + LineFiller::most_bytes(join.plan.n, limits)
    }

    /// The seconds that filling all of the batches would take.
    fn filling(
        &mut self,
        group: &GroupLayout,
        rounds: &Rounds,
        random: &mut Random,
        stop: Stop<'_>,
    ) -> Result<f64, Error> {
        let n = self.join.plan.n;
        let mut choices = Vec::new();
        for colour in Colour::BOTH {
            let layout = &group.layouts[colour];
            let patterns: usize = layout.widths.iter().map(|width| width.patterns.len()).sum();
            for rows in &rounds.batches[colour] {
                let cost =
                    Branching::new(n, rows, layout.typical_ladder(), self.limits.lines).cost();
                choices.push((cost * patterns as f64, (rows, layout)));
            }
        }
        let ((rows, layout), batches) = choose(choices, random);
        let batch = Batch::new(n, rows, layout, self.limits.lines);
        let tasks = layout.widths.iter().flat_map(|width| {
            let cells = width.cells_of_a_pattern();
            width
                .patterns
                .chunks(batch.lines)
                .map(move |some| ((some.len() * cells) as f64, (width, some)))
        });
        let ((width, patterns), tasks) = choose(tasks.collect(), random);
        for frame in &width.frames {
            frame.ladder();
        }
        let cells = &mut self.storage.numbers_mut()
            [..patterns.len() * width.cells_of_a_pattern() * batch.stride()];
        loop {
            let bytes_before = self.filler.bytes();
            let started = Instant::now();
            batch.fill_patterns(&mut self.filler, width, patterns, cells, stop)?;
            // A long count has next to no page faults, so a sample that took much new memory is done again.
            if self.filler.bytes() <= bytes_before + bytes_before / 8 {
                return Ok(started.elapsed().as_secs_f64() * tasks * batches);
            }
        }
    }

    /// The seconds that multiplying in all of the rounds would take.
    fn multiplying(&self, group: &GroupLayout, rounds: &Rounds, random: &mut Random) -> f64 {
        let round = &rounds.rounds[random.below(rounds.rounds.len())];
        let slots = Vec::from_iter(round.units.iter().filter_map(|&(_, tables)| tables));
        let tables = ByColour::from_fn(|colour| Filled {
            layout: &group.layouts[colour],
            numbers: self.storage.numbers(),
            stride: tables::stride(rounds.batches[colour][round.batches[colour]].tails.len()),
            cell_bits: self.cells - 1,
        });
        let products = Products::new(&group.columns, tables, &slots);
        let even_places = &group.even_places[random.below(group.even_places.len())];
        let started = Instant::now();
        black_box(products.sums(even_places, self.backend));
        let share = even_places.len() as f64 / (rounds.rounds.len() * group.columns.width()) as f64;
        started.elapsed().as_secs_f64() / share
    }
}

impl UnitSampler for BatchSampler<'_> {
    fn seconds(
        &mut self,
        numbers: Range<u64>,
        random: &mut Random,
        stop: Stop<'_>,
    ) -> Result<f64, Error> {
        let plan = &self.join.plan;
        let block_len = plan.version.block_len(plan.n);
        let block_start = numbers.start / block_len * block_len;
        let block =
            Vec::from_iter(plan.units(block_start..plan.len().min(block_start + block_len)));
        let mut end = block_start;
        let reaches_them = |units: &&[_]| {
            end += units.len() as u64;
            end > numbers.start
        };
        let units = joined_together(&block, self.limits.strands)
            .find(reaches_them)
            .expect("they are in it");

        let Some(group) = GroupLayout::new(plan, units[0].group) else {
            let sampler = self
                .one_by_one
                .take()
                .map_or_else(|| CpuSampler::new(self.join, self.backend), Ok)?;
            return self.one_by_one.insert(sampler).seconds(numbers, random, stop);
        };
        let rounds = Rounds::new(plan.n, units, self.limits.tables());
        if rounds.batches.white.is_empty() {
            return Ok(0.0);
        }
        let seconds = self.filling(&group, &rounds, random, stop)?
            + self.multiplying(&group, &rounds, random);
        Ok(seconds * numbers.count() as f64 / units.len() as f64)
    }
}

/// One of the choices, each with a chance in proportion to its weight; and one over that chance.
fn choose<T>(mut choices: Vec<(f64, T)>, random: &mut Random) -> (T, f64) {
    // A choice with next to no chance would swamp the estimate when it came, so each gets some more.
    let least = choices.iter().map(|(weight, _)| weight).sum::<f64>() / (8 * choices.len()) as f64;
    choices.iter_mut().for_each(|(weight, _)| *weight += least);
    let total: f64 = choices.iter().map(|(weight, _)| weight).sum();
    let mut left = total * random.below(1 << 30) as f64 / f64::from(1 << 30);
    let reaches_it = |(weight, _): &(f64, T)| {
        left -= weight;
        left < 0.0
    };
    let index = choices.iter().position(reaches_it).unwrap_or(choices.len() - 1);
    let (weight, chosen) = choices.swap_remove(index);
    (chosen, total / weight)
}
