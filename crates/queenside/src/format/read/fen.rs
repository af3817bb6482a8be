//! The board field of Forsyth-Edwards notation, a line each. The fields after it are skipped.

use queenside_core::common::Error;

use super::error::ReadError;
use super::input::{Input, Next};
use super::lex::without_digits;
use super::options;
use super::source::{Source, offset};
use crate::board::{EMPTY_ROW, Instance, MAX_SIZE, Square};

/// Where the board field of a line starts, if it has one. A date is none.
pub(super) fn find(line: &str) -> Option<usize> {
    let is_field = |word: &&str| {
        let ranks = word.split('/').count();
        // The `2/2` of `Solution 2/2` is none.
        let is_empty_board = line.trim_start().starts_with(word)
            && word.split('/').all(|rank| rank == ranks.to_string());
        let starts_long_field = word.len() > 64;
        !word.starts_with('/')
            && word.chars().all(|c| c.is_ascii_digit() || "Qq/".contains(c))
            && ranks >= 2
            && (word.contains(['Q', 'q']) || is_empty_board || starts_long_field)
    };
    let field = line.split(|c: char| c.is_whitespace() || "\"'[],:=".contains(c)).find(is_field)?;
    Some(offset(line, field))
}

#[derive(Default)]
pub(super) struct FenReader {
    /// The label of the last board, without its digits.
    label: String,
}

impl FenReader {
    pub fn next(&mut self, input: &mut Input<'_>) -> Next {
        loop {
            input.source.skip_while(char::is_whitespace);
            if input.source.peek().is_none() {
                return Ok(None);
            }
            let text = input.source.rest_of_line();
            let Some(start) = find(&text) else {
                let is_field = |word: &str| {
                    word.contains('Q')
                        && word.chars().filter(|c| !"Q/0123456789".contains(*c)).count()
                            <= word.matches('/').count()
                };
                let has_label = self.label.contains(':')
                    && without_digits(&text).starts_with(self.label.trim_end());
                input.skip_text(|text| has_label || text.split_whitespace().any(is_field))?;
                continue;
            };
            self.label = without_digits(&text[..start]);
            if text[..start].contains(char::is_alphanumeric) {
                input.notes.skip_label(input.source.line, text.as_bytes())?;
            }
            input.source.skip(start);
            return board(&mut input.source);
        }
    }
}

fn board(source: &mut Source<'_>) -> Next {
    let line = source.line;
    // The leftmost queen of each row, and the others.
    let mut columns = Vec::new();
    let mut more_queens = Vec::new();
    let mut first_width = None;
    loop {
        let (mut width, mut leftmost) = (0, EMPTY_ROW);
        loop {
            width += source.number().unwrap_or(0) as usize;
            Error::check_size(width, MAX_SIZE, "a board").map_err(|error| source.error(error))?;
            if source.take_if(|c| c == 'Q' || c == 'q').is_none() {
                break;
            }
            match leftmost {
                EMPTY_ROW => leftmost = width as u32,
                _ => more_queens.push(Square::new(columns.len(), width)),
            }
            options::check_count(more_queens.len(), line)?;
            width += 1;
        }
        if width == 0 || !source.peek().is_none_or(|c| c.is_whitespace() || "/\"',]".contains(c)) {
            return Err(source.expected("`Q` or a number of empty squares"));
        }
        let n = *first_width.get_or_insert(width);
        if width != n {
            return Err(source.error(format!(
                "row {} has {width} squares, but the rows above have {n}",
                columns.len()
            )));
        }
        columns.try_reserve(1).map_err(|_| source.error(Error::OutOfMemory))?;
        columns.push(leftmost);
        if !source.eat('/') {
            break;
        }
    }
    if let Some(n) = first_width.filter(|&n| n != columns.len()) {
        return Err(ReadError::at(
            line,
            format!("the board has {n} columns, but {} rows", columns.len()),
        ));
    }
    source.skip_while(|c| c != '\n' && c != '/');
    if source.peek() == Some('/') {
        return Err(source.error("a second board stands on the line; give each a line of its own"));
    }
    let mut board = Instance::from_columns(columns);
    more_queens
        .into_iter()
        .try_for_each(|queen| board.add_queen(queen).map(drop))
        .expect("every row has the board's width");
    Ok(Some((line, board)))
}
