//! Drawings: a mark for each square, boxed or not, in lines, lists or strings.
//!
//! A board ends when it has as many rows as a row has squares. A row too few or too many would shift
//! all later boards, so the gaps check that count: none within a board may be stronger than those
//! round it. A finished board is held back until what follows has shown that it did end there.

mod caption;
mod shape;
mod survey;

use super::cell::Cell;
use super::marks::{self, Marks};
use super::row::{CUT_SHORT, Row};
use super::scan::Piece;
use super::sieve::{Gap, Sieve};
use crate::format::read::error::{Needs, ReadError};
use crate::format::read::input::{Input, Next};
use crate::format::read::options::{self, Meaning, Options, Purpose};
use crate::{Instance, Square};
use caption::Caption;
use shape::Dress;
pub use shape::is_coordinates;
pub use survey::{Evidence, survey};

#[derive(Clone, Debug)]
pub struct Layout {
    /// The size of most boards.
    width: usize,
    /// Each row holds a whole board.
    is_flat: bool,
    dress: Dress,
    /// The marks that make a line between two boards.
    spacing: Vec<Cell>,
    marks: Marks,
}

impl Layout {
    pub fn in_words(&self) -> String {
        let kind = if self.is_flat { "drawings of a line each" } else { "drawings" };
        let margins =
            if self.dress.margins == [false; 2] { "" } else { " and a label on each row" };
        format!("{kind}, with {}{margins}", self.marks.in_words())
    }

    pub fn has_one_mark(&self) -> bool {
        self.marks.len() == 1
    }

    pub fn remarks(&self, options: &Options) -> Vec<String> {
        self.marks.remarks(options)
    }
}

/// A board that is being drawn.
struct Draft {
    board: Instance,
    first_line: usize,
    last_line: usize,
    rows: usize,
    has_empty: bool,
    gap_above: Gap,
    /// The strongest gap between its rows, with the rows above that gap and the last of their lines.
    gap_within: (Gap, usize, usize),
    /// Each row is in a list of its own, as in `[[".Q.."], ["...Q"]]`.
    closes_each_row: bool,
}

impl Draft {
    fn ends_after(&self, rows: usize, line: usize) -> ReadError {
        let n = self.board.size();
        ReadError::at(line, format!("the board has {n} columns, but ends after {rows} rows"))
    }

    /// Fails if the board should have ended at a gap within it, since that is stronger than `gap`.
    fn check_gap(&self, gap: Gap) -> Result<(), ReadError> {
        let (within, rows, line) = self.gap_within;
        if within > gap { Err(self.ends_after(rows, line)) } else { Ok(()) }
    }
}

/// What a row is to a drawing.
enum Role {
    Squares,
    Rule,
    Text,
}

pub struct Reader {
    layout: Layout,
    sieve: Sieve,
    draft: Option<Draft>,
    held: Option<Draft>,
    /// Since the last row.
    gap: Gap,
    is_first: bool,
    /// It did not describe the board above it, and so must describe the next.
    caption: Option<Caption>,
}

impl Reader {
    pub fn new(layout: Layout, sieve: Sieve) -> Self {
        Self {
            layout,
            sieve,
            draft: None,
            held: None,
            gap: Gap::None,
            is_first: true,
            caption: None,
        }
    }

    pub fn next(&mut self, input: &mut Input<'_>) -> Next {
        loop {
            let ready = match self.sieve.next(input)? {
                Some(Piece::Row(row)) => self.take_row(row, &input.options)?,
                Some(Piece::Close) => self.close().map(|()| None)?,
                Some(Piece::LineEnd) => self.end_line(input).map(|()| None)?,
                None => return self.end_text(),
            };
            if let Some(draft) = ready {
                return Ok(Some((draft.first_line, draft.board)));
            }
        }
    }

    /// Gives the board that was held, once that is safe.
    fn take_row(&mut self, mut row: Row, options: &Options) -> Result<Option<Draft>, ReadError> {
        if row.cells.contains(&Cell::ELLIPSIS) {
            return Err(ReadError::at(row.line, CUT_SHORT));
        }
        self.layout.dress.undress(&mut row);
        let ready = match self.role(&row) {
            Role::Text => return self.sieve.set_aside(row).map(|()| None),
            Role::Rule => {
                self.sieve.use_rule();
                None
            }
            Role::Squares => {
                self.sieve.use_row();
                self.add_row(&row, options)?
            }
        };
        self.sieve.recycle(row);
        Ok(ready)
    }

