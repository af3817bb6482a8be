//! The two things that come in twos throughout a count: colours and parities.
//!
//! A value for each is a [`ByColour`] or a [`ByParity`], so that one cannot be indexed by the other.

use std::ops::{Index, IndexMut};

/// The colour of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Row + column is even.
    White,
    /// Row + column is odd.
    Black,
}

/// Whether the number of a row or a column is even or odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    Even,
    Odd,
}

impl Parity {
    pub fn other(self) -> Self {
        if self == Self::Even { Self::Odd } else { Self::Even }
    }

    /// The board's number for the `index`-th row or column of this parity.
    #[inline(always)]
    pub fn line(self, index: usize) -> usize {
        2 * index + usize::from(self == Self::Odd)
    }
}

/// Defines a struct with a field for each of an enum's two variants, which that enum indexes.
macro_rules! pair {
    ($Pair:ident, $Key:ident, $first:ident: $First:ident, $second:ident: $Second:ident) => {
        impl $Key {
            pub const BOTH: [Self; 2] = [Self::$First, Self::$Second];
        }

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $Pair<T> {
            pub $first: T,
            pub $second: T,
        }

        impl<T> $Pair<T> {
            pub fn from_fn(mut make: impl FnMut($Key) -> T) -> Self {
                Self { $first: make($Key::$First), $second: make($Key::$Second) }
            }

            pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> $Pair<U> {
                $Pair { $first: change(self.$first), $second: change(self.$second) }
            }

            pub fn each_ref(&self) -> $Pair<&T> {
                $Pair { $first: &self.$first, $second: &self.$second }
            }
        }

        impl<T> Index<$Key> for $Pair<T> {
            type Output = T;

            #[inline(always)]
            fn index(&self, key: $Key) -> &T {
                match key {
                    $Key::$First => &self.$first,
                    $Key::$Second => &self.$second,
                }
            }
        }

        impl<T> IndexMut<$Key> for $Pair<T> {
            #[inline(always)]
            fn index_mut(&mut self, key: $Key) -> &mut T {
                match key {
                    $Key::$First => &mut self.$first,
                    $Key::$Second => &mut self.$second,
                }
            }
        }
    };
}

pair!(ByColour, Colour, white: White, black: Black);
pair!(ByParity, Parity, even: Even, odd: Odd);
