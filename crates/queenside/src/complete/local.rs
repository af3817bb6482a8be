//! Local search, after Sosic and Gu: a greedy pass that leaves a few *holes*, and swaps that mend them.
//!
//! Each row has a column of its own throughout. The queens that are placed never attack each other,
//! so a bit for each diagonal is all the state; a hole just parks its column. A hole takes the
//! column of a random row, which becomes the hole in its turn, until a parked column fits.

use std::hint::black_box;

use super::taken::TakenDiagonals;
use crate::random::Random;
use crate::stop::Stop;
use crate::{Square, tiles};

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
    /// For each of the rows to be filled.
    columns: Vec<u32>,
    diagonals: TakenDiagonals,
    holes: Vec<usize>,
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

    /// The greedy pass for a huge board: a band of rows try a column each, in the order that suits
    /// the cache, and those that fail stay for the next round. Returns how many rows it has done.
    fn fill_by_tiles(&mut self) -> usize {
        let len = self.columns.len();
        let (band, mut rounds_left) = (len / tiles::ROW_BANDS, TRIES_PER_ROW);
        let (end, mut started, mut next) = (len - band, 0, 0);
        // Each a row and its column, which is written back only once it stays.
        let (mut waiting, mut tries) = (Vec::new(), Vec::new());
        while rounds_left > 0 {
            let new = started..end.min(started + band - waiting.len());
            (started, rounds_left) = (new.end, rounds_left - usize::from(new.end == end));
            waiting.extend(new.map(|row| [row as u32, self.columns[row]]));
            for [_, column] in &mut waiting {
                next = if (started..len).contains(&next) { next } else { started };
                std::mem::swap(column, &mut self.columns[next]);
                next += 1;
            }
            tiles::sort_by_band(waiting.iter().copied(), len, &mut tries);
            // Without a branch, so that cache misses overlap. Those placed gather at the back.
            let (mut failed, mut placed) = (0, waiting.len());
            for &[row, column] in &tries {
                let square = self.square(row as usize, column);
                let is_free = self.is_free(square);
                self.diagonals.toggle_if(is_free, square);
                (waiting[failed], waiting[placed - 1]) = ([row, column], [row, column]);
                (failed, placed) = (failed + usize::from(!is_free), placed - usize::from(is_free));
            }
            waiting.drain(placed..).for_each(|[row, column]| self.columns[row as usize] = column);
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
        let (len, mut row, mut next, mut tries) = (self.columns.len(), first_row, first_row, 0);
        while row < len {
            next = if next >= len { row } else { next };
            let batch = next..len.min(next + BATCH);
            // The row moves little within a batch, so this fetches the words that it will need.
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
                (row, tries) = (row + 1, 0);
            }
        }
    }

    fn move_a_hole(&mut self, random: &mut Random) {
        let (slot, other) = (random.below(self.holes.len()), random.below(self.columns.len()));
        let (hole, column) = (self.holes[slot], self.columns[other]);
        if !self.is_free(self.square(hole, column)) {
            return;
        }
        if column & HOLE == 0 {
            self.diagonals.toggle(self.square(other, column));
        }
        self.place(hole, other);
        if column & HOLE != 0 {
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
