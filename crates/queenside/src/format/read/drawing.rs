//! Drawings: a symbol for each square, boxed or not, in lines or in LeetCode's strings.
//!
//! A board ends when it has as many rows as a row has squares, so what stands between boards does
//! not matter.

use super::source::Source;
use super::{Next, Options, Purpose, ReadError};
use crate::Square;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Queen,
    Empty,
    Blocked,
    /// Between the cells of a boxed row.
    Bar,
    /// Part of a rule, and never a square.
    Rule,
    Filler,
}

pub(super) fn symbol(c: char) -> Option<Symbol> {
    Some(match c {
        'Q' | 'q' | '1' | '♕' | '♛' | '👑' => Symbol::Queen,
        '.' | '_' | '-' | '*' | '+' | '0' | '·' | '□' => Symbol::Empty,
        'X' | 'x' | '#' => Symbol::Blocked,
        '|' | '│' | '║' => Symbol::Bar,
        '=' | ':' | '\u{2500}'..='\u{257f}' => Symbol::Rule,
        // The selectors choose between the text and the emoji form of a chess symbol.
        ',' | ';' | '[' | ']' | '"' | '\'' | '\u{fe0e}' | '\u{fe0f}' => Symbol::Filler,
        _ if c.is_whitespace() => Symbol::Filler,
        _ => return None,
    })
}

#[derive(Default)]
pub(super) struct Reader {
    row: Row,
    open_brackets: usize,
    boards: usize,
    is_boxed: bool,
    dash_is_empty: bool,
}

#[derive(Default)]
struct Row {
    line: usize,
    squares: Vec<Symbol>,
    has_bars: bool,
    has_dash: bool,
    has_rule_symbol: bool,
    /// Something that no rule has.
    has_content: bool,
    /// A string of LeetCode's that is the last of its board.
    ends_board: bool,
}

impl Reader {
    pub fn next(&mut self, source: &mut Source<'_>, options: Options) -> Next {
        if !self.next_row(source, None)? {
            return Ok(None);
        }
        let (n, first_line) = (self.row.squares.len(), self.row.line);
        let (mut board, mut has_empty) = (Options::empty_board(n, first_line)?, false);
        for row in 0..n {
            let is_cut_short =
                row > 0 && (self.row.ends_board || !self.next_row(source, Some(n))?);
            if is_cut_short {
                return Err(ReadError::at(
                    self.row.line,
                    format!("the board has {n} columns, but ends after {row} rows"),
                ));
            }
            let width = self.row.squares.len();
            if width != n {
                return Err(ReadError::at(
                    self.row.line,
                    format!("row has {width} squares, but the rows above have {n}"),
                ));
            }
            for (column, symbol) in self.row.squares.iter().enumerate() {
                let added = match symbol {
                    Symbol::Queen => board.add_queen(Square::new(row, column)).map(drop),
                    Symbol::Blocked => board.block(Square::new(row, column)),
                    _ => Ok(()),
                };
                added.expect("the square is on the board");
                has_empty |= *symbol == Symbol::Empty;
            }
        }
        self.boards += 1;
        // Where empty squares are blanks, every row would pass for a solved board of size 1.
        if n == 1 && (self.boards > 1 || self.next_row(source, None)?) {
            return Err(ReadError::at(
                first_line,
                "row has one square; write each empty square, as `.` for example",
            ));
        }
        if options.purpose == Purpose::Complete && !has_empty && board.has_blocks() {
            return Err(ReadError::at(
                first_line,
                "the drawing has no empty square; `X` and `#` are blocked ones, and `.` is an empty one",
            ));
        }
        Ok(Some((first_line, board)))
    }

    /// Reads the next row that is no rule, unless the text ends. `width` is known within a board.
    fn next_row(
        &mut self,
        source: &mut Source<'_>,
        width: Option<usize>,
    ) -> Result<bool, ReadError> {
        loop {
            source.skip_to_board();
            if source.peek().is_none() {
                return if self.open_brackets > 0 {
                    Err(source.expected("`]`"))
                } else {
                    Ok(false)
                };
            }
            let row = self.scan(source)?;
            if row.squares.is_empty() || !row.has_content && self.is_rule(&row, source, width) {
                continue;
            }
            if row.has_rule_symbol {
                return Err(ReadError::at(
                    row.line,
                    "a row holds `=`, `:` or a line symbol, which is no square",
                ));
            }
            self.is_boxed |= row.has_bars;
            self.dash_is_empty |= row.has_dash;
            self.row = row;
            return Ok(true);
        }
    }

    /// For a row of `-` and `+` alone, which are also ways to draw empty squares.
    fn is_rule(&self, row: &Row, source: &mut Source<'_>, width: Option<usize>) -> bool {
        if row.has_rule_symbol {
            return true;
        }
        if row.has_bars {
            return row.has_dash && width.is_some_and(|width| width != row.squares.len());
        }
        source.skip_while(char::is_whitespace);
        let is_between_boards =
            width.is_none() && self.boards > 0 && row.has_dash && !self.dash_is_empty;
        self.is_boxed || is_between_boards || source.peek().and_then(symbol) == Some(Symbol::Bar)
    }

    /// Up to the end of a line, of a list, or of a string with several squares.
    fn scan(&mut self, source: &mut Source<'_>) -> Result<Row, ReadError> {
        let mut row = Row {
            line: source.line,
            squares: Vec::with_capacity(self.row.squares.len()),
            ..Row::default()
        };
        let (mut last_bar, mut string_start) = (None, None);
        while let Some(c) = source.take_if(|c| symbol(c).is_some()) {
            let len = row.squares.len();
            match (c, symbol(c).unwrap_or(Symbol::Filler)) {
                ('\n', _) => return Ok(row),
                ('[', _) => self.open_brackets += 1,
                (']', _) => {
                    self.open_brackets = self.open_brackets.saturating_sub(1);
                    return Ok(row);
                }
                ('"' | '\'', _) => match string_start.take() {
                    Some(start) if len > start + 1 => {
                        source.skip_while(char::is_whitespace);
                        row.ends_board = source.peek() == Some(']') && self.open_brackets > 0;
                        return Ok(row);
                    }
                    Some(_) => {}
                    None => string_start = Some(len),
                },
                (_, Symbol::Filler) => {}
                (_, Symbol::Rule) => row.has_rule_symbol = true,
                (_, Symbol::Bar) => {
                    if last_bar == Some(len) {
                        row.squares.push(Symbol::Empty);
                    }
                    (row.has_bars, last_bar) = (true, Some(row.squares.len()));
                }
                (_, square) => {
                    row.has_dash |= c == '-';
                    row.has_content |= !matches!(c, '-' | '+');
                    row.squares.push(square);
                }
            }
            if len > 5 * super::MAX_INSTANCE_SIZE {
                return Err(source.error("the row is wider than any drawing can be"));
            }
        }
        match source.peek() {
            Some(_) => Err(source.expected("a square such as `Q`, `.` or `X`")),
            None => Ok(row),
        }
    }
}
