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
fn other_images(rows: RowSet, n: usize) -> impl Iterator<Item = RowSet> {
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

/// Whether `start` is the one that we keep, among its shifts and the shifts of its images. Its even
/// half must be its rank. Of the sets with that even half, we keep the one with the least odd half.
pub fn starts_cycle(start: RowSet, n: usize) -> bool {
    let mut relatives =
        std::iter::once(start).chain(other_images(start, n)).flat_map(|rows| rows.cyclic_shifts(n));
    !relatives.any(|rows| rows.even == start.even && rows.odd < start.odd)
}

/// The row sets of a cycle's units: the cyclic shifts of `start`, without those that are an image
/// of an earlier one, whose weight counts them already.
pub fn cycle(start: RowSet, n: usize) -> impl Iterator<Item = RowSet> {
    let has_an_image_in_first = move |len: usize, rows: RowSet| {
        other_images(rows, n)
            .any(|image| start.cyclic_shifts(n).take(len).any(|shift| shift == image))
    };
    // Most cycles hold no image of `start`, and so none of any shift. They are spared the search.
    let holds_images = has_an_image_in_first(usize::MAX, start);
    let shifts = start.cyclic_shifts(n).enumerate();
    shifts
        .filter(move |&(step, rows)| !(holds_images && has_an_image_in_first(step, rows)))
        .map(|(_, rows)| rows)
}
