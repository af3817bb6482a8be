//! A unit's last step: the sum over all cells of weight x white cell x black cell.

use std::ops::Range;

use super::Table;
use crate::common::backend::Detected;
use crate::count::join::geometry::ColumnSets;
use crate::count::pairs::ByColour;
use crate::simd::{self, Job, Simd};

pub fn weighted_dot(tables: &ByColour<Table>, columns: &ColumnSets, backend: Detected) -> u128 {
    dot(tables, 0..columns.lower_lines, &columns.lower_weights, backend)
        + dot(tables, columns.lower_lines..columns.lines(), &columns.other_weights, backend)
}

/// The sum over some table lines, whose cells have these weights.
pub fn dot(
    tables: &ByColour<Table>,
    lines: Range<usize>,
    weights: &[u32],
    backend: Detected,
) -> u128 {
    let cells = lines.start * weights.len()..lines.end * weights.len();
    let white = &tables.white.cells[cells.clone()];
    let black = &tables.black.cells[cells];
    simd::run(backend, Dot { white, black, weights })
}

/// Some whole table lines, and the weight of each cell in a line. Every cell is below `CELL_LIMIT`,
/// so a weighted cell fits in 32 bits, and the sum of a line in 64.
struct Dot<'a> {
    white: &'a [u32],
    black: &'a [u32],
    weights: &'a [u32],
}

impl Job for Dot<'_> {
    type Output = u128;

    /// The compiler vectorises this by itself. It is a `Job` so that it may use the widest vectors.
    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, _: S) -> u128 {
        let width = self.weights.len();
        let mut sum = 0;
        for (white, black) in self.white.chunks_exact(width).zip(self.black.chunks_exact(width)) {
            let mut line = 0;
            for ((&white, &black), &weight) in white.iter().zip(black).zip(self.weights) {
                line += u64::from(white * weight) * u64::from(black);
            }
            sum += u128::from(line);
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::join::geometry::CELL_LIMIT;

    #[test]
    fn the_dot_product_holds_the_largest_counts() {
        // The widest lines of an even board and of an odd one, with their largest weights.
        for (width, weight) in [(12870, 2), (6600, 4)] {
            let cells = vec![CELL_LIMIT - 1; 3 * width];
            let weights = vec![weight; width];
            let each = u128::from(CELL_LIMIT - 1).pow(2) * u128::from(weight);
            for backend in Detected::all() {
                let dot = Dot { white: &cells, black: &cells, weights: &weights };
                assert_eq!(simd::run(backend, dot), each * cells.len() as u128);
            }
        }
    }
}
