//! Four lanes in an array, for any CPU.

use std::array::from_fn;

use bytemuck::must_cast;

use super::{Block, Job, MEMBERS, Simd};

static ORDERS: [[u32; 8]; 16] = *MEMBERS.first_chunk().expect("four lanes are fewer than eight");

#[derive(Clone, Copy)]
struct Portable;

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Portable)
}

impl Simd<4> for Portable {
    type Vector = [u32; 4];
    type Pick = [u32; 4];
    type ByteSet = [u32; 4];

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|i| a[i] & !b[i])
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|i| a[i] ^ b[i])
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn shift_left(self, a: Self::Vector, by: usize) -> Self::Vector {
        from_fn(|i| a[i] << by)
    }

    #[inline(always)]
    fn shift_right(self, a: Self::Vector, by: usize) -> Self::Vector {
        from_fn(|i| a[i] >> by)
    }

    #[inline(always)]
    fn float_bits(self, a: Self::Vector) -> Self::Vector {
        from_fn(|i| (a[i] as i32 as f32).to_bits())
    }

    #[inline(always)]
    fn count_bits(self, a: Self::Vector) -> Self::Vector {
        // Neighbours are added up: single bits, twos and then fours. The compiler makes vector code
        // of this for any CPU, but not of `count_ones`.
        from_fn(|i| {
            let twos = a[i].wrapping_sub(a[i] >> 1 & 0x5555_5555);
            let fours = (twos & 0x3333_3333).wrapping_add(twos >> 2 & 0x3333_3333);
            fours.wrapping_add(fours >> 4) & 0x0f0f_0f0f
        })
    }

    #[inline(always)]
    fn add_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // Whole lanes again: the compiler gives up on vectors where bytes and lanes are mixed.
        const TOP_BITS: u32 = 0x8080_8080;
        from_fn(|i| {
            let low_sums = (a[i] & !TOP_BITS).wrapping_add(b[i] & !TOP_BITS);
            let either = (a[i] | b[i]) & TOP_BITS;
            let carries = (a[i] & b[i] | low_sums) & either;
            low_sums | either | carries.wrapping_sub(carries >> 7)
        })
    }

    #[inline(always)]
    fn add_shorts(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let [a, b]: [[u16; 8]; 2] = must_cast([a, b]);
        must_cast::<[u16; 8], _>(from_fn(|i| a[i].saturating_add(b[i])))
    }

    #[inline(always)]
    fn shuffle_bytes(self, a: Self::Vector, places: Self::Vector) -> Self::Vector {
        let [a, places]: [Block; 2] = must_cast([a, places]);
        must_cast::<Block, _>(from_fn(|i| a[usize::from(places[i] % 16)]))
    }

    #[inline(always)]
    fn bytes_with_bit(self, flags: Self::Vector, bit: usize) -> Self::ByteSet {
        from_fn(|i| (flags[i] >> bit & 0x0101_0101) * 0xff)
    }

    #[inline(always)]
    fn keep_bytes(self, set: Self::ByteSet, a: Self::Vector) -> Self::Vector {
        self.and(set, a)
    }

    #[inline(always)]
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        let both: [[u8; 16]; 2] = must_cast([a, b]);
        must_cast::<[u8; 32], _>(from_fn(|i| both[i % 2][i / 2]))
    }

    #[inline(always)]
    fn nonzero(self, a: Self::Vector) -> u32 {
        (0..4).fold(0, |lanes, i| lanes | u32::from(a[i] != 0) << i)
    }

    #[inline(always)]
    fn pick(self, lanes: u32) -> Self::Pick {
        from_fn(|i| ORDERS[lanes as usize % ORDERS.len()][i])
    }

    #[inline(always)]
    fn pack(self, pick: Self::Pick, a: Self::Vector) -> Self::Vector {
        from_fn(|i| a[pick[i] as usize % 4])
    }

    #[inline(always)]
    fn picked(self, pick: Self::Pick) -> Self::Vector {
        pick
    }
}
