//! Going through a deque from either end.

use std::collections::{linked_list, vec_deque};
use std::fmt;
use std::iter::{Chain, Flatten, FusedIterator};

use super::{Block, Deque};

/// The front block, the middle's blocks, and the back block.
type Parts<End, Middle> = Chain<Chain<End, Flatten<Middle>>, End>;

/// The iterator of [`Deque::iter`].
pub struct Iter<'a, T> {
    parts: Parts<vec_deque::Iter<'a, T>, linked_list::Iter<'a, Block<T>>>,
    len: usize,
}

/// The iterator of [`Deque::iter_mut`].
pub struct IterMut<'a, T> {
    parts: Parts<vec_deque::IterMut<'a, T>, linked_list::IterMut<'a, Block<T>>>,
    len: usize,
}

/// The iterator that takes a deque's elements.
#[derive(Clone)]
pub struct IntoIter<T> {
    parts: Parts<vec_deque::IntoIter<T>, linked_list::IntoIter<Block<T>>>,
    len: usize,
}

impl<T> Deque<T> {
    /// The elements, front first.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter {
            len: self.len(),
            parts: self.front.iter().chain(self.middle.iter().flatten()).chain(&self.back),
        }
    }

    /// The elements, front first, to change.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IterMut {
            len: self.len(),
            parts: self
                .front
                .iter_mut()
                .chain(self.middle.iter_mut().flatten())
                .chain(&mut self.back),
        }
    }
}

impl<T> IntoIterator for Deque<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter {
            len: self.len(),
            parts: self.front.into_iter().chain(self.middle.into_iter().flatten()).chain(self.back),
        }
    }
}

impl<'a, T> IntoIterator for &'a Deque<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Deque<T> {
    type Item = &'a mut T;
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}

// A derive would ask for `T: Clone`.
impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { parts: self.parts.clone(), len: self.len }
    }
}

macro_rules! iterator {
    ($name:ident $(<$life:lifetime>)?, $item:ty) => {
        impl<$($life,)? T> Iterator for $name<$($life,)? T> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.len = self.len.checked_sub(1)?;
                self.parts.next()
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.len, Some(self.len))
            }

            // Block by block, which the compiler can vectorise.
            fn fold<B, F: FnMut(B, $item) -> B>(self, first: B, step: F) -> B {
                self.parts.fold(first, step)
            }
        }

        impl<$($life,)? T> DoubleEndedIterator for $name<$($life,)? T> {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                self.len = self.len.checked_sub(1)?;
                self.parts.next_back()
            }

            fn rfold<B, F: FnMut(B, $item) -> B>(self, first: B, step: F) -> B {
                self.parts.rfold(first, step)
            }
        }

        impl<$($life,)? T> ExactSizeIterator for $name<$($life,)? T> {}

        impl<$($life,)? T> FusedIterator for $name<$($life,)? T> {}

        impl<$($life,)? T> fmt::Debug for $name<$($life,)? T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("len", &self.len).finish_non_exhaustive()
            }
        }
    };
}

iterator!(Iter<'a>, &'a T);
iterator!(IterMut<'a>, &'a mut T);
iterator!(IntoIter, T);
