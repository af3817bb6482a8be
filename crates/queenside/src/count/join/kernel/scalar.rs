//! The kernel's operations on plain 64-bit words.

use std::array::from_fn;

use bytemuck::must_cast;

use super::{Join, LANES, Simd, Table};

#[derive(Clone, Copy)]
struct Scalar;

pub(super) fn run(table: &mut Table, join: Join<'_>) {
    super::run(Scalar, table, join);
}

impl Simd for Scalar {
    type Bits = [u64; 8];

    #[inline(always)]
    fn and(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn or(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn xor(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        from_fn(|i| a[i] ^ b[i])
    }

    #[inline(always)]
    fn count_in_bytes(self, bits: Self::Bits) -> Self::Bits {
        from_fn(|i| {
            let pairs = bits[i] - (bits[i] >> 1 & 0x5555_5555_5555_5555);
            let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
            (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
        })
    }

    #[inline(always)]
    fn add_bytes(self, a: Self::Bits, b: Self::Bits) -> Self::Bits {
        from_fn(|i| a[i] + b[i])
    }

    #[inline(always)]
    fn add_to_lanes(self, lanes: Self::Bits, bytes: Self::Bits, weight: u8) -> Self::Bits {
        let (lanes, bytes): ([u16; LANES], [u16; LANES]) = (must_cast(lanes), must_cast(bytes));
        let sums: [u16; LANES] = from_fn(|i| {
            lanes[i].saturating_add((bytes[i] / 256 + bytes[i] % 256) * u16::from(weight))
        });
        must_cast(sums)
    }
}
