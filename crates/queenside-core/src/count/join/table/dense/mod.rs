//! The dense join: the faster way where many pairs are partners.
//!
//! Its `kernel` tests every pair that it is given, so first we drop pairs in bulk. To *fix a queen* is
//! to take one side's placements by the square of their queen in one row. For each such square, the
//! other side keeps only the placements that do not attack it:
//!
//! ```text
//!                                     the other side
//!                             spares the square   attacks it
//! her square is column 0     |   a smaller join  |  dropped  |
//! her square is column 1     |   a smaller join  |  dropped  |   and so on
//! ```
//!
//! A queen in a middle row drops about 60% of the pairs. She needs no further test, so she is taken
//! out of her placements, and the smaller join is like the first with one queen fewer. But the lists
//! get shorter, and the kernel is slow on short ones. So `choice` says how many queens to fix.
//!
//! # What must hold
//!
//! Each pair has its fixed queens on just one set of squares, and so is dropped or reaches the kernel
//! exactly once. The even side's queens are fixed first. After that its lists stay the same halves in
//! the same order, so the kernel can add up many joins in one array of sums.

mod kernel;
mod lists;
mod probes;
mod slice;
mod sums;
#[cfg(test)]
mod tests;

use kernel::DenseKernel;
pub use kernel::MAX_PROBE_QUEENS;
use lists::{ListStore, Lists, WholeLists};
use sums::Sums;

use super::effort::Effort;
use crate::common::Error;
use crate::common::backend::Detected;
use crate::count::join::geometry::{Cells, Shape, nearest_to};
use crate::count::join::limits::CpuLimits;
use crate::count::join::placements::Catalogue;
use crate::count::join::placements::packed::{Attackers, MAX_QUEENS, PackedPlacement};
use crate::count::join::sizes;
use crate::count::pairs::{ByParity, Parity};
use crate::count::plan::line_counts;

pub struct DenseJoin<'a> {
    limits: CpuLimits,
    whole: ByParity<WholeLists<'a>>,
    /// For each queen that is fixed, the lists that are left.
    shorter: Vec<ByParity<ListStore>>,
    /// How many queens to fix on each side.
    fixed: ByParity<usize>,
    /// The odd halves are joined in strips of this many, which bounds the memory of the sums.
    strip_len: usize,
    tools: Tools,
}

/// What the recursion needs beside its lists.
struct Tools {
    backend: Detected,
    widths: ByParity<usize>,
    kernel: DenseKernel,
    sums: Sums,
}

impl<'a> DenseJoin<'a> {
    pub fn new(backend: Detected, limits: CpuLimits) -> Result<Self, Error> {
        let tools = Tools {
            backend,
            widths: ByParity::default(),
            kernel: DenseKernel::new(backend, limits.dense_count)?,
            sums: Sums::new(backend),
        };
        let whole = ByParity::default();
        Ok(Self {
            limits,
            whole,
            shorter: Vec::new(),
            fixed: ByParity::default(),
            strip_len: 1,
            tools,
        })
    }

    /// About the most memory that one writes to, on a board of size `n`.
    pub fn bytes(n: usize, limits: CpuLimits) -> usize {
        let lines = line_counts(n).even;
        // A page for each side, the page that the last is made from, and the shorter lists. Rows far
        // apart have longer lists than the usual.
        let lists =
            4.0 * sizes::longest_list(lines, MAX_QUEENS) * size_of::<PackedPlacement>() as f64;
        let halves = sizes::subsets(lines, lines / 2);
        let sums =
            halves * halves.min(limits.longest_dense_strip(1.0) as f64) * size_of::<u16>() as f64;
        (lists + sums) as usize
    }

