//! Lists of columns: a number for each row of the board, such as `1 3 0 2`.

use super::{CUT_SHORT, Decoded, base_shown, place};
use crate::board::{EMPTY_ROW, Instance, Square};
use crate::format::Base;
use crate::format::read::error::{Needs, ReadError};
use crate::format::read::lex::Joint;
use crate::format::read::options::{self, Purpose, ReadOptions};
use crate::format::read::printed::cell::{self, Cell};
use crate::format::read::printed::record::{Gap, Record, Space};
use crate::format::read::printed::shape::Form;

#[derive(Clone, Debug, Default)]
pub struct ListDecoder {
    /// Each list starts with its own number.
    pub has_index: bool,
    /// A list runs over many records, up to a wider gap than this or a new label.
    pub joined_over: Option<Gap>,
    /// The records of a joined list may have several numbers each.
    pub is_wrapped: bool,
    /// One for the whole text, once a list has shown it.
    pub base: Option<Base>,
    pub draft: Draft,
}

/// The joined list that is being read.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    cells: Vec<Cell>,
    line: usize,
    /// How many gaps it has, and how many of them are blank lines.
    gaps: usize,
    blank_gaps: usize,
}

impl ListDecoder {
    #[inline]
    pub fn take(
        &mut self,
        record: &mut Record,
        gap: Gap,
        options: &ReadOptions,
        out: &mut Vec<Decoded>,
    ) {
        if self.joined_over.is_some() {
            return self.join(record, gap, options, out);
        }
        match record.form {
            Form::Loose(unit) if record.repeats() => {
                out.extend(
                    record
                        .cells
                        .chunks(unit)
                        .map(|list| self.board(list.to_vec(), record.line, options)),
                );
            }
            _ if record.is_row() && cell::trim(&record.cells).is_empty() => {}
            _ => {
                let list = self.list_in(record, options);
                out.push(list.and_then(|list| self.board(list, record.line, options)));
            }
        }
    }

    /// The body of a record without its index and padding.
    #[inline]
    fn list_in(&self, record: &mut Record, options: &ReadOptions) -> Result<Vec<Cell>, ReadError> {
        let mut cells = std::mem::take(&mut record.cells);
        if record.body_start.0 > 0 {
            cells.drain(..record.body_start.0);
        }
        if record.joint == Joint::Bar || record.label().ends_with('[') {
            // The edges of a box, or a comma before the closing bracket.
            cells.pop_if(|last| *last == Cell::BLANK);
            if record.joint == Joint::Bar && cells.first() == Some(&Cell::BLANK) {
                cells.remove(0);
            }
        }
        if self.has_index {
            cells.drain(
                ..cells.iter().position(|&cell| cell != Cell::BLANK).map_or(0, |index| index + 1),
            );
        }
        match cells.contains(&Cell::BLANK) {
            true => without_padding(cells, record, options),
            false => Ok(cells),
        }
    }

    fn join(&mut self, record: &Record, gap: Gap, options: &ReadOptions, out: &mut Vec<Decoded>) {
        let cells = match cell::trim(record.body()) {
            [] => &[Cell::BLANK],
            filled => filled,
        };
        if cells.len() > 1 && !record.label().is_empty() {
            out.extend(self.finish(options));
        }
        let draft = &mut self.draft;
        if draft.cells.is_empty() {
            draft.line = record.line;
        } else {
            draft.gaps += 1;
            draft.blank_gaps += usize::from(gap.space == Space::BlankLine);
        }
        match cell::reserve(&mut draft.cells, cells.len()) {
            Ok(()) => draft.cells.extend(cells),
            Err(error) => out.push(Err(ReadError::at(record.line, error))),
        }
    }

    pub fn finish(&mut self, options: &ReadOptions) -> Option<Decoded> {
        let Draft { cells: mut list, line, gaps, blank_gaps } = std::mem::take(&mut self.draft);
        let (&first, rest) = list.split_first()?;
        // pandas writes the name of a column, which is 0, above it. A program may write n.
        let is_header =
            [0, rest.len()].map(|number| Cell::of_number(number as u64)).contains(&first);
        if is_header && line == 1 && options.size == Some(rest.len()) && options.header.is_none() {
            list.remove(0);
        }
        let is_evenly_spaced = blank_gaps == 0 || blank_gaps == gaps;
        if !is_evenly_spaced
            && options.purpose == Purpose::Complete
            && options.size != Some(list.len())
        {
            let cause =
                "a blank line in this list could be a row without a queen; write such a row as `.`";
            return Some(Err(ReadError::at(line, cause)));
        }
        if options.purpose == Purpose::Complete && cell::are_counting(&list) {
            let cause = "the numbers only count, and so could be those of the rows; write an empty square as `.`";
            return Some(Err(ReadError::at(line, cause)));
        }
        Some(self.board(list, line, options))
    }

