//! The rows of one colour's queens, without their place on the board.
//!
//! Moving all queens up or down makes no two attack each other that did not before. So a table
//! depends only on the gaps between its rows, and on which rows belong to which side. The move may
//! be by an odd number of rows: a shape has no colour of its own.

use crate::common::bits;
use crate::count::pairs::{ByColour, ByParity, Colour, Parity};
use crate::count::plan::{RowSet, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The rows whose queens take even columns, and the rows whose queens take odd ones, with bit r
    /// for row r. The first row of the two together is row 0.
    pub sides: ByParity<u32>,
}

impl Shape {
    /// For [`for_unit`](Self::for_unit), where no table is left from the unit before.
    pub const NONE_HELD: ByColour<Option<Self>> = ByColour { white: None, black: None };

    /// The shapes of a unit's two tables, or `None` if its value must be 0.
    ///
    /// `held` are the shapes of the tables that are filled already. On an even board there are two
    /// pairs of shapes with the same value, and it prefers one that reuses a table.
    pub fn for_unit(unit: Unit, n: usize, held: ByColour<Option<Self>>) -> Option<ByColour<Self>> {
        if unit.weight == 0 {
            return None;
        }
        let mut shapes = Self::of_both(unit.white_rows, n);
        if n.is_multiple_of(2) {
            // Flipping an even board left to right turns even columns into odd ones. It maps the
            // group's column sets onto themselves, each to one of the same weight.
            let flipped = shapes.map(Self::with_sides_swapped);
            if Colour::BOTH.into_iter().any(|colour| held[colour] == Some(flipped[colour])) {
                shapes = flipped;
            }
        }
        let is_possible =
            shapes.white.may_have_placements(n) && shapes.black.may_have_placements(n);
        is_possible.then_some(shapes)
    }

    pub fn of_both(white_rows: RowSet, n: usize) -> ByColour<Self> {
        // A white queen's column has the parity of her row, and a black queen's has the other.
        let white = Self::of_white(white_rows);
        let black = Self::of_white(white_rows.complement(n)).with_sides_swapped();
        ByColour { white, black }
    }

    fn of_white(rows: RowSet) -> Self {
        let even = rows.even.on_board(Parity::Even);
        let odd = rows.odd.on_board(Parity::Odd);
        let first_row = (even | odd).trailing_zeros();
        Self { sides: ByParity { even, odd }.map(|side| side.unbounded_shr(first_row)) }
    }

    pub fn with_sides_swapped(self) -> Self {
        Self { sides: ByParity { even: self.sides.odd, odd: self.sides.even } }
    }

    /// False only if these rows are too close together to hold queens of one colour, whatever the
    /// columns. This is the spread bound of `docs/counting.md`.
    ///
    /// The *spread* of m numbers is m² times their variance. For queens at (r, c), the spreads of
    /// r + c and of r - c add up to twice those of r and of c. On one colour, r + c takes m
    /// different values of one parity, whose spread is at least m²(m² - 1) / 3; and so does r - c.
    pub fn may_have_placements(self, n: usize) -> bool {
        let rows = u64::from(self.sides.even | self.sides.odd);
        let m = rows.count_ones() as usize;
        // Columns are spread the most when half of them are at each edge of the board.
        let at_left = bits::below(m / 2);
        let at_right = bits::below(n) & !bits::below(n - m.div_ceil(2));
        3 * (spread(rows) + spread(at_left | at_right)) >= m.pow(4) - m.pow(2)
    }
}

fn spread(lines: u64) -> usize {
    let sum: usize = bits::members(lines).sum();
    let sum_of_squares: usize = bits::members(lines).map(|line| line * line).sum();
    lines.count_ones() as usize * sum_of_squares - sum * sum
}
