//! The column sets of a group's two tables, and what each cell weighs in a unit's sum.
//!
//! Black's halves are listed so that each is the complement of white's in the same place, or on an
//! odd board the mirror image of that. A unit's sum is then the sum over all cells of the cell's
//! weight x white cell x black cell. (The unit has a weight of its own, which multiplies that sum.)
//!
//! A cell's weight is the product of two factors:
//!
//! - 2 if its column set ranks below the unit's rows, as the plan asks, and else 1.
//! - On an odd board, 2 if its even half stands for its mirror image too, and else 1. Mirroring an
//!   odd board left to right keeps every row and colour, so both give the same products, and the
//!   tables leave one out.

use std::cmp::Ordering;

use super::cells::Cells;
use super::copies::CopyRule;
use crate::count::join::sizes;
use crate::count::pairs::{ByColour, ByParity, Colour, Parity};
use crate::count::plan::{LineSet, Plan, line_counts};

pub struct ColumnSets {
    pub n: usize,
    /// The halves along each table, in the order of their places.
    pub halves: ByColour<ByParity<Vec<LineSet>>>,
    /// The first table lines, whose odd halves rank below the rows.
    pub lower_lines: usize,
    /// The weight of each cell in one of those lines.
    pub lower_weights: Vec<u32>,
    /// The weight of each cell in any other line.
    pub other_weights: Vec<u32>,
}

impl ColumnSets {
    pub fn new(plan: &Plan, group: usize) -> Self {
        let n = plan.n;
        let ranked = plan.column_halves(group);
        let lower = plan.groups[group].lower;

        let mut white = ByParity { even: Vec::new(), odd: ranked.odd.to_vec() };
        let mut lower_weights = Vec::new();
        let mut other_weights = Vec::new();
        // Even halves that the same copy rules cover are made neighbours. The cells that a table
        // joins then lie in a few long runs in each line, which are quick to write.
        let rules = CopyRule::all(n);
        let covering = |half| {
            rules.iter().fold(0, |bits, rule| 2 * bits + u32::from(rule.covers(half, Parity::Even)))
        };
        let mut even: Vec<_> = ranked.even.iter().copied().enumerate().collect();
        even.sort_by_cached_key(|&(_, half)| {
            (covering(half), covering(black_half(half, Parity::Even, n)), half)
        });
        for (position, half) in even {
            let stands_for = halves_stood_for(half, n);
            if stands_for > 0 {
                white.even.push(half);
                lower_weights.push(if position < lower.even { 2 * stands_for } else { stands_for });
                other_weights.push(stands_for);
            }
        }
        let black = ByParity::from_fn(|parity| {
            white[parity].iter().map(|&half| black_half(half, parity, n)).collect()
        });
        let halves = ByColour { white, black };
        Self { n, halves, lower_lines: lower.odd, lower_weights, other_weights }
    }

    pub fn cells(&self, colour: Colour) -> Cells {
        Cells::new(self.n, self.halves[colour].each_ref().map(Vec::as_slice))
    }

    /// The number of cells in a table line.
    pub fn width(&self) -> usize {
        self.halves.white.even.len()
    }

    /// The number of table lines.
    pub fn lines(&self) -> usize {
        self.halves.white.odd.len()
    }

    /// No table of this board has more cells.
    pub fn most_cells(n: usize) -> usize {
        let most = line_counts(n).map(|lines| sizes::subsets(lines, lines / 2).round() as usize);
        if n.is_multiple_of(2) {
            return most.even * most.odd;
        }
        // Half of the even halves are left out, but none that is its own mirror image.
        let own_images = 1 << n.div_ceil(4);
        (most.even + own_images) / 2 * most.odd
    }
}

/// The columns that white's half leaves to black.
///
/// On an odd board they are also mirrored, which changes no count. White's halves lean to the left
/// there, so their complements would lean to the right, and the rules of `copies` would lead from
/// them to halves that the table has left out.
fn black_half(white: LineSet, parity: Parity, n: usize) -> LineSet {
    let lines = line_counts(n)[parity];
    let others = white.complement(lines);
    if n.is_multiple_of(2) { others } else { others.reversed(lines) }
}

/// How many even halves this one stands for: 2 with its mirror image, 1 alone, or 0 if it is left
/// out for its image.
fn halves_stood_for(white: LineSet, n: usize) -> u32 {
    if n.is_multiple_of(2) {
        return 1;
    }
    // We keep the half that *leans left*: it starts nearer to column 0 than its image does, or as
    // near and is the lesser mask. It still leans left when a copy rule moves it left, so that
    // rule finds its source in the table. A white half with both edge columns cannot move, but black's
    // can, so then it is black's that must lean left. For n = 9, white 028 has black 24, whose image
    // is 46. So 028 is kept, and 068 left out.
    let lines = line_counts(n).even;
    let has_both_edges = white.has(0) && white.has(lines - 1);
    let deciding = if has_both_edges { black_half(white, Parity::Even, n) } else { white };
    let lean = |half: LineSet| (half.0.trailing_zeros(), half);
    match lean(deciding).cmp(&lean(deciding.reversed(lines))) {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}
