//! A table's joined cells in tiles, each small enough for a core's cache and a thread's memory.

use super::cells::{Cells, Half};
use super::copies;
use super::cost;
use super::kernel::{MAX_CELLS, SLOT_BITS};
use super::limits::Limits;
use super::line_set::{LineSet, halves};
use crate::bits;

pub(super) struct Layout {
    pub cells: Cells,
    /// The even and the odd halves that are joined.
    pub strips: [Vec<Strip>; 2],
    /// The cells in a line of a tile.
    pub stride: usize,
}

/// Some halves of one parity. An even strip and an odd one make a tile.
pub(super) struct Strip {
    pub sets: Vec<LineSet>,
    /// The place of each in the table. A strip of all halves has them in the table's order.
    pub places: Vec<u16>,
    /// By column set.
    pub labels: Vec<Label>,
}

/// What the placements on a column set add to the number of their cell in a tile, and their vetoes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Label(u32);

impl Label {
    /// No half of the strip has all these columns.
    pub const DEAD_END: Self = Self(u32::MAX);
    /// A half of the strip has these columns, and more.
    const ON_THE_WAY: Self = Self(0);

    pub fn tag(self) -> u32 {
        self.0 >> SLOT_BITS << SLOT_BITS
    }

    pub fn vetoes(self) -> usize {
        self.0 as usize % (1 << copies::MAX_PARTIAL_RULES)
    }
}

impl Layout {
    pub fn new(cells: Cells, limits: Limits) -> Self {
        let (lines, queens) = (halves(cells.n), cells.queens());
        let is_crowded = 2 * (queens[0] + queens[1]) > cells.n + 2;
        let strip_len = [0, 1].map(|parity| {
            let list_len = cost::typical_list(lines[parity], queens[parity]);
            cells.strip_len(parity, limits.strip_len(is_crowded, list_len))
        });
        assert!(strip_len[0] * strip_len[1] <= MAX_CELLS);
        let strips = [0, 1].map(|parity| {
            // Halves that are neighbours as numbers share columns, so a strip has few dead ends.
            let mut halves = cells.joined[parity].clone();
            if strip_len[parity] == cells.len[parity] {
                halves.sort_unstable_by_key(|half| half.place);
            }
            let step = if parity == 0 { 1 } else { strip_len[0] };
            halves
                .chunks(strip_len[parity])
                .map(|halves| Strip::new(halves, step, lines[parity]))
                .collect()
        });
        Self { cells, strips, stride: strip_len[0] }
    }

    /// About the most memory that the two layouts of a group take. Nearly all is labels.
    pub fn most_bytes(n: usize, limits: Limits) -> usize {
        let [lines, _] = halves(n);
        let strips = |queens| {
            let len = limits.strip_len(false, cost::typical_list(lines, queens));
            (cost::subsets(lines, queens) as usize).div_ceil(len)
        };
        (2 * (0..=lines).map(strips).max().unwrap_or(0) + 2) * (size_of::<Label>() << lines)
    }

    pub fn tiles(&self) -> usize {
        self.strips[0].len() * self.strips[1].len()
    }

    pub fn tile(&self, number: usize) -> [&Strip; 2] {
        let [evens, odds] = &self.strips;
        [&evens[number / odds.len()], &odds[number % odds.len()]]
    }
}

impl Strip {
    fn new(halves: &[Half], step: usize, lines: usize) -> Self {
        let mut labels = vec![Label::DEAD_END; 1 << lines];
        for (i, half) in halves.iter().enumerate() {
            labels[half.set.index()] =
                Label(((i * step) as u32) << SLOT_BITS | u32::from(half.vetoes));
        }
        for set in (0..labels.len()).rev() {
            if labels[set] != Label::DEAD_END {
                bits::members(set as u64)
                    .for_each(|bit| labels[set ^ 1 << bit] = Label::ON_THE_WAY);
            }
        }
        let (sets, places) = halves.iter().map(|half| (half.set, half.place)).unzip();
        Self { sets, places, labels }
    }
}
