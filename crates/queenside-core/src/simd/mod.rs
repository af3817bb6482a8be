//! Vector code that is written once, and runs on every instruction set.
//!
//! A kernel is a [`Job`], whose `run` is generic over the operations of [`Simd`]. [`run`] compiles it
//! for each instruction set, and calls the version for the backend that it is given.
//!
//! # Terms
//!
//! | Term | Is |
//! |---|---|
//! | lane | One of a vector's 32-bit numbers. A vector has 4, 8 or 16, by the instruction set |
//! | set of lanes | A `u32` with bit i for lane i |
//! | block | Sixteen of a vector's bytes. Operations on bytes never move one to another block |
//! | packing | Moving some lanes to the front, so that a list can be filtered without a branch |
//!
//! Packing lanes 1 and 2 of `[a, b, c, d]` gives `[b, c, ?, ?]`. A kernel stores all four, and moves
//! its end on by two. So its output needs a vector of spare room.
//!
//! # What must hold
//!
//! - An instruction that the CPU lacks is never run. A `Simd` value is made only inside its file's
//!   `run`, and that is called only for a [`Detected`] backend. Every `unsafe` here rests on this.
//! - All that a kernel calls is `#[inline(always)]`. A function that is not inlined is compiled
//!   without the instruction set, and is right but many times slower. A closure that is passed to
//!   `fold` or `map` can be such a function. `.ci/inlined` checks the optimised command for them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "wasm32")]
mod simd128;
#[cfg(test)]
mod tests;

use std::slice;

use bytemuck::{Pod, Zeroable, cast_slice_mut, must_cast};

use crate::common::Backend;
use crate::common::backend::Detected;

/// The lanes of the widest vector.
pub const MAX_LANES: usize = 16;

/// The bytes of one block.
pub type Block = [u8; 16];

/// Memory for the widest vector, which is also one cache line. A kernel casts a slice of these to
/// its own vectors or to lanes, and so never loads across two lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct CacheLine([u32; MAX_LANES]);

/// An instruction set. Holding a value of it is proof that the CPU has it.
pub trait Simd<const LANES: usize>: Copy {
    /// `LANES` numbers of 32 bits.
    type Vector: Pod;
    /// A set of lanes, in the form that `pack` needs.
    type Pick: Copy;
    /// A set of bytes, in the form that `keep_bytes` needs.
    type ByteSet: Copy;
    /// How many blocks a vector has.
    const BLOCKS: usize = LANES / 4;
    /// Whether this is AVX-512 with the *byte instructions* of Ice Lake and Zen 4: BITALG, GFNI and VBMI2.
    /// They make `count_bits`, `transpose_bits` and `pack_two` fast.
    const HAS_BYTE_INSTRUCTIONS: bool = false;

