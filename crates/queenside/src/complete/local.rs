//! Local search, after Sosic and Gu: a greedy pass that leaves a few *holes*, and swaps that mend them.
//!
//! Each row has a column of its own throughout, so only diagonals can clash. A row whose square is
//! free gets its queen there. Any other row is a *hole*: it has no queen, and its column is *parked*.
//!
//! A *step* picks a hole and a random row. If that row's column is free in the hole's row, the queen
//! moves there, and the row that it leaves is the new hole. If a parked column is free in that row,
//! there is one hole fewer.
//!
//! What must hold: the placed queens never attack each other, so a bit for each diagonal is all the
//! state. `find_random` promises the same board for a seed, so the order of the random draws and of
//! the tries must not change.

use std::hint::black_box;

use queenside_core::common::random::Random;
use queenside_core::common::stop::Stop;

use super::taken::TakenDiagonals;
use crate::board::{Square, tiles};

/// Marks a parked column. No column is this large.
const HOLE: u32 = 1 << 31;
/// The greedy pass gives up on a row after this many columns.
const TRIES_PER_ROW: usize = 256;
/// The parked columns that a new hole tries.
const PARKED_TRIES: usize = 16;
/// The candidates whose diagonals are fetched from memory together.
const BATCH: usize = 64;
const STEPS_PER_STOP_CHECK: u64 = 1 << 12;

pub(crate) struct LocalSearch<RowOf, IsBlocked> {
    /// The column of each row to be filled, with `HOLE` set if it is parked.
    columns: Vec<u32>,
    diagonals: TakenDiagonals,
    /// Indices into `columns`, as is every `row` below. `row_of` gives the row on the board.
    holes: Vec<usize>,
    /// An earlier attempt has left its queens on the board.
    is_filled: bool,
    row_of: RowOf,
    is_blocked: IsBlocked,
}

impl<RowOf: Fn(usize) -> usize, IsBlocked: Fn(Square) -> bool> LocalSearch<RowOf, IsBlocked> {
    /// To give the rows `row_of(0)`, `row_of(1)`, ... these columns, which must be shuffled,
    /// off the taken diagonals.
    pub fn new(
        columns: Vec<u32>,
        diagonals: TakenDiagonals,
        row_of: RowOf,
        is_blocked: IsBlocked,
    ) -> Self {
        Self { columns, diagonals, holes: Vec::new(), is_filled: false, row_of, is_blocked }
    }

    /// Starts afresh, and says whether every row has its queen within so many steps.
    pub fn attempt(&mut self, steps: u64, random: &mut Random, stop: &Stop<'_>) -> bool {
        if std::mem::replace(&mut self.is_filled, true) {
            self.clear();
            random.shuffle(&mut self.columns);
        }
        let filled = if self.columns.len() < tiles::MIN_SIZE { 0 } else { self.fill_by_tiles() };
        self.fill_greedily(filled);
        for step in 0..steps {
            if self.holes.is_empty() || step % STEPS_PER_STOP_CHECK == 0 && stop.is_due() {
                break;
            }
            self.move_a_hole(random);
        }
        self.holes.is_empty()
    }

    pub fn into_columns(self) -> Vec<u32> {
        self.columns
    }

    #[inline(always)]
    fn square(&self, row: usize, column: u32) -> Square {
        Square::new((self.row_of)(row), (column & !HOLE) as usize)
    }

    #[inline(always)]
    fn is_free(&self, square: Square) -> bool {
        self.diagonals.spare(square) && !(self.is_blocked)(square)
    }

    /// Gives `row` the column of `other`, which gets the one that `row` had.
    #[inline(always)]
    fn place(&mut self, row: usize, other: usize) {
        self.columns.swap(row, other);
        self.columns[row] &= !HOLE;
        self.diagonals.toggle(self.square(row, self.columns[row]));
    }

    fn clear(&mut self) {
        for row in 0..self.columns.len() {
            if self.columns[row] & HOLE == 0 {
                self.diagonals.toggle(self.square(row, self.columns[row]));
            }
            self.columns[row] &= !HOLE;
        }
        self.holes.clear();
    }

