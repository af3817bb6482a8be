//! A SAT solver's models. Variable `row * n + column + 1` says that a queen stands on that square.
//!
//! ```text
//! s SATISFIABLE
//! v -1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 0
//! ```
//!
//! Any variables after the first n² are the encoding's own, and say nothing about the board.
//! A model with fewer than n² may be in the short numbering of `export`, if its instance is known.

use super::error::{Needs, ReadError};
use super::input::{Input, Next};
use super::options;
use super::reports::{self, Status};
use super::source::Source;
use crate::board::Square;

fn is_separator(c: char) -> bool {
    c != '\n' && (c.is_whitespace() || ",[]".contains(c))
}

/// The variable of `7`, `-7` or, as pseudo-Boolean solvers write it, `-x7`, and whether it is true.
fn literal(word: &str) -> Option<(u64, bool)> {
    let variable = word.trim_start_matches(['-', '~']);
    Some((
        variable.strip_prefix('x').unwrap_or(variable).parse().ok()?,
        variable.len() == word.len(),
    ))
}

fn literals(line: &str) -> impl Iterator<Item = Option<(u64, bool)>> {
    let line = line.trim_start();
    let words = line.strip_prefix("v ").unwrap_or(line).split(is_separator);
    words.filter(|word| !word.is_empty()).map(literal)
}

/// Whether a line has the variables from 1 in order. It must start with `v`, or stand below a status as
/// MiniSat's does, or have mostly false ones.
pub(super) fn has_model(text: &str) -> bool {
    let mut above = "";
    text.split(['\r', '\n']).filter(|line| !line.is_empty()).any(|line| {
        let above = std::mem::replace(&mut above, line);
        let start: Option<Vec<_>> = literals(line).take(8).collect();
        start.is_some_and(|start| {
            let is_below_status = || {
                line.trim_end().ends_with(" 0") && reports::status(above) == Some(Status::Solved)
            };
            let is_marked = line.starts_with("v ") || is_below_status();
            let falses = start.iter().filter(|literal| !literal.1).count();
            start
                .iter()
                .zip(1..)
                .all(|(literal, number)| literal.0 == number || is_marked && literal.0 == 0)
                && (is_marked && !start.is_empty() || falses >= 4)
        })
    })
}

#[derive(Default)]
struct Model {
    line: usize,
    /// The largest variable.
    variables: usize,
    /// The true variables, from 0.
    trues: Vec<usize>,
}

pub(super) fn next(input: &mut Input<'_>) -> Next {
    let mut model = Model::default();
    loop {
        input.source.skip_while(|c| c == '\n' || is_separator(c));
        let text = input.source.rest_of_line();
        let starts_again = literals(&text).next().flatten().is_some_and(|first| first.0 == 1);
        if input.source.peek().is_none() || starts_again && model.variables > 0 {
            break;
        }
        if text.starts_with("v ") || literals(&text).take(3).all(|literal| literal.is_some()) {
            input.source.eat('v');
            if read_literals(&mut input.source, &mut model)? && model.variables > 0 {
                break;
            }
        } else {
            input.skip_text(|_| false)?;
        }
    }
    if model.variables == 0 {
        return Ok(None);
    }
    model.trues.sort_unstable();
    if let Some((numbering, given)) = &input.short_numbering
        && model.variables >= numbering.squares()
        && model.variables.isqrt() < numbering.n
    {
        let mut board = options::empty_board(numbering.n, model.line)?;
        let trues = model.trues.iter().take_while(|&&variable| variable < numbering.squares());
        for queen in trues.map(|variable| numbering.square(variable + 1)).chain(given.clone()) {
            board.add_queen(queen).expect("it is on the board");
        }
        return Ok(Some((model.line, board)));
    }
    let n = size(&model, input)?;
    let mut board = options::empty_board(n, model.line)?;
    for &variable in model.trues.iter().take_while(|&&variable| variable < n * n) {
        board.add_queen(Square::new(variable / n, variable % n)).expect("it is on the board");
    }
    Ok(Some((model.line, board)))
}

/// Reads to the end of the line or of the model, and says whether it was that of the model.
fn read_literals(source: &mut Source<'_>, model: &mut Model) -> Result<bool, ReadError> {
    loop {
        source.skip_while(|c| is_separator(c) && c != ']');
        if source.eat(']') {
            return Ok(true);
        }
        if source.peek().is_none_or(|c| c == '\n') {
            return Ok(false);
        }
        let is_true = source.take_if(|c| c == '-' || c == '~').is_none();
        source.eat('x');
        let variable =
            source.number().filter(|_| source.peek().is_none_or(|c| c == '\n' || is_separator(c)));
        let Some(variable) = variable else {
            return Err(source.expected("a literal such as `7` or `-7`"));
        };
        if variable == 0 {
            return Ok(true);
        }
        if model.variables == 0 {
            model.line = source.line;
        }
        model.variables = model.variables.max(variable as usize);
        model.trues.extend(is_true.then_some(variable as usize - 1));
        options::check_count(model.trues.len(), source.line)?;
    }
}

fn size(model: &Model, input: &mut Input<'_>) -> Result<usize, ReadError> {
    let Model { line, variables, ref trues } = *model;
    let largest = variables.isqrt();
    if let Some(n) = input.options.size {
        let cause =
            || format!("the model has {variables} variables, too few for a board of size {n}");
        return if n <= largest { Ok(n) } else { Err(ReadError::at(line, cause())) };
    }
    // An encoding's own variables could make a square number by chance, but many of them are true.
    if largest * largest == variables && trues.len() <= 2 * largest {
        return Ok(largest);
    }
    let has_one_queen_a_row = |&n: &usize| {
        let rows = trues.iter().map(|variable| variable / n).take_while(|&row| row < n);
        rows.eq(0..n)
    };
    match (4..=largest).filter(has_one_queen_a_row).take(2).collect::<Vec<_>>()[..] {
        [n] => {
            let remark = format!(
                "took the first {} of {variables} variables for a board of size {n}",
                n * n
            );
            input.notes.remark(remark);
            Ok(n)
        }
        _ => {
            let cause = format!(
                "the model has {variables} variables, which do not show the size of the board"
            );
            Err(ReadError::needing(Needs::Size, line, cause))
        }
    }
}
