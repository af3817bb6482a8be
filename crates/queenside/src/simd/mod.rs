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
//!   without the instruction set, and is right but many times slower.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "wasm32")]
mod simd128;

use bytemuck::{Pod, cast};

use crate::backend::Detected;

pub(crate) const MAX_LANES: usize = 16;

/// An instruction set. Holding a value of it is proof that the CPU has it.
pub(crate) trait Simd<const LANES: usize>: Copy {
    type Vector: Pod;
    /// A set of lanes, in the form that `pack` needs.
    type Pick: Copy;
    /// Whether `count_bits` is a single instruction.
    const HAS_POPCOUNT: bool = false;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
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
    /// In each block of 16 bytes, takes those of `a` and `b` in turn: their first eight, and their last.
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// A bit for each lane that is not zero.
    fn nonzero(self, a: Self::Vector) -> u32;
    /// Prepares a set of lanes for `pack`, once for any number of vectors. It has no bit past the last lane.
    fn pick(self, lanes: u32) -> Self::Pick;
    /// Moves the picked lanes to the front, in order. The rest may hold anything.
    fn pack(self, pick: Self::Pick, a: Self::Vector) -> Self::Vector;

    /// The numbers of the picked lanes, packed.
    #[inline(always)]
    fn picked(self, pick: Self::Pick) -> Self::Vector {
        self.pack(pick, cast::<[u32; LANES], _>(std::array::from_fn(|lane| lane as u32)))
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

    #[inline(always)]
    fn splat(self, value: u32) -> Self::Vector {
        cast([value; LANES])
    }

    #[inline(always)]
    fn load(self, from: &[u32], at: usize) -> Self::Vector {
        cast::<[u32; LANES], _>(from[at..at + LANES].try_into().expect("the lengths are equal"))
    }

    #[inline(always)]
    fn store(self, to: &mut [u32], at: usize, a: Self::Vector) {
        to[at..at + LANES].copy_from_slice(&cast::<_, [u32; LANES]>(a));
    }

    /// For the loops in which bounds checks would be half of all instructions. Debug builds check.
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

/// Work for vectors. `run` must be `#[inline(always)]`, like all that it calls, so that it is
/// compiled with the instruction set's features.
pub(crate) trait Job {
    type Output;
    /// Whether it spends much of its time in `count_bits`. Only such a job is compiled a second time,
    /// for the CPUs with AVX-512 that have one instruction for that.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const COUNTS_BITS: bool = false;

    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) -> Self::Output;
}

#[allow(unsafe_code)]
#[inline]
pub(crate) fn run<J: Job>(backend: Detected, job: J) -> J::Output {
    match backend.backend() {
        // SAFETY: a `Detected` backend has passed its check of the CPU's features.
        #[cfg(target_arch = "x86_64")]
        crate::Backend::Avx2 => unsafe { avx2::run(job) },
        // SAFETY: as above, and the guard checks the one further feature.
        #[cfg(target_arch = "x86_64")]
        crate::Backend::Avx512 if J::COUNTS_BITS && is_x86_feature_detected!("avx512bitalg") => unsafe {
            avx512::run_with_popcount(job)
        },
        // SAFETY: as for AVX2.
        #[cfg(target_arch = "x86_64")]
        crate::Backend::Avx512 => unsafe { avx512::run(job) },
        // SAFETY: as above.
        #[cfg(target_arch = "aarch64")]
        crate::Backend::Neon => unsafe { neon::run(job) },
        #[cfg(target_arch = "wasm32")]
        crate::Backend::Simd128 => simd128::run(job),
        _ => portable::run(job),
    }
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

#[cfg(test)]
mod tests {
    use bytemuck::bytes_of;

    use super::*;
    use crate::random::Random;

    struct CheckEachOperation<const COUNTS_BITS: bool>;

    impl<const COUNTS_BITS: bool> Job for CheckEachOperation<COUNTS_BITS> {
        type Output = ();
        const COUNTS_BITS: bool = COUNTS_BITS;

        fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
            let mut random = Random::new(1);
            for by in (0..32).cycle().take(4000) {
                let mut lane = |_| [0, 1 << by, random.below(1 << 32) as u32][random.below(3)];
                let [a, b]: [[u32; LANES]; 2] = [(); 2].map(|()| std::array::from_fn(&mut lane));
                let (x, y) = (simd.load(&a, 0), simd.load(&b, 0));
                let check = |vector, plain: &dyn Fn(u32, u32) -> u32| {
                    let expected: [u32; LANES] = std::array::from_fn(|i| plain(a[i], b[i]));
                    assert_eq!(cast::<S::Vector, [u32; LANES]>(vector), expected);
                };
                check(simd.and(x, y), &|a, b| a & b);
                check(simd.and_not(x, y), &|a, b| a & !b);
                check(simd.or(x, y), &|a, b| a | b);
                check(simd.xor(x, y), &|a, b| a ^ b);
                check(simd.add(x, y), &u32::wrapping_add);
                check(simd.shift_left(x, by), &|a, _| a << by);
                check(simd.shift_right(x, by), &|a, _| a >> by);
                check(simd.float_bits(x), &|a, _| (a as i32 as f32).to_bits());
                check(simd.count_bits(x), &|a, _| {
                    u32::from_ne_bytes(a.to_ne_bytes().map(|byte| byte.count_ones() as u8))
                });
                let (p, q) = (bytes_of(&x), bytes_of(&y));
                let sums = Vec::from_iter(p.iter().zip(q).map(|(p, &q)| p.saturating_add(q)));
                assert_eq!(bytes_of(&simd.add_bytes(x, y)), sums);
                for (half, zipped) in simd.zip_bytes(x, y).iter().enumerate() {
                    let byte = |i: usize| [p, q][i % 2][i / 16 * 16 + 8 * half + i % 16 / 2];
                    assert_eq!(bytes_of(zipped), Vec::from_iter((0..p.len()).map(byte)));
                }

                let kept: Vec<_> = (0..LANES as u32).filter(|&i| a[i as usize] != 0).collect();
                assert_eq!(simd.nonzero(x), kept.iter().map(|lane| 1 << lane).sum());
                let pick = simd.pick(simd.nonzero(x));
                let front = |vector| cast::<S::Vector, [u32; LANES]>(vector)[..kept.len()].to_vec();
                assert_eq!(front(simd.picked(pick)), kept);
                let packed: Vec<_> = kept.iter().map(|&lane| b[lane as usize]).collect();
                assert_eq!(front(simd.pack(pick, y)), packed);

                let lanes: [u32; LANES] = std::array::from_fn(|lane| lane as u32);
                let mut parted = [simd.load(&lanes, 0), y];
                simd.part(simd.nonzero(x), &mut parted);
                assert_eq!(front(parted[0]), kept);
                let [mut order, moved] = parted.map(cast::<S::Vector, [u32; LANES]>);
                assert_eq!(moved, order.map(|lane| b[lane as usize]));
                order.sort_unstable();
                assert_eq!(order, lanes);
            }
        }
    }

    #[test]
    fn every_operation_equals_its_plain_twin() {
        for backend in Detected::all() {
            run(backend, CheckEachOperation::<false>);
            run(backend, CheckEachOperation::<true>);
        }
    }
}
