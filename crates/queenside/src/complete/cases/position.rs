//! A board as a person looks at it: for each open row and column, which of its squares are free.

use queenside_core::common::small_sort;

use crate::board::{Line, Square};
use crate::complete::open::Open;
use crate::complete::reason::OpenLine;

/// The most open rows that a position holds: a line has a bit for each open line across it.
pub(in crate::complete) const MAX_OPEN_ROWS: usize = u128::BITS as usize;

/// Which bit stands for which row and column. Only open ones have a bit, so the board itself may
/// be of any size.
pub(in crate::complete) struct Layout {
    rows: Axis,
    columns: Axis,
}

struct Axis {
    /// The number of the row, or column, that each bit stands for.
    numbers: Vec<u32>,
    /// The other way round. Rows and columns that have a queen get a bit past all real ones.
    bits: Vec<u8>,
}

impl Axis {
    fn new(numbers: &[u32], n: usize) -> Self {
        let mut bits = vec![u8::MAX; n];
        (0..).zip(numbers).for_each(|(bit, &number)| bits[number as usize] = bit);
        Self { numbers: numbers.to_vec(), bits }
    }

    /// The mask with the bit of this row or column, or 0 if it has a queen or is off the board.
    fn mask(&self, number: usize) -> u128 {
        self.bits.get(number).map_or(0, |&bit| 1u128.unbounded_shl(bit.into()))
    }
}

impl Layout {
    /// `None` if there are too many open rows.
    pub fn new(open: &Open) -> Option<Self> {
        (open.rows.len() <= MAX_OPEN_ROWS).then(|| Self {
            rows: Axis::new(&open.rows, open.n),
            columns: Axis::new(&open.columns, open.n),
        })
    }

    fn across(&self, line: OpenLine) -> &Axis {
        if line.kind() == Line::Row { &self.columns } else { &self.rows }
    }
}

/// An open line, with a bit for each of its free squares.
#[derive(Clone, Copy)]
pub(in crate::complete) struct Choices {
    pub line: OpenLine,
    free: u128,
}

impl Choices {
    pub fn count(&self) -> usize {
        self.free.count_ones() as usize
    }
}

/// Where forced queens alone lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::complete) enum Ending {
    Solved,
    DeadEnd,
    /// Every open line has two free squares or more.
    Stuck,
}

#[derive(Clone)]
pub(in crate::complete) struct Position<'a> {
    layout: &'a Layout,
    /// The open rows, and then the open columns.
    lines: Vec<Choices>,
    /// A hash of the queens placed since `new`, which does not depend on their order.
    key: u128,
}

impl<'a> Position<'a> {
    pub fn new(open: &Open, layout: &'a Layout) -> Self {
        let choices = |line: OpenLine| {
            let places = layout.across(line).numbers.iter().enumerate();
            let free = places.filter(|&(_, &place)| open.is_free(line.square_at(place as usize)));
            Choices { line, free: free.map(|(bit, _)| 1 << bit).sum() }
        };
        let lines = open.lines().map(|line| OpenLine::through(line.kind, line.square_at(0)));
        Self { layout, lines: lines.map(choices).collect(), key: 0 }
    }

    pub fn key(&self) -> u128 {
        self.key
    }

    pub fn lines(&self) -> &[Choices] {
        &self.lines
    }

    /// The line with the fewest free squares. Of equals it is the first, so rows come before columns.
    pub fn narrowest(&self) -> Option<Choices> {
        self.lines.iter().copied().min_by_key(Choices::count)
    }

    /// All open lines in that order.
    pub fn narrowest_first(&self) -> Vec<Choices> {
        let mut lines = self.lines.clone();
        small_sort::sort_by_key(&mut lines, Choices::count);
        lines
    }

    /// The free squares of a line, from the top or the left.
    pub fn squares(&self, choices: Choices) -> impl Iterator<Item = Square> + use<'a> {
        let numbers = &self.layout.across(choices.line).numbers;
        let mut left = choices.free;
        std::iter::from_fn(move || {
            let place = *numbers.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(choices.line.square_at(place as usize))
        })
    }

    /// Every free square, in reading order.
    pub fn free_squares(&self) -> Vec<Square> {
        let rows = self.lines.iter().filter(|choices| choices.line.kind() == Line::Row);
        rows.flat_map(|&row| self.squares(row)).collect()
    }

    /// The position with a queen on this free square.
    pub fn with_queen(&self, queen: Square) -> Self {
        let mut lines = Vec::with_capacity(self.lines.len());
        for &Choices { line, free } in &self.lines {
            let (own, place) = along(line, queen);
            let distance = own.abs_diff(line.index());
            if distance > 0 {
                let across = self.layout.across(line);
                let attacked = across.mask(place)
                    | across.mask(place + distance)
                    | across.mask(place.wrapping_sub(distance));
                lines.push(Choices { line, free: free & !attacked });
            }
        }
        Self { layout: self.layout, lines, key: self.key.wrapping_add(hash(queen)) }
    }

    /// Makes a square no longer free.
    pub fn cross_out(&mut self, square: Square) {
        for Choices { line, free } in &mut self.lines {
            let (own, place) = along(*line, square);
            if own == line.index() {
                *free &= !self.layout.across(*line).mask(place);
            }
        }
    }

    /// Places forced queens while there are any. Where that ends does not depend on their order.
    pub fn place_forced_queens(&mut self) -> Ending {
        loop {
            let Some(line) = self.narrowest() else { return Ending::Solved };
            let mut squares = self.squares(line);
            match (squares.next(), squares.next()) {
                (None, _) => return Ending::DeadEnd,
                (Some(only), None) => *self = self.with_queen(only),
                _ => return Ending::Stuck,
            }
        }
    }

    /// Whether forced queens alone lead from a queen on this free square to a dead end.
    pub fn fails_at_once(&self, square: Square) -> bool {
        self.with_queen(square).place_forced_queens() == Ending::DeadEnd
    }
}

/// A square's row and column as seen from a row, or its column and row as seen from a column.
fn along(line: OpenLine, square: Square) -> (usize, usize) {
    match line.kind() {
        Line::Row => (square.row(), square.column()),
        _ => (square.column(), square.row()),
    }
}

/// Scatters the squares over 128 bits, so that sums for different sets of queens all but never agree.
fn hash(square: Square) -> u128 {
    /// Any large odd number would do. This one is the multiplier of the PCG generators.
    const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
    let mix = |value: u128| (value ^ value >> 64).wrapping_mul(MULTIPLIER);
    mix(mix(mix((square.row() as u128) << 32 | square.column() as u128 | 1 << 64)))
}
