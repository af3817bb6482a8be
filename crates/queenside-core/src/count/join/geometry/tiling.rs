//! A table's joined cells in tiles, each small enough for a core's cache and a thread's memory.
//!
//! The joined halves of each parity are cut into *strips*. An even strip and an odd one make a
//! *tile*, which is joined by itself, and numbers its own cells from 0:
//!
//! ```text
//! cell in the tile = position in the even strip + stride x position in the odd strip
//! ```
//!
//! Each placement carries its own summand in its *tag*, so one addition gives the cell of a pair.
//! The summand is shifted up by [`SLOT_BITS`], which leaves the low bits for other uses.

use super::cells::{Cells, Half};
use super::copies::MAX_VETOES;
use crate::common::{bits, small_sort};
use crate::count::join::limits::CpuLimits;
use crate::count::join::sizes;
use crate::count::pairs::{ByParity, Parity};
use crate::count::plan::{LineSet, line_counts};
use crate::simd::MAX_LANES;

/// The most placements in a slice: one for each bit of the widest vector. Each has a *slot*.
pub const SLOTS: usize = 32 * MAX_LANES;
/// A tag has this many free low bits, which is enough for the number of a slot.
pub const SLOT_BITS: u32 = SLOTS.ilog2();
/// What the rest of a tag can number.
pub const MAX_TILE_CELLS: usize = 1 << (u32::BITS - SLOT_BITS);

pub struct Tiling {
    pub cells: Cells,
    pub strips: ByParity<Vec<Strip>>,
    /// The length of the longest even strip.
    pub stride: usize,
    /// Where a tile's lists are too long for the memory, it is joined once for each square of one
    /// queen of this side. That shortens her side's list by the number of her squares, and the other
    /// side's to the placements that spare her. Smaller tiles would fit too, but drop no pair.
    pub fixed_queen: Option<Parity>,
}

pub type Tile<'a> = ByParity<&'a Strip>;

pub struct Strip {
    pub sets: Vec<LineSet>,
    /// The place of each set in the table. In a strip that has every half of the table, they are
    /// 0, 1, 2 and so on.
    pub places: Vec<u16>,
    /// One for every possible set of columns, by its index.
    pub labels: Vec<Label>,
}

/// What a strip says of a set of columns. For one of its halves: the tag and the vetoes.
#[derive(Clone, Copy, PartialEq)]
pub struct Label(u32);

impl Label {
    /// No half of the strip has all these columns, so a search that has taken them can give up.
    pub const DEAD_END: Self = Self(u32::MAX);
    /// Some half of the strip has these columns, and more.
    const ON_THE_WAY: Self = Self(0);

    fn of_half(summand: usize, vetoes: u16) -> Self {
        Self((summand as u32) << SLOT_BITS | u32::from(vetoes))
    }

    pub fn tag(self) -> u32 {
        self.0 >> SLOT_BITS << SLOT_BITS
    }

    /// A bit for each veto.
    pub fn vetoes(self) -> usize {
        self.0 as usize % (1 << MAX_VETOES)
    }
}

impl Tiling {
    pub fn new(cells: Cells, limits: CpuLimits) -> Self {
        let lines = line_counts(cells.n);
        let queens = cells.queens();
        let surplus = (2 * (queens.even + queens.odd)).saturating_sub(cells.n);
        let per_half =
            ByParity::from_fn(|side| sizes::placements_per_half(lines[side], queens[side]));
        let by_cache =
            ByParity::from_fn(|side| cells.strip_len(side, limits.longest_strip(surplus)));
        let list_len = |side| by_cache[side] as f64 * per_half[side];
        let longer =
            if list_len(Parity::Even) > list_len(Parity::Odd) { Parity::Even } else { Parity::Odd };
        let is_too_long = list_len(longer) > limits.usual_list_len() && queens[longer] > 0;
        let fixed_queen = is_too_long.then_some(longer);
        let mut strip_len = by_cache;
        if let Some(side) = fixed_queen {
            // Her side's list must fit whole, or the other's would be searched again for each part.
            let by_memory = limits.usual_list_len() * lines[side] as f64 / per_half[side];
            strip_len[side] = cells.strip_len(side, (by_memory as usize).clamp(1, by_cache[side]));
        }
        assert!(strip_len.even * strip_len.odd <= MAX_TILE_CELLS);

        let stride = strip_len.even;
        let strips = ByParity::from_fn(|parity| {
            // In ascending order, neighbouring halves share their high columns. A search for one
            // strip's placements then meets its dead ends early.
            let mut halves = cells.joined[parity].clone();
            // One strip with every half is better in the table's order, to be stored line by line.
            if strip_len[parity] == cells.halves[parity] {
                small_sort::sort_by_key(&mut halves, |half| half.place);
            }
            let step = if parity == Parity::Even { 1 } else { stride };
            let strips = halves.chunks(strip_len[parity]);
            strips.map(|halves| Strip::new(halves, step, lines[parity])).collect()
        });
        Self { cells, strips, stride, fixed_queen }
    }

    /// About the most memory that the two tilings of a group take. Nearly all of it is labels.
    pub fn bytes_for_both_colours(n: usize, limits: CpuLimits) -> usize {
        let lines = line_counts(n).even;
        let strips_of_side = |queens| {
            let by_memory =
                limits.usual_list_len() * lines as f64 / sizes::placements_per_half(lines, queens);
            let strip_len = limits.longest_strip(0).min(by_memory as usize).max(1);
            (sizes::subsets(lines, queens) as usize).div_ceil(strip_len)
        };
        // Where one colour's two sides have the most strips, the other's have about one each.
        let strips = 2 * (0..=lines).map(strips_of_side).max().unwrap_or(0) + 2;
        strips * (size_of::<Label>() << lines)
    }

    /// The number of tiles.
    pub fn tiles(&self) -> usize {
        self.strips.even.len() * self.strips.odd.len()
    }

    pub fn tile(&self, number: usize) -> Tile<'_> {
        let ByParity { even, odd } = &self.strips;
        ByParity { even: &even[number / odd.len()], odd: &odd[number % odd.len()] }
    }
}

impl Strip {
    /// The half at position i has the summand `i * step`.
    fn new(halves: &[Half], step: usize, lines: usize) -> Self {
        let mut labels = vec![Label::DEAD_END; 1 << lines];
        for (position, half) in halves.iter().enumerate() {
            labels[half.set.index()] = Label::of_half(position * step, half.vetoes);
        }
        // A subset is a lesser number than its set, so one pass downwards reaches all of them.
        for set in (0..labels.len()).rev() {
            if labels[set] != Label::DEAD_END {
                for column in bits::members(set as u64) {
                    labels[set ^ 1 << column] = Label::ON_THE_WAY;
                }
            }
        }
        let sets = halves.iter().map(|half| half.set).collect();
        let places = halves.iter().map(|half| half.place).collect();
        Self { sets, places, labels }
    }
}
