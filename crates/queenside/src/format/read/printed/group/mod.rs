//! Stage 2, *group*: puts tokens together into records, by brackets, quotes and lines alone.
//!
//! ```text
//! Solution 2 of 92: [1, 3, 0, 2] in 0.5 s
//! '-------- a row, and its label -------''- loose values -'
//! ```
//!
//! Values side by side are a *run*. A long run is a *row*, and ends its record. Shorter runs and words
//! gather in the record until the line ends, or a bracket that holds a board's worth of values. In
//! brackets, runs and records go on over line breaks.

mod plain;
mod run;
mod write;

use queenside_core::common::Error;

use super::cell::{self, Cell, Value};
use super::record::{Record, Space};
use super::shape::Form;
use crate::format::read::error::ReadError;
use crate::format::read::lex::{self, Joint, LOOK_AHEAD, Lexer, Token};
use crate::format::read::options::{self, MAX_NAMED_SIZE};
use crate::format::read::reports;
use crate::format::read::source::Source;
use run::CellRun;

/// How many bytes of a line are kept for messages.
const KEPT_BYTES: usize = 160;
/// The rule of a boxed drawing of the largest size, with room for symbols of three bytes.
const MAX_WORD_BYTES: usize = 16 * MAX_NAMED_SIZE;
/// No language prints a list of boards with brackets this deep.
const MAX_DEPTH: usize = 100;
/// Strings of digits are boards up to n = 10, which has 724 solutions.
const MAX_DIGIT_STRINGS: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
struct Bracket {
    line: usize,
    /// How many loose values the record had when it opened.
    values_before: usize,
    /// Whether the bracket is the value of a key, and so need not be like its neighbours.
    has_key: bool,
    holds_words: bool,
    holds_board: bool,
    /// Whether the bracket holds a short list or a `None`, either of which is a damaged board if it
    /// stands among boards.
    holds_scrap: bool,
}

/// The last token that was no space.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    /// The start of a line or a bracket.
    #[default]
    Opening,
    Value,
    Separator,
    Word,
    /// A colon, or the end of a bracket or a string.
    Sign,
}

#[derive(Default)]
pub struct Grouper {
    /// The first so many are finished. The others are old ones, whose memory serves again.
    pub records: Vec<Record>,
    pub finished: usize,
    /// The first line that holds anything is a header.
    pub awaits_header: bool,
    /// The text is a solver's, whose lines of comment start with `c`.
    pub has_solver_comments: bool,
    /// A format is named, so rows of another one are text, which a note quotes.
    pub may_skip_rows: bool,
    lexer: Lexer,
    /// How many bytes must be at hand to hold the next token.
    reach: usize,
    line: usize,
    /// The start of the line, or of the record if the line is long.
    line_text: Vec<u8>,
    is_within_line: bool,
    /// Comments are known as such only above the first row.
    has_seen_row: bool,
    record: Record,
    run: CellRun,
    run_line: usize,
    /// How many words of the run are in the record's `digits`.
    digit_strings: usize,
    /// What has stood between the last value and here.
    joint: Joint,
    last: Last,
    /// How many cells the run had at the opening quote.
    quote_start: Option<usize>,
    /// The run is one of R's vectors, which goes on after the index on its next line.
    is_indexed: bool,
    brackets: Vec<Bracket>,
    /// How many brackets were open at the end of the last record.
    last_depth: usize,
    /// How many cells of the run stand in a bracket of their own.
    boxes: usize,
    /// How many cells have gone into records since `fill` was called.
    cells_held: usize,
}

impl Grouper {
    /// `marks` are the characters that the caller has named as such.
    pub fn new(marks: Vec<char>) -> Self {
        let mut grouper =
            Self { lexer: Lexer { marks, keeps_inner_commas: false }, ..Self::default() };
        grouper.record.gap.space = Space::NextLine;
        grouper
    }

