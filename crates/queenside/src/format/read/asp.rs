//! ASP facts, all from 1: `num(1..8).`, `block(2,3).` and `queen(1,5).` An answer set is read too.

use super::keys::{Pair, eat, expect, number};
use super::source::Source;
use super::{Needs, Next, Options, Purpose, ReadError};

pub(super) fn read(source: &mut Source<'_>, options: Options) -> Next {
    let (first_line, mut lines, mut blocks, mut queens) =
        (source.line, Vec::new(), Vec::new(), Vec::new());
    while source.peek().is_some() {
        let (line, name) = (source.line, source.name());
        match name.as_str() {
            "" => return Err(source.expected("a fact")),
            "num" | "block" | "queen" => expect(source, '(')?,
            _ => {
                return Err(source.error(format!(
                    "`{name}` is not a predicate; there are num, block and queen"
                )));
            }
        }
        match name.as_str() {
            "block" => blocks.push(Pair::read(source, ')')?),
            "queen" => queens.push(Pair::read(source, ')')?),
            _ => {
                let first = number(source)?;
                let last = if eat(source, '.') {
                    expect(source, '.').and_then(|()| number(source))?
                } else {
                    first
                };
                expect(source, ')')?;
                lines.push((first, last, line));
            }
        }
        eat(source, '.');
        source.skip_gaps();
    }

    lines.sort_unstable();
    let mut n = 0;
    for &(first, last, line) in &lines {
        if first == 0 || first > n + 1 {
            return Err(ReadError::at(
                line,
                format!(
                    "`num` must run from 1 without a gap, but has {first} where {} is next",
                    n + 1
                ),
            ));
        }
        n = n.max(last);
    }
    let is_answer = blocks.is_empty() && options.purpose != Purpose::Complete;
    let size =
        (!lines.is_empty()).then_some(n).or(options.size).or(is_answer.then_some(queens.len()));
    let n = size.ok_or_else(|| {
        ReadError::needing(Needs::Size, first_line, "no `num` facts give the size")
    })?;
    let mut board = Options::empty_board(n, lines.last().map_or(first_line, |fact| fact.2))?;
    blocks.into_iter().try_for_each(|square| square.block(&mut board, 1))?;
    queens.into_iter().try_for_each(|queen| queen.add_queen(&mut board, 1, options))?;
    Ok(Some((first_line, board)))
}