    /// The greedy pass for a huge board: in each round a band of rows try one column each, sorted
    /// so that their diagonals are near each other in memory. Rows that fail wait for the next
    /// round. Returns how many rows it has done: all but the last band, which has few columns left.
    fn fill_by_tiles(&mut self) -> usize {
        let len = self.columns.len();
        let band = len / tiles::ROW_BANDS;
        let end = len - band;
        // This counts down only once all rows have started.
        let mut rounds_left = TRIES_PER_ROW;
        // The rows from `started` on hold the unused columns, and `next` goes round them.
        let mut started = 0;
        let mut next = 0;
        // Each a row and its column, which is written back only once it stays.
        let mut waiting = Vec::new();
        let mut tries = Vec::new();
        while rounds_left > 0 {
            let new = started..end.min(started + band - waiting.len());
            started = new.end;
            rounds_left -= usize::from(started == end);
            waiting.extend(new.map(|row| [row as u32, self.columns[row]]));
            for [_, column] in &mut waiting {
                next = if (started..len).contains(&next) { next } else { started };
                std::mem::swap(column, &mut self.columns[next]);
                next += 1;
            }
            tiles::sort_by_band(waiting.iter().copied(), len, &mut tries);
            // Those that fail gather at the front, and those placed at the back. Each is written to
            // both ends, and one end moves on: without a branch, cache misses overlap.
            let mut failed = 0;
            let mut placed = waiting.len();
            for &[row, column] in &tries {
                let square = self.square(row as usize, column);
                let is_free = self.is_free(square);
                self.diagonals.toggle_if(is_free, square);
                waiting[failed] = [row, column];
                waiting[placed - 1] = [row, column];
                failed += usize::from(!is_free);
                placed -= usize::from(is_free);
            }
            for [row, column] in waiting.drain(placed..) {
                self.columns[row as usize] = column;
            }
        }
        for [row, column] in waiting {
            self.columns[row as usize] = column;
            self.park(row as usize);
        }
        end
    }

    fn park(&mut self, row: usize) {
        self.columns[row] |= HOLE;
        self.holes.push(row);
    }

    /// The columns are shuffled already, so going round those that are left is as good as drawing
    /// at random, and reads memory in order.
    fn fill_greedily(&mut self, first_row: usize) {
        let len = self.columns.len();
        let mut row = first_row;
        // The rows from `row` on hold the unused columns, and `next` goes round them.
        let mut next = first_row;
        let mut tries = 0;
        while row < len {
            next = if next >= len { row } else { next };
            let batch = next..len.min(next + BATCH);
            // A prefetch. The row moves little within a batch, so reading its diagonals now brings
            // the words that the loop below needs into the cache, with the misses overlapping.
            let fetch = |&column| usize::from(self.diagonals.spare(self.square(row, column)));
            black_box(self.columns[batch.clone()].iter().map(fetch).sum::<usize>());
            next = batch.end;
            for candidate in batch {
                tries += 1;
                if self.is_free(self.square(row, self.columns[candidate])) {
                    self.place(row, candidate);
                } else if tries >= TRIES_PER_ROW.min(len - row) {
                    self.park(row);
                } else {
                    continue;
                }
                row += 1;
                tries = 0;
            }
        }
    }

    fn move_a_hole(&mut self, random: &mut Random) {
        let slot = random.below(self.holes.len());
        let other = random.below(self.columns.len());
        let hole = self.holes[slot];
        let column = self.columns[other];
        if !self.is_free(self.square(hole, column)) {
            return;
        }
        if column & HOLE == 0 {
            self.diagonals.toggle(self.square(other, column));
        }
        self.place(hole, other);
        if column & HOLE != 0 {
            // The column was parked, so no other row has lost its queen.
            self.holes.swap_remove(slot);
            return;
        }
        self.holes[slot] = other;
        let mut parked = self.holes[slot..].iter().chain(&self.holes[..slot]).take(PARKED_TRIES);
        if let Some(&fitting) =
            parked.find(|&&row| self.is_free(self.square(other, self.columns[row])))
        {
            self.place(other, fitting);
            self.holes.swap_remove(slot);
        }
    }
}