    /// Reads until it holds so many records or has read so many cells. It says whether the text goes on.
    pub fn fill(
        &mut self,
        source: &mut Source<'_>,
        records: usize,
        cells: usize,
    ) -> Result<bool, ReadError> {
        self.cells_held = 0;
        while self.finished < records && self.cells_held < cells {
            if source.peek().is_none() {
                return self.end_text().map(|()| false);
            }
            self.line = source.line;
            if !self.is_within_line {
                self.start_line(source);
            }
            if self.lexer.marks.is_empty() {
                let len =
                    self.take_plain(source.ahead(LOOK_AHEAD)).map_err(|error| self.error(error))?;
                source.skip(len);
            }
            self.take_token(source)?;
        }
        Ok(true)
    }

    fn error(&self, cause: impl ToString) -> ReadError {
        ReadError::at(self.line, cause)
    }

    fn end_text(&mut self) -> Result<(), ReadError> {
        self.end_line(&[]).map_err(|error| self.error(error))?;
        match self.brackets.is_empty() {
            true => Ok(()),
            false => Err(self.error("expected `]` or another closing bracket, but the text ends")),
        }
    }

    fn start_line(&mut self, source: &mut Source<'_>) {
        self.is_within_line = true;
        self.keep_text(source.ahead(KEPT_BYTES));
        if self.has_seen_row && !self.has_solver_comments || !self.brackets.is_empty() {
            return;
        }
        let text = source.rest_of_line();
        let holds_anything = text.contains(|c: char| !c.is_whitespace() && !",;".contains(c));
        if reports::is_comment(text.trim_start())
            || self.has_solver_comments && text.starts_with("c ")
            || holds_anything && std::mem::take(&mut self.awaits_header)
        {
            source.skip_line();
            text.split(|c: char| !c.is_alphabetic()).for_each(|word| self.write_word(word));
            self.record.form = Form::Comment;
            self.end_record();
        }
    }

