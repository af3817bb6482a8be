//! What each separator, bracket and quote does to the row that is being read.

use super::{Bracket, Piece, Scanner, Since};
use crate::format::read::error::ReadError;
use crate::format::read::rows::cell::Cell;
use crate::format::read::rows::look_ahead;
use crate::format::read::rows::row::{Keys, Neighbour};
use crate::format::read::source::Source;

/// No language prints a list of boards with brackets this deep.
const MAX_DEPTH: usize = 100;

impl Scanner {
    pub(super) fn comma(&mut self, line: usize) -> Result<(), ReadError> {
        let is_field_blank = match self.since {
            Since::LineStart | Since::Tab => self.brackets.is_empty() && self.row.cells.is_empty(),
            Since::Comma => self.brackets.is_empty() || !self.row.cells.is_empty(),
            Since::Cell | Since::Bar => false,
        };
        if is_field_blank {
            self.push(Cell::BLANK, line)?;
        }
        self.end_row_if(self.row.keys == Keys::Numbered);
        self.since = Since::Comma;
        self.has_commas = true;
        Ok(())
    }

    /// It separates cells, as in `1;3;0;2`, unless something else does: `[0 1; 1 0]`.
    pub(super) fn semicolon(&mut self, line: usize) -> Result<(), ReadError> {
        if self.row.cells.len() >= 2 && !self.has_semicolons {
            self.end_row(Neighbour::Nothing);
            self.since = Since::Cell;
            return Ok(());
        }
        self.comma(line)?;
        self.has_semicolons = true;
        Ok(())
    }

    pub(super) fn tab(&mut self, line: usize) -> Result<(), ReadError> {
        if self.brackets.is_empty() && !self.has_commas && self.row.bars == 0 {
            if matches!(self.since, Since::LineStart | Since::Tab) {
                self.push(Cell::TAB_BLANK, line)?;
            }
            self.since = Since::Tab;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn bar(&mut self, line: usize) -> Result<(), ReadError> {
        if self.since == Since::Bar {
            self.push(Cell::BLANK, line)?;
        } else if self.row.bars == 0 {
            self.row.cells.retain(|&cell| cell != Cell::TAB_BLANK);
            self.row.outside_bars[0] = !self.row.cells.is_empty();
        }
        self.row.bars += 1;
        self.since = Since::Bar;
        Ok(())
    }

    pub(super) fn colon(&mut self) {
        self.end_row(Neighbour::Colon);
        self.row.before = Neighbour::Colon;
        self.line.has_colon = true;
        self.since = Since::Cell;
    }

    pub(super) fn open(&mut self, source: &mut Source<'_>, len: usize) -> Result<(), ReadError> {
        if self.brackets.is_empty() && look_ahead::eat_r_label(source) {
            self.line.words += 1;
            return Ok(());
        }
        if let Some(cell) = look_ahead::take_boxed_cell(source, &self.spelling) {
            let is_first = self.row.cells.is_empty() && self.brackets.is_empty();
            if is_first && cell.is_number() && look_ahead::has_unboxed_rest(source) {
                // R starts each line with an index: `[1] 2 4 1 3`.
                self.is_r_vector = cell.number() == Some(1);
                self.since = Since::Cell;
                return Ok(());
            }
            self.row.is_enclosed |= is_first;
            return self.push(cell, source.line);
        }
        if self.brackets.len() == MAX_DEPTH {
            return Err(source.error(format!("brackets go up to {MAX_DEPTH} deep")));
        }
        source.skip(len);
        // What stands before a list is its label, such as the `3` of `3 [1, 3, 0, 2]`.
        self.end_row(Neighbour::Colon);
        self.row.keys = Keys::None;
        self.brackets.push(Bracket { line: source.line, ..Bracket::default() });
        self.since = Since::Cell;
        Ok(())
    }

    pub(super) fn close(&mut self) {
        let Some(&bracket) = self.brackets.last() else {
            // As in `1) 1 3 0 2`.
            self.end_row(Neighbour::Colon);
            self.since = Since::Cell;
            return;
        };
        let has_cells = !self.row.cells.is_empty();
        self.end_row(Neighbour::Nothing);
        self.row.keys = Keys::None;
        self.brackets.pop();
        if let Some(outer) = self.brackets.last_mut() {
            outer.holds_rows |= has_cells || bracket.holds_rows;
        }
        if bracket.holds_rows {
            self.ready.push_back(Piece::Close);
        }
        self.since = Since::Cell;
    }

    pub(super) fn quote(&mut self, source: &mut Source<'_>, len: usize) -> Result<(), ReadError> {
        if let Some(start) = self.quote_start.take() {
            source.skip(len);
            if self.row.cells.len() >= start + 2 {
                self.row.is_enclosed = true;
                self.end_row(Neighbour::Nothing);
            }
        } else if let Some(cells) = look_ahead::take_spaced_string(source) {
            let is_row = cells.len() > 1;
            cells.into_iter().try_for_each(|cell| self.push(cell, source.line))?;
            self.row.is_enclosed |= is_row;
            self.end_row_if(is_row);
        } else {
            source.skip(len);
            self.quote_start = Some(self.row.cells.len());
        }
        Ok(())
    }
}
