//! What the queens of the top rows attack, as three sets of columns in one word each.
//!
//! A queen attacks its own column in every later row. Its diagonal moves one column to the right
//! with each row, and its anti-diagonal one to the left, so those two sets shift by a bit a row.

/// What the queens above a row attack in it. Bit c stands for column c.
#[derive(Clone, Copy, Default)]
pub(super) struct Attacks {
    pub columns: u64,
    pub diagonals: u64,
    pub anti_diagonals: u64,
}

impl Attacks {
    /// What is attacked in the next row, with one more queen in this one.
    #[inline]
    pub fn after(self, column: usize) -> Self {
        let bit = 1 << column;
        Self {
            columns: self.columns | bit,
            diagonals: (self.diagonals | bit) << 1,
            anti_diagonals: (self.anti_diagonals | bit) >> 1,
        }
    }

    /// The columns that these queens attack so many rows further down. With 0, in this row.
    #[inline]
    pub fn ahead(self, rows: usize) -> u64 {
        self.columns | self.diagonals << rows | self.anti_diagonals >> rows
    }
}
