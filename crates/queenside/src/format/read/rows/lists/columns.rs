//! Turns lists of numbers into boards, with one base for the whole text.

use std::collections::VecDeque;

use crate::board::EMPTY_ROW;
use crate::format::read::error::{Needs, ReadError};
use crate::format::read::input::Next;
use crate::format::read::options::{self, Options, Purpose};
use crate::{Base, Instance, Square};

/// The most numbers that are read ahead in search of the base.
const MAX_WAITING: usize = 1 << 24;

/// A number for each row as it was written, or `EMPTY_ROW`.
pub struct List {
    pub line: usize,
    pub numbers: Vec<u32>,
}

impl List {
    /// Whether it holds 0, and whether it holds n.
    fn clues(&self) -> (bool, bool) {
        (self.numbers.contains(&0), self.numbers.contains(&(self.numbers.len() as u32)))
    }
}

pub struct Columns {
    pub base: Option<Base>,
    waiting: VecDeque<List>,
    waiting_numbers: usize,
}

impl Columns {
    pub fn new(base: Option<Base>) -> Self {
        Self { base, waiting: VecDeque::new(), waiting_numbers: 0 }
    }

    /// Whether another list is needed before a board can be given.
    #[inline]
    pub fn wants_more(&self, purpose: Purpose) -> bool {
        let seeks_base = self.base.is_none() && purpose != Purpose::Verify;
        self.waiting.is_empty() || seeks_base && self.waiting_numbers < MAX_WAITING
    }

    #[inline]
    pub fn add(&mut self, list: List, purpose: Purpose) -> Result<(), ReadError> {
        if purpose == Purpose::Complete
            && list.numbers.iter().filter(|&&number| number == 0).count() > 1
        {
            let cause = "0 is a column, and stands here more than once; write an empty row as `.`";
            return Err(ReadError::at(list.line, cause));
        }
        if self.base.is_none() {
            self.base = match list.clues() {
                (true, false) => Some(Base::Zero),
                (false, true) => Some(Base::One),
                _ => None,
            };
            self.waiting_numbers += list.numbers.len();
        }
        self.waiting.push_back(list);
        Ok(())
    }

    #[inline]
    pub fn next_board(&mut self, options: &Options) -> Next {
        let Some(list) = self.waiting.pop_front() else { return Ok(None) };
        let has_queens = || list.numbers.iter().any(|&number| number != EMPTY_ROW);
        if self.base.is_none() && options.purpose != Purpose::Verify && has_queens() {
            return Err(no_base(&list));
        }
        let line = list.line;
        let first = u32::from(self.base == Some(Base::One));
        let board = match options.is_transposed {
            false => by_rows(list, first, options),
            true => by_columns(&list, first, options),
        };
        Ok(Some((line, board?)))
    }
}

fn no_base(list: &List) -> ReadError {
    let n = list.numbers.len();
    if list.clues() == (true, true) {
        let cause = format!(
            "the list holds both 0 and {n}, so one is off the board; write an empty row as `.`"
        );
        return ReadError::at(list.line, cause);
    }
    let cause = format!("no list holds 0 or {n}, so the columns could count from 0 or from 1");
    ReadError::needing(Needs::Base, list.line, cause)
}

/// The list becomes the board in place, since it may take most of the memory that there is.
#[inline]
fn by_rows(list: List, first: u32, options: &Options) -> Result<Instance, ReadError> {
    let List { line, mut numbers } = list;
    let n = numbers.len();
    let mut off_board = None;
    for (row, number) in numbers.iter_mut().enumerate().filter(|(_, number)| **number != EMPTY_ROW)
    {
        let written = *number;
        let column = written.checked_sub(first);
        *number = column.filter(|&column| (column as usize) < n).unwrap_or_else(|| {
            off_board
                .get_or_insert((column.map(|column| Square::new(row, column as usize)), written));
            EMPTY_ROW
        });
    }
    let mut board = Instance::from_columns(numbers);
    if let Some((square, written)) = off_board {
        options.add_queen(&mut board, square, &written, line)?;
    }
    Ok(board)
}

fn by_columns(list: &List, first: u32, options: &Options) -> Result<Instance, ReadError> {
    let mut board = options::spelled_board(list.numbers.len(), list.line)?;
    for (column, &written) in
        list.numbers.iter().enumerate().filter(|(_, number)| **number != EMPTY_ROW)
    {
        let square = written.checked_sub(first).map(|row| Square::new(row as usize, column));
        options.add_queen(&mut board, square, &written, list.line)?;
    }
    Ok(board)
}
