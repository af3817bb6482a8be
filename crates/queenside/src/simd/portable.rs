//! Four lanes in an array, for any CPU.

use std::array::from_fn;

use bytemuck::must_cast;

use super::{Job, MEMBERS, Simd};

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
        must_cast(must_cast::<_, [u8; 16]>(a).map(|byte| byte.count_ones() as u8))
    }

    #[inline(always)]
    fn add_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let [a, b]: [[u8; 16]; 2] = must_cast([a, b]);
        must_cast::<[u8; 16], _>(from_fn(|i| a[i].saturating_add(b[i])))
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
