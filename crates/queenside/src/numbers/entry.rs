//! A number of the input as one integer, which sorts far faster than a record does.

use super::decimal::{MAX_LEN, Number};
use crate::format::offset;

const LEN_BITS: u32 = MAX_LEN.ilog2() + 1;
const SIGN: u64 = 1 << 63;

/// From the top: the rank of the nearest float, where the number starts in the text, and its length.
/// So entries order by that float, and then as they came in.
pub type Entry = u128;

/// Turns numbers into entries and back.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    /// Up to a terabyte, which memory runs out before.
    pub text: &'a str,
    pub reverse: bool,
}

impl<'a> Entries<'a> {
    pub fn entry(self, number: Number<'a>) -> Entry {
        let bits = number.nearest.to_bits();
        let rank = if bits & SIGN == 0 { bits | SIGN } else { !bits };
        let start = offset(self.text, number.text) as u64;
        u128::from(if self.reverse { !rank } else { rank }) << 64
            | u128::from(start << LEN_BITS | number.text.len() as u64)
    }

    pub fn text(self, entry: Entry) -> &'a str {
        &self.text[span(entry)]
    }
}

pub fn span(entry: Entry) -> std::ops::Range<usize> {
    let (start, len) = ((entry as u64 >> LEN_BITS) as usize, entry as usize % (1 << LEN_BITS));
    start..start + len
}

pub fn same_float(a: &Entry, b: &Entry) -> bool {
    a >> 64 == b >> 64
}
