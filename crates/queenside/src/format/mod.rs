//! Boards as text: a file for each format, and a writer that strings boards together.

mod fen;
mod grid;
mod numbers;
mod rows;
mod squares;

use std::fmt;
use std::io::{self, BufWriter, Write};

use crate::{Error, Solution};

/// A way to write boards. The examples show the first solution for n = 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The assignment's boxed grid, with two blank lines between boards.
    Grid,
    /// A line of `.` and `Q` for each row, with one blank line between boards.
    Rows,
    /// One JSON array of all boards: `[[".Q..","...Q","Q...","..Q."]]`.
    Leetcode,
    /// `[1,3,0,2]`, a line each.
    Jsonl,
    /// `1 3 0 2`, a line each.
    Columns,
    /// `b4 d3 a2 c1`, a line each, up to n = 26.
    Squares,
    /// `1Q2/3Q/Q3/2Q1`, a line each.
    Fen,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = &[
        Self::Grid,
        Self::Rows,
        Self::Leetcode,
        Self::Jsonl,
        Self::Columns,
        Self::Squares,
        Self::Fen,
    ];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Rows => "rows",
            Self::Leetcode => "leetcode",
            Self::Jsonl => "jsonl",
            Self::Columns => "columns",
            Self::Squares => "squares",
            Self::Fen => "fen",
        }
    }

    /// Asks, before any work is done, whether boards of this size can be written.
    ///
    /// # Errors
    ///
    /// [`Error::FormatTooSmall`] for `Squares` past n = 26.
    #[inline]
    pub fn check_size(self, size: usize) -> Result<(), Error> {
        if self == Self::Squares && size > squares::MAX_SIZE {
            return Err(Error::FormatTooSmall { format: self, limit: squares::MAX_SIZE });
        }
        Ok(())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The number of the left column in the formats `Columns` and `Jsonl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Base {
    /// As in most programs.
    #[default]
    Zero,
    /// As in OEIS and MiniZinc.
    One,
}

/// Writes a sequence of solutions in one format, through a buffer of its own.
///
/// ```
/// use queenside::{BoardWriter, Format};
///
/// let mut writer = BoardWriter::new(Vec::new(), Format::Fen);
/// for solution in queenside::solutions(4)? {
///     writer.write(&solution)?;
/// }
/// assert_eq!(writer.finish()?, b"1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "a list is whole only after `finish`"]
pub struct BoardWriter<W: Write> {
    out: BufWriter<W>,
    format: Format,
    base: Base,
    started: bool,
}

/// What a Linux pipe holds.
const BUFFER_BYTES: usize = 1 << 16;

impl<W: Write> BoardWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(out: W, format: Format) -> Self {
        Self {
            out: BufWriter::with_capacity(BUFFER_BYTES, out),
            format,
            base: Base::Zero,
            started: false,
        }
    }

    /// Sets the number of the left column.
    pub fn base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// Writes one more board.
    ///
    /// # Errors
    ///
    /// Any error of the output; or `InvalidInput`, with nothing written, where
    /// [`Format::check_size`] refuses the board.
    #[inline]
    pub fn write(&mut self, solution: &Solution) -> io::Result<()> {
        let fits = self.format.check_size(solution.size());
        fits.map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        let (out, columns) = (&mut self.out, solution.columns());
        match (self.format, std::mem::replace(&mut self.started, true)) {
            (Format::Grid, true) => out.write_all(b"\n\n")?,
            (Format::Rows, true) => out.write_all(b"\n")?,
            (Format::Leetcode, true) => out.write_all(b",")?,
            (Format::Leetcode, false) => out.write_all(b"[")?,
            _ => {}
        }
        match self.format {
            Format::Grid => grid::write(out, columns),
            Format::Rows => rows::write(out, columns),
            Format::Leetcode => rows::write_json(out, columns),
            Format::Jsonl => numbers::write_json(out, columns, self.base),
            Format::Columns => numbers::write(out, columns, self.base),
            Format::Squares => squares::write(out, columns),
            Format::Fen => fen::write(out, columns),
        }
    }

    /// Hands on the boards written so far.
    ///
    /// # Errors
    ///
    /// Any error of the output.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Ends the list, flushes it and gives the output back.
    ///
    /// # Errors
    ///
    /// Any error of the output.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == Format::Leetcode {
            self.out.write_all(if self.started { b"]\n" } else { b"[]\n" })?;
        }
        self.out.flush()?;
        Ok(self.out.into_inner()?)
    }
}

/// Writes `count` copies of a pattern of `WIDTH` bytes.
#[inline]
fn repeat<const WIDTH: usize>(
    out: &mut impl Write,
    run: &Run<WIDTH>,
    mut count: usize,
) -> io::Result<()> {
    while count > run.len() {
        out.write_all(run.as_flattened())?;
        count -= run.len();
    }
    out.write_all(run[..count].as_flattened())
}

/// Enough copies of a pattern that any row of a listed board takes one write.
type Run<const WIDTH: usize> = [[u8; WIDTH]; 64];
