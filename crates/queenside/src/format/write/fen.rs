//! The board field of Forsyth-Edwards notation: a run of empty squares is its length in decimal.

use std::io::{self, Write};

use super::Columns;

pub(super) fn write(out: &mut impl Write, columns: impl Columns) -> io::Result<()> {
    let n = columns.len();
    for (row, column) in columns.enumerate() {
        if row > 0 {
            out.write_all(b"/")?;
        }
        write_gap(out, column as usize)?;
        out.write_all(b"Q")?;
        write_gap(out, n - 1 - column as usize)?;
    }
    out.write_all(b"\n")
}

pub(super) fn write_gap(out: &mut impl Write, squares: usize) -> io::Result<()> {
    if squares == 0 {
        Ok(())
    } else {
        out.write_all(itoa::Buffer::new().format(squares).as_bytes())
    }
}
