//! The even side's placements, in the form and the order in which the kernel reads them.

use std::ops::Range;

use super::lists::Lists;
use super::slice::{DUOS, WORDS};
use super::sums::STEP;
use crate::count::join::placements::packed::{self, COLUMN_BITS, PackedPlacement};
use crate::simd::{Job, Simd};

/// The most lists in a block. Their counts must fit in the first-level cache beside the entries.
pub const BLOCK: usize = 8 * STEP;
/// An entry's offset counts steps of two words. That makes it fit in 16 bits, and a CPU can scale
/// an index by those eight bytes for free.
pub const OFFSET_WORDS: usize = 2;

/// Consecutive lists with the same vetoes.
pub struct Block {
    /// The numbers of the block's lists among all lists.
    pub lists: Range<usize>,
    pub vetoes: u16,
    /// The most probes that one of them has.
    pub longest: usize,
    /// Where their probes start in [`Probes::offsets`].
    pub first_probe: usize,
    /// Where their sums start in a line of sums.
    pub first_step: usize,
}

/// One list of a block.
#[derive(Clone, Copy, Default)]
pub struct Turn {
    /// The list's number within the block.
    pub list: u32,
    pub len: u32,
}

#[derive(Default)]
pub struct Probes {
    pub blocks: Vec<Block>,
    /// The steps in a line of sums.
    pub steps: usize,
    /// The lists of each block, from the shortest to the longest. That order lets the CPU predict
    /// where the kernel's loops end.
    pub turns: Vec<Turn>,
    /// For each probe, in the order of the turns, the [`offset`] of each duo's entry.
    pub offsets: Vec<[u16; DUOS]>,
    /// The same probes, before they became offsets.
    packed: Vec<PackedPlacement>,
}

/// Where the entry is for a probe's duo, with its queens in these two columns.
#[inline(always)]
pub fn offset(duo: u16, [first, second]: [u16; 2], width: u16) -> u16 {
    ((duo * width + second) * width + first) * (WORDS / OFFSET_WORDS) as u16
}

/// Makes the probes from the lists of a side with `width` columns.
pub struct Arrange<'a> {
    pub probes: &'a mut Probes,
    pub from: Lists<'a>,
    pub width: usize,
}

impl Job for Arrange<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let Self { probes, from, width } = self;
        probes.blocks.clear();
        probes.steps = 0;
        probes.turns.resize(from.lists.len(), Turn::default());
        let mut first_list = 0;
        let mut end = 0;
        for alike in from.by_vetoes() {
            for block in alike.chunks(BLOCK) {
                let lists = first_list..first_list + block.len();
                first_list = lists.end;
                let turns = &mut probes.turns[lists.clone()];
                probes.blocks.push(Block {
                    lists,
                    vetoes: block[0].half.vetoes,
                    longest: block.iter().map(|list| list.len()).max().unwrap_or(0),
                    first_probe: end,
                    first_step: probes.steps,
                });
                probes.steps += block.len().div_ceil(STEP);
                sort_by_len(block.iter().map(|list| list.len()), turns);
                for turn in turns {
                    let len = turn.len as usize;
                    packed::make_room(&mut probes.packed, end + len);
                    let placements = from.with_read_ahead(&block[turn.list as usize]);
                    for at in (0..len.div_ceil(LANES)).map(|vector| vector * LANES) {
                        simd.store(&mut probes.packed, end + at, simd.load(placements, at));
                    }
                    end += len;
                }
            }
        }

        if probes.offsets.len() < end {
            probes.offsets.resize(end, [0; _]);
        }
        let placements = &mut probes.packed[..end];
        placements.iter_mut().for_each(|placement| *placement = placement.to_le());
        let duos: &[u8] = bytemuck::cast_slice(placements);
        for (i, (to, &duo)) in probes.offsets.as_flattened_mut().iter_mut().zip(duos).enumerate() {
            let columns = [u16::from(duo) % (1 << COLUMN_BITS), u16::from(duo) >> COLUMN_BITS];
            *to = offset(i as u16 % DUOS as u16, columns, width as u16);
        }
    }
}

/// A counting sort. Long lists stay unsorted, since one wrong prediction costs them little.
#[inline(always)]
fn sort_by_len(lens: impl Iterator<Item = usize> + Clone, turns: &mut [Turn]) {
    const LONG: usize = 63;
    let mut starts = [0u8; LONG + 1];
    for len in lens.clone() {
        starts[len.min(LONG)] += 1;
    }
    let mut shorter = 0;
    for start in &mut starts {
        shorter += std::mem::replace(start, shorter);
    }
    for (list, len) in (0..).zip(lens) {
        let start = &mut starts[len.min(LONG)];
        turns[usize::from(*start)] = Turn { list, len: len as u32 };
        *start += 1;
    }
}
