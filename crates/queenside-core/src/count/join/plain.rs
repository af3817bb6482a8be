//! The join's plain twin, for tests: one cell by backtracking.

use crate::common::bits;
use crate::count::pairs::Colour;
use crate::count::plan::LineSet;

/// The ways to put a queen in each of the rows and columns, on squares of one colour.
pub fn plain_count(rows: &[usize], columns: &[usize], colour: Colour) -> u32 {
    // The free columns, and the taken sums and differences of row and column.
    fn search(rows: &[usize], colour: usize, [free, sums, differences]: [u64; 3]) -> u32 {
        let Some((&row, rest)) = rows.split_first() else { return 1 };
        let of_colour = 0x5555_5555 << ((row + colour) % 2);
        let safe = free & of_colour & !(sums >> row) & !(differences >> (31 - row));
        let with = |bit: u64| [free ^ bit, sums | bit << row, differences | bit << (31 - row)];
        bits::members(safe).map(|column| search(rest, colour, with(1 << column))).sum()
    }
    search(
        rows,
        usize::from(colour == Colour::Black),
        [columns.iter().map(|column| 1 << column).sum(), 0, 0],
    )
}

/// The rows, or the columns, of two halves.
pub fn lines(even: LineSet, odd: LineSet) -> Vec<usize> {
    (0..32).filter(|line| [even, odd][line % 2].has(line / 2)).collect()
}
