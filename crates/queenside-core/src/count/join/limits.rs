//! The sizes that bound a CPU thread's memory, and choose between its ways of working.
//!
//! They change the speed, and never a result. Tests set them low, to make a small board take the
//! ways of a large one.

use super::sizes;
use crate::count::pairs::ByParity;
use crate::count::plan::line_counts;

/// How a table's cells are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The dense way, with so many queens of each side fixed.
    Dense(ByParity<usize>),
    Sparse,
}

#[derive(Clone, Copy, Debug)]
pub struct CpuLimits {
    /// The most halves in a strip of a tile with many partners.
    pub strip_len: usize,
    /// The most placements of a strip that are in memory at once. More are joined in turns.
    pub list_len: usize,
    /// Room for the shorter lists that the filter makes, in placements.
    pub scratch_len: usize,
    /// The most placements with one number of queens that the catalogue keeps.
    pub catalogue_len: usize,
    /// The lowest bit that a diagonal gets. Raising it makes a small board use the high bits.
    pub first_bit: usize,
    /// The sparse leaf takes two lists once the shorter fits in this many slices...
    pub leaf_slices: usize,
    /// ...and the longer has at most this many placements.
    pub leaf_probes: usize,
    /// The way to join every table that can be joined so. Without one, a cost model chooses.
    pub forced_way: Option<Way>,
    /// About the most placements in a strip of the dense join.
    pub dense_list_len: usize,
    /// If one of the dense kernel's bytes counts this far, it may have saturated. The table is then
    /// joined again in another way.
    pub dense_count: u8,
    /// The value at which one of the dense kernel's 16-bit sums may have saturated.
    pub dense_sum: u16,
}

/// The longest list. With the scratch room, lists this long take 360 MB.
const MAX_LIST_LEN: usize = 6_000_000;

impl CpuLimits {
    pub fn new(n: usize) -> Self {
        let list_len = MAX_LIST_LEN.min(2 * sizes::longest_list(line_counts(n).even, n) as usize);
        Self {
            // A tile's 900 x 900 byte counters fit in a core's second-level cache.
            strip_len: 900,
            list_len,
            scratch_len: 3 * list_len,
            // 128 MB.
            catalogue_len: 1 << 25,
            first_bit: 0,
            leaf_slices: 1,
            leaf_probes: 800,
            forced_way: None,
            dense_list_len: 1 << 20,
            dense_count: u8::MAX,
            dense_sum: u16::MAX,
        }
    }

    /// Limits that save memory: no catalogue, and short lists and strips.
    pub fn frugal(n: usize) -> Self {
        let usual = Self::new(n);
        let list_len = usual.list_len.min(MAX_LIST_LEN / 64);
        Self {
            strip_len: usual.strip_len / 3,
            list_len,
            scratch_len: 3 * list_len,
            catalogue_len: 0,
            ..usual
        }
    }

    /// The most odd halves in a strip of the dense join.
    pub fn longest_dense_strip(self, placements_per_half: f64) -> usize {
        let by_memory = self.dense_list_len as f64 / placements_per_half;
        (by_memory as usize).clamp(1, 2 * self.strip_len)
    }

    /// The most halves in a strip of the sparse way, such that a tile's counters fit the cache.
    ///
    /// `surplus` is how many more queens the colour has than the other. The more it has, the fewer
    /// pairs there are to count. Cache misses then matter less than giving the filter long lists.
    pub fn longest_strip(self, surplus: usize) -> usize {
        match surplus {
            ..=2 => self.strip_len,
            3..=6 => 2 * self.strip_len,
            _ => 3 * self.strip_len,
        }
    }

    /// Lists vary about their typical length, so we aim to fill only a part of the room.
    pub fn usual_list_len(self) -> f64 {
        0.7 * self.list_len as f64
    }
}
