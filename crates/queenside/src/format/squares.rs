//! Chess coordinates: files are letters from the left, and rank 1 is the bottom row.

use std::io::{self, Write};

/// The letters run out.
pub(super) const MAX_SIZE: usize = 26;

pub(super) fn write(out: &mut impl Write, columns: &[u32]) -> io::Result<()> {
    for (row, &column) in columns.iter().enumerate() {
        if row > 0 {
            out.write_all(b" ")?;
        }
        out.write_all(&[b'a' + column as u8])?;
        out.write_all(itoa::Buffer::new().format(columns.len() - row).as_bytes())?;
    }
    out.write_all(b"\n")
}
