//! Cuts a text into rows of cells, by punctuation alone.
//!
//! ```text
//! Solution 2 of 92: [1, 3, 0, 2] in 0.5 s
//!          ^    ^^   ^^^^^^^^^^     ^^^^^     four rows, and three words
//! ```
//!
//! A row ends at a word, a colon, a bracket, or the end of its line. In brackets it goes on over line
//! breaks. The scanner does not know which rows are boards; that is for a layout to say.

mod signs;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::cell::Cell;
use super::look_ahead::{self, Sign};
use super::row::{Keys, Neighbour, Row};
use super::token::{self, Spelling, Token};
use crate::Error;
use crate::board::MAX_SIZE;
use crate::format::read::error::ReadError;
use crate::format::read::source::Source;

/// How many bytes of each line are kept for messages.
const KEPT_BYTES: usize = 96;
/// A token of this many marks is a whole row of a drawing.
const WHOLE_ROW: usize = 3;

#[derive(Debug)]
pub enum Piece {
    Row(Row),
    /// The end of a bracket that holds rows.
    Close,
    /// [`Scanner::line`] describes the line until the next piece is asked for.
    LineEnd,
}

/// What a line holds beside its rows.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub number: usize,
    /// How it starts.
    pub text: Vec<u8>,
    pub words: usize,
    /// A hash of its words without their digits, which is equal for lines of one pattern.
    pub wording: u64,
    /// It has `:`, `=` or an arrow outside brackets.
    pub has_colon: bool,
    /// A comment, which was not cut into rows.
    pub is_comment: bool,
}

#[derive(Clone, Copy, Default)]
struct Bracket {
    line: usize,
    holds_rows: bool,
    holds_words: bool,
}

/// What has come since the last cell of the row.
#[derive(Clone, Copy, Default, PartialEq)]
enum Since {
    #[default]
    LineStart,
    /// Nothing but spaces. A word or a bracket counts as a cell here.
    Cell,
    Comma,
    Tab,
    Bar,
}

#[derive(Default)]
pub struct Scanner {
    pub line: Line,
    spelling: Spelling,
    ready: VecDeque<Piece>,
    brackets: Vec<Bracket>,
    is_within_line: bool,
    /// Comments are known as such only above all else.
    is_past_comments: bool,
    /// The first line that holds anything is a header.
    awaits_header: bool,
    /// The row that is being read, and what is known of it only until it ends.
    row: Row,
    since: Since,
    has_commas: bool,
    has_semicolons: bool,
    ends_in_whole_row: bool,
    is_r_vector: bool,
    /// How many cells the row had at the opening quote.
    quote_start: Option<usize>,
    token: String,
    spare: Vec<Cell>,
}

impl Scanner {
    pub fn new(spelling: Spelling, has_header: bool) -> Self {
        Self { spelling, awaits_header: has_header, ..Self::default() }
    }

    #[inline]
    pub fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Piece>, ReadError> {
        while self.ready.is_empty() {
            if !self.is_within_line {
                if source.peek().is_none() {
                    return self.end_text(source).map(|()| None);
                }
                self.start_line(source);
            }
            self.read_plain_cells(source)?;
            if self.ready.is_empty() {
                self.read_any(source)?;
            }
        }
        Ok(self.ready.pop_front())
    }

    /// Keeps the memory of a row for a later one.
    #[inline]
    pub fn recycle(&mut self, row: Row) {
        self.spare = row.cells;
        self.spare.clear();
    }

    pub fn has_digit_strings(&self) -> bool {
        self.spelling.digit_strings.is_some()
    }

    /// Whether a list goes on past the line that has just ended.
    pub fn is_in_brackets(&self) -> bool {
        !self.brackets.is_empty()
    }

    /// The cells of a row that the text has broken off in.
    pub fn unfinished_row(&mut self) -> Row {
        std::mem::take(&mut self.row)
    }

    fn end_text(&self, source: &Source<'_>) -> Result<(), ReadError> {
        if self.brackets.is_empty() {
            return Ok(());
        }
        let line = self.line.number.min(source.line);
        Err(ReadError::at(line, "expected `]` or another closing bracket, but the text ends"))
    }

    fn start_line(&mut self, source: &mut Source<'_>) {
        let mut text = std::mem::take(&mut self.line.text);
        let ahead = source.ahead(KEPT_BYTES);
        let ahead = &ahead[..ahead.len().min(KEPT_BYTES)];
        text.clear();
        text.extend(&ahead[..memchr::memchr2(b'\n', b'\r', ahead).unwrap_or(ahead.len())]);
        self.line = Line { number: source.line, text, ..Line::default() };
        self.is_within_line = true;
        if self.brackets.is_empty() && !self.is_r_vector {
            self.since = Since::LineStart;
            self.row.before = Neighbour::Nothing;
        }
        if !self.is_past_comments {
            let text = source.rest_of_line();
            let holds_anything = text.contains(|c: char| !c.is_whitespace() && !",;".contains(c));
            self.line.is_comment = look_ahead::is_comment(text.trim_start());
            if self.line.is_comment || holds_anything && std::mem::take(&mut self.awaits_header) {
                source.skip_line();
            }
        }
    }