    #[inline]
    fn board(&mut self, list: Vec<Cell>, line: usize, options: &ReadOptions) -> Decoded {
        let n = list.len();
        if n == 0 {
            return Err(ReadError::at(line, "the list is empty"));
        }
        self.base = self.base.or_else(|| base_shown(list.iter().copied(), n));
        if options.purpose != Purpose::Verify {
            self.check_partial(&list, line, options)?;
        }
        // The first cell that is neither a column nor an empty row.
        let is_stray = |cell: &Cell| {
            !cell.is_empty_row() && place(*cell, self.base).is_none_or(|column| column >= n)
        };
        let first = u32::from(self.base == Some(Base::One));
        let column_of = |cell: Cell| cell.number().unwrap_or(EMPTY_ROW).wrapping_sub(first);
        // It does not stop at the first other cell, so that the compiler can test many at once.
        let is_full = list.iter().fold(true, |so_far, &cell| so_far & (column_of(cell) < n as u32));
        let stray =
            if is_full { None } else { list.iter().position(is_stray).map(|row| (row, list[row])) };
        if !is_full && list.contains(&Cell::ELLIPSIS) {
            return Err(ReadError::at(line, CUT_SHORT));
        }
        // Both types take four bytes, so the list becomes the board in place.
        let columns = list
            .into_iter()
            .map(column_of)
            .map(|column| if column < n as u32 { column } else { EMPTY_ROW });
        let mut board = Instance::from_columns(columns.collect());
        let turned = |square: Square| {
            if options.is_transposed { Square::new(square.column(), square.row()) } else { square }
        };
        if options.is_transposed {
            let by_rows = std::mem::replace(&mut board, options::spelled_board(n, line)?);
            by_rows.queens().for_each(|queen| drop(board.add_queen(turned(queen))));
        }
        if let Some((row, cell)) = stray {
            if cell.number().is_none() && options.purpose != Purpose::Verify {
                let cause = format!(
                    "row {row} has a value that is no whole number from 0; write an empty row as `.`"
                );
                return Err(ReadError::at(line, cause));
            }
            let square = place(cell, self.base).map(|column| turned(Square::new(row, column)));
            options.add_queen(&mut board, square, &cell, line)?;
        }
        Ok((line, board))
    }

    /// Refuses a list whose queens could stand elsewhere than they are read to.
    fn check_partial(
        &self,
        list: &[Cell],
        line: usize,
        options: &ReadOptions,
    ) -> Result<(), ReadError> {
        let (n, zeros) = (list.len(), list.iter().filter(|cell| cell.number() == Some(0)).count());
        let is_in_doubt = self.base.is_none()
            && list.iter().any(|cell| cell.number().is_some())
            && !list.contains(&Cell::ELLIPSIS);
        if zeros > 1 && options.purpose == Purpose::Complete {
            Err(ReadError::at(
                line,
                "0 is a column, and stands here more than once; write an empty row as `.`",
            ))
        } else if is_in_doubt && zeros > 0 {
            let cause = format!(
                "the list holds both 0 and {n}, so one is off the board; write an empty row as `.`"
            );
            Err(ReadError::at(line, cause))
        } else if is_in_doubt {
            let cause =
                format!("no list holds 0 or {n}, so the columns could count from 0 or from 1");
            Err(ReadError::needing(Needs::Base, line, cause))
        } else {
            Ok(())
        }
    }

    pub fn in_words(&self, options: &ReadOptions) -> String {
        let lines = if options.is_transposed { "rows" } else { "columns" };
        let spread = match self.joined_over {
            Some(_) if self.is_wrapped => ", wrapped over lines",
            Some(_) => ", one number a line",
            None if self.has_index => ", each after its index",
            None => "",
        };
        format!("lists of {lines} from {}{spread}", u8::from(self.base == Some(Base::One)))
    }

    pub fn remarks(&self) -> Vec<String> {
        let index = self.has_index.then_some("took the first number of each line for its index");
        let wrapped = self.is_wrapped.then_some("read the lines as one long list");
        index.into_iter().chain(wrapped).map(String::from).collect()
    }
}

/// Blank cells are rows without a queen, or else only padding at the ends, or tabs that align.
fn without_padding(
    mut cells: Vec<Cell>,
    record: &Record,
    options: &ReadOptions,
) -> Result<Vec<Cell>, ReadError> {
    let mut short = cell::trim(&cells).to_vec();
    short.retain(|&cell| cell != Cell::BLANK || record.joint != Joint::Tab);
    let (short_len, full_len) = (short.len(), cells.len());
    let filled_end = cells.iter().rposition(|&cell| cell != Cell::BLANK).map_or(0, |last| last + 1);
    let holds = |number: usize| short.contains(&Cell::of_number(number as u64));
    let is_on_board = |cell: &Cell| cell.number().is_none_or(|number| number as usize <= short_len);
    let short_fits = short.iter().all(is_on_board) && !(holds(0) && holds(short_len));
    let is_full = (1..short_len).all(holds) && (holds(0) || holds(short_len));
    // A list that has a mark for its empty rows does not use blanks for them too.
    let has_mark = short.iter().any(|&cell| cell.is_empty_row() && cell != Cell::BLANK);
    match (options.size, options.purpose) {
        _ if short_len == full_len => Ok(cells),
        (Some(size), _) if size == short_len => Ok(short),
        (Some(size), _) if (filled_end..=full_len).contains(&size) => {
            cells.truncate(size);
            Ok(cells)
        }
        _ if has_mark => Ok(short),
        (_, Purpose::Verify) if short_fits || full_len == short_len + 1 => Ok(short),
        (_, Purpose::Show) if is_full => Ok(short),
        _ if short_fits => {
            let cause = format!(
                "the blank cells could be empty rows of a board of size {full_len}, or padding round one of size {short_len}"
            );
            Err(ReadError::needing(Needs::Size, record.line, cause))
        }
        _ => Ok(cells),
    }
}
