//! The sizes that bound a CPU thread's memory, and choose between its ways of working.
//!
//! They change the speed, and never a result. Tests set them low, to make a small board take the
//! ways of a large one.

use super::sizes;
use crate::count::plan::line_counts;

#[derive(Clone, Copy, Debug)]
pub struct CpuLimits {
    /// The most halves in a strip.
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
    /// The most queens of a colour whose table goes to the dense kernel.
    pub dense_queens: usize,
    /// If one of the dense kernel's bytes counts this far, it may have saturated. The table is then
    /// joined again through the filter.
    pub dense_count: u8,
}

/// With the scratch room, lists this long take 360 MB.
const MAX_LIST_LEN: usize = 6_000_000;

impl CpuLimits {
    pub fn new(n: usize) -> Self {
        let list_len = MAX_LIST_LEN.min(2 * sizes::longest_list(line_counts(n).even) as usize);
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
            dense_queens: 11,
            dense_count: u8::MAX,
        }
    }

    /// The most halves in a strip, such that its counters fit the cache and its list the memory.
    ///
    /// A *crowded* colour has well over half of the queens, and so few pairs to count. Cache misses
    /// then matter less than giving the filter long lists, so its strips may be twice as long.
    pub fn longest_strip(self, is_crowded: bool, placements_per_half: f64) -> usize {
        let by_cache = if is_crowded { 2 * self.strip_len } else { self.strip_len };
        // Lists vary about their typical length, so we aim to fill only a part of the room.
        let by_memory = 0.7 * self.list_len as f64 / placements_per_half;
        by_cache.min(by_memory as usize).max(1)
    }
}