    /// The fast path, for the numbers, marks and separators that make up nearly all of a large file.
    /// It leaves whatever it is not sure of to [`Self::read_any`], which could read these too.
    #[inline]
    fn read_plain_cells(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        if self.row.keys != Keys::None || !self.spelling.allows_fast_path() {
            return Ok(());
        }
        let line = source.line;
        let ahead = source.ahead(256);
        let mut at = 0;
        while let Some(&byte) = ahead.get(at) {
            match byte {
                b' ' => at += 1,
                b'0'..=b'9' => {
                    let Some((number, len)) = look_ahead::plain_number(&ahead[at..]) else { break };
                    self.push(Cell::of_number(number), line)?;
                    at += len;
                }
                b',' if self.since == Since::Cell => {
                    self.since = Since::Comma;
                    self.has_commas = true;
                    at += 1;
                }
                b'|' if self.brackets.is_empty() => {
                    self.bar(line)?;
                    at += 1;
                }
                _ => {
                    let Some(marks) = look_ahead::plain_marks(&ahead[at..]) else { break };
                    let cells = marks.iter().map(|&mark| Cell::of_char(mark.into()));
                    self.push_marks(cells, marks.len(), line)?;
                    at += marks.len();
                }
            }
        }
        source.skip(at);
        Ok(())
    }

    /// Reads one token or sign.
    fn read_any(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        let line = source.line;
        let Some(c) = source.peek() else { return self.end_line(source) };
        let Some((sign, len)) = look_ahead::sign(c, source.ahead(2), &self.spelling) else {
            return self.read_token(source);
        };
        match sign {
            Sign::LineBreak => return self.end_line(source),
            Sign::Open => return self.open(source, len),
            Sign::Quote => return self.quote(source, len),
            Sign::Space => {}
            Sign::Comma => self.comma(line)?,
            Sign::Semicolon => self.semicolon(line)?,
            Sign::Tab => self.tab(line)?,
            Sign::Bar if self.brackets.is_empty() => self.bar(line)?,
            // MiniZinc: `[| 0, 1 | 1, 0 |]`
            Sign::Bar => self.end_row_if(self.has_commas),
            Sign::EscapedLineBreak => self.end_row(Neighbour::Nothing),
            Sign::Colon => self.colon(),
            Sign::Close => self.close(),
        }
        source.skip(len);
        Ok(())
    }

    fn read_token(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        let mut text = std::mem::take(&mut self.token);
        look_ahead::take_token(source, &self.spelling, &mut text)?;
        let result = self.use_token(&text, source);
        self.token = text;
        result
    }

    fn use_token(&mut self, text: &str, source: &mut Source<'_>) -> Result<(), ReadError> {
        let line = source.line;
        let token = self.spelling.classify(text);
        if look_ahead::is_type_name(text, token, source) {
            return Ok(());
        }
        let could_be_key =
            !self.brackets.is_empty() || look_ahead::is_numbered_variable(text, source);
        if could_be_key && look_ahead::eat_key_end(source) {
            self.quote_start = None;
            return self.key(text, line);
        }
        let is_in_numbers = self.row.cells.last().is_some_and(|last| last.is_number());
        match token {
            _ if is_in_numbers && ["...", "…"].contains(&text) => {
                self.push(Cell::ELLIPSIS, line)?
            }
            Token::Cell(cell) => {
                let is_first = self.row.cells.is_empty() && self.brackets.is_empty();
                self.push(cell, line)?;
                if cell == Cell::ODD_NUMBER {
                    self.row.odd_number.get_or_insert_with(|| text.into());
                } else if is_first && look_ahead::is_ordinal(text, source) {
                    self.colon();
                }
            }
            Token::Marks => {
                let cells = token::visible(text).map(Cell::of_char);
                self.push_marks(cells, token::visible(text).count(), line)?;
            }
            Token::Dashed => {
                text.split('-').try_for_each(|digits| self.push(token::whole(digits), line))?;
            }
            Token::Pair(first, second) if !self.brackets.is_empty() => {
                self.end_row(Neighbour::Nothing);
                self.push(first, line)?;
                self.push(second, line)?;
                self.end_row(Neighbour::Nothing);
            }
            // The `4x` of `1 3 0 2 4x` is a slip, and no comment on a board of four.
            Token::Word if is_in_numbers && look_ahead::is_mistyped_number(text) => {
                self.row.odd_number.get_or_insert_with(|| text.into());
                self.push(Cell::ODD_NUMBER, line)?;
            }
            Token::Word | Token::Pair(..) => {
                self.end_row(Neighbour::Word);
                self.count_word(text);
                self.row.before = Neighbour::Word;
                self.since = Since::Cell;
                if let Some(bracket) = self.brackets.last_mut() {
                    bracket.holds_words = true;
                }
            }
        }
        Ok(())
    }