    /// Prepares for one table, and returns the number of its strips.
    pub fn start(
        &mut self,
        cells: &Cells,
        shape: Shape,
        fixed: ByParity<usize>,
        catalogue: &'a Catalogue,
        table: &mut [u32],
    ) -> usize {
        let Tools { backend, widths, kernel, sums } = &mut self.tools;
        for side in Parity::BOTH {
            self.whole[side].set(cells, shape.sides[side], side, catalogue, *backend);
        }
        self.fixed = fixed;
        if self.shorter.len() < fixed.even + fixed.odd {
            self.shorter.resize_with(fixed.even + fixed.odd, ByParity::default);
        }
        *widths = line_counts(cells.n);
        let per_half = sizes::placements_per_half(widths.odd, cells.queens().odd);
        self.strip_len = cells.strip_len(Parity::Odd, self.limits.longest_dense_strip(per_half));

        kernel.start(*widths);
        let odd_lists = self.whole.odd.lists().lists;
        // Each fixed queen of the even side makes many joins for one cell.
        let has_one_join_a_cell = fixed.even == 0;
        sums.start(cells, odd_lists.chunks(self.strip_len), has_one_join_a_cell);
        if !has_one_join_a_cell {
            table[..cells.len()].fill(0);
        }
        odd_lists.len().div_ceil(self.strip_len)
    }

    /// Writes the cells of the strip with this number to the table.
    pub fn join_strip(
        &mut self,
        number: usize,
        table: &mut [u32],
        effort: &mut Effort<'_>,
    ) -> Result<(), Error> {
        let odd = self.whole.odd.lists();
        let strip = odd.lists.chunks(self.strip_len).nth(number).expect("there are so many");
        let lists = ByParity { even: self.whole.even.lists(), odd: odd.part(strip) };
        self.tools.fix_even_queens(lists, self.fixed, &mut self.shorter, table, effort)
    }

    /// Whether a count may have saturated, so that some cells are too low.
    pub fn may_have_saturated(&self) -> bool {
        self.tools.kernel.has_reached_limit() || self.tools.sums.greatest() >= self.limits.dense_sum
    }
}

impl Tools {
    fn fix_even_queens(
        &mut self,
        lists: ByParity<Lists<'_>>,
        fixed: ByParity<usize>,
        stores: &mut [ByParity<ListStore>],
        table: &mut [u32],
        effort: &mut Effort<'_>,
    ) -> Result<(), Error> {
        if fixed.even == 0 {
            let joined = self.fix_odd_queens(lists, fixed.odd, stores, effort);
            // Even after a stop the sums are moved, so that the next join starts from zero.
            self.sums.move_to_table(lists, table);
            return joined;
        }
        let fixed = ByParity { even: fixed.even - 1, ..fixed };
        self.for_each_square(Parity::Even, lists, stores, effort, |tools, lists, stores, effort| {
            tools.fix_even_queens(lists, fixed, stores, table, effort)
        })
    }

    fn fix_odd_queens(
        &mut self,
        lists: ByParity<Lists<'_>>,
        fixed: usize,
        stores: &mut [ByParity<ListStore>],
        effort: &mut Effort<'_>,
    ) -> Result<(), Error> {
        if fixed == 0 {
            self.kernel.join(lists, &mut self.sums);
            return effort.stop.check();
        }
        self.for_each_square(Parity::Odd, lists, stores, effort, |tools, lists, stores, effort| {
            tools.fix_odd_queens(lists, fixed - 1, stores, effort)
        })
    }

    /// Fixes one queen of this side, and calls `join` with the lists of each of her squares.
    fn for_each_square(
        &mut self,
        side: Parity,
        lists: ByParity<Lists<'_>>,
        stores: &mut [ByParity<ListStore>],
        effort: &mut Effort<'_>,
        mut join: impl FnMut(
            &mut Self,
            ByParity<Lists<'_>>,
            &mut [ByParity<ListStore>],
            &mut Effort<'_>,
        ) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (store, later_stores) = stores.split_first_mut().expect("each fixed queen has one");
        let other = side.other();
        let (queen, row) = nearest_to(lists[side].rows.iter(), || lists[other].rows.iter());
        effort.for_branches(std::iter::repeat_n(1, self.widths[side]), |column, effort| {
            let kept = store[side].fix_queen(lists[side], queen, column, self.backend);
            if kept.lists.iter().all(|list| list.len() == 0) {
                return Ok(());
            }
            let attackers = Attackers::new(&lists[other].rows, other, row, side.line(column));
            store[other].spare_square(lists[other], attackers, self.backend);
            join(self, store.each_ref().map(ListStore::lists), later_stores, effort)
        })
    }
}
