//! Ranks, images and weights: how the plan keeps one row set out of those with the same sum.
//!
//! Flips are symmetries of the problem, and keep a row set's sum. Cyclic shifts are not: every
//! shift of R is a unit with a value of its own. They only order the units, so that neighbours can
//! share a table. The rank is the same for all shifts and images of R, so one group holds them all.

use super::line_set::{LineSet, line_counts};
use super::row_set::RowSet;

/// The rank of a half: the least bit mask of the same size that cyclic shifts, reversing and
/// complementing turn it into.
///
/// On an even board a set has the greater rank of its two halves. On an odd board it has that of
/// its even half.
pub fn rank(half: LineSet, n: usize) -> LineSet {
    let lines = line_counts(n).even;
    let mut flips = vec![half, half.reversed(lines)];
    // Only an even board has flips that complement, and only here do they keep the size.
    if 4 * half.len() == n {
        let others = half.complement(lines);
        flips.extend([others, others.reversed(lines)]);
    }
    let mut least = half;
    for mut shifted in flips {
        for _ in 0..lines {
            least = least.min(shifted);
            shifted = shifted.cycled(lines);
        }
    }
    least
}

/// What the board's symmetries, other than doing nothing, turn the white rows into. An image can
/// equal `rows` or another image.
pub fn other_images(rows: RowSet, n: usize) -> impl Iterator<Item = RowSet> {
    let black_rows = rows.complement(n);
    // Flipping an odd board keeps each square's colour, so white's rows never become black's.
    let len = if n.is_multiple_of(2) { 3 } else { 1 };
    [rows.reversed(n), black_rows, black_rows.reversed(n)].into_iter().take(len)
}

/// How many different sets there are among `rows` and its images.
pub fn weight(rows: RowSet, n: usize) -> u8 {
    // By the orbit-stabiliser theorem. Each 1 is the symmetry that does nothing.
    let symmetries = 1 + other_images(rows, n).count();
    let that_keep_it = 1 + other_images(rows, n).filter(|&image| image == rows).count();
    (symmetries / that_keep_it) as u8
}
