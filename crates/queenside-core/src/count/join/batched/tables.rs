//! The tables of one batch, and how a team of threads fills them.
//!
//! They are stored cell by cell, and a cell has the counts of all tables side by side, each in its slot.
//! So one look-up finds a cell for all of them.
//!
//! # What must hold
//!
//! A table is multiplied only after [`fill`] has ended well, and only if that has not named it as overflowed.

use std::collections::BTreeSet;

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;

use super::branching::Branching;
use super::layout::{Layout, Width};
use super::lines::{LineFiller, Lines};
use super::rounds::BatchRows;
use super::sums::OCTET;
use super::team::Team;
use super::tree::Tree;
use crate::common::Error;
use crate::common::stop::Stop;
use crate::count::plan::LineSet;

/// Tables with the same lead side, and the way to join them.
pub struct Batch {
    pub lead_rows: u64,
    pub tree: Tree,
    /// How many lines a thread joins at once.
    pub lines: usize,
}

impl Batch {
    pub fn new(n: usize, rows: &BatchRows, layout: &Layout, lines: usize) -> Self {
        let root = Branching::new(n, rows, layout.typical_ladder(), lines).best_root();
        Self { lead_rows: rows.lead, tree: Tree::new(&root, rows.tails.len()), lines }
    }

    /// How many numbers a cell takes up.
    pub fn stride(&self) -> usize {
        stride(self.tree.slots.len())
    }

    /// Fills the cells of some patterns of one width, and returns the slots that have overflowed.
    pub fn fill_patterns(
        &self,
        filler: &mut LineFiller,
        width: &Width,
        patterns: &[LineSet],
        cells: &mut [u16],
        stop: Stop<'_>,
    ) -> Result<Vec<usize>, Error> {
        let mut left: Vec<_> =
            cells.chunks_mut(width.cells_of_a_pattern() * self.stride()).collect();
        let mut overflowed = Vec::new();
        for frame in &width.frames {
            let len = frame.tail_halves.len() * self.stride();
            let cells =
                left.iter_mut().map(|left| left.split_off_mut(..len).expect("it has the frame"));
            overflowed.extend(filler.fill(
                self,
                Lines { patterns, frame, cells: cells.collect() },
                stop,
            )?);
        }
        Ok(overflowed)
    }
}

/// Sums are stored and read an octet at a time, which can reach past the last table.
pub fn stride(tables: usize) -> usize {
    tables + OCTET - 1
}

/// Memory for the tables of one colour.
pub struct Storage(MmapMut);

impl Storage {
    pub fn new(numbers: u64) -> Result<Self, Error> {
        let bytes =
            usize::try_from(numbers * size_of::<u16>() as u64).map_err(|_| Error::OutOfMemory)?;
        let memory = MmapMut::map_anon(bytes).map_err(|_| Error::OutOfMemory)?;
        // Cells are read all over it, so large pages spare most misses of the address cache. If the system
        // has none, it is only slower.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self(memory))
    }

    pub fn numbers(&self) -> &[u16] {
        cast_slice(&self.0)
    }

    pub fn numbers_mut(&mut self) -> &mut [u16] {
        cast_slice_mut(&mut self.0)
    }
}

/// Fills the batch's tables, and returns the slots that have overflowed.
pub fn fill(
    batch: &Batch,
    layout: &Layout,
    storage: &mut Storage,
    team: &Team,
    stop: Stop<'_>,
) -> Result<BTreeSet<usize>, Error> {
    let (zero_cell, mut left) = storage.numbers_mut().split_at_mut(batch.stride());
    zero_cell.fill(0);
    let mut tasks = Vec::new();
    for width in &layout.widths {
        for patterns in width.patterns.chunks(batch.lines) {
            let len = patterns.len() * width.cells_of_a_pattern() * batch.stride();
            tasks.push((width, patterns, left.split_off_mut(..len).expect("the storage has room")));
        }
    }
    let overflowed = team.share(tasks, |(width, patterns, cells)| {
        batch.fill_patterns(&mut team.own_filler(), width, patterns, cells, stop)
    })?;
    Ok(overflowed.into_iter().flatten().collect())
}
