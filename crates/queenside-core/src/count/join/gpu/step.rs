//! Filling one colour's tables in *steps* that fit the card. A step joins one tile of several
//! tables, by five dispatches.
//!
//! Placements are found in parallel. A *prefix* gives a column to each of a side's queens but the
//! last four, whether they clash or not. An invocation checks its prefix, and then tries the 24 ways
//! to place the rest.

use super::batch::TableSlot;
use super::card::Kernel;
use super::channel::Channel;
use super::limits::GpuLimits;
use super::{MARK_STEPS, THREADS, buffers_too_small};
use crate::common::Error;
use crate::common::stop::Stop;
use crate::count::join::geometry::{Cells, DiagonalBits, OpenSquares};
use crate::count::join::sizes;
use crate::count::pairs::{ByParity, Parity};
use crate::count::plan::{LineSet, line_counts};

/// The words of a table's record: its first cell, two sets of rows, 64 diagonals and two vetoes.
const RECORD: usize = 69;
/// The queens that come after a prefix.
const TAIL: usize = 4;
/// Every list has this much room to spare, since short ones vary most.
const SPARE: usize = 256;

/// The tables to fill.
pub struct TableRecords {
    /// Where they start in the inputs.
    first: usize,
    len: usize,
    /// The most contested diagonals that one of them has.
    contested: usize,
}

impl TableRecords {
    /// Adds each table's record to the inputs, as `shaders/step.wgsl` reads it.
    pub fn add(tables: &[TableSlot], cells: &Cells, inputs: &mut Vec<u32>) -> Self {
        let mut records = Self { first: inputs.len(), len: tables.len(), contested: 0 };
        for &TableSlot { shape, slot } in tables {
            let open = OpenSquares::new(cells.n, shape, |_, _| LineSet::ALL);
            let diagonals = DiagonalBits::new(&open, &cells.veto_shares, 0);
            inputs.extend([(slot * cells.len()) as u32, shape.sides.even, shape.sides.odd]);
            inputs.extend(diagonals.busiest_first());
            records.contested = records.contested.max(diagonals.contested);
        }
        records
    }
}

pub struct Steps {
    sides: ByParity<SideStrips>,
    limits: GpuLimits,
    /// The lists are sorted by so many of the busiest diagonals.
    key_bits: usize,
}

impl Steps {
    /// `joined_halves` says where those start in the inputs.
    pub fn new(
        cells: &Cells,
        joined_halves: ByParity<usize>,
        limits: GpuLimits,
    ) -> Result<Self, Error> {
        let side = |parity| SideStrips::new(cells, parity, joined_halves[parity], limits);
        let sides = ByParity { even: side(Parity::Even)?, odd: side(Parity::Odd)? };
        // A few buckets for each word of 32 placements, and at least one for each thread of the scan.
        let buckets = (sides.even.room.max(sides.odd.room) / 8).max(THREADS);
        Ok(Self { sides, limits, key_bits: buckets.ilog2().min(16) as usize })
    }

    pub fn tiles(&self) -> usize {
        self.sides.even.strips() * self.sides.odd.strips()
    }

