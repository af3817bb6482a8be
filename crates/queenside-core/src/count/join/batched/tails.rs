//! The kernel that counts, for each tail, the bodies that it fits.
//!
//! A block has a byte for each of sixteen choices of the tail's columns. For one queen of the tail, a
//! shuffle of her row's slice puts her column's byte under each choice. The AND of two or three such
//! vectors marks the bodies that spare the whole tail, and a popcount of each byte counts them.
//!
//! Three columns can go to three rows in six *orders*, which all count for the same cell. An order is
//! left out for the choices in which two of its queens attack each other.

use super::ladder::{PAIRS, Tails};
use super::slices::Sliced;
use super::sums::OCTET;
use crate::simd::{Block, Simd};

/// For each row of a tail of three, whether its queen takes the left, the middle or the right column.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A slice adds at most 8 bodies in 6 orders to a byte, so these many cannot saturate one.
pub const SAFE_SLICES: usize = 5;

/// The last rows of one table.
#[derive(Clone, Copy)]
pub struct TailRows {
    /// Which of a pass's nodes has its bodies.
    node: usize,
    /// The index of each row among those that the node slices.
    rows: [usize; 3],
    /// For each of the [`PAIRS`] of columns and each gap between them, a bit for each order in which the
    /// two queens there miss each other.
    peaceful_orders: [Block; 3],
}

impl TailRows {
    /// `rows` are two or three of the `sliced_rows`.
    pub fn new(node: usize, rows: &[usize], sliced_rows: &[usize]) -> Self {
        let mut tail = Self { node, rows: [0; 3], peaceful_orders: [[0; 16]; 3] };
        for (index, row) in tail.rows.iter_mut().zip(rows) {
            *index = sliced_rows.iter().position(|sliced| sliced == row).expect("it is sliced");
        }
        // Columns are counted in steps of two.
        let miss = |a: usize, b: usize, gap: usize| u8::from(rows[a].abs_diff(rows[b]) != 2 * gap);
        for gap in 0..16 {
            if rows.len() == 2 {
                tail.peaceful_orders[0][gap] = miss(0, 1, gap);
                continue;
            }
            for (bit, order) in ORDERS.iter().enumerate() {
                let row_of =
                    |column| order.iter().position(|&its| its == column).expect("it has one");
                for (pair, &(left, right)) in PAIRS.iter().enumerate() {
                    tail.peaceful_orders[pair][gap] |=
                        miss(row_of(left), row_of(right), gap) << bit;
                }
            }
        }
        tail
    }

    /// The slices of each of its rows, among those of all nodes.
    #[inline(always)]
    pub fn slices<'a, V>(&self, all: &'a [V], nodes: &[Sliced]) -> [&'a [V]; 3] {
        let of_row = |index: usize| &all[nodes[self.node].of_row(self.rows[index])];
        [of_row(0), of_row(1), of_row(2)]
    }
}

/// [`Tails`], repeated in each block of a vector.
#[derive(Clone, Copy)]
pub struct Choices<V> {
    columns: [V; 3],
    gaps: [V; 3],
}

impl<V: Copy> Choices<V> {
    #[inline(always)]
    pub fn new<const LANES: usize, S: Simd<LANES, Vector = V>>(simd: S, tails: &Tails) -> Self {
        let mut choices = Self { columns: [simd.splat(0); 3], gaps: [simd.splat(0); 3] };
        for index in 0..3 {
            choices.columns[index] = simd.splat_block(&tails.columns[index]);
            choices.gaps[index] = simd.splat_block(&tails.gaps[index]);
        }
        choices
    }

    /// [`count`](Self::count) for each of up to eight tables.
    #[inline(always)]
    pub fn count_octet<const LEN: usize, const LANES: usize, S: Simd<LANES, Vector = V>>(
        &self,
        simd: S,
        tables: &[TailRows],
        slices: &[[&[V]; 3]; OCTET],
    ) -> [V; OCTET] {
        let mut counts = [simd.splat(0); OCTET];
        for ((counts, table), &slices) in counts.iter_mut().zip(tables).zip(slices) {
            *counts = self.count::<LEN, LANES, S>(simd, table, slices);
        }
        counts
    }

    /// For each choice, how often a tail on its columns fits a body in these slices of its rows. The counts
    /// stop at 255.
    #[inline(always)]
    fn count<const LEN: usize, const LANES: usize, S: Simd<LANES, Vector = V>>(
        &self,
        simd: S,
        tail: &TailRows,
        [first, second, third]: [&[V]; 3],
    ) -> V {
        let mut peaceful = self.peaceful_orders(simd, tail, 0);
        let mut counts = simd.splat(0);
        if LEN == 2 {
            for (&first, &second) in first.iter().zip(second) {
                let [a, b] = [self.spread(simd, first), self.spread(simd, second)];
                let fits = [simd.and(a[0], b[1]), simd.and(a[1], b[0])];
                counts = simd.add_bytes(
                    counts,
                    simd.add(simd.count_bits(fits[0]), simd.count_bits(fits[1])),
                );
            }
            return simd.keep_bytes(simd.bytes_with_bit(peaceful, 0), counts);
        }
        for pair in 1..3 {
            peaceful = simd.and(peaceful, self.peaceful_orders(simd, tail, pair));
        }
        let mut allowed = [simd.bytes_with_bit(peaceful, 0); 6];
        for (bit, allowed) in allowed.iter_mut().enumerate() {
            *allowed = simd.bytes_with_bit(peaceful, bit);
        }
        for ((&first, &second), &third) in first.iter().zip(second).zip(third) {
            let [a, b, c] =
                [self.spread(simd, first), self.spread(simd, second), self.spread(simd, third)];
            // No byte passes 48, so adding whole lanes carries nothing into the next.
            let mut of_slice = simd.splat(0);
            for (order, allowed) in ORDERS.into_iter().zip(allowed) {
                let fits = simd.and(simd.and(a[order[0]], b[order[1]]), c[order[2]]);
                of_slice = simd.add(of_slice, simd.keep_bytes(allowed, simd.count_bits(fits)));
            }
            counts = simd.add_bytes(counts, of_slice);
        }
        counts
    }

    /// From one row's slice: the byte of each choice's left column, of its middle one and of its right one.
    #[inline(always)]
    fn spread<const LANES: usize, S: Simd<LANES, Vector = V>>(&self, simd: S, slice: V) -> [V; 3] {
        let [left, middle, right] = self.columns;
        [
            simd.shuffle_bytes(slice, left),
            simd.shuffle_bytes(slice, middle),
            simd.shuffle_bytes(slice, right),
        ]
    }

    #[inline(always)]
    fn peaceful_orders<const LANES: usize, S: Simd<LANES, Vector = V>>(
        &self,
        simd: S,
        tail: &TailRows,
        pair: usize,
    ) -> V {
        simd.shuffle_bytes(simd.splat_block(&tail.peaceful_orders[pair]), self.gaps[pair])
    }
}
