//! Writing boards: a file for each format, and a writer that strings boards together.
//!
//! A board with one queen a row is written from its columns, at speed and in constant memory. Any
//! other goes through `general`.

mod fen;
mod general;
mod grid;
mod numbers;
mod rows;
mod squares;

use std::io::{self, BufWriter, Write};

use queenside_core::common::Error;

use super::{Base, Format};
use crate::board::{Instance, Solution};

/// The column of each row's queen.
trait Columns: ExactSizeIterator<Item = u32> {}

impl<I: ExactSizeIterator<Item = u32>> Columns for I {}

/// Writes a sequence of boards in one format, through a buffer of its own.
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
    attacks: bool,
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
            attacks: false,
            started: false,
        }
    }

    /// Sets the number of the left column.
    pub fn base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// Marks every square that a queen reaches with `+`. Only `Grid` and `Rows` can.
    pub fn attacks(self, attacks: bool) -> Self {
        Self { attacks, ..self }
    }

    /// Writes one more solution.
    ///
    /// # Errors
    ///
    /// Any error of the output; or `InvalidInput`, with nothing written, where the format cannot
    /// hold the board. The [`Error`] inside says why.
    #[inline]
    pub fn write(&mut self, solution: &Solution) -> io::Result<()> {
        self.write_on_board(solution.columns().iter().copied())
    }

    /// Writes a board from the column of each row's queen, without holding it in memory.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write); a column off the board is `InvalidInput` too.
    pub fn write_columns(
        &mut self,
        columns: impl ExactSizeIterator<Item = u32> + Clone,
    ) -> io::Result<()> {
        if columns.clone().any(|column| column as usize >= columns.len()) {
            return Err(self.cannot_hold("a queen off the board"));
        }
        self.write_on_board(columns)
    }

    /// Writes any board. Blocked squares and excluded diagonals are drawn as `X`, and an empty row
    /// is `.` in `Columns` and -1 in `Jsonl`.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write).
    pub fn write_instance(&mut self, board: &Instance) -> io::Result<()> {
        match board.one_queen_a_row() {
            Some(columns) if !board.has_blocks() && !self.attacks => {
                self.write_on_board(columns.iter().copied())
            }
            _ => {
                if let Some(what) = general::what_is_lost(board, self.format, self.attacks) {
                    return Err(self.cannot_hold(what));
                }
                self.begin(board.size())?;
                general::write(&mut self.out, board, self.format, self.base, self.attacks)
            }
        }
    }

    #[inline]
    fn write_on_board(&mut self, columns: impl Columns) -> io::Result<()> {
        if self.attacks {
            return self.write_instance(&Instance::from_columns(columns.collect()));
        }
        self.begin(columns.len())?;
        let out = &mut self.out;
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

    /// Writes what comes before a board.
    #[inline]
    fn begin(&mut self, size: usize) -> io::Result<()> {
        self.format.check_size(size).map_err(invalid_input)?;
        match (self.format, std::mem::replace(&mut self.started, true)) {
            (Format::Grid, true) => self.out.write_all(b"\n\n"),
            (Format::Rows, true) => self.out.write_all(b"\n"),
            (Format::Leetcode, true) => self.out.write_all(b","),
            (Format::Leetcode, false) => self.out.write_all(b"["),
            _ => Ok(()),
        }
    }

    fn cannot_hold(&self, what: &'static str) -> io::Error {
        invalid_input(Error::format_cannot_hold(self.format.name(), what))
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

fn invalid_input(error: Error) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, error)
}

/// Writes `count` copies of a pattern of `WIDTH` bytes.
#[inline]
fn repeat<const WIDTH: usize>(
    out: &mut impl Write,
    run: &Repeats<WIDTH>,
    mut count: usize,
) -> io::Result<()> {
    while count > run.len() {
        out.write_all(run.as_flattened())?;
        count -= run.len();
    }
    out.write_all(run[..count].as_flattened())
}

/// Enough copies of a pattern that any row of a listed board takes one write.
type Repeats<const WIDTH: usize> = [[u8; WIDTH]; 64];
