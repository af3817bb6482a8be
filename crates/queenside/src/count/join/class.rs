//! A parity class, which is a queens board of half the size, and its peaceful placements.

use super::line_set::LineSet;
use crate::bits;

/// The diagonals of one colour: up to 32 in each direction.
pub(super) const DIAGONALS: usize = 64;

/// The squares whose row and column have given parities.
#[derive(Clone, Copy)]
pub(super) struct Class {
    row_parity: usize,
    column_parity: usize,
    pub height: usize,
    pub width: usize,
}

/// The column of each queen within its class, four bits each, with the top queen lowest.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement(u64);

impl Placement {
    #[inline]
    pub fn column(self, queen: usize) -> usize {
        (self.0 >> (4 * queen)) as usize % LineSet::MAX_LINES
    }
}

impl Class {
    /// EE, EO, OE and OO, with the row's parity first.
    pub fn all(n: usize) -> [Self; 4] {
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row_parity, column_parity)| Self {
            row_parity,
            column_parity,
            height: (n + 1 - row_parity) / 2,
            width: (n + 1 - column_parity) / 2,
        })
    }

    /// The two diagonals through a square, numbered alike for both classes of a colour.
    #[inline]
    pub fn diagonals(self, row: usize, column: usize) -> [usize; 2] {
        let (row, column) = (2 * row + self.row_parity, 2 * column + self.column_parity);
        [(row + column) / 2, DIAGONALS / 2 + (DIAGONALS / 2 + column - row) / 2]
    }

    /// Every peaceful placement with one queen in each of `rows`.
    pub fn placements(self, rows: LineSet) -> Placements {
        // Breadth first, a row at a time: nearly every node has children, so nothing is lost.
        let mut nodes = vec![Node::default()];
        for (queen, row) in rows.members().enumerate() {
            let mut children = Vec::with_capacity(nodes.len() * (self.width - queen));
            nodes.iter().for_each(|node| children.extend(node.children(queen, row, self.width)));
            nodes = children;
        }
        // A counting sort by column set. Each start counts down from its list's end.
        let mut starts = vec![0; (1 << self.width) + 1];
        nodes.iter().for_each(|node| starts[node.columns as usize] += 1);
        (1..starts.len()).for_each(|set| starts[set] += starts[set - 1]);
        let mut sorted = vec![Placement::default(); nodes.len()];
        for node in &nodes {
            let start = &mut starts[node.columns as usize];
            *start -= 1;
            sorted[*start] = node.placement;
        }
        Placements { starts, sorted }
    }

    /// About how many placements `queens` rows and as many columns have.
    pub fn typical_placements(self, queens: usize) -> f64 {
        // As if each pair of queens were at peace independently, which a pair on a board of side h
        // is with a chance near 1 - 4 / (3h).
        let peace = 1.0 - 4.0 / (3.0 * self.height.max(2) as f64);
        (1..=queens).map(|queen| queen as f64 * peace.powi(queen as i32 - 1)).product()
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    placement: Placement,
    columns: u32,
    /// Bit `column - row + 15`.
    diagonals: u32,
    /// Bit `column + row`.
    anti_diagonals: u32,
}

impl Node {
    fn children(self, queen: usize, row: usize, width: usize) -> impl Iterator<Item = Self> {
        let rows_below = LineSet::MAX_LINES - 1 - row;
        let attacked = self.columns | self.diagonals >> rows_below | self.anti_diagonals >> row;
        bits::members(bits::below(width) & !u64::from(attacked)).map(move |column| Self {
            placement: Placement(self.placement.0 | (column as u64) << (4 * queen)),
            columns: self.columns | 1 << column,
            diagonals: self.diagonals | 1 << (column + rows_below),
            anti_diagonals: self.anti_diagonals | 1 << (column + row),
        })
    }
}

/// The placements on one row set, as a list for each column set.
pub(super) struct Placements {
    starts: Vec<usize>,
    sorted: Vec<Placement>,
}

impl Placements {
    pub fn on(&self, columns: LineSet) -> &[Placement] {
        &self.sorted[self.starts[columns.index()]..self.starts[columns.index() + 1]]
    }
}