    fn keep_text(&mut self, text: &[u8]) {
        let text = &text[..text.len().min(KEPT_BYTES)];
        self.line_text.clear();
        self.line_text.extend(&text[..memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())]);
    }

    fn take_token(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        let reach = self.reach.max(2 * LOOK_AHEAD);
        let ahead = source.ahead(reach);
        let Some((token, len)) = self.lexer.token(ahead) else { return Ok(()) };
        if let Token::Word(word) = token {
            if word.contains('\0') {
                return Err(self.error("this is not text; save the file as UTF-8"));
            } else if len > MAX_WORD_BYTES {
                return Err(self.error("the row is wider than any drawing can be"));
            } else if len + LOOK_AHEAD > ahead.len() && ahead.len() >= reach {
                // The word may go on, so it is lexed again with more at hand.
                self.reach = 2 * ahead.len();
                return Ok(());
            } else if self.record.shape.is_empty() && self.line_text.len() == KEPT_BYTES {
                self.keep_text(ahead);
            }
        }
        if token == Token::Open && self.brackets.len() == MAX_DEPTH {
            return Err(self.error(format!("brackets go up to {MAX_DEPTH} deep")));
        }
        self.apply(token, ahead, len).map_err(|error| self.error(error))?;
        options::check_count(self.record.cells.len() / 2, self.line)?;
        source.line += usize::from(token == Token::LineBreak);
        source.skip(len);
        Ok(())
    }

    /// The token is the first `len` bytes of `text`.
    fn apply(&mut self, token: Token<'_>, text: &[u8], len: usize) -> Result<(), Error> {
        match token {
            // The `q` of `q[3]` is a name, and no mark.
            Token::Word(word) if word.len() == 1 && is_name_of_array(text) => self.text(word),
            Token::Word(word) if word.is_ascii() => self.word(word)?,
            Token::Word(word) => {
                let narrow = |c| if self.lexer.marks.contains(&c) { c } else { lex::narrow(c) };
                self.word(&word.chars().map(narrow).collect::<String>())?
            }
            Token::Separator(joint) => self.separator(joint)?,
            Token::Colon if len == 2 || text.starts_with("→".as_bytes()) => self.sign('>'),
            Token::Colon => self.sign(':'),
            Token::Open => self.open(),
            Token::Close => self.close()?,
            Token::LineBreak => self.end_line(&text[len..])?,
            Token::EscapedLineBreak => self.end_run(true),
            Token::Quote => self.quote(),
            Token::Boxed(word) => self.boxed(word)?,
            Token::Index(digits) => self.index(digits, text[0] == b'[')?,
            Token::Spaced(row) if row.len() < 4 => self.push(Cell::BLANK)?,
            Token::Spaced(row) => {
                self.marks(
                    row.chars().map(|c| if c == ' ' { Cell::BLANK } else { Cell::of_char(c) }),
                )?;
                self.end_run(true);
            }
        }
        Ok(())
    }

    fn word(&mut self, word: &str) -> Result<(), Error> {
        let is_after_number = self.run.cells.last().is_some_and(|last| last.is_numeric());
        // The `N` of `Enter N` could be a mark by itself.
        let is_unusual_letter = |c: char| c.is_alphabetic() && !"QqXxOo".contains(c);
        let is_in_sentence = self.last == Last::Word && word.contains(is_unusual_letter);
        match Value::of(word, &self.lexer.marks) {
            _ if is_after_number && lex::is_ellipsis(word) => self.push(Cell::ELLIPSIS)?,
            Value::One(cell) if lex::is_digits(word) => self.number(cell, word.as_bytes())?,
            Value::One(cell) => self.push(cell)?,
            Value::Marks if !is_in_sentence => self.marks(cell::marks(word))?,
            Value::Squares(squares) => {
                self.end_run(false);
                squares.into_iter().try_for_each(|square| self.push(square))?;
                self.end_run(true);
            }
            Value::Joined(numbers, sign) => self.write_joined(&numbers, sign),
            Value::Numbered(name, number) => {
                self.text(name);
                self.write_values(&[number], ' ');
                self.last = Last::Sign;
            }
            Value::Marks | Value::Text => self.text(word),
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, cell: Cell) -> Result<(), Error> {
        if self.run.cells.is_empty() {
            self.run_line = self.line;
        }
        self.last = Last::Value;
        self.run.push(cell, std::mem::take(&mut self.joint))
    }

    #[inline]
    fn number(&mut self, cell: Cell, digits: &[u8]) -> Result<(), Error> {
        // One other value may stand before strings of digits: their index.
        let most_before = (self.digit_strings + 1).min(MAX_DIGIT_STRINGS);
        if digits.len() >= 3 && self.run.cells.len() <= most_before {
            self.digit_strings += 1;
            self.record.digits.extend(digits);
            self.record.digits.push(b' ');
        }
        self.push(cell)
    }

    #[inline]
    fn marks(&mut self, mut marks: impl Iterator<Item = Cell>) -> Result<(), Error> {
        marks.next().map_or(Ok(()), |first| self.push(first))?;
        self.run.extend(marks)
    }

    /// Where no value stands before a separator, a blank one does.
    #[inline]
    fn separator(&mut self, joint: Joint) -> Result<(), Error> {
        // Tabs only align what brackets or other separators set apart.
        let only_aligns = || {
            !self.brackets.is_empty()
                || self.joint.max(self.run.joint().unwrap_or_default()) > Joint::Tab
        };
        if joint == Joint::Space || joint == Joint::Tab && only_aligns() {
            return Ok(());
        }
        if self.joint == Joint::Tab && joint != Joint::Tab {
            let is_indent = cell::trim(&self.run.cells).is_empty();
            self.last = if is_indent { Last::Opening } else { Last::Value };
            is_indent.then(|| self.run.clear());
        }
        match self.last {
            Last::Opening | Last::Separator => self.push(Cell::BLANK)?,
            Last::Word | Last::Sign if joint == Joint::Comma => self.write_sign(','),
            // Bars may part pairs too.
            Last::Sign if self.record.shape.ends_with("#,#]") => {}
            Last::Word | Last::Sign if joint == Joint::Bar && self.brackets.is_empty() => {
                self.push(Cell::BLANK)?
            }
            _ => {}
        }
        (self.joint, self.last) = (joint, Last::Separator);
        Ok(())
    }

    /// Ends the run at the end of its line or bracket. A separator there has a blank after it.
    fn end_run_at_edge(&mut self) -> Result<(), Error> {
        if self.last == Last::Separator && !self.run.cells.is_empty() {
            self.push(Cell::BLANK)?;
        }
        self.end_run(true);
        Ok(())
    }

    fn sign(&mut self, sign: char) {
        self.end_run(false);
        self.write_sign(sign);
        self.last = Last::Sign;
    }

    fn text(&mut self, word: &str) {
        self.end_run(false);
        self.write_word(word);
        self.last = Last::Word;
    }

    /// A string with one value is a cell like any other, and one with more is a run of its own.
    fn quote(&mut self) {
        match self.quote_start.take() {
            Some(start) if self.run.cells.len() >= start + 2 => self.end_run(true),
            Some(_) => {}
            None => self.quote_start = Some(self.run.cells.len()),
        }
    }

    /// Boxes side by side are the cells of a run, as in `[Q][ ]`. One by itself is a list of one value.
    fn boxed(&mut self, word: &str) -> Result<(), Error> {
        let is_cell = match Value::of(word, &self.lexer.marks) {
            Value::One(_) => true,
            Value::Marks => cell::marks(word).count() <= 1,
            _ => false,
        };
        if self.run.cells.is_empty() && self.record.shape.ends_with(' ') && self.last == Last::Word
            || !is_cell
        {
            self.open();
            (!word.is_empty()).then(|| self.word(word)).transpose()?;
            return self.close();
        }
        self.boxes += 1;
        self.last = Last::Opening;
        if word.is_empty() { self.push(Cell::BLANK) } else { self.word(word) }
    }

    /// `is_square` says that it stands in square brackets, as R's does.
    fn index(&mut self, digits: &str, is_square: bool) -> Result<(), Error> {
        if self.is_indexed && digits == (self.run.cells.len() + 1).to_string() {
            return Ok(());
        }
        if !self.run.cells.is_empty() || !self.brackets.is_empty() {
            return self.push(cell::whole(digits));
        }
        self.write_values(&[cell::whole(digits)], ' ');
        self.sign(':');
        self.is_indexed = is_square && digits == "1";
        Ok(())
    }

    fn open(&mut self) {
        self.end_run(false);
        let has_key = self.record.shape.ends_with([':', ' ']);
        self.write_sign('[');
        let values_before = self.record.cells.len();
        self.brackets.push(Bracket {
            line: self.line,
            values_before,
            has_key,
            ..Bracket::default()
        });
        self.last = Last::Opening;
    }

    fn close(&mut self) -> Result<(), Error> {
        if self.brackets.is_empty() {
            // As in `1) 1 3 0 2`.
            self.sign(':');
            return Ok(());
        }
        if self.last == Last::Opening {
            self.push(Cell::BLANK)?;
        }
        self.end_run_at_edge()?;
        self.sign(']');
        self.end_bracket();
        Ok(())
    }

    /// `below` is the text after the line break.
    fn end_line(&mut self, below: &[u8]) -> Result<(), Error> {
        // A sentence may leave a bracket open, and must not swallow the lines below.
        while self.brackets.pop_if(|open| open.holds_words && open.line == self.line).is_some() {}
        let goes_on = self.is_indexed
            && self.run.cells.len() >= 4
            && below
                .trim_ascii_start()
                .starts_with(format!("[{}] ", self.run.cells.len() + 1).as_bytes());
        if self.brackets.is_empty() && !goes_on {
            self.end_run_at_edge()?;
            self.end_loose_values();
            self.last = Last::Opening;
        }
        if self.run.cells.is_empty() && self.record.cells.is_empty() {
            let is_blank = self.line_text.trim_ascii().is_empty();
            let space = if is_blank { Space::BlankLine } else { Space::NextLine };
            self.record.gap.space = self.record.gap.space.max(space);
        }
        (self.is_within_line, self.quote_start) = (false, None);
        Ok(())
    }
}

fn is_name_of_array(text: &[u8]) -> bool {
    matches!(text, [b'a'..=b'z' | b'A'..=b'Z', b'[' | b'(', b'0'..=b'9', ..])
}
