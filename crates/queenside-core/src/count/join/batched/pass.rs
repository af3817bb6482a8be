//! One pass of a batch's tree, for a few lines. This is the loop that takes nearly all of a large count's time.

use super::bodies::{Bodies, List, Queens, Visits, queens_of};
use super::ladder::Rung;
use super::slices::{MAX_LINES, Sliced, Slices};
use super::sums::{OCTET, Sums};
use super::tails::{Choices, SAFE_SLICES};
use super::tree::Pass;
use crate::common::Error;
use crate::count::plan::LineSet;
use crate::simd::{Job, Simd};

/// What a pass needs beside its lists. A thread keeps them for their memory.
pub struct Tools {
    pub visits: [Visits; MAX_LINES],
    /// The lists of a node that is not kept.
    passing: Bodies,
    slices: Slices,
    pub sums: Sums,
}

impl Tools {
    pub fn new(most_bodies: usize) -> Self {
        let passing = Bodies::new(most_bodies);
        Self {
            visits: Default::default(),
            passing,
            slices: Slices::default(),
            sums: Sums::default(),
        }
    }
}

/// Does one pass of the tree, and gives the greatest cell of each table that it has finished.
pub struct JoinPass<'a, 'b> {
    pub pass: &'a Pass,
    pub rung: &'a Rung,
    pub tail_len: usize,
    /// How many lines there are.
    pub turns: usize,
    pub from: &'a Bodies,
    pub kept: &'a mut Bodies,
    pub tools: &'a mut Tools,
    pub risky_bits: u8,
    pub cells: &'a mut [&'b mut [u16]],
    pub stride: usize,
}

impl Job for JoinPass<'_, '_> {
    type Output = Result<Vec<[u16; OCTET]>, Error>;
    const WANTS_BYTE_INSTRUCTIONS: bool = true;

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(mut self, simd: S) -> Self::Output {
        let tail_columns = || (0..LineSet::MAX_LINES).map(|column| 2 * column + 1);
        let queens =
            Vec::from_iter(self.pass.nodes.iter().map(|node| queens_of(node.row, tail_columns())));
        let mut sliced = vec![Sliced::default(); queens.len()];
        self.kept.clear();
        for set in 0..self.rung.len {
            self.make_lists(simd, set, &queens, &mut sliced)?;
            match self.tail_len {
                2 => self.count_tails::<2, LANES, S>(simd, set, &sliced),
                3 => self.count_tails::<3, LANES, S>(simd, set, &sliced),
                _ => {}
            }
        }
        Ok(self.tools.sums.move_to(simd, self.cells, self.turns, self.stride, self.pass.first_slot))
    }
}

impl JoinPass<'_, '_> {
    /// Makes and slices the lists on one set of columns, for each node and line.
    #[inline(always)]
    fn make_lists<const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        set: usize,
        queens: &[Queens],
        sliced: &mut [Sliced],
    ) -> Result<(), Error> {
        let Tools { visits, passing, slices, .. } = self.tools;
        let visits = &mut visits[..self.turns];
        let sources = self.rung.sources(set, self.pass.depth);
        for (line, visits) in visits.iter_mut().enumerate() {
            visits.set(simd, sources, |source| self.from.lists[source * self.turns + line]);
        }
        slices.clear();
        for (index, node) in self.pass.nodes.iter().enumerate() {
            passing.clear();
            let is_kept = index == 0 && self.pass.keeps_first_node;
            let bodies = if is_kept { &mut *self.kept } else { &mut *passing };
            let has_tails = !node.sliced_rows.is_empty();
            let mut lists = [List::default(); MAX_LINES];
            for (list, visits) in lists.iter_mut().zip(&*visits) {
                *list = bodies.add_list(simd, self.from, visits, &queens[index])?;
                bodies.end_list::<LANES>(has_tails);
            }
            if has_tails {
                sliced[index] = slices.add(simd, bodies, &lists[..self.turns], &node.sliced_rows);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn count_tails<const LEN: usize, const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        set: usize,
        sliced: &[Sliced],
    ) {
        let Tools { slices, sums, .. } = self.tools;
        let risky_bits = simd.splat(u32::from_ne_bytes([self.risky_bits; 4]));
        for (octet, tables) in self.pass.tables.chunks(OCTET).enumerate() {
            let mut of_tables: [[&[S::Vector]; 3]; OCTET] = Default::default();
            for (of_table, table) in of_tables.iter_mut().zip(tables) {
                *of_table = table.slices(slices.vectors::<LANES, S>(), sliced);
            }
            for tails in self.rung.tails(set) {
                let choices = Choices::new(simd, tails);
                let counts = choices.count_octet::<LEN, LANES, S>(simd, tables, &of_tables);
                let mut all_bits = simd.splat(0);
                for of_table in counts {
                    all_bits = simd.or(all_bits, of_table);
                }
                if simd.nonzero(simd.and(all_bits, risky_bits)) == 0 {
                    sums.add(simd, octet, &tails.cells, counts);
                    continue;
                }
                // A byte may have saturated, so we count again, a few slices at a time.
                let mut left = of_tables;
                while left.iter().any(|rows| !rows[0].is_empty()) {
                    let mut few = left;
                    for (few, left) in
                        few.as_flattened_mut().iter_mut().zip(left.as_flattened_mut())
                    {
                        (*few, *left) = left.split_at(left.len().min(SAFE_SLICES));
                    }
                    let counts = choices.count_octet::<LEN, LANES, S>(simd, tables, &few);
                    sums.add(simd, octet, &tails.cells, counts);
                }
            }
        }
    }
}
