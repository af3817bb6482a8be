//! Filling a whole table by the dense kernel, which is the faster one where many pairs are at peace.

use super::catalogue::Found;
use super::cells::Cells;
use super::kernel::{Class, Dense};
use super::line_set::halves;

/// In this order, the halves with a veto are neighbours, and so fill whole slices.
const VETOES: [u16; 4] = [0b00, 0b01, 0b11, 0b10];

/// Fills the joined cells from the pages of both sides. It returns the kernel's greatest count.
pub(super) fn fill(
    kernel: &mut Dense,
    cells: &Cells,
    sides: [Found<'_>; 2],
    table: &mut [u32],
) -> u8 {
    let class = |parity: usize| Class::new(sides[parity].rows(), halves(cells.n)[parity]);
    let [evens, odds] = sides.map(|side| side.page);
    kernel.start([0, 1].map(class), cells.len[0]);
    table[..cells.len[0] * cells.len[1]].fill(0);

    // Lists in the order of their lengths make the ends of the kernel's loops predictable.
    let keys = (0..).zip(&cells.joined[0]).map(|(i, half)| {
        u32::from(half.vetoes) << 30 | (evens.on(half.set).len().div_ceil(2) as u32) << 16 | i
    });
    let mut keys: Vec<_> = keys.collect();
    keys.sort_unstable();
    for half in keys.into_iter().map(|key| cells.joined[0][usize::from(key as u16)]) {
        kernel.add_probes(half.place, half.vetoes, evens.on(half.set));
    }
    for vetoes in VETOES {
        for half in cells.joined[1].iter().filter(|half| half.vetoes == vetoes) {
            let (placements, len) = odds.starting_at(half.set);
            kernel.add_line(half.place, vetoes, placements, len, table);
        }
    }
    kernel.finish(table)
}
