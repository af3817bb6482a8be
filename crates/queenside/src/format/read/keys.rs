//! Instance files of keys and values: Essence' parameters, MiniZinc data, and PyCSP3's JSON.
//!
//! ```text
//! letting n = 8                 the size
//! letting init = [[4, 1]]       given queens, from 0
//! letting blocks = [[1, 1]]     blocked squares, from 1; in JSON from 0
//! numdiags = 1                  the length of `diags`
//! diags = [[4, 1]]              [v, 1] excludes row + column = v; [v, 0] row - column + n - 1 = v
//! ```

use super::source::Source;
use super::{Diagonals, Needs, Next, Options, ReadError};
use crate::{Instance, Line, Square};

/// Two numbers, and the line that they stand on.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub line: usize,
    pub numbers: [usize; 2],
}

impl Pair {
    /// `row, column` up to the closing bracket.
    pub fn read(source: &mut Source<'_>, close: char) -> Result<Self, ReadError> {
        let (line, first) = (source.line, number(source)?);
        expect(source, ',')?;
        let numbers = [first, number(source)?];
        expect(source, close).map(|()| Self { line, numbers })
    }

    fn square(self, base: usize) -> Option<Square> {
        Some(Square::new(self.numbers[0].checked_sub(base)?, self.numbers[1].checked_sub(base)?))
    }

    pub fn add_queen(
        self,
        board: &mut Instance,
        base: usize,
        options: Options,
    ) -> Result<(), ReadError> {
        options.add_queen(board, self.square(base), &format_args!("{:?}", self.numbers), self.line)
    }

    pub fn block(self, board: &mut Instance, base: usize) -> Result<(), ReadError> {
        let n = board.size();
        let off_board = || {
            format!(
                "the blocked square {:?} is off a board of size {n}, counted from {base}",
                self.numbers
            )
        };
        self.square(base)
            .and_then(|square| board.block(square).ok())
            .ok_or_else(|| ReadError::at(self.line, off_board()))
    }

    fn exclude(self, board: &mut Instance) -> Result<(), ReadError> {
        let (last, [sum, kind]) = (board.size().saturating_sub(1), self.numbers);
        let (row, rest) = (sum.min(last), sum.saturating_sub(last));
        let excluded = match kind {
            0 if rest <= last => board.exclude(Line::Diagonal, Square::new(row, last - rest)).ok(),
            1 => board.exclude(Line::AntiDiagonal, Square::new(row, rest)).ok(),
            _ => None,
        };
        excluded.ok_or_else(|| {
            ReadError::at(
                self.line,
                format!(
                    "{:?} is no diagonal: that is a number up to {}, then 0 or 1",
                    self.numbers,
                    2 * last
                ),
            )
        })
    }
}

pub(super) fn number(source: &mut Source<'_>) -> Result<usize, ReadError> {
    source.skip_gaps();
    source.number().map(|number| number as usize).ok_or_else(|| source.expected("a whole number"))
}

pub(super) fn eat(source: &mut Source<'_>, wanted: char) -> bool {
    source.skip_gaps();
    source.eat(wanted)
}

pub(super) fn expect(source: &mut Source<'_>, wanted: char) -> Result<(), ReadError> {
    if eat(source, wanted) { Ok(()) } else { Err(source.expected(&format!("`{wanted}`"))) }
}

/// Each value with the line of its key.
#[derive(Default)]
struct Values {
    n: Option<(usize, usize)>,
    numdiags: Option<(usize, usize)>,
    init: Option<(usize, Vec<Pair>)>,
    blocks: Option<(usize, Vec<Pair>)>,
    diags: Option<(usize, Vec<Pair>)>,
}

pub(super) fn read(source: &mut Source<'_>, options: Options) -> Next {
    let (first_line, is_json) = (source.line, source.eat('{'));
    let values = values(source, is_json)?;
    let (line, n) = values
        .n
        .or(options.size.map(|n| (first_line, n)))
        .ok_or_else(|| ReadError::needing(Needs::Size, first_line, "the key `n` is missing"))?;
    let mut board = Options::empty_board(n, line)?;
    for queen in values.init.unwrap_or_default().1 {
        queen.add_queen(&mut board, 0, options)?;
    }
    for square in values.blocks.unwrap_or_default().1 {
        square.block(&mut board, usize::from(!is_json))?;
    }
    let (line, diagonals) = values.diags.unwrap_or_default();
    let listed = diagonals.len();
    if let Some((line, count)) = values.numdiags.filter(|&(_, count)| count != listed) {
        return Err(ReadError::at(
            line,
            format!("`numdiags` is {count}, but `diags` lists {listed}"),
        ));
    }
    let holding = match options.diagonals {
        _ if listed == 0 => 0,
        Some(Diagonals::All) => listed,
        Some(Diagonals::First(count)) if count <= listed => count,
        Some(Diagonals::First(count)) => {
            return Err(ReadError::at(
                line,
                format!("the file lists {listed} diagonals, not {count}"),
            ));
        }
        None => {
            return Err(ReadError::needing(
                Needs::Diagonals,
                line,
                format!(
                    "an instance is the first few of these {listed} diagonals, and the file does not say how many"
                ),
            ));
        }
    };
    diagonals[..holding].iter().try_for_each(|diagonal| diagonal.exclude(&mut board))?;
    Ok(Some((first_line, board)))
}

fn values(source: &mut Source<'_>, is_json: bool) -> Result<Values, ReadError> {
    let mut values = Values::default();
    loop {
        while eat(source, if is_json { ',' } else { ';' }) {}
        let is_closed = is_json && eat(source, '}');
        source.skip_gaps();
        match (source.peek(), is_json, is_closed) {
            (None, false, _) | (None, _, true) => return Ok(values),
            (None, ..) => return Err(source.expected("`}`")),
            (Some(_), _, true) => return Err(source.expected("the end of the text")),
            _ => {}
        }
        source.eat('"');
        let (line, key) = (source.line, source.name());
        source.eat('"');
        let is_repeated = match key.as_str() {
            "" => return Err(source.expected("a key")),
            "letting" => continue,
            "language" => {
                source.skip_line();
                continue;
            }
            "n" => values.n.replace((line, value(source, number)?)).is_some(),
            "numdiags" => values.numdiags.replace((line, value(source, number)?)).is_some(),
            "init" => values.init.replace((line, value(source, pairs)?)).is_some(),
            "blocks" => values.blocks.replace((line, value(source, pairs)?)).is_some(),
            "diags" => values.diags.replace((line, value(source, pairs)?)).is_some(),
            _ => {
                return Err(source.error(format!(
                    "`{key}` is not a key; there are n, init, blocks, numdiags and diags"
                )));
            }
        };
        if is_repeated {
            return Err(ReadError::at(line, format!("the key `{key}` is repeated")));
        }
    }
}

fn value<T>(
    source: &mut Source<'_>,
    read: fn(&mut Source<'_>) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    // Essence' has `be` as well.
    if !(eat(source, '=') || source.eat(':') || source.eat('b') && source.eat('e')) {
        return Err(source.expected("`=`"));
    }
    read(source)
}

fn pairs(source: &mut Source<'_>) -> Result<Vec<Pair>, ReadError> {
    let mut pairs = Vec::new();
    expect(source, '[')?;
    while !eat(source, ']') {
        expect(source, '[')?;
        pairs.push(Pair::read(source, ']')?);
        eat(source, ',');
    }
    Ok(pairs)
}
