//! The bottom rows of a solution, packed into one word so that they are cheap to store and to sort.

/// The columns of the rows below the cut, five bits each with the bottom row lowest. Tails of one
/// prefix therefore order as their solutions do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tail(pub u64);

impl Tail {
    pub const COLUMN_BITS: usize = 5;
    /// Twelve, which is why the tree is cut there.
    pub const MAX_ROWS: usize = 64 / Self::COLUMN_BITS;
    /// The widest board that has tails: 32, which is also the width of a lane in `kernel`.
    pub const MAX_COLUMNS: usize = 1 << Self::COLUMN_BITS;

    /// The columns, top row first; a shorter tail has zeros in front.
    #[inline]
    pub fn columns(self) -> [u32; Self::MAX_ROWS] {
        std::array::from_fn(|row| {
            let rows_below = Self::MAX_ROWS - 1 - row;
            (self.0 >> (rows_below * Self::COLUMN_BITS)) as u32 % Self::MAX_COLUMNS as u32
        })
    }
}
