//! A thread's memory for lists of placements.
//!
//! A placement is three words, and each *field* has an array of its own, so that a vector loads
//! the same field of many placements:
//!
//! ```text
//! low    | diagonals 31..0                    |
//! high   | diagonals 63..41                   |
//! tags   | tag             | diagonals 40..32 |
//! ```
//!
//! The tag's free low bits hold nine diagonals. So most lists, and all once the filter has used up
//! their highest bits, are *narrow*: their `high` field is neither written nor read.

use crate::common::Error;
use crate::common::error::zeroed;
use crate::count::join::geometry::{SLOT_BITS, SLOTS};

/// The diagonals' bits from here on are in the `high` field.
pub const FIRST_HIGH_BIT: usize = 32 + SLOT_BITS as usize;
/// A list is narrow if no more bits than this are in use. It is one short of [`FIRST_HIGH_BIT`],
/// since the sparse kernel reads bits in fives.
pub const NARROW_BITS: usize = 40;

/// A placement's `low`, `high` and `tags` words.
#[inline(always)]
pub fn fields_of(diagonals: u64, tag: u32) -> [u32; 3] {
    let middle = (diagonals >> 32) as u32 % SLOTS as u32;
    [diagonals as u32, (diagonals >> FIRST_HIGH_BIT) as u32, tag | middle]
}

pub struct Pool {
    fields: [Vec<u32>; 3],
}

/// A list in a pool.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub at: usize,
    pub len: usize,
}

impl Span {
    pub fn end(self) -> usize {
        self.at + self.len
    }

    /// The span cut into consecutive lists of `len`. The last can be shorter.
    pub fn chunks(self, len: usize) -> impl Iterator<Item = Self> {
        (self.at..self.end()).step_by(len).map(move |at| Self { at, len: len.min(self.end() - at) })
    }
}

impl Pool {
    pub const BYTES_PER_PLACEMENT: usize = 3 * size_of::<u32>();

    pub fn new(len: usize) -> Result<Self, Error> {
        // Kernels read whole vectors and whole slices, and so past the end of a list.
        let field = || zeroed(len + SLOTS);
        Ok(Self { fields: [field()?, field()?, field()?] })
    }

    pub fn len(&self) -> usize {
        self.fields[0].len() - SLOTS
    }

    #[inline(always)]
    pub fn fields(&self, span: Span) -> [&[u32]; 3] {
        let [low, high, tags] = &self.fields;
        [&low[span.at..][..span.len], &high[span.at..][..span.len], &tags[span.at..][..span.len]]
    }

    #[inline(always)]
    pub fn fields_mut(&mut self, Span { at, len }: Span) -> [&mut [u32]; 3] {
        let [low, high, tags] = &mut self.fields;
        [&mut low[at..][..len], &mut high[at..][..len], &mut tags[at..][..len]]
    }

    /// For each field, one span to read and a later one to write.
    #[inline(always)]
    pub fn split(&mut self, from: Span, to: Span) -> [(&[u32], &mut [u32]); 3] {
        #[inline(always)]
        fn split(field: &mut [u32], from: Span, to: Span) -> (&[u32], &mut [u32]) {
            let (before, after) = field.split_at_mut(to.at);
            (&before[from.at..][..from.len], &mut after[..to.len])
        }
        let [low, high, tags] = &mut self.fields;
        [split(low, from, to), split(high, from, to), split(tags, from, to)]
    }
}
