//! Every key is sorted as an unsigned integer of its own width that orders as it does. No
//! arithmetic on floats or signed numbers is left, and so nothing to round, wrap or divide by zero.

use std::ops::Sub;

use bytemuck::{Pod, must_cast};

/// A type that the tuned sort can order: every integer type, `f32` and `f64`.
///
/// Floats order as by `total_cmp`: -NaN, -∞, ..., -0.0, 0.0, ..., ∞, NaN. The trait is sealed.
pub trait Key: Copy + Ordered {}

pub trait Ordered: Pod {
    type Bits: Unsigned;

    fn to_ordered(self) -> Self::Bits;
    fn from_ordered(bits: Self::Bits) -> Self;
}

pub trait Unsigned: Pod + Ord + Sub<Output = Self> {
    /// The number of bits up to the highest one.
    fn width(self) -> u32;
    fn shifted_down(self, shift: u32) -> usize;
}

macro_rules! integers {
    ($($unsigned:ty, $signed:ty;)*) => {$(
        impl Unsigned for $unsigned {
            #[inline]
            fn width(self) -> u32 {
                Self::BITS - self.leading_zeros()
            }

            #[inline]
            fn shifted_down(self, shift: u32) -> usize {
                (self >> shift) as usize
            }
        }

        integers!($unsigned as $unsigned);
        integers!($signed as $unsigned);
    )*};
    // Flipping the sign bit, which is `MIN`, puts the negative numbers first.
    ($key:ty as $bits:ty) => {
        impl Key for $key {}

        impl Ordered for $key {
            type Bits = $bits;

            #[inline]
            fn to_ordered(self) -> $bits {
                must_cast(self ^ Self::MIN)
            }

            #[inline]
            fn from_ordered(bits: $bits) -> Self {
                must_cast::<_, Self>(bits) ^ Self::MIN
            }
        }
    };
}

integers!(u8, i8; u16, i16; u32, i32; u64, i64; u128, i128; usize, isize;);

// A negative float has all its bits flipped, since a greater magnitude comes first; any other has
// only its sign flipped.
macro_rules! float {
    ($key:ty as $bits:ty, $signed:ty) => {
        impl Key for $key {}

        impl Ordered for $key {
            type Bits = $bits;

            #[inline]
            fn to_ordered(self) -> $bits {
                let bits = self.to_bits().cast_signed();
                (bits ^ (bits >> (<$bits>::BITS - 1) | <$signed>::MIN)).cast_unsigned()
            }

            #[inline]
            fn from_ordered(bits: $bits) -> Self {
                let bits = bits.cast_signed();
                Self::from_bits(
                    (bits ^ (!bits >> (<$bits>::BITS - 1) | <$signed>::MIN)).cast_unsigned(),
                )
            }
        }
    };
}

float!(f32 as u32, i32);
float!(f64 as u64, i64);

/// What the buckets hold: a key's bits by themselves, or with the index of their record. Items
/// that compare equal cannot be told apart, so an unstable sort of them is stable.
pub trait Item: Copy + Ord {
    type Bits: Unsigned;

    fn bits(self) -> Self::Bits;
}

impl<Bits: Unsigned> Item for Bits {
    type Bits = Bits;

    #[inline]
    fn bits(self) -> Bits {
        self
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Indexed<Bits> {
    pub bits: Bits,
    pub index: u32,
}

impl<Bits: Unsigned> Item for Indexed<Bits> {
    type Bits = Bits;

    #[inline]
    fn bits(self) -> Bits {
        self.bits
    }
}
