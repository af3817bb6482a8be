//! The pairs that the kernel has counted, until they are moved to the table.
//!
//! Each odd half of a strip has a line of sums, with one for each even list. The even lists are only
//! some of the table's halves, and in another order. So here the kernel can add whole vectors, and
//! each sum goes to its own cell only once.

use bytemuck::{Pod, Zeroable, cast_slice};

use super::lists::{List, Lists};
use crate::common::backend::Detected;
use crate::count::join::geometry::{Cells, Half, MAX_VETOES};
use crate::count::join::table::line_from;
use crate::count::pairs::ByParity;
use crate::simd::{self, Job, Simd};

pub const STEP: usize = 16;

/// The sums that the kernel adds to at once. Each run of lists with the same vetoes starts a new step,
/// so that none lies across two cache lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Step(pub [u16; STEP]);

/// How many neighbouring sums are widened and stored at once: a vector of 32-bit cells.
const SUMS_PER_STORE: usize = 8;

/// A sum by its number in a line of sums, and its cell by its number in a table line.
#[derive(Clone, Copy)]
struct Destination {
    sum: u16,
    place: u16,
}

pub struct Sums {
    backend: Detected,
    /// The sums saturate, and are all zero after a move.
    sums: Vec<Step>,
    greatest: u16,
    /// By the place of an odd half, its position in its strip.
    positions: Vec<u16>,
    /// The sums in a line, with those that only fill a step.
    line_len: usize,
    /// Where each sum of a line goes...
    singles: Vec<Destination>,
    /// ...except for whole cells that are neighbours, which go eight at a time.
    eights: Vec<Destination>,
    /// The number of cells in a table line.
    table_width: usize,
    /// Whether a sum is the whole of its cell. If not, it is added to it.
    are_whole_cells: bool,
}

impl Sums {
    pub fn new(backend: Detected) -> Self {
        Self {
            backend,
            sums: Vec::new(),
            greatest: 0,
            positions: Vec::new(),
            line_len: 0,
            singles: Vec::new(),
            eights: Vec::new(),
            table_width: 0,
            are_whole_cells: false,
        }
    }

    /// Prepares for a table whose odd lists are joined in these strips.
    pub fn start<'a>(
        &mut self,
        cells: &Cells,
        strips: impl Iterator<Item = &'a [List]>,
        are_whole_cells: bool,
    ) {
        self.positions.resize(cells.halves.odd, 0);
        for strip in strips {
            for (position, list) in (0..).zip(strip) {
                self.positions[usize::from(list.half.place)] = position;
            }
            let steps = cells.joined.even.len() / STEP + (1 << MAX_VETOES);
            self.sums.resize(self.sums.len().max(strip.len() * steps), Step::zeroed());
        }
        self.greatest = 0;
        self.table_width = cells.width();
        self.are_whole_cells = are_whole_cells;
    }

    /// The greatest that has been moved to this table. 65,535 stands for more too.
    pub fn greatest(&self) -> u16 {
        self.greatest
    }

    /// The number of an odd half's line of sums.
    #[inline]
    pub fn position_of(&self, half: Half) -> usize {
        self.positions[usize::from(half.place)].into()
    }

    pub fn all_mut(&mut self) -> &mut [Step] {
        &mut self.sums
    }

    /// `lists` has all odd halves of the strip.
    pub fn move_to_table(&mut self, lists: ByParity<Lists<'_>>, table: &mut [u32]) {
        self.singles.clear();
        self.eights.clear();
        self.line_len = 0;
        for alike in lists.even.by_vetoes() {
            let goes_on =
                |a: &List, b: &List| self.are_whole_cells && a.half.place + 1 == b.half.place;
            for run in alike.chunk_by(goes_on) {
                let at = |offset: usize| Destination {
                    sum: (self.line_len + offset) as u16,
                    place: run[offset].half.place,
                };
                match run.len().checked_sub(SUMS_PER_STORE) {
                    // The last eight may overlap those before, and write the same numbers again.
                    Some(last) => {
                        self.eights.extend((0..last).step_by(SUMS_PER_STORE).chain([last]).map(at))
                    }
                    None => self.singles.extend((0..run.len()).map(at)),
                }
                self.line_len += run.len();
            }
            self.line_len = self.line_len.next_multiple_of(STEP);
        }
        simd::run(self.backend, Move { from: self, odd_lists: lists.odd.lists, table });
    }
}

struct Move<'a> {
    from: &'a mut Sums,
    odd_lists: &'a [List],
    table: &'a mut [u32],
}

impl Job for Move<'_> {
    type Output = ();

    /// The move is a `Job` so that the compiler may use the widest vectors.
    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, _: S) {
        let Sums {
            sums, greatest, line_len, singles, eights, table_width, are_whole_cells, ..
        } = self.from;
        let mut greatest_in_step = [0; STEP];
        for (steps, list) in sums.chunks_exact_mut(*line_len / STEP).zip(self.odd_lists) {
            let line = line_from(self.table, usize::from(list.half.place) * *table_width);
            let sums: &[u16] = cast_slice(steps);
            for &Destination { sum, place } in eights.iter() {
                let eight: [u16; SUMS_PER_STORE] =
                    *sums[sum.into()..].first_chunk().expect("they are in one run");
                line[place.into()..][..SUMS_PER_STORE].copy_from_slice(&eight.map(u32::from));
            }
            let singles = singles
                .iter()
                .map(|to| (usize::from(to.place), u32::from(sums[usize::from(to.sum)])));
            if *are_whole_cells {
                singles.for_each(|(place, sum)| line[place] = sum);
            } else {
                singles.for_each(|(place, sum)| line[place] += sum);
            }
            for step in steps {
                for (greatest, sum) in greatest_in_step.iter_mut().zip(step.0) {
                    *greatest = sum.max(*greatest);
                }
                *step = Step::zeroed();
            }
        }
        *greatest = greatest_in_step.into_iter().fold(*greatest, u16::max);
    }
}
