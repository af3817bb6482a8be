//! One thread's work on a batch: a few lines of all its tables, from the first queen to the last.
//!
//! Where the bodies of one node would outgrow their room, the placements of the lead side are taken in
//! *portions*, and the cells add up over those.

use super::bodies::{Bodies, List, Queens, Visits, queens_of};
use super::ladder::{Ladder, Rung};
use super::layout::Frame;
use super::limits::BatchLimits;
use super::pass::{JoinPass, Tools};
use super::tables::Batch;
use crate::common::backend::Detected;
use crate::common::stop::Stop;
use crate::common::{Error, bits};
use crate::count::plan::LineSet;
use crate::simd::{self, Job, MAX_LANES, Simd};

pub struct LineFiller {
    backend: Detected,
    limits: BatchLimits,
    /// For each depth, the bodies of the node that was kept last. Each set of the ladder has a list for each line.
    kept: Vec<Bodies>,
    /// The ladder to all columns of a pattern, which it numbers from 0.
    lead_ladder: Ladder,
    tools: Tools,
}

/// The cells of some patterns in one frame.
pub struct Lines<'a> {
    pub patterns: &'a [LineSet],
    pub frame: &'a Frame,
    /// For each pattern, its cells in the batch's tables.
    pub cells: Vec<&'a mut [u16]>,
}

impl LineFiller {
    pub fn new(backend: Detected, limits: BatchLimits) -> Self {
        Self {
            backend,
            limits,
            kept: Vec::from_iter((0..=LineSet::MAX_LINES).map(|_| Bodies::new(limits.bodies))),
            lead_ladder: Ladder::new(&[LineSet(0)]),
            tools: Tools::new(limits.bodies),
        }
    }

    /// About the most that [`bytes`](Self::bytes) comes to.
    pub fn most_bytes(n: usize, limits: BatchLimits) -> u64 {
        // As measured on the batches with the longest lists: a line has up to 2^18 bodies at one depth for
        // n = 24 and 2.5 times as many for each row more, and all depths have up to five times as many as one.
        let for_a_line = f64::from(1 << 18) * 2.5f64.powi(n as i32 - 24);
        let bodies = limits.bodies.min(for_a_line as usize * limits.lines);
        let sums = 1 << 24;
        (5 * bodies * size_of::<[u32; 2]>() + sums) as u64
    }

    /// The memory that its lists and sums have taken so far.
    pub fn bytes(&self) -> usize {
        self.kept.iter().map(Bodies::bytes).sum::<usize>() + self.tools.sums.bytes()
    }

    /// Counts the cells of no more lines than a vector has blocks. It returns the slots of the tables in
    /// which a cell may be too low, since its sum has reached the limit.
    pub fn fill(
        &mut self,
        batch: &Batch,
        mut lines: Lines<'_>,
        stop: Stop<'_>,
    ) -> Result<Vec<usize>, Error> {
        // Slices need a power of two. A line too many repeats the last pattern, and is not stored.
        let mut patterns = lines.patterns.to_vec();
        patterns.resize(patterns.len().next_power_of_two(), patterns[patterns.len() - 1]);
        self.place_lead_side(batch.lead_rows, &patterns, lines.frame.overhang)?;

        let placements = self.kept[0].lists.clone();
        let most_portions =
            placements.iter().map(|list| list.len as usize).max().unwrap_or(0) / MAX_LANES;
        // Portions make the lists short and slow, so we try as few as possible. Too few fail early as a rule.
        let mut portions = 1;
        loop {
            match self.fill_in_portions(batch, &mut lines, &placements, portions, stop) {
                Err(Error::OutOfMemory) if portions <= most_portions => portions *= 2,
                end => return end,
            }
        }
    }

    /// `placements` are the lead side's list for each line.
    fn fill_in_portions(
        &mut self,
        batch: &Batch,
        lines: &mut Lines<'_>,
        placements: &[List],
        portions: usize,
        stop: Stop<'_>,
    ) -> Result<Vec<usize>, Error> {
        lines.cells.iter_mut().for_each(|cells| cells.fill(0));
        let ladder = lines.frame.ladder();
        let mut overflowed = Vec::new();
        for portion in 0..portions {
            self.kept[0].lists =
                placements.iter().map(|list| list.portion(portion, portions)).collect();
            for pass in &batch.tree.passes {
                stop.check()?;
                let (parents, children) = self.kept.split_at_mut(pass.depth);
                self.tools.sums.start(lines.frame.tail_halves.len(), pass.tables.len())?;
                let job = JoinPass {
                    pass,
                    rung: &ladder.rungs[pass.depth],
                    tail_len: ladder.queens() - pass.depth,
                    turns: placements.len(),
                    from: &parents[pass.depth - 1],
                    kept: &mut children[0],
                    tools: &mut self.tools,
                    risky_bits: self.limits.risky_bits,
                    cells: &mut lines.cells,
                    stride: batch.stride(),
                };
                let greatest = simd::run(self.backend, job)?;
                let slots = (pass.first_slot..).zip(&greatest.as_flattened()[..pass.tables.len()]);
                overflowed.extend(
                    slots.filter(|&(_, &sum)| sum >= self.limits.cell).map(|(slot, _)| slot),
                );
            }
        }
        Ok(overflowed)
    }

    /// Makes the bodies at depth 0: the placements of the lead side, in one list for each pattern.
    fn place_lead_side(
        &mut self,
        rows: u64,
        patterns: &[LineSet],
        overhang: usize,
    ) -> Result<(), Error> {
        let queens = rows.count_ones() as usize;
        if self.lead_ladder.queens() != queens {
            self.lead_ladder = Ladder::new(&[LineSet(bits::below(queens) as u16)]);
        }
        self.kept[0].start(patterns.len())?;
        for (above, row) in bits::members(rows).enumerate() {
            let queens_on = |pattern: &LineSet| {
                queens_of(
                    row,
                    bits::members(pattern.0.into()).map(|column| 2 * (overhang + column)),
                )
            };
            let [from, to] = self.kept.first_chunk_mut().expect("there is one for each depth");
            let job = GrowLeadSide {
                rung: &self.lead_ladder.rungs[above + 1],
                size: above + 1,
                queens: patterns.iter().map(queens_on).collect(),
                from,
                to,
                visits: &mut self.tools.visits[0],
            };
            simd::run(self.backend, job)?;
            self.kept.swap(0, 1);
        }
        Ok(())
    }
}

/// Adds one row's queen to the placements of the lead side.
struct GrowLeadSide<'a> {
    rung: &'a Rung,
    size: usize,
    /// The queens to add, for each line.
    queens: Vec<Queens>,
    from: &'a Bodies,
    to: &'a mut Bodies,
    visits: &'a mut Visits,
}

impl Job for GrowLeadSide<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> Self::Output {
        let Self { rung, size, queens, from, to, visits } = self;
        to.clear();
        for set in 0..rung.len {
            for (line, queens_of_line) in queens.iter().enumerate() {
                visits.set(simd, rung.sources(set, size), |source| {
                    from.lists[source * queens.len() + line]
                });
                to.add_list(simd, from, visits, queens_of_line)?;
                to.end_list::<LANES>(false);
            }
        }
        Ok(())
    }
}
