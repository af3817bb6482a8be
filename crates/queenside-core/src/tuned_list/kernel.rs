//! The search below the cut, breadth-wise and without branches.
//!
//! A depth-first search spends most of its time on mispredicted branches. This one has none: it
//! keeps many nodes waiting, and moves a whole vector of them, one in each *lane*, a step at a time.
//!
//! Each row has a stack of the nodes whose next queen goes in that row. A step takes a vector of
//! these *parents*, and puts a queen on the leftmost untried free square of each, which makes a
//! vector of *children*. Both vectors are then *packed*: lanes with no free square left are dropped,
//! and the others moved to the front. The parents go back on their stack, and the children on the
//! next row's.
//!
//! A *pass* does that for a *chunk* of nodes. Working on the deepest row that has a whole chunk
//! keeps vectors full and stacks small. Tails come out in no order.
//!
//! What must hold: every node on a stack has a free square, and no stack passes `CAPACITY`.
//!
//! The arithmetic is written on arrays, which the compiler turns into vectors. An instruction set
//! supplies only the packing.

use std::array::from_fn;

use bytemuck::must_cast;

use super::attacks::Attacks;
use super::tail::Tail;
use crate::common::Backend;
use crate::common::backend::Detected;
use crate::simd::{self, Job, MAX_LANES, Simd};

/// The most nodes that one pass takes from a stack.
const CHUNK: usize = 256;
/// A pass adds at most a chunk, and only to a stack that holds less than one.
const CAPACITY: usize = 2 * CHUNK;

/// A node is six 32-bit words. The first three are its `Attacks`.
const FIELDS: usize = 6;
const COLUMNS: usize = 0;
const DIAGONALS: usize = 1;
const ANTI_DIAGONALS: usize = 2;
/// The free squares of the node's row that have not been tried yet.
const FREE: usize = 3;
/// The two halves of the `Tail` so far.
const TAIL_HIGH: usize = 4;
const TAIL_LOW: usize = 5;

/// The nodes of one row. Each field has an array of its own, so that one load fills a vector.
#[derive(Clone)]
#[repr(align(64))]
struct Stack {
    /// Whole vectors are read and written, so there is room for one past the last node.
    fields: [[u32; CAPACITY + MAX_LANES]; FIELDS],
    len: usize,
}

impl Stack {
    #[inline(always)]
    fn lanes<const LANES: usize>(&mut self, field: usize, at: usize) -> &mut [u32; LANES] {
        debug_assert!(at < CAPACITY);
        // The remainder changes nothing, but shows the compiler that no bounds check is needed.
        self.fields[field][at % CAPACITY..]
            .first_chunk_mut()
            .expect("a vector has at most MAX_LANES lanes")
    }
}

pub(super) struct Kernel {
    backend: Detected,
    stacks: Vec<Stack>,
}

impl Kernel {
    pub fn new(backend: Detected, rows: usize) -> Self {
        let empty = Stack { fields: [[0; _]; _], len: 0 };
        Self { backend, stacks: vec![empty; rows] }
    }

    /// Adds to `tails` every way to fill the rows below the cut, each within its `allowed` columns.
    pub fn search(
        &mut self,
        attacks: Attacks,
        allowed: impl Fn(usize) -> u64,
        tails: &mut Vec<Tail>,
    ) {
        let Some(bottom) = self.stacks.len().checked_sub(1) else { return tails.push(Tail(0)) };
        let free = allowed(0) & !attacks.ahead(0);
        let root = [attacks.columns, attacks.diagonals, attacks.anti_diagonals, free, 0, 0];
        for (field, value) in self.stacks[0].fields.iter_mut().zip(root) {
            field[0] = value as u32;
        }
        self.stacks[0].len = usize::from(free != 0);

        while let Some(row) = self.next_row() {
            if row == bottom {
                drain_bottom(&mut self.stacks[row], tails);
            } else {
                let (above, below) = self.stacks.split_at_mut(row + 1);
                let (parents, children) = (&mut above[row], &mut below[0]);
                Pass { parents, children, allowed: allowed(row + 1) as u32 }.run_on(self.backend);
            }
        }
    }

    /// The deepest row with a whole chunk. Failing that the top row with any node, whose children
    /// will fill the rows below.
    fn next_row(&self) -> Option<usize> {
        let deepest_full = self.stacks.iter().rposition(|stack| stack.len >= CHUNK);
        deepest_full.or_else(|| self.stacks.iter().position(|stack| stack.len > 0))
    }
}