    /// Starts the steps that fill one tile of each table.
    pub fn fill(
        &self,
        tile: usize,
        tables: &TableRecords,
        channel: &mut Channel<'_>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let GpuLimits { placements, workgroups, rounds, .. } = self.limits;
        let ByParity { even, odd } = &self.sides;
        let even_job = even.job(tile / odd.strips(), 0, workgroups);
        let odd_job = odd.job(tile % odd.strips(), even.room, workgroups);
        let placing = even_job.workgroups().max(odd_job.workgroups());

        // The shorter list is sliced, and the longer one probes it.
        let slices_odd = odd.room < even.room;
        let (short, long) = if slices_odd { (odd.room, even.room) } else { (even.room, odd.room) };
        let digits = tables.contested.div_ceil(5).max(6);
        let slices = short.div_ceil(32 * channel.card.slice_words(digits));
        let probe_runs = long.div_ceil(32 * THREADS * rounds);
        // With up to eight queens a side, a cell has at most 8! x 8! pairs, which fits in 32 bits.
        let may_wrap = even.queens.max(odd.queens) > 8;

        let table_room = short + long;
        let table_buckets = 2 << self.key_bits;
        let at_once = (placements / table_room.max(table_buckets)).min(workgroups);
        for first in (0..tables.len).step_by(at_once) {
            stop.check()?;
            let len = at_once.min(tables.len - first);
            // The fields of `Step` in `shaders/step.wgsl` that follow its two sides.
            let rest = [
                tables.first + first * RECORD,
                table_room,
                placements,
                self.key_bits,
                slices_odd.into(),
                rounds,
                may_wrap.into(),
                MARK_STEPS,
            ];
            let job = [even_job.words(), odd_job.words(), rest];
            let job: Vec<_> = job.as_flattened().iter().map(|&word| word as u32).collect();
            let dispatches = [
                (Kernel::Count, [placing, 2, len]),
                (Kernel::Scan, [1, 2, len]),
                (Kernel::Scatter, [placing, 2, len]),
                (Kernel::Summarise, [long.div_ceil(32 * THREADS), 2, len]),
                (Kernel::Join { digits }, [slices, probe_runs, len]),
            ];
            channel.run(&job, len * table_buckets, &dispatches)?;
        }
        Ok(())
    }
}

/// One side's halves, cut into strips whose lists fit the card.
struct SideStrips {
    /// Where the halves start in the inputs.
    first_half: usize,
    halves: usize,
    strip_len: usize,
    queens: usize,
    /// How many each half has.
    prefixes: usize,
    /// The most placements that a strip's list can hold.
    room: usize,
}

impl SideStrips {
    fn new(
        cells: &Cells,
        parity: Parity,
        first_half: usize,
        limits: GpuLimits,
    ) -> Result<Self, Error> {
        let queens = cells.queens()[parity];
        // A side with too few queens for a tail has them all in its prefix.
        let prefixes = if queens < TAIL { 1..=queens } else { TAIL + 1..=queens }.product();
        let typical = sizes::placements_per_half(line_counts(cells.n)[parity], queens);
        let room_per_half = limits.slack * typical;
        let by_memory = ((limits.placements / 2 - 2 * SPARE) as f64 / room_per_half) as usize;
        // The shader numbers a strip's prefixes in 32 bits.
        let by_prefixes = (1 << 31) / prefixes;
        let most = limits.strip_len.min(by_memory).min(by_prefixes);
        if most == 0 {
            return Err(buffers_too_small());
        }
        let strip_len = cells.strip_len(parity, most);
        let room = ((strip_len as f64 * room_per_half) as usize + SPARE).next_multiple_of(32);
        let halves = cells.joined[parity].len();
        Ok(Self { first_half, halves, strip_len, queens, prefixes, room })
    }

    fn strips(&self) -> usize {
        self.halves.div_ceil(self.strip_len)
    }

    /// Finding one strip's list, which goes to `start` within its table's room.
    fn job(&self, strip: usize, start: usize, most_workgroups: usize) -> SideJob {
        let first = strip * self.strip_len;
        let all_prefixes = self.strip_len.min(self.halves - first) * self.prefixes;
        SideJob {
            halves: self.first_half + 2 * first,
            prefixes: self.prefixes,
            all_prefixes,
            queens: self.queens,
            start,
            room: self.room,
            turns: all_prefixes.div_ceil(THREADS * most_workgroups),
        }
    }
}

/// `Side` in `shaders/step.wgsl`, which explains the fields.
struct SideJob {
    halves: usize,
    prefixes: usize,
    all_prefixes: usize,
    queens: usize,
    start: usize,
    room: usize,
    turns: usize,
}

impl SideJob {
    fn words(&self) -> [usize; 8] {
        let Self { halves, prefixes, all_prefixes, queens, start, room, turns } = *self;
        [halves, prefixes, all_prefixes, queens, start, room, turns, 0]
    }

    fn workgroups(&self) -> usize {
        self.all_prefixes.div_ceil(self.turns * THREADS)
    }
}
