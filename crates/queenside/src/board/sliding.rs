//! A random walk over the ways to put m peaceful queens on an n x n board. The approximate count
//! and the uniform solution are both built on it.
//!
//! # Terms
//!
//! | Term | Is |
//! |---|---|
//! | open | A row or a column without a queen. With m queens there are n - m of each |
//! | free square | One that no queen attacks. It is in an open row and an open column |
//! | slide | A queen moves along its row to an open column, or along its column to an open row |
//! | slot | An index into two lists, of all rows and of all columns. The first m slots are the queens |
//!
//! ```text
//!    slot      0  1  2 | 3  4         three queens, on (4, 1), (0, 0) and (1, 3)
//!    rows      4  0  1 | 2  3         open rows 2 and 3
//!    columns   1  0  3 | 4  2         open columns 4 and 2
//! ```
//!
//! So a slide swaps two entries of one list. It is made if the new square's diagonals are empty.
//!
//! # What must hold
//!
//! Which slots a slide tries never depends on where the queens stand, and trying the same slide again
//! undoes it. So slides only permute the boards of m queens: if each was equally likely before, it
//! still is. Both callers rest on that.

use queenside_core::common::random::Random;

/// The largest board that is sampled.
pub(crate) const MAX_SIZE: usize = 1000;

/// The arrays have lengths that are powers of two. An index modulo such a length needs no bounds check.
const LINES: usize = MAX_SIZE.next_power_of_two();
const DIAGONALS: usize = 2 * LINES;
/// How many squares of a row are tested at once, in a loop that the compiler turns into vector code.
const RUN: usize = 16;

#[derive(Clone)]
pub(crate) struct SlidingBoard {
    n: usize,
    queens: usize,
    rows: [u16; LINES],
    columns: [u16; LINES],
    /// 1 for a diagonal without a queen, and else 0.
    empty_diagonals: [u8; DIAGONALS],
    empty_anti_diagonals: [u8; DIAGONALS],
}

/// The numbers of a square's diagonal and anti-diagonal. Both rise by one with the column.
#[inline]
fn diagonals_of(row: u16, column: u16) -> (usize, usize) {
    let (row, column) = (usize::from(row), usize::from(column));
    ((LINES + column - row) % DIAGONALS, (row + column) % DIAGONALS)
}

impl SlidingBoard {
    pub fn empty(n: usize) -> Self {
        assert!(n <= MAX_SIZE);
        let lines = std::array::from_fn(|line| line as u16);
        Self {
            n,
            queens: 0,
            rows: lines,
            columns: lines,
            empty_diagonals: [1; DIAGONALS],
            empty_anti_diagonals: [1; DIAGONALS],
        }
    }

    pub fn queens(&self) -> usize {
        self.queens
    }

    pub fn open_rows(&self) -> usize {
        self.n - self.queens
    }

    /// The column of each row's queen, on a full board.
    pub fn to_columns(&self) -> Vec<u32> {
        let mut columns = vec![0; self.n];
        for slot in 0..self.n {
            columns[usize::from(self.rows[slot])] = self.columns[slot].into();
        }
        columns
    }

    /// Tries `pairs` slides along a row, and as many along a column. It starts at random slots and
    /// goes round from there, which mixes as well as a random choice for each slide, and costs less.
    pub fn slide(&mut self, pairs: usize, random: &mut Random) {
        let (n, queens) = (self.n, self.queens);
        if queens == 0 || queens == n {
            return;
        }
        let next_queen = |slot| if slot + 1 == queens { 0 } else { slot + 1 };
        let mut queen = random.below(queens);
        let mut open = self.random_open_slot(random);
        for _ in 0..pairs {
            self.try_move(queen, queen, open);
            queen = next_queen(queen);
            self.try_move(queen, open, queen);
            queen = next_queen(queen);
            open = if open + 1 == n { queens } else { open + 1 };
        }
    }

    /// Picks an open row and an open column at random, and puts a queen there if the square is free.
    pub fn try_add(&mut self, random: &mut Random) -> bool {
        if self.queens == self.n {
            return false;
        }
        let row_slot = self.random_open_slot(random);
        let column_slot = self.random_open_slot(random);
        if !self.has_empty_diagonals(self.rows[row_slot], self.columns[column_slot]) {
            return false;
        }
        self.rows.swap(self.queens, row_slot);
        self.columns.swap(self.queens, column_slot);
        self.mark_diagonals(self.queens, 0);
        self.queens += 1;
        true
    }

    /// The exact reverse of [`try_add`](Self::try_add): takes the queen of the last slot away, and
    /// moves its row and its column to random open slots.
    pub fn remove_last(&mut self, random: &mut Random) {
        if self.queens == 0 {
            return;
        }
        self.queens -= 1;
        self.mark_diagonals(self.queens, 1);
        let row_slot = self.random_open_slot(random);
        let column_slot = self.random_open_slot(random);
        self.rows.swap(self.queens, row_slot);
        self.columns.swap(self.queens, column_slot);
    }

