//! Rows of `.` and `Q`: as lines, as JSON, and as the strings that LeetCode wants.

use std::io::{self, Write};

use super::{Columns, Run, repeat};
use crate::Solution;

const DOTS: Run<1> = [*b"."; _];

#[inline]
fn write_row(out: &mut impl Write, column: u32, n: usize) -> io::Result<()> {
    repeat(out, &DOTS, column as usize)?;
    out.write_all(b"Q")?;
    repeat(out, &DOTS, n - 1 - column as usize)
}

pub(super) fn write(out: &mut impl Write, columns: impl Columns) -> io::Result<()> {
    let n = columns.len();
    for column in columns {
        write_row(out, column, n)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

pub(super) fn write_json(out: &mut impl Write, columns: impl Columns) -> io::Result<()> {
    out.write_all(b"[")?;
    let n = columns.len();
    for (row, column) in columns.enumerate() {
        out.write_all(if row == 0 { b"\"" } else { b",\"" })?;
        write_row(out, column, n)?;
        out.write_all(b"\"")?;
    }
    out.write_all(b"]")
}

impl Solution {
    /// The board as LeetCode wants it: a string of `.` and `Q` for each row.
    pub fn to_rows(&self) -> Vec<String> {
        let row = |&queen| {
            (0..self.size() as u32).map(|column| if column == queen { 'Q' } else { '.' }).collect()
        };
        self.columns().iter().map(row).collect()
    }
}
