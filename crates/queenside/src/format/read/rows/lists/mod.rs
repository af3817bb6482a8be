//! Lists of columns: a number for each row of the board, such as `1 3 0 2`.

mod blanks;
mod columns;
mod damage;
mod joined;
mod survey;

use super::cell::{self, Cell};
use super::row::{Keys, Neighbour, Row};
use super::scan::Piece;
use super::sieve::Sieve;
use crate::Base;
use crate::board::EMPTY_ROW;
use crate::format::read::error::{Needs, ReadError};
use crate::format::read::input::{Input, Next};
use crate::format::read::options::Options;
use columns::{Columns, List};
pub use survey::{has_index, survey};

#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// The numbers in most rows, without their index.
    width: usize,
    /// Each row starts with its own number.
    has_index: bool,
    /// A list runs over many lines.
    is_joined: bool,
}

impl Layout {
    pub fn remarks(&self) -> Vec<String> {
        let index = self.has_index.then_some("took the first number of each line for its index");
        let wrapped =
            (self.is_joined && self.width > 1).then_some("read the lines as one long list");
        index.into_iter().chain(wrapped).map(String::from).collect()
    }
}

/// Whether a row could be a list, by its cells alone. A few odd numbers make it a damaged one.
#[inline]
fn could_be_list(row: &Row) -> bool {
    if row.keys != Keys::None {
        return false;
    }
    if cell::are_numbers(&row.cells) {
        return true;
    }
    let is_odd = |cell: &Cell| [Cell::ODD_NUMBER, Cell::ELLIPSIS].contains(cell);
    let filled = cell::trim(&row.cells);
    let has_number = filled.iter().any(|cell| cell.is_number());
    let is_all_empty = !filled.is_empty() && filled.iter().all(|cell| cell.is_empty_row());
    // `...` and `____` are text, but `. . .` is a board without queens.
    filled.iter().all(|cell| cell.fits_a_list() || is_odd(cell))
        && (has_number || is_all_empty && !row.is_packed && (row.is_bare() || row.is_enclosed))
}

#[inline]
fn numbers(row: Row) -> Result<Vec<u32>, ReadError> {
    if !cell::are_numbers(&row.cells)
        && let Some(&odd) = row.cells.iter().find(|cell| !cell.fits_a_list())
    {
        return Err(row.refuse(odd, "a column, or `.` for an empty row"));
    }
    // Both types take four bytes, so this reuses the memory.
    Ok(row.cells.into_iter().map(|cell| cell.number().unwrap_or(EMPTY_ROW)).collect())
}

pub struct Reader {
    layout: Layout,
    sieve: Sieve,
    columns: Columns,
    /// How many lists have been read.
    lists: usize,
    /// A list was on the line that is being read.
    is_after_list: bool,
}

impl Reader {
    pub fn new(layout: Layout, sieve: Sieve, options: &Options) -> Self {
        Self { layout, sieve, columns: Columns::new(options.base), lists: 0, is_after_list: false }
    }

    pub fn in_words(&self, options: &Options) -> String {
        let lines = if options.is_transposed { "rows" } else { "columns" };
        let first = u8::from(self.columns.base == Some(Base::One));
        let spread = match self.layout {
            Layout { is_joined: true, width: 1, .. } => ", one number a line",
            Layout { is_joined: true, .. } => ", wrapped over lines",
            Layout { has_index: true, .. } => ", each after its index",
            _ => "",
        };
        format!("lists of {lines} from {first}{spread}")
    }

    pub fn next(&mut self, input: &mut Input<'_>) -> Next {
        let purpose = input.options.purpose;
        if self.layout.is_joined {
            for list in joined::read(&mut self.sieve, self.layout.width, input)? {
                self.columns.add(list, purpose)?;
            }
        }
        while self.columns.wants_more(purpose) {
            let Some(list) = self.next_list(input)? else { break };
            self.columns.add(list, purpose)?;
        }
        self.columns.next_board(&input.options)
    }

    #[inline]
    fn next_list(&mut self, input: &mut Input<'_>) -> Result<Option<List>, ReadError> {
        while let Some(piece) = self.sieve.next(input)? {
            match piece {
                Piece::Row(row) if self.is_board(&row, &input.options) => {
                    self.sieve.use_row();
                    self.is_after_list = true;
                    return self.take_list(row, input).map(Some);
                }
                Piece::Row(row) => self.sieve.set_aside(row)?,
                Piece::Close => {}
                Piece::LineEnd => {
                    if self.sieve.has_text() && damage::is_damaged(self) {
                        return Err(self.sieve.damaged());
                    }
                    self.is_after_list = false;
                    self.sieve.end_line(input)?;
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn is_board(&self, row: &Row, options: &Options) -> bool {
        if !could_be_list(row) {
            return false;
        }
        let Layout { width, has_index, .. } = self.layout;
        let cells = cell::trim(&row.cells);
        let is_header =
            || options.header != Some(false) && cells.len() == width && cell::counts_up(cells);
        if has_index && is_header() {
            return false;
        }
        let numbers = || cells.iter().filter_map(|cell| cell.number());
        let small =
            || numbers().filter(|&number| number as usize <= width.max(row.cells.len())).count();
        let is_mostly_small = || 2 * small() >= numbers().count();
        let is_set_off = row.is_bare() || row.is_enclosed;
        // The shorter a row of another length is, the more likely it is only some numbers in a text.
        match cells.len() {
            len if len == width + usize::from(has_index) => is_set_off || is_mostly_small(),
            1 => {
                let is_among_blanks = row.cells.len() > 3 && self.lists > 0;
                row.is_bare()
                    && (row.is_enclosed || is_among_blanks)
                    && cell::all_within(cells, row.cells.len())
            }
            2 => {
                let is_label = row.after == Neighbour::Colon;
                is_set_off && !is_label && width <= 4 && cell::all_within(cells, 2)
            }
            3 => row.is_bare() && is_mostly_small(),
            _ => is_mostly_small() && (row.is_bare() || cell::all_within(cells, cells.len())),
        }
    }

    #[inline]
    fn take_list(&mut self, mut row: Row, input: &mut Input<'_>) -> Result<List, ReadError> {
        let Layout { width, has_index, .. } = self.layout;
        let line = row.line;
        if has_index {
            let index = row.cells.iter().position(|cell| !cell.is_blank()).unwrap_or(0);
            row.cells.drain(..=index);
        }
        if !cell::are_numbers(&row.cells) && row.cells.iter().any(|cell| cell.is_blank()) {
            blanks::settle(&mut row, width, &input.options)?;
        }
        let len = row.cells.len();
        if has_index && len != width && !row.cells.iter().any(|cell| cell.is_blank()) {
            let cause =
                format!("line has {len} numbers after its index, but the others have {width}");
            return Err(ReadError::at(line, cause));
        }
        if self.lists == 0
            && len >= 4
            && input.options.header.is_none()
            && cell::counts_up(&row.cells)
        {
            input.notes.alternative =
                Some((format!("line {line} could be a header"), Needs::Header));
        }
        self.lists += 1;
        Ok(List { line, numbers: numbers(row)? })
    }
}