    /// Gives a random queen the last slot. No queen moves on the board.
    pub fn choose_last(&mut self, random: &mut Random) {
        if let Some(last) = self.queens.checked_sub(1) {
            let chosen = random.below(self.queens);
            self.rows.swap(chosen, last);
            self.columns.swap(chosen, last);
        }
    }

    pub fn free_squares(&self) -> usize {
        // A run costs little more than one square, but runs also cover the columns that are not open.
        if 10 * self.open_rows() < self.n + 30 {
            self.free_squares_one_by_one()
        } else {
            self.free_squares_in_runs()
        }
    }

    fn free_squares_one_by_one(&self) -> usize {
        let open_columns = &self.columns[self.queens..self.n];
        let in_row = |&row| {
            open_columns.iter().filter(|&&column| self.has_empty_diagonals(row, column)).count()
        };
        self.rows[self.queens..self.n].iter().map(in_row).sum()
    }

    fn free_squares_in_runs(&self) -> usize {
        let mut is_open = [0u8; LINES];
        for &column in &self.columns[self.queens..self.n] {
            is_open[usize::from(column)] = 1;
        }
        let (open_runs, _) = is_open[..self.n.next_multiple_of(RUN)].as_chunks::<RUN>();
        let in_row = |&row| {
            let (diagonal, anti_diagonal) = diagonals_of(row, 0);
            let (diagonal_runs, _) = self.empty_diagonals[diagonal..].as_chunks::<RUN>();
            let (anti_runs, _) = self.empty_anti_diagonals[anti_diagonal..].as_chunks::<RUN>();
            // A row has 63 runs at most, so a byte holds each sum.
            let mut sums = [0u8; RUN];
            for ((open, diagonal), anti) in open_runs.iter().zip(diagonal_runs).zip(anti_runs) {
                for at in 0..RUN {
                    sums[at] = sums[at].wrapping_add(open[at] & diagonal[at] & anti[at]);
                }
            }
            sums.into_iter().map(usize::from).sum::<usize>()
        };
        self.rows[self.queens..self.n].iter().map(in_row).sum()
    }

    fn random_open_slot(&self, random: &mut Random) -> usize {
        self.queens + random.below(self.open_rows())
    }

    /// Moves a queen to the row of one slot and the column of another, if that square's diagonals
    /// are empty. One of the two slots is its own, so its own diagonals are never in the way.
    #[inline(always)]
    fn try_move(&mut self, queen: usize, row_slot: usize, column_slot: usize) {
        let [queen, row_slot, column_slot] = [queen % LINES, row_slot % LINES, column_slot % LINES];
        if self.has_empty_diagonals(self.rows[row_slot], self.columns[column_slot]) {
            self.mark_diagonals(queen, 1);
            self.rows.swap(queen, row_slot);
            self.columns.swap(queen, column_slot);
            self.mark_diagonals(queen, 0);
        }
    }

    #[inline(always)]
    fn has_empty_diagonals(&self, row: u16, column: u16) -> bool {
        let (diagonal, anti_diagonal) = diagonals_of(row, column);
        self.empty_diagonals[diagonal] & self.empty_anti_diagonals[anti_diagonal] != 0
    }

    #[inline(always)]
    fn mark_diagonals(&mut self, slot: usize, empty: u8) {
        let (diagonal, anti_diagonal) = diagonals_of(self.rows[slot], self.columns[slot]);
        self.empty_diagonals[diagonal] = empty;
        self.empty_anti_diagonals[anti_diagonal] = empty;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn attack(a: (u16, u16), b: (u16, u16)) -> bool {
        a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1)
    }

    #[test]
    fn the_queens_stay_peaceful_and_the_free_squares_are_those_of_a_plain_count() {
        let mut random = Random::new(1);
        for n in [1, 4, 15, 16, 17, 40] {
            let mut board = SlidingBoard::empty(n);
            for step in 0..300 {
                board.slide(n, &mut random);
                board.choose_last(&mut random);
                if step % 9 == 8 {
                    board.remove_last(&mut random);
                }
                board.try_add(&mut random);

                let queens = board.rows.into_iter().zip(board.columns).take(board.queens);
                let attackers = |square| queens.clone().filter(|&at| attack(at, square)).count();
                assert!(queens.clone().all(|queen| attackers(queen) == 1));
                let squares = (0..n * n).map(|square| ((square / n) as u16, (square % n) as u16));
                let free = squares.filter(|&square| attackers(square) == 0).count();
                assert_eq!(board.free_squares_one_by_one(), free);
                assert_eq!(board.free_squares_in_runs(), free);
            }
        }
    }

    #[test]
    fn both_counts_of_free_squares_agree_on_the_largest_board() {
        let mut random = Random::new(2);
        let mut board = SlidingBoard::empty(MAX_SIZE);
        assert_eq!(board.free_squares_in_runs(), MAX_SIZE * MAX_SIZE);
        while board.queens() < 700 {
            board.try_add(&mut random);
        }
        assert_eq!(board.free_squares_in_runs(), board.free_squares_one_by_one());
    }
}
