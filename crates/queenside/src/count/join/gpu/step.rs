//! How one colour's tables are cut into steps that fit the card: one tile of several tables each.

use super::super::cells::Cells;
use super::super::cost;
use super::super::line_set::halves;
use super::card::Kernel;
use super::lane::Lane;
use super::limits::Limits;
use super::{THREADS, fault};
use crate::Error;
use crate::count::run::Stop;

/// The words of a table's record in the inputs.
pub(super) const RECORD: usize = 69;
/// The queens that an invocation places in all ways.
const TAIL: usize = 4;
/// Every list has this much room to spare, since short ones vary most.
const SPARE: usize = 256;

pub(super) struct Steps {
    sides: [Side; 2],
    limits: Limits,
    /// The lists are sorted by so many of the busiest diagonals.
    key_bits: u32,
}

struct Side {
    /// In the inputs.
    first_half: usize,
    halves: usize,
    strip_len: usize,
    queens: usize,
    prefixes: usize,
    room: usize,
}

/// The tables to fill.
pub(super) struct Records {
    /// In the inputs.
    pub first: usize,
    pub len: usize,
    /// The most diagonals that both sides of one can reach.
    pub contested: usize,
}

impl Steps {
    /// `first_halves` are in the inputs.
    pub fn new(cells: &Cells, first_halves: [usize; 2], limits: Limits) -> Result<Self, Error> {
        let side = |parity: usize| {
            let queens = cells.queens()[parity];
            let prefixes = (if queens < TAIL { 1 } else { TAIL + 1 }..=queens).product();
            let room_each = limits.slack * cost::typical_list(halves(cells.n)[parity], queens);
            let that_fit = ((limits.placements / 2 - 2 * SPARE) as f64 / room_each) as usize;
            let most = that_fit.min(limits.strip).min((1 << 31) / prefixes);
            if most == 0 {
                return Err(fault("the card's buffers are too small for a board of this size"));
            }
            let strip_len = cells.strip_len(parity, most);
            let room = ((strip_len as f64 * room_each) as usize + SPARE).next_multiple_of(32);
            let (first_half, halves) = (first_halves[parity], cells.joined[parity].len());
            Ok(Side { first_half, halves, strip_len, queens, prefixes, room })
        };
        let sides = [side(0)?, side(1)?];
        // A few buckets for each word of 32 placements, and at least one for each thread of the scan.
        let key_bits = (sides[0].room.max(sides[1].room) / 8).max(THREADS).ilog2().min(16);
        Ok(Self { sides, limits, key_bits })
    }

    pub fn tiles(&self) -> usize {
        self.sides.iter().map(Side::strips).product()
    }

    /// Starts the steps that fill one tile of each table.
    pub fn fill(
        &self,
        tile: usize,
        tables: &Records,
        lane: &mut Lane<'_>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let Limits { placements, workgroups, rounds, .. } = self.limits;
        let [even, odd] = &self.sides;
        let strips = [(even, tile / odd.strips(), 0), (odd, tile % odd.strips(), even.room)];
        let sides = strips.map(|(side, strip, start)| side.fields(strip, start, workgroups));
        let placing =
            sides.iter().map(|&[_, _, prefixes, .., turns, _]| prefixes.div_ceil(turns * THREADS));
        let placing = placing.max().expect("there are two");

        let sliced = usize::from(odd.room < even.room);
        let (short, long) = (self.sides[sliced].room, self.sides[1 - sliced].room);
        let digits = tables.contested.div_ceil(5).max(6);
        let joining =
            [short.div_ceil(32 * lane.card.words(digits)), long.div_ceil(32 * THREADS * rounds)];
        // Lists of up to eight queens have too few pairs for that.
        let may_wrap = even.queens.max(odd.queens) > 8;

        let at_once = (placements / (short + long).max(2 << self.key_bits)).min(workgroups);
        for first in (0..tables.len).step_by(at_once) {
            stop.check()?;
            let (record, len) = (tables.first + first * RECORD, at_once.min(tables.len - first));
            // `Step` in `shaders/step.wgsl`.
            let rest = [
                record,
                short + long,
                placements,
                self.key_bits as usize,
                sliced,
                rounds,
                may_wrap.into(),
                3,
            ];
            let step: Vec<_> =
                sides.iter().flatten().chain(&rest).map(|&word| word as u32).collect();
            let dispatches = [
                (Kernel::Count, [placing, 2, len]),
                (Kernel::Scan, [1, 2, len]),
                (Kernel::Scatter, [placing, 2, len]),
                (Kernel::Summarise, [long.div_ceil(32 * THREADS), 2, len]),
                (Kernel::Join { digits }, [joining[0], joining[1], len]),
            ];
            lane.run(&step, (2 * len) << self.key_bits, &dispatches)?;
        }
        Ok(())
    }
}

impl Side {
    fn strips(&self) -> usize {
        self.halves.div_ceil(self.strip_len)
    }

    /// `Side` in `shaders/step.wgsl`.
    fn fields(&self, strip: usize, start: usize, workgroups: usize) -> [usize; 8] {
        let first = strip * self.strip_len;
        let all_prefixes = self.strip_len.min(self.halves - first) * self.prefixes;
        let turns = all_prefixes.div_ceil(THREADS * workgroups);
        [
            self.first_half + 2 * first,
            self.prefixes,
            all_prefixes,
            self.queens,
            start,
            self.room,
            turns,
            0,
        ]
    }
}
