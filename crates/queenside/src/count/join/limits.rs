//! The sizes that bound a thread's memory. They change the speed, and never a result.

use super::cost;
use super::line_set::halves;

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// The most halves along a tile.
    pub strip: usize,
    /// The most placements of a strip that are in memory at once. More are joined in turns.
    pub list: usize,
    /// Room for the lists that filtering makes, in placements.
    pub scratch: usize,
    /// The most placements with one number of queens that the catalogue keeps.
    pub catalogue: usize,
    /// The lowest bit of the diagonals. Tests raise it, to give a small board a large one's width.
    pub first_bit: usize,
    /// The filter stops at lists this short: the slices of the shorter, and the length of the other.
    pub leaf: [usize; 2],
    /// The most queens of a colour whose table is joined densely.
    pub dense_queens: usize,
    /// A dense table is joined again, sparsely, if a byte's count reaches this. Tests lower it.
    pub dense_count: u8,
}

const MAX_LIST: usize = 6_000_000;

impl Limits {
    pub fn new(n: usize) -> Self {
        let [lines, _] = halves(n);
        let list = MAX_LIST.min(2 * cost::longest_list(lines) as usize);
        // The byte counters of a tile then fit a core's own cache.
        Self {
            strip: 900,
            list,
            scratch: 3 * list,
            first_bit: 0,
            catalogue: 1 << 25,
            leaf: [1, 800],
            dense_queens: 11,
            dense_count: u8::MAX,
        }
    }

    /// A colour with more than its share of the queens has few pairs, which suffer less from a
    /// large tile than the filter does from a small one.
    pub fn strip_len(self, crowded: bool, placements_per_half: f64) -> usize {
        let by_cache = if crowded { 2 * self.strip } else { self.strip };
        let by_memory = 0.7 * self.list as f64 / placements_per_half;
        by_cache.min(by_memory as usize).max(1)
    }
}
