//! The search's state where it is small: a word for each open row and column, with a bit for each of
//! that line's own free squares. Placing a queen is then one AND of two vectors.

use super::exact::{Next, State};
use super::kernel::{self, BLOCK, Lane, SOLVED, Step};
use super::open::FreeSquares;
use super::weights::Weights;
use crate::Backend;
use crate::backend::Detected;

/// The table of what each square spares grows with the cube of the rows.
const MAX_ROWS: usize = 128;

pub(super) struct Lanes<L> {
    step: Step<L>,
    blocks: usize,
    /// The state at each depth. A lane's top bit says that its line still needs a queen.
    stack: Vec<[L; BLOCK]>,
    depth: usize,
    /// For each square, and last for no square, the bits that a queen there leaves.
    spared: Vec<[L; BLOCK]>,
    /// For each line, the square of each bit.
    squares: Vec<Vec<u32>>,
    weights: Weights,
}

impl<L: Lane> Lanes<L> {
    /// `None` if there are too many rows, or a line has too many free squares for a lane.
    pub fn new(free: &FreeSquares) -> Option<Self> {
        Self::on(Detected::new(Backend::default()).ok()?, free)
    }

    pub fn on(backend: Detected, free: &FreeSquares) -> Option<Self> {
        let (lines, open) = (2 * free.rows, 1 << (L::BITS - 1));
        if free.rows > MAX_ROWS {
            return None;
        }
        let (mut squares, mut bits) = (vec![Vec::new(); lines], Vec::new());
        for (square, own) in free.lines.iter().enumerate() {
            bits.push([own[0], own[1]].map(|line| (line as usize, squares[line as usize].len())));
            own[..2].iter().for_each(|&line| squares[line as usize].push(square as u32));
        }
        if squares.iter().any(|squares| squares.len() >= L::BITS) {
            return None;
        }

        let blocks = lines.div_ceil(BLOCK).max(1);
        let mut stack = vec![[L::truncated(0); BLOCK]; blocks * (free.rows + 2)];
        for (lane, squares) in stack.as_flattened_mut().iter_mut().zip(&squares) {
            *lane = L::truncated(open | crate::bits::below(squares.len()));
        }
        let mut spared = vec![[L::truncated(u64::MAX); BLOCK]; blocks * (free.lines.len() + 1)];
        for kind in 0..4 {
            let mut by_line: Vec<_> = (0..free.lines.len()).collect();
            by_line.sort_unstable_by_key(|&square| free.lines[square][kind]);
            for together in by_line.chunk_by(|&a, &b| free.lines[a][kind] == free.lines[b][kind]) {
                for &square in together {
                    let lanes = spared[square * blocks..][..blocks].as_flattened_mut();
                    for (line, bit) in together.iter().flat_map(|&other| bits[other]) {
                        lanes[line] = lanes[line] & L::truncated(!(1 << bit));
                    }
                    bits[square].iter().for_each(|&(own, _)| lanes[own] = L::truncated(0));
                }
            }
        }
        let weights = Weights::new(lines, blocks * BLOCK);
        Some(Self {
            step: kernel::for_backend(backend),
            blocks,
            stack,
            depth: 0,
            spared,
            squares,
            weights,
        })
    }
}

impl<L: Lane> State for Lanes<L> {
    #[inline]
    fn step(&mut self, depth: usize, square: Option<u32>) -> Next {
        let blocks = self.blocks;
        let start = square.map_or(self.spared.len() - blocks, |square| square as usize * blocks);
        let (before, after) = self.stack[depth * blocks..].split_at_mut(blocks);
        let (key, line) = (self.step)(
            before,
            &self.spared[start..][..blocks],
            self.weights.costs.as_chunks().0,
            &mut after[..blocks],
        );
        self.depth = depth + 1;
        match key {
            0 => {
                self.weights.record_failure(line);
                Next::Dead
            }
            SOLVED => Next::Solved,
            _ => Next::Branch(line),
        }
    }

    #[inline]
    fn free_on(&self, line: usize, mut take: impl FnMut(u32)) {
        let mut free = self.stack[self.depth * self.blocks..].as_flattened()[line].into()
            & crate::bits::below(L::BITS - 1);
        while let Some(bit) = free.checked_ilog2() {
            free ^= 1 << bit;
            take(self.squares[line][bit as usize]);
        }
    }
}
