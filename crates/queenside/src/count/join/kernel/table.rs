//! The table that probes index: for two squares, the placements of a slice that spare both.
//!
//! ```text
//! | none | all | rows 0 and 1: width² entries | rows 2 and 3 | ... | a last odd row: width entries |
//! ```

use bytemuck::{Zeroable, must_cast};

use super::{Layer, Simd, Slice};
use crate::count::join::class::{Class, Placement};
use crate::count::join::line_set::LineSet;

/// Matches nothing: pads a list.
const NONE: usize = 0;
/// Matches every placement: the probe that has no queens.
const ALL: usize = 1;
const FIRST_PAIR: usize = 2;
const LEN: usize = FIRST_PAIR + LineSet::MAX_LINES / 2 * LineSet::MAX_LINES.pow(2);

/// A place in the table, always inside it. It counts in units of eight bytes, the largest scale
/// that an x86 address can apply for free.
#[derive(Clone, Copy)]
pub struct Entry(u16);

impl Entry {
    #[inline]
    fn new(index: usize) -> Self {
        const UNITS_PER_SLICE: usize = size_of::<Slice>() / size_of::<u64>();
        const { assert!(LEN * UNITS_PER_SLICE <= u16::MAX as usize) };
        assert!(index < LEN);
        Self((index * UNITS_PER_SLICE) as u16)
    }
}

/// How the table is laid out for the probes of one row set.
pub struct Layout {
    queens: usize,
    width: usize,
    /// The two diagonals of each square of those rows, row by row.
    diagonals: Vec<[usize; 2]>,
}

impl Layout {
    pub fn new(class: Class, rows: LineSet) -> Self {
        let squares = |row| (0..class.width).map(move |column| class.diagonals(row, column));
        Self {
            queens: rows.len(),
            width: class.width,
            diagonals: rows.members().flat_map(squares).collect(),
        }
    }

    pub(super) fn entries_per_probe(&self) -> usize {
        self.queens.div_ceil(2).max(1)
    }

    /// Appends a list of probes, padded to an even number.
    pub fn encode(&self, list: &[Placement], entries: &mut Vec<Entry>) {
        for probe in list {
            entries.extend((0..self.entries_per_probe()).map(|pair| {
                let (start, upper) = (FIRST_PAIR + pair * self.width.pow(2), 2 * pair);
                Entry::new(match self.queens - upper {
                    0 => ALL,
                    1 => start + probe.column(upper),
                    _ => start + probe.column(upper) * self.width + probe.column(upper + 1),
                })
            }));
        }
        entries.extend(std::iter::repeat_n(
            Entry::new(NONE),
            list.len() % 2 * self.entries_per_probe(),
        ));
    }
}

pub(super) struct Table(Box<[Slice; LEN]>);

impl Table {
    pub fn new() -> Self {
        Self(vec![Slice::EMPTY; LEN].try_into().expect("the lengths are equal"))
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, layer: &Layer, layout: &Layout) {
        self.0[ALL] = layer.present;
        // The odd lines of n = 1 have no width.
        let width = layout.width.max(1);
        let mut lower = [S::Bits::zeroed(); LineSet::MAX_LINES];
        for (rows, part) in
            layout.diagonals.chunks(2 * width).zip(self.0[FIRST_PAIR..].chunks_mut(width * width))
        {
            let (upper_row, lower_row) = rows.split_at(width);
            if lower_row.is_empty() {
                for (entry, &square) in part.iter_mut().zip(upper_row) {
                    entry.0 = must_cast(sparing(simd, layer, square));
                }
                break;
            }
            for (lower, &square) in lower.iter_mut().zip(lower_row) {
                *lower = sparing(simd, layer, square);
            }
            for (entries, &square) in part.chunks_mut(width).zip(upper_row) {
                let upper = sparing(simd, layer, square);
                for (entry, &lower) in entries.iter_mut().zip(&lower) {
                    entry.0 = must_cast(simd.and(upper, lower));
                }
            }
        }
    }

    /// The placements that share no diagonal with this probe.
    #[inline(always)]
    pub fn matches<S: Simd, const ENTRIES: usize>(
        &self,
        simd: S,
        probe: &[Entry; ENTRIES],
    ) -> S::Bits {
        let mut matches = must_cast(self.get(probe[0]).0);
        for &entry in &probe[1..] {
            matches = simd.and(matches, must_cast(self.get(entry).0));
        }
        matches
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn get(&self, entry: Entry) -> &Slice {
        // SAFETY: `Entry::new` makes every entry the offset of one of the table's `LEN` slices.
        unsafe { &*self.0.as_ptr().cast::<u64>().add(entry.0.into()).cast() }
    }
}

/// The placements that spare both diagonals of a square.
#[inline(always)]
fn sparing<S: Simd>(simd: S, layer: &Layer, [first, second]: [usize; 2]) -> S::Bits {
    simd.and(must_cast(layer.sparing[first].0), must_cast(layer.sparing[second].0))
}
