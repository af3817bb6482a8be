//! Chess coordinates: a line for each board, or one square a line for one board.

use super::source::Source;
use super::{Needs, Next, Options, Purpose, ReadError};
use crate::Square;

/// Each square of the largest board once; more would only fill the memory.
const MAX_QUEENS: usize = 26 * 26;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"'[]".contains(c)
}

/// The file from 0, and the rank from 1, of `b4`, `B4` or `Qb4`.
fn parse(word: &str) -> Option<(usize, usize)> {
    match word.as_bytes() {
        [b'Q' | b'q', file @ (b'a'..=b'z' | b'A'..=b'Z'), rank @ ..]
        | [file @ (b'a'..=b'z' | b'A'..=b'Z'), rank @ ..] => {
            let rank = str::from_utf8(rank)
                .ok()
                .filter(|rank| rank.starts_with(|c| ('1'..='9').contains(&c)))?;
            Some(((file.to_ascii_lowercase() - b'a').into(), rank.parse().ok()?))
        }
        _ => None,
    }
}

pub(super) fn is_list(line: &str) -> bool {
    let mut words = line.split(is_separator).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| parse(word).is_some())
}

pub(super) fn next(source: &mut Source<'_>, options: Options) -> Next {
    let (mut queens, mut line) = (Vec::new(), 0);
    while queens.is_empty() {
        source.skip_to_board();
        line = source.line;
        if source.peek().is_none() {
            return Ok(None);
        }
        read_line(source, &mut queens)?;
    }
    if queens.len() == 1 {
        while source.peek().is_some() {
            source.skip_to_board();
            let (before, line) = (queens.len(), source.line);
            read_line(source, &mut queens)?;
            if queens.len() > before + 1 {
                return Err(ReadError::at(
                    line,
                    "line has several squares, but the lines above have one each",
                ));
            }
        }
    }
    if options.size.is_none() && options.purpose == Purpose::Complete {
        return Err(ReadError::needing(
            Needs::Size,
            line,
            "squares do not show the size of a partial board",
        ));
    }
    let n = options.size.unwrap_or(queens.len());
    let mut board = Options::empty_board(n, line)?;
    for (file, rank) in queens {
        let square = n.checked_sub(rank).map(|row| Square::new(row, file));
        let added = options.add_queen(
            &mut board,
            square,
            &format_args!("{}{rank}", char::from(b'a' + file as u8)),
            line,
        );
        added.map_err(|error| match error {
            ReadError::Text { cause, .. } if options.size.is_none() => {
                ReadError::needing(Needs::Size, line, cause)
            }
            other => other,
        })?;
    }
    Ok(Some((line, board)))
}

fn read_line(source: &mut Source<'_>, queens: &mut Vec<(usize, usize)>) -> Result<(), ReadError> {
    loop {
        source.skip_while(|c| c != '\n' && is_separator(c));
        if source.peek().is_none() || source.eat('\n') {
            return Ok(());
        }
        let word: String =
            std::iter::from_fn(|| source.take_if(|c| !is_separator(c))).take(40).collect();
        queens.push(parse(&word).ok_or_else(|| {
            source.error(format!("`{}` is not a square such as b4", word.escape_debug()))
        })?);
        if queens.len() > MAX_QUEENS {
            return Err(source.error("there are more queens than a board of 26 has squares"));
        }
    }
}
