//! The hot loop of the join: each probe against the 512 placements of a slice.
//!
//! The placements that spare all of a probe's squares are the AND of a few `table` entries. Carry-
//! save adders sum those bits four probes at a time, so that only one vector in four needs a
//! population count. The loop is written once, over the six operations of `Simd`.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod scalar;
mod table;

use bytemuck::{Pod, Zeroable, must_cast};

use super::class::DIAGONALS;
use crate::backend::Detected;
use table::Table;
pub(super) use table::{Entry, Layout};

pub(super) const LANES: usize = 32;

/// 32 lanes of 16 bits. A lane holds a bit for each of 16 placements, or else one count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Slice(pub [u16; LANES]);

impl Slice {
    pub const EMPTY: Self = Self([0; LANES]);
}

/// The placements of one slice, seen from the diagonals.
pub(super) struct Layer {
    /// The bits that stand for a placement.
    pub present: Slice,
    /// For each diagonal, the placements that have no queen on it.
    pub sparing: [Slice; DIAGONALS],
}

/// The probes of one column set, as `Layout::encode` writes them, and the slice for their counts.
pub(super) struct List<'a> {
    pub entries: &'a [Entry],
    pub counts_at: usize,
}

/// The arguments of one call of the kernel.
pub(super) struct Join<'a> {
    pub layers: &'a [Layer],
    pub layout: &'a Layout,
    pub lists: &'a [List<'a>],
    pub counts: &'a mut [Slice],
}

pub(super) struct Kernel {
    backend: Detected,
    table: Table,
}

impl Kernel {
    pub fn new(backend: Detected) -> Self {
        Self { backend, table: Table::new() }
    }

    /// Adds to each list's counts, lane by lane, the pairs of one of its probes and a placement of
    /// the layers that share no diagonal. A count never wraps; it stays at `u16::MAX`.
    #[allow(unsafe_code)]
    pub fn run(&mut self, join: Join<'_>) {
        match self.backend.backend() {
            // SAFETY: a `Detected` backend has passed its check of the CPU's features.
            #[cfg(target_arch = "x86_64")]
            crate::Backend::Avx2 => unsafe { avx2::run(&mut self.table, join) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            crate::Backend::Avx512 => unsafe { avx512::run(&mut self.table, join) },
            _ => scalar::run(&mut self.table, join),
        }
    }
}

/// An instruction set. Holding a value of it is proof that the CPU has it.
trait Simd: Copy {
    /// The registers that hold one slice.
    type Bits: Pod;

    fn and(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn or(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn xor(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// The number of ones in each byte.
    fn count_in_bytes(self, bits: Self::Bits) -> Self::Bits;
    /// No sum may pass 255.
    fn add_bytes(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    /// Adds both bytes of each lane, times `weight` (at most 4), to `lanes`, up to `u16::MAX`.
    fn add_to_lanes(self, lanes: Self::Bits, bytes: Self::Bits, weight: u8) -> Self::Bits;
}

#[inline(always)]
fn run<S: Simd>(simd: S, table: &mut Table, Join { layers, layout, lists, counts }: Join<'_>) {
    for layer in layers {
        table.fill(simd, layer, layout);
        match layout.entries_per_probe() {
            1 => probe_lists::<S, 1>(simd, table, lists, counts),
            2 => probe_lists::<S, 2>(simd, table, lists, counts),
            3 => probe_lists::<S, 3>(simd, table, lists, counts),
            4 => probe_lists::<S, 4>(simd, table, lists, counts),
            5 => probe_lists::<S, 5>(simd, table, lists, counts),
            6 => probe_lists::<S, 6>(simd, table, lists, counts),
            _ => unreachable!("a class has at most 12 rows"),
        }
        const { assert!(crate::count::MAX_SIZE <= 24) };
    }
}

/// A byte gains at most 8 for every four probes, so 31 fours cannot overflow it.
const PROBES_PER_FLUSH: usize = 31 * 4;

#[inline(always)]
fn probe_lists<S: Simd, const ENTRIES: usize>(
    simd: S,
    table: &Table,
    lists: &[List<'_>],
    counts: &mut [Slice],
) {
    for list in lists {
        let counts = &mut counts[list.counts_at].0;
        for probes in list.entries.as_chunks::<ENTRIES>().0.chunks(PROBES_PER_FLUSH) {
            *counts = must_cast(add_matches(simd, table, probes, must_cast(*counts)));
        }
    }
}

#[inline(always)]
fn add_matches<S: Simd, const ENTRIES: usize>(
    simd: S,
    table: &Table,
    probes: &[[Entry; ENTRIES]],
    counts: S::Bits,
) -> S::Bits {
    // `ones` and `twos` are the low two bits of a counter for each placement.
    let [mut ones, mut twos, mut fours_in_bytes] = [S::Bits::zeroed(); 3];
    let (fours, rest) = probes.as_chunks::<4>();
    match rest {
        [a, b] => {
            twos = add_carry_save(simd, &mut ones, table.matches(simd, a), table.matches(simd, b))
        }
        _ => debug_assert!(rest.is_empty(), "probes come in twos"),
    }
    for [a, b, c, d] in fours {
        let first = add_carry_save(simd, &mut ones, table.matches(simd, a), table.matches(simd, b));
        let second =
            add_carry_save(simd, &mut ones, table.matches(simd, c), table.matches(simd, d));
        let carry = add_carry_save(simd, &mut twos, first, second);
        fours_in_bytes = simd.add_bytes(fours_in_bytes, simd.count_in_bytes(carry));
    }
    let twos = simd.count_in_bytes(twos);
    let rest_in_bytes = simd.add_bytes(simd.add_bytes(twos, twos), simd.count_in_bytes(ones));
    simd.add_to_lanes(simd.add_to_lanes(counts, fours_in_bytes, 4), rest_in_bytes, 1)
}

/// Adds `a` and `b` to `sum` in each bit position, and returns the carries.
#[inline(always)]
fn add_carry_save<S: Simd>(simd: S, sum: &mut S::Bits, a: S::Bits, b: S::Bits) -> S::Bits {
    let either = simd.xor(a, b);
    let carry = simd.or(simd.and(a, b), simd.and(either, *sum));
    *sum = simd.xor(either, *sum);
    carry
}
