//! Lists of columns: a line or a pair of brackets for each board, or one number a line for one board.

use std::collections::VecDeque;

use super::source::Source;
use super::{Needs, Next, Options, Purpose, ReadError};
use crate::board::{EMPTY_ROW, MAX_SIZE};
use crate::{Base, Error, Instance, Square};

/// The numbers as they were written.
struct List {
    line: usize,
    numbers: Vec<u32>,
    is_bracketed: bool,
}

impl List {
    /// Whether it holds 0, and whether it holds n.
    fn clues(&self) -> (bool, bool) {
        (self.numbers.contains(&0), self.numbers.contains(&(self.numbers.len() as u32)))
    }
}

pub(super) struct Reader {
    base: Option<Base>,
    open_brackets: usize,
    is_first: bool,
    /// Read ahead in search of the base.
    waiting: VecDeque<List>,
}

impl Reader {
    pub fn new(base: Option<Base>) -> Self {
        Self { base, open_brackets: 0, is_first: true, waiting: VecDeque::new() }
    }

    pub fn next(&mut self, source: &mut Source<'_>, options: Options) -> Next {
        while self.waiting.is_empty() || self.base.is_none() && options.purpose != Purpose::Verify {
            let Some(list) = self.next_board(source)? else { break };
            if options.purpose == Purpose::Complete
                && list.numbers.iter().filter(|&&number| number == 0).count() > 1
            {
                return Err(ReadError::at(
                    list.line,
                    "0 is a column, and stands here more than once; write an empty row as `.`",
                ));
            }
            self.base = self.base.or_else(|| match list.clues() {
                (true, false) => Some(Base::Zero),
                (false, true) => Some(Base::One),
                _ => None,
            });
            self.waiting.push_back(list);
        }
        let Some(list) = self.waiting.pop_front() else { return Ok(None) };
        let has_queens = || list.numbers.iter().any(|&number| number != EMPTY_ROW);
        if self.base.is_none() && options.purpose != Purpose::Verify && has_queens() {
            let n = list.numbers.len();
            return Err(match list.clues() {
                (true, true) => ReadError::at(
                    list.line,
                    format!(
                        "the list holds both 0 and {n}, so one is off the board; write an empty row as `.`"
                    ),
                ),
                _ => ReadError::needing(
                    Needs::Base,
                    list.line,
                    format!("no list holds 0 or {n}, so the columns could count from 0 or from 1"),
                ),
            });
        }
        into_board(list, self.base.unwrap_or_default(), options)
    }

    fn next_board(&mut self, source: &mut Source<'_>) -> Result<Option<List>, ReadError> {
        let Some(mut list) = self.next_list(source)? else { return Ok(None) };
        if std::mem::take(&mut self.is_first) && list.numbers.len() == 1 && !list.is_bracketed {
            while let Some(next) = self.next_list(source)? {
                let [number] = next.numbers[..] else {
                    return Err(ReadError::at(
                        next.line,
                        format!(
                            "line has {} numbers, but the lines above have one each",
                            next.numbers.len()
                        ),
                    ));
                };
                push(&mut list.numbers, number, source)?;
            }
        }
        // Neither could be a board, and calling it no solution would hide the real cause.
        match list.numbers[..] {
            [only] if only > 1 && only != EMPTY_ROW => Err(ReadError::at(
                list.line,
                "one number is no board; put spaces between the columns",
            )),
            [a, b] if [a, b].iter().any(|&number| number > 2 && number != EMPTY_ROW) => {
                Err(ReadError::at(
                    list.line,
                    "this looks like a row with its column; list the columns alone, top row first",
                ))
            }
            _ => Ok(Some(list)),
        }
    }