    fn role(&self, row: &Row) -> Role {
        let Layout { width, is_flat, marks, .. } = &self.layout;
        let usual_len = if *is_flat { width * width } else { *width };
        let wanted_len = self.draft.as_ref().map_or(usual_len, |draft| draft.board.size());
        let len = row.cells.len();
        if !shape::could_be_row(row) || !row.is_bare() && len < wanted_len.clamp(2, 4) {
            return Role::Text;
        }
        if len >= 2 && shape::is_rule_like(row) {
            return self.role_of_rule_like(row, usual_len, wanted_len);
        }
        let known = row.cells.iter().filter(|&&cell| marks.knows(cell)).count();
        let has_queen =
            || row.cells.iter().any(|&cell| !cell.is_number() && marks::is_usual_queen(cell));
        let is_long_enough = len >= 3.min(usual_len) || len == wanted_len || row.is_packed;
        let is_squares = 2 * known > len && is_long_enough || row.is_bare() && has_queen();
        if is_squares && !shape::is_coordinates(&row.cells) { Role::Squares } else { Role::Text }
    }

    /// One mark over and over is a rule, or a row without a queen.
    fn role_of_rule_like(&self, row: &Row, usual_len: usize, wanted_len: usize) -> Role {
        let (first, len) = (row.cells[0], row.cells.len());
        let is_between_boards = self.draft.is_none() && self.layout.spacing.contains(&first);
        let is_known = row.cells.iter().all(|&cell| self.layout.marks.knows(cell));
        // Rules are not drawn with dots or zeros, so such a row of another length is a slip or the
        // start of a board of another size. Three dots are an ellipsis.
        let is_dots_or_zeros = first == Cell::of_char('.') || first.is_number();
        let could_be_ellipsis = len <= 3 && usual_len > 4;
        let is_empty_boxes = first.is_blank() && row.bars > 0;
        let is_no_rule = is_dots_or_zeros && !could_be_ellipsis || is_empty_boxes;
        if is_known && (len == wanted_len || is_no_rule) && !is_between_boards {
            return Role::Squares;
        }
        let is_in_sentence = row.bars == 0 && !row.is_bare();
        if is_in_sentence || first.is_number() || first.is_letter() {
            Role::Text
        } else {
            Role::Rule
        }
    }

    fn add_row(&mut self, row: &Row, options: &Options) -> Result<Option<Draft>, ReadError> {
        let gap = std::mem::take(&mut self.gap);
        let len = row.cells.len();
        let mut ready = None;
        let mut draft = match self.draft.take() {
            Some(mut draft) => {
                if gap > draft.gap_within.0 {
                    draft.gap_within = (gap, draft.rows, draft.last_line);
                }
                draft
            }
            None => {
                if let Some(held) = &self.held {
                    held.check_gap(gap)?;
                }
                ready = self.held.take_if(|_| gap > Gap::None);
                self.start_board(row, gap)?
            }
        };
        let n = draft.board.size();
        if len != n && !self.layout.is_flat {
            return Err(self.wrong_width(row, &draft));
        }
        for squares in row.cells.chunks(n) {
            self.add_squares(&mut draft, squares, row.line)?;
        }
        draft.last_line = row.line;
        if draft.rows < n {
            self.draft = Some(draft);
            return Ok(ready);
        }
        self.check_finished(&draft, options)?;
        Ok(self.held.replace(draft).or(ready))
    }

    fn start_board(&mut self, row: &Row, gap: Gap) -> Result<Draft, ReadError> {
        let len = row.cells.len();
        let is_first = std::mem::take(&mut self.is_first);
        let n = if self.layout.is_flat { len.isqrt() } else { len };
        if self.layout.is_flat && n * n != len {
            let wanted = self.layout.width.pow(2);
            let cause = format!("the board has {len} squares, but the others have {wanted}");
            return Err(ReadError::at(row.line, cause));
        }
        // Where empty squares are spaces, every row would pass for a solved board of size 1.
        if n == 1 && (!is_first || self.layout.width > 1) {
            let line = self
                .held
                .as_ref()
                .filter(|held| held.rows == 1)
                .map_or(row.line, |held| held.first_line);
            let cause = "row has one square; write each empty square, as `.` for example";
            return Err(ReadError::at(line, cause));
        }
        Ok(Draft {
            board: options::empty_board(n, row.line)?,
            first_line: row.line,
            last_line: row.line,
            rows: 0,
            has_empty: false,
            gap_above: if is_first { Gap::Text } else { gap },
            gap_within: (Gap::None, 0, 0),
            closes_each_row: false,
        })
    }

