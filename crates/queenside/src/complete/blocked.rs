//! An instance's blocked squares, in a form that answers "is this one blocked?" in a few
//! nanoseconds. It takes at most 32 bytes for each of them, however large the board.

use queenside_core::common::error::{self, Error};

use crate::board::{Instance, Square};

/// A row gets a bit for each column if at least one of this many squares is blocked.
const BITS_PER_BLOCKED_SQUARE: usize = 256;

#[derive(Clone, Copy)]
enum Row {
    Clear,
    /// Its blocked columns are `words[start..end]`, in order.
    Listed {
        start: usize,
        end: usize,
    },
    /// `words[start..]` begins with a bit for each column.
    Bits {
        start: usize,
    },
}

pub(super) struct Blocked {
    /// Empty if no square is blocked.
    rows: Vec<Row>,
    words: Vec<u32>,
    len: usize,
}

impl Blocked {
    pub fn new(instance: &Instance) -> Result<Self, Error> {
        let n = instance.size();
        let mut squares = instance.blocked_squares().peekable();
        let mut blocked = Self { rows: Vec::new(), words: Vec::new(), len: squares.len() };
        let mut columns = Vec::new();
        if blocked.len > 0 {
            blocked.rows = error::filled(n, Row::Clear)?;
        }
        while let Some(row) = squares.peek().map(|square| square.row()) {
            columns.clear();
            while let Some(square) = squares.next_if(|square| square.row() == row) {
                columns.push(square.column() as u32);
            }
            blocked.rows[row] = blocked.store(&columns, n)?;
        }
        Ok(blocked)
    }

    fn store(&mut self, columns: &[u32], n: usize) -> Result<Row, Error> {
        let start = self.words.len();
        let is_sparse = columns.len() < n / BITS_PER_BLOCKED_SQUARE;
        let words = if is_sparse { columns.len() } else { n.div_ceil(32) };
        self.words.try_reserve(words).map_err(|_| Error::OutOfMemory)?;
        if is_sparse {
            self.words.extend(columns);
            return Ok(Row::Listed { start, end: start + words });
        }
        self.words.resize(start + words, 0);
        for &column in columns {
            self.words[start + column as usize / 32] |= 1 << (column % 32);
        }
        Ok(Row::Bits { start })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        let column = square.column();
        match self.rows.get(square.row()) {
            None | Some(Row::Clear) => false,
            Some(&Row::Listed { start, end }) => {
                self.words[start..end].binary_search(&(column as u32)).is_ok()
            }
            Some(&Row::Bits { start }) => self.words[start + column / 32] >> (column % 32) & 1 == 1,
        }
    }
}