    /// Up to a closing bracket, or to the end of the line where none is open.
    fn next_list(&mut self, source: &mut Source<'_>) -> Result<Option<List>, ReadError> {
        source.skip_to_board();
        let mut list = List { line: source.line, numbers: Vec::new(), is_bracketed: false };
        // Whether a value is due since the last comma, and whether one was left out.
        let (mut is_due, mut has_gap) = (true, false);
        loop {
            if let Some(value) = value(source)? {
                if has_gap {
                    return Err(source.error("a cell is empty; write an empty row as `.`"));
                }
                push(&mut list.numbers, value, source)?;
                is_due = false;
                source.eat(' ');
                continue;
            }
            let is_end = match source.take_if(|c| c.is_whitespace() || ",;\"'[({])}".contains(c)) {
                Some(',' | ';') => {
                    has_gap |= std::mem::replace(&mut is_due, true);
                    false
                }
                Some('[' | '(' | '{') if !list.numbers.is_empty() => {
                    return Err(source.error("a bracket opens within a list"));
                }
                Some('[' | '(' | '{') => {
                    (self.open_brackets, list.is_bracketed, list.line) =
                        (self.open_brackets + 1, true, source.line);
                    (is_due, has_gap) = (true, false);
                    false
                }
                Some(']' | ')' | '}') => {
                    self.open_brackets = self
                        .open_brackets
                        .checked_sub(1)
                        .ok_or_else(|| source.error("a bracket closes that is not open"))?;
                    true
                }
                Some(gap) => gap == '\n' && self.open_brackets == 0,
                None => match source.ahead(3) {
                    [] if self.open_brackets > 0 => {
                        return Err(source.expected("a closing bracket"));
                    }
                    [] => return Ok((!list.numbers.is_empty()).then_some(list)),
                    [b'-', b'-', b'-', ..] | [b'=', b'=', b'=', ..] if list.numbers.is_empty() => {
                        source.skip_while(|c| c == '-' || c == '=');
                        true
                    }
                    _ => return Err(source.expected("a column, or `.` for an empty row")),
                },
            };
            if is_end && !list.numbers.is_empty() {
                return Ok(Some(list));
            } else if is_end {
                source.skip_to_board();
                (list.line, is_due, has_gap) = (source.line, true, false);
            }
        }
    }
}

/// The number at hand, or `EMPTY_ROW` for `.`, `?` or -1.
#[inline]
fn value(source: &mut Source<'_>) -> Result<Option<u32>, ReadError> {
    if let Some(number) = source.number() {
        return match source.ahead(1) {
            [b'.' | b'-' | b'?', ..] => Err(source.expected("a gap after a whole number")),
            _ => Ok(Some(number)),
        };
    }
    let len = match source.ahead(3) {
        [b'.' | b'?', b'0'..=b'9', ..] | [b'-', b'1', b'0'..=b'9' | b'.', ..] => {
            return Err(source.expected("a whole number"));
        }
        [b'.' | b'?', ..] => 1,
        [b'-', b'1', ..] => 2,
        _ => return Ok(None),
    };
    source.skip(len);
    Ok(Some(EMPTY_ROW))
}

#[inline]
fn push(numbers: &mut Vec<u32>, number: u32, source: &Source<'_>) -> Result<(), ReadError> {
    if numbers.len() == numbers.capacity() {
        // By a quarter, since a board can take most of the memory that there is.
        let room = (numbers.len() / 4 + 32).min(MAX_SIZE - numbers.len());
        Error::check_size(numbers.len() + 1, MAX_SIZE, "a board")
            .map_err(|error| source.error(error))?;
        numbers.try_reserve_exact(room).map_err(|_| source.error(Error::OutOfMemory))?;
    }
    numbers.push(number);
    Ok(())
}

fn into_board(List { line, mut numbers, .. }: List, base: Base, options: Options) -> Next {
    let (n, first, mut stray) = (numbers.len(), u32::from(base == Base::One), None);
    for (row, number) in numbers.iter_mut().enumerate().filter(|(_, number)| **number != EMPTY_ROW)
    {
        let column = number.checked_sub(first);
        *number = column.filter(|&column| (column as usize) < n).unwrap_or_else(|| {
            stray.get_or_insert((column.map(|column| Square::new(row, column as usize)), *number));
            EMPTY_ROW
        });
    }
    let mut board = Instance::from_columns(numbers);
    if let Some((square, written)) = stray {
        options.add_queen(&mut board, square, &format_args!("{written}"), line)?;
    }
    Ok(Some((line, board)))
}
