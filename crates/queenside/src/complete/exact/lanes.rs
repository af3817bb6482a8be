//! The search's state where it is small. Each needy line is one *lane* of a vector: a word with a
//! bit for each of that line's own squares, set while the square is free. The lane's top bit is set
//! while the line has no queen.
//!
//! For each square a table has the bits that a queen there *spares*, so placing it is one AND of
//! two vectors. Each depth has a vector of its own, so taking a queen off costs nothing.

use std::sync::Arc;

use queenside_core::common::backend::Detected;
use queenside_core::common::bits;

use super::failures::Failures;
use super::kernel::{self, BLOCK, DEAD, Lane, SOLVED, Step};
use super::state::{Choices, Next, State};
use crate::complete::cover::{Cover, Members};

/// The table of what each square spares grows with the square of this.
const MAX_LINES: usize = 256;

#[derive(Clone)]
pub(super) struct Lanes<L> {
    step: Step<L>,
    /// The length of a vector, in blocks of lanes.
    blocks: usize,
    /// A vector for each square, and last one that spares everything.
    spared: Arc<[[L; BLOCK]]>,
    /// For each line, `L::BITS` entries: the square of each bit.
    squares: Arc<[u32]>,
    /// A vector for each depth.
    stack: Vec<[L; BLOCK]>,
    failures: Failures,
}

impl<L: Lane> Lanes<L> {
    /// `None` if there are too many needy lines, or one has too many squares for a lane.
    pub fn new(cover: &Cover, members: &Members, backend: Detected) -> Option<Self> {
        let needy = cover.needy;
        if needy > MAX_LINES || (0..needy).any(|line| members.of(line).len() >= L::BITS) {
            return None;
        }
        let blocks = needy.div_ceil(BLOCK).max(1);
        // Each queen fills at least one needy line, and `step` writes one depth further.
        let mut stack = vec![[L::truncated(0); BLOCK]; blocks * (needy + 2)];
        let mut squares = vec![0; needy * L::BITS];
        // For each square, its lane and bit in its row and in its column, where those are needy.
        let mut places = vec![[None; 2]; cover.squares.len()];
        for line in 0..needy {
            let own = members.of(line);
            let has_no_queen = 1 << (L::BITS - 1);
            stack.as_flattened_mut()[line] = L::truncated(has_no_queen | bits::below(own.len()));
            squares[line * L::BITS..][..own.len()].copy_from_slice(own);
            for (bit, &square) in own.iter().enumerate() {
                places[square as usize][cover.lines[line].kind as usize] = Some((line, bit));
            }
        }

        let everything = [L::truncated(u64::MAX); BLOCK];
        let mut spared = vec![everything; blocks * (cover.squares.len() + 1)];
        let mut spared_by_line = vec![everything; blocks];
        for line in 0..cover.lines.len() {
            spared_by_line.fill(everything);
            let lanes = spared_by_line.as_flattened_mut();
            for &square in members.of(line) {
                for (lane, bit) in places[square as usize].into_iter().flatten() {
                    lanes[lane] = lanes[lane] & L::truncated(!(1 << bit));
                }
            }
            if line < needy {
                lanes[line] = L::truncated(0);
            }
            for &square in members.of(line) {
                let own = spared[square as usize * blocks..][..blocks].as_flattened_mut();
                own.iter_mut().zip(&*lanes).for_each(|(own, &lane)| *own = *own & lane);
            }
        }
        Some(Self {
            step: kernel::for_backend(backend),
            blocks,
            spared: spared.into(),
            squares: squares.into(),
            stack,
            failures: Failures::new(needy, blocks * BLOCK),
        })
    }

    pub fn node_work(&self) -> u64 {
        (16 + self.blocks * size_of::<L>()) as u64
    }
}

impl<L: Lane> State for Lanes<L> {
    #[inline]
    fn step(&mut self, depth: usize, queen: Option<u32>) -> Next {
        let blocks = self.blocks;
        let start = queen.map_or(self.spared.len() - blocks, |square| square as usize * blocks);
        let (before, after) = self.stack[depth * blocks..].split_at_mut(blocks);
        let (key, line) = (self.step)(
            before,
            &self.spared[start..][..blocks],
            self.failures.costs.as_chunks().0,
            &mut after[..blocks],
        );
        match key {
            DEAD => {
                self.failures.record(line);
                Next::Dead
            }
            SOLVED => Next::Solved,
            _ => Next::Branch(self.choices(depth + 1, line)),
        }
    }

    /// The cursor is the lane, less its top bit.
    #[inline]
    fn choices(&mut self, depth: usize, line: usize) -> Choices {
        let lane: u64 = self.stack[depth * self.blocks..].as_flattened()[line].into();
        let cursor = lane & bits::below(L::BITS - 1);
        Choices { line: line as u32, left: cursor.count_ones(), cursor }
    }

    #[inline]
    fn take_choice(&mut self, _: usize, choices: &mut Choices) -> u32 {
        let bit = choices.cursor.trailing_zeros() as usize;
        choices.cursor &= choices.cursor - 1;
        choices.left -= 1;
        self.squares[choices.line as usize * L::BITS + bit]
    }
}
