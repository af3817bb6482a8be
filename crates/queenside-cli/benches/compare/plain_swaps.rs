//! The yardstick for `find --random`: Sosic and Gu's swap search ("Efficient local search with
//! conflict minimization", 1994), written plainly. It prints the format `columns`. The benchmark
//! compiles this file by itself, for the CPU that it runs on.

use std::io::{BufWriter, Write, stdout};

struct Search {
    queens: Vec<u32>,
    diagonals: Vec<u32>,
    anti_diagonals: Vec<u32>,
    random: u64,
}

impl Search {
    /// By xorshift.
    fn between(&mut self, low: usize, high: usize) -> usize {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 7;
        self.random ^= self.random << 17;
        low + (self.random % (high - low) as u64) as usize
    }

    fn lines(&self, row: usize) -> (usize, usize) {
        let column = self.queens[row] as usize;
        (row + self.queens.len() - column, row + column)
    }

    fn queens_on_lines(&self, row: usize) -> u32 {
        let (diagonal, anti_diagonal) = self.lines(row);
        self.diagonals[diagonal] + self.anti_diagonals[anti_diagonal]
    }

    fn count(&mut self, row: usize, change: i32) {
        let (diagonal, anti_diagonal) = self.lines(row);
        self.diagonals[diagonal] = self.diagonals[diagonal].wrapping_add_signed(change);
        self.anti_diagonals[anti_diagonal] =
            self.anti_diagonals[anti_diagonal].wrapping_add_signed(change);
    }

    fn swap(&mut self, a: usize, b: usize) {
        [a, b].into_iter().for_each(|row| self.count(row, -1));
        self.queens.swap(a, b);
        [a, b].into_iter().for_each(|row| self.count(row, 1));
    }

    fn attempt(&mut self) -> bool {
        let (n, mut placed) = (self.queens.len(), 0);
        for _ in 0..(3.08 * n as f64) as usize {
            if placed == n {
                break;
            }
            let other = self.between(placed, n);
            self.queens.swap(placed, other);
            if self.queens_on_lines(placed) == 0 {
                self.count(placed, 1);
                placed += 1;
            } else {
                self.queens.swap(placed, other);
            }
        }
        (placed..n).for_each(|row| self.count(row, 1));
        (placed..n)
            .all(|row| self.queens_on_lines(row) == 2 || (0..7000).any(|_| self.try_swap(row)))
    }

    fn try_swap(&mut self, row: usize) -> bool {
        let other = self.between(0, self.queens.len());
        if other == row {
            return false;
        }
        self.swap(row, other);
        let is_peaceful = self.queens_on_lines(row) == 2 && self.queens_on_lines(other) == 2;
        if !is_peaceful {
            self.swap(row, other);
        }
        is_peaceful
    }
}

fn main() {
    let n = std::env::args().nth(1).and_then(|text| text.parse().ok()).filter(|&n| n >= 4);
    let n: u32 = n.expect("usage: plain_swaps N, with N from 4");
    let (diagonals, anti_diagonals) = (vec![0; 2 * n as usize], vec![0; 2 * n as usize]);
    let mut search = Search {
        queens: (0..n).collect(),
        diagonals,
        anti_diagonals,
        random: 0x9e37_79b9_7f4a_7c15,
    };
    while !search.attempt() {
        search.diagonals.fill(0);
        search.anti_diagonals.fill(0);
    }
    let mut out = BufWriter::with_capacity(1 << 16, stdout().lock());
    let written = search.queens.iter().try_for_each(|column| write!(out, "{column} "));
    written.and_then(|()| writeln!(out)).and_then(|()| out.flush()).expect("cannot write");
}
