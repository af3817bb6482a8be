//! The fast path of grouping, for the numbers, marks and separators that make up nearly all of a
//! large file. It leaves whatever it is not sure of to the lexer, which could read these too.

use queenside_core::common::Error;

use super::Grouper;
use crate::format::read::lex::Joint;
use crate::format::read::printed::cell::Cell;

impl Grouper {
    /// Takes the plain tokens that a text starts with, and says how many bytes they have.
    #[inline]
    pub(super) fn take_plain(&mut self, text: &[u8]) -> Result<usize, Error> {
        let mut at = 0;
        while let Some(rest @ [first, ..]) = text.get(at..) {
            at += match first {
                b' ' => 1,
                b',' => self.separator(Joint::Comma).map(|()| 1)?,
                b'|' => self.separator(Joint::Bar).map(|()| 1)?,
                // Only a string with a space in it, or with nothing, is a token of its own.
                b'"' if matches!(rest, [_, b'.' | b',' | b']', ..] | [_, b'Q', b'.', ..]) => {
                    self.quote();
                    1
                }
                b'0'..=b'9' => {
                    let Some((number, len)) = plain_number(rest) else { break };
                    self.number(Cell::of_number(number), &rest[..len]).map(|()| len)?
                }
                _ => {
                    let Some(marks) = plain_marks(rest) else { break };
                    self.marks(marks.iter().map(|&mark| Cell::of_char(mark.into())))?;
                    marks.len()
                }
            };
        }
        Ok(at)
    }
}

#[inline]
fn ends_word(rest: &[u8]) -> bool {
    matches!(rest, [b' ' | b',' | b'\n' | b'\r' | b']' | b'|' | b'"', ..])
}

/// A word of the marks that Queenside itself writes.
#[inline]
fn plain_marks(text: &[u8]) -> Option<&[u8]> {
    let len = text.iter().position(|byte| !matches!(byte, b'.' | b'Q' | b'-' | b'+' | b'X'))?;
    let marks = &text[..len];
    (len > 0 && marks != b"..." && ends_word(&text[len..])).then_some(marks)
}

/// The value and length of a number of up to nine digits.
#[inline]
fn plain_number(text: &[u8]) -> Option<(u64, usize)> {
    let (mut value, mut len) = text.first_chunk().map_or((0, 0), leading_digits);
    while let Some(digit @ b'0'..=b'9') = text.get(len)
        && len < 9
    {
        value = 10 * value + u64::from(digit - b'0');
        len += 1;
    }
    ends_word(&text[len..]).then_some((value, len))
}

/// The value and number of the digits that these bytes start with, of which there is at least one.
/// It works on all eight at once, as the bytes of one word.
#[inline]
fn leading_digits(bytes: &[u8; 8]) -> (u64, usize) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(*bytes) ^ (EACH_BYTE * u64::from(b'0'));
    // The top bit is set in each byte that is past 9.
    let others = (values.wrapping_add(EACH_BYTE * (0x80 - 10)) | values) & (EACH_BYTE * 0x80);
    let len = others.trailing_zeros() / 8;
    // Pad with leading zeros, and then join neighbours: to two digits, four and eight.
    let digits = values << (64 - 8 * len);
    let twos = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours & 0xffff) * 10_000 + (fours >> 32), len as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read::source::Source;

    #[test]
    fn the_fast_path_makes_the_same_records_as_the_lexer() {
        let records = |text: &str, marks: &[char]| {
            let mut grouper = Grouper::new(marks.to_vec());
            let result = grouper.fill(&mut Source::of_text(text), usize::MAX, usize::MAX);
            (grouper.records, result.is_ok())
        };
        let words = "0 1 12 905 87654 9999999 1234567890 . Q ..Q. ... - + X -- word x".split(' ');
        let signs = "   ,,|\n\n\r[]()\"':=>;\t".chars().map(String::from);
        let parts: Vec<String> = words.map(String::from).chain(signs).collect();
        let mut random = fastrand::Rng::with_seed(12);
        for _ in 0..20_000 {
            let len = random.usize(..14);
            let text: String = (0..len).map(|_| &*parts[random.usize(..parts.len())]).collect();
            // A named mark turns the fast path off, and this one stands in no text.
            assert_eq!(records(&text, &[]), records(&text, &['\u{e000}']), "{text:?}");
        }
    }
}
