//! The search below the cut, breadth-wise and without branches.
//!
//! Each row has a stack of nodes that still have a free square. One step takes a vector of nodes,
//! gives each its leftmost free square, and packs two vectors: the children that have a free square
//! go to the next row's stack, and the parents that have another go back. Working on the deepest
//! row that has a chunk ready keeps vectors full and stacks small. Tails come out in no order.
//!
//! The arithmetic is written on arrays, which the compiler turns into vectors. An instruction set
//! supplies only the packing.

use std::array::from_fn;

use bytemuck::cast;

use super::subtree::Tail;
use super::tree::Attacks;
use crate::Backend;
use crate::backend::Detected;
use crate::simd::{self, Job, MAX_LANES, Simd};

/// A row is one 32-bit lane.
pub(super) const MAX_SIZE: usize = 32;

/// The most nodes that one pass takes from a stack.
const CHUNK: usize = 256;
/// A pass adds at most a chunk, and only to a stack that holds less than one.
const CAPACITY: usize = 2 * CHUNK;

const FIELDS: usize = 6;
const COLUMNS: usize = 0;
const DIAGONALS: usize = 1;
const ANTI_DIAGONALS: usize = 2;
/// The free squares of the node's row that have not been tried yet.
const FREE: usize = 3;
const TAIL_HIGH: usize = 4;
const TAIL_LOW: usize = 5;

/// The nodes of one row, field by field.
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
        self.stacks[0]
            .fields
            .iter_mut()
            .zip(root)
            .for_each(|(field, value)| field[0] = value as u32);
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
                let alive = simd.nonzero(cast(free));
                (simd.pick(alive), alive.count_ones() as usize)
            },
            #[inline(always)]
            |pick, lanes| cast(simd.pack(pick, cast(lanes))),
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
    let (start, end) = (parents.len.saturating_sub(CHUNK), parents.len);
    // The lanes past the end get nodes that yield nothing.
    *parents.lanes(FREE, end) = [0; LANES];
    *parents.lanes(COLUMNS, end) = [u32::MAX; LANES];
    let (mut parents_len, mut children_len) = (start, children.len);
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
    (parents.len, children.len) = (parents_len, children_len);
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
        // Vectors cannot count zeros, but a power of two as a float shows its exponent plus 127.
        let column = (((bit as i32 as f32).to_bits() >> 23) + 1) % 32;
        let (columns, diagonals, anti_diagonals) =
            (columns | bit, (diagonals | bit) << 1, (anti_diagonals | bit) >> 1);
        children[COLUMNS][lane] = columns;
        children[DIAGONALS][lane] = diagonals;
        children[ANTI_DIAGONALS][lane] = anti_diagonals;
        children[FREE][lane] = allowed & !(columns | diagonals | anti_diagonals);
        children[TAIL_HIGH][lane] = high << Tail::COLUMN_BITS | low >> (32 - Tail::COLUMN_BITS);
        children[TAIL_LOW][lane] = low << Tail::COLUMN_BITS | column;
    }
    children
}