/// One column is left for the bottom row, so each node there is a solution.
fn drain_bottom(stack: &mut Stack, tails: &mut Vec<Tail>) {
    tails.extend((0..std::mem::take(&mut stack.len)).map(|node| {
        let field = |field: usize| u64::from(stack.fields[field][node]);
        let above = field(TAIL_HIGH) << 32 | field(TAIL_LOW);
        Tail(above << Tail::COLUMN_BITS | u64::from(field(FREE).trailing_zeros()))
    }));
}

/// Gives each node of the top chunk of a stack one child, within the next row's `allowed` columns.
struct Pass<'a> {
    parents: &'a mut Stack,
    children: &'a mut Stack,
    allowed: u32,
}

impl Pass<'_> {
    fn run_on(self, backend: Detected) {
        // Without an instruction for packing, one lane at a time is fastest.
        if backend.backend() == Backend::Scalar {
            pass(self, |[free]| ((), usize::from(free != 0)), |(), lane| lane);
        } else {
            simd::run(backend, self);
        }
    }
}

impl Job for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        pass::<LANES, _>(
            self,
            #[inline(always)]
            |free| {
                let alive = simd.nonzero(must_cast(free));
                (simd.pick(alive), alive.count_ones() as usize)
            },
            #[inline(always)]
            |pick, lanes| must_cast(simd.pack(pick, must_cast(lanes))),
        );
    }
}

/// The hot loop. `select` says which lanes are not zero and how many; `pack` moves those to the front.
#[inline(always)]
fn pass<const LANES: usize, Selection: Copy>(
    Pass { parents, children, allowed }: Pass<'_>,
    select: impl Fn([u32; LANES]) -> (Selection, usize),
    pack: impl Fn(Selection, [u32; LANES]) -> [u32; LANES],
) {
    let start = parents.len.saturating_sub(CHUNK);
    let end = parents.len;
    // The lanes past the end get nodes that yield nothing.
    *parents.lanes(FREE, end) = [0; LANES];
    *parents.lanes(COLUMNS, end) = [u32::MAX; LANES];
    let mut parents_len = start;
    let mut children_len = children.len;
    for at in (start..end).step_by(LANES) {
        let mut parent: [[u32; LANES]; FIELDS] = from_fn(|field| *parents.lanes(field, at));
        let child = take_leftmost(&mut parent, allowed);
        // Parents are written at or before `at`, over nodes that have been read.
        for (nodes, stack, len) in
            [(parent, &mut *parents, &mut parents_len), (child, &mut *children, &mut children_len)]
        {
            let (selection, alive) = select(nodes[FREE]);
            for (field, lanes) in nodes.into_iter().enumerate() {
                *stack.lanes(field, *len) = pack(selection, lanes);
            }
            *len += alive;
        }
    }
    parents.len = parents_len;
    children.len = children_len;
}

/// Takes the leftmost free square from each node, and returns the children with a queen there.
#[inline(always)]
fn take_leftmost<const LANES: usize>(
    nodes: &mut [[u32; LANES]; FIELDS],
    allowed: u32,
) -> [[u32; LANES]; FIELDS] {
    let mut children = [[0; LANES]; FIELDS];
    for lane in 0..LANES {
        let [columns, diagonals, anti_diagonals, free, high, low] =
            from_fn(|field| nodes[field][lane]);
        let bit = free & free.wrapping_neg();
        nodes[FREE][lane] = free ^ bit;
        // AVX2 cannot count trailing zeros. But as a float, 2^c has c + 127 in the bits from 23
        // up, and c + 127 + 1 is c modulo 32.
        let column = (((bit as i32 as f32).to_bits() >> 23) + 1) % 32;
        let columns = columns | bit;
        let diagonals = (diagonals | bit) << 1;
        let anti_diagonals = (anti_diagonals | bit) >> 1;
        children[COLUMNS][lane] = columns;
        children[DIAGONALS][lane] = diagonals;
        children[ANTI_DIAGONALS][lane] = anti_diagonals;
        children[FREE][lane] = allowed & !(columns | diagonals | anti_diagonals);
        children[TAIL_HIGH][lane] = high << Tail::COLUMN_BITS | low >> (32 - Tail::COLUMN_BITS);
        children[TAIL_LOW][lane] = low << Tail::COLUMN_BITS | column;
    }
    children
}