    fn wrong_width(&self, row: &Row, draft: &Draft) -> ReadError {
        let (len, n) = (row.cells.len(), draft.board.size());
        if draft.rows == 1 && len == self.layout.width {
            let cause = format!("row has {n} squares, but the rows below have {len}");
            return ReadError::at(draft.first_line, cause);
        }
        ReadError::at(row.line, format!("row has {len} squares, but the rows above have {n}"))
    }

    #[inline]
    fn add_squares(&self, draft: &mut Draft, cells: &[Cell], line: usize) -> Result<(), ReadError> {
        let marks = &self.layout.marks;
        let background = marks.background();
        for (column, &cell) in cells.iter().enumerate() {
            let meaning =
                if Some(cell) == background { Some(Meaning::Empty) } else { marks.meaning(cell) };
            let square = Square::new(draft.rows, column);
            match meaning.ok_or_else(|| marks.refuse(cell, line))? {
                Meaning::Empty => draft.has_empty = true,
                Meaning::Queen => drop(draft.board.add_queen(square).expect("it is on the board")),
                Meaning::Blocked => draft.board.block(square).expect("it is on the board"),
            }
        }
        draft.rows += 1;
        Ok(())
    }

    fn check_finished(&mut self, draft: &Draft, options: &Options) -> Result<(), ReadError> {
        draft.check_gap(draft.gap_above)?;
        if let Some(caption) =
            self.caption.take().filter(|caption| !caption.describes(&draft.board))
        {
            return Err(caption.error);
        }
        if options.purpose == Purpose::Complete && !draft.has_empty && draft.board.has_blocks() {
            let cause = "the drawing has no empty square; `X` and `#` are blocked ones, and `.` is an empty one";
            return Err(ReadError::needing(Needs::Marks, draft.first_line, cause));
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), ReadError> {
        match &mut self.draft {
            None => self.gap = Gap::Text,
            Some(draft) if draft.rows == 1 || draft.closes_each_row => draft.closes_each_row = true,
            Some(draft) => return Err(draft.ends_after(draft.rows, draft.last_line)),
        }
        Ok(())
    }

    fn end_line(&mut self, input: &mut Input<'_>) -> Result<(), ReadError> {
        if self.sieve.has_text() {
            self.check_text()?;
        }
        let gap = self.sieve.end_line(input)?;
        // Lines of brackets alone are no gap.
        if !(gap == Gap::Blank && self.sieve.is_in_brackets()) {
            self.gap = self.gap.max(gap);
        }
        Ok(())
    }

    fn check_text(&mut self) -> Result<(), ReadError> {
        let aside = self.sieve.rows_aside();
        if self.is_damaged_row() || self.layout.is_flat && self.has_most_of_flat_board() {
            return Err(self.sieve.damaged());
        }
        if !self.sieve.could_be_board(self.layout.width) {
            return Ok(());
        }
        let caption = Caption::new(aside, self.sieve.damaged());
        let repeats_board_above =
            self.held.as_ref().is_some_and(|held| caption.describes(&held.board));
        if repeats_board_above || aside.iter().any(|row| shape::is_coordinates(&row.cells)) {
            return Ok(());
        }
        match self.caption.replace(caption) {
            Some(earlier) => Err(earlier.error),
            None => Ok(()),
        }
    }

    /// Whether the line is about as long as a row and mostly marks, with a slip among them: `..K?Q`.
    fn is_damaged_row(&self) -> bool {
        let text = String::from_utf8_lossy(&self.sieve.line().text);
        let is_shown = |c: &char| !c.is_whitespace() && !",;|[]\"'".contains(*c);
        let chars: Vec<char> = text.chars().filter(is_shown).collect();
        let own = chars.iter().filter(|&&c| self.layout.marks.knows(Cell::of_char(c))).count();
        let has_word =
            text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= 3);
        let is_near_width = chars.len().abs_diff(self.layout.width) <= 1;
        !has_word && is_near_width && 2 * own > chars.len().max(3) && !self.sieve.line().has_colon
    }

    /// A board of one line would be skipped whole, so no count of rows would miss it.
    fn has_most_of_flat_board(&self) -> bool {
        let cells = self.sieve.rows_aside().iter().flat_map(|row| &row.cells);
        2 * cells.filter(|&&cell| self.layout.marks.knows(cell)).count() > self.layout.width.pow(2)
    }

    fn end_text(&mut self) -> Next {
        if let Some(draft) = self.draft.take() {
            return Err(draft.ends_after(draft.rows, draft.last_line));
        }
        if let Some(caption) = self.caption.take() {
            return Err(caption.error);
        }
        Ok(self.held.take().map(|held| (held.first_line, held.board)))
    }
}
