//! The board field of Forsyth-Edwards notation: a run of empty squares is its length in decimal.

use std::io::{self, Write};

pub(super) fn write(out: &mut impl Write, columns: &[u32]) -> io::Result<()> {
    for (row, &column) in columns.iter().enumerate() {
        if row > 0 {
            out.write_all(b"/")?;
        }
        write_gap(out, column as usize)?;
        out.write_all(b"Q")?;
        write_gap(out, columns.len() - 1 - column as usize)?;
    }
    out.write_all(b"\n")
}

fn write_gap(out: &mut impl Write, squares: usize) -> io::Result<()> {
    if squares == 0 {
        Ok(())
    } else {
        out.write_all(itoa::Buffer::new().format(squares).as_bytes())
    }
}
