//! A board as its list of columns: `1 3 0 2`, or `[1,3,0,2]`.

use std::io::{self, Write};

use super::{Base, Columns};

/// Boards up to this size have numbers of at most two digits, which come from a table.
const SMALL: usize = 32;
/// Room for the tokens of such a board, as a power of two.
const LINE_BYTES: usize = 128;

pub(super) fn write(out: &mut impl Write, columns: impl Columns, base: Base) -> io::Result<()> {
    write_list::<b' '>(out, columns, base)?;
    out.write_all(b"\n")
}

pub(super) fn write_json(
    out: &mut impl Write,
    columns: impl Columns,
    base: Base,
) -> io::Result<()> {
    out.write_all(b"[")?;
    write_list::<b','>(out, columns, base)?;
    out.write_all(b"]\n")
}

#[inline]
fn write_list<const SEPARATOR: u8>(
    out: &mut impl Write,
    columns: impl Columns,
    base: Base,
) -> io::Result<()> {
    let first = usize::from(base == Base::One);
    let numbers = columns.map(|column| column as usize + first);
    if numbers.len() > SMALL {
        for (row, number) in numbers.enumerate() {
            if row > 0 {
                out.write_all(&[SEPARATOR])?;
            }
            out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
        }
        return Ok(());
    }
    // Whole tokens are copied and the next overwrites the excess, so no branch asks how many
    // digits a number has. The narrow indices change nothing, but need no bounds checks.
    let tokens = const { &tokens(SEPARATOR) };
    let (mut line, mut end) = ([0; LINE_BYTES + 4], 0);
    for number in numbers {
        let token = &tokens[usize::from(number as u8)];
        line[end % LINE_BYTES..][..4].copy_from_slice(token);
        end += usize::from(token[3]);
    }
    out.write_all(&line[..end.saturating_sub(1)])
}

/// For each small number: its digits and a separator, and in the last byte how long that is.
const fn tokens(separator: u8) -> [[u8; 4]; 256] {
    let (mut tokens, mut number) = ([[0; 4]; 256], 0);
    while number <= SMALL {
        let (tens, ones) = (b'0' + number as u8 / 10, b'0' + number as u8 % 10);
        tokens[number] =
            if number < 10 { [ones, separator, 0, 2] } else { [tens, ones, separator, 3] };
        number += 1;
    }
    tokens
}
