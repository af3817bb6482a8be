//! A placement in one word: the form in which the catalogue keeps it, and the dense join uses it.

use crate::count::pairs::Parity;
use crate::count::plan::LineSet;
use crate::simd::{MAX_LANES, Simd};

/// The column of each queen, counted among the side's own columns. Queen 0 has the low four bits,
/// and queen 1 the next four. Unused bits are 0. The rows are kept apart, in a [`Rows`].
pub type PackedPlacement = u32;

pub const COLUMN_BITS: usize = 4;
pub const MAX_QUEENS: usize = u32::BITS as usize / COLUMN_BITS;

/// Kernels read and write whole vectors, so every list has room for this many after its end.
pub const READ_AHEAD: usize = MAX_LANES;

/// The lowest bit of each queen's four.
const EACH_QUEEN: u32 = 0x1111_1111;

/// The row of each queen of some packed placements.
#[derive(Clone, Copy, Default)]
pub struct Rows {
    rows: [u8; MAX_QUEENS],
    len: usize,
}

impl Rows {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.len].iter().map(|&row| row.into())
    }
}

impl FromIterator<usize> for Rows {
    fn from_iter<I: IntoIterator<Item = usize>>(rows: I) -> Self {
        let mut all = Self::default();
        for row in rows {
            all.rows[all.len] = row as u8;
            all.len += 1;
        }
        all
    }
}

/// Tests all queens of a packed placement at once for a diagonal attack on one square.
///
/// Each queen could attack it from one column to its left and one to its right. Those columns are
/// kept like two packed placements, and compared four bits at a time.
#[derive(Clone, Copy, Default)]
pub struct Attackers {
    columns: [u32; 2],
    /// A bit in the four of each queen who has no such column on the board.
    off_board: [u32; 2],
}

impl Attackers {
    /// The test for queens of this side in `rows`, and a square of their colour in another row. Its
    /// `column` is counted on the whole board.
    pub fn new(rows: &Rows, side: Parity, row: usize, column: usize) -> Self {
        let mut attackers = Self { columns: [0; 2], off_board: [EACH_QUEEN; 2] };
        for (queen, own_row) in rows.iter().enumerate() {
            let distance = row.abs_diff(own_row);
            let shift = COLUMN_BITS * queen;
            for (way, from) in
                [column.checked_sub(distance), Some(column + distance)].into_iter().enumerate()
            {
                if let Some(from) = from.filter(|from| from / 2 < LineSet::MAX_LINES) {
                    debug_assert_eq!(side.line(from / 2), from);
                    attackers.columns[way] |= (from as u32 / 2) << shift;
                    attackers.off_board[way] ^= 1 << shift;
                }
            }
        }
        attackers
    }

    /// The lanes whose placement does not attack the square.
    #[inline(always)]
    pub fn lanes_without<const LANES: usize, S: Simd<LANES>>(
        self,
        simd: S,
        placements: S::Vector,
    ) -> u32 {
        let mut borrows = simd.splat(0);
        for way in 0..2 {
            let differences = simd.xor(placements, simd.splat(self.columns[way]));
            let differences = simd.or(differences, simd.splat(self.off_board[way]));
            // Subtracting 1 from each four bits newly sets a top bit only if some four are all 0.
            let less_one = simd.add(differences, simd.splat(EACH_QUEEN.wrapping_neg()));
            borrows = simd.or(borrows, simd.and_not(less_one, differences));
        }
        simd.nonzero(simd.and(borrows, simd.splat(8 * EACH_QUEEN))) ^ simd.first_lanes(LANES)
    }
}

/// Copies some of the first `len` placements to the start of `to`, and returns their number.
/// `choose` is given a vector of them, and says which lanes to keep and what to write for them.
/// Both slices need [`READ_AHEAD`] of room after `len`.
#[inline(always)]
pub fn copy_chosen<const LANES: usize, S: Simd<LANES>>(
    simd: S,
    from: &[PackedPlacement],
    len: usize,
    to: &mut [PackedPlacement],
    choose: impl Fn(S::Vector) -> (u32, S::Vector),
) -> usize {
    let padded = len.next_multiple_of(LANES);
    let mut copied = 0;
    // The lanes of the latest vector that are kept.
    let mut kept = 0;
    for vector in from[..padded].chunks_exact(LANES) {
        let changed;
        (kept, changed) = choose(simd.load(vector, 0));
        simd.store(to, copied, simd.pack(simd.pick(kept), changed));
        copied += kept.count_ones() as usize;
    }
    // The padding's lanes were written last, so shortening the list drops them.
    copied - (kept >> (LANES - (padded - len))).count_ones() as usize
}

/// Makes `placements` at least long enough for a list that ends at `end`.
#[inline(always)]
pub fn make_room(placements: &mut Vec<PackedPlacement>, end: usize) {
    // Growing by more than is needed keeps this out of the way of the kernels that call it.
    const STEP: usize = 1024;
    if placements.len() < end + READ_AHEAD {
        placements.resize(end + READ_AHEAD + STEP, 0);
    }
}
