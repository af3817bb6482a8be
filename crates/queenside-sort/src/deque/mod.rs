//! [`Deque`] and its iterators.
//!
//! One ring that doubles must sometimes move all its elements. A chain of rings of bounded size
//! never does: a full end block joins the middle, and an empty one takes its place.
//!
//! ```text
//!   front             middle: full blocks           back
//! [ . . a b ]   [ c d e f ] <-> [ g h i j ]   [ k . . . ]
//! ```

mod index;
mod iter;
mod traits;

use std::collections::{LinkedList, VecDeque};
use std::mem;

pub use iter::{IntoIter, Iter, IterMut};

/// A ring of at most `BLOCK_LEN` elements.
type Block<T> = VecDeque<T>;

const BLOCK_BYTES: usize = 4096;
/// An end block starts this small, since bucket sort makes a deque for every value.
const FIRST_CAPACITY: usize = 10;
/// One for each end, so that going back and forth across a block's edge allocates nothing.
const SPARE_BLOCKS: usize = 2;

/// A double-ended queue whose pushes, pops and peeks are O(1) **in the worst case**, where
/// `VecDeque`'s pushes are O(1) only on average. Its length has no bound but memory.
///
/// ```
/// use queenside_sort::Deque;
///
/// let mut deque = Deque::new();
/// deque.push_back(2);
/// deque.push_back(3);
/// deque.push_front(1);
/// assert_eq!(deque.to_string(), "[1, 2, 3]");
/// assert_eq!((deque.pop_front(), deque.back()), (Some(1), Some(&3)));
/// ```
///
/// # Assumptions
///
/// - Allocating or freeing a block takes O(1). A block holds 4 KiB of elements, or 16 elements if
///   that is more. One operation allocates or frees at most one block and one link, and moves less
///   than one block of elements.
/// - Moving one element takes O(1).
/// - Running out of memory aborts, as with the standard collections.
///
/// Memory follows the length: at most four blocks are not full. Indexing is not O(1): see
/// [`get`](Self::get).
pub struct Deque<T> {
    front: Block<T>,
    middle: LinkedList<Block<T>>,
    back: Block<T>,
    middle_len: usize,
    /// Empty blocks, kept with their links.
    spare: LinkedList<Block<T>>,
}

impl<T> Deque<T> {
    const BLOCK_LEN: usize = match BLOCK_BYTES.checked_div(size_of::<T>()) {
        Some(len @ 16..) => len,
        _ => 16,
    };

    /// An empty deque. It allocates nothing.
    pub const fn new() -> Self {
        Self {
            front: Block::new(),
            middle: LinkedList::new(),
            back: Block::new(),
            middle_len: 0,
            spare: LinkedList::new(),
        }
    }

    /// The number of elements.
    #[doc(alias = "size")]
    pub fn len(&self) -> usize {
        self.front.len() + self.middle_len + self.back.len()
    }

    /// Whether there are no elements.
    #[doc(alias = "isEmpty")]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds an element before the first.
    #[doc(alias = "addFront")]
    #[inline]
    pub fn push_front(&mut self, value: T) {
        if self.front.len() == self.front.capacity() {
            self.make_room_at_front();
        }
        self.front.push_front(value);
    }

    /// Adds an element after the last.
    #[doc(alias = "addBack")]
    #[inline]
    pub fn push_back(&mut self, value: T) {
        if self.back.len() == self.back.capacity() {
            self.make_room_at_back();
        }
        self.back.push_back(value);
    }

    /// Takes the first element, if there is one.
    #[doc(alias = "removeFront")]
    #[inline]
    pub fn pop_front(&mut self) -> Option<T> {
        if self.front.is_empty() {
            if self.middle.is_empty() {
                return self.back.pop_front();
            }
            self.refill_front();
        }
        self.front.pop_front()
    }

    /// Takes the last element, if there is one.
    #[doc(alias = "removeBack")]
    #[inline]
    pub fn pop_back(&mut self) -> Option<T> {
        if self.back.is_empty() {
            if self.middle.is_empty() {
                return self.front.pop_back();
            }
            self.refill_back();
        }
        self.back.pop_back()
    }

    /// The first element, if there is one.
    #[doc(alias = "peekFront")]
    pub fn front(&self) -> Option<&T> {
        self.front.front().or_else(|| self.middle.front().unwrap_or(&self.back).front())
    }

    /// The last element, if there is one.
    #[doc(alias = "peekBack")]
    pub fn back(&self) -> Option<&T> {
        self.back.back().or_else(|| self.middle.back().unwrap_or(&self.front).back())
    }

    /// The first element, to change.
    pub fn front_mut(&mut self) -> Option<&mut T> {
        self.front
            .front_mut()
            .or_else(|| self.middle.front_mut().unwrap_or(&mut self.back).front_mut())
    }

    /// The last element, to change.
    pub fn back_mut(&mut self) -> Option<&mut T> {
        self.back
            .back_mut()
            .or_else(|| self.middle.back_mut().unwrap_or(&mut self.front).back_mut())
    }

    /// Drops every element and frees all memory, in O(n).
    pub fn clear(&mut self) {
        drop(mem::take(self));
    }

    #[cold]
    fn make_room_at_front(&mut self) {
        if let Some(mut link) =
            Self::grow_or_give_up(&mut self.front, &mut self.spare, &mut self.middle_len)
        {
            link.append(&mut self.middle);
            self.middle = link;
        }
    }

    #[cold]
    fn make_room_at_back(&mut self) {
        if let Some(mut link) =
            Self::grow_or_give_up(&mut self.back, &mut self.spare, &mut self.middle_len)
        {
            self.middle.append(&mut link);
        }
    }

    /// Doubles a full end block that is still small. Otherwise swaps it for an empty one, and
    /// returns it in a link for the middle.
    fn grow_or_give_up(
        end: &mut Block<T>,
        spare: &mut LinkedList<Block<T>>,
        middle_len: &mut usize,
    ) -> Option<LinkedList<Block<T>>> {
        if end.len() < Self::BLOCK_LEN {
            end.reserve_exact((2 * end.len()).clamp(FIRST_CAPACITY, Self::BLOCK_LEN) - end.len());
            return None;
        }
        let mut link = match spare.len().checked_sub(1) {
            Some(last) => spare.split_off(last),
            None => LinkedList::from([Block::with_capacity(Self::BLOCK_LEN)]),
        };
        *middle_len += end.len();
        mem::swap(end, link.front_mut().expect("a link holds a block"));
        Some(link)
    }

    #[cold]
    fn refill_front(&mut self) {
        // `split_off` walks from the nearer end, so cutting off an end link is O(1).
        let rest = self.middle.split_off(1);
        let link = mem::replace(&mut self.middle, rest);
        Self::refill(&mut self.front, link, &mut self.spare, &mut self.middle_len);
    }

    #[cold]
    fn refill_back(&mut self) {
        let link = self.middle.split_off(self.middle.len() - 1);
        Self::refill(&mut self.back, link, &mut self.spare, &mut self.middle_len);
    }

    /// Swaps an empty end block for the full one in `link`.
    fn refill(
        end: &mut Block<T>,
        mut link: LinkedList<Block<T>>,
        spare: &mut LinkedList<Block<T>>,
        middle_len: &mut usize,
    ) {
        let block = link.front_mut().expect("a link holds a block");
        mem::swap(end, block);
        *middle_len -= end.len();
        if spare.len() < SPARE_BLOCKS && block.capacity() >= Self::BLOCK_LEN {
            spare.append(&mut link);
        }
    }
}