    /// `a & b`
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a | b`
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a ^ b`
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `by` is below 32.
    fn shift_left(self, a: Self::Vector, by: usize) -> Self::Vector;
    /// `by` is below 32.
    fn shift_right(self, a: Self::Vector, by: usize) -> Self::Vector;
    /// The bits of each lane's value as an `f32`, with the lane taken as signed.
    fn float_bits(self, a: Self::Vector) -> Self::Vector;
    /// For each byte, how many of its bits are set.
    fn count_bits(self, a: Self::Vector) -> Self::Vector;
    /// Byte by byte, stopping at 255.
    fn add_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds 16-bit numbers, stopping at 65,535.
    fn add_shorts(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each byte of `places`, which is below 16, is replaced by the byte of `a` in that place of its block.
    fn shuffle_bytes(self, a: Self::Vector, places: Self::Vector) -> Self::Vector;
    /// The bytes of `flags` that have this bit, which is below 8.
    fn bytes_with_bit(self, flags: Self::Vector, bit: usize) -> Self::ByteSet;
    /// Makes the bytes that are not in the set zero.
    fn keep_bytes(self, set: Self::ByteSet, a: Self::Vector) -> Self::Vector;
    /// In each block, takes the bytes of `a` and `b` in turn: their first eight, and their last.
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// A bit for each lane that is not zero.
    fn nonzero(self, a: Self::Vector) -> u32;
    /// Prepares a set of lanes for `pack`, once for any number of vectors. It has no bit past the last lane.
    fn pick(self, lanes: u32) -> Self::Pick;
    /// Moves the picked lanes to the front, in order. The rest may hold anything.
    fn pack(self, pick: Self::Pick, a: Self::Vector) -> Self::Vector;

    /// Packs from two vectors as if they were one. `lanes` has the bits of `b` above those of `a`, and
    /// no more bits than a vector has lanes.
    #[inline(always)]
    fn pack_two(self, lanes: u32, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let of_a = lanes & self.first_lanes(LANES);
        let mut packed = [0; 2 * MAX_LANES];
        self.store(&mut packed, 0, self.pack(self.pick(of_a), a));
        self.store(
            &mut packed,
            of_a.count_ones() as usize,
            self.pack(self.pick(lanes >> LANES), b),
        );
        self.load(&packed, 0)
    }

    /// Takes each eight bytes as a square of bits, and transposes it: bit j of byte i becomes bit i of byte j.
    #[inline(always)]
    fn transpose_bits(self, a: Self::Vector) -> Self::Vector {
        transpose_by_swaps(a)
    }

    /// `a - times * b`, with the lanes taken as `f32`. It rounds twice, as plain code does.
    #[inline(always)]
    fn minus_product(self, a: Self::Vector, times: f32, b: Self::Vector) -> Self::Vector {
        let (mut a, b): ([f32; LANES], [f32; LANES]) = (must_cast(a), must_cast(b));
        for lane in 0..LANES {
            a[lane] -= times * b[lane];
        }
        must_cast(a)
    }

    /// A hint that this place will soon be read.
    #[inline(always)]
    fn prefetch<T>(self, _place: &T) {}

    /// `by` is below 32.
    #[inline(always)]
    fn rotate_right(self, a: Self::Vector, by: usize) -> Self::Vector {
        self.or(self.shift_right(a, by), self.shift_left(a, (32 - by) % 32))
    }

    /// The vector of these blocks, which are asked for by their number.
    #[inline(always)]
    fn join_blocks(self, block: impl Fn(usize) -> Block) -> Self::Vector {
        let mut vector = self.splat(0);
        for (number, to) in cast_slice_mut(slice::from_mut(&mut vector)).iter_mut().enumerate() {
            *to = block(number);
        }
        vector
    }

    /// The vector that has this in every block.
    #[inline(always)]
    fn splat_block(self, block: &Block) -> Self::Vector {
        self.join_blocks(|_| *block)
    }

    /// Transposes the 8 x 16 bytes that the vectors have in each block. Vector i then has byte 2i of all
    /// eight, and behind those their bytes 2i + 1.
    #[inline(always)]
    fn transpose_bytes(self, mut vectors: [Self::Vector; 8]) -> [Self::Vector; 8] {
        for _ in 0..3 {
            let before = vectors;
            for i in 0..4 {
                [vectors[2 * i], vectors[2 * i + 1]] = self.zip_bytes(before[i], before[i + 4]);
            }
        }
        vectors
    }

    /// The numbers of the picked lanes, packed.
    #[inline(always)]
    fn picked(self, pick: Self::Pick) -> Self::Vector {
        self.pack(pick, must_cast::<[u32; LANES], _>(std::array::from_fn(|lane| lane as u32)))
    }

    /// In each vector, moves these lanes to the front, in order, and the others behind them in any order
    /// that is the same for all. Packing by a row of `MEMBERS` does just that.
    #[inline(always)]
    fn part(self, lanes: u32, vectors: &mut [Self::Vector]) {
        let pick = self.pick(lanes);
        for vector in vectors {
            *vector = self.pack(pick, *vector);
        }
    }

    /// The vector that has this in every lane.
    #[inline(always)]
    fn splat(self, value: u32) -> Self::Vector {
        must_cast([value; LANES])
    }

    /// The `LANES` numbers from `at` on.
    #[inline(always)]
    fn load(self, from: &[u32], at: usize) -> Self::Vector {
        must_cast::<[u32; LANES], _>(
            from[at..at + LANES].try_into().expect("the lengths are equal"),
        )
    }

    /// Overwrites the `LANES` numbers from `at` on.
    #[inline(always)]
    fn store(self, to: &mut [u32], at: usize, a: Self::Vector) {
        *to[at..at + LANES].as_mut_array::<LANES>().expect("the lengths are equal") = must_cast(a);
    }

    /// A load for the loops in which bounds checks would be half of all instructions. Debug builds check.
    ///
    /// # Safety
    ///
    /// `at + LANES` must be at most the length of `from`.
    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn load_unchecked(self, from: &[u32], at: usize) -> Self::Vector {
        // SAFETY: the caller's promise.
        self.load(unsafe { from.get_unchecked(at..at + LANES) }, 0)
    }

    /// # Safety
    ///
    /// `at + LANES` must be at most the length of `to`.
    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn store_unchecked(self, to: &mut [u32], at: usize, a: Self::Vector) {
        // SAFETY: the caller's promise.
        self.store(unsafe { to.get_unchecked_mut(at..at + LANES) }, 0, a);
    }

    /// A bit for each of the first `len` lanes.
    #[inline(always)]
    fn first_lanes(self, len: usize) -> u32 {
        (1 << len.min(LANES)) - 1
    }
}

/// `transpose_bits` for a CPU with no such instruction. The compiler makes vector code of it.
#[inline(always)]
fn transpose_by_swaps<V: Pod>(mut vector: V) -> V {
    for bytes in cast_slice_mut::<V, [u8; 8]>(slice::from_mut(&mut vector)) {
        let mut square = u64::from_le_bytes(*bytes);
        // Each step swaps the two corners off the diagonal: in squares of 2 x 2 bits, 4 x 4 and 8 x 8.
        for (distance, corners) in
            [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
        {
            let differing = (square ^ square >> distance) & corners;
            square ^= differing | differing << distance;
        }
        *bytes = square.to_le_bytes();
    }
    vector
}

/// Work for vectors. `run` must be `#[inline(always)]`, like all that it calls, so that it is
/// compiled with the instruction set's features.
pub trait Job {
    /// What the work gives.
    type Output;
    /// Whether the job gains from the byte instructions of AVX-512. Only such a job is compiled a second
    /// time, for the CPUs that have them.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const WANTS_BYTE_INSTRUCTIONS: bool = false;

    /// Does the work with this instruction set.
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> Self::Output;
}

/// Does a job with the instructions of this backend.
#[allow(unsafe_code)]
#[inline]
pub fn run<J: Job>(backend: Detected, job: J) -> J::Output {
    match backend.backend() {
        // SAFETY: a `Detected` backend has passed its check of the CPU's features.
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => unsafe { avx2::run(job) },
        // SAFETY: as above, and the guard checks the further features.
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512 if J::WANTS_BYTE_INSTRUCTIONS && has_byte_instructions(backend) => unsafe {
            avx512::run_with_byte_instructions(job)
        },
        // SAFETY: as for AVX2.
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512 => unsafe { avx512::run(job) },
        // SAFETY: as above.
        #[cfg(target_arch = "aarch64")]
        Backend::Neon => unsafe { neon::run(job) },
        #[cfg(target_arch = "wasm32")]
        Backend::Simd128 => simd128::run(job),
        _ => portable::run(job),
    }
}

/// See [`Simd::HAS_BYTE_INSTRUCTIONS`].
#[inline]
pub(crate) fn has_byte_instructions(backend: Detected) -> bool {
    #[cfg(target_arch = "x86_64")]
    let cpu_has_them = is_x86_feature_detected!("avx512bitalg")
        && is_x86_feature_detected!("gfni")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vl");
    #[cfg(not(target_arch = "x86_64"))]
    let cpu_has_them = false;
    backend.backend() == Backend::Avx512 && cpu_has_them
}

/// How many lanes the backend's vectors have.
pub(crate) fn lanes(backend: Detected) -> usize {
    struct Lanes;
    impl Job for Lanes {
        type Output = usize;

        fn run<const LANES: usize, S: Simd<LANES>>(self, _: S) -> usize {
            LANES
        }
    }
    run(backend, Lanes)
}

/// The popcount of each value of four bits. A byte shuffle looks it up for both halves of a byte.
#[cfg(target_arch = "x86_64")]
const BIT_COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// For each set of up to eight lanes, its members in order, and then the other lanes in order. That is
/// the permutation which packs it.
const MEMBERS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut set = 0;
    while set < 256 {
        // The members in the low byte, and the others in the high one.
        let mut rest = u16::from_le_bytes([set as u8, !set as u8]);
        let mut place = 0;
        while rest != 0 {
            table[set][place] = rest.trailing_zeros() % 8;
            rest &= rest - 1;
            place += 1;
        }
        set += 1;
    }
    table
};