    fn count_word(&mut self, text: &str) {
        let mut hasher = DefaultHasher::new();
        self.line.wording.hash(&mut hasher);
        text.trim_end_matches(|c: char| c.is_ascii_digit()).hash(&mut hasher);
        self.line.wording = hasher.finish();
        self.line.words += 1;
    }

    fn key(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        let number = token::key_number(text);
        self.end_row_if(number.is_some() || self.row.keys != Keys::Named);
        if let Some(number) = number {
            self.row.keys = Keys::Numbered;
            self.push(number, line)
        } else {
            self.row.keys = Keys::Named;
            self.count_word(text);
            self.since = Since::Cell;
            Ok(())
        }
    }

    #[inline]
    fn push(&mut self, cell: Cell, line: usize) -> Result<(), ReadError> {
        self.make_room(1, line)?;
        self.row.cells.push(cell);
        self.since = Since::Cell;
        self.ends_in_whole_row = false;
        Ok(())
    }

    /// Two tokens such as `.Q..` side by side are two rows, as Java and Go print them.
    #[inline]
    fn push_marks(
        &mut self,
        cells: impl Iterator<Item = Cell>,
        len: usize,
        line: usize,
    ) -> Result<(), ReadError> {
        let is_whole_row = len >= WHOLE_ROW;
        self.end_row_if(is_whole_row && self.ends_in_whole_row && self.row.bars == 0);
        self.make_room(len, line)?;
        self.row.cells.extend(cells);
        self.row.is_packed |= len > 1;
        self.since = Since::Cell;
        self.ends_in_whole_row = is_whole_row;
        Ok(())
    }

    #[inline]
    fn make_room(&mut self, len: usize, line: usize) -> Result<(), ReadError> {
        let cells = &mut self.row.cells;
        if cells.capacity() - cells.len() >= len {
            return Ok(());
        }
        if cells.is_empty() {
            self.row.line = line;
            std::mem::swap(cells, &mut self.spare);
            if cells.capacity() >= len {
                return Ok(());
            }
        }
        // By a quarter, since a board can take most of the memory that there is.
        let room = (cells.len() / 4 + 32).min(MAX_SIZE - cells.len()).max(len);
        Error::check_size(cells.len() + len, MAX_SIZE, "a board")
            .and_then(|()| cells.try_reserve_exact(room).map_err(|_| Error::OutOfMemory))
            .map_err(|error| ReadError::at(line, error))
    }

    fn end_line(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        let line = source.line;
        source.eat('\n');
        self.quote_start = None;
        // A sentence may leave a bracket open, and must not swallow the lines below.
        while self.brackets.pop_if(|bracket| bracket.holds_words).is_some() {}
        self.is_r_vector =
            self.is_r_vector && look_ahead::eat_r_index(source, self.row.cells.len() + 1);
        if self.brackets.is_empty() && !self.is_r_vector {
            match self.since {
                _ if self.row.cells.is_empty() => {}
                Since::Comma => self.push(Cell::BLANK, line)?,
                Since::Tab => self.push(Cell::TAB_BLANK, line)?,
                _ => {}
            }
            self.end_row(Neighbour::Nothing);
            self.row.keys = Keys::None;
        }
        self.is_within_line = false;
        self.ready.push_back(Piece::LineEnd);
        Ok(())
    }

    #[inline]
    fn end_row_if(&mut self, condition: bool) {
        if condition {
            self.end_row(Neighbour::Nothing);
        }
    }

    fn end_row(&mut self, after: Neighbour) {
        let has_commas = std::mem::take(&mut self.has_commas);
        self.has_semicolons = false;
        self.ends_in_whole_row = false;
        self.quote_start = self.quote_start.map(|_| 0);
        if self.row.cells.is_empty() {
            self.row = Row { before: self.row.before, keys: self.row.keys, ..Row::default() };
            return;
        }
        let mut row = std::mem::take(&mut self.row);
        row.after = after;
        row.depth = self.brackets.len() as u8;
        row.is_enclosed |= row.depth > 0;
        row.outside_bars[1] = row.bars > 0 && self.since == Since::Cell;
        if has_commas && row.cells[0] == Cell::TAB_BLANK {
            row.cells.retain(|&cell| cell != Cell::TAB_BLANK);
        }
        // The key of `{1: "1 3 0 2"}` only numbers the board.
        if row.keys == Keys::Numbered && row.cells.len() > 2 {
            row.cells.remove(0);
            row.keys = Keys::None;
        }
        if let Some(bracket) = self.brackets.last_mut() {
            // A list starts with its bracket.
            if !bracket.holds_rows && !row.is_packed && row.keys == Keys::None && row.is_bare() {
                row.line = bracket.line;
            }
            bracket.holds_rows = true;
        }
        self.is_past_comments |= row.is_bare() && !self.awaits_header;
        self.ready.push_back(Piece::Row(row));
    }
}
