//! The rows of one colour's queens, without their place on the board.
//!
//! Moving all queens up or down changes no clash, so the shape alone decides a table.

use super::line_set::Rows;
use crate::bits;

/// The rows whose queens take even columns, and those whose queens take odd ones. The first of all
/// of them is row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape(pub [u32; 2]);

impl Shape {
    /// The shapes of a unit's white and black table, or `None` if its value must be 0. Of two ways to
    /// turn the board, it takes one that needs a table which is at hand.
    pub fn for_unit(
        white_rows: Rows,
        n: usize,
        is_at_hand: impl Fn(usize, Self) -> bool,
    ) -> Option<[Self; 2]> {
        let [plain, flipped] =
            [false, n.is_multiple_of(2)].map(|flip| Self::of_both(white_rows, n, flip));
        let shapes =
            if (0..2).any(|colour| is_at_hand(colour, flipped[colour])) { flipped } else { plain };
        shapes.iter().all(|shape| shape.may_have_placements(n)).then_some(shapes)
    }

    /// The shapes of white and of black. With `flipped` they are those of the board turned left to
    /// right, which on an even board swaps the colours and leaves a unit's sum as it is.
    pub fn of_both(white_rows: Rows, n: usize, flipped: bool) -> [Self; 2] {
        [(white_rows, flipped), (white_rows.complement(n), !flipped)].map(|(rows, crossed)| {
            let (even, odd) = (rows.even.on_board(0), rows.odd.on_board(1));
            let sides = if crossed { [odd, even] } else { [even, odd] };
            Self(sides.map(|side| side.unbounded_shr((even | odd).trailing_zeros())))
        })
    }

    /// False only if no columns at all give these rows a peaceful placement.
    ///
    /// The spread of m numbers is m² times their variance. For queens at (r, c), the spreads of
    /// r + c and r - c add up to twice those of r and c. On one colour each of the first two lists
    /// has m different numbers of one parity, and so a spread of at least m²(m² - 1) / 3.
    pub fn may_have_placements(self, n: usize) -> bool {
        let rows = u64::from(self.0[0] | self.0[1]);
        let m = rows.count_ones() as usize;
        // Columns are spread the most when they are at the two ends.
        let columns = bits::below(m / 2) | bits::below(n) & !bits::below(n - m.div_ceil(2));
        3 * (spread(rows) + spread(columns)) + m * m >= m.pow(4)
    }
}

fn spread(lines: u64) -> usize {
    let (sum, squares) = bits::members(lines)
        .fold((0, 0), |(sum, squares), line| (sum + line, squares + line * line));
    lines.count_ones() as usize * squares - sum * sum
}
