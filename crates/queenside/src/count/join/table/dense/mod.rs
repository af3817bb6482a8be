//! Joining a whole table at once, which is the faster way where many pairs are partners.
//!
//! It needs no pool, tiles or filter: this file feeds the catalogue's pages to the `kernel`.

mod kernel;

pub use kernel::DenseKernel;
use kernel::SideRows;

use crate::count::join::geometry::{Cells, MAX_VETOES};
use crate::count::join::placements::PlacedPage;
use crate::count::pairs::ByParity;
use crate::count::plan::line_counts;

/// A table needs room for this many cells after its last.
pub const OVERRUN: usize = kernel::BLOCK;

/// The sets of vetoes, in an order in which the halves with each veto are neighbours. They then fill
/// whole slices, which the lists with that veto can skip.
const VETO_ORDER: [u16; 4] = [0b00, 0b01, 0b11, 0b10];

impl DenseKernel {
    /// Fills the joined cells, and returns the greatest byte that it counted. If that is 255, some
    /// cells may be too low.
    pub fn fill(
        &mut self,
        cells: &Cells,
        pages: ByParity<PlacedPage<'_>>,
        table: &mut [u32],
    ) -> u8 {
        let widths = line_counts(cells.n);
        let sides = ByParity::from_fn(|side| SideRows::new(pages[side].rows(), widths[side]));
        self.start(sides, cells.width());
        table[..cells.len()].fill(0);

        // Lists in the order of their lengths let the CPU predict where the kernel's loops end.
        // Plain numbers sort fastest, so each key is the vetoes, the length and the position in turn.
        const VETOES_SHIFT: u32 = u32::BITS - MAX_VETOES as u32;
        const STEPS_SHIFT: u32 = u16::BITS;
        let mut keys = Vec::with_capacity(cells.joined.even.len());
        for (position, half) in (0..).zip(&cells.joined.even) {
            let steps = pages.even.page.on(half.set).len().div_ceil(2) as u32;
            keys.push(u32::from(half.vetoes) << VETOES_SHIFT | steps << STEPS_SHIFT | position);
        }
        keys.sort_unstable();
        for key in keys {
            let half = cells.joined.even[usize::from(key as u16)];
            self.add_probes(half.place, half.vetoes, pages.even.page.on(half.set));
        }

        for vetoes in VETO_ORDER {
            for half in cells.joined.odd.iter().filter(|half| half.vetoes == vetoes) {
                let (placements, len) = pages.odd.page.with_read_ahead(half.set);
                self.add_line(half.place, vetoes, placements, len, table);
            }
        }
        self.finish(table)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::Detected;

    #[test]
    fn a_dense_count_stops_at_its_bytes_limit() {
        // With no queens on the sliced side, all pairs are partners.
        let sides = ByParity { even: SideRows::new(&[0, 2], 4), odd: SideRows::new(&[], 4) };
        for backend in Detected::all() {
            let mut dense = DenseKernel::new(backend).unwrap();
            for (probes, sliced, most) in [(127, 2, 254), (51, 5, 255), (32, 8, 255), (64, 8, 255)]
            {
                let mut cells = [0; OVERRUN];
                dense.start(sides, 1);
                dense.add_probes(0, 0, &vec![[0x20, 0, 0, 0]; probes]);
                dense.add_line(0, 0, &[[0; 4]; kernel::CHUNK], sliced, &mut cells);
                assert_eq!((dense.finish(&mut cells), cells[0]), (most, most.into()));
            }
        }
    }
}
