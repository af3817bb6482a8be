//! The search's state for any size: a list of squares for each line, a count of the free ones, and
//! a trail to undo by. It is also the plain twin of `lanes`.

use super::exact::{Next, State};
use super::open::FreeSquares;
use super::weights::Weights;

pub(super) struct Lists {
    lines_of: Vec<[u32; 4]>,
    /// The squares of line i are `members[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
    is_free: Vec<bool>,
    /// For each open row and column.
    free_count: Vec<u32>,
    has_queen: Vec<bool>,
    /// The squares that are no longer free, in the order that they went.
    trail: Vec<u32>,
    /// Each queen's square, and the length of the trail before it.
    queens: Vec<(u32, usize)>,
    weights: Weights,
}

impl Lists {
    pub fn new(free: &FreeSquares) -> Self {
        let (needy, all_lines) =
            (2 * free.rows, || free.lines.iter().flatten().map(|&line| line as usize));
        let mut starts = vec![0; all_lines().max().unwrap_or(0).max(needy) + 2];
        all_lines().for_each(|line| starts[line] += 1);
        let free_count = starts[..needy].to_vec();
        // A counting sort. Each start counts down from its list's end, which puts the last square first.
        (1..starts.len()).for_each(|line| starts[line] += starts[line - 1]);
        let mut members = vec![0; 4 * free.lines.len()];
        for (place, line) in all_lines().enumerate() {
            starts[line] -= 1;
            members[starts[line] as usize] = (place / 4) as u32;
        }
        Self {
            lines_of: free.lines.clone(),
            starts,
            members,
            is_free: vec![true; free.lines.len()],
            free_count,
            has_queen: vec![false; needy],
            trail: Vec::new(),
            queens: Vec::new(),
            weights: Weights::new(needy, needy),
        }
    }

    fn places(&self, line: usize) -> std::ops::Range<usize> {
        self.starts[line] as usize..self.starts[line + 1] as usize
    }

    fn row_and_column(&self, square: u32) -> [usize; 2] {
        let [row, column, ..] = self.lines_of[square as usize];
        [row as usize, column as usize]
    }

    fn place(&mut self, queen: u32) {
        self.queens.push((queen, self.trail.len()));
        self.row_and_column(queen).into_iter().for_each(|line| self.has_queen[line] = true);
        for line in self.lines_of[queen as usize] {
            for place in self.places(line as usize) {
                let square = self.members[place];
                if std::mem::take(&mut self.is_free[square as usize]) {
                    self.trail.push(square);
                    self.row_and_column(square)
                        .into_iter()
                        .for_each(|line| self.free_count[line] -= 1);
                }
            }
        }
    }

    fn remove_last(&mut self) {
        let Some((queen, trail_len)) = self.queens.pop() else { return };
        self.row_and_column(queen).into_iter().for_each(|line| self.has_queen[line] = false);
        for place in trail_len..self.trail.len() {
            let square = self.trail[place];
            self.is_free[square as usize] = true;
            self.row_and_column(square).into_iter().for_each(|line| self.free_count[line] += 1);
        }
        self.trail.truncate(trail_len);
    }
}

impl State for Lists {
    fn step(&mut self, depth: usize, square: Option<u32>) -> Next {
        while self.queens.len() > depth {
            self.remove_last();
        }
        square.into_iter().for_each(|square| self.place(square));
        let key = |&line: &usize| {
            self.free_count[line].saturating_sub(1) * u32::from(self.weights.costs[line])
                + self.free_count[line]
        };
        match (0..self.has_queen.len()).filter(|&line| !self.has_queen[line]).min_by_key(key) {
            None => Next::Solved,
            Some(line) if self.free_count[line] > 0 => Next::Branch(line),
            Some(line) => {
                self.weights.record_failure(line);
                Next::Dead
            }
        }
    }

    fn free_on(&self, line: usize, take: impl FnMut(u32)) {
        self.members[self.places(line)]
            .iter()
            .copied()
            .filter(|&square| self.is_free[square as usize])
            .for_each(take);
    }
}
